import { expect, test } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { loadProject } from '../../src/run/run.ts';
import { writeYaml } from '../../src/yaml/write.ts';
import { judgeChange } from '../support/change.ts';
import { configMap } from '../support/gate.ts';
import { hostIn, workspace } from '../support/workspace.ts';

const application = (name, destination) =>
  writeYaml({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd' },
    spec: { source: { path: name }, destination: { namespace: 'shop', ...destination } },
  });
const FILES = {
  'root/web.yaml': application('web', { name: 'in-cluster' }),
  'root/edge.yaml': application('edge', { name: 'far' }),
  ...Object.fromEntries(['web', 'edge', 'extra'].map((name) => [`${name}/map.yaml`, configMap(name)])),
};
const listing = (root, extra) => ({
  ...FILES,
  '.manifest-gate.yaml': writeYaml({
    targets: Object.entries({ root, extra }).map(([name, cluster]) => ({
      name,
      paths: [name],
      ...(cluster && { cluster }),
    })),
  }),
});

test.each([
  [undefined, undefined, ['far: edge', 'root: root web']],
  ['prod', 'prod', ['far: edge', 'prod: extra root web']],
  [undefined, 'far', ['far: edge extra', 'root: root web']],
  [['dev', 'prod'], 'dev', ['dev: extra root web', 'far: edge', 'prod: root web']],
])('a root in %j and a target in %j', async (root, extra, expected) => {
  const host = hostIn(workspace(listing(root, extra)));
  const { clusters } = await loadProject(await resolveOptions({ offline: true }, host), host);
  expect(clusters.map(({ name, targets }) => `${name}: ${targets.toSorted().join(' ')}`)).toEqual(expected);
});

test.each([
  [['prod', 'prod'], ['prod'], ['the target "extra" is no longer in the cluster "prod"']],
  [[], ['prod', ['prod', 'dev']], []],
])('from %j to %j weakens the gate by %j', async (before, after, expected) => {
  const { change } = await judgeChange(listing(...before), listing(...after), { offline: true });
  expect(change.weakenings.map(({ message }) => message)).toEqual(expected);
  expect(change.targets).toEqual([]);
});
