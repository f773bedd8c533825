import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { chartOf, MADE_UP_PASSWORD, MADE_UP_WEBHOOK, SOPS_SECRET, secretText } from '../support/charts-with-secrets.ts';
import { configMap, gate, gateIn } from '../support/gate.ts';
import { gateIn as cliIn } from '../support/manual.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const COMMITTED = { 'bundle-secrets': 'committed' };
const variable = (name) => `\${${name}}`;
const mapOf = (name, entry) => configMap(name, `data:\n  ${entry}\n`);

/** The names of what is left out, and all the bundle's text, in plain and decoded. */
function contentsOf({ index, files }) {
  const text = [...files.values()].join('\n');
  const decoded = text.replace(/[\w+/]{8,}=*/g, (found) => Buffer.from(found, 'base64').toString());
  return { leftOut: index.targets.flatMap(({ leftOut }) => leftOut.map(({ name }) => name)), text: text + decoded };
}

async function afterEdits(committed, edits) {
  const directory = workspace(committed);
  commitAll(directory);
  writeFiles(directory, edits);
  return contentsOf((await gateIn(directory, COMMITTED)).bundle());
}

async function expectLeftOut(committed, edits, names) {
  const { leftOut, text } = await afterEdits(committed, edits);
  expect(leftOut).toEqual(names);
  expect(text).not.toContain('hunter2');
}

describe('bundle-secrets: committed, for plain files', () => {
  const [open, leaked] = [secretText('a', 'password: public'), secretText('a', 'password: hunter2')];
  const holder = (inner) => `apiVersion: example.com/v1\nkind: Holder\nmetadata: {name: holder}\nspec: ${inner}\n`;
  const list = (value) =>
    `apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {k: ${value}}}]`;
  const filled = {
    'a.yaml': secretText('a', `password: ${variable('P')}`),
    'b.yaml': mapOf('b', `k: x${variable('P')}`),
  };

  it.each([
    ['committed, beside a new file', { 'a.yaml': open, 's.yaml': SOPS_SECRET }, { 'b.yaml': configMap('b') }, []],
    [
      'committed, in a file that changed elsewhere',
      { 'a.yaml': open },
      { 'a.yaml': `${open}---\n${configMap('b')}` },
      [],
    ],
    ['checked out with CRLF', { 'a.yaml': open }, { 'a.yaml': open.replaceAll('\n', '\r\n') }, []],
    ['modified', { 'a.yaml': open }, { 'a.yaml': leaked }, ['a']],
    ['untracked', {}, { 'a.yaml': leaked }, ['a']],
    [
      'given a word that the commit has elsewhere',
      { 'a.yaml': open },
      { 'a.yaml': secretText('a', 'password: metadata') },
      ['a'],
    ],
    ['in a List', { 'a.yaml': list('public') }, { 'a.yaml': list('hunter2') }, ['a']],
    ['in a custom resource', {}, { 'a.yaml': holder('{kind: Secret, stringData: {k: hunter2}}') }, ['holder']],
    ['in a text', {}, { 'a.yaml': holder(JSON.stringify({ manifest: leaked })) }, ['holder']],
    [
      'copied',
      {},
      { 'a.yaml': leaked, 'b.yaml': mapOf('b', `k: ${btoa('u:hunter2')}`), 'c.yaml': configMap('c') },
      ['a', 'b'],
    ],
    [
      'in comments',
      { 'a.yaml': open },
      { 'a.yaml': `# hunter2\n${open}`, 'b.yaml': mapOf('b', 'k: "a #b" # hunter2') },
      [],
    ],
    [
      'filled from a committed config',
      { ...filled, '.manifest-gate.yaml': 'variables: {P: public}' },
      { '.manifest-gate.yaml': 'variables: {P: public, Q: b}' },
      [],
    ],
    ['filled from a new config', filled, { '.manifest-gate.yaml': 'variables: {P: hunter2}' }, ['a', 'b']],
  ])('a Secret that is %s', (_, committed, edits, names) => expectLeftOut(committed, edits, names));

  it('does not believe git status of a filtered file', async () => {
    const directory = workspace({ 'a.yaml': leaked, '.gitattributes': 'a.yaml filter=crypt\n' });
    git(directory, 'init', '--quiet');
    git(directory, 'config', 'filter.crypt.clean', 'tr a-z b-za');
    commitAll(directory);
    expect(git(directory, 'status', '--porcelain')).toBe('');
    expect(contentsOf((await gateIn(directory, COMMITTED)).bundle()).leftOut).toEqual(['a']);
  });

  it('proves nothing without a repository, or for standard input', async () => {
    const directory = workspace({ 'a.yaml': leaked, 'b.yaml': configMap('b') });
    expect(contentsOf((await gateIn(directory, COMMITTED)).bundle()).leftOut).toEqual(['a']);
    commitAll(directory);
    const host = hostIn(directory, { stdin: leaked });
    const { bundle } = await run(await resolveOptions({ ...COMMITTED, paths: ['-'] }, host), host);
    expect(bundle().index.targets[0].leftOut[0].reason).toContain('standard input');
  });
});

