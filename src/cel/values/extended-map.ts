import { ownValue } from '../../model/json.ts';
import { Mapping, type Value } from './value.ts';

/** A map with further members, which keep their own gaps and tracing. */
export class ExtendedMap extends Mapping {
  private readonly map: Mapping;
  private readonly members: Readonly<Record<string, Value>>;

  constructor(map: Mapping, members: Readonly<Record<string, Value>>) {
    super();
    this.map = map;
    this.members = members;
  }

  get size(): number {
    return this.keys().length;
  }

  keys(): Value[] {
    return [...this.map.keys(), ...Object.keys(this.members)];
  }

  get(key: Value): Value | undefined {
    const own = typeof key === 'string' ? ownValue(this.members, key) : undefined;
    return own === undefined ? this.map.get(key) : own;
  }
}
