import { describe, expect, it } from 'vitest';
import { isFeatureOn } from '../../src/kube/features.ts';
import { hasReached, inEachRelease, onServer } from '../../src/kube/server.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { configMap, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const object = (apiVersion, kind, spec, name = 'web') => writeYaml({ apiVersion, kind, metadata: { name }, spec });
const CONTAINER = { name: 'web', image: 'example.com/web:1' };
const pod = (spec, container = {}) => object('v1', 'Pod', { containers: [{ ...CONTAINER, ...container }], ...spec });
const scaler = (metric) =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', {
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
    minReplicas: 0,
    maxReplicas: 3,
    metrics: [metric],
  });
const TO_ZERO = scaler({ type: 'External', external: { metric: { name: 'q' }, target: { type: 'Value', value: 5 } } });
const HOST_BITS = object('networking.k8s.io/v1', 'NetworkPolicy', {
  ingress: [{ from: [{ ipBlock: { cidr: '192.0.2.1/24' } }] }],
});
const FROM_FILE = { env: [{ name: 'A', valueFrom: { fileKeyRef: { volumeName: 'env', path: 'env', key: 'A' } } }] };
const config = (settings) => ({ '.manifest-gate.yaml': writeYaml(settings) });

const told = ({ diagnostics }) =>
  diagnostics
    .filter(({ severity, rule }) => severity !== 'notice' && !rule.startsWith('refs/'))
    .map(({ severity, rule, message }) =>
      [severity, rule, /; Kubernetes ([^;]*) refuses? this/.exec(message)?.[1]].filter(Boolean).join(' '),
    );
const found = async (text, given = {}) => told((await gate({ 'a.yaml': text }, given)).outcome);

