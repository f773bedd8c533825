import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';

// The verdicts are those of a control plane of Kubernetes 1.34.

function object(apiVersion, kind, name, rest = {}, metadata = { namespace: 'shop' }) {
  return { apiVersion, kind, metadata: { name, ...metadata }, ...rest };
}

const container = (resources, rest = {}) => ({ name: 'web', image: 'example.com/web:1.4.0', resources, ...rest });
const limits = (amounts) => ({ containers: [container({ limits: amounts })] });
const requests = (amounts) => ({ containers: [container({ requests: amounts })] });
const PLAIN = { containers: [container()] };
const pod = (spec, name = 'web') => object('v1', 'Pod', name, { spec });
const range = (item, name = 'limits') =>
  object('v1', 'LimitRange', name, { spec: { limits: [{ type: 'Container', ...item }] } });
const quota = (hard, rest = {}) => object('v1', 'ResourceQuota', 'team', { spec: { hard, ...rest } });
const claimSpec = (storage, rest = {}) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage } },
  ...rest,
});
const claim = (storage, rest, name = 'data') =>
  object('v1', 'PersistentVolumeClaim', name, { spec: claimSpec(storage, rest) });
const configMap = (name) => object('v1', 'ConfigMap', name);
const service = (spec) => object('v1', 'Service', 'web', { spec: { ports: [{ port: 80 }], ...spec } });
const priorityClass = (rest) => object('scheduling.k8s.io/v1', 'PriorityClass', 'silver', { value: 9, ...rest }, {});
const runtimeClass = (podFixed) =>
  object('node.k8s.io/v1', 'RuntimeClass', 'kata', { handler: 'kata', overhead: { podFixed } }, {});
const annotated = (one, annotations) => ({ ...one, metadata: { ...one.metadata, annotations } });

function workload(kind, podSpec, spec = {}, name = 'web') {
  const labels = { app: name };
  const template = { metadata: { labels }, spec: podSpec };
  return object('apps/v1', kind, name, { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

const RECREATED = { strategy: { type: 'Recreate' } };
const deployment = (podSpec, spec = {}, name = 'web') =>
  workload('Deployment', podSpec, { ...RECREATED, ...spec }, name);
const withClaims = (storage, spec = {}) =>
  workload('StatefulSet', PLAIN, {
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec(storage) }],
    ...spec,
  });
const jobSpec = (podSpec, spec) => ({ template: { spec: { restartPolicy: 'Never', ...podSpec } }, ...spec });
const job = (podSpec, spec) => object('batch/v1', 'Job', 'migrate', { spec: jobSpec(podSpec, spec) });
const cronJob = (podSpec, name = 'report', schedule = '@daily') =>
  object('batch/v1', 'CronJob', name, { spec: { schedule, jobTemplate: { spec: jobSpec(podSpec) } } });

const WEBHOOK = object(
  'admissionregistration.k8s.io/v1',
  'MutatingWebhookConfiguration',
  'sizer',
  {
    webhooks: [
      {
        name: 'sizer.example.com',
        clientConfig: { url: 'https://sizer.example.com' },
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['pods'] }],
      },
    ],
  },
  {},
);

const filesOf = (objects) => ({ 'app.yaml': objects.map((one) => stringify(one)).join('---\n') });

/** Each finding of the family as `severity defect Kind`. Any other error fails the test. */
function brief({ diagnostics }) {
  return diagnostics
    .filter(({ rule, severity }) => rule.startsWith('admission/') || severity === 'error')
    .map(({ severity, rule, object }) => `${severity} ${rule.replace('admission/', '')} ${object?.split(' ')[0]}`)
    .join(', ');
}

function table(rows) {
  it.each(rows)('%s', async (_, objects, expected) => {
    expect(brief((await gate(filesOf(objects))).outcome)).toBe(expected);
  });
}

