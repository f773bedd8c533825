import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { configMap, findingsOf, load, loadIn, manifestsAt, targetsOf } from '../support/loading.ts';
import { workspace } from '../support/workspace.ts';

/** The names of the targets, where each directory defines the ConfigMap of the given name. */
async function namesFor(directories) {
  const files = Object.entries(directories).map(([directory, name]) => [`${directory}/a.yaml`, configMap(name)]);
  return Object.keys(targetsOf(await load(Object.fromEntries(files))));
}

describe('plain targets', () => {
  it.each([
    [{ 'k8s/web': 'a', 'k8s/db': 'b' }, ['k8s']],
    [{ 'envs/dev': 'a', 'envs/prod': 'a' }, ['envs/dev', 'envs/prod']],
    [{ 'dev/web': 'a', 'dev/db': 'b', 'prod/web': 'a', 'prod/cache': 'c' }, ['dev', 'prod']],
    [{ 'envs/dev': 'a', 'envs/prod': 'a', 'envs/qa': 'b', crds: 'c' }, ['crds', 'envs/dev', 'envs/prod', 'envs/qa']],
    [{ 'apps/a': 'a', 'apps/b': 'a', 'apps/c': 'c', 'apps/d': 'd' }, ['apps', 'apps/a', 'apps/b']],
    [{ dev: 'a', 'prod/eu': 'a', 'prod/us': 'a', 'prod-old': 'a' }, ['dev', 'prod-old', 'prod/eu', 'prod/us']],
    [{ '.': 'a', 'canary/web': 'a' }, ['.', 'canary']],
  ])('of %j are %j', async (directories, names) => {
    expect(await namesFor(directories)).toEqual(names);
  });

  it('keep nested files with their environment, and say why they stand apart', async () => {
    const project = await load({
      'dev/a.yaml': configMap('a'),
      'dev/db/b.yaml': configMap('b'),
      'prod/a.yaml': configMap('a'),
    });
    expect(project.targets).toMatchObject([
      { name: 'dev', files: ['dev/a.yaml', 'dev/db/b.yaml'], reason: 'defines ConfigMap a, as prod does' },
      { name: 'prod', files: ['prod/a.yaml'], reason: 'defines ConfigMap a, as dev does' },
    ]);
  });

  const object = (apiVersion, kind, metadata) => JSON.stringify({ apiVersion, kind, metadata });
  it.each([
    ['namespaces', configMap('a', 'dev'), configMap('a', 'prod'), 1],
    ['generated names', object('v1', 'Pod', { generateName: 'a' }), object('v1', 'Pod', { generateName: 'a' }), 1],
    ['groups', object('a.io/v1', 'X', { name: 'a' }), object('b.io/v1', 'X', { name: 'a' }), 1],
    ['versions', object('a.io/v1', 'X', { name: 'a' }), object('a.io/v2', 'X', { name: 'a' }), 2],
    [
      'groups of one storage',
      object('v1', 'Event', { name: 'a' }),
      object('events.k8s.io/v1', 'Event', { name: 'a' }),
      2,
    ],
    [
      'needless namespaces',
      object('v1', 'Node', { name: 'a', namespace: 'x' }),
      object('v1', 'Node', { name: 'a' }),
      2,
    ],
  ])('where objects differ in their %s', async (_, dev, prod, targets) => {
    expect((await load({ 'dev/a.yaml': dev, 'prod/a.yaml': prod })).targets).toHaveLength(targets);
  });

  it('do not depend on the order of paths, or on where they are seen from', async () => {
    const root = workspace({ 'dev/a.yaml': configMap('a'), 'prod/a.yaml': configMap('a') });
    expect(await loadIn(root, { paths: ['prod', 'dev'] })).toEqual(await loadIn(root));
    expect(targetsOf(await loadIn(join(root, 'dev'), { paths: ['..'] }))).toEqual({
      '.': ['a.yaml'],
      '../prod': ['../prod/a.yaml'],
    });
  });
});

describe('listed targets', () => {
  const tree = { ...manifestsAt('common/a.yaml', 'dev/b.yaml', 'dev/old.yaml', 'prod/c.yaml'), '.gitignore': 'prod' };
  const targets = [
    { name: 'dev', paths: ['common', 'dev'], exclude: ['old.yaml'] },
    { name: 'prod', paths: ['common', 'prod/*.yaml'] },
  ];

  it('replace grouping, may share files, and account for the rest', async () => {
    const project = await load(tree, { targets });
    expect(targetsOf(project)).toEqual({
      dev: ['common/a.yaml', 'dev/b.yaml'],
      prod: ['common/a.yaml', 'prod/c.yaml'],
    });
    expect(findingsOf(project)).toEqual(['dev/old.yaml gate/not-in-target']);
    expect(project.unchecked).toMatchObject([{ subject: 'dev/old.yaml', objects: 1 }]);
  });

  it('are selected whole by any of their files', async () => {
    expect(targetsOf(await load(tree, { targets, paths: ['dev/b.yaml'] }))).toEqual({
      dev: ['common/a.yaml', 'dev/b.yaml'],
    });
  });

  it('leave standard input a target of its own', async () => {
    expect(targetsOf(await load(tree, { targets, paths: ['-'], stdin: configMap('x') }))).toEqual({
      stdin: ['<stdin>'],
    });
  });

  it('name themselves in an error', async () => {
    const loadWith = (path) => load({ ...tree, 'docs/x.yaml': 'a: b' }, { targets: [{ name: 'qa', paths: [path] }] });
    await expect(loadWith('qa')).rejects.toThrow('target "qa": the path "qa" does not exist');
    await expect(loadWith('docs')).rejects.toThrow('target "qa": its paths hold no Kubernetes manifest');
  });
});
