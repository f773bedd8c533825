import { standaloneDetails } from '../../format/findings.ts';
import { printJson } from '../../format/json.ts';
import { joinParagraphs, type Paint, PROSE_WIDTH, painter, wrap } from '../../format/terminal.ts';
import { ownValue } from '../../model/json.ts';
import { EXIT, type ExitCode } from '../../model/outcome.ts';
import type { RuleInfo } from '../../model/rule.ts';
import { UsageError } from '../../model/usage-error.ts';
import { compareText } from '../../model/wording.ts';
import { allRules } from '../../rules/index.ts';
import { RULE_IDS } from '../../rules/names.ts';
import { anyPolicy, isPolicyRule } from '../../rules/policy/index.ts';
import { describeUnknownRule } from '../../run/options/config-types.ts';
import { resolveWithoutConfig } from '../../run/options/options.ts';
import { type Command, PROGRAM } from '../command.ts';
import { listingFormat } from '../report.ts';

export interface ExampleFile {
  readonly file: string;
  readonly text: string;
}

/** A rule's tested cases. In `fail`, a comment gives the message on each line that is reported. */
export interface Examples {
  readonly fail: readonly ExampleFile[];
  readonly pass: readonly ExampleFile[];
}

export const rules: Command = {
  name: 'rules',
  operands: '',
  summary: 'List the rules, with their default severities.',
  flags: ['format'],
  examples: [],
  async run({ given }, { stdout }): Promise<ExitCode> {
    const format = listingFormat(resolveWithoutConfig(given), 'rules');
    const sorted = allRules.toSorted((left, right) => compareText(left.id, right.id));
    const json = { version: 1, rules: sorted.map(({ id, severity, summary }) => ({ id, severity, summary })) };
    await stdout.write(format === 'json' ? printJson(json) : formatRuleList(sorted, painter(stdout.colour)));
    return EXIT.passed;
  },
};

export const explain: Command = {
  name: 'explain',
  operands: 'RULE',
  summary: 'Describe one rule, with examples.',
  flags: ['format'],
  examples: [['explain schema/unknown-field', 'A rule, by the id in its finding.']],
  async run({ given, operands: [id] }, { stdout }): Promise<ExitCode> {
    const format = listingFormat(resolveWithoutConfig(given), 'explain');
    const rule = findRule(id);
    const { default: examplesByRule } = await import('../../rules/generated/examples.json');
    const examples = ownValue<Examples>(examplesByRule, rule.id) ?? { fail: [], pass: [] };
    const { severity, summary, details, upstream } = rule;
    const json = { version: 1, id: rule.id, severity, summary, details, upstream, examples };
    await stdout.write(format === 'json' ? printJson(json) : formatRule(rule, examples, painter(stdout.colour)));
    return EXIT.passed;
  },
};

function findRule(id: string | undefined): RuleInfo {
  if (id === undefined) throw new UsageError(`explain needs a rule's id; \`${PROGRAM} rules\` lists them all`);
  const rule = isPolicyRule(id) ? anyPolicy : allRules.find((known) => known.id === id);
  if (!rule) throw new UsageError(describeUnknownRule(id, RULE_IDS));
  return { ...rule, details: standaloneDetails(rule) };
}

function formatRule(rule: RuleInfo, { fail, pass }: Examples, paint: Paint): string {
  const { id, severity, summary, details, upstream } = rule;
  return joinParagraphs([
    [`${paint('strong', id)} (${paint(severity, severity)})`, ...wrap(summary, PROSE_WIDTH)],
    ...details.split(/\n{2,}/).map(reflow),
    upstream ? [`Upstream: ${upstream}`] : [],
    ...formatExample('Reported', fail, paint),
    ...formatExample('Not reported', pass, paint),
  ]);
}

/** Lists, tables and code keep their own lines. */
function reflow(paragraph: string): string[] {
  return /^(- |\||```| )/m.test(paragraph) ? paragraph.split('\n') : wrap(paragraph, PROSE_WIDTH);
}

function formatExample(title: string, files: readonly ExampleFile[], paint: Paint): string[][] {
  return files.map(({ file, text }) => [
    paint('strong', files.length > 1 ? `${title}, ${file}:` : `${title}:`),
    ...text
      .trimEnd()
      .split('\n')
      .map((line) => paint('plain', `  ${line}`.trimEnd())),
  ]);
}

function formatRuleList(sorted: readonly RuleInfo[], paint: Paint): string {
  const width = Math.max(...sorted.map(({ id }) => id.length));
  const rows = sorted.map(({ id, severity, summary }) =>
    [paint('strong', id.padEnd(width)), paint(severity, severity.padEnd('warning'.length)), summary].join('  '),
  );
  return joinParagraphs([rows, [`Run \`${PROGRAM} explain RULE\` for details and examples.`]]);
}
