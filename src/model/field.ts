import type { Json } from './json.ts';
import { formatPath, memberAt, type Path } from './path.ts';
import type { Resource } from './resource.ts';

/** A value that knows where it is. Stepping through an absent parent is safe. */
export class Field<out T> {
  // These are only declared, so that each of a run's millions of fields is not first filled with undefined.
  declare readonly resource: Resource;
  declare readonly value: T | undefined;
  declare readonly restsOn?: readonly Field<unknown>[];
  declare readonly substring?: string;
  declare readonly repeats?: number;
  declare private readonly parent: Field<unknown> | undefined;
  declare private readonly step: string | number;

  constructor(resource: Resource, value: T | undefined, parent?: Field<unknown>, step: string | number = '') {
    this.resource = resource;
    this.value = value;
    this.parent = parent;
    this.step = step;
  }

  /** The path is built on demand, since nearly every field is valid and nobody asks where it is. */
  get path(): Path {
    const steps: (string | number)[] = [];
    for (let field: Field<unknown> = this; field.parent; field = field.parent) steps.push(field.step);
    return steps.reverse();
  }

  /** The whole object that it is in. */
  get object(): Field<unknown> {
    return this.parent?.object ?? this;
  }

  /** The field's key in its map, or its index in its list. */
  get key(): string {
    return String(this.step);
  }

  /** How a message names the field: `port`, or `args[2]`. */
  get label(): string {
    return typeof this.step === 'number' && this.parent ? this.parent.label + formatPath([this.step]) : this.key;
  }

  get isSet(): boolean {
    return this.value !== undefined;
  }

  /** False for a value that came from a default. */
  get isWritten(): boolean {
    return (this.written ?? null) !== null;
  }

  /** What the user wrote in this place. */
  get written(): Json | undefined {
    return this.parent ? memberAt(this.parent.written, this.step) : this.resource.written;
  }

  at<V, K extends keyof V & string>(this: Field<V>, key: K): Field<NonNullable<V[K]>> {
    const { value } = this;
    const child = value !== undefined && value !== null && Object.hasOwn(value, key) ? value[key] : undefined;
    return new Field(this.resource, child ?? undefined, this, key);
  }

  items<E>(this: Field<readonly E[]>): Field<E>[] {
    return this.value ? fieldsOfList(this, this.value) : [];
  }

  /** The values of a map; each one's `key` is its key. */
  entries<E>(this: Field<Readonly<Record<string, E>>>): Field<E>[] {
    return this.value ? fieldsOfMap(this, this.value) : [];
  }

  /** A map entry's key as a field of its own, so that one check serves keys and values. */
  asKey(): Field<string> {
    return new KeyField(this.resource, this.key, this.parent, this.step);
  }

  /** The same place with a value derived from this one, such as one part of it. */
  with<V>(value: V | undefined): Field<V> {
    return new Field(this.resource, value, this.parent, this.step);
  }

  /** Gives an absent field the zero value that the server takes it for. */
  or<V>(this: Field<V>, zero: V): Field<V> {
    return this.isSet ? this : this.with(zero);
  }

  /** The same field, for a finding that also depends on others, which it does not point to. */
  restingOn(...others: readonly Field<unknown>[]): Field<T> {
    const copy: Field<T> = Object.create(this);
    return Object.assign(copy, { restsOn: [...(this.restsOn ?? []), ...others] });
  }

  /** The same field, for a finding about one piece of its text, which comes `repeats` times before that. */
  narrowedTo(substring: string, repeats: number = 0): Field<T> {
    const copy: Field<T> = Object.create(this);
    return Object.assign(copy, { substring, repeats });
  }

  /** Whether a finding here is about the key and not its value. */
  get isKey(): boolean {
    return false;
  }
}

class KeyField extends Field<string> {
  override get label(): string {
    return 'key';
  }

  override get isKey(): boolean {
    return true;
  }
}

// These two stand apart because V8 allocates for a closure even where a method returns before it.
function fieldsOfList<E>(parent: Field<unknown>, list: readonly E[]): Field<E>[] {
  return list.map((item, index) => new Field(parent.resource, item, parent, index));
}

function fieldsOfMap<E>(parent: Field<unknown>, map: Readonly<Record<string, E>>): Field<E>[] {
  return Object.keys(map).map((key) => new Field(parent.resource, map[key], parent, key));
}
