import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';

const API = 'policies.kyverno.io/v1';
const PINNED = "object.spec.containers.all(c, image(c.image).tag() == '2')";
const TEAM = "'team' in object.metadata.?labels.orValue({})";
const ERROR = 'error policy/mine';
const WARNING = 'warning policy/mine';
const NOTICE = 'notice policy/mine';
const DOUBT = 'notice policy/not-checked';
const GIVEN = { paths: 'app.yaml', policies: 'policies' };

const yaml = (...objects) => objects.map((one) => stringify(one, { aliasDuplicateObjects: false })).join('---\n');
const object = (apiVersion, kind, rest, metadata) => ({
  apiVersion,
  kind,
  metadata: { name: 'web', namespace: 'shop', ...metadata },
  ...rest,
});
const matching = (resource, rest) => ({
  resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources: [resource] }],
  ...rest,
});
const policy = (resource, expressions, spec) => ({
  apiVersion: API,
  kind: 'ValidatingPolicy',
  metadata: { name: 'mine' },
  spec: {
    matchConstraints: matching(resource),
    validations: [expressions].flat().map((expression) => ({ expression })),
    ...spec,
  },
});
const when = (expression) => ({ matchConditions: [{ name: 'when', expression }] });
const exception = (condition, spec) =>
  object(API, 'PolicyException', {
    spec: { policyRefs: [{ name: 'mine', kind: 'ValidatingPolicy' }], ...when(condition), ...spec },
  });

const template = (container, spec) => ({
  metadata: { labels: { app: 'web' } },
  spec: { containers: [{ name: 'web', image: 'example.com/web:1', ...container }], ...spec },
});
const deployment = (spec, metadata) =>
  object(
    'apps/v1',
    'Deployment',
    { spec: { selector: { matchLabels: { app: 'web' } }, template: template(), ...spec } },
    metadata,
  );
const settings = (metadata, data = { size: 'large' }) => object('v1', 'ConfigMap', { data }, metadata);
const KYVERNO = { name: 'kyverno', namespace: 'security', labels: { team: 'a' } };
const config = (data) => settings(KYVERNO, { enableDefaultRegistryMutation: 'true', ...data });
const controller = (...args) =>
  deployment({ template: template({ name: 'kyverno', image: 'kyverno:2', args }) }, KYVERNO);

const WEB = deployment();
const SETTINGS = settings();
const LABELLED = policy('configmaps', TEAM);
const CRON_JOB = object('batch/v1', 'CronJob', {
  spec: { schedule: '@daily', jobTemplate: { spec: { template: template({}, { restartPolicy: 'Never' }) } } },
});

const ofPolicies = ({ diagnostics }) =>
  diagnostics.filter(({ rule }) => /^(policy\/|kyverno\/|pod-security\/|gate\/internal)/.test(rule));
const verdicts = (outcome) => ofPolicies(outcome).map(({ severity, rule }) => `${severity} ${rule}`);
const judged = async (...objects) => (await gate({ 'app.yaml': yaml(...objects) })).outcome;
const found = async (...objects) => verdicts(await judged(...objects));
const files = (policies, objects) => ({ 'policies/mine.yaml': yaml(...policies), 'app.yaml': yaml(...objects) });

