import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { lineage } from './files/paths.ts';
import type { Host } from './host.ts';

const LARGEST_OUTPUT = 256 * 2 ** 20;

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

/** They can hold a token, so they must never be shown. */
export function remoteUrls(root: string, host: Host): string[] {
  const listing = git(['config', '--local', '--get-regexp', '^remote\\..*\\.url$'], root, host) ?? '';
  return listing.split('\n').flatMap((line) => (line ? [line.slice(line.indexOf(' ') + 1)] : []));
}

export function git(args: readonly string[], cwd: string, { env }: Host): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd, env, encoding: 'utf8', maxBuffer: LARGEST_OUTPUT });
  return status === 0 ? stdout : undefined;
}
