import { isAbsolute, relative, resolve } from 'node:path';
import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import type { Location } from '../../model/outcome.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import { nearest } from '../../model/spelling.ts';
import { UsageError } from '../../model/usage-error.ts';
import { listOf, quote } from '../../model/wording.ts';
import { isInside, isWithinBounds } from '../../trees/paths.ts';
import { compileGlob, type GlobBudget, startsOf, withForwardSlashes } from '../../trees/patterns.ts';
import type { FileTree } from '../../trees/tree.ts';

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

/** Makes what was written relative to one directory relative to the working directory. Both are absolute. */
export class Rebaser {
  private readonly directory: string;
  private readonly cwd: string;

  constructor(directory: string, cwd: string) {
    this.directory = directory;
    this.cwd = cwd;
  }

  /** A file, directory or glob to search. */
  path(written: string): string {
    if (this.directory === this.cwd || written === '-' || isAbsolute(written)) return written;
    return withForwardSlashes(relative(this.cwd, resolve(this.directory, written))) || '.';
  }

  /**
   * A pattern that files are matched against. A file has only its shortest name, so `../*` would miss what is in the
   * working directory: a pattern that climbs out of it gets a form for each level on the way back down.
   */
  patterns(written: string): string[] {
    if (this.directory === this.cwd) return [written];
    const isBareName = !/^\.\.?$|\/./.test(withForwardSlashes(written));
    const steps = this.path(isBareName ? `**/${written}` : written)
      .split('/')
      // A row of them says no more than one, and each would multiply the forms.
      .filter((step, index, all) => step !== '**' || all[index - 1] !== '**');
    const climbs = steps.lastIndexOf('..') + 1;
    const wayBack = climbs === 0 ? [] : withForwardSlashes(this.cwd).split('/').slice(-climbs);
    const forms = Array.from({ length: climbs + 1 }, (_, level) =>
      remainders(steps.slice(climbs), wayBack.slice(0, level)).map((rest) =>
        [...steps.slice(level, climbs), ...rest].join('/'),
      ),
    );
    // With no slash, it would turn into a bare name, which matches at any depth.
    return [...new Set(forms.flat())].map((form) => (form.includes('/') ? form : `./${form}`));
  }
}

/** What may be left of a pattern's steps once it has matched these directories. */
function remainders(steps: readonly string[], directories: readonly string[]): (readonly string[])[] {
  const [step, ...laterSteps] = steps;
  const [directory, ...deeper] = directories;
  // A `*` keeps what is left inside the last directory: it never matches `..`.
  if (step === undefined) return [['*']];
  if (step === '**') {
    const further = directory === undefined ? [['*', ...steps]] : remainders(steps, deeper);
    return [...further, ...remainders(laterSteps, directories)];
  }
  if (directory === undefined) return [steps];
  return compileGlob(step).match(directory) ? remainders(laterSteps, deeper) : [];
}

/** The workspace's edge, for the paths in options. A pull request controls all within it, the config file and links too. */
export class Bounds {
  private readonly tree: FileTree;

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  holds(file: string): boolean {
    return isInside(this.placeOf(file), this.tree.root);
  }

  /** The name by which a commit of the workspace has a path. Undefined for a path outside it. */
  nameWithin(file: string): string | undefined {
    return file !== '-' && this.holds(file) ? this.tree.nameOf(this.placeOf(file)) : undefined;
  }

  /** Whether a path in the workspace is a link that leads out, or lies behind one. It need not exist. */
  isLinkedOut(file: string): boolean {
    return this.holds(file) && this.tree.isLinkedOutOf(this.tree.pathOf(file), this.tree.root);
  }

  /**
   * Whether a path or glob leaves by its spelling. Links are left to the search, which follows none that leads out:
   * were they a fault of the file, a change could make the base's config file invalid by adding one.
   */
  leadsOut(path: string): boolean {
    return [path, ...startsOf(path)].some((start) => !isWithinBounds(this.placeOf(start), this.tree.root));
  }

  /** An absolute path may reach the workspace through a link, as those below /tmp do on macOS. */
  private placeOf(name: string): string {
    const path = this.tree.pathOf(name);
    return isInside(path, this.tree.root) ? path : (this.tree.realPathOf(path) ?? path);
  }
}
