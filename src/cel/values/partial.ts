import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import type { Gap } from '../program.ts';
import { Unknown } from './failure.ts';
import type { Trail } from './meter.ts';
import { stepDown, UntypedMap, untypedValue } from './untyped.ts';
import { List, type Value } from './value.ts';

/** The gaps at and below one place. */
export type GapTree = { [Extent in Gap['extent']]?: Gap } & { readonly below: Map<string | number, GapTree> };

export class GapReached extends Unknown {
  readonly gap: Gap;

  constructor(gap: Gap) {
    super(gap.reason);
    this.gap = gap;
  }
}

export function gapTree(gaps: readonly Gap[]): GapTree {
  const root: GapTree = { below: new Map() };
  for (const gap of gaps) {
    let tree = root;
    for (const step of gap.path) {
      const next = tree.below.get(step) ?? { below: new Map() };
      tree.below.set(step, next);
      tree = next;
    }
    tree[gap.extent] ??= gap;
  }
  return root;
}

/** Ends the evaluation of what depends on the gap, if there is one. */
export function stopAt(gap: Gap | undefined): void {
  if (gap) throw new GapReached(gap);
}

export function partialValue(json: Json, gaps: readonly Gap[], trail?: Trail): Value {
  return valueWithGaps(json, gapTree(gaps), trail);
}

export function valueWithGaps(json: Json, gaps: GapTree | undefined, trail?: Trail): Value {
  stopAt(gaps?.value ?? gaps?.presence);
  if (gaps && isJsonObject(json)) return new PartialMap(json, gaps, trail);
  if (!gaps || !isJsonArray(json)) return untypedValue(json, trail);
  return new List(json.length, (index) =>
    valueWithGaps(json[index] ?? null, gaps.below.get(index), stepDown(trail, index)),
  );
}

/** The gap that leaves open which keys a map has. */
export function gapInKeys(gaps: GapTree | undefined): Gap | undefined {
  return gaps && (gaps.members ?? [...gaps.below.values()].find(({ presence }) => presence)?.presence);
}

/** The gap that leaves open whether a map has this key. */
export function gapInPresence(json: JsonObject, key: string, gaps: GapTree | undefined): Gap | undefined {
  const below = gaps?.below.get(key);
  if (Object.hasOwn(json, key)) return below?.presence;
  return below ? firstGap(below) : gaps?.members;
}

export class PartialMap extends UntypedMap {
  private readonly gaps: GapTree;

  constructor(json: JsonObject, gaps: GapTree, trail: Trail | undefined) {
    super(json, trail);
    this.gaps = gaps;
  }

  override keys(): readonly string[] {
    stopAt(gapInKeys(this.gaps));
    return super.keys();
  }

  override has(key: Value): boolean {
    if (typeof key !== 'string') return false;
    stepDown(this.trail, key);
    stopAt(gapInPresence(this.json, key, this.gaps));
    return Object.hasOwn(this.json, key);
  }

  override get(key: Value): Value | undefined {
    if (typeof key !== 'string' || !this.has(key)) return undefined;
    const trail = this.trail && { above: this.trail, step: key };
    return valueWithGaps(this.json[key] ?? null, this.gaps.below.get(key), trail);
  }
}

function firstGap({ value, presence, members, below }: GapTree): Gap | undefined {
  const [first] = below.values();
  return value ?? presence ?? members ?? (first && firstGap(first));
}
