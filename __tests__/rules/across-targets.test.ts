import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const OFFLINE = { offline: true };
const object = (apiVersion, kind, name, rest = {}, metadata = { namespace: 'shop' }) =>
  writeYaml({ apiVersion, kind, metadata: { name, ...metadata }, ...rest });
const both = (...texts) => texts.join('---\n');
const sourceRef = { kind: 'GitRepository', name: 'flux-system' };
const flux = (name, more = {}) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, {
    spec: { interval: '1m', prune: true, sourceRef, path: `./${name}`, ...more },
  });
const argo = (name, destination = { name: 'in-cluster' }, syncPolicy = {}) =>
  object('argoproj.io/v1alpha1', 'Application', name, {
    spec: { source: { path: name }, destination: { namespace: 'shop', ...destination }, syncPolicy },
  });
const namespace = (labels = {}) => object('v1', 'Namespace', 'shop', {}, { labels });
const level = (mode, name) => ({ [`pod-security.kubernetes.io/${mode}`]: name });
const service = (name, port = {}, spec = {}) =>
  object('v1', 'Service', name, { spec: { ports: [{ port: 80, ...port }], ...spec } });
const exposed = (name) => service(name, { nodePort: 30080 }, { type: 'NodePort' });
const workload = (spec = {}, container = {}, name = 'web') =>
  object('apps/v1', 'Deployment', name, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name, image: 'example.com/web:1', ...container }], ...spec },
      },
    },
  });
const wanting = (name, more = {}) =>
  workload({}, { env: [{ name: 'A', valueFrom: { secretKeyRef: { name, key: 'token', ...more } } }] });
const secret = (name, key = 'token', metadata = {}) =>
  object('v1', 'Secret', name, { stringData: { [key]: 'x' } }, { namespace: 'shop', ...metadata });
const external = (name, target = {}) =>
  object('external-secrets.io/v1', 'ExternalSecret', name, { spec: { target, data: [{ secretKey: 'token' }] } });
const settings = (value, metadata = {}) =>
  object('v1', 'ConfigMap', 'settings', { data: { value } }, { namespace: 'shop', ...metadata });
const webhook = (resource, more = {}) =>
  object(
    'admissionregistration.k8s.io/v1',
    'ValidatingWebhookConfiguration',
    'guard',
    {
      webhooks: [
        {
          name: 'guard.example.com',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: { namespace: 'shop', name: 'guard' } },
          rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: [resource] }],
          ...more,
        },
      ],
    },
    {},
  );
const FILLER = object('v1', 'ConfigMap', 'filler');

/** One Flux cluster, in which `apps` waits for `infra`. */
const cluster = (infra, apps, ofInfra = {}) => ({
  'home/all.yaml': both(flux('infra', ofInfra), flux('apps', { dependsOn: [{ name: 'infra' }] })),
  'infra/all.yaml': infra,
  'apps/all.yaml': apps,
});
const listed = (targets, files) => ({ ...files, '.manifest-gate.yaml': writeYaml({ targets }) });

const ACROSS = /^(?:refs|webhook|pod-security)\/|removed-in-use|internal-error/;
const across = ({ diagnostics }) => diagnostics.filter(({ rule }) => ACROSS.test(rule));
const told = (outcome) =>
  across(outcome).map(({ location, severity, rule }) => `${location.file.split('/')[0]} ${severity} ${rule}`);
const audit = async (files, given = {}) => told((await gate(files, { ...OFFLINE, ...given })).outcome);
const change = async (before, after) => told(await judgeChange(before, after, OFFLINE));