describeWithTools('bundle-secrets: committed, for rendered targets', ['helm', 'kustomize'], () => {
  const kustomization = (rest = '') => ({
    'kustomization.yaml': `resources: [a.yaml]\nsecretGenerator: [{name: env, envs: [.env], literals: [a=b], options: {disableNameSuffixHash: true}}]\n${rest}`,
  });
  const overlay = { ...kustomization(), 'a.yaml': secretText('a', 'password: public'), '.env': 'TOKEN=open\n' };
  const patch = 'patches: [{target: {name: a}, patch: "- {op: add, path: /stringData/k, value: hunter2}"}]';
  const template = `${secretText('a', 'url: pg://{{ .Values.password }}@db')}---\n${mapOf('b', 'k: {{ .Values.password }}')}---\n${mapOf('c', 'k: {{ .Values.tag }}')}`;
  const chart = chartOf(template, 'password: public\ntag: one');
  const release = (password) => ({
    'flux/all.yaml': `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: release}\nspec:\n  chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}}\n  values: {password: ${password}}\n`,
  });

  it.each([
    ['a new image', overlay, kustomization('images: [{name: a, newTag: b}]'), []],
    ['a changed env file', overlay, { '.env': 'TOKEN=hunter2\n' }, ['env']],
    ['a new patch', overlay, kustomization(patch), ['a']],
    ['a changed value that no Secret uses', chart, { 'chart/values.yaml': 'password: public\ntag: two' }, []],
    ['a changed password', chart, { 'chart/values.yaml': 'password: hunter2\ntag: one' }, ['a', 'b']],
    ['a changed HelmRelease', { ...chart, ...release('public') }, release('hunter2'), ['a', 'b', 'release']],
    [
      'a file that a template reads',
      chartOf(secretText('a', 'k: {{ .Files.Get "key" | upper }}')),
      { 'chart/key': 'hunter2' },
      ['a'],
    ],
    [
      'decrypted values and no Secret',
      chartOf(mapOf('b', 'k: {{ .Values.k }}'), 'k: ENC[AES256_GCM,data:AA==]'),
      { 'chart/values.yaml': 'k: hunter2' },
      ['b'],
    ],
    ['a made-up key outside a Secret', chartOf(mapOf('b', 'k: {{ genPrivateKey "ecdsa" | quote }}')), {}, ['b']],
    [
      'a made-up CA and a changed value',
      chartOf(MADE_UP_WEBHOOK, 'hooks: [a]'),
      { 'chart/values.yaml': 'hooks: [b]' },
      ['tls'],
    ],
  ])('with %s', (_, committed, edits, names) => expectLeftOut(committed, edits, names));

  it.each([
    ['in a target', {}],
    ['in no listed target', { '.manifest-gate.yaml': 'targets: [{name: cluster, paths: [cluster]}]\n' }],
  ])('leaves out a Secret that Flux fills from an edited ConfigMap %s', async (_, config) => {
    const variables = (value) => configMap('vars', `  namespace: shop\ndata: {P: ${value}}\n`);
    const committed = {
      ...config,
      'cluster/apps.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization
metadata: {name: apps, namespace: shop}
spec:\n  path: ./apps\n  targetNamespace: shop\n  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}\n`,
      'apps/a.yaml': secretText('a', `password: ${variable('P')}`),
      'vars/vars.yaml': variables('public'),
    };
    expect((await afterEdits(committed, {})).leftOut).toEqual([]);
    expect((await afterEdits(committed, { 'vars/vars.yaml': variables('hunter2') })).leftOut).toContain('a');
  });

  it('leaves a made-up value out of other objects and their comments', async () => {
    const marked = MADE_UP_PASSWORD.replace('randAlphaNum 16', 'print "hunter2" (randAlphaNum 16)');
    await expectLeftOut(chartOf(marked, 'host: a'), {}, ['db']);
  });
});

describeWithTools('made-up values', ['helm', 'shellcheck'], ({ shellcheck }) => {
  const madeUpIn = async (template) =>
    (await gate(chartOf(template))).outcome.targets[0].resources.flatMap(({ madeUp = [] }) => madeUp);

  it.each([
    ['k: {{ randAlphaNum 9 | quote }}\n  fixed: a', ['k']],
    ['k: {{ htpasswd "user" "fixed" | quote }}', []],
    ['k: {{ randAlphaNum 9 | bcrypt | quote }}', ['k']],
    ['k: {{ if not (lookup "v1" "Secret" "a" (print "a")) }}first{{ else }}later{{ end }}\n  fixed: a', ['k']],
    ['k: {{ "a" | lookup "v1" "Secret" "a" | len | quote -}}\n', ['k']],
    ['k: {{ lookup "v1" "Service" "a" "a" | len | quote }}', []],
  ])('in %j are %j', async (entries, keys) => {
    expect((await madeUpIn(secretText('a', entries))).map(({ path }) => path.at(-1))).toEqual(keys);
  });

  it('are tied by their certificates, and not by their kind', async () => {
    const other = MADE_UP_WEBHOOK.replace('name: tls', 'name: other').replace('name: made-up', 'name: other');
    const values = await madeUpIn(`${MADE_UP_WEBHOOK}---\n{{ "" }}\n#${other}`.replaceAll('.Values.hooks', 'list "a"'));
    const groups = values.map(({ group }) => group);
    expect([...new Set(groups)].map((group) => groups.filter((one) => one === group).length)).toEqual([3, 3]);
  });

  it('give a checksum that follows the input of a salted hash, and not its salt', async () => {
    const template = MADE_UP_PASSWORD.replace('stringData:', 'stringData:\n  hash: {{ htpasswd "a" .Values.admin }}');
    const checksumFor = async (admin) => {
      const { files } = (await gate(chartOf(template, `host: a\nadmin: ${admin}`))).bundle();
      return /^fill_checksum \d+ (\w+)/m.exec(files.get('chart/apply.sh'))[1];
    };
    const first = await checksumFor('one');
    expect([await checksumFor('one'), await checksumFor('two')].map((sum) => sum === first)).toEqual([true, false]);
  });

  it('are not looked for by a plain check', async () => {
    const host = hostIn(workspace(chartOf(MADE_UP_PASSWORD, 'host: a')));
    const { outcome } = await run(await resolveOptions({}, host), host, { maySkipUnchanged: true });
    expect(outcome.targets[0].resources.map(({ madeUp }) => madeUp)).toEqual([undefined, undefined]);
  });

  it('are never printed for kubectl, and give a script that is clean under shellcheck', async () => {
    const cwd = workspace(chartOf(MADE_UP_PASSWORD, 'host: a'));
    const printed = await cliIn(cwd, ['bundle']);
    expect(printed).toEqual({ code: 2, output: expect.stringContaining('makes up values for Secret db') });
    expect(printed.output).not.toContain('kind: Secret');
    for (const choice of ['include', 'omit']) {
      expect((await cliIn(cwd, ['bundle', '--out', 'out', '--bundle-secrets', choice])).code).toBe(0);
      expect(spawnSync(shellcheck, ['out/chart/apply.sh'], { cwd, encoding: 'utf8' })).toMatchObject({
        stdout: '',
        status: 0,
      });
    }
  });
});

