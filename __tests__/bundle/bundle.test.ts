import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { folderNamer } from '../../src/bundle/bundle.ts';
import { readDocuments } from '../../src/yaml/read.ts';
import { configMap, gate, gateIn } from '../support/gate.ts';
import { commitAll, workspace } from '../support/workspace.ts';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** Each entry is a kind, or a kind and its apply-before annotation. Returns their indexes in bundle order. */
async function order(name, ...entries) {
  const documents = entries.map((entry, index) => {
    const [kind, before] = [entry].flat();
    const annotations = before === undefined ? {} : { 'mia-platform.eu/apply-before-kinds': before };
    return JSON.stringify({ apiVersion: 'example.com/v1', kind, metadata: { name: `n${index}`, annotations } });
  });
  const { bundle } = await gate({ 'a.yaml': documents.join('\n---\n') }, { order: name });
  return bundle().index.targets[0].objects.map((object) => Number(object.name.slice(1)));
}

describe('the mlp order', () => {
  it('sorts listed kinds by rank, then others by name, and keeps ties as they were', async () => {
    expect(await order('mlp', 'Zebra', 'Job', 'Ant', 'Service', 'Job', 'Namespace')).toEqual([5, 3, 1, 4, 2, 0]);
  });

  it('puts an annotated object just before the earliest kind that it names', async () => {
    expect(await order('mlp', 'Deployment', 'Secret', ['Job', 'CronJob , Deployment'])).toEqual([1, 2, 0]);
  });

  it('lets the annotation move an object later', async () => {
    expect(await order('mlp', ['Namespace', 'Job'], 'Deployment', 'Job')).toEqual([1, 0, 2]);
  });

  it.each(['', 'job', 'Job Pod', 'ReplicaSet'])(
    'puts one annotated "%s" between listed and other kinds',
    async (value) => {
      expect(await order('mlp', 'Ant', ['Namespace', value], 'Output')).toEqual([2, 1, 0]);
    },
  );
});

describe('the safe order', () => {
  it.each([
    ['PriorityClass', 'Pod'],
    ['RuntimeClass', 'Pod'],
    ['IngressClass', 'Ingress'],
    ['CustomResourceDefinition', 'SecretStore'],
    ['ReplicaSet', 'MutatingWebhookConfiguration'],
    ['Widget', 'ValidatingWebhookConfiguration'],
    [['Namespace', 'Job'], 'ConfigMap'],
    [['Namespace', ''], 'ConfigMap'],
    ['Namespace', ['ConfigMap', 'Namespace']],
    [['Job', 'Deployment'], 'Deployment'],
  ])('puts %s before %s', async (first, second) => {
    expect(await order('safe', second, first)).toEqual([1, 0]);
  });
});

describe('a bundle', () => {
  const namespace = '# The shop.\napiVersion: v1\nkind: Namespace\nmetadata: {name: shop} # flow\n';

  it('keeps text and comments, and indexes them with hashes and the commit', async () => {
    const directory = workspace({ 'a.yaml': configMap('a', '  namespace: shop'), 'b.yaml': namespace });
    const commit = commitAll(directory);
    const { index, files, digest } = (await gateIn(directory)).bundle();
    const text = files.get(index.targets[0].bundle);
    expect(text).toBe(
      `---\n# Source: b.yaml\n${namespace}---\n# Source: a.yaml\n${configMap('a', '  namespace: shop\n')}`,
    );
    expect(JSON.parse(files.get('index.json'))).toMatchObject({
      version: 1,
      commit,
      targets: [{ sha256: sha256(text), objects: [{ kind: 'Namespace' }, { namespace: 'shop', file: 'a.yaml' }] }],
    });
    expect(digest).toBe(`sha256:${sha256(files.get('index.json'))}`);
  });

  it("is not changed by a file's name", async () => {
    const { index, files } = (await gate({ 'a\nkind: Pod\n.yaml': configMap('a') })).bundle();
    expect(readDocuments('b', files.get(index.targets[0].bundle))).toMatchObject([
      { value: { kind: 'ConfigMap' }, findings: [] },
    ]);
  });

  it('is withheld from the target that has errors, whatever fail-on says', async () => {
    const files = { 'dev/a.yaml': configMap('a'), 'prod/a.yaml': `${configMap('a')}dta: {}\n` };
    const bundle = (await gate(files, { 'fail-on': 'never' })).bundle();
    expect(bundle.index.targets).toMatchObject([{ bundle: 'dev/bundle.yaml' }, { withheld: 'it has 1 error' }]);
    expect([...bundle.files.keys()].filter((file) => !file.startsWith('dev/'))).toEqual(['index.json']);
  });

  it('is withheld where a silenced syntax error would lose an object', async () => {
    const { bundle } = await gate({
      'a.yaml': `${configMap('a')}---\n${configMap('[')}`,
      '.manifest-gate.yaml': 'rules: {yaml/*: off}',
    });
    expect(bundle().index.targets).toMatchObject([{ withheld: 'part of a.yaml could not be read' }]);
  });
});

it('gives every target a distinct folder that stays inside the bundle', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('.', '..', '../a', 'A', 'a', 'index.json', 'nul'),
  );
  const property = fc.property(fc.array(name), (names) => {
    const folders = names.map(folderNamer());
    for (const folder of folders) expect(folder).toMatch(/^(?!\.|index\.json$|nul$)[^/\\":<>|*?\s]+$/);
    expect(new Set(folders.map((folder) => folder.toLowerCase())).size).toBe(names.length);
  });
  fc.assert(property, { seed: 1 });
});