describe('what only one object can have', () => {
  const ports = { 'infra/all.yaml': exposed('edge'), 'apps/all.yaml': exposed('web') };
  const conflict = (severity) => [expect.stringMatching(`${severity} refs/node-port-conflict`)];
  const named = (infra, apps) =>
    listed(
      Object.entries({ infra, apps }).map(([name, cluster]) => ({ name, paths: [name], cluster })),
      ports,
    );
  test.each([
    ['one root', cluster(exposed('edge'), exposed('web')), ['apps error refs/node-port-conflict']],
    ['a suspended target', cluster(exposed('edge'), exposed('web'), { suspend: true }), conflict('warning')],
    ['two roots', { ...ports, 'east/all.yaml': flux('infra'), 'west/all.yaml': flux('apps') }, []],
    ['two destinations', { ...ports, 'home/all.yaml': both(argo('infra'), argo('apps', { name: 'far' })) }, []],
    [
      'one destination of one root',
      { ...ports, 'home/all.yaml': both(argo('infra', { name: 'far' }), argo('apps', { name: 'far' })) },
      conflict('error'),
    ],
    [
      'one destination of two roots',
      { ...ports, 'east/all.yaml': argo('infra', { name: 'far' }), 'west/all.yaml': argo('apps', { name: 'far' }) },
      [],
    ],
    ['a file that nothing deploys', { ...cluster(exposed('edge'), FILLER), 'samples/web.yaml': exposed('web') }, []],
    ['one listed cluster', named('prod', 'prod'), conflict('error')],
    ['two listed clusters', named('dev', 'prod'), []],
  ])('%s', async (_, files, expected) => {
    expect(await audit(files)).toEqual(expected);
  });

  test('is reported by exactly one shard', async () => {
    const files = cluster(exposed('edge'), exposed('web'));
    const shards = await Promise.all([1, 2, 3].map((index) => audit(files, { shard: `${index}/3` })));
    expect(shards.flat()).toEqual(await audit(files));
  });
});

describeWithTools('a cluster that another deploys to', ['kustomize'], () => {
  test('is judged when only the settings of a deploying object change', async () => {
    const kubeConfig = { secretRef: { name: 'far' } };
    const hub = (suspend) => ({
      'home/all.yaml': both(flux('infra', { kubeConfig, suspend }), flux('apps', { kubeConfig })),
    });
    const directory = workspace({
      ...cluster(exposed('edge'), exposed('web')),
      ...Object.fromEntries(['infra', 'apps'].map((name) => [`${name}/kustomization.yaml`, 'resources: [all.yaml]\n'])),
      ...hub(true),
    });
    commitAll(directory);
    writeFiles(directory, hub(false));
    const host = hostIn(directory);
    const { outcome } = await run(await resolveOptions({ ...OFFLINE, base: 'HEAD' }, host), host, {
      maySkipUnchanged: true,
    });
    expect(told(outcome)).toEqual([expect.stringMatching('error refs/node-port-conflict')]);
  });
});

describe('Pod Security', () => {
  const host = workload({ hostPID: true });
  const [baseline, privileged] = ['baseline', 'privileged'].map((name) => namespace(level('enforce', name)));
  const managed = {
    syncOptions: ['CreateNamespace=true'],
    managedNamespaceMetadata: { labels: level('enforce', 'baseline') },
  };
  const pod = object('v1', 'Pod', 'once', { spec: { hostPID: true, containers: [{ name: 'a', image: 'a:1' }] } });
  test.each([
    ['the Namespace of an earlier target', cluster(baseline, host), 'apps error'],
    ['the Namespace of a later target', cluster(host, baseline), 'infra error'],
    ['a Pod that is there before the labels', cluster(pod, baseline), 'infra warning'],
    ['labels that another target leaves out', cluster(baseline, both(namespace(), host)), 'apps warning'],
    ['its own labels', cluster(namespace(), both(baseline, host)), 'apps error'],
    ['labels that contradict each other', cluster(privileged, both(baseline, host)), 'apps warning'],
    [
      'the labels that Argo CD sets',
      { 'home/all.yaml': argo('apps', undefined, managed), 'apps/all.yaml': host },
      'apps error',
    ],
  ])('goes by %s', async (_, files, expected) => {
    expect(await audit(files)).toEqual([`${expected} pod-security/host-namespaces`]);
  });

  test('leaves it to a webhook to add what a Pod lacks, and not to remove what it asks for', async () => {
    const mutating = webhook('pods').replace('Validating', 'Mutating');
    const found = await audit(cluster(both(namespace(level('enforce', 'restricted')), mutating), host));
    expect(found).toContain('apps warning pod-security/seccomp');
    expect(found.filter((one) => one.includes('error'))).toEqual(['apps error pod-security/host-namespaces']);
  });

  test('blocks a change that enforces what was only warned of, and points to it', async () => {
    const outcome = await judgeChange(
      cluster(namespace(level('warn', 'baseline')), host),
      cluster(baseline, host),
      OFFLINE,
    );
    expect(told(outcome)).toEqual(['apps error pod-security/host-namespaces']);
    expect(across(outcome)[0].related).toMatchObject([
      { location: { file: 'infra/all.yaml' }, message: 'the level is set here (the change edits this object)' },
    ]);
  });

  test('leaves an older breach to the base', async () => {
    expect(await change(cluster(baseline, host), cluster(both(baseline, FILLER), host))).toEqual([]);
  });
});

