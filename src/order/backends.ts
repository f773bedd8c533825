import { apiResourceOf } from '../kube/admission/api-resources.ts';
import { backendOf } from '../kube/admission/backend.ts';
import { isNeverIntercepted, matchRules, matchWebhook } from '../kube/admission/match.ts';
import { type AdmissionRequest, knownLabelsOf, requestFor } from '../kube/admission/request.ts';
import { webhooksIn } from '../kube/admission/webhooks.ts';
import { POD } from '../kube/admission/workload-pods.ts';
import { declarationOf, isDefinition } from '../kube/definitions.ts';
import type { ServiceReference, ValidatingWebhook } from '../kube/generated/admissionregistration-v1.ts';
import { DEFINITION_KIND, versionOf } from '../kube/kinds.ts';
import { podTemplateOf } from '../kube/pod-templates.ts';
import { RBAC_GROUP } from '../kube/rbac.ts';
import { type Reference, referencesOf } from '../kube/references.ts';
import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { fieldsAt, keysAt, textAt } from '../model/field-search.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Graph } from './graph.ts';
import { API_SERVICE, type Barrier, breakAfter, type OrderLink } from './link.ts';
import { namedNeeds } from './named-needs.ts';
import { serverNeeds } from './server-needs.ts';

/** A webhook that is known to answer once all of `after` have been passed. */
interface ReadyWebhook {
  readonly webhook: Field<ValidatingWebhook>;
  readonly after: readonly (Resource | Barrier)[];
}

interface ServedBackend {
  readonly workload: Resource;
  /** `applied` is passed once the workloads have been applied, and `ready` once they and the Service are up. */
  readonly applied: Barrier;
  readonly ready: Barrier;
}

type ServiceName = Pick<ServiceReference, 'namespace' | 'name'>;

/** With more webhooks on one kind, its objects follow them all: trying each selector on each would be quadratic. */
const MOST_WEBHOOKS_COMPARED = 16;
const INTERCEPTOR_ROLE = 'a webhook that sees it';

type InterceptorFinder = (
  request: AdmissionRequest,
  counts: (candidate: ReadyWebhook) => boolean,
) => ReadyWebhook['after'];

/** Puts what serves a webhook, an API or a conversion before whatever makes the server call it. */
export class Backends {
  readonly links: OrderLink[] = [];
  readonly webhooks: ReadyWebhook[] = [];
  private readonly ownRegistrations = new Map<Resource, Set<Resource>>();
  private readonly neighbours: Neighbours;
  private readonly byService = new Map<string, ServedBackend | undefined>();

  constructor(neighbours: Neighbours) {
    this.neighbours = neighbours;
    for (const webhook of webhooksIn(neighbours)) this.addWebhook(webhook);
    for (const api of this.objectsOf(API_SERVICE)) {
      const served = this.served(serviceAt(api, 'spec.service'));
      if (served) this.links.push({ first: served.ready, next: api.resource, role: 'its API backend' });
    }
    this.addConversions();
  }

  /** Whatever waits for a backend that needs its registration must wait in a stage after that registration. */
  linksBeforeWaits({ nodes }: Graph): OrderLink[] {
    const stageBreak = { cause: 'backend' } as const;
    return nodes.flatMap(({ resource, outgoing }) =>
      [...((resource && this.ownRegistrations.get(resource)) ?? [])].flatMap((first) =>
        outgoing.flatMap(({ link: { next, stageBreak: waiting } }) =>
          waiting?.until ? [{ first, next, role: 'a webhook of its backend', stageBreak }] : [],
        ),
      ),
    );
  }

  private addWebhook(webhook: Field<ValidatingWebhook>): void {
    const { resource: next } = webhook;
    const service = webhook.value?.clientConfig?.service;
    const served = this.served(service);
    if (!service) this.webhooks.push({ webhook, after: [next] });
    if (!served) return;
    const isOwn = editsRegistration(served.workload, next, this.neighbours);
    if (isOwn) remembered(this.ownRegistrations, served.workload, () => new Set<Resource>()).add(next);
    this.links.push({ first: isOwn ? served.applied : served.ready, next, role: 'its webhook backend' });
    this.webhooks.push({ webhook, after: isOwn ? [next, served.ready] : [next] });
  }

  /** The server converts only an object that is not written in the version that it stores. */
  private addConversions(): void {
    const conversions = new Map<Resource, { readonly stored?: string; readonly ready: Barrier }>();
    for (const definition of this.objectsOf(DEFINITION_KIND)) {
      const served = this.served(serviceAt(definition, 'spec.conversion.webhook.clientConfig.service'));
      if (!served) continue;
      const stored = declarationOf(definition.resource).versions.find(({ isStored }) => isStored)?.name;
      conversions.set(definition.resource, { stored, ready: served.ready });
    }
    for (const { first, next } of serverNeeds(this.neighbours)) {
      const conversion = conversions.get(first);
      if (!conversion || versionOf(next.id.apiVersion) === conversion.stored) continue;
      this.links.push({ first: conversion.ready, next, role: 'its conversion backend' });
    }
  }

