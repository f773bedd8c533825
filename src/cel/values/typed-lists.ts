import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { areEqual, haveEqualItems, holdsForAll } from './compare.ts';
import { escapeProperty } from './escaping.ts';
import { fail } from './failure.ts';
import { spend, spendOnText } from './meter.ts';
import { UntypedMap } from './untyped.ts';
import { Duration, List, Mapping, Timestamp, typeNameOf, type Value } from './value.ts';

/** An item as it was written, which is what the server tells the items of a set or a map list apart by. */
type Written = (index: number) => Value;
type Identify = (item: Value) => string;

export function typedList(list: List, schema: JSONSchemaProps, written: Written): List {
  const listType = schema['x-kubernetes-list-type'];
  if (listType === 'set') return new UnorderedList(list, written, identityOfScalar, false);
  if (listType !== 'map') return new AtomicList(list.size, list.at);
  // The server looks the keys up by their escaped names, and so never finds one such as `namespace`.
  const keys = (schema['x-kubernetes-list-map-keys'] ?? []).map((key) => escapeProperty(key) ?? key);
  return new UnorderedList(list, written, (item) => identityOfEntry(item, keys), true);
}

class AtomicList extends List {
  override equals(other: List): boolean {
    return haveEqualItems(this, other);
  }

  override concat(other: List): List {
    const { size, at } = super.concat(new List(other.size, (index) => readAgain(other.at(index))));
    return new AtomicList(size, at);
  }
}

/** A set or a map list. Only the list on the left of `==` and `+` decides that order does not count. */
class UnorderedList extends List {
  private readonly written: Written;
  private readonly identify: Identify;
  private readonly isMap: boolean;

  constructor(list: List, written: Written, identify: Identify, isMap: boolean) {
    super(list.size, list.at);
    this.written = written;
    this.identify = identify;
    this.isMap = isMap;
  }

  override equals(other: List): boolean {
    const places = this.places();
    return holdsForAll(other.items(), (item) => {
      const place = places.get(this.identify(item));
      return place !== undefined && (!this.isMap || areEqual(this.at(place), item));
    });
  }

  override concat(other: List): List {
    const places = this.places();
    const added = new Map<number, Value>();
    let { size } = this;
    for (const item of other.items()) {
      const identity = this.identify(item);
      const place = places.get(identity);
      if (place === undefined && !this.isMap) places.set(identity, size);
      if (place === undefined || this.isMap) added.set(place ?? size++, item);
    }
    const merged =
      (own: Written, read: (item: Value) => Value): Written =>
      (index) => {
        spend(1);
        const item = added.get(index);
        return item === undefined ? own(index) : read(item);
      };
    const written = merged(this.written, (item) => item);
    return new UnorderedList(new List(size, merged(this.at, readAgain)), written, this.identify, this.isMap);
  }

  private places(): Map<string, number> {
    return new Map(new List(this.size, this.written).items().map((item, index) => [this.identify(item), index]));
  }
}

/** The server puts what is added to a list through the schema again, and a converted string is no longer a string. */
function readAgain(item: Value): Value {
  const wasConverted = item instanceof Timestamp || item instanceof Duration || item instanceof Uint8Array;
  return wasConverted ? fail('invalid data, expected string') : item;
}

function identityOfScalar(item: Value): string {
  if (item instanceof List || item instanceof Mapping || item instanceof Uint8Array) {
    return fail(`internal error: a set cannot compare items of type ${typeNameOf(item)}`);
  }
  if (typeof item === 'string') spendOnText(item.length);
  return `${typeNameOf(item)} ${item instanceof Timestamp || item instanceof Duration ? item.nanos : item}`;
}

function identityOfEntry(item: Value, keys: readonly string[]): string {
  if (!(item instanceof Mapping)) return 'no entry';
  const entry = item.asWritten?.() ?? item;
  if (!(entry instanceof UntypedMap)) return 'no entry';
  spend(keys.length);
  return JSON.stringify(keys.map((key) => identityOfScalar(entry.get(key) ?? null)));
}
