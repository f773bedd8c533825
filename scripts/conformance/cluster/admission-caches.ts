import { type JsonObject, mergeValues } from '../../../src/model/json.ts';
import type { ControlPlane } from '../../cluster/control-plane.ts';
import { clusterScoped } from './manifests.ts';
import { apply, dryRun, waitFor } from './requests.ts';

const NAMESPACE = 'default';
const POLICY_VERSION = 'admissionregistration.k8s.io/v1';

/** Objects with a mark in them, and a request whose answer has the mark once admission has seen them. */
interface Probe {
  readonly objects: readonly JsonObject[];
  readonly request: JsonObject;
  readonly expected: string;
}

const PROBES: Readonly<Record<string, (mark: string) => Probe>> = {
  LimitRange: (mark) => ({
    objects: [probe('LimitRange', { spec: { limits: [{ type: 'Container', default: { memory: mark } }] } })],
    request: pod(),
    expected: `"memory":"${mark}"`,
  }),
  ResourceQuota: (mark) => ({
    objects: [probe('ResourceQuota', { spec: { hard: { 'requests.storage': mark } } })],
    request: claim('1Ti'),
    expected: `limited: requests.storage=${mark}`,
  }),
  PriorityClass: (mark) => ({
    objects: [clusterScoped('scheduling.k8s.io/v1', 'PriorityClass', `probe-${mark}`, { value: Number(mark) })],
    request: pod({ priorityClassName: `probe-${mark}` }),
    expected: `"priority":${mark}`,
  }),
  ValidatingAdmissionPolicy: (mark) => {
    const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] }];
    const policy = {
      matchConstraints: { resourceRules },
      validations: [{ expression: 'false', message: `at ${mark}` }],
    };
    const matchResources = { objectSelector: { matchLabels: { mark } } };
    const binding = { policyName: 'probe', validationActions: ['Deny'], matchResources };
    return {
      objects: [
        clusterScoped(POLICY_VERSION, 'ValidatingAdmissionPolicy', 'probe', { spec: policy }),
        clusterScoped(POLICY_VERSION, 'ValidatingAdmissionPolicyBinding', 'probe', { spec: binding }),
      ],
      request: probe('ConfigMap', { metadata: { labels: { mark } } }),
      expected: `denied request: at ${mark}`,
    };
  },
};

/** Odd, so that the server never shortens it with a suffix. */
let lastMark = 1_000_001;

/**
 * Waits until admission knows every stored object of these kinds. Its caches get each kind's changes in order, so one that
 * shows a later change has all earlier ones. The plugins for other kinds ask the store when they miss an object.
 */
export async function waitForAdmission(plane: ControlPlane, kinds: readonly unknown[]): Promise<void> {
  lastMark += 2;
  const probes = Object.entries(PROBES).filter(([kind]) => kinds.includes(kind));
  await Promise.all(
    probes.map(async ([kind, probeFor]) => {
      const { objects, request, expected } = probeFor(String(lastMark));
      for (const object of objects) await apply(plane.client, object);
      await waitFor(plane, `admission to see a ${kind}`, async () =>
        (await dryRun(plane.client, request)).includes(expected),
      );
    }),
  );
}

/** A plugin also asks the store while it knows of no object in the namespace, so the first probe proves less than later ones. */
export function waitUntilReady(plane: ControlPlane): Promise<void> {
  return waitForAdmission(plane, ['LimitRange', 'ResourceQuota']);
}

/** Waits until admission gives new Pods or claims the class of that name, or none. */
export async function waitForDefault(plane: ControlPlane, kind: string, name: string | undefined): Promise<void> {
  const [request, field] = kind === 'PriorityClass' ? [pod(), 'priorityClassName'] : [claim('1'), 'storageClassName'];
  await waitFor(plane, `the default ${kind} to be ${name}`, async () => {
    const { spec } = JSON.parse(await dryRun(plane.client, request));
    return spec !== undefined && spec[field] === name;
  });
}

function probe(kind: string, body: JsonObject): JsonObject {
  return mergeValues({ apiVersion: 'v1', kind, metadata: { name: 'probe', namespace: NAMESPACE } }, body);
}

function pod(fields: JsonObject = {}): JsonObject {
  return probe('Pod', { spec: { containers: [{ name: 'probe', image: 'probe' }], ...fields } });
}

function claim(storage: string): JsonObject {
  return probe('PersistentVolumeClaim', {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage } } },
  });
}
