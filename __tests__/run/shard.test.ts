import { describe, expect, test } from 'vitest';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { briefly, configMap, gate, gateIn } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, git, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const overlay = (name, text, rest = '') => ({
  [`${name}/kustomization.yaml`]: `resources: [a.yaml${rest}]\n`,
  [`${name}/a.yaml`]: text,
});
const chart = (name, text) => ({
  [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
  [`${name}/templates/a.yaml`]: text,
});
const frozen = (value) => configMap('frozen', `immutable: true\ndata: {k: ${value}}\n`);
const namespace = 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop\n';
const widget = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\nspec:\n  size: big\n';
const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.{{ "example.com" }}
spec:
  group: {{ "example.com" }}
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}
`;

const namesOf = ({ targets }) => targets.map(({ name }) => name);

/** Checks that the shards together say just what one run says, and gives their outcomes. */
async function inShards(directory, total, given = {}) {
  const { outcome: whole } = await gateIn(directory, given);
  const shards = [];
  for (let index = 1; index <= total; index++) {
    shards.push((await gateIn(directory, { ...given, shard: `${index}/${total}` })).outcome);
  }
  expect(shards.flatMap(namesOf).sort()).toEqual(namesOf(whole).sort());
  expect(shards.flatMap(briefly).sort()).toEqual(briefly(whole).sort());
  expect(shards.flatMap(({ unchecked }) => unchecked)).toHaveLength(whole.unchecked.length);
  expect(new Set(shards.flatMap(({ change }) => change?.targets ?? []))).toEqual(new Set(whole.change?.targets));
  expect(shards.every(({ passed }) => passed)).toBe(whole.passed);
  return shards;
}

function changeInShards(before, after) {
  const directory = workspace(before);
  commitAll(directory);
  git(directory, 'rm', '-qr', '.');
  writeFiles(directory, after);
  return inShards(directory, 2, { base: 'HEAD' });
}

describe('shard', { timeout: 60_000 }, () => {
  const rendering = itWithTools('helm', 'kustomize');

  test.each(['0/2', '3/2', '2', '1/0', 'a/b', '1/2/3'])('refuses %s', async (shard) => {
    await expect(gate({ 'a.yaml': configMap('a') }, { shard })).rejects.toThrow('such as 2/4');
  });

  test('gives each target to one shard, and what belongs to none to the first', async () => {
    const files = {
      'dev/a.yaml': configMap('a', 'dta: {}\n'),
      'prod/a.yaml': configMap('a', '# manifest-gate: ignore yaml/syntax\ndata: {}\n'),
      'staging/a.yaml': configMap('a', '# manifest-gate: nonsense\n'),
      'part/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
    };
    const shards = await inShards(workspace(files), 4);
    expect(shards.map(namesOf)).toEqual([['dev'], ['prod'], ['staging'], []]);
    expect(briefly(shards[0]).join()).toContain('gate/not-rendered');
    expect(shards[3]).toMatchObject({ passed: true, diagnostics: [], shard: { index: 4, total: 4 } });
  });

  rendering('renders only its own targets', async () => {
    const files = { ...chart('a', configMap('a')), ...overlay('b', configMap('b')), ...overlay('c', configMap('c')) };
    const shown = [];
    const host = { ...hostIn(workspace(files)), showProgress: (text) => shown.push(text) };
    await run(await resolveOptions({ shard: '2/2' }, host), host);
    expect(shown.filter((text) => text.startsWith('Rendering'))).toEqual(['Rendering b (0 of 1 done)']);
  });

  rendering("finds a CRD that only another shard's chart renders", async () => {
    const shards = await inShards(workspace({ ...chart('operator', definition), 'app/w.yaml': widget }), 2);
    expect(shards[1].diagnostics).toMatchObject([{ path: 'spec.size' }]);
  });

  rendering("calls no comment unused that another shard's target needs", async () => {
    const patch = 'patches:\n  - target: {name: a}\n    patch: \'[{"op": "remove", "path": "/dta"}]\'\n';
    const files = {
      ...overlay('base', configMap('a', 'dta: {} # manifest-gate: ignore schema/unknown-field\n')),
      'dev/kustomization.yaml': 'resources: [../base]\n',
      'prod/kustomization.yaml': `resources: [../base]\n${patch}`,
    };
    expect((await inShards(workspace(files), 2)).flatMap(briefly)).toEqual([]);
  });

  rendering('splits the targets that Flux gives', async () => {
    const sync = (name) =>
      `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: ${name}, namespace: flux-system}
spec: {interval: 1m, prune: true, targetNamespace: shop, path: ./${name}, sourceRef: {kind: GitRepository, name: flux-system}}\n`;
    const source = `apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository
metadata: {name: flux-system, namespace: flux-system}\nspec: {interval: 1m, url: "https://example.com/shop"}\n`;
    const directory = workspace({
      ...overlay('cluster', [source, sync('x'), sync('y')].join('---\n')),
      'x/a.yaml': configMap('x', 'dta: {}\n'),
      'y/a.yaml': configMap('y'),
    });
    commitAll(directory);
    git(directory, 'remote', 'add', 'origin', 'https://example.com/shop');
    const shards = await inShards(directory, 2);
    expect(shards.flatMap(({ targets }) => targets.map(({ type }) => type))).toEqual(Array(3).fill('kustomize'));
  });

  rendering("takes no other shard's target for removed", async () => {
    const stays = overlay('a', namespace);
    const shards = await changeInShards(
      { ...stays, ...overlay('b', frozen('x')) },
      { ...stays, ...overlay('b', frozen('y')) },
    );
    expect(shards.map(({ passed }) => passed)).toEqual([true, false]);
  });

  rendering('pairs a renamed target that lands in another shard', async () => {
    const stays = overlay('m', namespace);
    const shards = await changeInShards(
      { ...stays, ...overlay('a', frozen('x')) },
      { ...stays, ...overlay('z', frozen('y')) },
    );
    expect(shards.map(({ passed }) => passed)).toEqual([true, false]);
  });

  test('tells of a removed target once, and of no removal for an object that moves', async () => {
    const [dev, prod] = [{ 'dev/a.yaml': configMap('a') }, { 'prod/a.yaml': configMap('a') }];
    const removed = await changeInShards({ ...dev, ...prod, 'staging/n.yaml': namespace }, { ...dev, ...prod });
    expect(removed.map(({ diagnostics }) => diagnostics.length)).toEqual([1, 0]);
    const moved = await changeInShards(
      { ...dev, ...prod, 'dev/n.yaml': namespace },
      { ...dev, ...prod, 'prod/n.yaml': namespace },
    );
    expect(moved.flatMap(briefly)).toEqual([]);
  });
});
