import { nanosOf } from '../../../src/kube/quantity.ts';
import type { ControlPlane } from '../../cluster/control-plane.ts';
import { list, patch, waitFor } from './requests.ts';

/** A quota may be given this without any effect on what is admitted. */
const UNUSED_RESOURCE = 'count/podtemplates';
/** A conflict or a timeout is no refusal, and nor is a quota that has not been counted yet. */
const REFUSAL = /is forbidden: (?!status unknown)|is invalid: /;

interface Named {
  readonly metadata: { readonly name: string };
}

interface Pod extends Named {
  readonly spec: { readonly nodeName?: string; readonly subdomain?: string };
  readonly status: { readonly phase: string; readonly conditions?: readonly { type: string; message?: string }[] };
}

interface Event {
  readonly involvedObject: { readonly name: string };
  readonly message: string;
}

interface Quota extends Named {
  readonly spec: { readonly hard: Readonly<Record<string, string>> };
  readonly status: { readonly used?: Readonly<Record<string, string>> };
}

/** Why a project does not deploy, in the cluster's words. */
export interface Failure {
  readonly by: 'server' | 'controller' | 'scheduler';
  readonly message: string;
}

/** Waits until each workload has all its Pods, or its controller has said why not. `wanted` has their number by workload. */
export function settle(
  plane: ControlPlane,
  namespace: string,
  wanted: ReadonlyMap<string, number>,
): Promise<Failure[]> {
  const path = `/api/v1/namespaces/${namespace}`;
  return waitFor(plane, `the Pods of ${namespace}`, async () => {
    const pods = await list<Pod>(plane.client, `${path}/pods`);
    // A StatefulSet makes its next Pod once the last is ready.
    for (const { metadata } of pods.filter(({ spec, status }) => spec.subdomain && status.phase === 'Pending')) {
      const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
      await patch(plane.client, `${path}/pods/${metadata.name}/status`, { status }, 'strategic-merge-patch+json');
    }
    if (pods.some((pod) => !pod.spec.nodeName && !schedulerMessage(pod))) return false;
    const failures = pods.flatMap((pod): Failure[] => {
      // Nothing binds a claim here, so only selectors tell.
      const message = schedulerMessage(pod) ?? '';
      return /node affinity/.test(message) ? [{ by: 'scheduler', message: `${pod.metadata.name}: ${message}` }] : [];
    });
    for (const [name, count] of wanted) {
      if (pods.filter(({ metadata }) => workloadOf(metadata.name) === name).length >= count) continue;
      const message = await reasonForMissingPods(plane, namespace, name);
      if (!message) return false;
      failures.push({ by: 'controller', message });
    }
    return failures;
  });
}

function schedulerMessage({ status }: Pod): string | undefined {
  return status.conditions?.find(({ type }) => type === 'PodScheduled')?.message;
}

function workloadOf(name: string): string | undefined {
  return name.split('-')[0];
}

async function reasonForMissingPods(plane: ControlPlane, namespace: string, name: string): Promise<string | undefined> {
  const events = await list<Event>(plane.client, `/api/v1/namespaces/${namespace}/events?fieldSelector=type%3DWarning`);
  for (const { involvedObject, message } of events) {
    if (workloadOf(involvedObject.name) !== name || !REFUSAL.test(message)) continue;
    if (!(await isAboutStoredObject(plane, namespace, message))) return message;
  }
  const { body } = await plane.client.send(`/apis/apps/v1/namespaces/${namespace}/daemonsets/${name}`);
  const { status } = JSON.parse(body);
  return status?.observedGeneration && status.desiredNumberScheduled === 0
    ? `DaemonSet ${name} fits no Node`
    : undefined;
}

/** A controller whose cache is behind makes an object twice, and a full quota refuses the second. */
async function isAboutStoredObject({ client }: ControlPlane, namespace: string, message: string): Promise<boolean> {
  const [, resource, group, name] = /(\w+)(?:\.(\w+))? "([^"]+)" is forbidden: exceeded quota/.exec(message) ?? [];
  if (!resource) return false;
  const { status } = await client.send(
    `${group ? `/apis/${group}` : '/api'}/v1/namespaces/${namespace}/${resource}/${name}`,
  );
  return status === 200;
}

/** Admission passes over a quota until its controller has counted what is in use. Returns the quotas. */
export function countedQuotas(plane: ControlPlane, namespace: string): Promise<Quota[]> {
  return waitFor(plane, `the quotas of ${namespace}`, async () => {
    const quotas = await list<Quota>(plane.client, `/api/v1/namespaces/${namespace}/resourcequotas`);
    return quotas.every(({ spec, status }) => Object.keys(spec.hard).every((name) => status.used?.[name])) && quotas;
  });
}

/** A request that passes a quota and then fails stays charged until a recount, which a change to the quota brings about. */
export async function wereQuotasRight(plane: ControlPlane, namespace: string): Promise<boolean> {
  const before = await countedQuotas(plane, namespace);
  for (const { metadata } of before) {
    const path = `/api/v1/namespaces/${namespace}/resourcequotas/${metadata.name}`;
    await patch(plane.client, path, { spec: { hard: { [UNUSED_RESOURCE]: '1' } } });
  }
  const after = await countedQuotas(plane, namespace);
  return before.every(({ status }, index) =>
    Object.entries(status.used ?? {}).every(
      ([name, used]) => nanosOf(used) === nanosOf(after[index]?.status.used?.[name]),
    ),
  );
}
