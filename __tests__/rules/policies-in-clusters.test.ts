import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const API = 'admissionregistration.k8s.io/v1';
const PINNED = "object.spec.containers.all(c, c.image.endsWith(':2'))";
const TEAM = "has(object.metadata.labels) && 'team' in object.metadata.labels";
const ERROR = 'error policy/mine';
const WARNING = 'warning policy/mine';
const DOUBT = 'notice policy/not-checked';

const yaml = (...objects) =>
  objects
    .flat()
    .map((object) => stringify(object, { aliasDuplicateObjects: false }))
    .join('---\n');
const rule = (resources, operations = ['CREATE', 'UPDATE']) => ({
  apiGroups: ['*'],
  apiVersions: ['*'],
  operations,
  resources: [resources].flat(),
});
const object = (apiVersion, kind, rest, metadata) => ({
  apiVersion,
  kind,
  metadata: { name: 'web', namespace: 'shop', ...metadata },
  ...rest,
});
const global = (kind, spec, apiVersion = API) => ({ apiVersion, kind, metadata: { name: 'mine' }, spec });
const namespace = (labels) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels } });
const binding = (spec) =>
  global('ValidatingAdmissionPolicyBinding', { policyName: 'mine', validationActions: ['Deny'], ...spec });
const policy = (resources, expressions, { operations, ...spec } = {}) =>
  global('ValidatingAdmissionPolicy', {
    matchConstraints: { resourceRules: [rule(resources, operations)] },
    validations: [expressions].flat().map((expression) => ({ expression })),
    ...spec,
  });
const bound = (...args) => [policy(...args), binding()];

const template = (spec) => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image: 'example.com/web:1' }], ...spec },
});
const workload = (kind, spec, pod) =>
  object('apps/v1', kind, { spec: { selector: { matchLabels: { app: 'web' } }, template: template(pod), ...spec } });
const jobSpec = (spec) => ({ template: template({ restartPolicy: 'Never' }), ...spec });
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const WORKLOADS = {
  Deployment: workload('Deployment'),
  DaemonSet: workload('DaemonSet'),
  StatefulSet: workload('StatefulSet', {
    serviceName: 'peers',
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: CLAIM }],
  }),
  Job: object('batch/v1', 'Job', { spec: jobSpec({ completionMode: 'Indexed', completions: 2 }) }),
  CronJob: object('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: jobSpec() } } }),
};
const { Deployment: WEB } = WORKLOADS;
const SETTINGS = object('v1', 'ConfigMap', { data: { size: 'large' } });

const ofPolicies = ({ diagnostics }) => diagnostics.filter(({ rule }) => /^(policy\/|gate\/internal)/.test(rule));
const verdicts = (outcome) => ofPolicies(outcome).map(({ severity, rule }) => `${severity} ${rule}`);
const judged = async (...objects) => (await gate({ 'app.yaml': yaml(namespace(), ...objects) })).outcome;