describe('a LimitRange', () => {
  const OUTSIDE = 'error outside-limit-range Pod';
  const ofPod = (item) => range({ type: 'Pod', ...item });
  const starting = (restartPolicy) => ({
    ...limits({ cpu: '2' }),
    initContainers: [container({ limits: { cpu: '2' } }, { name: 'first', restartPolicy })],
  });
  const ephemeral = { volumes: [{ name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claimSpec('2Gi') } } }] };
  const ofClaims = range({ type: 'PersistentVolumeClaim', max: { storage: '1Gi' } });
  table([
    ['takes its maximum as the default', [range({ max: { cpu: '1' } }), pod(PLAIN)], ''],
    ['takes its minimum as the default request', [range({ min: { cpu: '1' } }), pod(PLAIN)], ''],
    ['holds a request to its minimum', [range({ min: { cpu: '1' } }), pod(requests({ cpu: '500m' }))], OUTSIDE],
    [
      'needs a limit for a ratio',
      [range({ maxLimitRequestRatio: { cpu: '2' } }), pod(requests({ cpu: '1' }))],
      OUTSIDE,
    ],
    [
      'holds a default limit to the ratio',
      [range({ default: { cpu: '1' }, maxLimitRequestRatio: { cpu: '2' } }), pod(requests({ cpu: '100m' }))],
      OUTSIDE,
    ],
    ['adds a sidecar to the Pod', [ofPod({ max: { cpu: '3' } }), pod(starting('Always'))], OUTSIDE],
    ['does not add an init container', [ofPod({ max: { cpu: '3' } }), pod(starting())], ''],
    ['needs some limit for a Pod', [ofPod({ max: { cpu: '3' } }), pod(PLAIN)], OUTSIDE],
    [
      "goes by a Pod's own limit",
      [ofPod({ max: { cpu: '2' } }), pod({ ...limits({ cpu: '1' }), resources: { limits: { cpu: '3' } } })],
      OUTSIDE,
    ],
    [
      'leaves out the overhead',
      [
        ofPod({ max: { cpu: '2' } }),
        runtimeClass({ cpu: '2' }),
        pod({ ...limits({ cpu: '1' }), runtimeClassName: 'kata' }),
      ],
      '',
    ],
    [
      "can take containers past the Pod's own request",
      [range({ default: { cpu: '2' } }), pod({ ...PLAIN, resources: { requests: { cpu: '1' } } })],
      'error clashing-default Pod',
    ],
    [
      'may be read before or after another',
      [range({ default: { cpu: '1' } }), range({ default: { cpu: '3' } }, 'more'), pod(requests({ cpu: '2' }))],
      'warning clashing-default Pod',
    ],
    [
      'refuses in either order',
      [range({ max: { cpu: '1' } }), range({ default: { cpu: '3' } }, 'more'), pod(requests({ cpu: '2' }))],
      `${OUTSIDE}, error clashing-default Pod`,
    ],
    ['holds a claim template', [ofClaims, withClaims('2Gi')], 'error outside-limit-range StatefulSet'],
    ['holds an ephemeral volume', [ofClaims, pod({ ...PLAIN, ...ephemeral })], OUTSIDE],
    [
      'proves nothing by a placeholder',
      [range({ max: { cpu: `\${CPU}`, memory: '1Gi' } }), pod(limits({ cpu: '9', memory: `\${MEMORY}` }))],
      '',
    ],
    [
      'still holds the other amounts',
      [range({ max: { cpu: '1' } }), pod(limits({ cpu: '9', memory: `\${MEMORY}` }))],
      OUTSIDE,
    ],
  ]);
});

describe('a refusal is not proved', () => {
  const [small, large] = [range({ max: { cpu: '1' } }), limits({ cpu: '2' })];
  const hook = (phase) => annotated(job(large), { 'helm.sh/hook': phase });
  const unplaced = { ...range({ default: { cpu: '1' } }), metadata: { name: 'limits' } };
  table([
    ['under a mutating webhook', [small, WEBHOOK, pod(large)], 'warning outside-limit-range Pod'],
    ['with no replicas', [small, deployment(large, { replicas: 0 })], 'warning outside-limit-range Deployment'],
    ['for a hook that runs first', [small, hook('pre-install')], 'warning outside-limit-range Job'],
    ['but is for one that runs later', [small, hook('post-install')], 'error outside-limit-range Job'],
    ['for a test', [small, hook('test')], ''],
    ['where a LimitRange may land too', [quota({ cpu: '1' }), unplaced, pod(PLAIN)], 'warning missing-resources Pod'],
  ]);
});

