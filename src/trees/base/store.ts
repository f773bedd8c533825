import { copyFileSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TransientError } from '../../model/usage-error.ts';
import { git, runGit } from '../git.ts';
import type { Host } from '../host.ts';

/** A key of git's configuration, and its value. */
export type GitSetting = readonly [key: string, value: string];

export interface Access {
  readonly host: Host;
  /** A directory that is deleted after the run. */
  readonly scratch: string;
  /** These are tried before the checkout's own credentials. */
  readonly credentials?: readonly GitSetting[];
}

const HOW_TO_FETCH =
  '^(http\\.|url\\.|credential\\.|core\\.sshcommand$|remote\\.origin\\.(url|promisor|partialclonefilter)$)';
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];

/** A repository's objects. What it lacks is fetched into a scratch repository that borrows from it, so it stays as it was. */
export class GitObjects {
  readonly root: string;
  readonly access: Access;
  private scratchRepository: { readonly directory: string; readonly settings: readonly GitSetting[] } | undefined;

  constructor(root: string, access: Access) {
    this.root = root;
    this.access = access;
  }

  /** Throws git's complaint. */
  read(args: readonly string[], input?: string): Buffer {
    return runGit(args, this.root, this.envWith([]), input);
  }

  /** Asks the user's repository itself, which has the refs and the index. */
  ask(...args: string[]): string | undefined {
    return git(args, this.root, this.access.host);
  }

  commitOf(revision: string): string | undefined {
    return this.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`)?.trim();
  }

  /** Where HEAD left a commit's line, if the history shows it. What that line gained since is not the change's doing. */
  forkPoint(commit: string): string | undefined {
    return this.ask('merge-base', '--end-of-options', commit, 'HEAD')?.trim();
  }

  /** Makes sure that the commit and its trees are at hand. */
  obtain(commit: string): void {
    if (this.ask('cat-file', '-e', `${commit}^{tree}`) !== undefined) return;
    this.atOrigin([...FETCH, '--depth=1', '--end-of-options', 'origin', commit]);
  }

  /** Fetches the blobs that a partial clone lacks, which git would otherwise fetch one at a time. */
  obtainBlobs(commit: string, ids: readonly string[]): void {
    if (this.ask('config', '--bool', 'remote.origin.promisor')?.trim() !== 'true') return;
    const listing = this.read(['rev-list', '--objects', '--missing=print', `${commit}^{tree}`]).toString();
    const missing = new Set(listing.match(/(?<=^\?)\w+$/gm));
    const wanted = ids.filter((id) => missing.has(id));
    if (wanted.length === 0) return;
    this.atOrigin(['-c', 'fetch.negotiationAlgorithm=noop', ...FETCH, '--stdin', 'origin'], `${wanted.join('\n')}\n`);
  }

  /** The commit of the remote's branch or tag. */
  remoteCommit(name: string): string | undefined {
    const lines = this.atOrigin(['ls-remote', '--end-of-options', 'origin', name, `${name}^{}`]).split('\n');
    const ids = new Map(lines.map((line) => [line.split('\t')[1], line.split('\t')[0]]));
    const refs = [name, `refs/tags/${name}`, `refs/heads/${name}`].flatMap((ref) => [`${ref}^{}`, ref]);
    return refs.map((ref) => ids.get(ref)).find(Boolean);
  }

  private atOrigin(args: readonly string[], input?: string): string {
    this.scratchRepository ??= this.makeScratchRepository();
    const attempt = (more: readonly GitSetting[]): string =>
      runGit(args, this.root, this.envWith(more), input).toString();
    const { credentials } = this.access;
    try {
      return attempt(credentials ?? []);
    } catch (error) {
      if (!credentials) throw error;
      try {
        return attempt([]);
      } catch (second) {
        // A refusal without the token says nothing of the next try with it.
        throw error instanceof TransientError ? error : second;
      }
    }
  }

  private makeScratchRepository(): NonNullable<GitObjects['scratchRepository']> {
    const directory = mkdtempSync(join(this.access.scratch, 'objects-'));
    const where = this.read(['rev-parse', '--git-path', 'objects', '--git-path', 'shallow', '--show-object-format']);
    const [objects = '', shallow = '', format] = where.toString().split('\n');
    const init = ['init', '--quiet', '--bare', '--template=', `--object-format=${format}`];
    runGit(init, directory, { ...this.access.host.env, GIT_DIR: directory, GIT_WORK_TREE: undefined });
    writeFileSync(join(directory, 'objects', 'info', 'alternates'), `${resolve(this.root, objects)}\n`);
    if (existsSync(resolve(this.root, shallow))) copyFileSync(resolve(this.root, shallow), join(directory, 'shallow'));
    const listing = this.ask('config', '--local', '--includes', '-z', '--get-regexp', HOW_TO_FETCH) ?? '';
    const settings = [...listing.matchAll(/([^\n\0]+)(?:\n([^\0]*))?\0/g)].map(
      ([, key = '', value = 'true']): GitSetting => [key, value],
    );
    return { directory, settings };
  }

  /** Settings go in the environment, because other processes can read arguments. */
  private envWith(more: readonly GitSetting[]): Host['env'] {
    const { env } = this.access.host;
    if (!this.scratchRepository) return env;
    const settings = [...this.scratchRepository.settings, ...more];
    const first = Number(env.GIT_CONFIG_COUNT) || 0;
    const variables = settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${first + index}`, key],
      [`GIT_CONFIG_VALUE_${first + index}`, value],
    ]);
    return {
      ...env,
      ...Object.fromEntries(variables),
      GIT_CONFIG_COUNT: String(first + settings.length),
      GIT_DIR: this.scratchRepository.directory,
      GIT_WORK_TREE: undefined,
    };
  }
}