describe('with no release stated', () => {
  it('works again only where a release would answer otherwise', () => {
    const spans = (work) =>
      onServer({ minor: 34, isMinorStated: false }, () => inEachRelease(34, work)).map(
        ({ first, last, value }) => `${first}-${last} ${value}`,
      );
    expect(spans((minor) => hasReached(minor, 33))).toEqual(['34-37 true']);
    expect(spans((minor) => hasReached(minor, 36))).toEqual(['34-35 false', '36-37 true']);
    expect(spans((minor) => hasReached(minor, 35) && !hasReached(minor, 37))).toEqual([
      '34-34 false',
      '35-36 true',
      '37-37 false',
    ]);
  });

  it.each([
    ['a value that only the newest takes', TO_ZERO, ['warning builtin/invalid-autoscaler 1.34 to 1.36']],
    ['a value that only the oldest take', HOST_BITS, ['warning builtin/ambiguous-address 1.36 and 1.37']],
    [
      'a value that none takes',
      scaler({ type: 'Resource', resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 5 } } }),
      ['error builtin/invalid-autoscaler'],
    ],
    [
      'a later kind',
      object('admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicyBinding', { policyName: 'web' }),
      ['warning schema/unknown-kind 1.34 and 1.35'],
    ],
    [
      'a later kind with a fault',
      object('resource.k8s.io/v1', 'DeviceTaintRule', { taint: { key: 'worn' } }),
      ['error schema/unknown-kind 1.34 to 1.36', 'warning builtin/invalid-device-taint-rule 1.37'],
    ],
    [
      'a field that came and went',
      pod({ workloadRef: { name: 'a', podGroup: 'b' } }),
      ['warning schema/unknown-field 1.34, 1.36 and 1.37'],
    ],
    [
      'an object that each refuses for its own reason',
      pod({}, FROM_FILE),
      ['error builtin/invalid-pod 1.35 to 1.37', 'warning builtin/invalid-pod 1.34'],
    ],
    [
      'a certain fault beside a disputed one',
      pod({ hostnameOverride: 'Bad_Name', dnsPolicy: 'Nearest' }),
      ['error builtin/invalid-pod', 'warning builtin/invalid-pod 1.35 to 1.37'],
    ],
    ['a later deprecation', object('v1', 'Service', { ports: [{ port: 80 }], externalIPs: ['192.0.2.1'] }), []],
  ])('judges %s', async (_, text, expected) => {
    expect((await found(text)).sort()).toEqual(expected);
  });

  it('takes a CEL function of a later release', async () => {
    const policy = object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', {
      matchConstraints: {
        resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
      },
      validations: [{ expression: '[1, 1].distinct().size() == 1' }],
    });
    expect(await found(policy)).toEqual(['warning builtin/invalid-expression 1.34']);
  });

  it('holds Pods to each definition of the standards', async () => {
    const tuned = pod({ securityContext: { sysctls: [{ name: 'net.ipv4.tcp_notsent_lowat', value: '1' }] } });
    expect(await found(tuned, { 'pod-security': 'baseline' })).toEqual(['warning pod-security/sysctls 1.34 to 1.36']);
  });

  const job = (spec, container, suspend = false) => ({
    'a.yaml': object('batch/v1', 'Job', {
      suspend,
      template: { spec: { restartPolicy: 'Never', containers: [{ ...CONTAINER, ...container }], ...spec } },
    }),
  });
  const sized = (cpu) => job({}, { resources: { requests: { cpu } } }, true);
  it.each([
    [sized(1), sized(2), ['warning update/immutable-field 1.34 and 1.35']],
    [job({}, {}), job({ hostnameOverride: 'a' }, {}), ['warning update/immutable-field 1.35 to 1.37']],
    [job({}, {}), job({}, { image: 'example.com/web:2' }), ['error update/immutable-field']],
  ])('judges update %#', async (before, after, expected) => {
    expect(told(await judgeChange(before, after)).filter((one) => one.includes('update/'))).toEqual(expected);
  });

  it('reports both ends of the range', async () => {
    const range = async (given) => {
      const { outcome } = await gate({ 'a.yaml': pod({}) }, given);
      return [outcome.kubernetesVersion, outcome.newestKubernetesVersion];
    };
    expect(await range({})).toEqual(['1.34', '1.37']);
    expect(await range({ 'kubernetes-version': '1.34' })).toEqual(['1.34', undefined]);
  });

  const DEMAND = '{{ if semverCompare "<1.36-0" .Capabilities.KubeVersion.Version }}{{ fail "too old" }}{{ end }}\n';
  itWithTools('helm')('renders a chart that needs a later release', async () => {
    for (const [metadata, template] of [
      ['kubeVersion: ">=1.35.0-0"\n', ''],
      ['', DEMAND],
    ]) {
      const files = {
        'web/Chart.yaml': `apiVersion: v2\nname: web\nversion: 1.0.0\n${metadata}`,
        'web/templates/a.yaml': template + pod({}),
      };
      const { outcome } = await gate(files, { offline: true });
      expect([told(outcome), outcome.summary.objects]).toEqual([['warning render/helm-kube-version'], 1]);
      expect((await gate(files, { offline: true, 'kubernetes-version': '1.34' })).outcome.summary.objects).toBe(0);
    }
  });
});

