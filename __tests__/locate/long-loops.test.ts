import { expect, it } from 'vitest';
import { briefly, configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const ITEMS = 450;
const indexes = Array.from({ length: ITEMS }, (_, index) => index);
/** Each item takes three lines, and has the same fault on its last. */
const list = indexes.map((index) => `  - name: n${index}\n    used: ${index % 3 > 0}\n    flag: 7\n`).join('');
const map = indexes.map((index) => `  n${index}:\n    used: true\n    flag: 7\n`).join('');
const faultAt = (index) => `values.yaml:${4 + 3 * index} error schema/wrong-type`;

const range = (body, over = '.Values.items') => `{{- range ${over} }}\n${body}{{- end }}\n`;
const object = (name = '{{ .name }}') => configMap(name, 'immutable: {{ .flag }}\n');
const pod = (containers) => `apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n${containers}`;
const CONTAINER = '    - name: {{ .name }}\n      image: web:1\n      tty: {{ .flag }}\n';

async function findingsIn(template, items = list) {
  const { outcome } = await gate({
    'Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'values.yaml': `items:\n${items}`,
    'templates/_helpers.tpl': `{{- define "object" }}\n${object('web{{ .name }}')}{{- end }}`,
    'templates/all.yaml': template,
  });
  return briefly(outcome);
}

describeWithTools('a loop over hundreds of values', ['helm'], () => {
  it.each([
    ['a separator before each object', range(`---\n${object()}`), list],
    ['a separator after each', range(`${object()}---\n`), list],
    ['an included object', range('---\n{{- include "object" . }}\n'), list],
    ['a map', range(`---\n${object('{{ $name }}')}`, '$name, $_ := .Values.items'), map],
    ['one object', pod(range(CONTAINER)), list],
  ])('has each fault on its own line, with %s', async (_, template, items) => {
    expect(await findingsIn(template, items)).toEqual(indexes.map(faultAt));
  });

  it.each([
    ['objects', range(`{{- if .used }}\n---\n${object()}{{- end }}\n`)],
    ['containers', pod(range(`{{- if .used }}\n${CONTAINER}{{- end }}\n`))],
  ])('passes over the %s that a condition leaves out', async (_, template) => {
    expect(await findingsIn(template)).toEqual(indexes.filter((index) => index % 3 > 0).map(faultAt));
  });

  it("has one finding for a fault in the template's own text, within the loop or after it", async () => {
    const template = pod(`${range(CONTAINER.replace('tty', 'tyo'))}  hostPID: 1\n`);
    expect(await findingsIn(template)).toEqual([
      'templates/all.yaml:10 error schema/unknown-field',
      'templates/all.yaml:12 error schema/wrong-type',
    ]);
  });

  it('finds what follows a loop that stops early', async () => {
    const body = `{{- if eq .name "n30" }}{{ break }}{{ end }}\n${CONTAINER}`;
    expect(await findingsIn(pod(`${range(body)}  hostPID: 1\n`))).toEqual([
      'templates/all.yaml:13 error schema/wrong-type',
      ...indexes.slice(0, 30).map(faultAt),
    ]);
  });
});