describe('a ResourceQuota', () => {
  const one = requests({ cpu: '1' });
  const gpu = limits({ 'example.com/gpu': '2' });
  const ofClass = {
    scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator: 'In', values: ['silver'] }] },
  };
  const byDefault = annotated(
    object('storage.k8s.io/v1', 'StorageClass', 'fast', { provisioner: 'example.com/disk' }, {}),
    {
      'storageclass.kubernetes.io/is-default-class': 'true',
    },
  );
  table([
    ['takes a request from a limit', [quota({ cpu: '4' }), pod(limits({ cpu: '1' }))], ''],
    ['takes a default', [quota({ cpu: '4' }), range({ max: { cpu: '1' } }), pod(PLAIN)], ''],
    ['requires no other resource', [quota({ 'requests.ephemeral-storage': '1Gi' }), pod(PLAIN)], ''],
    [
      'requires nothing of a Pod with its own resources',
      [quota({ memory: '1Gi' }), pod({ ...PLAIN, resources: { limits: { cpu: '1' } } })],
      '',
    ],
    ['refuses the Pod that is one too many', [quota({ cpu: '1' }), pod(one), pod(one, 'more')], 'error over-quota Pod'],
    [
      'leaves one workload with no Pod',
      [quota({ cpu: '1' }), deployment(one), deployment(one, {}, 'more')],
      'error over-quota Deployment',
    ],
    ['fits some replicas', [quota({ cpu: '2' }), deployment(one, { replicas: 3 })], 'warning over-quota Deployment'],
    ['makes a Job wait', [quota({ cpu: '1' }), deployment(one), job(one)], 'warning over-quota Job'],
    [
      'adds up CronJobs of one schedule',
      [quota({ cpu: '1' }), cronJob(one), cronJob(one, 'mail')],
      'warning over-quota CronJob',
    ],
    ['lets CronJobs take turns', [quota({ cpu: '1' }), cronJob(one), cronJob(one, 'mail', '0 3 * * *')], ''],
    ['makes a CronJob wait', [quota({ cpu: '1' }), deployment(one), cronJob(one)], 'warning over-quota CronJob'],
    [
      'charges the overhead',
      [quota({ cpu: '1' }), runtimeClass({ cpu: '1m' }), pod({ ...one, runtimeClassName: 'kata' })],
      'error over-quota Pod',
    ],
    ['charges an extended resource', [quota({ 'requests.example.com/gpu': '1' }), pod(gpu)], 'error over-quota Pod'],
    ['but not its limit', [quota({ 'limits.example.com/gpu': '1' }), pod(gpu)], ''],
    ['counts kube-root-ca.crt', [quota({ configmaps: '1' }), configMap('web')], 'error over-quota ConfigMap'],
    ['counts a ReplicaSet', [quota({ 'count/replicasets.apps': '0' }), deployment(one)], 'error over-quota Deployment'],
    [
      'counts custom resources',
      [quota({ 'count/widgets.example.com': '0' }), object('example.com/v1', 'Widget', 'web')],
      'error over-quota Widget',
    ],
    [
      "counts a load balancer's node ports",
      [quota({ 'services.nodeports': '0' }), service({ type: 'LoadBalancer' })],
      'error over-quota Service',
    ],
    [
      'unless it has none',
      [quota({ 'services.nodeports': '0' }), service({ type: 'LoadBalancer', allocateLoadBalancerNodePorts: false })],
      '',
    ],
    [
      'charges the default storage class',
      [quota({ 'fast.storageclass.storage.k8s.io/requests.storage': '1Gi' }), byDefault, claim('2Gi')],
      'error over-quota PersistentVolumeClaim',
    ],
    [
      'charges a claim for each replica',
      [quota({ 'requests.storage': '2Gi' }), withClaims('1Gi', { replicas: 3 })],
      'warning over-quota StatefulSet',
    ],
    [
      'charges a claim that is taken up once',
      [quota({ 'requests.storage': '1Gi' }), withClaims('1Gi'), claim('1Gi', {}, 'data-web-0')],
      '',
    ],
    ['covers only its scope', [quota({ pods: '0' }, { scopes: ['BestEffort'] }), pod(one)], ''],
    [
      'sees the default class',
      [quota({ pods: '0' }, ofClass), priorityClass({ globalDefault: true }), pod(one)],
      'error over-quota Pod',
    ],
    [
      'has no room for a surge',
      [quota({ cpu: '3' }), workload('Deployment', one, { replicas: 3 })],
      'notice no-room-to-update Deployment',
    ],
    ['needs none from four replicas on', [quota({ cpu: '4' }), workload('Deployment', one, { replicas: 4 })], ''],
  ]);
});