describe('a ValidatingPolicy', () => {
  it("is invalid with a ClusterPolicy's action, and not taken for an audit", async () => {
    const enforcing = policy('configmaps', TEAM, { validationActions: ['Enforce'] });
    expect((await found(enforcing, SETTINGS)).sort()).toEqual(['error kyverno/invalid-policy', DOUBT]);
  });

  it("says why a Pod's name is not there in a Deployment", async () => {
    const { diagnostics } = await judged(policy('pods', "object.metadata.name != 'a'"), WEB);
    expect(diagnostics.find(({ rule }) => rule === 'policy/mine').help).toContain('on the Pod template too');
  });

  it.each([
    [{}, [ERROR]],
    [{ validationActions: ['Warn', 'Audit'] }, [WARNING]],
    [{ validationActions: ['Audit'] }, [NOTICE]],
    [{ evaluation: { admission: { enabled: false } } }, [NOTICE]],
    [{ evaluation: { admission: { enabled: false }, background: { enabled: false } } }, []],
    [{ evaluation: { mode: 'JSON' } }, []],
    [when("object.metadata.name != 'web'"), []],
    [when('oldObject != null'), []],
    [{ ...when("object.absent == 'a'"), failurePolicy: 'Ignore' }, []],
    [{ ...when("object.absent == 'a'"), validationActions: ['Audit'] }, [WARNING]],
    [{ validations: [] }, [DOUBT]],
  ])('with %j gives %j', async (spec, expected) => {
    expect(await found(policy('configmaps', TEAM, spec), SETTINGS)).toEqual(expected);
  });

  it.each(['v1alpha1', 'v1beta1'])('is run in version %s', async (version) => {
    expect(await found({ ...LABELLED, apiVersion: `policies.kyverno.io/${version}` }, SETTINGS)).toEqual([ERROR]);
  });

  it('holds an error in a validation against the object, unless the API server runs it', async () => {
    const lax = (spec) => policy('configmaps', "object.absent == 'a'", { failurePolicy: 'Ignore', ...spec });
    expect(await found(lax(), SETTINGS)).toEqual([ERROR]);
    expect(await found(lax({ autogen: { validatingAdmissionPolicy: { enabled: true } } }), SETTINGS)).toEqual([]);
  });

  it('says nothing of an expression that counts on an earlier one', async () => {
    const guarded = policy('configmaps', ['has(object.data.tier)', "object.data.tier == 'a'"]);
    expect(await found(guarded, SETTINGS)).toEqual([ERROR]);
  });

  it('sees an empty oldObject, and the object in the request', async () => {
    const sized = policy('configmaps', ['size(oldObject) == 0', "request.object.data.size == 'small'"]);
    expect(ofPolicies(await judged(sized, SETTINGS))).toMatchObject([{ path: 'data.size' }]);
  });

  it('judges an update against the base', async () => {
    const fixed = policy('configmaps', "request.operation == 'CREATE' || object.data == oldObject.data");
    const [before, after] = [SETTINGS, settings({}, { size: 'small' })].map((one) => ({
      'app.yaml': yaml(fixed, one),
    }));
    expect(verdicts(await judgeChange(before, after))).toEqual([ERROR]);
  });

  it('judges the objects that do not lead it to the cluster, and counts the others', async () => {
    const lookup = "resource.Get('v1', 'configmaps', 'shop', 'sizes').data.most == object.data.size";
    const mixed = policy('configmaps', `has(object.data.size) && (object.data.size == 'small' || ${lookup})`);
    const outcome = await judged(
      mixed,
      SETTINGS,
      settings({ name: 'a' }, { size: 'small' }),
      settings({ name: 'b' }, { tier: 'a' }),
    );
    expect(verdicts(outcome).sort()).toEqual([ERROR, DOUBT]);
    expect(outcome.unchecked).toContainEqual(expect.objectContaining({ subject: 'ConfigMap (v1)', objects: 1 }));
  });

  it('judges nothing while it does not compile', async () => {
    const broken = policy('configmaps', [TEAM, 'object.immutable']);
    expect((await found(broken, SETTINGS)).sort()).toEqual(['error kyverno/invalid-policy', DOUBT]);
  });

  it.each([
    ['shop', 'shop', [ERROR]],
    ['shop', 'other', []],
    ['shop', undefined, [DOUBT]],
    [undefined, undefined, [ERROR]],
  ])('of the namespace %s, for an object in %s, gives %j', async (home, namespace, expected) => {
    const own = { ...LABELLED, kind: 'NamespacedValidatingPolicy', metadata: { name: 'mine', namespace: home } };
    expect(await found(own, settings({ namespace }))).toEqual(expected);
  });

  it('lends no function to a ValidatingAdmissionPolicy', async () => {
    const native = { ...policy('pods', PINNED), apiVersion: 'admissionregistration.k8s.io/v1' };
    const { diagnostics } = await judged({ ...native, kind: 'ValidatingAdmissionPolicy' });
    expect(diagnostics.map(({ rule }) => rule)).toEqual(['builtin/invalid-expression']);
  });
});

