import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '../../src/cli/cli.ts';
import { clustersOf } from '../../src/kube/cluster-objects.ts';
import { Neighbours } from '../../src/model/neighbours.ts';
import {
  application,
  directories,
  flux,
  needs,
  object,
  SIGNER_CRD,
  settings,
  signer,
} from '../support/flux-objects.ts';
import { load } from '../support/loading.ts';
import { hostIn, workspace } from '../support/workspace.ts';

/** A cluster's targets in order, and each pair of which the first is proved to be applied before the second. */
async function orderOf(files, name = 'home') {
  const project = await load(files, { offline: true });
  const decoded = project.targets.map((target) => new Neighbours(target, []));
  const cluster = clustersOf(decoded, project.clusters).find((one) => one.name === name);
  const members = cluster.members.filter(({ target }) => target.name !== 'home');
  const proved = members.flatMap((next) =>
    members.flatMap((first) =>
      cluster.isAppliedBefore(first, next) ? `${first.target.name} < ${next.target.name}` : [],
    ),
  );
  return { targets: cluster.members.map(({ target }) => target.name), proved: proved.sort() };
}

const wave = (number) => ({ 'argocd.argoproj.io/sync-wave': String(number) });

describe('under Flux', () => {
  const nested = (infra, child = {}) => ({
    'home/all.yaml': flux('apps', needs('infra')) + flux('infra', infra),
    'infra/child.yaml': flux('mesh', child),
    ...directories('apps', 'mesh'),
  });

  it('a dependency comes first, and so do its children, though nothing proves that', async () => {
    expect(await orderOf(nested({}))).toEqual({
      targets: ['home', 'infra', 'mesh', 'apps'],
      proved: ['infra < apps', 'infra < mesh'],
    });
  });

  const check = (apiVersion, kind, name, namespace) => ({ healthChecks: [{ apiVersion, kind, name, namespace }] });
  const FLUX_API = 'kustomize.toolkit.fluxcd.io/v1';
  it.each([
    ['wait', { wait: true }, true],
    ['a health check on the child', check(FLUX_API, 'Kustomization', 'mesh', 'flux-system'), true],
    ["a health check on the child's object", check('v1', 'ConfigMap', 'mesh', 'default'), true],
    ['a health check on something else', check('v1', 'ConfigMap', 'other', 'default'), false],
    [
      'its own expression for the health of children',
      { wait: true, healthCheckExprs: [{ kind: 'Kustomization' }] },
      false,
    ],
  ])('a dependency with %s', async (_, spec, isProved) => {
    expect((await orderOf(nested(spec))).proved.includes('mesh < apps')).toBe(isProved);
  });

  it('a dependency is looked for in the namespace of the object that names it', async () => {
    const files = (entry) => ({
      'home/all.yaml': flux({ name: 'a', namespace: 'team' }, { dependsOn: [entry] }) + flux('b'),
      ...directories('a', 'b'),
    });
    expect((await orderOf(files({ name: 'b' }))).proved).toEqual([]);
    expect((await orderOf(files({ name: 'b', namespace: 'flux-system' }))).proved).toEqual(['b < a']);
    expect(await orderOf(files({ name: 'b', namespace: 'flux-system', readyExpr: 'true' }))).toEqual({
      targets: ['home', 'b', 'a'],
      proved: [],
    });
  });

  it('the order holds through a Kustomization that could not be followed', async () => {
    const remote = { sourceRef: { kind: 'Bucket', name: 'far' }, ...needs('c') };
    const files = { 'home/all.yaml': flux('a', needs('b')) + flux('b', remote) + flux('c'), ...directories('a', 'c') };
    expect((await orderOf(files)).proved).toEqual(['c < a']);
  });

  it('the order holds in a cluster that is reached through a kubeconfig', async () => {
    const far = { kubeConfig: { secretRef: { name: 'edge' } } };
    const files = { 'home/all.yaml': flux('a', { ...far, ...needs('b') }) + flux('b', far), ...directories('a', 'b') };
    expect(await orderOf(files, 'flux-system/edge')).toEqual({ targets: ['b', 'a'], proved: ['b < a'] });
  });

  it('a cycle proves nothing, and loses no target', async () => {
    const files = { 'home/all.yaml': flux('a', needs('b')) + flux('b', needs('a')), ...directories('a', 'b') };
    const { targets, proved } = await orderOf(files);
    expect([targets.toSorted(), proved]).toEqual([['a', 'b', 'home'], []]);
  });

  it('a CRD comes before its objects where nothing says so', async () => {
    const files = { 'home/all.yaml': flux('a') + flux('b'), 'a/signer.yaml': signer(), 'b/crd.yaml': SIGNER_CRD };
    expect(await orderOf(files)).toEqual({ targets: ['home', 'b', 'a'], proved: [] });
  });
});

it("Argo CD's waves order the list and prove nothing", async () => {
  const files = {
    'home/root.yaml': application('apps'),
    'apps/all.yaml': application('a', {}, wave(2)) + application('b', {}, wave(-1)),
    ...directories('a', 'b'),
  };
  expect(await orderOf(files)).toEqual({ targets: ['home', 'apps', 'b', 'a'], proved: ['apps < a'] });
});

describe('listed targets that share a cluster', () => {
  const entry = (name) => `- {name: ${name}, paths: [${name}], cluster: prod}\n`;
  const files = {
    '.manifest-gate.yaml': `targets:\n${['web', 'db', 'signers', 'spaces', 'crds'].map(entry).join('')}`,
    'web/settings.yaml': settings('web'),
    'db/settings.yaml': settings('db', 'data'),
    'signers/signer.yaml': signer(),
    'spaces/data.yaml': object('v1', 'Namespace', 'data'),
    'crds/crd.yaml': SIGNER_CRD,
  };
  const clusters = [{ name: 'prod', targets: ['web', 'spaces', 'db', 'crds', 'signers'] }];
  const printed = async (directory, ...args) => {
    const texts = [];
    const stream = { write: async (text) => texts.push(text) };
    await runCli([...args, '--offline'], {
      host: hostIn(directory),
      stdout: stream,
      stderr: { write: async () => {} },
    });
    return texts.join('');
  };

  it.each([[[]], [['--shard', '2/3']]])(
    'keep their order, but follow their Namespaces and CRDs, with %j',
    async (shard) => {
      const directory = workspace(files);
      await printed(directory, 'bundle', '--out', 'out', ...shard);
      expect(JSON.parse(readFileSync(join(directory, 'out/index.json'), 'utf8')).clusters).toEqual(clusters);
      expect(JSON.parse(await printed(directory, 'targets', '--format', 'json', ...shard)).clusters).toEqual(clusters);
    },
  );

  it('is printed where the tree does not show it', async () => {
    const tree = {
      'home/all.yaml': flux('a') + flux('b'),
      'a/child.yaml': flux('c', needs('b')),
      ...directories('b', 'c'),
    };
    expect(await printed(workspace(tree), 'targets')).toContain('\nOrder: home, a, b, c\n');
    expect(await printed(workspace(files), 'targets')).not.toContain('Order:');
  });
});