describe('a quota over listed targets', () => {
  const one = requests({ cpu: '1' });
  const targets = ['first', 'second'].map((name) => ({ name, paths: [`${name}.yaml`], cluster: 'live' }));
  const inTurn = async (hard, first, second) => {
    const files = {
      '.manifest-gate.yaml': stringify({ targets }),
      'first.yaml': filesOf([quota({ cpu: hard }), first])['app.yaml'],
      'second.yaml': stringify(second),
    };
    return brief((await gate(files)).outcome);
  };
  const pair = deployment(one, { replicas: 2 });

  it('refuses a Pod whose room an earlier target has taken', async () => {
    expect(await inTurn('2', pair, pod(one))).toBe('error over-quota Pod');
    expect(await inTurn('1', job(one), pod(one))).toBe('error over-quota Pod');
    expect(await inTurn('3', pair, pod(one))).toBe('');
  });

  it('only warns of the workload that comes after the Pod', async () => {
    expect(await inTurn('2', pod(one), pair)).toBe('warning over-quota Deployment');
    expect(await inTurn('1', pod(one), job(one))).toBe('warning over-quota Job');
  });
});

describe('a bare Pod that is valid only with defaults', () => {
  const GPU = 'example.com/gpu';
  const INVALID = 'builtin/invalid-pod Pod';
  const [ofGpu, asking] = [range({ default: { [GPU]: '1' } }), requests({ [GPU]: '1' })];
  const pages = { 'hugepages-2Mi': '4Mi' };
  const unplaced = (one) => ({ ...one, metadata: { name: one.metadata.name } });
  table([
    ['gets the limit for a GPU', [ofGpu, pod(asking)], ''],
    ['gets it from the maximum', [range({ max: { [GPU]: '1' } }), pod(asking)], ''],
    [
      'gets it in an init container',
      [ofGpu, pod({ ...PLAIN, initContainers: [container({ requests: { [GPU]: '1' } }, { name: 'first' })] })],
      '',
    ],
    ['gets the limit for huge pages', [range({ default: { ...pages, cpu: '1' } }), pod(requests(pages))], ''],
    ['gets the memory that huge pages need', [range({ min: { memory: '1Gi' } }), pod(limits(pages))], ''],
    ['needs the amount that it asks for', [ofGpu, pod(requests({ [GPU]: '2' }))], 'error clashing-default Pod'],
    ['gets no limit from a default request', [range({ min: { [GPU]: '1' } }), pod(asking)], `error ${INVALID}`],
    [
      'gets none from another namespace',
      [{ ...ofGpu, metadata: { name: 'limits', namespace: 'lab' } }, pod(asking)],
      `error ${INVALID}`,
    ],
    ['gets none for another resource', [unplaced(range({ default: { cpu: '1' } })), pod(asking)], `error ${INVALID}`],
    ['is no template', [ofGpu, deployment(asking)], 'error builtin/invalid-pod Deployment'],
  ]);

  it.each([
    ['may land elsewhere', unplaced(ofGpu)],
    ['comes in a later wave', annotated(ofGpu, { 'argocd.argoproj.io/sync-wave': '1' })],
  ])('has a warning where the LimitRange %s', async (_, limitRange) => {
    const files = { ...filesOf([limitRange, pod(asking)]), '.manifest-gate.yaml': 'deployer: argo-cd\n' };
    const { diagnostics } = (await gate(files)).outcome;
    expect(diagnostics.filter(({ rule }) => rule === 'builtin/invalid-pod')).toMatchObject([{ severity: 'warning' }]);
  });

  it('is refused only in the target that lacks the LimitRange', async () => {
    const targets = [
      { name: 'with', paths: ['pod.yaml', 'range.yaml'] },
      { name: 'without', paths: ['pod.yaml'] },
    ];
    const files = { 'pod.yaml': pod(asking), 'range.yaml': ofGpu, '.manifest-gate.yaml': { targets } };
    const { outcome } = await gate(
      Object.fromEntries(Object.entries(files).map(([name, one]) => [name, stringify(one)])),
    );
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
      { targets: ['without'] },
    ]);
  });
});

