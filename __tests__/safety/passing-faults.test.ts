import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { TransientError } from '../../src/model/usage-error.ts';
import { CATALOGUE, crd, gadget } from '../catalog/fixtures.ts';
import { gitServer, indexOf, judge, needing, outside } from '../fetch/servers.ts';
import { chart, namesIn } from '../render/helm/charts.ts';
import { briefly, configMap } from '../support/gate.ts';
import { printedBy } from '../support/printed.ts';
import { describeWithTools } from '../support/tools.ts';
import { serve } from '../support/web.ts';
import { workspace } from '../support/workspace.ts';

const APP = { 'a.json': gadget() };

describe('a schema source', () => {
  it.each([
    ['crds', '', 503],
    ['openapi', '', 429],
    ['schema-location', CATALOGUE, 500],
  ])('in %s%s that answers %i ends the run with exit code 2', async (option, path, status) => {
    const { url } = await serve(() => status);
    const { code, all } = await printedBy(workspace(APP), ['check', '--fail-on=never', `--${option}=${url}/${path}`]);
    expect([code, all]).toEqual([2, expect.stringContaining(`HTTP status ${status}`)]);
  });

  it('may fail where the cache or another source has the schema', async () => {
    let answer = crd();
    const [flaky, steady] = [await serve(() => answer), await serve(() => crd())];
    const env = { HOME: workspace() };
    await judge(undefined, APP, { env, given: { crds: [flaky.url] } });
    answer = 503;
    const outcomes = await Promise.all([
      judge(undefined, APP, { env, given: { crds: [flaky.url] } }),
      judge(undefined, APP, { given: { crds: [flaky.url, steady.url] } }),
    ]);
    expect(
      outcomes.map(({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error').length),
    ).toEqual([1, 1]);
  });
});

describeWithTools('what a renderer needs', ['helm', 'kustomize'], ({ helm, kustomize }) => {
  const build = (base, files, env) => judge(base, files, { env, program: kustomize, given: { 'remote-bases': true } });
  const using = (address, rest = '') => ({ 'kustomization.yaml': `resources: ["${address}"]\n${rest}` });

  it.each([
    ['https://a.example', () => 503],
    ['https://a.example', ({ pathname }) => (pathname === '/index.yaml' ? indexOf('db.tgz') : 429)],
    ['oci://a.example/team', () => 502],
  ])('gives no verdict where the chart repository %s fails: %#', async (repository, answer) => {
    const { env } = await outside(helm, answer);
    await expect(judge(undefined, needing(repository), { env, program: helm })).rejects.toThrow(TransientError);
  });

  it.each([
    ['https://a.example/org/repo/main/a.yaml', undefined],
    ['http://a.example/org/repo/main/a.yaml', { a: '' }],
    ['https://a.example/org/repo.git//base', undefined],
    ['https://a.example/org/repo.git//base', { a: '' }],
  ])('gives no verdict where %s fails, with the base %j', async (address, base) => {
    const { env } = await outside(helm, ({ pathname }) => (/\.yaml$|\.git\/info/.test(pathname) ? 503 : 404));
    await expect(build(base, using(address), env)).rejects.toThrow(TransientError);
  });

  it('gives no verdict where Helm says that it caught a signal', async () => {
    const program = join(workspace({ helm: '#!/bin/sh\necho "Release ./chart has been cancelled."\n' }), 'helm');
    chmodSync(program, 0o755);
    await expect(judge(undefined, chart('web'), { program })).rejects.toThrow(TransientError);
  });

  it('is an error on the chart where it is more memory than the limit', async () => {
    const doubling = '{{ $text := "a" }}{{ range until 31 }}{{ $text = print $text $text }}{{ end }}';
    const outcome = await judge(
      undefined,
      { ...chart('web', { 'templates/a.yaml': doubling }), ...chart('db') },
      { program: helm },
    );
    expect(briefly(outcome)).toEqual(['web/Chart.yaml:1 error render/helm-error']);
    expect([outcome.diagnostics[0].message, namesIn(outcome)]).toEqual([expect.stringContaining('memory'), ['db']]);
  });

  it('is not checked where nothing listens, and is an error where a broken patch speaks of a time-out', async () => {
    const { url, stop } = await serve(
      gitServer({ 'kustomization.yaml': 'resources: [a.yaml]', 'a.yaml': configMap('a') }),
    );
    const address = `${url}/org/repo.git`;
    const ERROR = [expect.stringContaining('error render/kustomize-error')];
    expect(briefly(await build(undefined, using(address, 'patches: [{patch: timed out}]')))).toEqual(ERROR);
    stop();
    expect(briefly(await build(using(`${url}/org/old.git`), using(`${address}//a`), {}))).toEqual([
      'kustomization.yaml:1 warning gate/not-fetched',
    ]);
  });
});
