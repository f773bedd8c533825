import { describeDiffTotals, describeEffects, formatDiffMarkdown, formatDiffText } from '../../format/diff.ts';
import { harmlessLines } from '../../format/escape.ts';
import { describeDiff, printJson } from '../../format/json.ts';
import { MOST_SUMMARY_BYTES } from '../../format/markdown.ts';
import { markdownText } from '../../format/markdown-text.ts';
import { verdictLine } from '../../format/outcome.ts';
import { painter } from '../../format/terminal.ts';
import { byteLength } from '../../kube/text.ts';
import { type Diff, hasChanges } from '../../model/diff.ts';
import { EXIT, type ExitCode } from '../../model/outcome.ts';
import { UsageError } from '../../model/usage-error.ts';
import { resolveOptions } from '../../run/options/options.ts';
import { run } from '../../run/run.ts';
import { type Command, PROGRAM } from '../command.ts';
import { check } from './check.ts';

const MOST_EFFECTS_IN_MARKDOWN = 30;

export const diff: Command = {
  name: 'diff',
  operands: '[PATH...]',
  summary: 'Show what a change does in the cluster; exit 1 if it does anything.',
  flags: check.flags.filter((name) => name !== 'fix'),
  examples: [
    ['diff --base origin/main', 'What this branch changes.'],
    ['diff --base HEAD --format json', 'What the uncommitted edits change, as JSON.'],
  ],
  async run({ given }, { host, stdout, stderr }): Promise<ExitCode> {
    const options = await resolveOptions(given, host);
    const { format, base } = options;
    if (base === undefined) throw new UsageError('diff needs a revision to compare with, such as --base origin/main');
    if (format !== 'text' && format !== 'json' && format !== 'markdown')
      throw new UsageError(
        `diff prints text, json or markdown; ${format} is a format for the findings of check and bundle`,
      );
    // A change may remove the last manifest.
    const { outcome } = await run({ ...options, allowEmpty: true }, host, { maySkipUnchanged: true });
    const { change } = outcome;
    if (change?.commit === undefined) throw new UsageError(`there is no base to compare with: ${change?.reason}`);
    const formatters = {
      text: (): string => formatDiffText(change.diff, stdout.colour),
      json: (): string => printJson({ version: 1, base: change.commit, ...describeDiff(change.diff) }),
      markdown: (): string => asMarkdown(change.diff),
    };
    await stdout.write(formatters[format]());
    if (!outcome.passed) {
      const paint = painter(stderr.colour);
      await stderr.write(`\n${paint('error', verdictLine(outcome))}\n\`${PROGRAM} check\` shows the findings.\n`);
    }
    return hasChanges(change.diff) || change.diff.notCompared.length > 0 ? EXIT.failed : EXIT.passed;
  },
};

function asMarkdown(changes: Diff): string {
  const effects = describeEffects(changes, MOST_EFFECTS_IN_MARKDOWN).map((line) => `- ${markdownText(line)}\n`);
  const head = [`**${describeDiffTotals(changes)}**\n`, effects.join('')].filter(Boolean).join('\n');
  const body = formatDiffMarkdown(changes, MOST_SUMMARY_BYTES - byteLength(head) - 1);
  return harmlessLines(body ? `${head}\n${body}` : head);
}
