import { expect, test } from 'vitest';
import { briefly, gateIn } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, workspace } from '../support/workspace.ts';
import { REPO_URL } from './application-set-cases.ts';

const FILES = {
  'db/Chart.yaml': 'apiVersion: v2\nname: db\nversion: 1.0.0\n',
  'db/values.yaml': 'disk: {size: 1Gi}\nmode: ReadWriteOnce\n',
  'db/eu.yaml': 'mode: ReadWriteMany\n',
  'db/templates/claim.yaml': `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: data}
spec:\n  accessModes:\n  - {{ .Values.mode }}\n  resources:\n    requests:\n      storage: {{ .Values.disk.size }}\n`,
  'web/kustomization.yaml': 'resources: [a.yaml]\n',
  'web/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n',
};
const set = (generator, source, more = '') => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all}
spec:
  generators:
  - ${generator}
  template:
    metadata: {name: '{{${more.includes(GO) ? '.' : ''}name}}'}
    spec:
      source:
        ${source.replace('{', `{repoURL: '${REPO_URL}', `)}
  ${more}
`;
const GO = 'goTemplate: true';
const HERE = ' # here';
const list = (good, bad) => `list: {elements: [\n      {name: a, ${good}},\n      {name: b, ${bad}}${HERE}\n     ]}`;
const sizes = list('size: 1Gi', 'size: lots');
const sized = (size) => `{path: db, helm: {valuesObject: {disk: {size: '${size}'}}}}`;
const unmarked = (text) => text.replace(HERE, '');
const inFiles = 'git: {files: [{path: env/*}]}';
const cluster = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: eu\n  labels:
    argocd.argoproj.io/secret-type: cluster\n    size: lots${HERE}
stringData: {name: eu, server: 'https://eu.example.com', config: TOPSECRET}\n`;

async function check(files, given = {}) {
  const directory = workspace({ ...FILES, ...files });
  commitAll(directory);
  git(directory, 'remote', 'add', 'origin', REPO_URL);
  return (await gateIn(directory, { offline: true, ...given })).outcome;
}

const errorsIn = (outcome) => briefly(outcome).flatMap((line) => (line.includes(' error ') ? line.split(' ')[0] : []));

describeWithTools('a fault in a generated Application', ['helm', 'kustomize'], () => {
  test.each([
    ['an element', set(sizes, sized('{{size}}'))],
    ["an element's values", set(list('values: {s: 1Gi}', 'values: {s: lots}'), sized('{{values.s}}'))],
    ['a parameter of Helm', set(sizes, "{path: db, helm: {parameters: [{name: disk.size, value: '{{size}}'}]}}")],
    ['a pipeline', set(sizes, sized('{{ .size | default "1Gi" | trim }}'), GO)],
    ['index', set(list('d: {s-z: 1Gi}', 'd: {s-z: lots}'), sized('{{ index .d "s-z" }}'), GO)],
    ['with', set(list('d: {s: 1Gi}', 'd: {s: lots}'), sized('{{ with .d }}{{ .s }}{{ end }}'), GO)],
    ['a number before a unit', set(list("k: '1'", 'k: lots'), sized('{{k}}Gi'))],
    ['values as text', set(sizes, '{path: db, helm: {values: "mode: ReadWriteOnce\\ndisk:\\n  size: {{size}}"}}')],
    [
      'a map that is printed whole',
      set(list('d: {size: 1Gi}', 'd: {size: lots}'), "{path: db, helm: {values: 'disk: {{ toJson .d }}'}}", GO),
    ],
    [
      'a templatePatch',
      set(
        sizes,
        sized('1Gi'),
        `${GO}\n  templatePatch: 'spec: {source: {helm: {valuesObject: {mode: {{ if eq .name "b" }}{{ .size }}{{ else }}ReadWriteOnce{{ end }} } } } }'`,
      ),
    ],
    [
      "a matrix's second generator",
      set(`matrix: {generators: [{list: {elements: [{x: z}]}}, {${sizes}}]}`, sized('{{size}}')),
    ],
    [
      'the generator that wins a merge',
      set(
        `merge: {mergeKeys: [name], generators: [{${unmarked(list('size: 1Gi', 'size: 2Gi'))}}, {${sizes}}]}`,
        sized('{{size}}'),
      ),
    ],
    ['an option of Kustomize', set(list('p: a-', 'p: B_'), "{path: web, kustomize: {namePrefix: '{{p}}'}}")],
    ['a path', set(list('p: web', 'p: wbe'), "{path: './{{p}}'}")],
    ['a values file', set(list('p: eu', 'p: ue'), "{path: db, helm: {valueFiles: ['{{p}}.yaml']}}")],
    [
      "a generator's file",
      set(inFiles, sized('{{disk.size}}')),
      { 'env/a.yaml': `name: a\ndisk:\n  size: lots${HERE}\n` },
    ],
    [
      "an item of a generator's file",
      set(inFiles, "{path: '{{.p}}'}", GO),
      { 'env/a.yaml': `- {name: a, p: web}\n- {name: b, p: wbe}${HERE}\n` },
    ],
    [
      "a cluster's label",
      set('clusters: {selector: {matchLabels: {size: lots}}}', sized('{{metadata.labels.size}}')),
      { 'eu.yaml': cluster },
    ],
    ['the template, for a wrong unit', set(unmarked(list("k: '1'", "k: '1'")), sized('{{k}}gb') + HERE)],
    [
      'the template, for a default',
      set(unmarked(list('s: 1Gi', 'x: z')), sized('{{ .s | default "lots" }}') + HERE, GO),
    ],
    [
      'the template, for a path that serves none',
      set('list: {elements: [{name: web}]}', `{path: 'ap/{{name}}'}${HERE}`),
    ],
  ])('is shown where it is written: %s', async (_, text, more = {}) => {
    const files = { 'set.yaml': text, ...more };
    const marked = Object.entries(files).flatMap(([file, content]) =>
      content.split('\n').flatMap((line, index) => (line.includes(HERE) ? `${file}:${index + 1}` : [])),
    );
    const outcome = await check(files);
    expect([...new Set(errorsIn(outcome))]).toEqual(marked);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('TOPSECRET');
  });

  test("in a generator's file is reported by exactly one shard", async () => {
    const files = {
      'z/kustomization.yaml': 'resources: [set.yaml]\n',
      'z/set.yaml': set(inFiles, "{path: '{{p}}'}"),
      'env/a.json': '{\n"name": "a",\n"p": "wbe"\n}',
    };
    for (const total of [2, 3]) {
      const shards = Array.from({ length: total }, (_, index) => check(files, { shard: `${index + 1}/${total}` }));
      expect((await Promise.all(shards)).flatMap(errorsIn)).toEqual(['env/a.json:3']);
    }
  });
});
