import { expect, it } from 'vitest';
import { toAnnotation } from '../../src/format/annotation.ts';
import { formatJson } from '../../src/format/json.ts';
import { findingsSection } from '../../src/format/markdown.ts';
import { formatText } from '../../src/format/text.ts';
import { briefly, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const chartFile = (name, rest = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`;
const HEAD = 'apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\nspec:\n  containers:\n';
/** Its text starts on line 9. */
const pod = (text) => `${HEAD}    - name: web\n      image: web:1\n${text}`;

async function check(files, given = {}) {
  return (await gate({ 'Chart.yaml': chartFile('web'), ...files }, given)).outcome;
}

/** Each error as the marked text and its line, followed by the related lines. */
async function trails(files) {
  const { diagnostics } = await check(files);
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ location, related }) => {
      const { file, line, column, endColumn, precision } = location;
      const marked = files[file].split('\n')[line - 1].slice(column - 1, endColumn - 1);
      const lines = [location, ...related.map((other) => other.location)].map((at) => `${at.file}:${at.line}`);
      return `${precision === 'exact' ? '' : `${precision} `}${marked} @ ${lines.join(' < ').replaceAll('templates/', '')}`;
    });
}

describeWithTools('a line of a template', ['helm'], () => {
  it.each([
    [
      'the branch that the values choose',
      '{{- if .Values.off }}\n      tyo: 1\n{{- else if .Values.yes1 }}\n      tyo: 1\n{{- else }}\n      tyo: 1\n{{- end }}',
      12,
    ],
    [
      'comments and actions of several lines',
      '{{- /* a\n }} b */}}\n{{- $x := dict\n  "a" "}}"\n}}\n      tyo: {{ $x.a | quote }}',
      14,
    ],
    ['trimmed white space', '      {{ with .Values.yes1 -}}\n\n      tyo: {{ . }}\n      {{- end }}', 11],
    [
      'a loop over what is not known',
      '      ports:\n{{- range until 2 }}\n        - containerPort: {{ add 80 . }}\n{{- if eq . 1 }}\n          tyo: 1\n{{- end }}\n{{- end }}',
      13,
    ],
  ])('is found through %s', async (_, text, line) => {
    const files = { 'values.yaml': 'yes1: true\n', 'templates/pod.yaml': pod(text) };
    expect(await trails(files)).toEqual([`tyo @ pod.yaml:${line}`]);
  });

  it('is found with Windows line ends', async () => {
    const text = pod('{{- if true }}\n      tyo: 1\n{{- end }}\n').replaceAll('\n', '\r\n');
    expect(await trails({ 'templates/pod.yaml': text })).toEqual(['tyo @ pod.yaml:10']);
  });

  it('is found in a define, with each call', async () => {
    const helpers =
      '{{ define "outer" -}}\n{{ template "inner" . }}\n{{- end }}\n{{ define "inner" -}}\ntty: true\ntyo: 1\n{{- end }}';
    const files = {
      'templates/_h.tpl': helpers,
      'templates/pod.yaml': pod('      {{- include "outer" . | nindent 6 }}'),
    };
    expect(await trails(files)).toEqual(['tyo @ _h.tpl:6 < _h.tpl:2 < pod.yaml:9']);
  });

  it('is found in the right one of several documents', async () => {
    const text = `${pod('      tyo: 1\n')}---\n${pod('      tyo: 1\n').replace('name: web', 'name: other')}`;
    expect(await trails({ 'templates/pod.yaml': text })).toEqual(['tyo @ pod.yaml:9', 'tyo @ pod.yaml:19']);
  });

  it('is found in crds/, where braces are text', async () => {
    const text = `# {{ if }}\n${pod('').replace('name: web', 'name: other')}---\n${pod('      tyo: "{{ x }}"\n')}`;
    expect(await trails({ 'crds/pod.yaml': text })).toEqual(['tyo @ crds/pod.yaml:19']);
  });

  it('is approximate where two branches print the same', async () => {
    const text = pod('{{- if semverCompare ">1.0" "2.0.0" }}\n      tyo: 1\n{{- else }}\n      tyo: 1\n{{- end }}');
    expect(await trails({ 'templates/pod.yaml': text })).toEqual([expect.stringMatching(/^approximate tyo @/)]);
  });

  it('is approximate where a function rewrote the text', async () => {
    const files = {
      'templates/_h.tpl': '{{ define "x" }}\ntyo: 1\nstdin: true\n{{ end }}',
      'templates/pod.yaml': pod('      {{- include "x" . | fromYaml | toYaml | nindent 6 }}'),
    };
    expect(await trails(files)).toEqual(['approximate tyo: 1 @ _h.tpl:2 < pod.yaml:9']);
  });

  it('survives a define that calls itself', async () => {
    const loop = '{{ define "x" }}{{ if gt . 0 }}{{ include "x" (sub . 1) }}{{ include "x" 0 }}{{ end }}{{ end }}';
    const files = { 'templates/_h.tpl': loop, 'templates/pod.yaml': pod('{{ include "x" 3 }}\n      tyo: 1') };
    expect(await trails(files)).toEqual(['tyo @ pod.yaml:10']);
  });
});