describe('a policy for what controllers make', () => {
  it.each([
    ['Deployment', 'pods', PINNED, 'spec.template.spec.containers[0].image'],
    ['CronJob', 'pods', PINNED, 'spec.jobTemplate.spec.template.spec.containers[0].image'],
    ['Deployment', 'replicasets', TEAM, 'spec.template.metadata.labels.team'],
    ['CronJob', 'jobs', 'object.spec.backoffLimit < 3', 'spec.jobTemplate.spec.backoffLimit'],
    ['StatefulSet', 'persistentvolumeclaims', TEAM, 'spec.volumeClaimTemplates[0].metadata.labels.team'],
  ])('refuses the %s for its %s, at the template', async (kind, resource, expression, path) => {
    const found = ofPolicies(await judged(bound(resource, expression), WORKLOADS[kind]));
    expect(found.map((one) => [one.severity, one.path])).toEqual([['error', path]]);
    expect(found[0].message).toContain(`the ${kind}'s `);
  });

  it.each([
    ['Deployment', "object.metadata.ownerReferences[0].kind == 'ReplicaSet'"],
    ['Deployment', "'pod-template-hash' in object.metadata.labels"],
    ['Deployment', "request.userInfo.username == 'system:serviceaccount:kube-system:replicaset-controller'"],
    ['Deployment', "object.spec.serviceAccountName == 'default' && has(object.spec.volumes[0].projected)"],
    ['DaemonSet', "size(object.spec.tolerations) == 6 && object.metadata.generateName == 'web-'"],
    ['DaemonSet', 'has(object.spec.affinity)'],
    ['StatefulSet', "object.metadata.name == 'web-0' && object.spec.subdomain == 'peers'"],
    ['StatefulSet', "object.spec.volumes.exists(v, v.?persistentVolumeClaim.claimName == optional.of('data-web-0'))"],
    ['Job', "object.metadata.labels['job-name'] == 'web' && object.spec.hostname == 'web-0'"],
    ['Job', "object.spec.containers[0].env[0].name == 'JOB_COMPLETION_INDEX'"],
    ['CronJob', "object.metadata.ownerReferences[0].kind == 'Job'"],
  ])('sees the Pod of a %s as it is made: %s', async (kind, fact) => {
    expect(verdicts(await judged(bound('pods', fact), WORKLOADS[kind]))).toEqual([]);
    expect(verdicts(await judged(bound('pods', `!(${fact})`), WORKLOADS[kind]))).toEqual([ERROR]);
  });

  it.each([
    ["object.metadata.name == 'a'", {}],
    ["object.metadata.labels['pod-template-hash'] == 'a'", {}],
    ["object.metadata.ownerReferences[0].name == 'a'", {}],
    [PINNED, { containers: [{ name: 'web', image: `web:$\{TAG}` }] }],
    ['object.spec.priority > 5', { priorityClassName: 'elsewhere' }],
    ['has(object.spec.imagePullSecrets)', { serviceAccountName: 'elsewhere' }],
    ['!has(object.spec.volumes)', { serviceAccountName: 'elsewhere' }],
  ])('has no verdict on what the files do not tell: %s', async (expression, pod) => {
    expect(verdicts(await judged(bound('pods', expression), workload('Deployment', {}, pod)))).toEqual([DOUBT]);
  });

  it.each([WEB, object('v1', 'Pod', { spec: template().spec })])(
    "sees a LimitRange's defaults ($kind)",
    async (app) => {
      const limited = bound('pods', 'object.spec.containers.all(c, has(c.resources.limits))');
      const range = object('v1', 'LimitRange', { spec: { limits: [{ type: 'Container', default: { cpu: '1' } }] } });
      expect(verdicts(await judged(limited, app))).toEqual([ERROR]);
      expect(verdicts(await judged(limited, range, app))).toEqual([]);
    },
  );

  it('tells a fault once, though the policy finds it in the workload and in its Pods', async () => {
    const expressions = [
      `object.kind != 'Pod' || ${PINNED}`,
      `object.kind == 'Pod' || ${PINNED.replace('.spec', '.spec.template.spec')}`,
    ];
    expect(verdicts(await judged(bound(['pods', 'replicasets', 'deployments'], expressions), WEB))).toEqual([ERROR]);
  });

  it('only warns of a workload that asks for no Pod', async () => {
    expect(verdicts(await judged(bound('pods', PINNED), workload('Deployment', { replicas: 0 })))).toEqual([WARNING]);
  });

  it.each([
    ['pods', [], [ERROR]],
    ['*', [], []],
    ['*', [binding()], [ERROR]],
  ])('reaches Pods from under policies if it names them or is bound (%#)', async (resource, bindings, expected) => {
    const files = { 'app.yaml': yaml(WEB), 'rules.yaml': yaml(policy(resource, "object.kind != 'Pod'"), bindings) };
    expect(verdicts((await gate(files, { paths: 'app.yaml', policies: 'rules.yaml' })).outcome)).toEqual(expected);
  });
});

