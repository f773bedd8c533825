import { existsIn } from '../../src/kube/versions.ts';
import { append } from '../../src/model/collections.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../src/model/json.ts';
import { formatPath, type Path } from '../../src/model/path.ts';
import type { Schema } from '../../src/schema/schema.ts';
import { OF_EVERY_TYPE, SCALARS, SLIPS, STRINGS } from './awkward-values.ts';
import type { Specimen } from './files.ts';
import { memberOf, type Place, placesIn, withValueAt } from './places.ts';
import type { Random } from './random.ts';

/** Sets the value at a path or, if undefined, removes it. */
type Edit = readonly [path: Path, value: Json | undefined];

/** Makes one random edit to an object. It knows the schema and the other seeds, and nothing of the rules. */
export class Mutator {
  private readonly random: Random;
  private readonly minor: number;
  private readonly seenInSlot = new Map<string, Json[]>();

  constructor(seeds: readonly Specimen[], random: Random, minor: number) {
    this.random = random;
    this.minor = minor;
    for (const { slot, value } of seeds.flatMap(({ object }) => placesIn(object))) append(this.seenInSlot, slot, value);
  }

  mutate(specimen: Specimen): Specimen {
    const places = placesIn(specimen.object);
    for (;;) {
      const place = this.random.pick(places);
      const edit = place && this.editAt(place, places);
      if (!edit || edit[0].length === 0) continue;
      const [path, value] = edit;
      const object = withValueAt(specimen.object, path, value);
      if (stringifyJson(object) === stringifyJson(specimen.object)) continue;
      const change = value === undefined ? 'removed' : `= ${stringifyJson(value).slice(0, 160)}`;
      return { ...specimen, object, edits: [...specimen.edits, `${formatPath(path)} ${change}`] };
    }
  }

  private editAt(place: Place, places: readonly Place[]): Edit | undefined {
    const { path, value, schema, slot } = place;
    const roll = this.random.below(100);
    if (roll < 14) return [path, undefined];
    if (roll < 18) return [path, this.random.pick(OF_EVERY_TYPE)];
    if (roll < 30) return [path, this.borrow(slot) ?? value];
    if (roll < 36) return [path, this.random.pick(places.filter((other) => other.slot === slot))?.value];
    if (isJsonArray(value)) return this.editList(place, value);
    if (isJsonObject(value)) return roll < 42 ? [path, {}] : this.editMembers(place, Object.keys(value));
    if (typeof value === 'string' && roll < 58) return [path, this.slip(value)];
    if (typeof value === 'number' && roll < 50) return [path, value + (roll % 2 ? 1 : -1)];
    return [path, this.invent(schema, slot)];
  }

  private editList({ path, schema, slot }: Place, items: readonly Json[]): Edit {
    const item = this.random.pick(items) ?? null;
    const added = schema.type === 'list' ? this.produce(schema.items, `${slot}[]`) : item;
    const long = Array<Json>(this.random.pick([4, 21, 33, 65]) ?? 0).fill(item);
    const edited = [
      [],
      [...items, item],
      [...items, item],
      [...items, added],
      [...items, added],
      [added],
      items.toReversed(),
      long,
    ];
    return [path, this.random.pick(edited)];
  }

  /** Adds a field that the schema allows or, in a map, adds or renames a key. */
  private editMembers({ path, value, schema, slot }: Place, keys: readonly string[]): Edit | undefined {
    if (schema.type === 'object') {
      const absent = [...schema.fields].filter(([key, field]) => !keys.includes(key) && existsIn(field, this.minor));
      const [key] = this.random.pick(absent) ?? [];
      if (key === undefined || this.random.below(20) === 0) return [[...path, this.slip(keys[0] ?? 'a')], 'a'];
      const member = memberOf(schema, slot, key);
      return [[...path, key], this.produce(member.schema, member.slot)];
    }
    const oldKey = this.random.pick(keys);
    const elsewhere = this.borrow(slot);
    const key = this.random.pick([
      this.slip(oldKey ?? ''),
      this.random.pick(STRINGS),
      this.random.pick(Object.keys(elsewhere ?? {})),
    ]);
    if (oldKey === undefined || key === undefined || !isJsonObject(value)) return undefined;
    const { [oldKey]: moved = null, ...others } = value;
    return [path, { ...(this.random.below(2) ? value : others), [key]: moved }];
  }

  /** Mostly a value that is valid somewhere else, since that is what finds the rules between fields. */
  private produce(schema: Schema, slot: string): Json {
    return (this.random.below(4) ? this.borrow(slot) : undefined) ?? this.invent(schema, slot);
  }

  private invent(schema: Schema, slot: string): Json {
    switch (schema.type) {
      case 'any':
      case 'union':
        return this.random.pick([...OF_EVERY_TYPE, ...STRINGS.slice(0, 12)]) ?? null;
      case 'list':
        return this.random.below(4) ? [this.produce(schema.items, `${slot}[]`)] : [];
      case 'map':
        return { [this.random.pick(STRINGS) ?? '']: this.produce(schema.values, `${slot}{}`) };
      case 'object': {
        const [key] = this.random.pick([...schema.fields]) ?? [];
        if (key === undefined || this.random.below(3) === 0) return {};
        const member = memberOf(schema, slot, key);
        return { [key]: this.produce(member.schema, member.slot) };
      }
      default:
        return this.random.pick(SCALARS[schema.type]) ?? null;
    }
  }

  private borrow(slot: string): Json | undefined {
    return this.random.pick(this.seenInSlot.get(slot) ?? []);
  }

  private slip(text: string): string {
    return this.random.pick(SLIPS)?.(text) ?? text;
  }
}
