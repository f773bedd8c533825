import { type KeyEntry, spellingIn } from '../../kube/ecosystems/keys.ts';
import { CONFIGURATION, REVISION, type Revision, SERVICE } from '../../kube/ecosystems/knative/kinds.ts';
import type { Container } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Selector } from '../../model/rule.ts';
import { kind } from '../selectors.ts';

export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'] as const;

/** Each Revision, and each template for one. */
export function revisions(): Selector<Revision> {
  const bare = kind(REVISION);
  const parents = kind(SERVICE, CONFIGURATION);
  return {
    kinds: [SERVICE, CONFIGURATION, REVISION],
    select: (object) =>
      object.resource.id.kind === 'Revision'
        ? bare.select(object)
        : parents.select(object).map((parent) => parent.at('spec').at('template')),
  };
}

/** The annotation under the spelling that Knative reads. */
export function annotationOf(revision: Field<Revision>, entry: KeyEntry): Field<string> {
  const annotations = revision.at('metadata').at('annotations');
  return annotations.at(spellingIn(entry, annotations.value) ?? entry.key);
}

/** Whether requests go to this one of the Revision's containers. The others are sidecars. */
export function isServing(container: Field<Container>, containers: readonly Field<Container>[]): boolean {
  return containers.length === 1 || Boolean(container.value?.ports?.length);
}

/** Knative takes `false`, 0 and what is empty for a field that is not set. */
export function isUsed({ value }: Field<unknown>): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}
