import { describe, expect, it } from 'vitest';
import { CATALOGUE, check, crd, gadget, object, SIZED } from '../catalog/fixtures.ts';
import { serveFiles } from '../support/web.ts';

const OLD = crd();
const NEW = crd('Gadget', 'v1', object({ spec: object({ size: { type: 'integer' }, colour: { type: 'string' } }) }));
const APP = { 'app/a.json': gadget({ spec: { colour: 'red' } }) };
const APART = {
  '.manifest-gate.yaml': 'targets: [{name: app, paths: [app]}, {name: other, paths: [other]}]',
};

async function findings(files, given) {
  return (await check(files, given)).outcome.diagnostics;
}

describe('copies of a CRD outside the target', () => {
  it.each([[['app']], [['.']]])('takes the one with the most fields, when checking %s', async (paths) => {
    expect((await check({ ...APP, 'a/crd.yaml': OLD, 'b/crd.yaml': NEW }, { paths })).rules).toEqual([]);
    expect((await check({ ...APP, 'a/crd.yaml': NEW, 'b/crd.yaml': OLD }, { paths })).rules).toEqual([]);
  });

  it("takes a test's copy last, even a larger one in a target", async () => {
    expect((await check({ ...APP, 'e2e/crd.yaml': NEW, 'z/crd.yaml': OLD })).errors).toEqual(['spec.colour']);
  });

  it("looks beyond another target's test copy", async () => {
    const files = { ...APP, ...APART, 'defs/crd.yaml': NEW, 'other/e2e/crd.yaml': OLD };
    expect((await check(files, { paths: ['app', 'other'] })).rules).toEqual([]);
  });

  it("prefers a URL under crds to another target's copy, and to a file that lacks the version", async () => {
    const crds = [`${(await serveFiles({ '/crd.yaml': NEW })).url}/crd.yaml`];
    expect((await check({ ...APP, ...APART, 'other/crd.yaml': OLD }, { crds })).rules).toEqual([]);
    const files = { ...APP, 'old.yaml': crd('Gadget', 'v1alpha1') };
    expect((await check(files, { paths: ['app'], crds: ['old.yaml', ...crds] })).rules).toEqual([]);
  });
});

describe('a finding says which schema it rests on', () => {
  it.each([
    [
      'test/crd.yaml',
      OLD,
      {},
      'The CRD was found in "test/crd.yaml": if the cluster\'s differs, name its CRD under crds.',
    ],
    ['old.yaml', crd('Gadget', 'v1alpha1'), {}, 'The CRD was found in "old.yaml"'],
    ['defs.yaml', OLD, { crds: ['defs.yaml'] }, 'The CRD is from "defs.yaml".'],
    ['shop.example.com/gadget_v1.json', JSON.stringify(SIZED), { 'schema-location': [CATALOGUE] }, 'gadget_v1.json":'],
  ])('names %s', async (file, text, given, help) => {
    const found = await findings({ 'app/a.json': gadget(), [file]: text }, { paths: ['app'], ...given });
    expect(found.map((finding) => finding.help)).toEqual([expect.stringContaining(help)]);
  });

  it("points to the target's own CRD", async () => {
    const [finding] = await findings({ ...APP, 'e2e/crd.yaml': OLD });
    expect(finding.help).not.toContain('crds');
    expect(finding.related).toMatchObject([{ message: 'the schema that lacks it' }]);
  });
});

describe('Knative and OpenYurt without their CRDs', () => {
  it.each([
    ['serving.knative.dev/v1alpha1', 'Service', 'apiVersion', 'serving.knative.dev/v1 Service'],
    ['serving.knative.dev/v1', 'DomainMapping', 'apiVersion', 'serving.knative.dev/v1beta1 DomainMapping'],
    ['serving.knative.dev/v1', 'service', 'kind', 'serving.knative.dev/v1 Service'],
    ['apps.openyurt.io/v1beta1', 'Nodepool', 'kind', 'apps.openyurt.io/v1beta1 NodePool'],
  ])('warns of %s %s', async (apiVersion, kind, path, meant) => {
    expect(await findings({ 'a.json': gadget({}, kind, apiVersion) })).toMatchObject([
      { rule: 'crd/misspelt-kind', path, help: expect.stringContaining(meant) },
    ]);
  });

  it('calls a version that it does not know a version', async () => {
    const [{ message }] = await findings({ 'a.json': gadget({}, 'Certificate', 'cert-manager.io/v1alpha2') });
    expect(message).toContain('no version "v1alpha2" of Certificate');
  });

  it.each(['YurtAppDaemon', 'YurtStaticSet', 'YurtAppOverrider', 'NodeBucket'])(
    'takes %s for no slip',
    async (kind) => {
      const { rules } = await check({ 'a.json': gadget({}, kind, 'apps.openyurt.io/v1alpha1') });
      expect(rules).toEqual(['schema/missing-schema']);
    },
  );

  it('says that more than the metadata was checked', async () => {
    const { messageOf } = await check({ 'a.json': gadget({ spec: {} }, 'NodePool', 'apps.openyurt.io/v1beta1') });
    expect(messageOf('schema/missing-schema')).toContain('the fields that rules read');
  });
});
