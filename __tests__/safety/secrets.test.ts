import { expect, it } from 'vitest';
import { printReport } from '../../src/cli/report.ts';
import { resolveWithoutConfig } from '../../src/run/options/options.ts';
import { chart } from '../render/helm/charts.ts';
import { judgeChange } from '../support/change.ts';
import { gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { hostIn, workspace } from '../support/workspace.ts';

const VALUE = 'hunter2';
const ENCODED = btoa(VALUE);
const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${rest}\n`;
const asJson = (fields) => JSON.stringify({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, ...fields });

const policy = (validation) => `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: p}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]
  validations: [${JSON.stringify(validation)}]
`;

async function expectHidden(outcome) {
  expect(outcome.diagnostics).not.toEqual([]);
  for (const format of ['text', 'json', 'sarif', 'junit', 'github', 'markdown']) {
    let printed = '';
    const write = async (text) => {
      printed += text;
    };
    await printReport(outcome, resolveWithoutConfig({ format }), hostIn(workspace()), { colour: false, write });
    expect(printed).not.toMatch(/hunter2|aHVudGVyMg|31337/);
  }
  // The Action's annotations and suggestions are made of these.
  expect(JSON.stringify(outcome.diagnostics)).not.toMatch(/hunter2|aHVudGVyMg|31337/);
}

it.each([
  secret(`data:\n  a: ${VALUE}!`),
  secret('stringData:\n  a: 31337'),
  secret(`stringData:\n  a: [${VALUE}]`),
  secret(`stringData: ${VALUE}`),
  secret(`stringData:\n  a=${VALUE}`),
  secret(`stringData:\n  - a: ${VALUE}`),
  secret(`stringData:\n  a: ${VALUE}\n  a: ${VALUE}`),
  secret(`stringData:\n  a: *${VALUE}`),
  secret(`stringData:\n  a: !${VALUE} [`),
  secret(`stringData:\n  a: |${VALUE}\n`),
  secret(`stringData:\n  a: "${VALUE}\\q"`),
  secret(`stringData:\n  a: !!int ${VALUE}`),
  secret(`stringData:\n  a: {${VALUE}}`),
  secret(`stringData:\n  a b: ${VALUE}`),
  secret(`stringData:\n  a: |\n    b: ${VALUE}\ntyp: a`),
  secret(`stringData:\na: ${VALUE}`),
  secret(`stringDta:\n  a: ${VALUE}`),
  secret(`stringData: {a: ${VALUE}}\nimmutable: "true"`),
  secret(`type: kubernetes.io/dockerconfigjson\nstringData:\n  .dockerconfigjson: '{"auths": ${VALUE}}'`),
  secret(`type: kubernetes.io/tls\ndata:\n  tls.crt: ${ENCODED}\n  tls.key: ${ENCODED}`),
  secret(`stringData:\n  a: ${VALUE}\ntyp: a`).replace('Secret', 'Secrte'),
  ...['&a Secret', '!!str Secret', '>-\n  Secret', '# note\n  Secret', '"S\\x65cret"'].map((kind) =>
    secret(`data:\n  a: ${VALUE}!`).replace('Secret', kind),
  ),
  asJson({ data: { a: `${VALUE}!` } }),
  `{"apiVersion": "v1", "kind": "Secret", "stringData": {"a": ${VALUE}"}}`,
  `apiVersion: v1\nkind: List\nitems:\n- ${asJson({ data: { a: ENCODED }, typ: 'a' })}`,
])("no format shows a Secret's value: %j", async (text) => {
  await expectHidden((await gate({ 'a.yaml': text })).outcome);
});

it('nor where a variable gives the kind', async () => {
  const text = secret(`data:\n  a: ${VALUE}!`).replace('Secret', `\${KIND}`);
  await expectHidden((await gate({ 'a.yaml': text, '.manifest-gate.yaml': 'variables: {KIND: Secret}' })).outcome);
});

it('nor that of the base', async () => {
  const version = (value) => ({ 'a.yaml': secret(`immutable: true\nstringData:\n  a: ${value}`) });
  await expectHidden(await judgeChange(version(VALUE), version('other')));
});

it.each([
  { expression: 'false', messageExpression: 'object.data.a' },
  { expression: 'false', messageExpression: 'string(object.data.a)' },
  { expression: 'object.data[object.data.a] == ""' },
  { expression: 'int(object.data.a) > 0' },
  { expression: 'object.data.a == ""' },
])('nor does a policy: %j', async (validation) => {
  const files = { 'app/a.yaml': secret(`data:\n  a: ${ENCODED}`), 'policy.yaml': policy(validation) };
  await expectHidden((await gate(files, { paths: ['app'], policies: ['policy.yaml'] })).outcome);
});

itWithTools('helm')('nor a chart', async () => {
  const files = { 'templates/a.yaml': secret('data:\n  a: {{ .Values.a }}'), 'values.yaml': `a: ${VALUE}!` };
  await expectHidden((await gate(chart('web', files))).outcome);
});

itWithTools('kustomize')("nor a secretGenerator's literal or file", async () => {
  const generator = `secretGenerator:\n- name: a\n  literals: [a=${VALUE}]\n  envs: [a.env]\n  type: kubernetes.io/tls\n`;
  await expectHidden((await gate({ 'kustomization.yaml': generator, 'a.env': `b=${VALUE}\n` })).outcome);
});
