import type { Json } from '../../model/json.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { Host } from '../../trees/host.ts';
import { diskTree, type FileTree } from '../../trees/tree.ts';
import { type ConfigFile, readConfigFile } from './config-file.ts';
import { Setting, type SettingSource } from './setting.ts';
import { OPTIONS, type Option, type OptionName, optionsOn, type Surface } from './table.ts';

/** Raw flags or inputs by their public names. A blank one, which is how an Action sees an unset input, is not given. */
export type GivenOptions = Readonly<Partial<Record<OptionName, string | boolean | readonly string[]>>>;

type Table = typeof OPTIONS;
type ValueOf<O extends Option> = ReturnType<O['type']['read']> | (O extends { default: Json } ? never : undefined);

export type Options = { readonly [Field in keyof Table]: ValueOf<Table[Field]> } & {
  /** These are kept so that they can be laid over the base's config file too. */
  readonly given: GivenOptions;
  /** `minor` is the user's word on the cluster, and not the default. */
  readonly isMinorStated?: boolean;
};

/** Options, and the config file that had a part in them. */
export interface Configured extends Partial<ConfigFile> {
  readonly options: Options;
}

const OUTSIDE_A_FILE: SettingSource = { prefix: () => '', spelling: () => undefined };

export function optionNames(surface: Surface): OptionName[] {
  return optionsOn(surface).map(({ name }) => name);
}

/** What is given wins over the config file, which wins over the defaults. */
export async function resolveOptions(given: GivenOptions, host: Host): Promise<Options> {
  return (await configure(given, host, diskTree(host))).options;
}

/** The config file is read from the `tree`, which may be the base's. */
export async function configure(given: GivenOptions, host: Host, tree: FileTree): Promise<Configured> {
  const named = givenSetting(OPTIONS.config, given);
  const found = readConfigFile(named && OPTIONS.config.type.read(named), host, tree);
  if (found?.config) checkKeys(found.config);
  return { ...found, options: combine(given, found?.config) };
}

/** A command that reads no manifest must not fail on a faulty config file. */
export function resolveWithoutConfig(given: GivenOptions): Options {
  return combine(given, undefined);
}

/** Whether a flag or an input may leave out some of what the config file speaks of. */
export function isNarrowedBy({ given }: Options, ...names: readonly OptionName[]): boolean {
  return names.some((name) => !['', '.'].includes(String(given[name] ?? '').trim()));
}

function combine(given: GivenOptions, config: Setting | undefined): Options {
  const fields = Object.entries(OPTIONS).map(([field, option]) => [field, resolveOption(option, given, config)]);
  const isMinorStated = [givenSetting(OPTIONS.minor, given), config?.at(OPTIONS.minor.name)].some((one) => one?.isSet);
  return { ...Object.fromEntries(fields), given, isMinorStated };
}

function resolveOption(option: Option<OptionName>, given: GivenOptions, config: Setting | undefined): unknown {
  const fallback = new Setting(option.default ?? null, OUTSIDE_A_FILE, [option.name]);
  // A value that loses is read too, so that a flag never hides a fault in the config file.
  const values = [givenSetting(option, given), config?.at(option.name), fallback].flatMap((setting) =>
    setting?.isSet ? [option.type.read(setting)] : [],
  );
  return values[0];
}

function givenSetting({ name, type }: Option<OptionName>, given: GivenOptions): Setting | undefined {
  const raw = given[name];
  const value = typeof raw === 'string' ? raw.trim() : raw;
  if (value === undefined || (typeof value !== 'boolean' && value.length === 0)) return undefined;
  return new Setting(typeof value === 'string' && type.fromText ? type.fromText(value) : value, OUTSIDE_A_FILE, [name]);
}

function checkKeys(config: Setting): void {
  const keys = config.keys();
  const options: readonly Option[] = Object.values(OPTIONS);
  const misplaced = options.find(({ name, surfaces }) => keys.includes(name) && !surfaces.includes('config'));
  if (misplaced) {
    const homes = misplaced.surfaces.map((surface) => (surface === 'cli' ? 'a flag' : 'an input of the Action'));
    config.rejectKey(misplaced.name, `${quote(misplaced.name)} is not a config key; give it as ${listOf(homes, 'or')}`);
  }
  config.allowKeys(optionNames('config'));
}
