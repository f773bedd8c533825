import { execFile } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { crd, gadget, object } from '../catalog/fixtures.ts';
import { chart } from '../render/helm/charts.ts';
import { builtCli } from '../support/built.ts';
import { configMap, gate } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { serve } from '../support/web.ts';
import { NO_NETWORK, workspace } from '../support/workspace.ts';

const MIB = 2 ** 20;
const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
/** A gibibyte of zeros. Gzip's members may simply follow one another. */
const gzipBomb = () => Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MIB))));

/** The built CLI in a small heap. Work that grows out of bounds runs into that, or into the time-out. */
function capped(filesOrDirectory, ...args) {
  const cwd = typeof filesOrDirectory === 'string' ? filesOrDirectory : workspace(filesOrDirectory);
  const options = { cwd, env: { PATH: process.env.PATH, ...NO_NETWORK }, timeout: 100_000, maxBuffer: 64 * MIB };
  const command = ['--max-old-space-size=256', builtCli, 'check', '--format', 'json', ...args];
  return new Promise((settle) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) => {
      const findings = stdout ? JSON.parse(stdout).findings : [];
      settle({ code: error ? (error.signal ?? error.code) : 0, stderr, findings });
    });
  });
}

const refusal = (code, rule, words) => ({
  code,
  stderr: '',
  findings: [{ rule, message: expect.stringMatching(words) }],
});

describe('past a limit', () => {
  it('a file is not read, and the others are', async () => {
    const directory = workspace({ 'a.yaml': configMap('a'), 'b.yaml': configMap('b', 'dta: {}\n') });
    truncateSync(join(directory, 'a.yaml'), 64 * MIB + 1);
    const { findings } = await capped(directory);
    expect(findings.map(({ rule }) => rule)).toEqual(['gate/file-too-large', 'schema/unknown-field']);
  });

  it('a config file is not read', async () => {
    const directory = workspace({ '.manifest-gate.yaml': '' });
    truncateSync(join(directory, '.manifest-gate.yaml'), 64 * MIB + 1);
    expect(await capped(directory)).toMatchObject({ code: 2, stderr: expect.stringContaining('larger than 64 MiB') });
  });

  it.each([
    ['nesting', `a: ${'['.repeat(200_000)}${']'.repeat(200_000)}\n`, /deep/],
    ['aliases of aliases', `a0: &a0 [a]\n${repeated(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`, /alias/],
    ['aliases of a long text', `a: &a ${'a'.repeat(MIB)}\nb: [${'*a, '.repeat(5000)}]\n`, /alias/],
  ])('%s is an error', async (_, text, words) => {
    expect(await capped({ 'a.yaml': configMap('a', text) })).toMatchObject(refusal(1, 'yaml/syntax-error', words));
  });

  it.each([
    ['alternatives', { exclude: ['{a,b}'.repeat(40)] }, 'more than 1000 alternatives'],
    ['long alternatives', { exclude: ['{a,b}'.repeat(9) + '['.repeat(4000)] }, 'past 100000 characters in all'],
    ['other globs beside it', { exclude: Array(5000).fill('{a,b}'.repeat(9)) }, 'past 100000 characters in all'],
    ['groups', { exclude: ['*!(*a)'.repeat(600)] }, 'too many groups'],
    ['steps back', { paths: ['**/{..,b}/a/a/'.repeat(9)] }, 'too many steps from ** back to ..'],
  ])('a glob is refused for its %s', async (_, config, words) => {
    const { code, stderr } = await capped({ '.manifest-gate.yaml': JSON.stringify(config) });
    expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
    expect(stderr).toMatch(/^error: \.manifest-gate\.yaml:1:/);
  });

  itWithTools('helm')('a line of .gitignore or .helmignore hides nothing', async () => {
    const line = 'a'.repeat(70_000);
    const { outcome } = await gate({ '.gitignore': line, ...chart('web', { '.helmignore': line }) });
    expect(outcome.summary.objects).toBe(1);
  });

  it('a line of .gitignore with five wildcards hides nothing, where one with four does', async () => {
    const files = { 'aaaa.yaml': configMap('a'), 'b.yaml': configMap('b') };
    const objectsWith = async (line) => (await gate({ ...files, '.gitignore': line })).outcome.summary.objects;
    expect([await objectsWith('**/a*a*a*'), await objectsWith('**/*a*a*a*')]).toEqual([1, 2]);
  });

  it("an Application's glob is not followed", async () => {
    const source = { repoURL: 'https://example.com/a/b', path: 'app', directory: { include: '{a,b}'.repeat(40) } };
    const application = gadget({ spec: { source } }, 'Application', 'argoproj.io/v1alpha1');
    const { outcome } = await gate({ 'argo.json': application, 'app/a.yaml': configMap('a') });
    expect(outcome.diagnostics.map(({ message }) => message).join()).toContain('more than 1000 alternatives');
  });

  it('a CEL rule is given up', async () => {
    const rule = 'self.all(a, self.all(b, self.all(c, a + b + c >= 0)))';
    const list = { type: 'array', items: { type: 'integer' }, 'x-kubernetes-validations': [{ rule }] };
    const files = {
      'crd.yaml': crd('Gadget', 'v1', object({ list })),
      'a.json': gadget({ list: Array(5000).fill(1) }),
    };
    expect(await capped(files, 'a.json')).toMatchObject(refusal(0, 'crd/unchecked-rule', /1000000 steps/));
  });

  it('a download is cut off', async () => {
    const bomb = gzipBomb();
    const web = await serve((_, response) => void response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb));
    const { findings } = await capped({ 'a.json': gadget() }, '--crds', `${web.url}/a.yaml`);
    expect(findings.map(({ message }) => message)).toContainEqual(expect.stringContaining('larger than 64 MiB'));
  });

  itWithTools('helm')('an archive is not unpacked', async () => {
    const result = await capped(chart('web', { 'charts/db.tgz': gzipBomb() }));
    expect(result).toMatchObject(refusal(1, 'render/helm-error', /too large/));
  });

  itWithTools('helm')("a chart's output is not read", async () => {
    const result = await capped(chart('web', manyCrds()));
    expect(result).toMatchObject(refusal(1, 'render/helm-error', /more than 64 MiB/));
  });
});