describe("a RuntimeClass's node selector", () => {
  const UNPLACEABLE = 'warning runtime-class-conflict Deployment';
  const onLinux = { ...runtimeClass(), scheduling: { nodeSelector: { 'kubernetes.io/os': 'linux' } } };
  const term = (operator, ...values) => ({ matchExpressions: [{ key: 'kubernetes.io/os', operator, values }] });
  const seeking = (...nodeSelectorTerms) => ({
    affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
  });
  const beside = (spec) => [onLinux, deployment({ ...PLAIN, runtimeClassName: 'kata', ...spec })];
  table([
    ['may contradict the affinity', beside(seeking(term('NotIn', 'linux'))), UNPLACEABLE],
    ['or all of its terms', beside(seeking({}, term('DoesNotExist'))), UNPLACEABLE],
    ['or the operating system', beside({ os: { name: 'windows' } }), UNPLACEABLE],
    ['needs only one term', beside(seeking(term('In', 'windows'), term('Exists'))), ''],
    ['is not blamed for a Pod that contradicts itself', beside(seeking({})), ''],
    [
      'gives a refused Pod one finding',
      beside({ nodeSelector: { 'kubernetes.io/os': 'windows' }, ...seeking(term('NotIn', 'linux')) }),
      'error runtime-class-conflict Deployment',
    ],
  ]);
});

describe('the classes of a Pod', () => {
  const WRONG = 'error wrong-priority Pod';
  const silver = { ...PLAIN, priorityClassName: 'silver' };
  const kata = (overhead) => pod({ ...PLAIN, runtimeClassName: 'kata', overhead });
  table([
    ['may be outside the repository', [pod({ ...silver, priority: 5, runtimeClassName: 'kata' })], ''],
    ['allow their own priority', [priorityClass(), pod({ ...silver, priority: 9 })], ''],
    ['and no other', [priorityClass(), pod({ ...silver, priority: 0 })], WRONG],
    ['nor another policy', [priorityClass(), pod({ ...silver, preemptionPolicy: 'Never' })], WRONG],
    ['include the built-in ones', [pod({ ...PLAIN, priorityClassName: 'system-node-critical', priority: 0 })], WRONG],
    ['allow their own overhead', [runtimeClass({ cpu: '1' }), kata({ cpu: '1000m' })], ''],
    ['and no other one', [runtimeClass({ cpu: '1' }), kata({ cpu: '2' })], 'error runtime-class-conflict Pod'],
  ]);
});

describe('plain files', () => {
  const unplaced = (one, name) => stringify({ ...one, metadata: { name } });
  const files = (...maxima) => ({
    'pod.yaml': unplaced(pod(limits({ cpu: '9' })), 'web'),
    ...Object.fromEntries(maxima.map((cpu) => [`max-${cpu}.yaml`, unplaced(range({ max: { cpu } }), `max-${cpu}`)])),
  });

  it('share the namespace that they do not name', async () => {
    expect(brief((await gate(files('1', '2'))).outcome)).toBe('error outside-limit-range Pod');
  });

  it('are samples where many set the same bound', async () => {
    expect(brief((await gate(files('1', '2', '3'))).outcome)).toBe('');
  });
});

