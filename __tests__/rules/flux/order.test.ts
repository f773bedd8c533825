import { describe, expect, it } from 'vitest';
import { judgeChange } from '../../support/change.ts';
import {
  application,
  directories,
  flux,
  needs,
  object,
  release,
  SIGNER_CRD,
  settings,
  signer,
  source,
} from '../../support/flux-objects.ts';
import { gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';

const OFFLINE = { offline: true };
const ABOUT_ORDER =
  /^flux\/(?:dependency-cycle|missing-dependency|missing-source)$|^order\/late-prerequisite$|^gate\/internal/;

const told = ({ diagnostics }) =>
  diagnostics.flatMap(({ rule, severity, message, help }) =>
    ABOUT_ORDER.test(rule) ? `${severity}: ${message}. ${help}` : [],
  );
const audit = async (files, options) => told((await gate(files, { ...OFFLINE, ...options })).outcome);
const change = (before, edits) => judgeChange(before, { ...before, ...edits }, OFFLINE);
const once = (pattern) => [expect.stringMatching(pattern)];
const FLUX_API = 'kustomize.toolkit.fluxcd.io/v1';
const ELSEWHERE = { sourceRef: { kind: 'GitRepository', name: 'far' } };
const ABC = directories('a', 'b', 'c');

describe('a cycle', () => {
  const parent = (spec, child) => ({
    ...ABC,
    'home/all.yaml': flux('a', spec) + flux('c', needs('a')),
    'a/child.yaml': child,
  });
  const checking = (name) => ({
    healthChecks: [{ apiVersion: FLUX_API, kind: 'Kustomization', name, namespace: 'flux-system' }],
  });

  it.each([
    ['of one', { ...ABC, 'home/all.yaml': flux('a', needs('a')) }, /^error: .* names itself/],
    [
      'of three',
      { ...ABC, 'home/all.yaml': flux('b', needs('c')) + flux('c', needs('a')) + flux('a', needs('b')) },
      /^error: Kustomization flux-system\/a never becomes ready: it depends on .*\/b, which depends on .*\/c, which depends on .*\/a\./,
    ],
    [
      'of releases that are not followed',
      { 'all.yaml': release('a', needs('b')) + release('b', needs('a')) },
      /^error: HelmRelease/,
    ],
    ['through wait', parent({ wait: true }, flux('b', needs('a'))), /^error: .*\/b never.* has wait: true/],
    ["through wait and the parent's dependent", parent({ wait: true }, flux('b', needs('c'))), /^error: /],
    ['through a health check', parent(checking('b'), flux('b', needs('a'))), /^error: .* health check/],
    [
      'with a suspended object',
      { ...ABC, 'home/all.yaml': flux('a', needs('b')) + flux('b', { ...needs('a'), suspend: true }) },
      /^warning: /,
    ],
    ['with a child that its parent depends on', parent(needs('b'), flux('b')), /^warning: .* on a new cluster/],
  ])('%s is told once', async (_, files, pattern) => {
    expect(await audit(files)).toEqual(once(pattern));
  });

  const unapplied = { name: 'b', annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' } };
  it.each([
    ['a child depends on a parent that does not wait', parent({}, flux('b', needs('a')))],
    [
      'wait overrides a health check',
      { ...ABC, 'home/all.yaml': flux('a', { wait: true, ...checking('b') }) + flux('b', needs('a')) },
    ],
    ['Flux skips the child', parent({ wait: true }, flux(unapplied, needs('a')))],
    ['an expression decides', parent({ wait: true }, flux('b', { dependsOn: [{ name: 'a', readyExpr: 'true' }] }))],
    [
      'a Kustomization waits for itself',
      { ...ABC, 'home/all.yaml': flux('home', { wait: true }) + flux('a', checking('a')) },
    ],
    [
      'each of two clusters has one half',
      {
        ...ABC,
        'clusters/x/all.yaml': flux('a', needs('b')) + flux('b'),
        'clusters/y/all.yaml': flux('b', needs('a')) + flux('a'),
      },
    ],
  ])('is none where %s', async (_, files) => {
    expect(await audit(files)).toEqual([]);
  });

  it('is the same in a change, and in exactly one shard', async () => {
    const before = { ...ABC, 'home/all.yaml': flux('a', needs('b')) + flux('c'), 'c/b.yaml': flux('b') };
    const edits = { 'c/b.yaml': flux('b', needs('a')) };
    const whole = await audit({ ...before, ...edits });
    expect(whole).toEqual(once(/^error/));
    expect(told(await change(before, edits))).toEqual(whole);
    const shards = await Promise.all([1, 2, 3].map((index) => audit({ ...before, ...edits }, { shard: `${index}/3` })));
    expect(shards.flat()).toEqual(whole);
  });
});

describe('a name that leads nowhere', () => {
  const tenant = (...objects) => ({ ...ABC, ...directories('storage'), 'team/all.yaml': objects.join('') });
  const whole = (...objects) => ({ ...ABC, 'clusters/home/all.yaml': objects.join('') });
  const chartFrom = (sourceRef) => ({ chart: { spec: { chart: 'web', sourceRef } } });
  const web = (sourceRef) => release({ name: 'web', namespace: 'shop' }, chartFrom(sourceRef));
  const CHARTS = { kind: 'HelmRepository', name: 'charts' };

  it.each([
    ['a near name', tenant(flux('a', needs('storgae')), flux('storage')), /Did you mean "storage"/],
    [
      'a namesake in another namespace',
      tenant(flux({ name: 'a', namespace: 'team' }, needs('b')), flux('b')),
      /Add namespace: flux-system/,
    ],
    ['a release of that name', tenant(flux('a', needs('db')), release('db')), /there is a HelmRelease of that name/],
    ['a whole cluster', whole(flux('a', needs('gone'))), /^warning: dependsOn .* nothing deploys/],
    [
      'a root that deploys itself',
      { ...ABC, 'top/all.yaml': flux('flux-system', { path: './top' }) + flux('a', needs('gone')) },
      /nothing deploys/,
    ],
    [
      'a source in another namespace',
      tenant(flux('a'), web(CHARTS), source('HelmRepository', 'charts')),
      /Add namespace: flux-system/,
    ],
    [
      "bootstrap's source in another namespace",
      tenant(flux('a'), web({ kind: 'GitRepository', name: 'flux-system' })),
      /Add namespace/,
    ],
    [
      'a source of another kind',
      tenant(flux('a'), web({ ...CHARTS, namespace: 'flux-system' }), source('OCIRepository', 'charts')),
      /Did you mean kind: OCIRepository/,
    ],
    ['a source that a whole cluster lacks', whole(flux('a'), web(CHARTS)), /^warning: the source .* nothing deploys/],
  ])('is told for %s', async (_, files, pattern) => {
    expect(await audit(files)).toEqual(once(pattern));
  });

  const maker = object(
    'fluxcd.controlplane.io/v1',
    'ResourceSet',
    { name: 'set', namespace: 'flux-system' },
    {
      spec: { resources: [{ apiVersion: FLUX_API, kind: 'Kustomization', metadata: { name: '<< inputs.name >>' } }] },
    },
  );
  const instance = object(
    'fluxcd.controlplane.io/v1',
    'FluxInstance',
    { name: 'flux', namespace: 'flux-system' },
    { spec: { sync: { name: 'fleet' } } },
  );
  it.each([
    ['a part of a cluster', tenant(flux('a', needs('platform')))],
    ['a sibling', tenant(flux('a', needs('zone-2')), flux('zone-1', { path: './b' }))],
    ["bootstrap's Kustomization", whole(flux('a', needs('flux-system')))],
    ["a FluxInstance's objects", whole(instance, flux('a', needs('fleet')))],
    [
      'a cluster with a path from elsewhere',
      whole(flux('a', needs('gone')), flux('far', ELSEWHERE), source('GitRepository', 'far')),
    ],
    ['a cluster with a ResourceSet', whole(flux('a', needs('made')), maker)],
    ['a root with another below it', { ...whole(flux('a', needs('b'))), 'clusters/home/more/b.yaml': flux('b') }],
    ['a placeholder', whole(flux('a', needs(['$', '{NEEDS}'].join(''))))],
    ['a suspended object', whole(flux('a', { ...needs('gone'), suspend: true }))],
  ])('is not told for %s', async (_, files) => {
    expect(await audit(files)).toEqual([]);
  });

  it("is not told where the run's paths leave out the file", async () => {
    const files = { ...whole(flux('a', needs('b'))), 'clusters/home/b.yaml': flux('b') };
    expect(await audit(files, { paths: ['clusters/home/all.yaml', 'a'] })).toEqual([]);
  });

  describe('in a change', () => {
    const before = { ...ABC, 'team/a.yaml': flux('a', needs('b')), 'team/c.yaml': flux('c'), 'c/b.yaml': flux('b') };

    it.each([
      ['renames', { 'c/b.yaml': flux('base', { path: './b' }) }, /removes or renames. Did you mean .*base/],
      ['removes', { 'c/b.yaml': null }, /removes or renames/],
      ['removes the parent of', { 'team/c.yaml': null }, /removes or renames/],
    ])('that %s what an untouched object depends on', async (_, edits, pattern) => {
      expect(told(await change(before, edits))).toEqual(once(pattern));
    });

    it.each([
      ['moves it', { 'c/b.yaml': null, 'team/b.yaml': flux('b') }],
      ['breaks its file', { 'c/b.yaml': `${flux('b')}  - [` }],
      [
        'takes its parent from elsewhere',
        { 'team/c.yaml': flux('c', { ...ELSEWHERE, path: './other' }) + source('GitRepository', 'far') },
      ],
    ])('is not told if that %s', async (_, edits) => {
      expect(told(await change(before, edits))).toEqual([]);
    });

    it('is the only word on a source that is missing', async () => {
      const files = tenant(flux('a'), source('HelmRepository', 'charts'));
      const { diagnostics } = await change(files, { 'a/web.yaml': web(CHARTS) });
      const onSource = diagnostics.filter(({ path }) => path?.includes('sourceRef'));
      expect(onSource.map(({ rule }) => rule)).toEqual(['flux/missing-source']);
    });
  });
});

describe('a CRD or a Namespace that comes too late', () => {
  const SPACE = object('v1', 'Namespace', 'shop');
  const inChild = {
    'home/all.yaml': flux('a'),
    'a/b.yaml': flux('b'),
    'a/signer.yaml': signer(),
    'b/crd.yaml': SIGNER_CRD,
  };
  const siblings = (a, b) => ({
    'home/all.yaml': flux('a', a) + flux('b', b),
    'a/signer.yaml': signer(),
    'b/crd.yaml': SIGNER_CRD,
  });
  const argo = (held, given, spec = {}, child = application('b')) => ({
    'home/root.yaml': application('a', spec),
    'a/all.yaml': child + held,
    'b/given.yaml': given,
  });
  const SKIP = 'SkipDryRunOnMissingResource=true';
  const late = application('b', {}, { 'argocd.argoproj.io/sync-wave': '1' });
  const creating = release('web', { targetNamespace: 'shop', install: { createNamespace: true } });

  it.each([
    [
      'a child',
      inChild,
      /^warning: the CRD of Signer comes from Flux Kustomization flux-system\/b, which is applied together/,
    ],
    [
      'a child of the root',
      { 'clusters/home/all.yaml': flux('b') + signer(), 'b/crd.yaml': SIGNER_CRD },
      /Flux never succeeds/,
    ],
    [
      'a child, perhaps after Talos',
      { ...inChild, 'talos/machine.yaml': 'cluster:\n  extraManifests:\n    - https://example.com/crds.yaml\n' },
      /^notice/,
    ],
    ['a dependent', siblings({}, needs('a')), /which waits for this object/],
    [
      'a child, for a Namespace',
      { ...inChild, 'a/signer.yaml': settings('x', 'shop') + settings('y', 'shop'), 'b/crd.yaml': SPACE },
      /the Namespace "shop"/,
    ],
    [
      'a release that creates the namespace',
      { 'home/all.yaml': flux('a'), 'a/all.yaml': creating + settings('x', 'shop') },
      /the Namespace "shop" comes from Flux HelmRelease/,
    ],
    ['a child Application', argo(signer(), SIGNER_CRD), /SkipDryRunOnMissingResource/],
    [
      'a later wave, with no dry run',
      argo(signer({ 'argocd.argoproj.io/sync-options': SKIP }), SIGNER_CRD, {}, late),
      /Give this object a later wave/,
    ],
    ['a later wave, for a Namespace', argo(settings('x', 'shop'), SPACE, {}, late), /the Namespace "shop"/],
  ])('is told where it comes from %s', async (_, files, pattern) => {
    expect(await audit(files)).toEqual(once(pattern));
  });

  it.each([
    ['nothing orders the two', siblings({}, {})],
    ['it comes first', siblings(needs('b'), {})],
    ['the target has it too', { ...inChild, 'a/crd.yaml': SIGNER_CRD }],
    ['a sibling has it too', { ...inChild, 'home/c.yaml': flux('c'), 'c/crd.yaml': SIGNER_CRD }],
    [
      'it is the namespace of Flux',
      { 'home/all.yaml': flux('a'), 'a/b.yaml': flux('b'), 'b/own.yaml': object('v1', 'Namespace', 'flux-system') },
    ],
    ['the object skips the dry run', argo(signer({ 'argocd.argoproj.io/sync-options': SKIP }), SIGNER_CRD)],
    ['the Application skips it', argo(signer(), SIGNER_CRD, { syncPolicy: { syncOptions: [SKIP] } })],
    ['Argo CD gets to the Namespace in the same wave', argo(settings('x', 'shop'), SPACE)],
    [
      'the CRD goes to another cluster',
      argo(signer(), SIGNER_CRD, {}, application('b', { destination: { name: 'edge' } })),
    ],
  ])('is not told where %s', async (_, files) => {
    expect(await audit(files)).toEqual([]);
  });

  it('is a notice in a change whose base deploys it, and else a warning', async () => {
    expect(told(await change({ ...inChild, 'a/signer.yaml': settings('x') }, inChild))).toEqual(once(/^notice/));
    expect(told(await change({ 'home/all.yaml': flux('a'), ...ABC }, inChild))).toEqual(once(/^warning/));
  });

  describeWithTools('from a chart', ['helm'], () => {
    const chart = (name) => ({ [`charts/${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n` });
    const signing = { ...chart('signing'), 'charts/signing/crds/crd.yaml': SIGNER_CRD, 'home/all.yaml': flux('a') };
    const beside = { ...signing, 'a/all.yaml': release('signing') + signer() };

    it('is told beside its release, unless a Helmfile installs that first', async () => {
      expect(await audit(beside)).toEqual(once(/comes from Flux HelmRelease flux-system\/signing/));
      expect(await audit({ ...beside, 'bootstrap/helmfile/crds.yaml': 'releases:\n  - name: signing\n' })).toEqual([]);
    });

    it('is told for a release that the other depends on, unless its chart asks for the API', async () => {
      const files = (template) => ({
        ...signing,
        ...chart('web'),
        'a/all.yaml': release('signing', needs('web')) + release('web'),
        'charts/web/templates/signer.yaml': template,
      });
      expect(await audit(files(signer()))).toEqual(once(/waits for this object/));
      expect(
        await audit(files(`{{ if .Capabilities.APIVersions.Has "example.com/v1" }}\n${signer()}{{ end }}\n`)),
      ).toEqual([]);
    });
  });
});
