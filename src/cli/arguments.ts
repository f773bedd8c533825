import { parseArgs } from 'node:util';
import { CREDENTIALS_VARIABLE } from '../fetch/credentials.ts';
import { nearest } from '../model/spelling.ts';
import { UsageError } from '../model/usage-error.ts';
import { listOf, quote } from '../model/wording.ts';
import { didYouMean, suggest } from '../run/options/setting.ts';
import { OPTIONS, type Option, type OptionName, optionsOn } from '../run/options/table.ts';
import { type Command, type CommandArguments, PROGRAM } from './command.ts';
import { bundle } from './commands/bundle.ts';
import { check } from './commands/check.ts';
import { diff } from './commands/diff.ts';
import { explain, rules } from './commands/rules.ts';
import { targets } from './commands/targets.ts';

/** What a command line asks for. */
export type CommandLine =
  | { readonly type: 'version' }
  | { readonly type: 'help'; readonly command?: Command }
  | { readonly type: 'no-command' }
  | { readonly type: 'run'; readonly command: Command; readonly args: CommandArguments };

interface Flag {
  readonly name: string;
  readonly rawName: string;
  readonly value: string | undefined;
  readonly inlineValue: boolean | undefined;
}

export const COMMANDS: readonly Command[] = [check, diff, bundle, targets, rules, explain];
const CLI_OPTIONS = optionsOn('cli');

export function parseArguments(argv: readonly string[]): CommandLine {
  const { flags, words } = tokenize(argv);
  const has = (wanted: string): boolean => flags.some(({ name }) => name === wanted);
  const [name, ...operands] = words[0] === 'help' ? words.slice(1) : words;

  if (has('version') && name === undefined) return { type: 'version' };
  if (has('help') || words[0] === 'help') return { type: 'help', command: name ? findCommand(name) : undefined };
  if (name === undefined) {
    for (const flag of flags) findOption(flag);
    return { type: 'no-command' };
  }
  const command = findCommand(name);
  return { type: 'run', command, args: readArguments(command, flags, operands) };
}

function tokenize(argv: readonly string[]): { flags: Flag[]; words: string[] } {
  const types = CLI_OPTIONS.map(({ name, type }) => [name, { type: type.arity === 'none' ? 'boolean' : 'string' }]);
  const { tokens, positionals } = parseArgs({
    args: [...argv],
    options: {
      ...Object.fromEntries(types),
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'V' },
    },
    // The errors of strict parsing do not name the nearest option.
    strict: false,
    tokens: true,
  });
  const flags = tokens.filter((token) => token.kind === 'option');
  for (const { index } of flags) refuseSingleDash(argv[index] ?? '');
  return { flags, words: positionals };
}

/** Go programs take `-schema-location`. Read as a group of short flags, it would hold `-h` and pass. */
function refuseSingleDash(word: string): void {
  const name = /^-([^-=][^=]+)/.exec(word)?.[1];
  if (name) refuseUnknownOption(name, `-${name}`);
}

function findCommand(word: string): Command {
  const command = COMMANDS.find(({ name }) => name === word);
  if (command) return command;
  const names = COMMANDS.map(({ name }) => name);
  const isPath = word === '-' || /[./*\\]/.test(word);
  const advice = isPath ? `did you mean \`${PROGRAM} check ${word}\`?` : suggest(word, names, 'commands');
  throw new UsageError(`unknown command ${quote(word)}; ${advice}`);
}

function readArguments(command: Command, flags: readonly Flag[], operands: readonly string[]): CommandArguments {
  const lists: Partial<Record<OptionName, string[]>> = {};
  const singles: Partial<Record<OptionName, string | boolean>> = {};
  for (const flag of flags) {
    const { name, type } = findOptionOf(command, flag);
    if (type.arity === 'many') lists[name] = [...(lists[name] ?? []), requireValue(flag)];
    else singles[name] = type.arity === 'one' ? requireValue(flag) : (flag.value ?? true);
  }
  if (command.flags.includes('paths')) {
    return { given: { ...singles, ...lists, paths: [...operands, ...(lists.paths ?? [])] }, operands: [] };
  }
  const surplus = operands[command.operands === '' ? 0 : 1];
  if (surplus !== undefined) {
    throw new UsageError(`unexpected argument ${quote(surplus)}; see \`${PROGRAM} ${command.name} --help\``);
  }
  return { given: { ...singles, ...lists }, operands };
}

function findOptionOf(command: Command, flag: Flag): Option<OptionName> {
  const option = findOption(flag);
  if (command.flags.includes(option.name)) return option;
  const owners = COMMANDS.filter(({ flags }) => flags.includes(option.name)).map(({ name }) => name);
  throw new UsageError(`${flag.rawName} is an option of ${listOf(owners, 'and')}, not of ${command.name}`);
}

function findOption({ name, rawName }: Flag): Option<OptionName> {
  return CLI_OPTIONS.find((known) => known.name === name) ?? refuseUnknownOption(name, rawName);
}

function refuseUnknownOption(name: string, rawName: string): never {
  if (name === OPTIONS.credentials.name)
    throw new UsageError(`credentials are no flag; set ${CREDENTIALS_VARIABLE} in the environment`);
  const names = CLI_OPTIONS.map((known) => known.name);
  const sharingAWord = names.find((known) => known.split('-').some((word) => name.split('-').includes(word)));
  const meant = nearest(name, names) ?? sharingAWord ?? nearest(name, ['help', 'version']);
  throw new UsageError(
    `unknown option ${quote(rawName)}; ${didYouMean(meant && `--${meant}`) ?? `see \`${PROGRAM} --help\``}`,
  );
}

/** An empty value is most often a shell variable that was not set, so it does not mean the default. */
function requireValue({ rawName, value, inlineValue }: Flag): string {
  if (!value?.trim() || (!inlineValue && value.startsWith('--'))) throw new UsageError(`${rawName} needs a value`);
  return value;
}
