import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { remoteReadingsOf } from '../../../src/render/kustomize/remote.ts';
import { briefly, configMap, gate } from '../../support/gate.ts';
import { chartRepository, fileServer, gitRepository } from '../../support/source-servers.ts';
import { describeWithTools } from '../../support/tools.ts';
import { base, deployment, objectsOf, patchFor, realBuild, unchangedBy, webChart } from './fixtures.ts';

const COMPONENT = 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n';
const errors = (outcome) => briefly(outcome).filter((line) => / error |render\/|gate\/not-fetched/.test(line));
const including = (...addresses) => ({
  'kustomization.yaml': `resources:\n${addresses.map((one) => `  - ${one}\n`).join('')}`,
});

describe('an address', () => {
  it.each([
    ['https://github.com/a/b//c/d?ref=v1', ['https://github.com/a/b v1 c/d']],
    ['https://github.com/a/b/c/d?version=v1&timeout=9', ['https://github.com/a/b v1 c/d']],
    ['github.com/a/b/c?ref=release/1&version=2', ['https://github.com/a/b release/1 c']],
    ['github.com:a/b', ['https://github.com/a/b']],
    ['git::https://example.com/a/b/c.git/d', ['https://example.com/a/b/c.git  d']],
    ['https://dev.azure.com/a/b/_git/c/d?ref=v1', ['https://dev.azure.com/a/b/_git/c v1 d']],
    ['git@github.com:a/b.git//c?ref=v1', ['ssh://git@github.com/a/b.git v1 c']],
    ['ssh://git@example.com:2222/a/b/c', ['ssh://git@example.com:2222/a/b  c']],
    ['https://example.com/a/b/c?ref=v1', ['https://example.com/a/b v1 c', 'file']],
    ['https://example.com/a/b/latest', ['file', 'https://example.com/a/b  latest']],
    ['https://github.com/a/b/releases/download/v1/all.yaml', ['file']],
    ['https://a.github.io/b/c.yaml?ref=v1', ['file']],
    ['https://example.com/a/b/main//c.yaml', ['file', 'https://example.com/a/b/main  c.yaml']],
    ['https://example.com/a/b.git/raw/c.yaml', ['file', 'https://example.com/a/b.git  raw/c.yaml']],
    ['file:///srv/a.git', []],
  ])('is read as Kustomize reads it: %s', (written, expected) => {
    const shown = remoteReadingsOf({ use: 'manifest', at: ['resources', 0], written }).map(({ source, directory }) =>
      source.type === 'file' ? 'file' : `${source.url} ${source.revision ?? ''} ${directory}`.trim(),
    );
    expect(shown).toEqual(expected);
  });
});

