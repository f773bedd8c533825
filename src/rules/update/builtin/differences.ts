import { builtinKind } from '../../../kube/kinds.ts';
import { nanosOf } from '../../../kube/quantity.ts';
import { parseTime } from '../../../kube/time.ts';
import { isEmbeddedObject, isOptionalScalar } from '../../../kube/zero-values.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import { itemsOf, memberOf } from '../../../model/field-search.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json } from '../../../model/json.ts';
import { builtinSchema } from '../../../schema/builtin-schemas.ts';
import type { ScalarType, Schema } from '../../../schema/schema.ts';

const NANOS_PER_SECOND = 1_000_000_000n;
const ANY: Schema = { type: 'any' };

/** Where a comparison stands. */
interface Slot {
  readonly schema: Schema;
  /** Whether being there counts, even with a zero value. */
  readonly isOptional: boolean;
  /** It is an entry of a map, where a null is a value. */
  readonly isEntry?: boolean;
  /** The path from where the comparison began, without indexes: `.containers.image`. */
  readonly route: string;
}

/** Tells a member or an item that the server does not store, although the decoded object still has it. */
export type DropTest = (field: Field<unknown>) => boolean;

/**
 * The deepest fields in which applying `next` would alter the stored `previous`, by the server's idea of equality.
 * `mutable` lists the paths to pass over, without indexes: `containers.image`.
 */
export function differences(
  next: Field<unknown>,
  previous: Field<unknown>,
  mutable: readonly string[] = [],
  isDropped: DropTest = (): boolean => false,
): Pair[] {
  const comparison = new FieldComparer(
    mutable.map((path) => `.${path}`),
    isDropped,
  );
  return comparison.between({ next, previous }, { ...slotOf(next), route: '' });
}

export function differs(next: Field<unknown>, previous: Field<unknown>): boolean {
  return differences(next, previous).length > 0;
}

/** What an apply leaves in a field, before defaults: it removes only what the old file had set. */
export function afterApply<T>(next: Field<T>, previous: Field<T>): T | undefined {
  if (next.isWritten) return next.value;
  return previous.isWritten ? undefined : previous.value;
}

class FieldComparer {
  private readonly mutable: readonly string[];
  private readonly isDropped: DropTest;

  constructor(mutable: readonly string[], isDropped: DropTest) {
    this.mutable = mutable;
    this.isDropped = isDropped;
  }

  between(pair: Pair, slot: Slot): Pair[] {
    const { next, previous } = pair;
    if (next.value === previous.value || this.mutable.includes(slot.route)) return [];
    const found = this.within(pair, slot);
    // What neither file names is a default, and an apply leaves the stored one alone.
    const isNamed = (field: Field<unknown>): boolean => (slot.isEntry ? field.written !== undefined : field.isWritten);
    return found.length > 0 && (isNamed(next) || isNamed(previous)) ? found : [];
  }

  private within(pair: Pair, slot: Slot): Pair[] {
    const { next, previous } = pair;
    const { schema, isOptional, route } = slot;
    const leadsToMutable = (): boolean => this.mutable.some((path) => path.startsWith(`${route}.`));
    if (isOptional && next.isSet !== previous.isSet && !leadsToMutable()) return [pair];
    switch (schema.type) {
      case 'object':
      case 'map':
        return [...new Set([...Object.keys(next.value ?? {}), ...Object.keys(previous.value ?? {})])].flatMap((key) =>
          this.between(
            { next: this.storedMember(next, key), previous: this.storedMember(previous, key) },
            { ...slotIn(schema, key), route: `${route}.${key}` },
          ),
        );
      case 'list':
        return this.amongItems(pair, { schema: schema.items, isOptional: true, route });
      case 'any':
      case 'union':
        return isSameJson(jsonOf(next), jsonOf(previous)) ? [] : [pair];
      default:
        return meaningOf(next.value, schema.type) === meaningOf(previous.value, schema.type) ? [] : [pair];
    }
  }

  /** An item that comes or goes is one difference, and not one in each item after it. */
  private amongItems(lists: Pair, slot: Slot): Pair[] {
    const [now, before] = [this.storedItems(lists.next), this.storedItems(lists.previous)];
    const found: Pair[] = [];
    for (const [index, next] of now.entries()) {
      const previous = before[index] ?? lists.previous.with(undefined);
      const inItem = previous.isSet ? this.between({ next, previous }, slot) : [{ next, previous }];
      if (inItem.length > 0 && now.length > before.length) return [{ next, previous: previous.with(undefined) }];
      if (inItem.length > 0 && now.length < before.length) return [{ next: lists.next.with(undefined), previous }];
      for (const difference of inItem) found.push(difference);
    }
    const lost = before[now.length];
    return lost ? [{ next: lists.next.with(undefined), previous: lost }] : found;
  }

  private storedMember(object: Field<unknown>, key: string): Field<unknown> {
    const member = memberOf(object, key);
    return this.isDropped(member) ? member.with(undefined) : member;
  }

  private storedItems(list: Field<unknown>): Field<unknown>[] {
    return itemsOf(list).filter((item) => !this.isDropped(item));
  }
}

function slotOf({ resource, path }: Field<unknown>): Omit<Slot, 'route'> {
  const type = builtinKind(resource.id)?.type;
  const root = { schema: type ? builtinSchema(type) : ANY, isOptional: false };
  return path.reduce<Omit<Slot, 'route'>>(({ schema }, step) => slotIn(schema, String(step)), root);
}

function slotIn(parent: Schema, key: string): Omit<Slot, 'route'> {
  if (parent.type === 'list') return { schema: parent.items, isOptional: true };
  if (parent.type === 'map') return { schema: parent.values, isOptional: true, isEntry: true };
  if (parent.type !== 'object') return { schema: ANY, isOptional: true };
  const schema = parent.fields.get(key)?.schema ?? ANY;
  return { schema, isOptional: schema.type === 'object' ? !isEmbeddedObject(key) : isOptionalScalar(parent.name, key) };
}

/** Equal for two values that the server holds equal. Undefined for a zero value. */
function meaningOf(value: unknown, type: ScalarType): unknown {
  if (!value) return undefined;
  const text = String(value);
  if (type === 'quantity') return nanosOf(text) || undefined;
  if (type === 'time') return (parseTime(text) ?? 0n) / NANOS_PER_SECOND;
  if (type === 'micro-time') return parseTime(text);
  return type === 'bytes' ? text.replaceAll(/[\r\n]/g, '') || undefined : value;
}

function jsonOf({ value }: Field<unknown>): Json {
  return isJsonObject(value) || isJsonArray(value) ? value : String(value);
}
