import { Workspace } from '../load/files/workspace.ts';
import type { Host } from '../load/host.ts';
import { uninterrupted } from '../load/interrupt.ts';
import { groupBy } from '../model/maps.ts';
import type { Fix, Outcome } from '../model/outcome.ts';
import { UsageError } from '../model/usage-error.ts';
import { compareText } from '../model/wording.ts';
import type { Options } from './options.ts';
import { run } from './run.ts';
import { writeFixes } from './write-fixes.ts';

/** A round uncovers what is under a misspelt key, so this is about the depth of a CronJob. */
const MOST_ROUNDS = 12;

/** Checks and fixes until no fix is left. The outcome is that of the files as they then are. */
export async function runAndFix(options: Options, host: Host): Promise<Outcome> {
  if (options.paths.includes('-')) throw new UsageError('--fix edits files, so it cannot take standard input');
  const workspace = new Workspace(host);
  const made: Fix[][] = [];
  const refused = new Map<string, string>();
  let { outcome } = await run(options, host, { maySkipUnchanged: true });
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = made.length;
    // One listener for all the files, since a signal that comes just as a listener is taken away is lost.
    await uninterrupted(async () => {
      for (const [file, fixes] of fixesByFile(outcome)) {
        const reason = refused.get(file) ?? (await writeFixes(workspace.pathOf(file), fixes));
        if (reason === undefined) made.push(fixes);
        else refused.set(file, reason);
      }
    });
    if (made.length === before) break;
    ({ outcome } = await run(options, host, { maySkipUnchanged: true }));
  }
  return {
    ...outcome,
    fixed: made.flat().sort((left, right) => compareText(left.file, right.file) || left.line - right.line),
    unwritten: [...refused].map(([file, reason]) => ({ file, reason })),
  };
}

function fixesByFile({ diagnostics }: Outcome): Map<string, Fix[]> {
  const fixes = diagnostics.flatMap(({ fix }) => fix ?? []);
  return groupBy(fixes, ({ file }) => file);
}
