import { fail } from './failure.ts';
import { spend } from './meter.ts';

/** A `bigint` is an int, and a `number` a double. */
export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | Uint
  | Duration
  | Timestamp
  | Optional
  | List
  | Mapping
  | Opaque;

export const SECOND: bigint = 1_000_000_000n;
export const EARLIEST: bigint = -62_135_596_800n * SECOND;
const AFTER_LATEST = 253_402_300_800n * SECOND;

export function fitsInt(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

export function checkedInt(value: bigint): bigint {
  return fitsInt(value) ? value : fail('integer overflow');
}

export class Uint {
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = BigInt.asUintN(64, value) === value ? value : fail('unsigned integer overflow');
  }
}

export class Duration {
  readonly nanos: bigint;

  constructor(nanos: bigint) {
    this.nanos = checkedInt(nanos);
  }
}

export class Timestamp {
  /** Since 1970. */
  readonly nanos: bigint;
  /** Seconds east of UTC, as written. Only `string()` shows it. */
  readonly offset: number;

  constructor(nanos: bigint, offset: number) {
    this.nanos = nanos;
    this.offset = offset;
  }
}

export function checkedTimestamp(nanos: bigint, offset: number): Timestamp {
  return nanos >= EARLIEST && nanos < AFTER_LATEST ? new Timestamp(nanos, offset) : fail('timestamp overflow');
}

export class Optional {
  readonly value: Value | undefined;

  constructor(value: Value | undefined) {
    this.value = value;
  }
}

export const NONE: Optional = new Optional(undefined);

/** A value that only its own library can look into. */
export abstract class Opaque {
  abstract readonly typeName: string;
  /** Two of one type are equal if this is. */
  abstract readonly identity: string;
}

export class TypeValue extends Opaque {
  readonly typeName = 'type';
  readonly identity: string;

  constructor(name: string) {
    super();
    this.identity = name;
  }
}

export class List {
  readonly size: number;
  /** Takes only an index that is in range. */
  readonly at: (index: number) => Value;

  constructor(size: number, at: (index: number) => Value) {
    this.size = size;
    this.at = at;
  }

  items(): Value[] {
    spend(this.size);
    return Array.from({ length: this.size }, (_, index) => this.at(index));
  }

  concat(other: List): List {
    spend(this.size + other.size);
    return new List(this.size + other.size, (index) => {
      spend(1);
      return index < this.size ? this.at(index) : other.at(index - this.size);
    });
  }

  /** For a list that has its own idea of equality. */
  equals?(other: List): boolean;
}

export function listOfValues(items: readonly Value[]): List {
  return new List(items.length, (index) => items[index] ?? null);
}

/** A map, or an object with fields. */
export abstract class Mapping {
  abstract readonly size: number;
  abstract keys(): readonly Value[];
  abstract get(key: Value): Value | undefined;
  /** For a map that may know of a member and not its value. */
  has?(key: Value): boolean;
  /** For a map that has its own idea of equality. */
  equals?(other: Mapping): boolean;
  /** For a map that a schema types: the same data without the schema. */
  asWritten?(): Mapping;
  /** Called when a loop comes to a key. */
  visit?(key: Value): void;
}

export function typeNameOf(value: Value): string {
  if (value === null) return 'null_type';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'number') return 'double';
  if (typeof value === 'string') return 'string';
  if (value instanceof Uint8Array) return 'bytes';
  if (value instanceof Uint) return 'uint';
  if (value instanceof Duration) return 'google.protobuf.Duration';
  if (value instanceof Timestamp) return 'google.protobuf.Timestamp';
  if (value instanceof Optional) return 'optional_type';
  if (value instanceof List) return 'list';
  return value instanceof Mapping ? 'map' : value.typeName;
}

/** The types that an expression can name. */
export const TYPE_NAMES: ReadonlySet<string> = new Set([
  ...'bool bytes double int list map null_type optional_type string type uint'.split(' '),
  ...'google.protobuf.Duration google.protobuf.Timestamp net.CIDR net.IP'.split(' '),
]);

/** An int, a uint or a double, as something that JavaScript can compare. */
export function numberIn(value: Value): bigint | number | undefined {
  if (value instanceof Uint) return value.value;
  return typeof value === 'bigint' || typeof value === 'number' ? value : undefined;
}