describe('feature-gates', () => {
  it.each([
    [{ EnvFiles: true }, 34, 'EnvFiles', true],
    [{ EnvFiles: true }, 33, 'EnvFiles', false],
    [{ ImageVolume: false }, 35, 'ImageVolume', false],
    [{ ImageVolume: false }, 36, 'ImageVolume', true],
    [{ AllAlpha: true }, 34, 'EnvFiles', true],
    [{ AllAlpha: true }, 34, 'ImageVolume', false],
    [{ AllBeta: true, ImageVolume: false }, 34, 'ImageVolume', false],
    [{ AllBeta: false }, 35, 'EnvFiles', false],
  ] as const)('%j in 1.%i leaves %s %s', (featureGates, minor, feature, isOn) => {
    expect(onServer({ minor, featureGates }, () => isFeatureOn(feature, minor))).toBe(isOn);
  });

  it.each([
    [{}, { 'feature-gates': 'WatchList=false, HPAScaleToZero=true' }, []],
    [{}, { 'feature-gates': ['HPAScaleToZero=true'], 'kubernetes-version': '1.30' }, []],
    [{ 'feature-gates': { HPAScaleToZero: true } }, {}, []],
    [{ 'feature-gates': { HPAScaleToZero: false } }, {}, ['error builtin/invalid-autoscaler']],
  ])('is read from %j and %j', async (settings, given, expected) => {
    expect(told((await gate({ 'a.yaml': TO_ZERO, ...config(settings) }, given)).outcome)).toEqual(expected);
  });

  it.each([
    ['HPAScaleToZer0=true', 'did you mean "HPAScaleToZero"?'],
    ['Teleportation=true', 'leave it out'],
    ['HPAScaleToZero', 'must be NAME=true or NAME=false'],
    ['HPAScaleToZero=1', 'must be NAME=true or NAME=false'],
  ])('refuses %s', async (text, message) => {
    await expect(found(TO_ZERO, { 'feature-gates': text })).rejects.toThrow(message);
  });

  it.each([
    [{ edge: { 'feature-gates': { HPAScaleToZero: true } } }, ['core/a.yaml error']],
    [{ edge: { 'kubernetes-version': '1.37' } }, ['core/a.yaml error']],
    [{ core: { 'kubernetes-version': '1.37' } }, ['edge/a.yaml error']],
  ])('follows the clusters %j', async (clusters, expected) => {
    const targets = [
      { name: 'core', paths: ['core'], cluster: 'core' },
      { name: 'edge', paths: ['edge'], cluster: 'edge' },
    ];
    const settings = config({ 'kubernetes-version': '1.34', targets, clusters });
    const { outcome } = await gate({ 'core/a.yaml': TO_ZERO, 'edge/a.yaml': TO_ZERO, ...settings });
    const own = outcome.diagnostics.filter(({ rule }) => rule.startsWith('builtin/'));
    expect(own.map(({ location, severity }) => `${location.file} ${severity}`)).toEqual(expected);
  });

  it('holds a target to each of its clusters', async () => {
    const targets = [{ name: 'both', paths: ['a.yaml'], cluster: ['new', 'old'] }];
    const clusters = { new: { 'kubernetes-version': '1.37' }, old: { 'kubernetes-version': '1.35' } };
    const { outcome } = await gate({ 'a.yaml': `${TO_ZERO}---\n${HOST_BITS}`, ...config({ targets, clusters }) });
    expect(told(outcome).filter((one) => one.startsWith('error'))).toEqual([
      'error builtin/invalid-autoscaler',
      'error builtin/invalid-address',
    ]);
  });
});

describe('a name under clusters', () => {
  const targets = ['core', 'edge'].map((name) => ({ name, paths: [name], cluster: `${name}-eu` }));
  const naming = (name) => ({
    'core/a.yaml': pod({}),
    'edge/a.yaml': pod({}),
    '.manifest-gate.yaml': `clusters:\n  ${name}: {kubernetes-version: "1.35"}\n${writeYaml({ targets })}`,
  });
  const unknownIn = (diagnostics) => diagnostics.filter(({ rule }) => rule === 'gate/unknown-cluster');

  it.each([
    ['egde-eu', 'Did you mean "edge-eu"?'],
    ['laboratory', expect.stringContaining('such as "core-eu"')],
  ])('is reported on its line if it is %s', async (name, help) => {
    const location = { file: '.manifest-gate.yaml', line: 2, column: 3 };
    const { diagnostics } = (await gate(naming(name))).outcome;
    expect(unknownIn(diagnostics)).toMatchObject([{ severity: 'warning', help, location }]);
  });

  it.each([[{}], [{ paths: 'core' }], [{ exclude: 'edge/*' }], [{ shard: '1/2' }], [{ shard: '2/2' }]])(
    'is known with %j',
    async (given) => {
      expect(unknownIn((await gate(naming('edge-eu'), { ...given, 'allow-empty': true })).outcome.diagnostics)).toEqual(
        [],
      );
    },
  );

  it('is reported by one shard', async () => {
    const runs = await Promise.all(['1/2', '2/2'].map((shard) => gate(naming('egde-eu'), { shard })));
    expect(runs.flatMap(({ outcome }) => unknownIn(outcome.diagnostics))).toHaveLength(1);
  });

  it.each([
    ['edge-eu', 1],
    ['egde-eu', 0],
  ])('counts in a change from %s %d times', async (before, times) => {
    expect(unknownIn((await judgeChange(naming(before), naming('egde-eu'))).diagnostics)).toHaveLength(times);
  });
});

