import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const repositoryRoot = fileURLToPath(new URL('../..', import.meta.url));

export function writeFiles(directory, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
}

/** A real directory that holds `files` until the test ends. */
export function workspace(files = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'manifest-gate-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  writeFiles(directory, files);
  return directory;
}

/** A script that borrows these helpers has no global setup, and gets a proxy that is not there. */
const PROXY = process.env.MANIFEST_GATE_TEST_PROXY ?? 'http://127.0.0.1:1';

/** With these variables, the gate reaches nothing but loopback, and finds the public catalogues empty. */
export const NO_NETWORK = {
  HTTP_PROXY: PROXY,
  HTTPS_PROXY: PROXY,
  SSL_CERT_FILE: process.env.MANIFEST_GATE_TEST_CERTIFICATE,
  NO_PROXY: '127.0.0.1,localhost',
};

export function hostIn(cwd, { stdin = '', env = {} } = {}) {
  return { cwd, env: { PATH: process.env.PATH, ...NO_NETWORK, ...env }, readStdin: async () => Buffer.from(stdin) };
}

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Makes the directory a git repository if it is none, commits all that it holds, and returns the commit. */
export function commitAll(cwd, message = 'commit') {
  git(cwd, 'init', '--quiet', '--initial-branch=main');
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--quiet', '--allow-empty', '--message', message);
  return git(cwd, 'rev-parse', 'HEAD');
}
