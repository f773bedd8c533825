import type { GlobBudget } from '../load/glob-budget.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { nearest } from '../model/nearest.ts';
import type { Location } from '../model/outcome.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import { UsageError } from '../model/usage-error.ts';
import { listOf, quote } from '../model/wording.ts';
import type { Bounds } from './bounds.ts';
import type { Rebaser } from './config-paths.ts';

/** Where settings were written: in a config file, or as flags or inputs. */
export interface SettingSource {
  /** What an error about that place starts with: `FILE:LINE:COLUMN: `, or nothing. */
  prefix(path: Path, part: 'key' | 'value'): string;
  /** A value's own text, which keeps the 0 of an unquoted `1.30`. */
  spelling(path: Path): string | undefined;
  /** The key at a path, or the nearest that is written. Absent for flags and inputs. */
  locate?(path: Path): Location;
  /** Absent where paths are relative to the working directory already. */
  readonly rebaser?: Rebaser;
  /** Absent where paths may lead anywhere. */
  readonly bounds?: Bounds;
  /** Absent where globs may cost anything. */
  readonly budget?: GlobBudget;
}

/** A value that the user gave, which can say where it is wrong. */
export class Setting {
  readonly value: Json;
  readonly source: SettingSource;
  readonly path: Path;

  constructor(value: Json, source: SettingSource, path: Path = []) {
    this.value = value;
    this.source = source;
    this.path = path;
  }

  get label(): string {
    return formatPath(this.path) || 'the config';
  }

  get spelling(): string {
    return this.source.spelling(this.path) ?? String(this.value);
  }

  /** A key with no value, as when all its items are commented out, is not set. */
  get isSet(): boolean {
    return this.value !== null;
  }

  at(step: string | number): Setting {
    return new Setting(valueAt(this.value, [step]) ?? null, this.source, [...this.path, step]);
  }

  with(value: Json): Setting {
    return new Setting(value, this.source, this.path);
  }

  items(): Setting[] {
    return isJsonArray(this.value) ? this.value.map((_, index) => this.at(index)) : this.expected('a list');
  }

  keys(): string[] {
    return isJsonObject(this.value) ? Object.keys(this.value) : this.expected('a map');
  }

  allowKeys(allowed: readonly string[]): void {
    const unknown = this.keys().find((key) => !allowed.includes(key));
    if (unknown === undefined) return;
    const within = this.path.length > 0 ? ` in ${this.label}` : '';
    this.rejectKey(unknown, `unknown key ${quote(unknown)}${within}; ${suggest(unknown, allowed, 'keys')}`);
  }

  /** A path to read that this setting holds, from the working directory. `start` gives the directory that it opens. */
  pathToRead(written: string, start: (path: string) => string = (path) => path): string {
    const { rebaser, bounds } = this.source;
    const path = rebaser?.path(this.affordable(written)) ?? written;
    if (!bounds?.leadsOut(path) && !bounds?.leadsOut(start(path))) return path;
    const item = isJsonArray(this.value) ? this.at(this.value.indexOf(written)) : this;
    return item.reject(
      `${this.label}: ${quote(written)} leads outside the workspace, where only a flag or an input may lead`,
    );
  }

  /** The same path or pattern of a config file, unless it is past the limits. */
  affordable(written: string): string {
    const excess = this.source.budget?.spend(written);
    return excess ? this.reject(`${this.label}: ${quote(written)} ${excess}`) : written;
  }

  expected(what: string, advice?: string): never {
    return this.reject(`${this.label} must be ${what}, not ${this.describe()}${advice ? `; ${advice}` : ''}`);
  }

  reject(message: string): never {
    throw new UsageError(this.source.prefix(this.path, 'value') + message);
  }

  rejectKey(key: string, message: string): never {
    throw new UsageError(this.source.prefix([...this.path, key], 'key') + message);
  }

  private describe(): string {
    if (this.value === null || this.value === '') return 'empty';
    if (isJsonArray(this.value)) return this.value.length > 0 ? 'a list' : 'an empty list';
    if (isJsonObject(this.value)) return 'a map';
    return typeof this.value === 'string' ? quote(this.value) : this.spelling;
  }
}

/** The end of a message about an unknown word: the nearest known one, or else all of them. */
export function suggest(word: string, known: readonly string[], plural: string): string {
  return didYouMean(nearest(word, known)) ?? `the ${plural} are ${listOf(known, 'and')}`;
}

export function didYouMean(word: string | undefined): string | undefined {
  return word === undefined ? undefined : `did you mean ${quote(word)}?`;
}
