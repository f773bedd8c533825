import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

const API = 'admissionregistration.k8s.io/v1';
const EVERYTHING = { apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'] };
const GIVEN = { paths: 'app.yaml', policies: 'policies' };

function policy(expression, { validation, ...spec } = {}) {
  return stringify({
    apiVersion: API,
    kind: 'ValidatingAdmissionPolicy',
    metadata: { name: 'mine' },
    spec: { matchConstraints: { resourceRules: [EVERYTHING] }, validations: [{ expression, ...validation }], ...spec },
  });
}

function binding(spec) {
  const bound = { policyName: 'mine', validationActions: ['Deny'], ...spec };
  return `---\n${stringify({ apiVersion: API, kind: 'ValidatingAdmissionPolicyBinding', metadata: { name: 'mine' }, spec: bound })}`;
}

async function judged(policies, app, others = {}) {
  return (await gate({ 'policies/mine.yaml': policies, 'app.yaml': app, ...others }, GIVEN)).outcome;
}

const SETTINGS = configMap('settings', 'data:\n  size: large\n');
const SMALL = policy("object.data.size == 'small'");
const POD = `apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: a, image: 'example.com/a:1'}
    - {name: b, image: 'other.test/b:1'}
    - {name: c, image: 'example.com/c:1'}
`;

describe('a policy under policies', () => {
  it.each([
    ['error', 'schema/unknown-field'],
    ['off', 'policy/mine'],
  ])('leaves a misspelt field to its own rule, if that is set to %s', async (level, expected) => {
    const config = { '.manifest-gate.yaml': `rules: {schema/unknown-field: ${level}}` };
    const { diagnostics } = await judged(SMALL, SETTINGS.replace('\ndata:', '\ndataa:'), config);
    expect(diagnostics.map(({ rule }) => rule)).toEqual([expected]);
  });

  it.each([
    ['{}', []],
    ['{other: a}', ['app.yaml:3 error policy/mine']],
  ])("sees its template's labels on a Job whose own are %s", async (labels, expected) => {
    const template = '{metadata: {labels: {team: a}}, spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}';
    const job = `apiVersion: batch/v1\nkind: Job\nmetadata: {name: a, labels: ${labels}}\nspec: {template: ${template}}\n`;
    expect(briefly(await judged(policy("'team' in object.metadata.labels"), job))).toEqual(expected);
  });

  it.each([
    ['', 'error'],
    [binding({ validationActions: ['Warn', 'Audit'] }), 'warning'],
    [binding({ validationActions: ['Audit'] }), 'notice'],
  ])('takes its severity from its binding (%#)', async (bound, severity) => {
    const outcome = await judged(SMALL + bound, SETTINGS);
    expect(briefly(outcome)).toEqual([`app.yaml:6 ${severity} policy/mine`]);
    expect(outcome.diagnostics[0].related[0].location.file).toBe('policies/mine.yaml');
  });

  it('does nothing in a target until it is bound', async () => {
    expect(briefly((await gate({ 'app.yaml': `${SETTINGS}---\n${SMALL}` })).outcome)).toEqual([]);
  });

  it.each([
    ["object.spec.containers.all(c, c.image.startsWith('example'))", 'spec.containers[1].image'],
    ["object.spec.containers.map(c, c.image).all(i, i.startsWith('example'))", 'spec.containers[1].image'],
    ["size(object.spec.containers.filter(c, c.image.startsWith('other'))) == 0", 'spec.containers[1].image'],
    ["object.spec.containers.exists(c, c.name == 'proxy')", 'spec.containers'],
    ['false', 'kind'],
  ])('blames the field at fault in %s', async (expression, path) => {
    expect((await judged(policy(expression), POD)).diagnostics.map((found) => found.path)).toEqual([path]);
  });

  it('takes params from its own file', async () => {
    const limited = policy('object.data.size == params.data.size', {
      paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
    });
    const params = configMap('limits', 'data: {size: small}\n');
    expect(briefly(await judged(`${limited}---\n${params}`, SETTINGS))).toEqual(['app.yaml:6 error policy/mine']);
    expect(briefly(await judged(limited, SETTINGS))).toEqual(['app.yaml:2 notice policy/not-checked']);
  });

  it.each([{ name: 'limits' }, { selector: { matchLabels: { role: 'limits' } } }])(
    "takes the params %j from each object's own namespace",
    async (reference) => {
      const limited = policy('object.data.size == params.data.size', {
        paramKind: { apiVersion: 'v1', kind: 'ConfigMap' },
      });
      const bound = binding({ paramRef: { ...reference, parameterNotFoundAction: 'Deny' } });
      const sized = (name, namespace, size) =>
        configMap(name, `  namespace: ${namespace}\n  labels: {role: ${name}}\ndata: {size: ${size}}\n`);
      const params = [sized('limits', 'a', 'small'), sized('limits', 'b', 'large')];
      const app = ['a', 'b', 'c'].map((namespace) => sized('settings', namespace, 'large'));
      const { diagnostics } = await judged([limited + bound, ...params].join('---\n'), app.join('---\n'));
      expect(diagnostics.map(({ rule, object }) => `${rule} ${object}`)).toEqual([
        'policy/mine ConfigMap a/settings',
        'policy/not-checked ConfigMap c/settings',
      ]);
    },
  );

  it('is reported if it is invalid, and judges nothing', async () => {
    const found = briefly(await judged(policy('object.data.size ==='), SETTINGS));
    expect(found).toEqual(['app.yaml:2 notice policy/not-checked', expect.stringMatching(/^policies.* error builtin/)]);
    await expect(judged(SETTINGS, SETTINGS)).rejects.toThrow('there is no ValidatingAdmissionPolicy');
  });

  it.each([
    policy('false', { validation: { messageExpression: "'it is ' + object.data.key" } }),
    policy('object.data[object.data.key] == 1'),
  ])("never shows a Secret's value (%#)", async (text) => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata: {key: aHVudGVy}\n';
    const { diagnostics } = await judged(text, secret);
    expect(diagnostics).toHaveLength(1);
    expect(JSON.stringify(diagnostics)).not.toContain('aHVudGVy');
  });
});

