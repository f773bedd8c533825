import type { Ordering } from './apply-plan.ts';
import { append } from './collections.ts';
import type { Field } from './field.ts';
import type { Severity } from './finding.ts';
import { memberAt } from './path.ts';
import { groupKindKey, kindKey } from './resource.ts';
import type { Context, Report, RuleInfo, Selector } from './rule.ts';
import type { Target } from './target.ts';

/** How one object names another. The namespace is empty for a cluster-scoped kind, and where none is written. */
export interface Address {
  readonly group: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export function namespaceAddress(name: string): Address {
  return { group: '', kind: 'Namespace', namespace: '', name };
}

/** The options that the rules of a target read. */
export interface TargetOptions extends Ordering {
  readonly podSecurity?: PodSecurityLevel | undefined;
}

export interface TargetContext extends Context {
  readonly ordering: Ordering;
  readonly podSecurity: PodSecurityLevel | undefined;
  /** Reports a finding whose severity is not its rule's. */
  reportAs(severity: Severity): Report;
  /** The base's version of one of the target's objects: the same field if unchanged, and none if new or with no base. */
  previousOf<T>(object: Field<T>): Field<T> | undefined;
}

export interface TargetRule extends RuleInfo {
  check(neighbours: Neighbours, context: TargetContext): void;
}

/** The levels of the Pod Security Standards that forbid something, the laxer first. */
export const POD_SECURITY_CHOICES = ['baseline', 'restricted'] as const;
export type PodSecurityLevel = (typeof POD_SECURITY_CHOICES)[number];

/** A target's objects, decoded and defaulted, for the rules that judge an object by the others. */
export class Neighbours {
  readonly target: Target;
  /** In the target's order. An object that could not be decoded is here too, without a value. */
  readonly objects: readonly Field<unknown>[];
  /** The objects that have annotations, which few do. */
  readonly annotated: readonly Field<unknown>[];
  private readonly byKind = new Map<string, Field<unknown>[]>();
  private byName: ReadonlyMap<string, ReadonlyMap<string, Field<unknown>>> | undefined;

  constructor(target: Target, objects: readonly Field<unknown>[]) {
    this.target = target;
    this.objects = objects;
    this.annotated = objects.filter(({ resource }) => memberAt(resource.written.metadata, 'annotations'));
    for (const object of objects) {
      append(this.byKind, kindKey(object.resource.id), object);
    }
  }

  /** The object in that very namespace or, failing that, one that may end up there. */
  find({ group, kind, namespace, name }: Address): Field<unknown> | undefined {
    this.byName ??= indexByName(this.objects);
    const namesakes = this.byName.get(`${group}/${kind}/${name}`);
    return namesakes?.get(namespace) ?? (namespace ? namesakes?.get('') : namesakes?.values().next().value);
  }

  /** The subjects among the objects that could be decoded. */
  select<T>(selector: Selector<T>): Field<T>[] {
    const subjects: Field<T>[] = [];
    for (const objects of selector.kinds?.map((kind) => this.byKind.get(kind) ?? []) ?? [this.objects]) {
      for (const object of objects) if (object.isSet) for (const one of selector.select(object)) subjects.push(one);
    }
    return subjects;
  }
}

/** An object with no namespace gets one when it is applied, and that may be any. */
export function mayShareNamespace(one: string, other: string): boolean {
  return one === other || one === '' || other === '';
}

/** Indexes objects by kind and name, and then by namespace. */
function indexByName(objects: readonly Field<unknown>[]): Map<string, Map<string, Field<unknown>>> {
  const byName = new Map<string, Map<string, Field<unknown>>>();
  for (const object of objects) {
    const { namespace, name } = object.resource.id;
    const key = `${groupKindKey(object.resource.id)}/${name}`;
    if (name) byName.set(key, (byName.get(key) ?? new Map()).set(namespace, object));
  }
  return byName;
}