describe('a ValidatingPolicy for Pods', () => {
  it.each([
    [WEB, PINNED, 'spec.template.spec.containers[0].image'],
    [WEB, TEAM, 'spec.template.metadata.labels.team'],
    [deployment({ replicas: 0 }), PINNED, 'spec.template.spec.containers[0].image'],
    [CRON_JOB, PINNED, 'spec.jobTemplate.spec.template.spec.containers[0].image'],
  ])('refuses the workload once, at its template (%#)', async (workload, expression, path) => {
    const [finding, ...others] = ofPolicies(await judged(policy('pods', expression), workload));
    expect([finding.severity, finding.path, others]).toEqual(['error', path, []]);
    expect(finding.message).not.toContain('Pods fail');
  });

  it.each([
    { autogen: { podControllers: { controllers: ['cronjobs'] } } },
    { autogen: { podControllers: { controllers: [] } } },
    { matchConstraints: matching('pods', { objectSelector: { matchLabels: { app: 'web' } } }) },
  ])("refuses only a Deployment's Pods with %j", async (spec) => {
    expect(ofPolicies(await judged(policy('pods', PINNED, spec), WEB))).toMatchObject([
      { severity: 'error', message: expect.stringContaining("the Deployment's Pods fail") },
    ]);
  });

  it("reads a workload's template in its conditions, and the workload's own namespace", async () => {
    const conditional = (app) =>
      policy('pods', PINNED, when(`object.metadata.labels.app == '${app}' && object.metadata.namespace == 'shop'`));
    expect(await found(conditional('web'), deployment({ replicas: 0 }))).toEqual([ERROR]);
    expect(await found(conditional('other'), WEB)).toEqual([]);
  });
});

describe("Kyverno's installation", () => {
  const NOT_SHOP = { key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['shop'] };
  const release = (spec) =>
    object(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      { spec: { interval: '1h', chartRef: { kind: 'OCIRepository', name: 'kyverno' }, ...spec } },
      KYVERNO,
    );

  it.each([
    ['kube-system', [], []],
    ['kyverno', [], []],
    [undefined, [], [ERROR]],
    ['kube-system', [config({ resourceFilters: '[Event,*,*]' })], [ERROR]],
    ['shop', [config({ resourceFilters: '[Event,*,*] [*/*,sh?p,*]' })], []],
    ['shop', [config({ resourceFilters: '[v1/ConfigMap,*,w*]' })], []],
    ['shop', [config({ resourceFilters: '[ConfigMap/?*,*,*][ConfigMap,shop,other]' })], [ERROR]],
    ['shop', [config({ webhooks: JSON.stringify({ namespaceSelector: { matchExpressions: [NOT_SHOP] } }) })], []],
    [undefined, [config({ resourceFilters: '[*/*,security,*]' })], [ERROR]],
    [undefined, [config({ resourceFilters: '[*/*,shop,*]' })], [WARNING]],
    ['shop', [config({ excludeGroups: 'system:nodes' })], [ERROR]],
    ['shop', [config({ excludeUsernames: 'system:serviceaccount:flux-system:*' })], [WARNING]],
    ['security', [release()], []],
    ['shop', [release()], [ERROR]],
    ['shop', [release({ values: { config: { resourceFiltersIncludeNamespaces: ['shop'] } } })], [WARNING]],
  ])('for an object in %s (%#)', async (namespace, installation, expected) => {
    const outcome = await gate(
      { 'app.yaml': yaml(LABELLED, settings({ namespace }), ...installation) },
      { offline: 'true' },
    );
    expect(verdicts(outcome.outcome)).toEqual(expected);
  });

  it('can exempt the controllers that make Pods', async () => {
    const ofPods = policy('pods', PINNED, { autogen: { podControllers: { controllers: [] } } });
    expect(await found(ofPods, WEB, config({ excludeGroups: 'system:serviceaccounts:kube-system' }))).toEqual([]);
  });
});

