import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { transientComplaintIn, transientFault } from '../model/transient-fault.ts';
import type { GitTreeEntry } from './base/snapshot.ts';
import { nodeCrypto } from './crypto.ts';
import type { Host } from './host.ts';
import { lineage } from './paths.ts';
import type { FileStorage } from './storage.ts';
import { DISK, unlessFailed } from './storage.ts';

/** Files that are got from git in one batch, before anything asks for them. */
export const LIKELY_READ = /\.(?:ya?ml|json|tpl)$/i;

const LARGEST_OUTPUT = 256 * 2 ** 20;
const LONGEST_SECONDS = 180;
/** A change can commit what looks like a bare repository, or scripts where the configuration looks for them. */
export const GIT_GUARDS: readonly string[] = [
  'safe.bareRepository=explicit',
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
].flatMap((setting) => ['-c', setting]);

/** Git checks out no such path, but a commit can be made to hold one. */
const FORBIDDEN_STEP = /^(?:\.{0,2}|\.git[. ]*|git~1)$/i;
const SEPARATOR = process.platform === 'win32' ? /[\\/:]/ : '/';

export function isCheckedOutPath(path: string): boolean {
  return !path.split(SEPARATOR).some((step) => FORBIDDEN_STEP.test(step));
}

/** A relative entry of PATH is passed over, since it would lead into the files under check. */
export function gitProgram({ PATH = '' }: Host['env']): string | undefined {
  return PATH.split(delimiter)
    .filter(isAbsolute)
    .map((directory) => join(directory, process.platform === 'win32' ? 'git.exe' : 'git'))
    .find((file) => DISK.typeOf(file) === 'file');
}

/** Null outside a repository, before its first commit, and where git is not installed. */
export function headCommit(host: Pick<Host, 'cwd' | 'env'>): string | null {
  return git(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}'], host.cwd, host)?.trim() ?? null;
}

/** The top of the repository that holds an absolute directory. It needs no git program. */
export function repositoryRoot(directory: string, storage: FileStorage = DISK): string | undefined {
  return lineage(directory).find((candidate) => storage.typeOf(join(candidate, '.git')));
}

/** A remote's URL can hold a token, so it must never be shown. */
export function remoteUrls(root: string, host: Host): string[] {
  const listing = git(['config', '--local', '--get-regexp', '^remote\\..*\\.url$'], root, host) ?? '';
  return listing.split('\n').flatMap((line) => (line ? [line.slice(line.indexOf(' ') + 1)] : []));
}

/** The entries in the output of `git ls-tree -r -z`. */
export function treeEntriesIn(listing: string): GitTreeEntry[] {
  return Array.from(listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g), ([, mode = '', id = '', path = '']) => ({
    mode,
    id,
    path,
  }));
}

/** The ids that these bytes may have in a repository whose ids are like `sample`. A checkout may have turned LF into CRLF. */
export function blobIdsOf(bytes: Buffer, sample: string): string[] {
  return (bytes.includes('\r\n') ? [bytes, withLineFeeds(bytes)] : [bytes]).map((content) =>
    nodeCrypto()
      .createHash(sample.length === 64 ? 'sha256' : 'sha1')
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest('hex'),
  );
}

export function withLineFeeds(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

/** Git's output, or undefined if it fails. */
export function git(args: readonly string[], cwd: string, { env }: Pick<Host, 'env'>): string | undefined {
  return unlessFailed(() => runGit(args, cwd, env).toString());
}

/** Throws git's complaint, without the credentials that an address may hold, as a `TransientError` if it is one. */
export function runGit(args: readonly string[], cwd: string, env: Host['env'], input?: string): Buffer {
  const { status, signal, stdout, stderr, error } = spawnSync('git', ['-C', cwd, ...GIT_GUARDS, ...args], {
    // Windows looks for a program in the working directory first.
    cwd: dirname(process.execPath),
    env: { ...env, GIT_TERMINAL_PROMPT: '0', GIT_NO_LAZY_FETCH: '1', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
    input,
    maxBuffer: LARGEST_OUTPUT,
    timeout: LONGEST_SECONDS * 1000,
  });
  if (status === 0) return stdout;
  const complaint =
    /^(?:fatal|error): (.*)/m.exec(String(stderr))?.[1] ?? error?.message ?? signal ?? `exit code ${status}`;
  const message = `git: ${complaint.replace(/\/\/[^/\s]*@/g, '//')}`;
  // Node also sends a signal when git prints too much, which it would do again.
  const wasEnded = error ? 'code' in error && error.code === 'ETIMEDOUT' : signal !== null;
  throw wasEnded || transientComplaintIn(String(stderr)) ? transientFault(message) : new Error(message);
}
