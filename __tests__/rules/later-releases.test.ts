import { expect, test } from 'vitest';
import { resourceOf } from '../../scripts/conformance/files.ts';
import { checkObject } from '../../src/admit/object.ts';
import { checkUpdate } from '../../src/admit/update.ts';
import { onServer } from '../../src/kube/server.ts';
import { pathOfSite } from '../../src/model/finding.ts';
import { severityOf } from '../../src/verdict/levels.ts';

// No server that can be installed has these checks, so the conformance rounds do not reach them.

const object = (apiVersion, kind, spec) => ({ apiVersion, kind, metadata: { name: 'web' }, spec });
const podSpec = (spec, container = {}) => ({ containers: [{ name: 'a', image: 'a:1', ...container }], ...spec });
const pod = (spec, container = {}) => object('v1', 'Pod', podSpec(spec, container));
const volume = (source, mount = {}) =>
  pod({ volumes: [{ name: 'v', ...source }] }, { volumeMounts: [{ name: 'v', mountPath: '/v', ...mount }] });
const probe = (action) => pod({}, { readinessProbe: action });
const init = (container) => pod({ initContainers: [{ name: 'b', image: 'b:1', ...container }] });
const toleration = (value) => pod({ tolerations: [{ key: 'tier', operator: 'Gt', value }] });
const statefulSet = (spec, ofPod = {}) =>
  object('apps/v1', 'StatefulSet', {
    selector: { matchLabels: { app: 'a' } },
    template: { metadata: { labels: { app: 'a' } }, spec: podSpec(ofPod) },
    ...spec,
  });
const slice = (spec) =>
  object('resource.k8s.io/v1', 'ResourceSlice', {
    driver: 'gpu.example.com',
    pool: { name: 'a', resourceSliceCount: 1 },
    allNodes: true,
    ...spec,
  });
const certificate = (userAnnotations) =>
  volume({
    projected: {
      sources: [{ podCertificate: { signerName: 'a.io/b', keyType: 'ED25519', keyPath: 'k', userAnnotations } }],
    },
  });
const COUNTERS = { memory: { value: '1Gi' } };
const PARTITION = { name: 'a', consumesCounters: [{ counterSet: 'card', counters: COUNTERS }] };
const RESIZED = init({ resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'RestartContainer' }] });
const NO_REFERENCE = statefulSet({}, { volumes: [{ name: 'v', image: {} }] });
const EVERY_GATE = { AllAlpha: true, AllBeta: true };

const errorsIn = (findings) =>
  findings.filter((finding) => severityOf(finding) === 'error').map(({ at }) => pathOfSite(at).at(-1));

test.each([
  [35, RESIZED, []],
  [36, RESIZED, ['restartPolicy']],
  [36, NO_REFERENCE, []],
  [37, NO_REFERENCE, ['reference']],
  [37, init({ restartPolicyRules: [{ action: 'Restart', exitCodes: { operator: 'In' } }] }), ['restartPolicy']],
  [34, toleration('5'), ['operator']],
  [35, toleration('5'), []],
  [35, toleration('05'), ['value']],
  [34, pod({ hostUsers: false, hostNetwork: true }), ['hostNetwork']],
  [35, pod({ hostUsers: false, hostNetwork: true }), []],
  [35, certificate({ 'a.io/use': 'b' }), []],
  [35, certificate({ use: 'b' }), ['use']],
  [
    35,
    object('storage.k8s.io/v1', 'CSIDriver', { serviceAccountTokenInSecrets: true }),
    ['serviceAccountTokenInSecrets'],
  ],
  [34, slice({ devices: [PARTITION] }), ['counterSet']],
  [35, slice({ devices: [PARTITION] }), []],
  [35, slice({ sharedCounters: [{ name: 'card', counters: COUNTERS }], devices: [PARTITION] }), ['devices']],
  [36, slice({ devices: [{ name: 'a', attributes: { ports: { ints: [1] } } }] }), []],
  [36, pod({ schedulingGroup: { podGroupName: 'A' } }), ['podGroupName']],
  [36, volume({ emptyDir: { mode: 0o1777 } }), ['mode']],
  [37, volume({ emptyDir: { mode: 0o1777 } }), []],
  [37, volume({ emptyDir: { mode: 0o2000 } }), ['mode']],
  [37, volume({ secret: { secretName: 'a', defaultUser: -1 } }), ['defaultUser']],
  [37, volume({}, { bindMountOptions: ['noexec', 'ro'] }), [1]],
  [37, probe({ grpc: { port: 80, mode: 'TLS' } }), []],
  [37, probe({ grpc: { port: 80, mode: 'SSL' } }), ['mode']],
  [37, probe({ httpGet: { port: 80, protocol: 'HTTP2' } }), []],
  [37, probe({ httpGet: { port: 80, protocol: 'HTTP2', scheme: 'HTTPS' } }), ['protocol']],
  [37, pod({ evictionResponders: [{ name: 'a.io/move', priority: 10_000 }] }), []],
  [37, pod({ evictionResponders: [{ name: 'move' }] }), ['name', 'priority']],
  [36, statefulSet({ updateStrategy: { type: 'Recreate' } }), ['type']],
  [37, statefulSet({ updateStrategy: { type: 'Recreate' } }), []],
  [36, object('networking.k8s.io/v1beta1', 'ServiceCIDR', { cidrs: ['10.0.0.0/24'] }), []],
  [37, object('networking.k8s.io/v1beta1', 'ServiceCIDR', { cidrs: ['10.0.0.0/24'] }), ['apiVersion']],
  [37, object('scheduling.k8s.io/v1alpha2', 'PodGroup', {}), ['apiVersion']],
])('1.%i with every gate on, case %#', (minor, written, expected) => {
  const { findings } = onServer({ minor, featureGates: EVERY_GATE }, () => checkObject(resourceOf(written), minor));
  expect(errorsIn(findings)).toEqual(expected);
});

test.each([
  [false, []],
  [true, ['lifecycle']],
])(
  "an init container's lifecycle goes with a stopSignal that is dropped: gate %s",
  (ContainerStopSignals, expected) => {
    const written = resourceOf(init({ lifecycle: { stopSignal: 'SIGUSR1' } }));
    const { findings } = onServer({ minor: 34, featureGates: { ContainerStopSignals } }, () =>
      checkObject(written, 34),
    );
    expect(errorsIn(findings.filter(({ rule }) => rule !== 'schema/disabled-field'))).toEqual(expected);
  },
);

const group = (minCount, priorityClassName) =>
  object('scheduling.k8s.io/v1beta1', 'PodGroup', { schedulingPolicy: { gang: { minCount } }, priorityClassName });
const pinned = (zone) =>
  object('v1', 'PersistentVolume', {
    nodeAffinity: {
      required: { nodeSelectorTerms: [{ matchExpressions: [{ key: 'zone', operator: 'In', values: [zone] }] }] },
    },
  });

test.each([
  [{}, group(2, 'a'), group(3, 'a'), 0],
  [{}, group(2, 'a'), group(2, 'b'), 1],
  [{}, pinned('a'), pinned('b'), 1],
  [{ MutablePVNodeAffinity: true }, pinned('a'), pinned('b'), 0],
])('an update in 1.37 with %j, case %#', (featureGates, before, after, refusals) => {
  const read = (written) => checkObject(resourceOf(written), 37).object;
  const findings = onServer({ minor: 37, featureGates }, () =>
    checkUpdate({ previous: read(before), next: read(after) }, 37),
  );
  expect(findings).toHaveLength(refusals);
});
