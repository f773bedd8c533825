import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runCli } from '../../src/cli/cli.ts';
import { editBytes, runAndFix } from '../../src/run/fix.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { hostIn, workspace, writeFiles } from '../support/workspace.ts';

const object = (apiVersion, kind, rest) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: a\n${rest}`;
const pod = (rest) => object('v1', 'Pod', `spec:\n  containers:\n    - name: a\n      image: a:1\n${rest}`);
const JOB = '  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}\n';
const SPREAD = (key) => `    - {maxSkew: 1, whenUnsatisfiable: DoNotSchedule, topologyKey: ${key}}\n`;
const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: mills.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Mill, plural: mills}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                mode: {type: string, enum: [Fast, "On", Slow, SLOW]}
                size: {type: string}
                side: {type: string}
                inner: {type: object, properties: {kind: {type: string}, pin: {type: string}}}
---
`;
const mill = (spec) => CRD + object('example.com/v1', 'Mill', `spec:\n  ${spec}\n`);
const knative = (annotation) =>
  object(
    'serving.knative.dev/v1',
    'Service',
    `spec:\n  template:\n    metadata:\n      annotations:\n        ${annotation}\n    spec: {containers: [{image: web:1}]}\n`,
  );

/** `«old→new»` marks what must change. */
const MARK = /«(.*?)→(.*?)»/g;
const before = (text) => text.replace(MARK, '$1');
const after = (text) => text.replace(MARK, '$2');
const each = (files, side) => Object.fromEntries(Object.entries(files).map(([name, text]) => [name, side(text)]));

async function fixIn(cwd, given = {}) {
  const host = hostIn(cwd);
  return runAndFix(await resolveOptions(given, host), host);
}

async function expectFixes(files) {
  const cwd = workspace(each(files, before));
  const outcome = await fixIn(cwd);
  const written = Object.fromEntries(Object.keys(files).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]));
  expect(written).toEqual(each(files, after));
  return outcome;
}

async function cli(cwd, ...args) {
  const printed = [];
  const output = { colour: false, write: async (text) => void printed.push(text) };
  const code = await runCli(args, { host: hostIn(cwd), stdout: output, stderr: output });
  return { code, text: printed.join('') };
}

describe('a fix is made', () => {
  test.each([
    ['a misspelt key', pod('      «imagePullPolcy→imagePullPolicy»: Always # kept\n')],
    ['a key in snake case and in quotes', pod("      '«working_dir→workingDir»': /a\n")],
    ['scalars', configMap('a', 'data: {a: «0644→"0644"», b: «1.10→"1.10"», c: «yes→"yes"»}\n')],
    ['an enum', pod('      imagePullPolicy: "«always→Always»"\n')],
    [
      "a Job's restart policy",
      object('batch/v1', 'CronJob', `spec:\n  schedule: "@daily"\n${JOB.replace('Never', '«never→Never»')}`),
    ],
    ['a kind', object('v1', '«Configmap→ConfigMap»', '')],
    ['an unshared anchor', configMap('a', 'data:\n  a: &one «1→"1"»\n')],
    ['serviceAccount', pod('  «serviceAccount→serviceAccountName»: default\n')],
    ['a beta label', pod('  nodeSelector: {«beta.kubernetes.io/os→kubernetes.io/os»: linux}\n')],
    ['a Knative alias', knative('autoscaling.knative.dev/«minScale→min-scale»: «1→"1"»')],
    ['an OpenYurt alias', object('v1', 'Node', '  labels: {apps.openyurt.io/«desired-nodepool→nodepool»: a}\n')],
    ['a removed API', object('batch/«v1beta1→v1»', 'CronJob', `spec:\n  schedule: "@daily"\n${JOB}`)],
    ['a custom key, and then its value', mill('«mdoe→mode»: «fast→Fast»')],
    ['a custom enum that would be a boolean', mill('mode: «oN→"On"»')],
    ['a custom string', mill('size: «1e3→"1e3"»')],
    ['a custom kind', CRD + object('example.com/v1', '«mill→Mill»', '')],
    ["a Secret's key", object('v1', 'Secret', '«stringdata→stringData»:\n  a: b\n')],
    [
      'JSON',
      '{\n"apiVersion": "v1",\n"kind": "ConfigMap",\n"metadata": {"name": "a"},\n"«dta→data»": {"a": «1→"1"»}\n}',
    ],
  ])('for %s', async (_, text) => {
    const outcome = await expectFixes({ 'a.yaml': text });
    expect(outcome.summary.errors).toBe(0);
    expect(outcome.fixed).toHaveLength(text.match(MARK).length);
  });
});