describe("a cluster's own release", () => {
  const chart = {
    'chart/Chart.yaml': writeYaml({ apiVersion: 'v2', name: 'web', version: '1.0.0' }),
    'chart/templates/a.yaml': configMap('for-{{ .Capabilities.KubeVersion.Minor }}'),
  };
  const clusters = { old: { 'kubernetes-version': '1.31' }, new: { 'kubernetes-version': '1.36' } };
  const namesIn = ({ targets }) =>
    targets.flatMap(({ name, resources }) =>
      resources.flatMap(({ id }) => (id.kind === 'ConfigMap' ? `${name} ${id.name}` : [])),
    );

  itWithTools('helm')('is what its charts are told', async () => {
    const targets = Object.entries({ a: 'old', b: 'new', c: 'usual', d: ['new', 'old'] }).map(([name, cluster]) => ({
      name,
      chart: 'chart',
      cluster,
    }));
    const { outcome } = await gate({ ...chart, ...config({ 'kubernetes-version': '1.33', targets, clusters }) });
    expect(namesIn(outcome)).toEqual(['a for-31', 'b for-36', 'c for-33', 'd for-31']);
  });

  itWithTools('helm')('is told to the chart of an Application', async () => {
    const applications = ['old', 'new'].map((name) =>
      object(
        'argoproj.io/v1alpha1',
        'Application',
        {
          project: 'default',
          source: { repoURL: 'https://git.example.com/shop/deploy', path: 'chart', helm: { releaseName: name } },
          destination: { name, namespace: 'shop' },
        },
        name,
      ),
    );
    const files = { ...chart, 'apps/all.yaml': applications.join('---\n'), ...config({ clusters }) };
    const { outcome } = await gate(files, { offline: true });
    expect(namesIn(outcome).sort()).toEqual(['chart (new) for-36', 'chart (old) for-31']);
  });
});

describe('a change to what is said of the server', () => {
  const release = (minor) => ({ 'kubernetes-version': `1.${minor}` });
  const change = (before, after, text = pod({})) =>
    judgeChange({ 'a.yaml': text, ...config(before) }, { 'a.yaml': text, ...config(after) });

  it.each([
    [release(34), release(36), []],
    [{}, release(34), []],
    [{}, release(37), []],
    [release(31), {}, []],
    [release(36), release(35), ['kubernetes-version is now "1.35", and was "1.36"']],
    [{}, release(33), ['kubernetes-version is now "1.33", and was not set']],
    [release(34), {}, ['kubernetes-version is now not set, and was "1.34"']],
    [{}, { 'feature-gates': 'HPAScaleToZero=true' }, ['feature-gates now has HPAScaleToZero=true']],
    [{ 'feature-gates': { EnvFiles: true } }, {}, ['feature-gates no longer has EnvFiles=true']],
    [{}, { clusters: { a: release(36) } }, []],
    [{}, { clusters: { a: release(30) } }, ['for the cluster "a", kubernetes-version is now "1.30", and was not set']],
    [
      {},
      { clusters: { a: { 'feature-gates': { EnvFiles: true } } } },
      ['for the cluster "a", feature-gates now has EnvFiles=true'],
    ],
  ])('from %j to %j weakens %j', async (before, after, expected) => {
    const outcome = await change(before, after);
    expect(outcome.change).toMatchObject({ weakenings: expected.map((message) => ({ message })) });
  });

  it.each([[release(36)], [{ 'feature-gates': { StrictIPCIDRValidation: true } }]])(
    'to %j makes a new error of an old warning',
    async (after) => {
      expect(told(await change({}, after, HOST_BITS))).toEqual(['error builtin/invalid-address']);
    },
  );
});