describe.each([
  ['stringData', (value) => value],
  ['data', btoa],
])('a placeholder under %s', (field, encode) => {
  const secret = (key, value, metadata) =>
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'a', ...metadata },
      [field]: { [key]: encode(value) },
    });
  const entryOf = async (text) => (await gate({ 'a.yaml': text })).bundle().index.targets[0].objects[0];

  it.each([
    ['k', variable('P'), true],
    ['app.env', `USER=a\nPASS=${variable('P')}\n`, true],
    ['run.sh.env', `# sh\nPASS=${variable('P')}\n`, true],
    ['k', `$${variable('P')}`, undefined],
    ['run', `#!/bin/sh\necho ${variable('P')}\n`, undefined],
    ['run.sh', `echo ${variable('P')}`, undefined],
  ])('at %s in %j stops the script: %s', async (key, value, expected) => {
    expect((await entryOf(secret(key, value))).unfinished).toBe(expected);
  });

  it('is plain text where substitution is disabled', async () => {
    const annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
    expect(await entryOf(secret('k', variable('P'), { annotations }))).not.toHaveProperty('unfinished');
  });

  it('stops the script in a Secret that a custom resource holds', async () => {
    const holder = `apiVersion: a.example.com/v1\nkind: A\nmetadata: {name: a}\nspec: ${secret('k', variable('P'))}`;
    expect((await entryOf(holder)).unfinished).toBe(true);
  });

  it('is never printed for kubectl', async () => {
    const printed = await cliIn(workspace({ 'a.yaml': secret('k', `a\n${variable('P')}`) }), ['bundle']);
    expect(printed).toEqual({ code: 2, output: expect.stringContaining('would store the placeholders of Secret a') });
  });
});

