import type { ExitCode } from '../../model/outcome.ts';
import { runAndFix } from '../../run/fix.ts';
import { optionNames, resolveOptions } from '../../run/options/options.ts';
import { run } from '../../run/run.ts';
import type { Command } from '../command.ts';
import { exitCodeOf, printReport } from '../report.ts';

export const check: Command = {
  name: 'check',
  operands: '[PATH...]',
  summary: 'Check manifests as the API server would.',
  flags: optionNames('cli').filter((name) => name !== 'out'),
  examples: [
    ['check', 'Everything under the working directory.'],
    ["check k8s --exclude '**/testdata'", 'One directory, less some of it.'],
    ['check - --format json < app.yaml', 'Standard input, reported as JSON.'],
  ],
  async run({ given }, { host, stdout }): Promise<ExitCode> {
    const options = await resolveOptions(given, host);
    const outcome = options.fix
      ? await runAndFix(options, host)
      : (await run(options, host, { maySkipUnchanged: true })).outcome;
    await printReport(outcome, options, host, stdout);
    return exitCodeOf(outcome);
  },
};
