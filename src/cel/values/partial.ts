import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import type { Gap } from '../program.ts';
import { Unknown } from './failure.ts';
import type { Trail } from './meter.ts';
import { stepDown, UntypedMap, untypedValue } from './untyped.ts';
import { List, type Value } from './value.ts';

/** The gaps at and below one place. Each text is a reason. */
interface GapTree {
  value?: string;
  members?: string;
  readonly below: Map<string | number, GapTree>;
}

export function partialValue(json: Json, gaps: readonly Gap[], trail?: Trail): Value {
  const root: GapTree = { below: new Map() };
  for (const { path, extent, reason } of gaps) {
    let tree = root;
    for (const step of path) {
      const next = tree.below.get(step) ?? { below: new Map() };
      tree.below.set(step, next);
      tree = next;
    }
    tree[extent] ??= reason;
  }
  return valueWith(json, root, trail);
}

function valueWith(json: Json, gaps: GapTree | undefined, trail: Trail | undefined): Value {
  if (gaps?.value !== undefined) throw new Unknown(gaps.value);
  if (gaps && isJsonObject(json)) return new PartialMap(json, gaps, trail);
  if (!gaps || !isJsonArray(json)) return untypedValue(json, trail);
  return new List(json.length, (index) =>
    valueWith(json[index] ?? null, gaps.below.get(index), stepDown(trail, index)),
  );
}

class PartialMap extends UntypedMap {
  private readonly gaps: GapTree;

  constructor(json: JsonObject, gaps: GapTree, trail: Trail | undefined) {
    super(json, trail);
    this.gaps = gaps;
  }

  override keys(): readonly string[] {
    if (this.gaps.members !== undefined) throw new Unknown(this.gaps.members);
    return super.keys();
  }

  override has(key: Value): boolean {
    if (typeof key !== 'string') return false;
    stepDown(this.trail, key);
    if (Object.hasOwn(this.json, key)) return true;
    const below = this.gaps.below.get(key);
    const reason = below ? firstReason(below) : this.gaps.members;
    if (reason !== undefined) throw new Unknown(reason);
    return false;
  }

  override get(key: Value): Value | undefined {
    if (typeof key !== 'string' || !this.has(key)) return undefined;
    return valueWith(this.json[key] ?? null, this.gaps.below.get(key), this.trail && { above: this.trail, step: key });
  }
}

function firstReason({ value, members, below }: GapTree): string | undefined {
  const [first] = below.values();
  return value ?? members ?? (first && firstReason(first));
}
