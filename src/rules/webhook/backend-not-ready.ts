import { backendOf } from '../../kube/admission/backend.ts';
import { matchRules, matchWebhook } from '../../kube/admission/match.ts';
import type { AdmissionRequest } from '../../kube/admission/request.ts';
import { failsClosed, webhooksIn } from '../../kube/admission/webhooks.ts';
import type { ServiceReference } from '../../kube/generated/admissionregistration-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { planOf } from '../../order/plan.ts';
import { named } from '../checks/describe.ts';
import { kind, metadata } from '../selectors.ts';
import { convertedKindsIn } from './conversions.ts';
import { Timeline } from './timeline.ts';

/** Each costs a pass over the objects of the kinds that it has rules for. */
const MOST_GUARDS_COMPARED = 100;

/** A webhook without whose backend some objects are refused. */
interface Guard {
  readonly title: string;
  readonly service: Field<ServiceReference>;
  readonly workloads: readonly Resource[];
  concernsKind(request: AdmissionRequest): boolean;
  guards(request: AdmissionRequest): boolean;
}

export const backendNotReady: TargetRule = {
  id: 'webhook/backend-not-ready',
  severity: 'warning',
  summary: 'An object that needs a webhook, in a bundle that cannot have its backend ready by then.',
  details: `An object that a fail-closed webhook matches, or that a conversion webhook must convert for storage, is refused until the
webhook's backend is ready. The bundle's stages wait for that backend, so this reports only what they cannot cure: a backend
with no replicas, one with no rollout to wait for, such as a bare ReplicaSet, or an order such as \`mlp\` that puts the
object between the webhook and its backend. Of the webhooks in such a state, the first ${MOST_GUARDS_COMPARED} are judged.`,
  check(neighbours, { report, ordering }): void {
    const guards = [...admissionGuards(neighbours), ...conversionGuards(neighbours)];
    if (guards.length === 0) return;
    const timeline = new Timeline(planOf(neighbours, ordering), neighbours);
    const stopped = stoppedWorkloads(neighbours);
    let compared = 0;
    for (const { title, service, workloads, concernsKind, guards: isGuarded } of guards) {
      const from = timeline.appliedAt.get(service.resource);
      const [workload] = workloads;
      if (from === undefined || !workload) continue;
      const running = workloads.filter((each) => !stopped.has(each));
      const until = running.reduce((place, each) => Math.min(place, timeline.readyAt.get(each) ?? place), Infinity);
      const exposed = timeline.between(from, until, concernsKind);
      if (exposed.length > 0 && ++compared > MOST_GUARDS_COMPARED) return;
      const [first, ...others] = exposed.filter(({ request }) => isGuarded(request)).sort((a, b) => a.place - b.place);
      if (!first) continue;
      const { object } = first;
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
    return withBackend(neighbours, {
      title: named(webhook.at('name'), 'webhook'),
      service: webhook.at('clientConfig').at('service'),
      concernsKind: (request) => matchRules(value.rules ?? [], value.matchPolicy, request) !== 'no',
      guards: (request) => matchWebhook(value, request) === 'yes',
    });
  });
}

function conversionGuards(neighbours: Neighbours): Guard[] {
  return convertedKindsIn(neighbours).flatMap((spec) => {
    const { group, names, versions = [] } = spec.value ?? {};
    const stored = versions.find(({ storage }) => storage)?.name;
    return withBackend(neighbours, {
      title: `the conversion webhook of ${spec.resource.id.name}`,
      service: spec.at('conversion').at('webhook').at('clientConfig').at('service'),
      concernsKind: (request) => request.kind === names?.kind && request.group === group && request.version !== stored,
      guards: () => true,
    });
  });
}

/** None where the backend runs elsewhere, and so may be ready. */
function withBackend(neighbours: Neighbours, guard: Omit<Guard, 'workloads'>): Guard[] {
  const workloads = backendOf(guard.service.value, neighbours)?.workloads.map(({ resource }) => resource) ?? [];
  return workloads.length > 0 ? [{ ...guard, workloads }] : [];
}
