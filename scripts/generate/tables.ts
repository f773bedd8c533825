import { COMMANDS } from '../../src/cli/arguments.ts';
import { usageOf, usageOfFlag } from '../../src/cli/help.ts';
import { ownValue } from '../../src/model/json.ts';
import { describeDefault, describeOption, type Option, optionsOn, type Surface } from '../../src/run/options/table.ts';
import { table } from './markdown.ts';

const MARKED = /^(<!-- generated: (\S+) -->\n).*?^(<!-- end generated -->)$/gms;

const TABLES: Readonly<Record<string, string>> = {
  commands: table(
    ['Command', 'What it does'],
    COMMANDS.map((command) => [`\`${usageOf(command)}\``, command.summary]),
  ),
  flags: optionTable('Flag', 'cli', usageOfFlag),
  'config-keys': optionTable('Key', 'config', ({ name }) => name),
  inputs: optionTable('Input', 'action', ({ name }) => name),
};

/** Rewrites what stands between `<!-- generated: TABLE -->` and `<!-- end generated -->`. */
export function fillTables(text: string, file: string): string {
  return text.replace(MARKED, (_, opening: string, name: string, closing: string) => {
    const content = ownValue(TABLES, name);
    if (!content) throw new Error(`${file} asks for the table ${name}; there are ${Object.keys(TABLES).join(', ')}`);
    return `${opening}${content}\n${closing}`;
  });
}

function optionTable(heading: string, surface: Surface, nameOf: (option: Option) => string): string {
  const rows = optionsOn(surface).map((option) => [
    `\`${nameOf(option)}\``,
    describeOption(option, surface),
    describeDefault(option) ?? 'none',
  ]);
  return table([heading, 'Meaning', 'Default'], rows);
}