describe('what one target puts in force for another', () => {
  const large = workload({}, { resources: { limits: { cpu: '2' } } });
  const range = object('v1', 'LimitRange', 'limits', { spec: { limits: [{ type: 'Container', max: { cpu: '1' } }] } });
  const admission = (kind, spec) => object('admissionregistration.k8s.io/v1', kind, 'never', { spec }, {});
  const resourceRules = [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['*'], resources: ['deployments'] }];
  const policy = both(
    admission('ValidatingAdmissionPolicy', {
      matchConstraints: { resourceRules },
      validations: [{ expression: 'false' }],
    }),
    admission('ValidatingAdmissionPolicyBinding', { policyName: 'never', validationActions: ['Deny'] }),
  );
  const ofAdmission = ({ diagnostics }) => diagnostics.filter(({ rule }) => /^(?:admission|policy)\//.test(rule));
  const severities = async (files) => ofAdmission((await gate(files, OFFLINE)).outcome).map(({ severity }) => severity);

  describe.each([
    ['a LimitRange', range],
    ['a policy', policy],
  ])('%s', (_, text) => {
    test('blocks the change that adds it, in one shard too', async () => {
      const judge = (given) =>
        judgeChange(cluster(FILLER, large), cluster(both(FILLER, text), large), { ...OFFLINE, ...given });
      const expected = [
        {
          severity: 'error',
          targets: ['apps'],
          related: [{ location: { file: 'infra/all.yaml' }, message: expect.stringContaining('the change adds') }],
        },
      ];
      expect(ofAdmission(await judge())).toMatchObject(expected);
      expect([await judge({ shard: '1/2' }), await judge({ shard: '2/2' })].flatMap(ofAdmission)).toMatchObject(
        expected,
      );
    });

    test('gives a warning from a suspended target, and nothing from a sample', async () => {
      expect(await severities(cluster(text, large, { suspend: true }))).toEqual(['warning']);
      expect(await severities({ ...cluster(FILLER, large), 'samples/all.yaml': text })).toEqual([]);
    });

    test.each([
      ['dev/all.yaml', 'prod/web.yaml', 'warning'],
      ['k8s/limits-staging.yaml', 'k8s/web-production.yaml', 'warning'],
      ['examples/all.yaml', 'deploy/web.yaml', 'warning'],
      ['examples/one/all.yaml', 'examples/two/web.yaml', 'warning'],
      ['examples/one/all.yaml', 'examples/one/apps/web.yaml', 'error'],
      ['common/all.yaml', 'prod/web.yaml', 'error'],
      ['prod/all.yaml', 'production/web.yaml', 'error'],
      ['k8s/dev-limits.yaml', 'k8s/test-web.yaml', 'error'],
    ])('in the plain file %s gives %s the level %s', async (own, other, expected) => {
      const files = { [own]: text, [other]: large };
      expect(await severities(files)).toEqual([expected]);
      expect(await severities(listed([{ name: 'all', paths: [own, other] }], files))).toEqual(['error']);
    });

    test.each([
      ['dev', 'prod', 'apps', 'warning'],
      ['east', 'west', 'infra', 'warning'],
      ['east', 'west', 'apps', 'error'],
    ])('from home/%s.yaml gives what home/%s.yaml deploys as %s the level %s', async (own, other, name, expected) => {
      const files = {
        [`home/${own}.yaml`]: flux('infra'),
        [`home/${other}.yaml`]: flux(name, { path: './apps' }),
        'infra/all.yaml': text,
        'apps/all.yaml': large,
      };
      expect(await severities(files)).toEqual([expected]);
    });
  });
});

