import type { EcosystemTypes } from '../kube/ecosystems/index.ts';
import type { PodTemplateSpec } from '../kube/generated/core-v1.ts';
import type { KindTypes } from '../kube/generated/kind-types.ts';
import type { ObjectMeta } from '../kube/generated/meta-v1.ts';
import { POD_KINDS, podTemplateOf } from '../kube/pod-templates.ts';
import type { Field } from '../model/field.ts';
import type { Selector } from '../model/rule.ts';

export interface AnyObject {
  readonly metadata?: ObjectMeta;
}

type KnownTypes = KindTypes & EcosystemTypes;

/** Objects of the given kinds. */
export function kind<K extends keyof KnownTypes>(...kinds: readonly K[]): Selector<KnownTypes[K]> {
  return { kinds, select: itself };
}

export function everyObject(): Selector<unknown> {
  return { select: itself };
}

/** The metadata of every object, built-in or not. */
export function metadata(): Selector<ObjectMeta> {
  return { select: metadataOf };
}

/** The metadata and spec of a Pod, or of the Pods that an object makes. */
export function podTemplates(): Selector<PodTemplateSpec> {
  return { kinds: POD_KINDS, select: templatesOf };
}

function itself<T>(object: Field<unknown>): Field<T>[] {
  return [decoded(object)];
}

function metadataOf(object: Field<unknown>): Field<ObjectMeta>[] {
  return [decoded<AnyObject>(object).at('metadata')];
}

function templatesOf(object: Field<unknown>): Field<PodTemplateSpec>[] {
  const template = podTemplateOf(object);
  return template ? [template] : [];
}

function decoded<T>(object: Field<unknown>): Field<T> {
  // biome-ignore lint/plugin: admission hands a selector only objects that were decoded against their kind's schema.
  return object as Field<T>;
}
