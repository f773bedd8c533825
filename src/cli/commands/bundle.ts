import { join, resolve } from 'node:path';
import { leftOutNotice, oneFileNotice, overwriteRisk, scriptOnlyNotice, secretsNotice } from '../../bundle/notices.ts';
import { harmless } from '../../format/escape.ts';
import { targetsWithOlderErrors } from '../../format/findings.ts';
import { joinParagraphs } from '../../format/terminal.ts';
import { type BundleIndex, isBundled, type WithheldTarget } from '../../model/bundle.ts';
import { EXIT, type ExitCode } from '../../model/outcome.ts';
import { UsageError } from '../../model/usage-error.ts';
import { count, quote, someOf } from '../../model/wording.ts';
import { type Options, optionNames, resolveOptions } from '../../run/options/options.ts';
import { Bounds } from '../../run/options/setting.ts';
import { run } from '../../run/run.ts';
import { diskTree } from '../../trees/tree.ts';
import type { Command, Terminal } from '../command.ts';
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
  const { writeBundle } = await import('../../run/write-bundle.ts');
  await writeBundle(made, resolve(host.cwd, out));
  await printReport(result.outcome, options, host, stdout);
  const { index } = made;
  const notices = noticeLines(index, index.targets.filter(isBundled).map(scriptOnlyNotice));
  await stderr.write(joinParagraphs([[...describeSaved(index, out, options.verbose), ...notices].map(harmless)]));
  // Older errors pass the check, and yet keep a target out of the bundle.
  const faulty = targetsWithOlderErrors(result.outcome);
  const isIncomplete = index.targets.some(({ name }) => faulty.has(name));
  return options.failOn !== 'never' && isIncomplete ? EXIT.failed : exitCodeOf(result.outcome);
}

function describeSaved(index: BundleIndex, out: string, verbose: boolean): string[] {
  const wroteIndex = `Wrote ${join(out, 'index.json')}`;
  if (!verbose && index.targets.length > TARGETS_NAMED) {
    const withheld = index.targets.flatMap((target) => (isBundled(target) ? [] : describeWithheld(target)));
    return [...withheld, `Wrote ${count(index.targets.length - withheld.length, 'bundle')} in ${out}`, wroteIndex];
  }
  const targets = index.targets.flatMap((target) =>
    isBundled(target)
      ? [
          `Wrote ${join(out, target.bundle)} (${count(target.objects.length, 'object')})`,
          `Wrote ${join(out, target.script.file)} (${count(target.stages.length, 'stage')})`,
        ]
      : describeWithheld(target),
  );
  return [...targets, wroteIndex];
}

/** What is printed may be piped straight to a cluster, so a check that fails prints nothing. */
async function printBundle(options: Options, { host, stdout, stderr }: Terminal): Promise<ExitCode> {
  const result = await run(options, host);
  const { index, files } = result.bundle();
  if (index.targets.length > 1) {
    const names = someOf(
      index.targets.map(({ name }) => quote(name)),
      TARGETS_NAMED,
    );
    throw new UsageError(`only one target can be printed, and there are ${names}; pass one's paths, or --out DIR`);
  }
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
    const notices = noticeLines(index, [oneFileNotice(target)]);
    if (options.format === 'text') for (const line of notices) await stderr.write(`${harmless(line)}\n`);
    await stdout.write(files.get(target.bundle) ?? '');
    return EXIT.passed;
  }
  const withheld = isBundled(target) ? { ...target, withheld: 'the check failed' } : target;
  if (options.format === 'text') await stderr.write(`${harmless(describeWithheld(withheld))}\n`);
  return EXIT.failed;
}

function noticeLines(index: BundleIndex, more: readonly (string | undefined)[]): string[] {
  return [secretsNotice(index), leftOutNotice(index), ...more].flatMap((notice) => (notice ? `Notice: ${notice}` : []));
}

function describeWithheld({ name, withheld }: WithheldTarget): string {
  return `No bundle for the target ${quote(name)}: ${withheld}`;
}