describe('a change', () => {
  const [small, large] = [range({ max: { cpu: '1' } }), limits({ cpu: '2' })];
  const ofClaims = range({ type: 'PersistentVolumeClaim', max: { storage: '1Gi' } });
  const storage = quota({ 'requests.storage': '3Gi' });
  const one = requests({ cpu: '1' });
  const tight = (podSpec, spec) => [quota({ cpu: '1' }), workload('Deployment', podSpec, spec)];
  const crowd = (cpu, ...names) => [quota({ cpu }), ...names.map((name) => deployment(one, {}, name))];
  const rolling = (cpu) => [quota({ cpu: '2' }), workload('Deployment', requests({ cpu }))];

  it.each([
    ['makes a full namespace less full', crowd('2', 'a', 'b', 'c', 'd'), crowd('2', 'b', 'c', 'd'), ''],
    [
      'makes its quota smaller still',
      crowd('2', 'a', 'b', 'c'),
      crowd('1', 'a', 'b', 'c'),
      'error over-quota Deployment',
    ],
    [
      'removes the defaults that a quota calls for',
      [quota({ cpu: '9' }), small, deployment(PLAIN)],
      [quota({ cpu: '9' }), deployment(PLAIN)],
      'error missing-resources Deployment',
    ],
    [
      'removes them from the files alone',
      [quota({ cpu: '9' }), annotated(small, { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }), deployment(PLAIN)],
      [quota({ cpu: '9' }), deployment(PLAIN)],
      'warning missing-resources Deployment',
    ],
    ...[quota({ cpu: '4 cores' }), range({ max: { cpu: '4 cores' } }), range({ default: { cpu: '4 cores' } })].map(
      (bound) => [`takes no number from ${JSON.stringify(bound.spec)}`, [bound], [bound, deployment(one)], ''],
    ),
    ['does not admit a stored Pod again', [pod(large)], [small, pod(large)], 'warning outside-limit-range Pod'],
    ['refuses the next Pod', [deployment(large)], [small, deployment(large)], 'error outside-limit-range Deployment'],
    [
      'leaves a stored claim',
      [claim('2Gi')],
      [ofClaims, claim('2Gi')],
      'warning outside-limit-range PersistentVolumeClaim',
    ],
    [
      'refuses its update',
      [claim('2Gi')],
      [ofClaims, annotated(claim('2Gi'), { note: 'new' })],
      'error outside-limit-range PersistentVolumeClaim',
    ],
    [
      'refuses a claim that grows over the quota',
      [storage, claim('1Gi'), claim('2Gi', {}, 'logs')],
      [storage, claim('2Gi'), claim('2Gi', {}, 'logs')],
      'error over-quota PersistentVolumeClaim',
    ],
    [
      'may lower a quota below what is stored',
      [claim('4Gi')],
      [storage, claim('4Gi')],
      'warning over-quota PersistentVolumeClaim',
    ],
    [
      'refuses a new Pod beside all that runs',
      [quota({ cpu: '2' }), deployment(one, { replicas: 2 })],
      [quota({ cpu: '2' }), pod(one), deployment(one, { replicas: 2 })],
      'error over-quota Pod',
    ],
    [
      'cannot start beside the larger Pod that it replaces',
      rolling('2'),
      rolling('1'),
      'warning no-room-to-update Deployment',
    ],
    ['installs a workload that just fits', [configMap('other')], rolling('2'), 'notice no-room-to-update Deployment'],
    [
      'rolls one that just fits',
      tight(one),
      tight({ ...one, hostname: 'web' }),
      'warning no-room-to-update Deployment',
    ],
    [
      'edits one without rolling it',
      tight(one),
      tight(one, { minReadySeconds: 5 }),
      'notice no-room-to-update Deployment',
    ],
    ['takes the room away by the quota', rolling('1'), tight(one), 'warning no-room-to-update Deployment'],
    ['or by a new Pod', rolling('1'), [...rolling('1'), pod(one)], 'warning no-room-to-update Deployment'],
    [
      'takes none from a workload that did not fit',
      tight(one, { replicas: 2 }),
      tight(one),
      'notice no-room-to-update Deployment',
    ],
  ])('%s', async (_, before, after, expected) => {
    expect(brief(await judgeChange(filesOf(before), filesOf(after)))).toBe(expected);
  });
});
