import { expect, it } from 'vitest';
import { briefly } from '../../support/gate.ts';
import { chart, describeWithHelms, metadata, template } from './charts.ts';

const printing = (action) => ({ 'templates/a.yaml': template('a', `key: ${action}`) });
const schema = (value) => ({ 'values.schema.json': JSON.stringify(value) });
const ERROR = 'error render/helm-error';
const WARNING = 'warning render/helm-missing-value';

describeWithHelms('a chart that does not render', (check) => {
  it.each([
    [
      'a missing parent in a helper',
      { ...printing('{{ include "x" . }}'), 'templates/_h.tpl': '{{ define "x" }}\n{{ .Values.a.b }}{{ end }}' },
      `templates/_h.tpl:2 ${ERROR}`,
      'the template fails at .Values.a.b: what should hold "b" is not set',
    ],
    ['an unknown function', printing('{{ qoute 1 }}'), `templates/a.yaml:6 ${ERROR}`, 'function "qoute" not defined'],
    [
      'an unknown helper',
      printing('{{ include "x" . }}'),
      `templates/a.yaml:6 ${ERROR}`,
      'no template is defined as "x"',
    ],
    ['a missing end', printing('{{ if 1 }}'), `templates/a.yaml:6 ${ERROR}`, 'does not parse'],
    ['broken output', printing('a: {{ 1 }}'), 'templates/a.yaml:6 error yaml/syntax-error', ''],
    [
      'a list for an annotation',
      { 'templates/a.yaml': 'apiVersion: x.io/v1\nkind: X\nmetadata:\n  name: a\n  annotations:\n    a: [1]\n' },
      expect.stringMatching(/a\.yaml:6 error schema/),
      '',
    ],
    ['broken values', { 'values.yaml': 'a: 1\nb: c: d\n' }, 'values.yaml:2 error yaml/syntax-error', ''],
    ['a list for values', { 'ci/a-values.yaml': '# a\n- a\n' }, `ci/a-values.yaml:2 ${ERROR}`, 'needs a map'],
    [
      "a subchart's broken values",
      { 'charts/d/Chart.yaml': metadata('db'), 'charts/d/values.yaml': 'a: 1\nb: c: d\n', 'values.yaml': 'a: 1\n' },
      'charts/d/values.yaml:2 error yaml/syntax-error',
      '',
    ],
    [
      'a bad version',
      { 'Chart.yaml': 'apiVersion: v2\nname: web\nversion: x\n' },
      `Chart.yaml:3 ${ERROR}`,
      '"x" is invalid',
    ],
    [
      'a wrong type',
      { 'Chart.yaml': metadata('web', 'keywords: a\n') },
      `Chart.yaml:4 ${ERROR}`,
      'cannot read keywords',
    ],
    [
      'another Kubernetes',
      { 'Chart.yaml': metadata('web', 'kubeVersion: <1.20\n') },
      `Chart.yaml:4 ${ERROR}`,
      '"<1.20"',
    ],
    ['a broken archive', { 'charts/db-1.0.0.tgz': 'text' }, `charts/db-1.0.0.tgz:1 ${ERROR}`, 'not a gzip archive'],
    ['a broken schema', { 'values.schema.json': '{"a' }, `values.schema.json:1 ${ERROR}`, 'not valid JSON'],
    [
      'a value against the schema',
      {
        ...schema({ properties: { a: { items: { pattern: '^x' } } } }),
        'values.yaml': 'a: [x]\n',
        'ci/a-values.yaml': 'a:\n- x\n- hunter2\n',
      },
      `ci/a-values.yaml:3 ${ERROR}`,
      "refuses a[1]: the value does not match pattern '^x'",
    ],
    [
      "a key that a subchart's schema lacks",
      {
        'Chart.yaml': metadata('web', 'dependencies: [{name: db, version: 1.0.0, alias: store}]\n'),
        'charts/d/Chart.yaml': metadata('db'),
        'charts/d/values.schema.json': '{"properties": {"a": {"additionalProperties": false}}}',
        'values.yaml': 'store:\n  a:\n    typo: 1\n',
      },
      `values.yaml:3 ${ERROR}`,
      'refuses store.a: ',
    ],
    [
      'a required value',
      printing('{{ required "give a host" .Values.host }}'),
      `templates/a.yaml:6 ${WARNING}`,
      'give a host',
    ],
    [
      'values that the schema requires',
      { ...schema({ required: ['a'], properties: { b: { minLength: 1 } } }), 'values.yaml': 'c: 1\nb: ""\n' },
      `values.yaml:2 ${WARNING}`,
      "missing property 'a'",
    ],
    [
      'a refusal of given values',
      { ...printing('{{ fail (print "bad " .Values.password) }}'), 'ci/a-values.yaml': 'password: hunter2\n' },
      `templates/a.yaml:6 ${ERROR}`,
      'refuses these values: bad ***',
    ],
    [
      'a fault in a value that is a template',
      { ...printing('{{ tpl .Values.a . }}'), 'values.yaml': 'a: "hunter2 {{ nope }}"\n' },
      `templates/a.yaml:6 ${ERROR}`,
      '"nope" not defined',
    ],
  ])('for %s is one finding', async (_, files, where, words) => {
    const outcome = await check(chart('web', files));
    const found = briefly(outcome).filter((line) => !line.includes(' notice '));
    expect(found).toEqual([typeof where === 'string' ? `web/${where}` : where]);
    const said = outcome.diagnostics.map(({ message, help }) => message + help).join();
    expect(said).toContain(words);
    expect(said).not.toMatch(/hunter2|manifest-gate-|\n/);
    expect(outcome.unchecked.filter(({ subject }) => subject.startsWith('chart web'))).toHaveLength(1);
  });
});