/** Helm prints these as they are, so it needs little time for much output. */
function manyCrds() {
  return Object.fromEntries(Array.from({ length: 17 }, (_, index) => [`crds/${index}.yaml`, '#'.repeat(4 * MIB)]));
}

describe('cost stays linear', () => {
  it("where each finding would repeat its object's huge name", async () => {
    const { outcome } = await gate({ 'app.yaml': configMap('a'.repeat(100_000), 'extra: 1\n') });
    expect(outcome.diagnostics.map(({ object }) => object)).toEqual(Array(2).fill(`ConfigMap ${'a'.repeat(319)}…`));
  });

  const COUNT = 10_000;

  it('for a pattern that would backtrack', async () => {
    const schema = object({ text: { type: 'string', pattern: '^(a+)+$' } });
    const files = { 'crd.yaml': crd('Gadget', 'v1', schema), 'a.json': gadget({ text: `${'a'.repeat(50_000)}!` }) };
    expect((await capped(files, 'a.json')).findings).toMatchObject([{ rule: 'crd/invalid-value' }]);
  });

  it('for findings that each point to another document', async () => {
    const keys = repeated(COUNT, (n) => `  key${n}: a\n`);
    const uses = repeated(COUNT, (n) => `    - {name: A${n}, valueFrom: {configMapKeyRef: {name: a, key: b${n}}}}\n`);
    const pod = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - name: a\n    image: a\n    env:\n${uses}`;
    const { findings } = await capped({ 'a.yaml': `${configMap('a', `data:\n${keys}`)}---\n${pod}` });
    expect(findings.filter(({ rule }) => rule === 'refs/missing-key')).toHaveLength(COUNT);
  });

  it('for many ignore comments above a line with many findings', async () => {
    const data = `data: {${repeated(3 * COUNT, (n) => `k${n}: 1, `)}}\n`;
    const comments = '# manifest-gate: ignore schema/*\n'.repeat(3 * COUNT);
    expect(await capped({ 'a.yaml': configMap('a', comments + data) })).toMatchObject({ code: 0 });
  });

  it('for a kustomization that names many missing files', async () => {
    const { findings } = await capped({
      'kustomization.yaml': `resources:\n${repeated(3 * COUNT, (n) => `- ${n}.yaml\n`)}`,
    });
    expect(findings).toHaveLength(3 * COUNT);
  });

  itWithTools('kustomize')("for a long word in Kustomize's error", async () => {
    const files = {
      'kustomization.yaml': `resources: [a.yaml]\nreplicas: [{name: ${'a'.repeat(MIB)}, count: 1}]\n`,
      'a.yaml': configMap('a'),
    };
    expect(await capped(files)).toMatchObject(refusal(1, 'render/kustomize-error', /no workload/));
  });

  itWithTools('helm')('for a long gap in a line of a template', async () => {
    const files = chart('web', { 'templates/a.yaml': configMap('a', `dta: a${' '.repeat(MIB)}b\n`) });
    expect((await capped(files)).findings.at(-1)).toMatchObject({ rule: 'schema/unknown-field', line: 5 });
  });

  itWithTools('helm')("for values that a chart's schema refuses", async () => {
    const files = chart('web', {
      'values.yaml': repeated(COUNT, (n) => `key${n}: 1\n`),
      'values.schema.json': '{"additionalProperties": {"type": "string"}}',
    });
    expect((await capped(files)).findings).toHaveLength(COUNT);
  });

  it('for two long names that are nearly the same', async () => {
    const name = 'a'.repeat(200_000);
    const container = `{name: a, image: a, ports: [{containerPort: 80, name: ${name}b}], livenessProbe: {tcpSocket: {port: ${name}c}}}`;
    const pod = `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [${container}]}\n`;
    expect(await capped({ 'a.yaml': pod })).toMatchObject({ code: 1, stderr: '' });
  });
});