describeWithTools('a line of a values file', ['helm'], () => {
  const values = 'a:\n  resources:\n    requests: {cpu: 1}\n    limts: {}\n';

  it.each([
    '{{ toYaml .Values.a.resources | nindent 8 }}',
    '{{ with .Values.a }}{{ .resources | toYaml | nindent 8 }}{{ end }}',
    '{{ $a := index $.Values "a" }}{{ toYaml ($a.resources | default dict) | nindent 8 }}',
    '{{ tpl (toYaml (.Values.none | default .Values.a.resources)) . | nindent 8 }}',
    '{{ toJson .Values.a.resources }}',
  ])('has the typo in %s', async (action) => {
    const files = { 'values.yaml': values, 'templates/pod.yaml': pod(`      resources: ${action}`) };
    expect(await trails(files)).toEqual(['limts @ values.yaml:4 < pod.yaml:9']);
  });

  it('is told from that of the list before it', async () => {
    const files = {
      'values.yaml': 'a:\n  - name: A\nb:\n  - name: B\n  - value: c\n    name: C\n    tyo: 1\n',
      'templates/pod.yaml': pod('      env:\n{{ toYaml .Values.a | indent 8 }}\n{{ toYaml .Values.b | indent 8 }}'),
    };
    expect(await trails(files)).toEqual(['tyo @ values.yaml:7 < pod.yaml:11']);
  });

  it('is that of the item in a loop', async () => {
    const files = {
      'values.yaml': 'ports:\n  - number: 80\n  - number: 70000\n',
      'templates/pod.yaml': pod(
        '      ports:\n{{- range .Values.ports }}\n        - containerPort: {{ .number }}\n{{- end }}',
      ),
    };
    expect(await trails(files)).toEqual(['70000 @ values.yaml:3 < pod.yaml:11']);
  });

  it('is found inside a string that tpl renders', async () => {
    const files = {
      'values.yaml': 'extra: |\n  stdin: {{ true }}\n  tyo: 1\n',
      'templates/pod.yaml': pod('      {{- tpl .Values.extra . | nindent 6 }}'),
    };
    expect(await trails(files)).toEqual(['tyo @ values.yaml:3 < pod.yaml:9']);
  });

  it('is only related where the template lacks a quote or joins values', async () => {
    const text = '      env:\n        - name: A\n          value: {{ .Values.n1 }}\n';
    expect(await trails({ 'values.yaml': 'n1: 80\n', 'templates/pod.yaml': pod(text) })).toEqual([
      '{{ .Values.n1 }} @ pod.yaml:11 < values.yaml:1',
    ]);
    const joined = pod('      imagePullPolicy: {{ .Values.a }}{{ .Values.b }}');
    expect(await trails({ 'values.yaml': 'a: Al\nb: way\n', 'templates/pod.yaml': joined })).toEqual([
      '{{ .Values.a }}{{ .Values.b }} @ pod.yaml:9 < values.yaml:1 < values.yaml:2',
    ]);
  });

  it('is reached through a helper that makes a label', async () => {
    const files = {
      'values.yaml': 'nameOverride: not valid\n',
      'templates/_h.tpl':
        '{{ define "name" }}{{ default .Chart.Name .Values.nameOverride | trunc 63 | trimSuffix "-" }}{{ end }}',
      'templates/pod.yaml': pod('').replace('spec:', '  labels:\n    app: {{ include "name" . }}\nspec:'),
    };
    expect(await trails(files)).toEqual(['not valid @ values.yaml:1 < _h.tpl:1 < pod.yaml:6']);
  });

  const policy = pod('      imagePullPolicy: {{ .Values.policy | quote }}');

  it('is in the file that wins', async () => {
    const files = {
      'values.yaml': 'policy: Bad\n',
      'ci/default-values.yaml': '',
      'ci/a-values.yaml': '\npolicy: Bad\n',
      'templates/pod.yaml': policy,
    };
    expect(await trails(files)).toEqual(['Bad @ ci/a-values.yaml:2 < pod.yaml:9', 'Bad @ values.yaml:1 < pod.yaml:9']);
  });

  it("is the parent's or the subchart's, under each alias", async () => {
    const aliases = ['one', 'two'].map((alias) => `  - {name: db, version: 1.0.0, alias: ${alias}}\n`).join('');
    const files = {
      'Chart.yaml': chartFile('web', `dependencies:\n${aliases}`),
      'values.yaml': 'two:\n  policy: Bad\n',
      'charts/db/Chart.yaml': chartFile('db'),
      'charts/db/values.yaml': 'policy: Bad\n',
      'charts/db/templates/pod.yaml': policy.replace('name: web', 'name: {{ .Chart.Name }}'),
    };
    expect(await trails(files)).toEqual([
      'Bad @ charts/db/values.yaml:1 < charts/db/pod.yaml:9',
      'Bad @ values.yaml:2 < charts/db/pod.yaml:9',
    ]);
  });

  it('is not blamed for a value that the config file sets', async () => {
    const config = 'targets:\n  - {name: web, chart: ., set: {policy: Bad}}\n';
    const files = { '.manifest-gate.yaml': config, 'values.yaml': 'policy: Bad\n', 'templates/pod.yaml': policy };
    expect(await trails(files)).toEqual(['{{ .Values.policy | quote }} @ pod.yaml:9']);
  });
});