describe('no fix is offered', () => {
  test.each([
    ['the name is taken', pod('      imge: b\n')],
    ['the name is there with no value', configMap('a', 'data:\ndta: {a: b}\n')],
    ['two slips want one name', configMap('a', 'dta: {}\ndaat: {}\n')],
    ['two names are as near', mill('sile: a')],
    ['the value has another shape', configMap('a', 'dta: [a]\n')],
    ['an enum differs in more than case', pod('      imagePullPolicy: Alway\n')],
    ['two choices differ in case', mill('mode: slow')],
    ['an alias shares the value', pod('      ports: [{containerPort: &p 80}]\n      args: [*p]\n')],
    ['an alias shares the map', configMap('a', '  labels: &all {a: 1}\ndata: *all\n')],
    ['the value has a tag', configMap('a', 'data:\n  a: !!int 1\n')],
    ["the value is a Secret's", object('v1', 'Secret', 'stringData:\n  pin: 1234\n')],
    ["the line has a Secret's value", object('v1', 'Secret', 'stringdata: {pin: a1234}\n')],
    ["the value is an inner Secret's", mill('inner:\n    kind: Secret\n    pin: 1234')],
    ['the label has another meaning', pod('  nodeSelector: {node-role.kubernetes.io/master: ""}\n')],
    [
      'the label would be spread over twice',
      pod(`  topologySpreadConstraints:\n${SPREAD('beta.kubernetes.io/os')}${SPREAD('kubernetes.io/os')}`),
    ],
    ['the new API wants another shape', object('extensions/v1beta1', 'Ingress', 'spec: {backend: {serviceName: a}}\n')],
    ['the new API means more Pods', object('policy/v1beta1', 'PodDisruptionBudget', 'spec: {selector: {}}\n')],
  ])('where %s', async (_, text) => {
    const { diagnostics } = (await gate({ 'a.yaml': text })).outcome;
    expect(diagnostics).not.toEqual([]);
    expect(diagnostics.flatMap(({ fix }) => fix ?? [])).toEqual([]);
  });

  test('for a substituted placeholder', async () => {
    const text = configMap('a', `data:\n  a: \${A}\n  b: «2→"2"»\n`);
    const outcome = await expectFixes({ 'a.yaml': text, '.manifest-gate.yaml': 'variables: {A: 1}\n' });
    expect(outcome.summary.errors).toBe(1);
  });

  test('for standard input', async () => {
    const host = hostIn(workspace(), { stdin: configMap('a', 'dta: {}\n') });
    const printed = [];
    const output = { colour: false, write: async (text) => void printed.push(text) };
    const terminal = { host, stdout: output, stderr: output };
    expect(await runCli(['check', '-'], terminal)).toBe(1);
    expect(printed.join('')).not.toContain('--fix');
    expect(await runCli(['check', '-', '--fix'], terminal)).toBe(2);
  });
});

