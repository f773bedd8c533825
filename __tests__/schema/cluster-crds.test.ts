import { describe, expect, it } from 'vitest';
import { Catalog } from '../../src/schema/custom/catalog.ts';
import { crd, object } from '../catalog/fixtures.ts';
import { load } from '../support/loading.ts';

const GADGET = { apiVersion: 'shop.example.com/v1', kind: 'Gadget' };
const REMOTE = '<remote>/charts.example.com/test/operator@1.0.0';

/** A CRD whose schema has these fields, as the chart at `chart` prints it from `file`. */
const copy = (fields, { chart = 'chart', file = 'templates/crd.yaml', version = 'v1' } = {}) => ({
  text: crd('Gadget', version, object(Object.fromEntries([...fields].map((name) => [name, { type: 'string' }])))),
  rendering: { type: 'helm', source: `${chart}/${file}`, printedAs: `operator/${file}` },
});

/** What judges a Gadget of the target `app`. `copies` go by their target, and one under `named` is from `crds`. */
async function judgeOf(clusters, copies, leftOut = []) {
  const texts = Object.entries(copies).map(([name, { text }]) => [`${name}/crd.yaml`, text]);
  const resources = (await load(Object.fromEntries(texts))).targets.flatMap((target) => target.resources);
  const of = (name) => resources.filter(({ origin }) => origin.file === `${name}/crd.yaml`);
  const names = [...new Set(['app', ...Object.keys(copies)])].filter((name) => ![...leftOut, 'named'].includes(name));
  const targets = names.map((name) => ({ name, resources: of(name) }));
  const lookup = new Catalog({
    targets,
    definitions: { named: of('named'), found: leftOut.flatMap(of) },
    schemas: new Map(),
    clusters: Object.entries(clusters).map(([name, members]) => ({ name, targets: members })),
    renderings: new Map(
      Object.entries(copies).map(([target, { rendering }]) => [`${target}/crd.yaml`, { ...rendering, target }]),
    ),
  }).within(targets[0])(GADGET);
  return [lookup?.type, ...(lookup?.kind ? [Object.keys(lookup.kind.schema.properties).join('')] : [])].join(' ');
}

describe("the CRD of an object's own cluster", () => {
  const two = { one: ['app', 'own'], other: ['foreign'] };
  const fromCrdsFolder = { file: 'crds/crd.yaml' };

  it("beats another cluster's larger one, and the one that crds names", async () => {
    const copies = { own: copy('a'), foreign: copy('bc'), named: copy('de') };
    expect(await judgeOf(two, copies)).toBe('served a');
    expect(await judgeOf(two, copies, ['own'])).toBe('served a');
  });

  it('counts whatever its path holds', async () => {
    for (const chart of [REMOTE, 'clusters/test/operator'])
      expect(await judgeOf(two, { own: copy('a', { chart }), foreign: copy('bc') })).toBe('served a');
  });

  it('refuses a version that only another cluster serves', async () => {
    expect(await judgeOf(two, { own: copy('a', { version: 'v2' }), foreign: copy('bc') })).toBe('unserved');
  });

  it("is superseded in a chart's crds folder by a fuller copy in the cluster, or by crds", async () => {
    expect(await judgeOf(two, { app: copy('a', fromCrdsFolder), own: copy('ab') })).toBe('served ab');
    expect(await judgeOf(two, { app: copy('a', fromCrdsFolder), foreign: copy('ab') })).toBe('served a');
    expect(await judgeOf(two, { app: copy('a'), own: copy('ab') })).toBe('served a');
    expect(await judgeOf(two, { own: copy('a', fromCrdsFolder), named: copy('b') })).toBe('served b');
  });

  it('is the oldest, for a target in several clusters', async () => {
    const both = { one: ['app', 'newer'], other: ['app', 'older'] };
    expect(await judgeOf(both, { newer: copy('ab'), older: copy('a') })).toBe('served a');
  });

  it('is only guessed from the chart that another cluster downloads', async () => {
    expect(await judgeOf(two, { foreign: copy('a', { chart: REMOTE }) })).toBe('guessed a');
    expect(await judgeOf(two, { foreign: copy('a') })).toBe('served a');
  });
});
