import { runCli } from '../../src/cli/cli.ts';
import { hostIn } from './workspace.ts';

/** Runs a command line in this process. `all` is what it printed on both streams. */
export async function printedBy(cwd, args, env = {}) {
  let all = '';
  const output = {
    colour: false,
    write: async (text) => {
      all += text;
    },
  };
  const code = await runCli(args, { host: hostIn(cwd, { env }), stdout: output, stderr: output });
  return { code, all };
}
