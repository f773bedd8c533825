import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveGit } from '../support/fake-github-repository.ts';
import { checkOut, commitEdit, download, pullRequest } from '../support/origin.ts';
import { startJob } from '../support/runner.ts';
import { serve } from '../support/web.ts';
import { git, workspace } from '../support/workspace.ts';

const TOKEN = 'example-token';
const frozen = (name, value) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\nimmutable: true\ndata:\n  key: ${value}\n`;
const FAULTY = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Old_Fault\n';

/** Both sides edit an immutable object, so the wrong base blames the change for `theirs`. */
const scenario = () =>
  pullRequest({
    base: { 'app/ours.yaml': frozen('ours', 'a'), 'app/theirs.yaml': frozen('theirs', 'a'), 'app/old.yaml': FAULTY },
    change: { 'app/ours.yaml': frozen('ours', 'b') },
    meanwhile: { 'app/theirs.yaml': frozen('theirs', 'b') },
  });

async function gate(directory, { origin, trigger }, { inputs = {}, env = {}, prepare = (_github) => {} } = {}) {
  const job = await startJob(directory, trigger);
  job.github.origin = origin;
  prepare(job.github);
  const run = await job.step({ token: TOKEN, 'upload-bundle': 'false', ...inputs }, env);
  const report = run.outputs['report-path'] ? JSON.parse(readFileSync(run.outputs['report-path'], 'utf8')) : {};
  const names = (findings = []) => findings.map(({ file }) => file.split('/').at(-1));
  const verdict = { base: report.change?.base, blocking: names(report.findings), older: names(report.older) };
  const blobs = job.github.requests.filter((request) => request.includes('/git/blobs/'));
  return { ...run, report, verdict, blobs };
}

const onlyOurs = (base) => ({ base, blocking: ['ours.yaml'], older: ['old.yaml'] });
const WITHOUT_BASE = { base: null, blocking: ['old.yaml'], older: [] };

function everyFile(directory) {
  const files = readdirSync(directory, { recursive: true }).filter((path) => statSync(join(directory, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(directory, path), 'base64')]));
}

describe('the base of a pull request', () => {
  it("is the merge's first parent, and leaves the repository as it was", async () => {
    const pr = scenario();
    const directory = checkOut(pr.origin, pr.merge);
    const before = everyFile(directory);
    const run = await gate(directory, pr);
    expect([run.exitCode, run.verdict, run.blobs]).toEqual([1, onlyOurs(pr.main), []]);
    expect(everyFile(directory)).toEqual(before);
  });

  it('spares unchanged targets where no bundle is uploaded, and then gives none', async () => {
    const other = { 'other/kustomization.yaml': 'resources: [a.yaml]\n', 'other/a.yaml': frozen('other', 'a') };
    const pr = pullRequest({
      base: { ...other, 'app/ours.yaml': frozen('ours', 'a') },
      change: { 'app/new.yaml': frozen('new', 'a') },
    });
    const { exitCode, outputs, report, summary } = await gate(checkOut(pr.origin, pr.merge), pr);
    expect([exitCode, report.change.unchanged]).toEqual([0, ['other']]);
    expect(outputs).toMatchObject({ objects: '2', 'bundle-path': '', 'bundle-digest': '' });
    expect(summary).toContain('1 unchanged target left out');
  });

  it('is the merge base where the head is checked out', async () => {
    const pr = scenario();
    expect((await gate(checkOut(pr.origin, pr.head), pr)).verdict).toEqual(onlyOurs(pr.start));
  });

  it.each([{}, { 'working-directory': 'src/shop' }])(
    'is found for a checkout under a path, given %j',
    async (inputs) => {
      const pr = scenario();
      const run = await gate(checkOut(pr.origin, pr.merge, { path: 'src/shop' }), pr, { inputs });
      expect(run.verdict).toEqual(onlyOurs(pr.main));
    },
  );

  it('makes nothing of a rename, and cannot be chosen by the config file', async () => {
    const change = { 'app/old.yaml': null, 'app/new.yaml': FAULTY, '.manifest-gate.yaml': 'base: HEAD\n' };
    const pr = pullRequest({ base: { 'app/old.yaml': FAULTY }, change });
    const run = await gate(checkOut(pr.origin, pr.merge), pr);
    expect([run.exitCode, run.verdict]).toEqual([0, { base: pr.main, blocking: [], older: ['new.yaml'] }]);
  });

  it('has no more than a sparse checkout has', async () => {
    const pr = pullRequest({
      base: { 'app/ours.yaml': frozen('ours', 'a'), 'far/a.yaml': frozen('a', 'a'), 'far/b.yaml': frozen('b', 'a') },
      change: { 'app/ours.yaml': frozen('ours', 'b'), 'far/b.yaml': null },
    });
    const run = await gate(checkOut(pr.origin, pr.merge, { sparse: ['app'] }), pr);
    expect(run.report.change.targets).toMatchObject([{ changed: ['ConfigMap ours'], removed: [] }]);
    expect(run.blobs).toEqual([]);
  });

  it.each([
    ['no stored credentials', false, TOKEN],
    ['stored credentials', true, TOKEN],
    ['stored credentials and a token that cannot read', true, 'another-token'],
  ])('is fetched with %s', async (_, isStored, token) => {
    const pr = scenario();
    const directory = checkOut(pr.origin, pr.merge);
    const server = await serveGit(pr.origin, TOKEN);
    onTestFinished(server.close);
    git(directory, 'remote', 'set-url', 'origin', `${server.url}/acme/shop`);
    if (isStored) git(directory, 'config', `http.${server.url}/.extraheader`, `AUTHORIZATION: ${server.header}`);
    const run = await gate(directory, pr, { inputs: { token }, env: { GITHUB_SERVER_URL: server.url } });
    expect([run.verdict, run.blobs]).toEqual([onlyOurs(pr.main), []]);
    for (const secret of [TOKEN, server.header]) expect(run.log + run.summary).not.toContain(secret);
  });
});

describe("through GitHub's API", () => {
  it('serves where git cannot fetch, and downloads only what differs', async () => {
    const pr = scenario();
    const directory = checkOut(pr.origin, pr.merge);
    git(directory, 'remote', 'remove', 'origin');
    const run = await gate(directory, pr);
    expect([run.verdict, run.blobs.length]).toEqual([onlyOurs(pr.main), 1]);
  });

  it.each([
    ['merge', 'main', '.'],
    ['head', 'start', 'shop'],
  ])('recognises the %s without git', async (commit, base, path) => {
    const pr = scenario();
    const run = await gate(download(pr.origin, pr[commit], { path }), pr, { env: { PATH: workspace() } });
    expect([run.verdict, run.blobs.length]).toEqual([onlyOurs(pr[base]), 1]);
  });

  it('walks a tree whose list is cut short', async () => {
    const pr = scenario();
    const prepare = (github) => Object.assign(github, { treeLimit: 3 });
    expect((await gate(download(pr.origin, pr.merge), pr, { prepare })).verdict).toEqual(onlyOurs(pr.main));
  });

  it.each([
    [500, 'Server Error', {}],
    [429, 'Too Many Requests', { 'retry-after': '3600' }],
    [403, 'API rate limit exceeded', { 'retry-after': '3600' }],
  ])('gives no verdict after %i %s', async (status, message, headers) => {
    const pr = scenario();
    const prepare = (github) => {
      for (let attempt = 0; attempt < 3; attempt++)
        github.replyOnce('GET', /\/git\/blobs\//, [status, { message }, headers]);
    };
    const run = await gate(download(pr.origin, pr.merge), pr, { prepare });
    expect([run.exitCode, run.annotations[0].message]).toEqual([2, expect.stringContaining(`${status} ${message}`)]);
  });

  it.each([
    [503, TOKEN, 1],
    [503, '', 2],
    [404, '', 1],
  ])('makes up for a %i from git, or with the token %j exits %i', async (status, token, exitCode) => {
    const pr = scenario();
    const directory = checkOut(pr.origin, pr.merge);
    git(directory, 'remote', 'set-url', 'origin', `${(await serve(() => status)).url}/acme/shop`);
    expect((await gate(directory, pr, { inputs: { token } })).exitCode).toBe(exitCode);
  });

  it('goes on without a base where nothing listens', async () => {
    const pr = scenario();
    const { url, stop } = await serve(() => 404);
    stop();
    const run = await gate(download(pr.origin, pr.merge), pr, { env: { GITHUB_API_URL: url } });
    expect([run.exitCode, run.verdict]).toEqual([1, WITHOUT_BASE]);
  });

  it('says so after a 404, and judges everything', async () => {
    const pr = scenario();
    const prepare = (github) => github.replyTo('GET', /\/git\/blobs\//, 404, { message: 'Not Found' });
    const run = await gate(download(pr.origin, pr.merge), pr, { prepare });
    expect([run.exitCode, run.verdict]).toEqual([1, WITHOUT_BASE]);
    for (const text of [run.log, run.summary]) expect(text).toContain('404 Not Found');
    expect(run.annotations).toContainEqual(
      expect.objectContaining({ severity: 'warning', message: expect.stringContaining('404 Not Found') }),
    );
  });
});

describe('other events', () => {
  async function on(eventName, eventOf, inputs = {}) {
    const pr = scenario();
    const trigger = { eventName, event: eventOf(pr), sha: pr.merge };
    return { pr, ...(await gate(checkOut(pr.origin, pr.merge), { ...pr, trigger }, { inputs })) };
  }

  it.each([
    ['merge_group', ({ main, merge }) => ({ merge_group: { base_sha: main, head_sha: merge } })],
    ['push', ({ main }) => ({ before: main, forced: false })],
  ])('takes the base of a %s', async (name, eventOf) => {
    const { pr, verdict } = await on(name, eventOf);
    expect(verdict).toEqual(onlyOurs(pr.main));
  });

  it.each([
    ['first push', () => ({ before: '0'.repeat(40) })],
    ['force push', ({ main }) => ({ before: main, forced: true })],
  ])('has none for a %s', async (reason, eventOf) => {
    const { verdict, report } = await on('push', eventOf);
    expect([verdict, report.change.reason]).toEqual([WITHOUT_BASE, expect.stringContaining(reason)]);
  });

  it('audits everything on a schedule', async () => {
    expect((await on('schedule', () => ({}))).verdict).toEqual({ ...WITHOUT_BASE, base: undefined });
  });

  it.each([{ base: 'main' }, { base: 'origin/main', token: '' }])('prefers the input, given %j', async (inputs) => {
    const { pr, verdict } = await on('push', ({ start }) => ({ before: start }), inputs);
    expect(verdict).toEqual(onlyOurs(pr.main));
  });

  it('refuses an input that names no commit', async () => {
    const run = await on('workflow_dispatch', () => ({}), { base: 'mian' });
    expect([run.exitCode, run.annotations[0].message]).toEqual([2, expect.stringContaining('"mian" is not a commit')]);
  });

  it('does not compare a commit that the event is not about', async () => {
    const pr = scenario();
    const other = commitEdit(pr.origin, { 'README.md': 'later' });
    const run = await gate(checkOut(pr.origin, other), pr);
    expect(run.verdict).toEqual(WITHOUT_BASE);
  });

  it('compares the head under pull_request_target', async () => {
    const pr = scenario();
    const trigger = { ...pr.trigger, eventName: 'pull_request_target', sha: pr.main };
    expect((await gate(checkOut(pr.origin, pr.head), { ...pr, trigger })).verdict).toEqual(onlyOurs(pr.start));
  });

  it('refuses the wrong tree under pull_request_target before it renders', async () => {
    const pr = pullRequest({ base: { 'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n' }, change: { a: '' } });
    const trigger = { ...pr.trigger, eventName: 'pull_request_target', sha: pr.main };
    const tools = workspace({ helm: '#!/bin/sh\ntouch "$0.ran"\n' });
    chmodSync(join(tools, 'helm'), 0o755);
    const env = { PATH: tools + delimiter + process.env.PATH };
    const run = await gate(checkOut(pr.origin, pr.main), { ...pr, trigger }, { env });
    expect(readdirSync(tools)).toEqual(['helm']);
    expect(run.annotations[0].message).toContain(
      `did not check the pull request: the files are from commit ${pr.main}`,
    );
  });
});
