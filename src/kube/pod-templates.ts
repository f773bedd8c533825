import { Field } from '../model/field.ts';
import { kindKey } from '../model/resource.ts';
import type { StatefulSet } from './generated/apps-v1.ts';
import type { Container, EphemeralContainer, PodSpec, PodTemplateSpec } from './generated/core-v1.ts';

/** Where each kind keeps the metadata and spec of its Pods. A Pod is its own template. */
const TEMPLATE_PATHS: ReadonlyMap<string, readonly string[]> = new Map([
  ['v1/Pod', []],
  ['v1/PodTemplate', ['template']],
  ['v1/ReplicationController', ['spec', 'template']],
  ['apps/v1/DaemonSet', ['spec', 'template']],
  ['apps/v1/Deployment', ['spec', 'template']],
  ['apps/v1/ReplicaSet', ['spec', 'template']],
  ['apps/v1/StatefulSet', ['spec', 'template']],
  ['batch/v1/Job', ['spec', 'template']],
  ['batch/v1/CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
]);

export const POD_KINDS: readonly string[] = [...TEMPLATE_PATHS.keys()];

/** By a key such as `apps/v1/Deployment`, for an object that cannot be decoded. */
export function podTemplatePathOf(kind: string): readonly string[] | undefined {
  return TEMPLATE_PATHS.get(kind);
}

type Nested = { readonly [key: string]: Nested };

/** The one finder of pod specs. The object must have been decoded. */
export function podTemplateOf(object: Field<unknown>): Field<PodTemplateSpec> | undefined {
  const path = TEMPLATE_PATHS.get(kindKey(object.resource.id));
  return path?.reduce(stepInto, object as Field<Nested>) as Field<PodTemplateSpec> | undefined;
}

function stepInto(parent: Field<Nested>, key: string): Field<Nested> {
  return parent.at(key);
}

/** Init containers, then ordinary ones, then ephemeral ones. */
export function containersOf(spec: Field<PodSpec>): Field<Container | EphemeralContainer>[] {
  if (!spec.value?.initContainers && !spec.value?.ephemeralContainers) return spec.at('containers').items();
  return [
    ...spec.at('initContainers').items(),
    ...spec.at('containers').items(),
    ...spec.at('ephemeralContainers').items(),
  ];
}

/** The names of the volumes that a StatefulSet adds to this spec of its Pods, one for each claim template. */
export function claimTemplateNamesOf({ resource }: Field<PodSpec>): Field<string>[] {
  if (kindKey(resource.id) !== 'apps/v1/StatefulSet') return [];
  const claims = new Field(resource, resource.written as StatefulSet).at('spec').at('volumeClaimTemplates');
  // As written, the list may still be a placeholder.
  if (!Array.isArray(claims.value)) return [];
  return claims.items().map((claim) => claim.at('metadata').at('name'));
}
