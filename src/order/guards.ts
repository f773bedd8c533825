import { apiResourceOf } from '../kube/admission/api-resources.ts';
import { isNeverIntercepted, matchRules, matchWebhook } from '../kube/admission/match.ts';
import { type AdmissionRequest, knownLabelsOf, requestFor } from '../kube/admission/request.ts';
import { isDefinition } from '../kube/definitions.ts';
import { podTemplateOf } from '../kube/pod-templates.ts';
import type { Field } from '../model/field.ts';
import { remembered } from '../model/maps.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Guard } from './backends.ts';
import type { Barrier, Link } from './link.ts';

/** With more webhooks on one kind, its objects follow them all: trying each selector on each would be quadratic. */
const MOST_GUARDS_COMPARED = 16;
const POD = { apiVersion: 'v1', kind: 'Pod', name: '', namespace: '' };
const role = 'a webhook that sees it';

/** Puts a webhook before the objects that it may see. CRDs are not held back: a backend watches some without naming them. */
export function guardLinks(guards: readonly Guard[], neighbours: Neighbours): Link[] {
  if (guards.length === 0) return [];
  const links: Link[] = [];
  const ofObjects = guardFinder(guards, links);
  const injectors = guards.filter(({ webhook }) => webhook.resource.id.kind === 'MutatingWebhookConfiguration');
  const ofPods = guardFinder(injectors, links);
  for (const object of neighbours.objects) {
    const { resource: next } = object;
    if (isDefinition(next)) continue;
    const request = requestFor(object, neighbours);
    if (isNeverIntercepted(request)) continue;
    const ofPod = podRequest(object, request, neighbours);
    // What runs beside a backend may be something that it needs, such as its database.
    const isElsewhere = ({ webhook }: Guard): boolean =>
      webhook.value?.clientConfig?.service?.namespace !== request.namespace;
    const firsts = new Set([...ofObjects(request, () => true), ...(ofPod ? ofPods(ofPod, isElsewhere) : [])]);
    for (const first of firsts) links.push({ first, next, role });
  }
  return links;
}

function podRequest(
  object: Field<unknown>,
  request: AdmissionRequest,
  neighbours: Neighbours,
): AdmissionRequest | undefined {
  const template = object.isSet ? podTemplateOf(object) : undefined;
  return template && { ...request, ...apiResourceOf(POD, neighbours), objectLabels: knownLabelsOf(template) };
}

type GuardFinder = (request: AdmissionRequest, counts: (guard: Guard) => boolean) => Guard['after'];

function guardFinder(guards: readonly Guard[], links: Link[]): GuardFinder {
  const byKind = new Map<string, readonly Guard[] | Barrier>();
  const ofKind = (request: AdmissionRequest): readonly Guard[] | Barrier => {
    const some = guards.filter(
      ({ webhook: { value } }) => matchRules(value?.rules ?? [], value?.matchPolicy, request) !== 'no',
    );
    if (some.length <= MOST_GUARDS_COMPARED) return some;
    const next = Symbol('webhooks');
    for (const first of some.flatMap(({ after }) => after)) links.push({ first, next, role });
    return next;
  };
  return (request, counts) => {
    const key = `${request.group}/${request.version}/${request.kind}`;
    const candidates = remembered(byKind, key, () => ofKind(request));
    if (typeof candidates === 'symbol') return [candidates];
    return candidates
      .filter((guard) => counts(guard) && guard.webhook.value && matchWebhook(guard.webhook.value, request) !== 'no')
      .flatMap(({ after }) => after);
  };
}
