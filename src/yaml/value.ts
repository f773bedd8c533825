import { isSameJson, type Json, type JsonObject, ownValue, setOwnValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { Fault, MAX_DEPTH } from './faults.ts';
import { type AliasNode, type MapNode, type Node, unaliased } from './nodes.ts';
import { isMergeKey, keyText, scalarValue } from './scalars.ts';

/** A key whose value kubectl drops without a word. */
export interface Overwrite {
  readonly by: 'duplicate' | 'merge';
  readonly key: string;
  /** The keys and indexes that lead to its map. */
  readonly path: Path;
  readonly earlier: Span;
  /** The same key again, or the `<<`. */
  readonly later: Span;
}

/** Far more than the API server stores in one object. */
const MAX_ALIASED_CHARACTERS = 64 * 1024 * 1024;

/** Turns a tree into the JSON that kubectl would send, or throws a `Fault`. */
export function buildValue(root: Node): { value: Json; overwrites: readonly Overwrite[] } {
  const builder = new ValueBuilder();
  return { value: builder.build(root, 0), overwrites: builder.overwrites };
}

/** The maps that a `<<` brings in, weakest first. */
export function mergedNodes(value: Node): readonly Node[] {
  return value.type === 'list' ? value.items.toReversed() : [value];
}

class ValueBuilder {
  readonly overwrites: Overwrite[] = [];
  /** The aliases that are being expanded, outermost first. */
  private readonly expanding = new Set<AliasNode>();
  private readonly path: (string | number)[] = [];
  private nodes = 0;
  private aliasedNodes = 0;
  private aliasedCharacters = 0;

  build(node: Node, depth: number): Json {
    this.count(node, depth);
    switch (node.type) {
      case 'scalar':
        return scalarValue(node);
      case 'list':
        return node.items.map((item, index) => this.buildMember(index, item, depth));
      case 'map':
        return this.buildMap(node, depth);
      case 'alias':
        return this.expand(node, depth);
    }
  }

  private buildMember(step: string | number, node: Node, depth: number): Json {
    this.path.push(step);
    const value = this.build(node, depth + 1);
    this.path.pop();
    return value;
  }

  private expand(alias: AliasNode, depth: number): Json {
    if (this.expanding.has(alias)) throw new Fault('circularAlias', alias.start, alias.end);
    this.expanding.add(alias);
    const value = this.build(alias.target, depth);
    this.expanding.delete(alias);
    return value;
  }

  private buildMap(map: MapNode, depth: number): JsonObject {
    const object: Record<string, Json> = {};
    const written = new Map<string, Node>();
    for (const { key, value } of map.entries) {
      if (isMergeKey(key)) {
        for (const [name, member] of this.merge(value, depth)) {
          if (!isSameJson(ownValue(object, name), member)) this.overwrite('merge', name, written.get(name), key);
          setOwnValue(object, name, member);
        }
      } else {
        this.count(key, depth);
        const name = keyText(key);
        this.overwrite('duplicate', name, written.get(name), key);
        written.set(name, key);
        setOwnValue(object, name, this.buildMember(name, value, depth));
      }
    }
    return object;
  }

  private merge(value: Node, depth: number): Map<string, Json> {
    const members = new Map<string, Json>();
    for (const node of mergedNodes(value)) {
      if (unaliased(node).type !== 'map') throw new Fault('merge', node.start, node.end);
      for (const [name, member] of Object.entries(this.build(node, depth + 1) ?? {})) members.set(name, member);
    }
    return members;
  }

  private overwrite(by: Overwrite['by'], key: string, earlier: Span | undefined, later: Span): void {
    // An anchored value is reported where it is written, not again at each alias.
    if (earlier && this.expanding.size === 0) this.overwrites.push({ by, key, path: [...this.path], earlier, later });
  }

  private count(node: Node, depth: number): void {
    this.nodes++;
    if (this.expanding.size > 0) {
      this.aliasedNodes++;
      if (node.type === 'scalar') this.aliasedCharacters += node.text.length;
    }
    const isExcessive =
      this.aliasedCharacters > MAX_ALIASED_CHARACTERS || isMostlyAliases(this.aliasedNodes, this.nodes);
    if (depth > MAX_DEPTH || isExcessive) {
      const [culprit = node] = this.expanding;
      throw new Fault(isExcessive ? 'aliasExpansion' : 'tooDeep', culprit.start, culprit.end);
    }
  }
}

/** kubectl lets aliases supply 99% of the first 400,000 nodes, a share that falls to 10% at 4 million. */
function isMostlyAliases(aliased: number, all: number): boolean {
  if (aliased <= 100 || all <= 1000) return false;
  const progress = Math.min(1, Math.max(0, (all - 400_000) / 3_600_000));
  return aliased / all > 0.99 - 0.89 * progress;
}
