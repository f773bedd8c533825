import { join } from 'node:path';
import { remembered } from '../model/collections.ts';
import { type GitTreeEntry, LINK, type Snapshot, SUBMODULE } from '../trees/base/snapshot.ts';
import { asCheckedOut, copyOfBlob } from '../trees/base/working-copy.ts';
import { leftOutOfCheckout } from '../trees/checkout.ts';
import { DISK } from '../trees/storage.ts';
import type { Commit } from './checkout.ts';
import type { GitHub } from './github.ts';

/** The workflows of a repository share 1,000 requests an hour. */
const MOST_BLOBS = 300;
const MOST_TREES = 100;
const AT_ONCE = 8;

/** A repository's commits, through GitHub's API. */
export class RemoteRepository {
  private readonly github: GitHub;
  private readonly trees = new Map<string, Promise<GitTreeEntry[]>>();
  private treesLeft = MOST_TREES;

  constructor(github: GitHub) {
    this.github = github;
  }

  async mergeBase(base: string, head: string): Promise<string> {
    const { rest, repo } = this.github;
    const { data } = await rest.repos.compareCommitsWithBasehead({
      ...repo,
      basehead: `${base}...${head}`,
      per_page: 1,
    });
    return data.merge_base_commit.sha;
  }

  /** Which directory holds which commit, by the number of files that agree. Downloaded files do not say. */
  async recognise(roots: readonly string[], commits: readonly string[]): Promise<{ root: string; commit: Commit }> {
    let best: { root: string; commit: string; score: number } | undefined;
    for (const commit of commits) {
      const entries = await this.entriesOf(commit);
      for (const root of roots) {
        const agreeing = entries.filter(({ id, path }) => copyOfBlob(id, root, path)).length;
        const score = agreeing - (entries.length - agreeing);
        if (agreeing > 0 && (!best || score > best.score)) best = { root, commit, score };
      }
    }
    if (!best) throw new Error(`the files are not those of commit ${commits[0]}`);
    const { data } = await this.github.rest.git.getCommit({ ...this.github.repo, commit_sha: best.commit });
    return { root: best.root, commit: { sha: best.commit, parents: data.parents.map(({ sha }) => sha) } };
  }

  /** Downloads only the blobs that the working tree, which holds `current`, does not have under any name. */
  async snapshot(commit: string, root: string, current: string): Promise<Snapshot> {
    const now = await this.entriesOf(current);
    const paths = now.map(({ path }) => path);
    const isLeftOut = leftOutOfCheckout(root, paths, paths);
    const entries = (await this.entriesOf(commit)).filter(({ path }) => !isLeftOut(path));
    if (entries.some(({ mode, path }) => mode === SUBMODULE && DISK.typeOf(join(root, path, '.git')))) {
      throw new Error('it does not give the files of submodules');
    }
    const pathsNow = new Map(now.filter(({ path }) => !isLeftOut(path)).map(({ id, path }) => [id, path]));
    const atHand = ({ id, path }: GitTreeEntry): Buffer | undefined => copyOfBlob(id, root, pathsNow.get(id) ?? path);
    const lacking = entries.filter((entry) => entry.mode !== SUBMODULE && !atHand(entry));
    const blobs = await this.download([...new Set(lacking.map(({ id }) => id))]);
    const contentOf = (entry: GitTreeEntry): Buffer => {
      const blob = blobs.get(entry.id);
      const converted = blob && entry.mode !== LINK ? asCheckedOut(blob, root, entry.path) : blob;
      return converted ?? atHand(entry) ?? Buffer.alloc(0);
    };
    return { commit, root, files: entries.map((entry) => ({ ...entry, read: () => contentOf(entry) })) };
  }

  private async download(ids: readonly string[]): Promise<Map<string, Buffer>> {
    if (ids.length > MOST_BLOBS)
      throw new Error(`${ids.length} files differ, and at most ${MOST_BLOBS} are downloaded`);
    const blobs = new Map<string, Buffer>();
    const one = async (id: string): Promise<void> => {
      const { data } = await this.github.rest.git.getBlob({ ...this.github.repo, file_sha: id });
      blobs.set(id, Buffer.from(data.content, 'base64'));
    };
    for (let start = 0; start < ids.length; start += AT_ONCE)
      await Promise.all(ids.slice(start, start + AT_ONCE).map(one));
    return blobs;
  }

  /** The listings are kept by id, since two commits share most of their subtrees. */
  private entriesOf(tree: string): Promise<GitTreeEntry[]> {
    return remembered(this.trees, tree, () => this.walk(tree));
  }

  private async walk(tree: string): Promise<GitTreeEntry[]> {
    const whole = await this.list(tree, true);
    if (whole) return whole.filter(({ isTree }) => !isTree);
    const level = await this.list(tree, false);
    if (!level) throw new Error('a directory is too large to list');
    const parts: GitTreeEntry[][] = [];
    for (const entry of level) {
      const below = entry.isTree ? await this.entriesOf(entry.id) : undefined;
      parts.push(below?.map((inner) => ({ ...inner, path: `${entry.path}/${inner.path}` })) ?? [entry]);
    }
    return parts.flat();
  }

  /** Undefined where GitHub cut the list short. */
  private async list(tree: string, isDeep: boolean): Promise<(GitTreeEntry & { isTree: boolean })[] | undefined> {
    if (this.treesLeft-- === 0) throw new Error(`the repository is too large to list in ${MOST_TREES} requests`);
    const depth = isDeep ? { recursive: 'true' } : {};
    const { data } = await this.github.rest.git.getTree({ ...this.github.repo, tree_sha: tree, ...depth });
    if (data.truncated) return undefined;
    return data.tree.map(({ path, mode, sha, type }) => ({ path, mode, id: sha, isTree: type === 'tree' }));
  }
}
