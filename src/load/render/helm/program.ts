import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { passingFault } from '../../fetch/failure.ts';
import type { Ran } from '../programs.ts';
import type { Assembly } from './directory.ts';

export async function writeInto(directory: string, path: string, content: Buffer | string): Promise<void> {
  await mkdir(dirname(join(directory, path)), { recursive: true });
  await writeFile(join(directory, path), content);
}

/** Helm finds no plugin, repository or cluster in its empty home. `getHostByName` is off unless a flag asks for it. */
export async function runHelm(
  args: readonly string[],
  cwd: string,
  { helm, programs, scratch }: Assembly,
): Promise<Ran> {
  const env = { HELM_PLUGINS: join(scratch, 'no-plugins'), KUBECONFIG: join(scratch, 'no-cluster') };
  const ran = await programs.run(helm, args, { cwd, home: scratch, env });
  // Helm catches SIGINT and SIGTERM, and says so ahead of any output.
  if (ran.status !== 'stopped' && /^Release .* has been cancelled\.\n/.test(ran.stdout))
    throw passingFault('helm was ended from outside, by a signal');
  return ran;
}

/** Helm's error, without the warnings before it and the advice after it. */
export function errorIn(stderr: string): string {
  const start = stderr.search(/^Error: /m);
  return (start === -1 ? stderr : stderr.slice(start + 'Error: '.length)).replace(/^Use --debug flag.*/m, '').trim();
}
