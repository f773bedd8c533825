import { joinParagraphs, type Paint, PROSE_WIDTH, wrap } from '../format/terminal.ts';
import { describeDefault, describeOption, type Option, optionsOn } from '../run/options/table.ts';
import { COMMANDS } from './arguments.ts';
import { type Command, PROGRAM } from './command.ts';

type HelpRow = readonly [term: string, description: string];

const HELP_ROW: HelpRow = ['-h, --help', 'Show this help.'];
const PATHS_NOTE =
  'A PATH is a file, a directory or a quoted glob, and - is standard input. The default is the working directory.';

// Paths are shown as operands.
const FLAGS = optionsOn('cli').filter(({ name }) => name !== 'paths');

export function programHelp(paint: Paint): string {
  const commands = COMMANDS.map((command): HelpRow => [usageOf(command), command.summary]);
  return joinParagraphs([
    ['Checks Kubernetes manifests as the API server would, with no cluster.'],
    [`${paint('strong', 'Usage:')} ${PROGRAM} COMMAND [OPTIONS]`],
    section('Commands', commands, paint),
    wrap(PATHS_NOTE, PROSE_WIDTH),
    section('Options', [...FLAGS.map(optionRow), HELP_ROW, ['-V, --version', 'Show the version.']], paint),
    [`${paint('strong', 'Exit codes:')} 0 passed, 1 findings, 2 could not run.`],
    [`Run \`${PROGRAM} COMMAND --help\` for a command's options and examples.`],
  ]);
}

export function commandHelp(command: Command, paint: Paint): string {
  const flags = FLAGS.filter(({ name }) => command.flags.some((flag) => flag === name));
  const examples = command.examples.flatMap(([args, purpose]) => [
    paint('faint', `  # ${purpose}`),
    `  ${PROGRAM} ${args}`,
  ]);
  return joinParagraphs([
    [command.summary],
    [`${paint('strong', 'Usage:')} ${PROGRAM} ${usageOf(command)} [OPTIONS]`],
    command.flags.includes('paths') ? wrap(PATHS_NOTE, PROSE_WIDTH) : [],
    section('Options', [...flags.map(optionRow), HELP_ROW], paint),
    examples.length > 0 ? [paint('strong', 'Examples:'), ...examples] : [],
  ]);
}

export function usageOf({ name, operands }: Command): string {
  return `${name} ${operands}`.trimEnd();
}

/** `--out DIR`. */
export function usageOfFlag({ name, placeholder, default: preset }: Option): string {
  if (preset === true) return `--${name}[=false]`;
  return placeholder ? `--${name} ${placeholder}` : `--${name}`;
}

function optionRow(option: Option): HelpRow {
  const fallback = option.default === false ? undefined : describeDefault(option);
  const description = describeOption(option, 'cli') + (fallback ? ` Default: ${fallback}.` : '');
  return [usageOfFlag(option), description.replaceAll('`', '')];
}

function section(title: string, rows: readonly HelpRow[], paint: Paint): string[] {
  const width = Math.max(...rows.map(([term]) => term.length));
  const lines = rows.flatMap(([term, description]) =>
    wrap(description, PROSE_WIDTH - width - 4).map(
      (line, index) => `  ${index === 0 ? paint('label', term.padEnd(width)) : ' '.repeat(width)}  ${line}`,
    ),
  );
  return [paint('strong', `${title}:`), ...lines];
}
