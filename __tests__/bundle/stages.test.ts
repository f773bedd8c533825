import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { leavingOut } from '../../src/bundle/secrets.ts';
import { runCli } from '../../src/cli/cli.ts';
import { writeBundle } from '../../src/run/write-bundle.ts';
import { crd, demandingProject, filesOf, object, widget } from '../support/demanding-project.ts';
import { configMap, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { hostIn, workspace } from '../support/workspace.ts';

const secret = (name, value) => object('v1', 'Secret', { name }, { stringData: { password: value } });
const CIPHERTEXT = 'ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]';
const variable = (name) => `\${${name}}`;

async function bundleOf(objects, given) {
  return (await gate(filesOf(objects), given)).bundle();
}

async function scriptOf(bundle) {
  const directory = join(workspace(), "a b'$(c)");
  await writeBundle(bundle, directory);
  return join(directory, bundle.index.targets[0].script.file);
}

describe('the index', () => {
  it('has the hash of every other file, and stages that add up to bundle.yaml', async () => {
    const { index, files, digest } = await bundleOf(demandingProject('a'));
    const [target] = index.targets;
    const listed = [{ file: target.bundle, sha256: target.sha256 }, target.script, ...target.stages];
    expect([...listed.map(({ file }) => file), 'index.json'].sort()).toEqual([...files.keys()].sort());
    for (const { file, sha256 } of listed)
      expect(createHash('sha256').update(files.get(file)).digest('hex')).toBe(sha256);
    expect(target.stages.map(({ file }) => files.get(file)).join('')).toBe(files.get(target.bundle));
    expect(target.stages.flatMap(({ waits }) => waits)).toContainEqual(
      expect.objectContaining({ until: 'served', name: 'widgets.a.example.com' }),
    );
    expect(new Set(target.objects.map(({ method }) => method))).toEqual(
      new Set([undefined, 'server-side', 'replace', 'create', 'recreate']),
    );
    expect((await bundleOf(demandingProject('a'))).digest).toBe(digest);
  });

  it('tells placeholders that break an object from those that may be plain text, with the notice off too', async () => {
    const objects = [
      object('v1', 'ConfigMap', { name: 'script' }, { data: { run: `echo ${variable('HOME')}` } }),
      object('v1', 'ConfigMap', { name: variable('NAME') }),
      secret('sealed', CIPHERTEXT),
    ];
    const { bundle } = await gate({ ...filesOf(objects), '.manifest-gate.yaml': 'rules: {gate/*: off}' });
    const marks = bundle().index.targets[0].objects.map((one) => [
      one.name,
      one.placeholders,
      one.ciphertext,
      one.unfinished,
    ]);
    expect(marks).toEqual([
      ['sealed', undefined, true, true],
      ['script', true, undefined, undefined],
      [variable('NAME'), true, undefined, true],
    ]);
  });
});

describe('Secrets', () => {
  it.each([
    ['hunter2', true],
    [variable('PASSWORD:=hunter2'), true],
    [`hunter2@${variable('HOST')}`, true],
    [variable('PASSWORD'), undefined],
    [CIPHERTEXT, undefined],
    ['', undefined],
  ])('with the value "%s" are plain text: %s', async (value, expected) => {
    expect((await bundleOf([secret('a', value)])).index.targets[0].objects[0].plainTextSecret).toBe(expected);
  });

  it('can be left out, which the index records', async () => {
    const { index, files } = await bundleOf([secret('a', 'hunter2'), crd('a')], { 'bundle-secrets': 'omit' });
    expect([...files.values()].join()).not.toContain('hunter2');
    expect(index).toMatchObject({ secrets: 'omit', targets: [{ leftOut: [{ kind: 'Secret', name: 'a' }] }] });
    const alone = await bundleOf([secret('a', 'hunter2')], { 'bundle-secrets': 'omit' });
    expect(alone.index.targets[0].withheld).toContain('bundle-secrets');
  });

  it('hand the waits of a stage that they leave empty to the next', () => {
    const [job, key, pod] = ['Job', 'Secret', 'Pod'].map((kind) => ({ id: { apiVersion: 'v1', kind } }));
    const waits = [{ until: 'complete', resource: job }];
    const stages = [job, key, pod].map((one) => ({
      reason: 'Why.',
      resources: [one],
      waits: one === key ? waits : [],
    }));
    expect(leavingOut({ stages, dependencies: [], leftOut: [] }, (one) => one === key && 'Why.').stages).toMatchObject([
      { resources: [job], waits: [] },
      { resources: [pod], waits },
    ]);
  });
});

it.each([
  ['bundle', [secret('a', 'hunter2')], /^Notice: The bundle holds 1 Secret in plain text \(Secret a\)/],
  ['bundle --out out', [secret('a', 'hunter2')], /^Notice: The bundle holds 1 Secret/],
  ['bundle --out out --bundle-secrets omit', [secret('a', 'hunter2'), crd('a')], /^$/],
  ['check', [secret('a', 'hunter2')], /^$/],
  ['bundle', [crd('a'), widget('a')], /^Notice: This file cannot be applied in one go: .*widgets\.a\.example\.com/],
  ['bundle', [object('v1', 'ConfigMap', { generateName: 'a-' })], /generateName/],
  ['bundle', [crd('a')], /^$/],
])('%s gives the notice that fits (%#)', async (line, objects, expected) => {
  const written = [];
  const stderr = { colour: false, write: async (text) => void written.push(text) };
  const stdout = { colour: false, write: async () => undefined };
  expect(await runCli(line.split(' '), { host: hostIn(workspace(filesOf(objects))), stdout, stderr })).toBe(0);
  expect(written.join('').match(/^Notice: .*/m)?.[0] ?? '').toMatch(expected);
});

describeWithTools('apply.sh, before it needs a cluster', ['shellcheck', 'kubectl'], ({ shellcheck, kubectl }) => {
  const run = (script, args, cwd = workspace()) => {
    const env = { PATH: `${join(kubectl, '..')}:${process.env.PATH}`, KUBECONFIG: join(cwd, 'none') };
    // With a context that does not exist, kubectl contacts nothing.
    return spawnSync('bash', [script, '--context=none', ...args], { cwd, env, encoding: 'utf8' });
  };
  const lint = (script) => spawnSync(shellcheck, [script], { encoding: 'utf8' });

  it('is clean under shellcheck', async () => {
    for (const objects of [demandingProject('a'), [crd('a')]]) {
      expect(lint(await scriptOf(await bundleOf(objects)))).toMatchObject({ stdout: '', status: 0 });
    }
  });

  it.each([
    [['--contxt', 'a'], 'unknown option --contxt'],
    [['--context', ''], '--context needs a value'],
    [['--context', '--skip-rollout-wait'], '--context needs a value'],
    [['--timeout=1+1'], '--timeout must be like'],
    [['-n', 'A b'], 'not the name of a namespace'],
  ])('refuses %j', async (args, message) => {
    const script = await scriptOf(await bundleOf([crd('a')]));
    expect(run(script, args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  it('refuses a stage that has gained a document', async () => {
    const bundle = await bundleOf([crd('a')]);
    const script = await scriptOf(bundle);
    appendFileSync(join(script, '../..', bundle.index.targets[0].stages[0].file), `---\n${configMap('a')}`);
    expect(run(script, [])).toMatchObject({ status: 2, stderr: expect.stringContaining('it holds 2') });
  });

  it('refuses unfinished objects unless told to go on, and takes no name for a command', async () => {
    const odd = '\'"; touch a; $(touch b) `touch c` \\\ntouch d #';
    const files = {
      ...filesOf([object('v1', 'ConfigMap', { name: variable('NAME') + odd })]),
      '.manifest-gate.yaml': JSON.stringify({ targets: [{ name: odd.replace('\n', ''), paths: ['.'] }] }),
    };
    const [script, cwd] = [await scriptOf((await gate(files)).bundle()), workspace()];
    expect(lint(script)).toMatchObject({ stdout: '', status: 0 });
    expect(run(script, [], cwd)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('ConfigMap ??NAME?'),
    });
    expect(run(script, ['--allow-unresolved'], cwd)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('stopped at stage 1 of 1'),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});
