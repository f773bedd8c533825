import { join, resolve } from 'node:path';
import { leftOutNotice, oneFileNotice, overwriteRisk, secretsNotice } from '../../bundle/notices.ts';
import { harmless, joinParagraphs } from '../../format/terminal.ts';
import { type Bundle, isBundled, type WithheldTarget } from '../../model/bundle.ts';
import type { Outcome } from '../../model/outcome.ts';
import { UsageError } from '../../model/usage-error.ts';
import { count, listOf, quote } from '../../model/wording.ts';
import { type Options, optionNames, resolveOptions } from '../../run/options/options.ts';
import { Bounds } from '../../run/options/setting.ts';
import { run } from '../../run/run.ts';
import { writeBundle } from '../../run/write-bundle.ts';
import { diskTree } from '../../trees/tree.ts';
import { type Command, EXIT, type ExitCode, type Terminal } from '../command.ts';
import { exitCodeOf, printReport } from '../report.ts';

const TARGETS_NAMED = 5;

export const bundle: Command = {
  name: 'bundle',
  operands: '[PATH...]',
  summary: "Check, then write each target's objects in apply order.",
  flags: optionNames('cli').filter((name) => name !== 'fix'),
  examples: [
    ['bundle --out bundle', 'Every target, with its apply.sh.'],
    ['bundle k8s | kubectl apply -f -', 'Apply one target if it passes.'],
  ],
  async run({ given }, terminal): Promise<ExitCode> {
    const options = await resolveOptions(given, terminal.host);
    return options.out === undefined ? printBundle(options, terminal) : saveBundles(options.out, options, terminal);
  },
};

async function saveBundles(out: string, options: Options, { host, stdout, stderr }: Terminal): Promise<ExitCode> {
  if (new Bounds(diskTree(host)).isLinkedOut(out))
    throw new UsageError(`out: ${quote(out)} leads outside the workspace through a link; name the place itself`);
  const result = await run(options, host);
  const made = result.bundle();
  await writeBundle(made, resolve(host.cwd, out));
  await printReport(result.outcome, options, host, stdout);
  const notices = noticeLines(secretsNotice(made.index), leftOutNotice(made.index), ...scriptNotices(made));
  await stderr.write(joinParagraphs([[...describeSaved(made, out), ...notices].map(harmless)]));
  return options.failOn !== 'never' && hasOlderErrors(made, result.outcome) ? EXIT.failed : exitCodeOf(result.outcome);
}

/** They pass the check, and yet keep a target out of the bundle. */
function hasOlderErrors({ index }: Bundle, { older = [] }: Outcome): boolean {
  const faulty = new Set(older.flatMap(({ severity, targets }) => (severity === 'error' ? targets : [])));
  return index.targets.some(({ name }) => faulty.has(name));
}

function scriptNotices({ index }: Bundle): string[] {
  return index.targets.filter(isBundled).flatMap((target) => {
    const risk = overwriteRisk(target);
    return risk ? `Apply the target ${quote(target.name)} only with its apply.sh: ${risk}.` : [];
  });
}

function describeSaved({ index }: Bundle, out: string): string[] {
  const targets = index.targets.flatMap((target) =>
    isBundled(target)
      ? [
          `Wrote ${join(out, target.bundle)} (${count(target.objects.length, 'object')})`,
          `Wrote ${join(out, target.script.file)} (${count(target.stages.length, 'stage')})`,
        ]
      : describeWithheld(target),
  );
  return [...targets, `Wrote ${join(out, 'index.json')}`];
}

/** What is printed may be piped straight to a cluster, so a check that fails prints nothing. */
async function printBundle(options: Options, { host, stdout, stderr }: Terminal): Promise<ExitCode> {
  const result = await run(options, host);
  const { index, files } = result.bundle();
  requireAtMostOne(index.targets.map(({ name }) => name));
  await printReport(result.outcome, options, host, stderr);

  const [target] = index.targets;
  if (!target) return result.outcome.unchecked.length > 0 ? EXIT.failed : exitCodeOf(result.outcome);
  if (isBundled(target) && result.outcome.passed) {
    const risk = overwriteRisk(target);
    if (risk) {
      throw new UsageError(
        `the target ${quote(target.name)} cannot be printed: ${risk}. Pass --out DIR, and run the apply.sh that it writes`,
      );
    }
    const notices = noticeLines(secretsNotice(index), leftOutNotice(index), oneFileNotice(target));
    if (options.format === 'text') for (const line of notices) await stderr.write(`${harmless(line)}\n`);
    await stdout.write(files.get(target.bundle) ?? '');
    return EXIT.passed;
  }
  const withheld = isBundled(target) ? { ...target, withheld: 'the check failed' } : target;
  if (options.format === 'text') await stderr.write(`${harmless(describeWithheld(withheld))}\n`);
  return EXIT.failed;
}

function noticeLines(...notices: (string | undefined)[]): string[] {
  return notices.flatMap((notice) => (notice ? `Notice: ${notice}` : []));
}

function requireAtMostOne(targets: readonly string[]): void {
  if (targets.length <= 1) return;
  const more = targets.length > TARGETS_NAMED ? [`${targets.length - TARGETS_NAMED} more`] : [];
  const names = listOf([...targets.slice(0, TARGETS_NAMED).map(quote), ...more], 'and');
  throw new UsageError(`only one target can be printed, and there are ${names}; pass one's paths, or --out DIR`);
}

function describeWithheld({ name, withheld }: WithheldTarget): string {
  return `No bundle for the target ${quote(name)}: ${withheld}`;
}