describe('--fix', () => {
  test('is announced, says what it did, and exits by what remains', async () => {
    const cwd = workspace({ 'a.yaml': configMap('a', 'dta: {}\n') });
    expect((await cli(cwd, 'check')).text).toContain('--fix` can mend 1 finding.');
    const fix = {
      title: 'Rename "dta" to "data"',
      file: 'a.yaml',
      line: 5,
      column: 1,
      endColumn: 4,
      replacement: 'data',
    };
    expect(JSON.parse((await cli(cwd, 'check', '--format=json')).text).findings[0].fix).toEqual(fix);
    expect(await cli(cwd, 'check', '--fix')).toEqual({
      code: 0,
      text: expect.stringContaining(`a.yaml:5: ${fix.title}`),
    });
    writeFiles(cwd, { 'a.yaml': configMap('a', 'dta: {}\nnonsense: 1\n') });
    const { code, text } = await cli(cwd, 'check', '--fix', '--format=json');
    expect([code, JSON.parse(text).fixed, JSON.parse(text).summary.errors]).toEqual([1, [fix], 1]);
  });

  test('keeps a symbolic link and the mode', async () => {
    const cwd = workspace({ 'real/a.yaml': configMap('a', 'dta: {}\n') });
    chmodSync(join(cwd, 'real/a.yaml'), 0o751);
    symlinkSync('real/a.yaml', join(cwd, 'link.yaml'));
    expect((await fixIn(cwd, { paths: ['link.yaml'] })).passed).toBe(true);
    expect(lstatSync(join(cwd, 'link.yaml')).isSymbolicLink()).toBe(true);
    expect(statSync(join(cwd, 'real/a.yaml')).mode & 0o777).toBe(0o751);
    expect(readdirSync(join(cwd, 'real'))).toEqual(['a.yaml']);
  });

  test('names a file that it cannot write, and fixes the others', async () => {
    const cwd = workspace({ 'a.yaml': configMap('a', 'dta: {}\n'), 'b.yaml': configMap('b', 'dta: {}\n') });
    linkSync(join(cwd, 'a.yaml'), join(cwd, 'a.txt'));
    const { code, text } = await cli(cwd, 'check', '--fix');
    expect(code).toBe(1);
    expect(text).toMatch(/b\.yaml:5: Rename.*Could not be written:\n {2}a\.yaml: it has other hard links/s);
  });

  test('leaves a line that has changed since the check', () => {
    const fix = { line: 1, column: 1, endColumn: 4, replacement: 'data', lineText: 'dta: {}' };
    expect(editBytes(Buffer.from('kind: A\n'), [fix])).toBeUndefined();
  });

  test('changes no other byte, and nothing the second time', async () => {
    const cwd = workspace();
    // `¤` stands for bytes that are no UTF-8.
    const utf8 = (text) =>
      Buffer.concat(text.split(/(¤)/).map((part) => Buffer.from(part === '¤' ? [0xe2, 0x82, 0xff] : part)));
    const encodings = [
      utf8,
      (text) => utf8(`\uFEFF${text}`),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
    ];
    const noise = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '日', '😀', '¤'), maxLength: 5 });
    const scalar = fc.constantFrom('0644', '1.10', 'yes', '-3', '0x1F', 'Off');
    const document = fc.tuple(noise, scalar, scalar, fc.constantFrom('data', '«dta→data»', '«dаta→data»'), noise);
    const property = fc.asyncProperty(
      fc.array(document, { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...encodings),
      fc.constantFrom('\n', '\r\n'),
      fc.boolean(),
      async (documents, encode, lineBreak, endsLine) => {
        const texts = documents.map(([text, one, two, key, comment], index) =>
          configMap(`a${index}`, `${key}: {a: "${text}", b: «${one}→"${one}"»,  c: «${two}→"${two}"»} # ${comment}`),
        );
        const text = (texts.join('\n---\n') + (endsLine ? '\n' : '')).replaceAll('\n', lineBreak);
        writeFiles(cwd, { 'a.yaml': encode(before(text)) });
        await fixIn(cwd);
        expect((await fixIn(cwd)).fixed).toEqual([]);
        expect(readFileSync(join(cwd, 'a.yaml')).toString('hex')).toBe(encode(after(text)).toString('hex'));
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 40 });
  });
});

describeWithTools('through Helm', ['helm'], () => {
  test('edits literal text, and nothing that a template relies on', async () => {
    const template = pod(`      «workingdir→workingDir»: /a
      imagePullPolicy: {{ .Values.pull }}
      terminationMessagePolicy: {{ lower "File" }}
      resources: {{- toYaml .Values.resources | nindent 8 }}
  restartPolicy: {{ .Values.restart }}
  {{- if eq .Values.restart "never" }}
  hostname: «1→"1"»
  {{- end }}
`);
    const outcome = await expectFixes({
      'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
      'values.yaml': 'pull: «always→Always»\nrestart: never\nresources:\n  «limts→limits»:\n    cpu: 1\n',
      'templates/a.yaml': template,
    });
    expect(outcome.summary.errors).toBe(2);
  });
});

describeWithTools('through Kustomize', ['kustomize'], () => {
  test('edits a base once for its overlays, but not what patches select by', async () => {
    const outcome = await expectFixes({
      'base/kustomization.yaml': 'resources: [a.yaml, b.yaml]\n',
      'base/a.yaml': pod('      «workingdir→workingDir»: /a\n      args: [«1.10→"1.10"»]\n'),
      'base/b.yaml': object('batch/v1beta1', 'CronJob', `spec:\n  schedule: "@daily"\n${JOB}`),
      'dev/kustomization.yaml': 'resources: [../base]\nnamePrefix: dev-\n',
      'prod/kustomization.yaml': 'resources: [../base]\n',
    });
    expect(outcome.diagnostics.map(({ rule }) => rule)).toEqual(['schema/removed-api']);
  });
});