describe('what only a cluster knows', () => {
  const two = `${SETTINGS}---\n${configMap('other', 'data:\n  size: large\n')}`;
  const inShop = binding({ matchResources: { namespaceSelector: { matchLabels: { tier: 'prod' } } } });

  it.each([
    policy("request.userInfo.username == 'admin'"),
    policy("authorizer.group('').resource('pods').check('get').allowed()"),
    policy("object.metadata.namespace != 'default'"),
    SMALL + inShop,
  ])('is reported once as not checked (%#)', async (text) => {
    const outcome = await judged(text, two);
    expect(briefly(outcome)).toEqual(['app.yaml:2 notice policy/not-checked']);
    expect(outcome.summary.unchecked).toBe(2);
  });

  it('does not matter where the verdict is the same either way', async () => {
    expect(briefly(await judged(policy("request.userInfo.username == 'a' || has(object.data)") + inShop, two))).toEqual(
      [],
    );
  });

  it('includes the value of a placeholder, but not whether it is there', async () => {
    const app = configMap('settings', `data:\n  size: $\{SIZE}\n`);
    expect(briefly(await judged(SMALL, app))).toEqual(['app.yaml:2 notice policy/not-checked']);
    expect(briefly(await judged(policy("has(object.data.size) && 'size' in object.data"), app))).toEqual([]);
  });
});

