import { backendOf } from '../kube/admission/backend.ts';
import { webhooksIn } from '../kube/admission/webhooks.ts';
import { declarationOf } from '../kube/definitions.ts';
import type { ServiceReference, ValidatingWebhook } from '../kube/generated/admissionregistration-v1.ts';
import { DEFINITION_KIND, versionOf } from '../kube/kinds.ts';
import type { Field } from '../model/field.ts';
import { textAt } from '../model/field-search.ts';
import { remembered } from '../model/maps.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import type { Graph } from './graph.ts';
import type { Barrier, Link } from './link.ts';
import { editsRegistration } from './own-registration.ts';
import { API_SERVICE, cutAfter } from './readiness.ts';
import { serverNeeds } from './server-needs.ts';

/** A webhook that is known to answer once all of `after` have been passed. */
export interface Guard {
  readonly webhook: Field<ValidatingWebhook>;
  readonly after: readonly (Resource | Barrier)[];
}

interface Served {
  readonly workload: Resource;
  /** Passed when the Service and its workloads have been applied, and when those have rolled out. */
  readonly applied: Barrier;
  readonly ready: Barrier;
}

type ServiceName = Pick<ServiceReference, 'namespace' | 'name'>;

/** Puts what serves a webhook, an API or a conversion before whatever makes the server call it. */
export class Backends {
  readonly links: Link[] = [];
  readonly guards: Guard[] = [];
  private readonly ownRegistrations = new Map<Resource, Set<Resource>>();
  private readonly neighbours: Neighbours;
  private readonly byService = new Map<string, Served | undefined>();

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
  linksBeforeWaits({ nodes }: Graph): Link[] {
    const cut = { cause: 'backend' } as const;
    return nodes.flatMap(({ resource, outgoing }) =>
      [...((resource && this.ownRegistrations.get(resource)) ?? [])].flatMap((first) =>
        outgoing.flatMap(({ link: { next, cut: waiting } }) =>
          waiting?.until ? [{ first, next, role: 'a webhook of its backend', cut }] : [],
        ),
      ),
    );
  }

  private addWebhook(webhook: Field<ValidatingWebhook>): void {
    const { resource: next } = webhook;
    const service = webhook.value?.clientConfig?.service;
    const served = this.served(service);
    if (!service) this.guards.push({ webhook, after: [next] });
    if (!served) return;
    const isOwn = editsRegistration(served.workload, next, this.neighbours);
    if (isOwn) remembered(this.ownRegistrations, served.workload, () => new Set<Resource>()).add(next);
    this.links.push({ first: isOwn ? served.applied : served.ready, next, role: 'its webhook backend' });
    this.guards.push({ webhook, after: isOwn ? [next, served.ready] : [next] });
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

  private served(name: ServiceName | undefined): Served | undefined {
    if (!name) return undefined;
    const key = `${name.namespace}/${name.name}`;
    if (!this.byService.has(key)) this.byService.set(key, this.addService(name));
    return this.byService.get(key);
  }

  private addService(name: ServiceName): Served | undefined {
    const backend = backendOf(name, this.neighbours);
    const workload = backend?.workloads[0]?.resource;
    if (!backend || !workload) return undefined;
    const [applied, ready, role] = [Symbol('applied'), Symbol('ready'), 'its backend'];
    for (const { resource: first } of backend.workloads) {
      this.links.push({ first, next: applied, role, cut: { cause: 'own-registration' } });
      this.links.push({ first, next: ready, role, cut: cutAfter(first, 'backend') });
    }
    this.links.push({ first: backend.service.resource, next: ready, role });
    return { workload, applied, ready };
  }

  private objectsOf(kind: string): Field<unknown>[] {
    return this.neighbours.objects.filter(({ resource }) => kindKey(resource.id) === kind);
  }
}

function serviceAt(object: Field<unknown>, path: string): ServiceName | undefined {
  const name = textAt(object, `${path}.name`)?.value;
  return name ? { name, namespace: textAt(object, `${path}.namespace`)?.value ?? '' } : undefined;
}