describe('a new rule for Pods', () => {
  const spec = { hostPID: true, restartPolicy: 'Never', containers: [{ name: 'a', image: 'a:1' }] };
  const job = (more = {}) => object('batch/v1', 'Job', 'once', { spec: { template: { spec }, ...more } });
  const admission = (kind, spec) => object('admissionregistration.k8s.io/v1', kind, 'never', { spec }, {});
  const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }];
  const policy = both(
    admission('ValidatingAdmissionPolicy', {
      matchConstraints: { resourceRules },
      validations: [{ expression: 'false' }],
    }),
    admission('ValidatingAdmissionPolicyBinding', { policyName: 'never', validationActions: ['Deny'] }),
  );
  describe.each([
    ['Pod Security', namespace(level('enforce', 'baseline'))],
    ['a policy', both(namespace(), policy)],
  ])('by %s', (_, rule) => {
    test.each([
      ['a Job that has run', job(), job(), 'warning'],
      ['a stored Pod', object('v1', 'Pod', 'once', { spec }), object('v1', 'Pod', 'once', { spec }), 'warning'],
      ['a new Job', FILLER, job(), 'error'],
      ['a Job that is resumed', job({ suspend: true }), job(), 'error'],
      ['a Job that expires', job({ ttlSecondsAfterFinished: 5 }), job({ ttlSecondsAfterFinished: 5 }), 'error'],
    ])('on %s', async (_, before, after, expected) => {
      const { diagnostics } = await judgeChange(cluster(namespace(), before), cluster(rule, after), OFFLINE);
      const found = diagnostics.filter(({ rule }) => /^(?:pod-security|policy)\//.test(rule));
      expect(found.map(({ severity }) => severity)).toEqual([expected]);
    });
  });
});

describe('references', () => {
  const ingress = (number) =>
    object('networking.k8s.io/v1', 'Ingress', 'web', {
      spec: { defaultBackend: { service: { name: 'web', port: { number } } } },
    });
  const selecting = (app, port) => service('front', port, { selector: { app } });
  const listening = workload({}, { ports: [{ name: 'http', containerPort: 80 }] }, 'storefront');
  const account = (namespace) => object('v1', 'ServiceAccount', 'runner', {}, { namespace });
  test.each([
    ['a key that is there', secret('login'), wanting('login'), undefined],
    ['a key that is not', secret('login', 'other'), wanting('login'), 'missing-key'],
    ['a key that another target adds', external('login'), both(secret('login', 'other'), wanting('login')), undefined],
    ['a slip', secret('login'), wanting('logn'), 'misspelt-name'],
    [
      'a name that is near one in use',
      both(secret('login'), wanting('login').replaceAll('web', 'api')),
      wanting('logn'),
      undefined,
    ],
    ['a near name beside a produced one', external('logins'), both(secret('login'), wanting('logins')), undefined],
    ['a Secret in another namespace', secret('login', 'token', { namespace: 'far' }), wanting('login'), undefined],
    ['an account in another namespace', account('far'), workload({ serviceAccountName: 'runner' }), 'wrong-namespace'],
    ['a ConfigMap for a Secret', settings('a'), wanting('settings'), 'wrong-kind'],
    ['a port that is there', service('web'), ingress(80), undefined],
    ['a port that is not', service('web'), ingress(81), 'missing-port'],
    ['Pods that are there', listening, selecting('storefront'), undefined],
    ['Pods that nearly match', listening, selecting('storefrnt'), 'unmatched-selector'],
    ['Pods without the port', listening, selecting('storefront', { targetPort: 'web' }), 'missing-target-port'],
  ])('%s', async (_, infra, apps, rule) => {
    expect(await audit(cluster(infra, apps))).toEqual(rule ? [`apps warning refs/${rule}`] : []);
  });
});

