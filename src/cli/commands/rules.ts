import { printJson } from '../../format/json.ts';
import { joinParagraphs, type Paint, painter } from '../../format/terminal.ts';
import { compareText } from '../../model/wording.ts';
import { allRules } from '../../rules/index.ts';
import { resolveWithoutConfig } from '../../run/options/options.ts';
import { type Command, EXIT, type ExitCode, PROGRAM } from '../command.ts';
import { listingFormat } from '../report.ts';

const SORTED = allRules.toSorted((left, right) => compareText(left.id, right.id));

export const rules: Command = {
  name: 'rules',
  operands: '',
  summary: 'List the rules, with their default severities.',
  flags: ['format'],
  examples: [],
  async run({ given }, { stdout }): Promise<ExitCode> {
    const format = listingFormat(resolveWithoutConfig(given), 'rules');
    await stdout.write(format === 'json' ? asJson() : asText(painter(stdout.colour)));
    return EXIT.passed;
  },
};

function asJson(): string {
  return printJson({ version: 1, rules: SORTED.map(({ id, severity, summary }) => ({ id, severity, summary })) });
}

function asText(paint: Paint): string {
  const width = Math.max(...SORTED.map(({ id }) => id.length));
  const rows = SORTED.map(({ id, severity, summary }) =>
    [paint('strong', id.padEnd(width)), paint(severity, severity.padEnd('warning'.length)), summary].join('  '),
  );
  return joinParagraphs([rows, [`Run \`${PROGRAM} explain RULE\` for details and examples.`]]);
}