  private served(name: ServiceName | undefined): ServedBackend | undefined {
    if (!name) return undefined;
    return remembered(this.byService, `${name.namespace}/${name.name}`, () => {
      const backend = backendOf(name, this.neighbours);
      const workload = backend?.workloads[0]?.resource;
      if (!backend || !workload) return undefined;
      const [applied, ready, role] = [Symbol('applied'), Symbol('ready'), 'its backend'];
      for (const { resource: first } of backend.workloads) {
        this.links.push({ first, next: applied, role, stageBreak: { cause: 'own-registration' } });
        this.links.push({ first, next: ready, role, stageBreak: breakAfter(first, 'backend') });
      }
      this.links.push({ first: backend.service.resource, next: ready, role });
      return { workload, applied, ready };
    });
  }

  private objectsOf(kind: string): Field<unknown>[] {
    return this.neighbours.objects.filter(({ resource }) => kindKey(resource.id) === kind);
  }
}

/** Puts a webhook before the objects that it may see. CRDs are not held back: a backend watches some without naming them. */
export function interceptionLinks(webhooks: readonly ReadyWebhook[], neighbours: Neighbours): OrderLink[] {
  if (webhooks.length === 0) return [];
  const links: OrderLink[] = [];
  const ofObjects = interceptorFinder(webhooks, links);
  const injectors = webhooks.filter(({ webhook }) => webhook.resource.id.kind === 'MutatingWebhookConfiguration');
  const ofPods = interceptorFinder(injectors, links);
  for (const object of neighbours.objects) {
    const { resource: next } = object;
    if (isDefinition(next)) continue;
    const request = requestFor(object, neighbours);
    if (isNeverIntercepted(request)) continue;
    const template = object.isSet ? podTemplateOf(object) : undefined;
    const ofPod = template && { ...request, ...apiResourceOf(POD, neighbours), objectLabels: knownLabelsOf(template) };
    // What runs beside a backend may be something that it needs, such as its database.
    const isElsewhere = ({ webhook }: ReadyWebhook): boolean =>
      webhook.value?.clientConfig?.service?.namespace !== request.namespace;
    const firsts = new Set([...ofObjects(request, () => true), ...(ofPod ? ofPods(ofPod, isElsewhere) : [])]);
    for (const first of firsts) links.push({ first, next, role: INTERCEPTOR_ROLE });
  }
  return links;
}

function interceptorFinder(webhooks: readonly ReadyWebhook[], links: OrderLink[]): InterceptorFinder {
  const byKind = new Map<string, readonly ReadyWebhook[] | Barrier>();
  const ofKind = (request: AdmissionRequest): readonly ReadyWebhook[] | Barrier => {
    const some = webhooks.filter(
      ({ webhook: { value } }) => matchRules(value?.rules ?? [], value?.matchPolicy, request) !== 'no',
    );
    if (some.length <= MOST_WEBHOOKS_COMPARED) return some;
    const next = Symbol('webhooks');
    for (const first of some.flatMap(({ after }) => after)) links.push({ first, next, role: INTERCEPTOR_ROLE });
    return next;
  };
  return (request, counts) => {
    const key = `${request.group}/${request.version}/${request.kind}`;
    const candidates = remembered(byKind, key, () => ofKind(request));
    if (typeof candidates === 'symbol') return [candidates];
    return candidates
      .filter(
        (candidate) =>
          counts(candidate) && candidate.webhook.value && matchWebhook(candidate.webhook.value, request) !== 'no',
      )
      .flatMap(({ after }) => after);
  };
}

function serviceAt(object: Field<unknown>, path: string): ServiceName | undefined {
  const name = textAt(object, `${path}.name`)?.value;
  return name ? { name, namespace: textAt(object, `${path}.namespace`)?.value ?? '' } : undefined;
}

/**
 * Whether a backend writes its own certificate into its registration: nothing else injects one, and its account may
 * edit that kind. Such a backend, as Kruise's is, does not start until the registration exists.
 */
function editsRegistration(workload: Resource, registration: Resource, neighbours: Neighbours): boolean {
  const decoded = ({ id }: Resource, group: string): Field<unknown> | undefined => neighbours.find({ ...id, group });
  const object = decoded(registration, 'admissionregistration.k8s.io');
  if (!object || keysAt(object, 'metadata.annotations').some((key) => /\/inject-ca/.test(key))) return false;
  const named = (start: Field<unknown> | undefined, isWanted: (reference: Reference) => boolean): Field<unknown>[] =>
    (start ? referencesOf(start) : []).filter(isWanted).flatMap(({ address }) => neighbours.find(address) ?? []);
  const lists = (rule: Field<unknown>, key: string, wanted: readonly unknown[]): boolean =>
    fieldsAt(rule, `${key}.*`).some(({ value }) => wanted.includes(value));
  const plural = `${registration.id.kind.toLowerCase()}s`;
  return named(decoded(workload, 'apps'), ({ address }) => address.kind === 'ServiceAccount')
    .flatMap(({ resource }) => namedNeeds(neighbours).bindings.get(resource) ?? [])
    .filter(({ id }) => id.kind === 'ClusterRoleBinding')
    .flatMap((binding) => named(decoded(binding, RBAC_GROUP), ({ field }) => field.path[0] === 'roleRef'))
    .flatMap((role) => fieldsAt(role, 'rules.*'))
    .some((rule) => lists(rule, 'resources', [plural]) && lists(rule, 'verbs', ['update', 'patch', '*']));
}