describeWithTools('the rendered excerpt', ['helm'], () => {
  const reportsOf = (outcome) => [
    formatText(outcome, { colour: false }),
    formatJson(outcome),
    findingsSection(outcome.diagnostics, 10_000, () => undefined),
    toAnnotation(outcome.diagnostics[0], (file) => file).message,
  ];

  it('is in every report, unless it repeats the source', async () => {
    const changed = await check({ 'templates/pod.yaml': pod('      imagePullPolicy: {{ upper "x" }}') });
    for (const report of reportsOf(changed)) expect(report).toContain('imagePullPolicy: X');
    const same = await check({ 'templates/pod.yaml': pod('      imagePullPolicy: X') });
    for (const report of reportsOf(same)) expect(report).not.toMatch(/rendered( as|")/i);
  });

  it("shows no Secret's value, nor do the other excerpts", async () => {
    const outcome = await check({
      'values.yaml': 'before: hunter1\npassword: hunter2!\npolicy: Bad\nflow: {token: hunter3, policy: Worse}\n',
      'templates/_h.tpl': '{{ define "x" -}}\nb: hunter4!\n{{- end }}',
      'templates/secret.yaml':
        'apiVersion: v1\nkind: {{ "Secret" }}\nmetadata:\n  name: s\ndata:\n  a: {{ .Values.password }}\n' +
        '  {{- include "x" . | nindent 2 }}\n  c: hunter5!\n',
      'templates/a.yaml': pod('      imagePullPolicy: {{ .Values.policy }}'),
      'templates/b.yaml': pod('      imagePullPolicy: {{ .Values.flow.policy }}').replace('name: web', 'name: b'),
    });
    const lines = outcome.diagnostics.map(({ location }) => `${location.file}:${location.line}`);
    expect(lines).toEqual([
      'templates/_h.tpl:2',
      'templates/secret.yaml:8',
      'values.yaml:2',
      'values.yaml:3',
      'values.yaml:4',
    ]);
    expect(reportsOf(outcome).join()).not.toContain('hunter');
  });
});

describeWithTools('an ignore comment', ['helm'], () => {
  const IGNORE = 'manifest-gate: ignore schema/unknown-field -- why';

  it.each([
    `      tyo: {{ "#" | quote }} # ${IGNORE}`,
    `      tyo: 1 {{/* ${IGNORE} */}}`,
    `      {{- /* ${IGNORE} */}}\n      {{- if true }}\n      tyo: 1\n      {{- end }}`,
    `      # ${IGNORE}\n      {{- toYaml .Values.plain | nindent 6 }}`,
    '      {{- toYaml .Values.ignored | nindent 6 }}',
  ])('silences %j', async (text) => {
    const values = `plain:\n  tyo: 1\nignored:\n  tyo: 1 # ${IGNORE}\n`;
    const outcome = await check({ 'values.yaml': values, 'templates/pod.yaml': pod(text) });
    expect([briefly(outcome), outcome.summary.ignored]).toEqual([[], 1]);
  });

  it('is unused only where its line was rendered', async () => {
    const text = `{{- if .Values.no1 }}\n      tty: true # ${IGNORE}\n{{- end }}\n      stdin: {{ .Values.a }} {{/* ${IGNORE} */}}`;
    const outcome = await check({
      'values.yaml': `a: true # ${IGNORE}\nb: 1 # ${IGNORE}\n`,
      'templates/pod.yaml': pod(text),
    });
    expect(briefly(outcome)).toEqual([
      expect.stringMatching(/^templates\/pod.yaml:12 .*unused-ignore/),
      expect.stringMatching(/^values.yaml:1 .*unused-ignore/),
    ]);
  });
});