describe('webhooks', () => {
  const backend = (name, port) => both(service(name, { port }, { selector: { app: 'web' } }), workload());
  const optIn = webhook('pods', { namespaceSelector: { matchLabels: { guarded: 'yes' } } });
  test.each([
    [
      'a Service in another target',
      backend('guard', 443),
      both(namespace(), workload({}, {}, 'api'), webhook('nodes')),
      undefined,
    ],
    ['a near name there', backend('guards', 443), webhook('nodes'), 'missing-service'],
    ['a port that it lacks', backend('guard', 80), webhook('nodes'), 'missing-port'],
    [
      'a Namespace that opts in',
      both(namespace({ guarded: 'yes' }), backend('guard', 443)),
      optIn,
      'blocks-own-backend',
    ],
    ['a Namespace that does not', both(namespace(), backend('guard', 443)), optIn, undefined],
  ])('%s', async (_, infra, apps, rule) => {
    expect(await audit(cluster(infra, apps))).toEqual(rule ? [`apps warning webhook/${rule}`] : []);
  });
});

describe('two owners', () => {
  const marked = (mark) => settings('b', { annotations: { 'kustomize.toolkit.fluxcd.io/ssa': mark } });
  const applications = (syncOptions) => ({
    'home/all.yaml': both(...['infra', 'apps'].map((name) => argo(name, undefined, { syncOptions }))),
    'infra/all.yaml': settings('a'),
    'apps/all.yaml': settings('a'),
  });
  const owners = (severity) => (severity ? [expect.stringMatching(`${severity} refs/two-owners`)] : []);
  test.each([
    ['Kustomizations that differ', cluster(settings('a'), settings('b')), 'warning'],
    ['Kustomizations that agree', cluster(settings('a'), settings('a')), undefined],
    ['a Namespace', cluster(namespace({ a: 'b' }), namespace()), undefined],
    ['ssa: merge', cluster(settings('a'), marked('merge')), undefined],
    ['ssa: IfNotPresent', cluster(settings('a'), marked('IfNotPresent')), undefined],
    [
      'a root that is applied by hand',
      { ...cluster(settings('a'), FILLER), 'home/copy.yaml': settings('b') },
      undefined,
    ],
    ['Applications', applications([]), 'warning'],
    ['Applications that fail on it', applications(['FailOnSharedResource=true']), 'error'],
    ['partial manifests', applications(['ServerSideApply=true', 'Validate=false']), undefined],
  ])('%s', async (_, files, severity) => {
    expect(await audit(files)).toEqual(owners(severity));
  });

  describeWithTools('releases', ['helm'], () => {
    const chart = (file) => ({
      'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
      [`chart/${file}`]: settings('a'),
    });
    const releases = (spec) => ({
      ...chart('templates/a.yaml'),
      'home/all.yaml': both(
        ...['one', 'two'].map((name) =>
          object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', name, {
            spec: { chart: { spec: { chart: './chart', sourceRef } }, ...spec },
          }),
        ),
      ),
    });
    const byHelm = (file, names = ['one', 'two']) =>
      listed(
        names.map((release, index) => ({
          name: `t${index}`,
          chart: 'chart',
          release,
          deployer: 'helm',
          cluster: 'prod',
        })),
        chart(file),
      );
    const strict = { disableTakeOwnership: true };
    test.each([
      ['of Flux', releases({}), 'warning'],
      ['of Flux that take nothing over', releases({ install: strict, upgrade: strict }), 'error'],
      ['of Helm', byHelm('templates/a.yaml'), 'error'],
      ['that are one', byHelm('templates/a.yaml', ['one', 'one']), undefined],
      ['with the same crds/', byHelm('crds/a.yaml'), undefined],
    ])('%s', async (_, files, severity) => {
      expect(await audit(files)).toEqual(owners(severity));
    });
  });
});

