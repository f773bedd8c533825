import type { Field } from './field.ts';
import { kindKey, type Target } from './resource.ts';
import type { Context, RuleInfo, Selector } from './rule.ts';

/** A target's objects, decoded and defaulted, for the rules that judge an object by the others. */
export class Neighbours {
  readonly target: Target;
  /** In the target's order. An object that could not be decoded is here too, without a value. */
  readonly objects: readonly Field<unknown>[];
  private readonly byKind = new Map<string, Field<unknown>[]>();

  constructor(target: Target, objects: readonly Field<unknown>[]) {
    this.target = target;
    this.objects = objects;
    for (const object of objects) {
      const key = kindKey(object.resource.id);
      const others = this.byKind.get(key);
      if (others) others.push(object);
      else this.byKind.set(key, [object]);
    }
  }

  /** The subjects among the objects that could be decoded. */
  select<T>(selector: Selector<T>): Field<T>[] {
    const candidates = selector.kinds?.flatMap((kind) => this.byKind.get(kind) ?? []) ?? this.objects;
    return candidates.flatMap((object) => (object.isSet ? selector.select(object) : []));
  }
}

export interface TargetRule extends RuleInfo {
  check(neighbours: Neighbours, context: Context): void;
}
