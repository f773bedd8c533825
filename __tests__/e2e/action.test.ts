import { createHash } from 'node:crypto';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { OUTPUTS } from '../../src/action/outputs.ts';
import { chartOf, MADE_UP_WEBHOOK, SOPS_SECRET, secretText } from '../support/charts-with-secrets.ts';
import { startJob } from '../support/runner.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, workspace, writeFiles } from '../support/workspace.ts';

const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
/** One error, on line 5. */
const misspelt = (name) => `${configMap(name)}imutable: true\n`;
/** One warning, on line 7. */
const repeatedKey = (name) => `${configMap(name)}data:\n  a: x\n  a: z\n`;
const many = (amount, document) => Array.from({ length: amount }, (_, index) => document(`c${index}`)).join('---\n');
const CLEAN = { 'app/config.yaml': configMap('settings') };
const FAULTY = { 'app/config.yaml': misspelt('settings') };

async function runOn(files, inputs = {}, env = {}) {
  const directory = workspace(files);
  const sha = commitAll(directory);
  const job = await startJob(directory);
  return { directory, sha, ...job, ...(await job.step(inputs, env)) };
}

const places = ({ annotations }) => annotations.map(({ file, line }) => `${file}:${line}`);

describe('a clean project, with no inputs', () => {
  it('passes, sets every output and uploads the bundle that it leaves on disk', async () => {
    const { exitCode, annotations, outputs, summary, github, temp, directory } = await runOn(CLEAN);
    expect({ exitCode, annotations }).toEqual({ exitCode: 0, annotations: [] });
    const [artifact] = github.artifacts;
    expect(outputs).toEqual({
      result: 'pass',
      errors: '0',
      warnings: '0',
      objects: '1',
      changed: '',
      'diff-path': '',
      'report-path': expect.stringContaining(temp),
      'bundle-path': expect.stringContaining(temp),
      'bundle-digest': `sha256:${createHash('sha256').update(artifact.files['index.json']).digest('hex')}`,
      'artifact-id': String(artifact.id),
    });
    const { bundle } = JSON.parse(artifact.files['index.json']).targets[0];
    expect(artifact.files[bundle]).toContain(configMap('settings'));
    expect(readFileSync(join(outputs['bundle-path'], bundle), 'utf8')).toBe(artifact.files[bundle]);
    expect(summary).toMatch(/^## ✅ Passed/);
    expect(summary).toContain(artifact.name);
    expect(git(directory, 'status', '--porcelain', '--ignored')).toBe('');
  });
});

describe('a faulty project', () => {
  it('fails, and tells of the line in an annotation, the log, the summary and the report', async () => {
    const run = await runOn(FAULTY);
    expect(run.exitCode).toBe(1);
    expect(run.annotations).toEqual([
      {
        severity: 'error',
        title: 'schema/unknown-field in ConfigMap settings',
        message: expect.stringMatching(/imutable.*\n.*immutable/),
        file: 'app/config.yaml',
        line: 5,
        column: 1,
      },
    ]);
    expect(run.log).toContain('app/config.yaml:5:1');
    expect(run.summary).toMatch(/^## ❌ Failed: 1 error/);
    expect(run.summary).toContain(`[5](https://github.com/acme/shop/blob/${run.sha}/app/config.yaml#L5)`);
    expect(run.outputs).toMatchObject({ result: 'fail', errors: '1', objects: '1', 'artifact-id': '' });
    expect(JSON.parse(readFileSync(run.outputs['report-path'], 'utf8')).findings).toMatchObject([{ line: 5 }]);
    expect(existsSync(join(run.outputs['bundle-path'], 'index.json'))).toBe(true);
    expect(run.github.requests).toEqual([]);
  });

  it('follows the config file where an input is empty, and the input where it is not', async () => {
    const files = { 'a.yaml': repeatedKey('a'), '.manifest-gate.yaml': 'fail-on: warning\n' };
    expect((await runOn(files, { 'fail-on': '' })).outputs).toMatchObject({ result: 'fail', warnings: '1' });
    expect((await runOn(files, { 'fail-on': 'error' })).outputs).toMatchObject({ result: 'pass', warnings: '1' });
  });

  it('spreads its annotations within the caps, and counts the rest', async () => {
    const run = await runOn({
      'a.yaml': many(30, misspelt),
      'b/w.yaml': many(12, repeatedKey),
      'z.yaml': misspelt('z'),
    });
    expect(run.dropped).toEqual([]);
    expect(run.annotations).toHaveLength(21);
    expect(places(run)).toContain('z.yaml:5');
    expect(run.annotations.at(-1).message).toContain('21 errors and 2 warnings');
    expect(run.summary).toContain('21 errors and 2 warnings');
    expect(run.log.match(/a\.yaml:\d+:1/g)).toHaveLength(30);
  });

  it("keeps the summary within GitHub's limit, and the log whole", async () => {
    const run = await runOn({ 'a.yaml': many(5000, misspelt) });
    expect(run.summary).toContain('This summary is truncated');
    expect(run.log.match(/a\.yaml:\d+:1/g)).toHaveLength(5000);
  });
});

describe('notices in the log', () => {
  const widget = { 'w.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n' };

  it.each([
    [{}, {}, false],
    [{ verbose: 'true' }, {}, true],
    [{ verbose: 'false' }, { RUNNER_DEBUG: '1' }, true],
  ])('with the inputs %j and the variables %j are in full: %s', async (inputs, env, isInFull) => {
    const { log } = await (await startJob(workspace(widget))).step({ offline: 'true', ...inputs }, env);
    expect(log).toContain('notice[schema/missing-schema]');
    expect([log.includes('  help: '), log.includes('`verbose: true`')]).toEqual([isInFull, !isInFull]);
  });
});

describe('paths in annotations', () => {
  it('start at the root of the repository, not at the working directory', async () => {
    const run = await runOn({ ...FAULTY, 'other.yaml': misspelt('other') }, { 'working-directory': 'app' });
    expect(places(run)).toEqual(['app/config.yaml:5']);
  });

  it.each([{ 'working-directory': 'main/app' }, { paths: 'main/app' }, {}])(
    'leave out the path of the checkout, given %j',
    async (inputs) => {
      const directory = workspace();
      writeFiles(join(directory, 'main'), FAULTY);
      const sha = commitAll(join(directory, 'main'));
      const run = await (await startJob(directory)).step(inputs);
      expect(places(run)).toEqual(['app/config.yaml:5']);
      expect(run.summary).toContain(`/blob/${sha}/app/config.yaml#L5`);
    },
  );

  it('start at the workspace where the files were downloaded without git', async () => {
    const run = await (await startJob(workspace(FAULTY))).step({ 'working-directory': 'app' });
    expect(places(run)).toEqual(['app/config.yaml:5']);
    expect(run.summary).toContain(`/blob/${'f'.repeat(40)}/app/config.yaml#L5`);
  });

  it("name a link's target", async () => {
    const directory = workspace(FAULTY);
    symlinkSync('app/config.yaml', join(directory, 'link.yaml'));
    expect(places(await (await startJob(directory)).step({ paths: 'link.yaml' }))).toEqual(['app/config.yaml:5']);
  });

  it('move into the message for a file outside the repository', async () => {
    const run = await runOn(CLEAN, { paths: join(workspace(FAULTY), 'app') });
    expect(run.annotations).toMatchObject([{ file: undefined, message: expect.stringContaining('config.yaml:5: ') }]);
    expect(run.summary).not.toContain('/blob/');
  });
});

describe("users' text", () => {
  const FORGERIES = [
    '::error::forged',
    '  ::stop-commands::forged',
    'x\n::set-output name=result::forged',
    'x\r::add-mask::forged',
    'x ##[error]forged',
    '%0A::warning::forged,line=1',
  ];
  const obeyed = ({ commands }) => commands.filter(({ data }) => data.startsWith('forged'));

  it('is never a command, in a name, a key, a value or a file name', async () => {
    const files = FORGERIES.map((text, index) => {
      const quoted = JSON.stringify(text);
      return [`${text}${index}.yaml`, `${configMap(quoted)}${quoted}: 1\nimmutable: ${quoted}\n`];
    });
    const run = await runOn({
      ...Object.fromEntries(files),
      'block.yaml': `${configMap('block')}immutable: |\n  ::error::forged\n  ##[error]forged\n`,
      '::error::forged.yml': 'not: a manifest\n',
    });
    expect(run.exitCode).toBe(1);
    expect(obeyed(run)).toEqual([]);
    expect(new Set(run.commands.map(({ name }) => name))).toEqual(new Set(['error', 'notice']));
    expect(new Set(run.annotations.flatMap(({ file }) => file ?? []))).toEqual(
      new Set([...files.map(([name]) => name), 'block.yaml']),
    );
  });

  it.each(['paths', 'working-directory', 'artifact-name'])('is never a command in the input %s', async (name) => {
    const run = await runOn(CLEAN, { [name]: 'x ##[error]forged' });
    expect(obeyed(run)).toEqual([]);
    expect(run.summary).toContain('forged');
  });
});

describe('the upload', () => {
  const expectOnlyAWarning = (run, cause) => {
    expect(run.exitCode).toBe(0);
    expect(run.outputs).toMatchObject({ result: 'pass', 'artifact-id': '' });
    expect(run.annotations.at(-1)).toMatchObject({ severity: 'warning', message: expect.stringContaining(cause) });
    expect(run.summary).toContain(cause);
    expect(existsSync(join(run.outputs['bundle-path'], 'index.json'))).toBe(true);
  };

  it('survives repeated steps and the legs of a matrix', async () => {
    const job = await startJob(workspace(CLEAN));
    const leg = await startJob(workspace(CLEAN), { github: job.github });
    const steps = [await job.step(), await job.step(), await leg.step()];
    expect(steps.map(({ outputs }) => outputs['artifact-id'])).toEqual(['1', '2', '3']);
    expect(steps[0].outputs['bundle-path']).not.toBe(steps[1].outputs['bundle-path']);
    expect(job.github.artifacts[0].name).toMatch(/^manifest-gate-bundle-check-[0-9a-f]{8}$/);
  });

  it('takes a name and a retention, and warns when the name is taken', async () => {
    const { github, step } = await runOn(CLEAN, { 'artifact-name': 'manifests', 'retention-days': '3' });
    const [{ name, expiresAt }] = github.artifacts;
    expect(name).toBe('manifests');
    expect(Math.round((Date.parse(expiresAt) - Date.now()) / 86_400_000)).toBe(3);
    expectOnlyAWarning(await step({ 'artifact-name': 'manifests' }), 'its own artifact-name');
  });

  it('warns when the storage quota is used up', async () => {
    const { github, step } = await startJob(workspace(CLEAN));
    github.replyTo('POST', /CreateArtifact$/, 403, { msg: 'insufficient usage to create artifact' });
    expectOnlyAWarning(await step(), 'quota');
  });

  it('warns when the blob store refuses the zip', async () => {
    const { github, step } = await startJob(workspace(CLEAN));
    github.replyTo('PUT', /./, 403);
    expectOnlyAWarning(await step(), 'was not uploaded');
  });

  it('warns on GitHub Enterprise Server', async () => {
    const run = await runOn(CLEAN, {}, { GITHUB_SERVER_URL: 'https://github.example.com' });
    expectOnlyAWarning(run, 'set upload-bundle to false');
  });

  it('can be switched off', async () => {
    const { github, outputs } = await runOn(CLEAN, { 'upload-bundle': 'false' });
    expect(github.requests).toEqual([]);
    expect(existsSync(join(outputs['bundle-path'], 'index.json'))).toBe(true);
  });
});

describeWithTools('secrets that the commit does not hold', ['helm', 'kustomize'], () => {
  const SECRETS = ['decrypted-value', 'ignored-value', 'PRIVATE KEY'];

  async function upload(config, inputs) {
    const directory = workspace({
      ...chartOf(MADE_UP_WEBHOOK, 'hooks: [a]'),
      'plain/sops.yaml': SOPS_SECRET,
      'plain/open.yaml': secretText('open', 'password: committed-value'),
      'overlay/kustomization.yaml': 'resources: [map.yaml]\nsecretGenerator: [{name: env, envs: [.env]}]\n',
      'overlay/map.yaml': configMap('map'),
      'overlay/.env': 'TOKEN=ignored-value\n',
      '.gitignore': '.env\n',
      '.manifest-gate.yaml': config,
    });
    commitAll(directory);
    writeFiles(directory, { 'plain/sops.yaml': secretText('sops', 'password: decrypted-value') });
    const { github, step } = await startJob(directory);
    const run = await step(inputs);
    expect(run.exitCode).toBe(0);
    const files = github.artifacts[0]?.files;
    const onDisk = (file) => readFileSync(join(run.outputs['bundle-path'], file), 'utf8');
    for (const [file, text] of Object.entries(files ?? {})) expect(onDisk(file)).toBe(text);
    const text = Object.values(files ?? {}).join('\n');
    const decoded = text.replace(/[\w+/]{12,}=*/g, (found) => Buffer.from(found, 'base64').toString());
    const held = [...SECRETS, 'committed-value'].filter((secret) => (text + decoded).includes(secret));
    return { ...run, held, index: JSON.parse(onDisk('index.json')) };
  }

  it.each(['', 'bundle-secrets: include'])('are not uploaded with the config "%s"', async (config) => {
    const { held, index, summary } = await upload(config, {});
    expect(held).toEqual(['committed-value']);
    expect(index.secrets).toBe('committed');
    expect(index.targets.flatMap(({ leftOut }) => leftOut.map(({ reason }) => reason))).toEqual([
      expect.stringContaining('its chart makes up'),
      expect.stringContaining('overlay/.env'),
      expect.stringContaining('plain/sops.yaml'),
    ]);
    expect(summary).toContain('The bundle leaves out Secret tls');
  });

  it("are uploaded where the workflow says so, and the config file's omit still holds", async () => {
    expect((await upload('', { 'bundle-secrets': 'include' })).held).toEqual([...SECRETS, 'committed-value']);
    expect((await upload('bundle-secrets: omit', {})).held).toEqual([]);
  });

  it('stay in a bundle that is not uploaded', async () => {
    const { index } = await upload('', { 'upload-bundle': 'false' });
    expect(index).toMatchObject({ secrets: 'include', targets: [{ leftOut: [] }, { leftOut: [] }, { leftOut: [] }] });
    expect(index.targets[0].objects[0]).toMatchObject({ name: 'tls', madeUp: true });
  });
});

describe('a gate that cannot run', () => {
  const expectFailure = (run, cause) => {
    expect(run.exitCode).toBe(2);
    expect(run.annotations).toMatchObject([{ severity: 'error', message: expect.stringContaining(cause) }]);
    expect(run.summary).toMatch(/^## ❌ Manifest Gate/);
    expect(Object.keys(run.outputs)).toEqual(Object.keys(OUTPUTS));
    expect(run.outputs).toMatchObject({ result: 'fail', errors: '1', 'bundle-path': '' });
  };

  it.each([
    [{ 'fail-on': 'sometimes' }, 'sometimes'],
    [{ fail_on: 'never' }, 'did you mean "fail-on"'],
    [{ 'working-directory': 'nowhere' }, '"nowhere" is not a directory'],
    [{ paths: '-' }, 'no standard input'],
    [{ exclude: 'app' }, 'allow-empty'],
  ])('fails on %j, without a stack trace', async (inputs, cause) => {
    const run = await runOn(CLEAN, inputs);
    expectFailure(run, cause);
    expect(run.log.trim()).toBe('');
  });

  it('fails when the bundle cannot be written', async () => {
    expectFailure(await runOn(CLEAN, {}, { RUNNER_TEMP: join(workspace(), 'missing') }), 'no such file or directory');
  });

  it.each([
    ['an unhandled rejection', "Promise.reject(new Error('late'))"],
    ['an uncaught exception', "throw new Error('late')"],
  ])('fails on %s, even after the manifests passed', async (_, fault) => {
    const scripts = workspace({ 'fault.mjs': `process.once('beforeExit', () => setImmediate(() => { ${fault} }));` });
    const NODE_OPTIONS = `--unhandled-rejections=none --import=${pathToFileURL(join(scripts, 'fault.mjs'))}`;
    expectFailure(await runOn(CLEAN, {}, { NODE_OPTIONS }), 'late');
  });

  it('still passes when only the summary cannot be written', async () => {
    const run = await runOn(CLEAN, { 'upload-bundle': 'false' }, { GITHUB_STEP_SUMMARY: workspace() });
    expect(run).toMatchObject({ exitCode: 0, annotations: [{ severity: 'warning' }] });
  });
});

describe('under pull_request_target', () => {
  /** A clean default branch, a faulty pull request, and their merge. */
  function origin() {
    const directory = workspace(CLEAN);
    commitAll(directory);
    git(directory, 'switch', '--quiet', '--create', 'change');
    writeFiles(directory, FAULTY);
    const head = commitAll(directory);
    git(directory, 'switch', '--quiet', '--create', 'merge', 'main');
    git(directory, 'merge', '--quiet', '--no-ff', '--no-edit', 'change');
    const checkOut = (branch, into) => git(into, 'clone', '--depth=1', '--branch', branch, `file://${directory}`, '.');
    return {
      checkOut,
      trigger: { eventName: 'pull_request_target', event: { pull_request: { head: { sha: head } } } },
    };
  }

  it.each([{}, { exclude: 'app', 'allow-empty': 'true' }])('refuses the default branch, given %j', async (inputs) => {
    const { checkOut, trigger } = origin();
    const directory = workspace();
    checkOut('main', directory);
    const job = await startJob(directory, trigger);
    const run = await job.step(inputs);
    expect(run.exitCode).toBe(2);
    expect(run.annotations[0].message).toContain('did not check the pull request');
    expect(job.github.requests).toEqual([]);
  });

  it('refuses files of no known commit', async () => {
    expect((await (await startJob(workspace(CLEAN), origin().trigger)).step()).exitCode).toBe(2);
  });

  it.each(['change', 'merge'])('judges a shallow checkout of the %s', async (branch) => {
    const { checkOut, trigger } = origin();
    const directory = workspace();
    checkOut(branch, directory);
    const run = await (await startJob(directory, trigger)).step();
    expect(run.exitCode).toBe(1);
    expect(places(run)).toContain('app/config.yaml:5');
  });
});
