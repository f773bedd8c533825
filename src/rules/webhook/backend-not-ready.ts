import { backendOf } from '../../kube/admission/backend.ts';
import { matchWebhook } from '../../kube/admission/match.ts';
import { requestFor } from '../../kube/admission/request.ts';
import { failsClosed, webhooksIn } from '../../kube/admission/webhooks.ts';
import type { ServiceReference } from '../../kube/generated/admissionregistration-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import type { Plan } from '../../model/plan.ts';
import { describeResource, groupOf, type Resource } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { planOf } from '../../order/plan.ts';
import { named } from '../checks/describe.ts';
import { kind, metadata } from '../selectors.ts';
import { convertedKindsIn } from './conversions.ts';

/** A webhook without whose backend some objects are refused. */
interface Guard {
  readonly title: string;
  readonly service: Field<ServiceReference>;
  readonly workloads: readonly Resource[];
  guards(object: Field<unknown>): boolean;
}

export const backendNotReady: TargetRule = {
  id: 'webhook/backend-not-ready',
  severity: 'warning',
  summary: 'An object that needs a webhook, in a bundle that cannot have its backend ready by then.',
  details: `An object that a fail-closed webhook matches, or that a conversion webhook must convert for storage, is refused until the
webhook's backend is ready. The bundle's stages wait for that backend, so this reports only what they cannot cure: a backend
with no replicas, one with no rollout to wait for, such as a bare ReplicaSet, or an order such as \`mlp\` that puts the
object between the webhook and its backend.`,
  check(neighbours, { report, ordering }): void {
    const guards = [...admissionGuards(neighbours), ...conversionGuards(neighbours)];
    if (guards.length === 0) return;
    const timeline = timelineOf(planOf(neighbours, ordering), neighbours);
    const stopped = stoppedWorkloads(neighbours);
    for (const { title, service, workloads, guards: isGuarded } of guards) {
      const from = timeline.appliedAt.get(service.resource);
      const [workload] = workloads;
      if (from === undefined || !workload) continue;
      const running = workloads.filter((each) => !stopped.has(each));
      const until = running.reduce((first, each) => Math.min(first, timeline.readyAt.get(each) ?? first), Infinity);
      const [object, ...others] = timeline.objects.slice(from + 1, until).filter(isGuarded);
      if (!object) continue;
      const rest = others.length > 0 ? `, like ${count(others.length, 'other object')},` : '';
      const backend = describeResource(workload.id);
      const [problem, cure] =
        running.length === 0
          ? [`whose backend, ${backend}, has no replicas`, 'Give the backend at least one replica']
          : [
              `and the bundle applies it before ${backend} is ready to serve that`,
              'Use the safe order and run the backend as a Deployment',
            ];
      report.forbidden(
        metadata().select(object)[0]?.at('name') ?? object,
        `this object${rest} needs ${title}, ${problem}`,
        `${cure}, or keep this object from needing the webhook.`,
        { field: service, message: 'the webhook' },
      );
    }
  },
};

function stoppedWorkloads(neighbours: Neighbours): Set<Resource> {
  const scaled = neighbours.select(kind('apps/v1/Deployment', 'apps/v1/ReplicaSet', 'apps/v1/StatefulSet'));
  return new Set(scaled.filter(({ value }) => value?.spec?.replicas === 0).map(({ resource }) => resource));
}

function admissionGuards(neighbours: Neighbours): Guard[] {
  return webhooksIn(neighbours).flatMap((webhook) => {
    const { value = {} } = webhook;
    if (!failsClosed(value)) return [];
    const guards: Guard['guards'] = (object) => matchWebhook(value, requestFor(object, neighbours)) === 'yes';
    return guardOf(named(webhook.at('name'), 'webhook'), webhook.at('clientConfig').at('service'), guards, neighbours);
  });
}

function conversionGuards(neighbours: Neighbours): Guard[] {
  return convertedKindsIn(neighbours).flatMap((spec) => {
    const { group, names, versions = [] } = spec.value ?? {};
    const stored = `${group}/${versions.find(({ storage }) => storage)?.name}`;
    const guards: Guard['guards'] = ({ resource: { id } }) =>
      id.kind === names?.kind && groupOf(id.apiVersion) === group && id.apiVersion !== stored;
    const service = spec.at('conversion').at('webhook').at('clientConfig').at('service');
    return guardOf(`the conversion webhook of ${spec.resource.id.name}`, service, guards, neighbours);
  });
}

/** None where the backend runs elsewhere, and so may be ready. */
function guardOf(title: string, service: Guard['service'], guards: Guard['guards'], neighbours: Neighbours): Guard[] {
  const workloads = backendOf(service.value, neighbours)?.workloads.map(({ resource }) => resource) ?? [];
  return workloads.length > 0 ? [{ title, service, workloads, guards }] : [];
}

/** The objects in the order of the bundle. The numbers are places among them. */
interface Timeline {
  readonly objects: readonly Field<unknown>[];
  readonly appliedAt: ReadonlyMap<Resource, number>;
  readonly readyAt: ReadonlyMap<Resource, number>;
}

function timelineOf({ stages }: Plan, neighbours: Neighbours): Timeline {
  const byResource = new Map(neighbours.objects.map((object) => [object.resource, object]));
  const objects: Field<unknown>[] = [];
  const readyAt = new Map<Resource, number>();
  for (const { waits, resources } of stages) {
    for (const { resource } of waits) if (!readyAt.has(resource)) readyAt.set(resource, objects.length);
    for (const object of resources.flatMap((resource) => byResource.get(resource) ?? [])) objects.push(object);
  }
  return { objects, readyAt, appliedAt: new Map(objects.map(({ resource }, index) => [resource, index])) };
}