describe('a mutator', () => {
  const webhook = (resource, rest) => ({
    apiVersion: API,
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: 'inject' },
    webhooks: [
      {
        name: 'inject.example.com',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { url: 'https://example.com' },
        rules: [rule(resource)],
        ...rest,
      },
    ],
  });
  const labeller = (key) => {
    const expression = `Object{metadata: Object.metadata{labels: {'${key}': 'a'}}}`;
    const spec = {
      matchConstraints: { resourceRules: [rule('pods')] },
      reinvocationPolicy: 'Never',
      mutations: [{ patchType: 'ApplyConfiguration', applyConfiguration: { expression } }],
    };
    return global('MutatingAdmissionPolicy', spec, `${API}beta1`);
  };

  it.each([
    [WARNING, 'matches the Pod', webhook('pods')],
    [WARNING, 'matches the workload', webhook('deployments')],
    [ERROR, 'matches neither', webhook('services')],
    [ERROR, 'is for other namespaces', webhook('pods', { namespaceSelector: { matchLabels: { mesh: 'on' } } })],
    [DOUBT, 'sets the field', labeller('team')],
    [ERROR, 'sets another field', labeller('tier')],
  ])('leaves "%s" if it %s', async (expected, _, mutator) => {
    expect(verdicts(await judged(bound('pods', TEAM), mutator, WEB))).toEqual([expected]);
  });

  it('counts for an object that is applied, unless the policy reads nothing that can change', async () => {
    expect(verdicts(await judged(bound('configmaps', TEAM), webhook('configmaps'), SETTINGS))).toEqual([WARNING]);
    expect(verdicts(await judged(bound('configmaps', 'false'), webhook('configmaps'), SETTINGS))).toEqual([ERROR]);
  });

  it('does not soften a rule under policies', async () => {
    const files = { 'app.yaml': yaml(webhook('pods'), WEB), 'rules.yaml': yaml(bound('pods', TEAM)) };
    expect(verdicts((await gate(files, { paths: 'app.yaml', policies: 'rules.yaml' })).outcome)).toEqual([ERROR]);
  });

  it.each([
    ['flux', DOUBT],
    ['kubectl', ERROR],
  ])('includes a deployer that adds the label: %s', async (deployer, expected) => {
    const owned = bound('configmaps', TEAM.replace('team', 'kustomize.toolkit.fluxcd.io/name'));
    expect(verdicts((await gate({ 'app.yaml': yaml(owned, SETTINGS) }, { deployer })).outcome)).toEqual([expected]);
  });
});

