import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { type InlineValues, keyInAnyCase } from '../model/rendering.ts';
import { quote } from '../model/wording.ts';
import type { KustomizeUnit } from '../read/unit.ts';
import type { RepositoryView } from './repository.ts';
import { fromElsewhere, missingPath, type SpecField } from './spec-field.ts';

/** An item of one of a kustomization's lists. */
export interface ListItem {
  readonly value: Json;
  /** The setting that gives it. The kustomization's own items have none. */
  readonly at?: SpecField;
}

/** The fields of a kustomization that Flux or Argo CD rewrites before the build, and the settings behind them. */
export class Overrides {
  readonly inline: InlineValues[] = [];
  private readonly own: Json | undefined;
  private readonly changed = new Map<string, Json>();

  constructor(own: KustomizeUnit | undefined, { tree }: RepositoryView) {
    this.own = own && tree.documentsOf(own.file)[0]?.value;
  }

  get fields(): JsonObject | undefined {
    return this.changed.size > 0 ? Object.fromEntries(this.changed) : undefined;
  }

  ownField(field: string): Json | undefined {
    return memberInAnyCase(this.own, field);
  }

  ownItems(field: string): ListItem[] {
    const list = this.ownField(field);
    return isJsonArray(list) ? list.map((value) => ({ value })) : [];
  }

  setText(field: string, at: SpecField): void {
    if (at.text === undefined) return;
    this.set(field, at.text);
    this.trace([field], at);
  }

  /** A list or a map of the wrong type stays, so that the build fails on it as the deployer's does. */
  set(field: string, value: Json): void {
    const before = this.ownField(field) ?? value;
    const isSameType = isJsonArray(before) === isJsonArray(value) && isJsonObject(before) === isJsonObject(value);
    if (isSameType) this.changed.set(field, value);
  }

  setItems(field: string, items: readonly ListItem[]): void {
    if (!items.some(({ at }) => at)) return;
    this.set(
      field,
      items.map(({ value }) => value),
    );
    for (const [index, { at }] of items.entries()) if (at) this.trace([field, index], at);
  }

  addItems(field: string, items: readonly ListItem[]): void {
    this.setItems(field, [...this.ownItems(field), ...items]);
  }

  trace(under: Path, at: SpecField): void {
    this.inline.push({ under, at });
  }
}

export function memberInAnyCase(map: Json | undefined, key: string): Json | undefined {
  return isJsonObject(map) ? map[keyInAnyCase(map, key)] : undefined;
}

export function nameOfItem({ value }: ListItem): string {
  const name = memberInAnyCase(value, 'name');
  return typeof name === 'string' ? name : '';
}

interface Components {
  /** Their paths, from the kustomization's directory. */
  readonly items: readonly ListItem[];
  readonly units: readonly KustomizeUnit[];
}

/** The components that Flux or Argo CD adds to a kustomization. Both spell the two fields alike. */
export function componentsOf(options: SpecField, directory: string, repository: RepositoryView): Components {
  const mayBeMissing = options.at('ignoreMissingComponents').isTrue;
  const found = options.at('components').items.flatMap((at) => {
    const path = at.text;
    if (path === undefined) return [];
    if (path.includes(':')) throw fromElsewhere(at, 'a component');
    if (path.startsWith('/')) throw missingPath(at, `the component ${quote(path)} is not a relative path`);
    if (mayBeMissing && repository.find(directory, path) === undefined) return [];
    return [
      { item: { value: path, at }, component: repository.kustomizationIn(repository.require(directory, path, at)) },
    ];
  });
  return { items: found.map(({ item }) => item), units: found.flatMap(({ component }) => component ?? []) };
}

export function filesOf(units: readonly KustomizeUnit[]): string[] {
  return [...new Set(units.flatMap(({ files }) => files))];
}
