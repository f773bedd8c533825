import { resolveOptions } from '../run/options.ts';
import { run } from '../run/run.ts';

export async function runAction(): Promise<number> {
  const host = { cwd: process.cwd(), env: process.env, readStdin: async () => new Uint8Array() };
  const { outcome } = await run(await resolveOptions({}, host), host);
  return outcome.passed ? 0 : 1;
}