describe('a namespace that is not known', () => {
  const selecting = (key, operator) =>
    binding({
      matchResources: { namespaceSelector: { matchExpressions: [{ key, operator, values: ['kube-system'] }] } },
    });
  const NAME = 'kubernetes.io/metadata.name';
  const within = (namespace) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: ${namespace}}\ndata: {size: large}\n`;

  it.each([
    [NAME, 'NotIn', "''", ['app.yaml:4 warning policy/mine']],
    [NAME, 'NotIn', 'shop', ['app.yaml:4 error policy/mine']],
    [NAME, 'NotIn', 'kube-system', []],
    [NAME, 'In', "''", ['app.yaml:2 notice policy/not-checked']],
    ['tier', 'NotIn', 'shop', ['app.yaml:4 warning policy/mine']],
  ])('gives a warning where it can only be exempt: %s %s, in %s', async (key, operator, namespace, expected) => {
    const found = briefly(await judged(SMALL + selecting(key, operator), within(namespace)));
    expect(found.filter((line) => line.includes('policy/'))).toEqual(expected);
  });

  itWithTools('helm').each([
    ['{name: web, chart: web}', 'web/templates/a.yaml:2 notice policy/not-checked'],
    ['{name: web, chart: web, namespace: default}', 'web/templates/a.yaml:3 error policy/mine'],
  ])('includes the one that Helm falls back on: %s', async (target, expected) => {
    const { outcome } = await gate({
      '.manifest-gate.yaml': `policies: [policies]\ntargets: [${target}]\n`,
      'policies/mine.yaml': policy("object.metadata.namespace != 'default'"),
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/a.yaml': within("'{{ .Release.Namespace }}'"),
    });
    expect(briefly(outcome)).toEqual([expected]);
    expect(outcome.summary.unchecked).toBe(expected.includes('not-checked') ? 1 : 0);
  });
});

describe("a policy's name", () => {
  it('re-grades and silences it', async () => {
    const configured = (text) => judged(SMALL, SETTINGS, { '.manifest-gate.yaml': text });
    expect(briefly(await configured('rules: {policy/mine: warning}'))).toEqual(['app.yaml:6 warning policy/mine']);
    expect(briefly(await configured('overrides: [{kinds: [ConfigMap], rules: {policy/mine: off}}]'))).toEqual([]);
    expect(
      briefly(await judged(SMALL, SETTINGS.replace('large', 'large # manifest-gate: ignore policy/mine'))),
    ).toEqual([]);
  });

  it('must be that of a policy', async () => {
    const files = { 'app.yaml': SMALL, '.manifest-gate.yaml': 'rules: {policy/mien: off}' };
    await expect(gate(files)).rejects.toThrow(/unknown rule "policy\/mien".*policy\/mine/);
  });
});

describe('with a base', () => {
  const before = { 'policies/mine.yaml': SMALL, 'app.yaml': SETTINGS.replace('large', 'small') };

  it('judges a changed object as an update too, and says each thing once', async () => {
    const frozen = { 'policies/mine.yaml': policy('oldObject == null || object.data.size == oldObject.data.size') };
    for (const policies of [frozen, {}]) {
      const outcome = await judgeChange(
        { ...before, ...policies },
        { ...before, ...policies, 'app.yaml': SETTINGS },
        GIVEN,
      );
      expect(briefly(outcome)).toEqual(['app.yaml:6 error policy/mine']);
    }
  });

  it.each([
    [policy('true'), 'ValidatingAdmissionPolicy mine under policies is changed'],
    [
      SMALL.replace('mine', 'other').replace('small', 'large'),
      'ValidatingAdmissionPolicy mine under policies is removed',
    ],
    [SMALL + binding({ validationActions: ['Audit'] }), 'ValidatingAdmissionPolicyBinding mine under policies is new'],
  ])('lists a softened policy, and overrules it when the base is trusted (%#)', async (text, message) => {
    const after = { 'policies/mine.yaml': text, 'app.yaml': SETTINGS };
    const own = await judgeChange(before, after, GIVEN);
    expect([own.passed, own.change.weakenings.map((one) => one.message)]).toEqual([true, [message]]);
    expect(briefly(await judgeChange(before, after, { ...GIVEN, trust: 'base' }))).toEqual([
      'app.yaml:6 error policy/mine',
    ]);
  });

  it('lists a policy that is turned off by its name', async () => {
    const config = (text) => ({ ...before, '.manifest-gate.yaml': text });
    const { change } = await judgeChange(config('rules: {}'), config('rules: {policy/mine: off}'), GIVEN);
    expect(change.weakenings.map(({ message }) => message)).toEqual(['policy/mine is now off, and was error']);
  });
});