it.each([
  [secretText('a', `run.sh: ${variable('P')}`).replace('stringData', 'data'), true],
  [secretText('a', `keystore: ${btoa(`\0\xfe${variable('P')}`)}`).replace('stringData', 'data'), undefined],
  [
    `apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec: {containers: [{name: a, image: "app:${variable('TAG')}"}]}`,
    true,
  ],
  [`apiVersion: a.example.com/v1\nkind: A\nmetadata: {name: a}\nspec: {image: {tag: "${variable('TAG')}"}}`, true],
])('a placeholder in %j stops the script: %s', async (text, expected) => {
  expect((await gate({ 'a.yaml': text })).bundle().index.targets[0].objects[0].unfinished).toBe(expected);
});

describe('bundle --out', () => {
  it.each(['stages/01-objects.yaml', 'bundle.yaml', 'apply.sh'])('does not overwrite an edited %s', async (file) => {
    const cwd = workspace({ 'app/a.yaml': configMap('a') });
    await cliIn(cwd, ['bundle', '--out', 'out']);
    appendFileSync(join(cwd, 'out/app', file), '# mine\n');
    expect(await cliIn(cwd, ['bundle', '--out', 'out'])).toEqual({
      code: 2,
      output: expect.stringContaining(`${file} was edited`),
    });
    expect(readFileSync(join(cwd, 'out/app', file), 'utf8')).toContain('# mine');
  });

  it('fails where older errors withhold a target, though the check passes', async () => {
    const cwd = workspace({ 'dev/a.yaml': configMap('a'), 'prod/a.yaml': `${configMap('a')}dta: {}\n` });
    commitAll(cwd);
    expect((await cliIn(cwd, ['check', '--base', 'HEAD'])).code).toBe(0);
    expect(await cliIn(cwd, ['bundle', '--base', 'HEAD', '--out', 'out'])).toEqual({
      code: 1,
      output: expect.stringContaining('No bundle for the target "prod"'),
    });
  });
});