describe('a PolicyException', () => {
  const ON = controller('--enablePolicyException=true');
  const WEB_ONLY = exception("object.metadata.name == 'web'");

  it.each([
    [[WEB_ONLY], [DOUBT]],
    [[WEB_ONLY, ON], []],
    [[WEB_ONLY, controller('--enablePolicyException=true', '--exceptionNamespace=security')], [DOUBT]],
    [[WEB_ONLY, controller('--enablePolicyException=false')], [ERROR]],
    [[exception("object.metadata.name == 'other'"), ON], [ERROR]],
    [[exception('true', { policyRefs: [{ name: 'other', kind: 'ValidatingPolicy' }] }), ON], [ERROR]],
    [[exception('true', { expiresAt: '2030-01-01T00:00:00Z' }), ON], [DOUBT]],
    [[exception("request.userInfo.username == 'a'"), ON], [DOUBT]],
  ])('leaves what it may apply to (%#)', async (objects, expected) => {
    expect(await found(LABELLED, SETTINGS, ...objects)).toEqual(expected);
  });

  it.each([
    [{ images: ['example.com/web:1'] }, [ON], []],
    [{ images: ['example.com/web:1'] }, [], [DOUBT]],
    [{ images: ['example.com/other:1'] }, [], [ERROR]],
    [{ allowedValues: ['web'] }, [ON], []],
  ])('hands %j to the policy', async (spec, installation, expected) => {
    const test = "c.image.endsWith(':2') || c.image in exceptions.allowedImages || c.name in exceptions.allowedValues";
    const lenient = policy('pods', `object.spec.containers.all(c, ${test})`);
    expect(await found(lenient, WEB, exception('true', spec), ...installation)).toEqual(expected);
  });

  it("does not cover a workload's Pods unless it matches them", async () => {
    const outcome = await judged(policy('pods', PINNED), WEB, exception("object.kind == 'Deployment'"), ON);
    expect(ofPolicies(outcome)).toMatchObject([{ severity: 'error', message: expect.stringContaining('Pods fail') }]);
  });

  it('has a good object refused if its condition ends in an error', async () => {
    const careless = exception("object.metadata.labels.team == 'a'");
    expect(await found(policy('configmaps', 'true'), SETTINGS, careless, ON)).toEqual([ERROR]);
    expect(await found(policy('configmaps', 'true'), SETTINGS, careless)).toEqual([]);
  });
});

describe('a mutation of Kyverno', () => {
  const mutating = (field, resource = 'pods') => ({
    ...policy(resource, []),
    kind: 'MutatingPolicy',
    spec: {
      matchConstraints: matching(resource),
      mutations: [{ patchType: 'ApplyConfiguration', applyConfiguration: { expression: `Object{${field}: ''}` } }],
    },
  });
  const older = (rule) => ({
    apiVersion: 'kyverno.io/v1',
    kind: 'ClusterPolicy',
    metadata: { name: 'older' },
    spec: { rules: [{ name: 'a', match: { any: [{ resources: { kinds: ['Pod'] } }] }, ...rule }] },
  });

  it.each([
    [mutating('image'), [DOUBT]],
    [mutating('tolerations'), [ERROR]],
    [mutating('image', 'secrets'), [ERROR]],
    [older({ mutate: { patchStrategicMerge: { spec: { containers: [{ image: 'a:2' }] } } } }), [DOUBT]],
    [older({ verifyImages: [{ imageReferences: ['*'] }] }), [DOUBT, DOUBT]],
  ])("for Pods may mend a workload's template (%#)", async (mutation, expected) => {
    expect(await found(policy('pods', PINNED), WEB, mutation)).toEqual(expected);
  });

  it('may mend what Pod Security refuses', async () => {
    const labels = { 'pod-security.kubernetes.io/enforce': 'baseline' };
    const objects = [
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels } },
      deployment({ template: template({}, { hostPID: true }) }),
    ];
    expect(await found(...objects, mutating('image'))).toEqual(['error pod-security/host-namespaces']);
    expect(await found(...objects, mutating('hostPID'))).toEqual(['warning pod-security/host-namespaces']);
  });
});