describe('a policy in another target', () => {
  /** Each entry is a target, as `name: [cluster, objects]`. */
  const listed = (targets) => ({
    '.manifest-gate.yaml': stringify({
      targets: Object.entries(targets).map(([name, [cluster]]) => ({ name, paths: [`${name}.yaml`], cluster })),
    }),
    ...Object.fromEntries(Object.entries(targets).map(([name, [, objects]]) => [`${name}.yaml`, yaml(objects)])),
  });
  const inTargets = async (targets) => verdicts((await gate(listed(targets))).outcome);

  it.each([
    ['a', [ERROR]],
    ['b', []],
    [undefined, []],
  ])('holds only in its own cluster: a and %s', async (cluster, expected) => {
    expect(await inTargets({ rules: ['a', bound('pods', PINNED)], app: [cluster, WEB] })).toEqual(expected);
  });

  it('finds its binding, its params and the Namespace in further ones', async () => {
    const paramRef = { name: 'web', namespace: 'rules', parameterNotFoundAction: 'Deny' };
    const matchResources = { namespaceSelector: { matchLabels: { tier: 'prod' } } };
    const sizes = (size) => object('v1', 'ConfigMap', { data: { size } }, { namespace: 'rules' });
    const paramKind = { apiVersion: 'v1', kind: 'ConfigMap' };
    const targets = {
      policy: ['a', policy('deployments', 'object.spec.replicas >= int(params.data.size)', { paramKind })],
      binding: ['a', binding({ paramRef, matchResources })],
      params: ['a', sizes('2')],
      home: ['a', namespace({ tier: 'prod' })],
      app: ['a', WEB],
    };
    expect(await inTargets(targets)).toEqual([ERROR]);
    expect(await inTargets({ ...targets, home: ['a', namespace({ tier: 'dev' })] })).toEqual([]);
    expect(await inTargets({ ...targets, home: ['b', namespace({ tier: 'prod' })] })).toEqual([DOUBT]);
    expect(await inTargets({ ...targets, params: ['b', sizes('2')] })).toEqual([DOUBT]);
    expect(await inTargets({ ...targets, rival: ['a', sizes('1')] })).toEqual([DOUBT]);
    expect(await inTargets({ ...targets, rival: ['a', policy('deployments', 'true')] })).toEqual([DOUBT]);
  });

  it('does not soften a rule under policies by its binding', async () => {
    const files = listed({ lax: ['a', binding({ validationActions: ['Audit'] })], app: ['a', WEB] });
    const { outcome } = await gate(
      { ...files, 'rules.yaml': yaml(policy('pods', PINNED)) },
      { policies: 'rules.yaml' },
    );
    expect(verdicts(outcome)).toEqual([ERROR]);
  });

  it.each([
    ['new', [namespace()]],
    ['tightened', bound('pods', 'true')],
    ['now denying', [policy('pods', PINNED), binding({ validationActions: ['Warn'] })]],
  ])('blocks a change that leaves the workload alone, if it is %s', async (_, before) => {
    const files = (rules) => listed({ rules: ['a', rules], app: ['a', WEB] });
    expect(verdicts(await judgeChange(files(before), files(bound('pods', PINNED))))).toEqual([ERROR]);
  });

  describe('under Flux', () => {
    const kustomization = (name, settings) =>
      object(
        'kustomize.toolkit.fluxcd.io/v1',
        'Kustomization',
        {
          spec: {
            interval: '1h',
            prune: true,
            path: `./${name}`,
            sourceRef: { kind: 'GitRepository', name: 'flux-system' },
            ...settings,
          },
        },
        { name, namespace: 'flux-system' },
      );
    const files = (rules, app, settings = { dependsOn: [{ name: 'app' }] }) => ({
      'clusters/prod/sync.yaml': yaml(kustomization('app'), kustomization('rules', settings)),
      'rules/rules.yaml': yaml(rules),
      'app/app.yaml': yaml(namespace(), app),
    });
    const onCreate = bound('deployments', TEAM, { operations: ['CREATE'] });

    itWithTools('kustomize').each([
      [ERROR, 'its next Pod', bound('pods', PINNED, { operations: ['CREATE'] })],
      [ERROR, 'its next update', bound('deployments', TEAM)],
      [WARNING, 'only its creation', onCreate],
    ])('gives "%s" if it comes after the object and refuses %s', async (expected, _, rules) => {
      expect(verdicts((await gate(files(rules, WEB))).outcome)).toEqual([expected]);
    });

    itWithTools('kustomize')('only warns if its target is suspended', async () => {
      expect(verdicts((await gate(files(bound('pods', PINNED), WEB, { suspend: true }))).outcome)).toEqual([WARNING]);
    });

    itWithTools('kustomize')('has nothing to do with a file that nothing deploys', async () => {
      const stray = (rules, app, other) => gate({ ...files(rules, app), 'samples/other.yaml': yaml(other) });
      expect(verdicts((await stray(SETTINGS, WEB, bound('pods', PINNED))).outcome)).toEqual([]);
      expect(verdicts((await stray(bound('pods', PINNED), [], WEB)).outcome)).toEqual([]);
    });

    itWithTools('kustomize')('refuses an object that a change adds while it is in force', async () => {
      expect(verdicts(await judgeChange(files(onCreate, []), files(onCreate, WEB)))).toEqual([ERROR]);
    });
  });
});
