import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { passingComplaintIn, passingFault } from '../fetch/failure.ts';
import type { Host } from './host.ts';
import { lineage } from './paths.ts';

const LARGEST_OUTPUT = 256 * 2 ** 20;
const LONGEST_SECONDS = 180;
/** A change can commit what looks like a bare repository, or scripts where the configuration looks for them. */
const GUARDS = ['safe.bareRepository=explicit', 'core.fsmonitor=', `core.hooksPath=${devNull}`].flatMap((setting) => [
  '-c',
  setting,
]);

/** Null outside a repository, before its first commit, and where git is not installed. */
export function headCommit(host: Host): string | null {
  return git(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}'], host.cwd, host)?.trim() ?? null;
}

/** The top of the repository that holds a directory. It needs no git program. */
export function repositoryRoot(directory: string): string | undefined {
  return lineage(directory).find((candidate) => existsSync(join(candidate, '.git')));
}

/** The absolute paths of the files that are committed although `.gitignore` matches them. */
export function trackedDespiteIgnore(root: string, host: Host): string[] {
  const listing = git(['ls-files', '-z', '--cached', '--ignored', '--exclude-per-directory=.gitignore'], root, host);
  return (listing ?? '').split('\0').flatMap((file) => (file ? [join(root, file)] : []));
}

/** The absolute paths of what `.gitignore` keeps out of the repository. A directory stands for all below it. */
export function ignoredByGit(root: string, host: Host): string[] {
  const args = ['ls-files', '-z', '--others', '--ignored', '--directory', '--exclude-per-directory=.gitignore'];
  return (git(args, root, host) ?? '')
    .split('\0')
    .flatMap((file) => (file ? [join(root, file.replace(/\/$/, ''))] : []));
}

/** They can hold a token, so they must never be shown. */
export function remoteUrls(root: string, host: Host): string[] {
  const listing = git(['config', '--local', '--get-regexp', '^remote\\..*\\.url$'], root, host) ?? '';
  return listing.split('\n').flatMap((line) => (line ? [line.slice(line.indexOf(' ') + 1)] : []));
}

export function git(args: readonly string[], cwd: string, { env }: Pick<Host, 'env'>): string | undefined {
  try {
    return runGit(args, cwd, env).toString();
  } catch {
    return undefined;
  }
}

/** Throws git's complaint, without the credentials that an address may hold, as a `PassingFault` if it is one. */
export function runGit(args: readonly string[], cwd: string, env: Host['env'], input?: string): Buffer {
  const { status, signal, stdout, stderr, error } = spawnSync('git', ['-C', cwd, ...GUARDS, ...args], {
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
  throw wasEnded || passingComplaintIn(String(stderr)) ? passingFault(message) : new Error(message);
}