describe('a ValidatingPolicy under policies', () => {
  const GUARDED = { ...GIVEN, trust: 'facts' };
  const ALL = exception('true');
  const named = async (policies, objects) => verdicts((await gate(files(policies, objects), GIVEN)).outcome);

  it('is a rule for the files, in any namespace', async () => {
    expect(await named([LABELLED], [settings({ namespace: 'kube-system' })])).toEqual([ERROR]);
  });

  it('heeds an exception beside it, for a workload and its Pods', async () => {
    const forWeb = exception("object.kind == 'Deployment' && object.metadata.name == 'web'");
    expect(await named([policy('pods', PINNED)], [WEB])).toEqual([ERROR]);
    expect(await named([policy('pods', PINNED), forWeb], [WEB])).toEqual([]);
  });

  it('can be named in the config file', async () => {
    const given = { ...files([LABELLED], [SETTINGS]), '.manifest-gate.yaml': 'rules: {policy/mine: warning}' };
    expect(verdicts((await gate(given, GIVEN)).outcome)).toEqual([WARNING]);
  });

  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'string' } } } };
  const REFUSING_CRD = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'validatingpolicies.policies.kyverno.io' },
    spec: {
      group: 'policies.kyverno.io',
      scope: 'Cluster',
      names: { kind: 'ValidatingPolicy', plural: 'validatingpolicies' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };

  it.each([
    ['an exception beside it', [LABELLED, ALL], []],
    ['an exception in the cluster', [LABELLED], [ALL, controller('--enablePolicyException=true')]],
    ['a filter', [LABELLED], [config({ resourceFilters: '[*,*,*]' })]],
    ['a milder action', [policy('configmaps', TEAM, { validationActions: ['Audit'] })], []],
    ['a CRD that refuses it', [LABELLED], [REFUSING_CRD]],
  ])('is not loosened by a change that adds %s', async (_, policies, objects) => {
    const before = files([LABELLED], [WEB]);
    const outcome = await judgeChange(before, files(policies, [WEB, SETTINGS, ...objects]), GUARDED);
    expect(verdicts(outcome)).toContain(ERROR);
  });

  it('heeds an exception that the base has in the cluster', async () => {
    const outcome = await judgeChange(files([LABELLED], [ALL]), files([LABELLED], [ALL, SETTINGS]), GUARDED);
    expect(verdicts(outcome)).toEqual([DOUBT]);
  });
});

describe('a policy that the gate cannot run', () => {
  const older = (name, rule) =>
    object('kyverno.io/v1', 'Policy', { spec: { rules: [{ name: 'a', ...rule }] } }, { name });
  const constraint = (kind) => ({
    apiVersion: 'constraints.gatekeeper.sh/v1beta1',
    kind,
    metadata: { name: kind.toLowerCase() },
  });

  it('is named in one notice for each engine', async () => {
    const policies = [older('a', { validate: {} }), older('b', { verifyImages: [] }), older('c', { generate: {} })];
    const outcome = await judged(...policies, constraint('Labels'), constraint('Probes'), WEB);
    expect(ofPolicies(outcome).map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
      'notice: no object was checked against 2 older Kyverno policies: a and b',
      'notice: no object was checked against 2 Gatekeeper constraints: labels and probes',
    ]);
  });

  it('is named again for a change that edits an object, and not for one that only removes some', async () => {
    const beside = (...objects) => ({ 'old.yaml': yaml(older('a', { validate: {} })), 'app.yaml': yaml(...objects) });
    expect(verdicts(await judgeChange(beside(WEB), beside(deployment({ replicas: 2 }))))).toEqual([DOUBT]);
    expect(verdicts(await judgeChange(beside(WEB, SETTINGS), beside(WEB)))).toEqual([]);
  });

  it('counts the objects that an ImageValidatingPolicy matches', async () => {
    const outcome = await judged({ ...policy('pods', 'false'), kind: 'ImageValidatingPolicy' }, WEB, SETTINGS);
    expect(ofPolicies(outcome)).toMatchObject([{ severity: 'notice', message: expect.stringContaining('1 object') }]);
  });
});