describeWithTools('a remote base', ['kustomize', 'helm'], ({ kustomize }) => {
  it.each(['', 'buildMetadata: [originAnnotations]'])('gives what Kustomize gives: %s', async (rest) => {
    const inner = await gitRepository(base);
    const outer = await gitRepository({ 'README.md': '' });
    outer.commit(
      {
        'prod/kustomization.yaml': `resources: ["${inner.url}//base", ../extra]\nnamePrefix: p-`,
        'extra/kustomization.yaml': 'configMapGenerator: [{name: made, literals: [a=b]}]',
        'part/kustomization.yaml': `${COMPONENT}commonAnnotations: {a: b}`,
      },
      'v1',
    );
    outer.commit({ 'prod/kustomization.yaml': 'resources: []' });
    const files = {
      'kustomization.yaml': `resources: ["${outer.url}//prod?ref=v1"]\ncomponents: ["${outer.url}/part?ref=v1"]\n${rest}`,
    };
    const [{ outcome }, real] = await Promise.all([gate(files), realBuild(kustomize, files, '.')]);
    expect(errors(outcome)).toEqual([]);
    expect(objectsOf(outcome, '.')).toEqual(real);
  });

  it('may be a file, as may a patch or the data of a generator', async () => {
    const { url } = await fileServer({
      'a/b/web': deployment,
      'patch.yaml': patchFor('web'),
      'a.txt': 'text',
      'pause.yaml': `${patchFor('web')}  paused: true\n`,
    });
    const files = {
      'kustomization.yaml': `resources: [${url}/a/b/web]\npatches: [{path: "${url}/patch.yaml"}]\nconfigMapGenerator: [{name: a, files: [${url}/a.txt]}]\ntransformers: [t.yaml]`,
      't.yaml': `apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: ${url}/pause.yaml\n`,
    };
    const [{ outcome }, real] = await Promise.all([gate(files), realBuild(kustomize, files, '.')]);
    expect(objectsOf(outcome, '.')).toEqual(real);
  });

  it('has its faults on the address that brings them, and a patch its own', async () => {
    const { url } = await gitRepository({
      ...base,
      'bad/kustomization.yaml': 'resources: [a.yaml]',
      'bad/a.yaml': configMap('a', 'dta: {}\n'),
    });
    const web = await fileServer({ 'b.yaml': configMap('b', 'dta: {}\n') });
    const { 'kustomization.yaml': text } = including(`${url}//base`, `${url}//bad`, `${web.url}/b.yaml`);
    const { outcome } = await gate({ 'kustomization.yaml': `${text}replicas:\n  - {name: web, count: -2}\n` });
    expect(errors(outcome).map((line) => line.split(' ')[0])).toEqual(
      [3, 4, 6].map((line) => `kustomization.yaml:${line}`),
    );
    expect(outcome.diagnostics[0].related[0].location).toMatchObject({
      file: expect.stringMatching(/bad\/a.yaml$/),
      line: 5,
    });
  });

  it.each([
    ['//base?ref=absent', 'render/missing-version'],
    ['//absent', 'render/kustomize-error'],
    ['//base/web.yaml', 'render/kustomize-error'],
    ['//../..', 'render/kustomize-error'],
    ['', 'render/kustomize-error'],
    ['//broken', 'render/kustomize-error'],
  ])('is an error on its line where the repository lacks it: %s', async (rest, rule) => {
    const { url } = await gitRepository({
      ...base,
      'broken/kustomization.yaml': 'resources: [../base]\nreplicas: [{name: a, count: 1}]',
    });
    expect(errors((await gate(including(url + rest))).outcome)).toEqual([`kustomization.yaml:2 error ${rule}`]);
  });

  it.each(['../../../copy/own.yaml', '../../own.yaml', '../base/web.yaml', 'link', '/etc/hostname'])(
    'reads nothing outside itself: %s',
    async (path) => {
      const repository = await gitRepository({
        ...base,
        'a/kustomization.yaml': `configMapGenerator: [{name: a, files: [${path}]}]`,
      });
      symlinkSync('../../copy/own.yaml', join(repository.directory, 'a/link'));
      repository.commit({});
      const { outcome } = await gate({
        ...including('own.yaml', `${repository.url}//a`),
        'own.yaml': configMap('own'),
      });
      expect(errors(outcome)).toEqual(['kustomization.yaml:3 error render/kustomize-error']);
      expect(outcome.summary.objects).toBe(0);
    },
  );

  it('is an error where it is a file that the server lacks', async () => {
    const { url } = await fileServer({});
    const { outcome } = await gate(including(`${url}/v2/all.yaml?token=hunter2`));
    expect(errors(outcome)).toEqual(['kustomization.yaml:2 error render/missing-version']);
    expect(outcome.diagnostics[0].message).not.toContain('hunter2');
  });

  it('that includes itself is an error', async () => {
    const repository = await gitRepository(base);
    repository.commit({ 'a/kustomization.yaml': `resources: ["${repository.url}//a"]` });
    expect(errors((await gate(including(`${repository.url}//a`))).outcome)).toEqual([
      'kustomization.yaml:2 error render/kustomize-error',
    ]);
  });

  it('is not checked without credentials, offline, or where a submodule holds a part of it', async () => {
    const locked = await gitRepository(base, { login: 'a:b' });
    const notFetched = ['kustomization.yaml:2 warning gate/not-fetched'];
    expect(errors((await gate(including(`${locked.url}//base`))).outcome)).toEqual(notFetched);
    const open = await gitRepository({
      '.gitmodules': '[submodule "v"]\n\tpath = vendor\n',
      'kustomization.yaml': 'resources: [vendor/base]',
    });
    expect(errors((await gate(including(open.url), { offline: true })).outcome)).toEqual(notFetched);
    expect(open.paths()).toEqual([]);
    expect(errors((await gate(including(open.url))).outcome)).toEqual([
      'kustomization.yaml:2 warning render/kustomize-skipped',
    ]);
  });

  it('takes neither a range nor a short commit for its ref, unless a tag has that name', async () => {
    const { url, head, commit } = await gitRepository(base);
    commit({ 'a.txt': '' }, 'v1.3.0');
    commit({ 'b.txt': '' }, '20240101');
    const errorsAt = async (ref) => errors((await gate(including(`${url}//base?ref=${ref}`))).outcome);
    const missing = ['kustomization.yaml:2 error render/missing-version'];
    const refs = ['v1.x', head.slice(0, 7), head, '20240101'];
    expect(await Promise.all(refs.map(errorsAt))).toEqual([missing, missing, [], []]);
  });

  it('may list a chart', async () => {
    const charts = await chartRepository([{ name: 'web', version: '1.0.0', files: webChart }]);
    const { url } = await gitRepository({
      'kustomization.yaml': `helmCharts: [{name: web, repo: "${charts.url}", version: 1.0.0, valuesFile: values.yaml}]`,
      'values.yaml': 'replicas: -2',
    });
    const { outcome } = await gate(including(url));
    expect(outcome.diagnostics).toMatchObject([
      { location: { file: 'kustomization.yaml', line: 2 }, path: 'spec.replicas' },
    ]);
  });

  it('is left out of a change that does not touch it', async () => {
    const { url, head } = await gitRepository(base);
    const filesFor = (name) => ({
      'a/kustomization.yaml': `resources: ["${url}//base?ref=${head}"]`,
      'b/b.yaml': configMap(name),
    });
    expect(await unchangedBy(filesFor('one'), filesFor('two'))).toEqual(['a']);
  });

  it.each([
    ['with a kustomization', base],
    ['without one', { 'base/web.yaml': deployment }],
  ])("is patched by Flux where it is the unit's own directory, %s", async (_, files) => {
    const { url } = await gitRepository(files);
    const flux = `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: other}
spec: {url: "${url}", interval: 1h, ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: web}
spec:
  interval: 1h
  prune: true
  path: ./base
  sourceRef: {kind: GitRepository, name: other}
  patches:
    - target: {kind: Deployment}
      patch: |
        - {op: add, path: /spec/replicas, value: -2}
  targetNamespace: shop
`;
    const { outcome } = await gate({ 'flux.yaml': flux });
    expect(errors(outcome).map((line) => line.split(' ')[0])).toEqual(['flux.yaml:17']);
    const failing = await gate({
      'flux.yaml': flux.replace('op: add, path: /spec/replicas', 'op: remove, path: /absent'),
    });
    expect(errors(failing.outcome)).toEqual(['flux.yaml:15 error render/kustomize-error']);
  });
});
