import { DEFAULT_LOCATION, directoryOf, locationFault } from '../../catalog/locations.ts';
import { isUrl, isWebUrl, shownSource } from '../../fetch/urls.ts';
import { NEWEST_MINOR, OLDEST_MINOR, parseMinor } from '../../kube/versions.ts';
import { isJsonArray, type Json, type JsonObject, scalarText } from '../../model/json.ts';
import type { Shard } from '../../model/project.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { didYouMean, type Setting } from './setting.ts';

/** A kind of value: how it is read, and the JSON Schema that tells editors the same. */
export interface ValueType<T> {
  /** Whether its flag takes no value, one, or one each time that it is repeated. */
  readonly arity: 'none' | 'one' | 'many';
  readonly choices?: readonly string[];
  readonly schema: JsonObject;
  /** What the text of a flag or input stands for, where that is not the text itself. */
  fromText?(text: string): Json;
  read(setting: Setting): T;
}

export const text: ValueType<string> = {
  arity: 'one',
  schema: { type: 'string', minLength: 1 },
  read(setting): string {
    const { value } = setting;
    if (typeof value === 'string' && value !== '') return value;
    const isScalar = typeof value === 'number' || typeof value === 'boolean';
    return setting.expected('text', isScalar ? 'put it in quotes' : undefined);
  },
};

export const toggle: ValueType<boolean> = {
  arity: 'none',
  schema: { type: 'boolean' },
  fromText: (written) => (/^(true|false)$/i.test(written) ? written.toLowerCase() === 'true' : written),
  read: (setting) => (typeof setting.value === 'boolean' ? setting.value : setting.expected('true or false')),
};

export function wholeNumber(minimum: number, maximum: number): ValueType<number> {
  return {
    arity: 'one',
    schema: { type: 'integer', minimum, maximum },
    fromText: (written) => (/^\d+$/.test(written) ? Number(written) : written),
    read(setting): number {
      const { value } = setting;
      if (typeof value === 'number' && Number.isInteger(value) && value >= minimum && value <= maximum) return value;
      return setting.expected(minimum === maximum ? `${minimum}` : `a whole number from ${minimum} to ${maximum}`);
    },
  };
}

export function oneOf<const T extends string>(choices: readonly T[]): ValueType<T> {
  return {
    arity: 'one',
    choices,
    schema: { enum: choices },
    read: (setting) =>
      choices.find((choice) => choice === setting.value) ??
      setting.expected(listOf(choices, 'or'), didYouMean(nearest(scalarText(setting.value), choices))),
  };
}

function textList(minItems: 0 | 1): ValueType<readonly string[]> {
  return {
    arity: 'many',
    schema: { type: ['array', 'string'], items: text.schema, minItems, pattern: '\\S' },
    read(setting): string[] {
      // An Action's inputs cannot be lists, so a string is a list with an item on each line.
      const list = typeof setting.value === 'string' ? setting.with(linesOf(setting.value)) : setting;
      if (!isJsonArray(list.value)) return setting.expected('a list');
      const isBlank = list.value.length === 0 && (minItems > 0 || list !== setting);
      return isBlank ? setting.expected('a list of at least one item') : list.items().map(text.read);
    },
  };
}

function linesOf(written: string): string[] {
  return written
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

export const names: ValueType<readonly string[]> = textList(1);

/** Files, directories and globs to search. */
export function pathList(minItems: 0 | 1): ValueType<readonly string[]> {
  const list = textList(minItems);
  return { ...list, read: (setting) => list.read(setting).map((path) => setting.pathToRead(path)) };
}

export const searchPaths: ValueType<readonly string[]> = pathList(1);

/** Patterns that files are matched against. */
export function pathPatterns(minItems: 0 | 1): ValueType<readonly string[]> {
  const list = textList(minItems);
  return {
    ...list,
    read: (setting) =>
      list.read(setting).flatMap((pattern) => setting.source.rebaser?.patterns(setting.affordable(pattern)) ?? pattern),
  };
}

const MINORS = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 1 }, (_, index) => OLDEST_MINOR + index);

const LATER_MINORS = `${Math.floor(NEWEST_MINOR / 10)}[${NEWEST_MINOR % 10}-9]|[${Math.floor(NEWEST_MINOR / 10) + 1}-9]\\d|[1-9]\\d\\d`;

/** Reads a release as its minor number. One that is newer than the gate is fine. */
export const release: ValueType<number> = {
  arity: 'one',
  schema: {
    anyOf: [
      { type: 'string', pattern: `^v?1\\.(${MINORS.join('|')}|${LATER_MINORS})(\\.\\d+([-+][\\w.+-]+)?)?$` },
      // As a number, 1.50 cannot be told from 1.5.
      { type: 'number', minimum: Number(`1.${OLDEST_MINOR}`), exclusiveMaximum: 1.5 },
    ],
    examples: MINORS.map((minor) => `1.${minor}`),
  },
  read(setting): number {
    const written = typeof setting.value === 'number' ? setting.spelling : setting.value;
    const minor = typeof written === 'string' ? parseMinor(written) : undefined;
    if (minor !== undefined && minor >= OLDEST_MINOR) return minor;
    return setting.expected(`a release from 1.${OLDEST_MINOR} on`);
  },
};

const entries = textList(0);

/** Files, directories, globs and URLs. */
export const pathsOrUrls: ValueType<readonly string[]> = {
  ...entries,
  read: (setting) => entries.read(setting).map((entry) => readSource(entry, setting)),
};

/** kubeconform's templates, as paths or URLs. */
export const schemaTemplates: ValueType<readonly string[]> = {
  ...entries,
  read: (setting) => entries.read(setting).map((entry) => readTemplate(entry, setting)),
};

function readTemplate(entry: string, setting: Setting): string {
  const fault = locationFault(entry);
  if (fault) setting.reject(`${setting.label}: ${shownSource(entry)} ${fault}`);
  return entry === DEFAULT_LOCATION ? entry : readSource(entry, setting, directoryOf);
}

function readSource(entry: string, setting: Setting, start?: (path: string) => string): string {
  if (entry === '-') setting.reject(`${setting.label} cannot be read from standard input; name a file`);
  if (!isUrl(entry)) return setting.pathToRead(entry, start);
  if (!isWebUrl(entry)) setting.reject(`${setting.label}: ${shownSource(entry)} is not a valid http or https URL`);
  return entry;
}

const SHARD = /^([1-9]\d{0,5})\/([1-9]\d{0,5})$/;

/** Reads a shard such as `2/4`. */
export const shardOfTotal: ValueType<Shard> = {
  arity: 'one',
  schema: { type: 'string', pattern: SHARD.source },
  read(setting): Shard {
    const [, index, total] = (SHARD.exec(String(setting.value)) ?? []).map(Number);
    if (index && total && index <= total) return { index, total };
    return setting.expected('INDEX/TOTAL with an index from 1 to the total, such as 2/4');
  },
};

export function optionalSetting<T>(parent: Setting, key: string, type: ValueType<T>): T | undefined {
  const setting = parent.at(key);
  return setting.isSet ? type.read(setting) : undefined;
}

export function requiredSetting<T>(parent: Setting, key: string, type: ValueType<T>): T {
  return optionalSetting(parent, key, type) ?? parent.reject(`${parent.label} needs ${quote(key)}`);
}

/** The schema of a list of maps that have only these keys. */
export function listOfMaps(properties: JsonObject, constraints: JsonObject): JsonObject {
  return { type: 'array', items: { type: 'object', properties, ...constraints, additionalProperties: false } };
}