describe('a removal', () => {
  const IN_USE = ['apps warning update/removed-in-use'];
  const user = wanting('login');
  const custom = object('example.com/v1', 'Widget', 'one', { spec: { secret: 'login' } });
  const definition = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'widgets.example.com',
    {
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: 'Widget', plural: 'widgets' },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
          },
        ],
      },
    },
    {},
  );
  const substituting = flux('more', { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'login' }] } });
  const certificate = object('cert-manager.io/v1', 'Certificate', 'web', {
    spec: { secretName: 'tls', issuerRef: { kind: 'ClusterIssuer', name: 'acme' } },
  });
  const creating = argo('elsewhere', undefined, { syncOptions: ['CreateNamespace=true'] });
  const kept = secret('login', 'token', { annotations: { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' } });
  test.each([
    ['of a Secret', secret('login'), FILLER, user, IN_USE],
    ['of its producer', external('login'), FILLER, user, IN_USE],
    ['of a producer that leaves it', external('login', { creationPolicy: 'Orphan' }), FILLER, user, []],
    ['by a new name for the product', external('login'), external('login', { name: 'other' }), user, IN_USE],
    ['in favour of a producer', secret('login'), external('login'), user, []],
    ['in favour of an unknown controller', secret('login'), custom, user, []],
    ['of what is marked to stay', kept, FILLER, user, []],
    ['of what is optional', secret('login'), FILLER, wanting('login', { optional: true }), []],
    ['of a key', secret('login'), secret('login', 'other'), user, ['apps warning refs/missing-key']],
    ['of what Flux substitutes from', secret('login'), FILLER, substituting, IN_USE],
    ['of an issuer', object('cert-manager.io/v1', 'ClusterIssuer', 'acme', {}, {}), FILLER, certificate, IN_USE],
    ['in favour of a name that is filled in later', secret('login'), secret(`\${NAME}`), user, []],
    ['in favour of a name that cannot be the same', secret('login'), secret(`old-\${NAME}`), user, IN_USE],
    [
      'of a Namespace',
      namespace(),
      object('v1', 'Namespace', 'other', {}, {}),
      FILLER,
      ['home warning update/removed-in-use'],
    ],
    ['of a Namespace that Argo CD makes again', namespace(), creating, FILLER, []],
    ['of a CRD', definition, FILLER, custom, IN_USE],
  ])('%s', async (_, before, after, apps, expected) => {
    expect(await change(cluster(before, apps), cluster(after, apps))).toEqual(expected);
  });

  const before = cluster(secret('login'), user);
  test.each([
    ['that is a move', before, cluster(FILLER, both(secret('login'), user)), []],
    [
      'that nothing prunes',
      cluster(secret('login'), user, { prune: false }),
      cluster(FILLER, user, { prune: false }),
      [],
    ],
    ['of a whole target', before, { 'home/all.yaml': flux('apps'), 'apps/all.yaml': user }, IN_USE],
    ['within one target', { 'apps/a.yaml': secret('login'), 'apps/b.yaml': user }, { 'apps/b.yaml': user }, IN_USE],
    [
      'from another cluster',
      ...[secret('login'), FILLER].map((infra) => ({
        'home/all.yaml': both(argo('infra'), argo('apps', { name: 'far' })),
        'infra/all.yaml': infra,
        'apps/all.yaml': user,
      })),
      [],
    ],
  ])('%s', async (_, from, to, expected) => {
    expect(await change(from, to)).toEqual(expected);
  });
});
