import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { ExampleFile } from '../../src/cli/commands/rules.ts';
import type { Outcome } from '../../src/model/outcome.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';

const RELEASE = /^# kubernetes-version: (\S+)/m;
const BEFORE = 'before/';
const GIT_SETTINGS = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((setting) => [
  '-c',
  setting,
]);

/**
 * Runs the gate on a rule's case, in a directory of its own so that it finds no other case's CRDs. The files under
 * `before/` are committed as the base, and the others are the change.
 */
export async function runCase(files: readonly ExampleFile[]): Promise<Outcome> {
  const cwd = await mkdtemp(join(tmpdir(), 'manifest-gate-'));
  try {
    const before = files.flatMap(({ file, text }) =>
      file.startsWith(BEFORE) ? [{ file: file.slice(BEFORE.length), text }] : [],
    );
    if (before.length > 0) await commitAndRemove(before, cwd);
    await write(
      files.filter(({ file }) => !file.startsWith(BEFORE)),
      cwd,
    );
    const release = files.map(({ text }) => RELEASE.exec(text)?.[1]).find(Boolean);
    const given = { 'kubernetes-version': release, base: before.length > 0 ? 'HEAD' : undefined, offline: true };
    const host = { cwd, env: { PATH: process.env.PATH }, readStdin: async () => new Uint8Array() };
    return (await run(await resolveOptions(given, host), host)).outcome;
  } finally {
    await rm(cwd, { recursive: true });
  }
}

async function commitAndRemove(files: readonly ExampleFile[], cwd: string): Promise<void> {
  await write(files, cwd);
  for (const command of ['init -q', 'add --all', 'commit -qm base', 'rm -qr .']) {
    execFileSync('git', [...GIT_SETTINGS, ...command.split(' ')], { cwd, stdio: 'pipe' });
  }
}

async function write(files: readonly ExampleFile[], directory: string): Promise<void> {
  for (const { file, text } of files) {
    await mkdir(dirname(join(directory, file)), { recursive: true });
    await writeFile(join(directory, file), text);
  }
}
