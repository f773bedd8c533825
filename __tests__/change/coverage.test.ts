import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verdictLine } from '../../src/format/outcome.ts';
import { formatText } from '../../src/format/text.ts';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap, gate, gateIn } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, git, workspace, writeFiles } from '../support/workspace.ts';

const judge = (before, after, given) => judgeChange(before, { ...before, ...after }, { offline: true, ...given });
const serious = (outcome) => briefly(outcome).filter((line) => !line.includes(' notice '));
const removed = ({ change }) => change.targets.flatMap((target) => target.removed);
const textOf = (outcome) => formatText(outcome, { colour: false });

const widget = (name, size) =>
  `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: ${name}\nspec:\n  size: ${size}\n`;
const claim =
  'apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\nspec:\n  accessModes: [ReadWriteOnce]\n  resources: {requests: {storage: 1Gi}}\n';
const flux = (kind, spec, group = 'kustomize.toolkit.fluxcd.io/v1') =>
  `apiVersion: ${group}\nkind: ${kind}\nmetadata:\n  name: web\n  namespace: flux-system\nspec:\n${spec}`;
const fluxPath = (path, more = '') =>
  flux('Kustomization', `  path: ${path}\n  sourceRef: {kind: GitRepository, name: flux-system}\n${more}`);
const release = (spec) => flux('HelmRelease', spec, 'helm.toolkit.fluxcd.io/v2');
const localRelease = (more) =>
  release(`  chart: {spec: {chart: ./web, sourceRef: {kind: GitRepository, name: flux-system}}}\n${more}`);
const chart = (values, directory = 'web') => ({
  [`${directory}/Chart.yaml`]: 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  [`${directory}/values.yaml`]: values,
  [`${directory}/templates/a.yaml`]: configMap('{{ required "a name" .Values.name }}'),
  [`${directory}/templates/claim.yaml`]: claim,
});

describe('a file that the base checked', () => {
  const before = { 'k8s/a.yaml': claim, 'k8s/b.yaml': configMap('b') };

  test.each([
    ['a template is pasted into it', `{{- if .Values.on }}\n${claim}{{- end }}\n`],
    ['it no longer looks like a manifest', 'name: data\nsize: 1Gi\n'],
    [
      'it is marked as local',
      claim.replace('spec:', '  annotations: {config.kubernetes.io/local-config: "true"}\nspec:'),
    ],
  ])('is an error, and not a removal, when %s', async (_, text) => {
    const outcome = await judge(before, { 'k8s/a.yaml': text });
    expect(serious(outcome)).toEqual(['k8s/a.yaml:1 error gate/no-longer-checked']);
    expect(removed(outcome)).toEqual([]);
    expect(textOf(outcome)).not.toContain('No object has changed');
  });

  test('may become a template with a reasoned comment, which does not fall unused after the merge', async () => {
    const text = `# manifest-gate: ignore gate/no-longer-checked -- Ansible renders it\n{% if on %}\n${claim}{% endif %}\n`;
    expect((await judge(before, { 'k8s/a.yaml': text }, { trust: 'facts' })).passed).toBe(true);
    const { outcome } = await gate({ ...before, 'k8s/a.yaml': text });
    expect(serious(outcome)).toEqual(['k8s/a.yaml:2 warning gate/unrendered-template']);
  });

  test('is an error when it is renamed and becomes a template', async () => {
    const outcome = await judge(before, {
      'k8s/a.yaml': null,
      'k8s/c.yaml': `{{- if .Values.on }}\n${claim}{{- end }}\n`,
    });
    expect([serious(outcome), removed(outcome)]).toEqual([['k8s/c.yaml:1 error gate/no-longer-checked'], []]);
  });

  test('may be skipped with a reasoned comment on any line', async () => {
    const text = 'name: data\nsize: 1Gi # manifest-gate: ignore gate/no-longer-checked -- now a values file\n';
    expect(serious(await judge(before, { 'k8s/a.yaml': text }, { trust: 'facts' }))).toEqual([]);
  });

  test('may be encrypted as a whole, with a warning', async () => {
    const hidden = 'ENC[AES256_GCM,data:aa=,iv:aa=,tag:aa==,type:str]';
    const text = `apiVersion: ${hidden}\nkind: ${hidden}\nmetadata:\n  name: ${hidden}\nsops:\n  mac: ${hidden}\n`;
    const outcome = await judge(before, { 'k8s/a.yaml': text });
    expect([serious(outcome), removed(outcome)]).toEqual([['k8s/a.yaml:1 warning gate/unchecked-change'], []]);
  });

  test('may be deleted or emptied', async () => {
    const outcome = await judge(before, { 'k8s/a.yaml': '# gone\n' });
    expect([outcome.passed, removed(outcome)]).toEqual([true, ['PersistentVolumeClaim data']]);
  });
});

describeWithTools('a target that the base rendered', ['helm', 'kustomize'], () => {
  test('is an error when a mistyped key leaves a required value unset', async () => {
    const outcome = await judge(chart('name: a\n'), chart('nmae: a\n'));
    expect(serious(outcome)).toEqual(['web/templates/a.yaml:4 error gate/no-longer-checked']);
    expect(removed(outcome)).toEqual([]);
  });

  test('is an error also when its directory is renamed, and with the warning turned off', async () => {
    const config = { '.manifest-gate.yaml': 'rules: {render/helm-missing-value: "off"}\n' };
    const outcome = await judgeChange(
      { ...config, ...chart('name: a\n') },
      { ...config, ...chart('nmae: a\n', 'site') },
    );
    expect(serious(outcome)).toEqual(['site/templates/a.yaml:4 error gate/no-longer-checked']);
    expect(removed(outcome)).toEqual([]);
  });

  test.each([
    ['a kustomization', { 'app/kustomization.yaml': 'resources: [a.yaml]\n' }],
    ['plain files', {}],
  ])('is an error when a remote resource that cannot be had hides what was %s', async (_, before) => {
    const after = { 'app/kustomization.yaml': 'resources:\n- a.yaml\n- https://example.com/more.yaml\n' };
    const outcome = await judge({ 'app/a.yaml': claim, ...before }, after);
    expect(serious(outcome)).toEqual(['app/kustomization.yaml:3 error gate/no-longer-checked']);
    expect(removed(outcome)).toEqual([]);
  });

  test('is an error when its HelmRelease can no longer be followed', async () => {
    const before = { ...chart('name: a\n'), 'flux/web.yaml': localRelease('') };
    const outcome = await judge(before, {
      'flux/web.yaml': localRelease('').replace(/chart: \S+,/, () => `chart: "\${CHART}",`),
    });
    expect(serious(outcome)).toContain('flux/web.yaml:7 error gate/no-longer-checked');
  });

  test('is a removal when its HelmRelease goes, though the defaults that remain are not enough', async () => {
    const rest = { ...chart('{}\n'), 'k8s/b.yaml': configMap('b') };
    const outcome = await judgeChange({ ...rest, 'flux/web.yaml': localRelease('  values: {name: a}\n') }, rest);
    expect(outcome.passed).toBe(true);
  });

  test('is a warning, and no removal, when its chart moves to another repository', async () => {
    const remote = release('  chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: acme}}}\n');
    const outcome = await judgeChange(
      { ...chart('name: a\n'), 'flux/web.yaml': localRelease('') },
      { 'flux/web.yaml': remote },
    );
    expect(serious(outcome)).toEqual(['flux/web.yaml:7 warning gate/unchecked-change']);
    expect(removed(outcome)).toEqual([]);
  });

  test('leaves a component unused with no error when the overlay is deleted', async () => {
    const component = {
      'part/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [a.yaml]\n',
      'part/a.yaml': configMap('a'),
    };
    const outcome = await judgeChange({ ...component, 'app/kustomization.yaml': 'components: [../part]\n' }, component);
    expect([serious(outcome), removed(outcome)]).toEqual([[], ['ConfigMap a']]);
  });
});

describe('what a change touches and nothing checks', () => {
  test('is a warning on the object that has no schema, and on no other of its kind', async () => {
    const outcome = await judge({ 'a.yaml': widget('a', 1), 'b.yaml': widget('b', 1) }, { 'b.yaml': widget('b', 2) });
    expect(serious(outcome)).toEqual(['b.yaml:2 warning gate/unchecked-change']);
    expect(verdictLine(outcome)).toContain('part of the change was not checked');
    expect(outcome.change.unchecked).toEqual([
      { subject: 'Widget (example.com/v1)', reason: 'no schema for this kind', objects: 1 },
    ]);
  });

  test('is nothing where the change leaves such objects alone', async () => {
    const outcome = await judge(
      { 'a.yaml': widget('a', 1), 'b.yaml': configMap('b') },
      { 'b.yaml': `# a note\n${configMap('b')}` },
    );
    expect(serious(outcome)).toEqual([]);
    expect(textOf(outcome)).toContain('No object has changed');
    expect(verdictLine(outcome)).not.toContain('part of the change');
  });

  test('names the release whose source gets another tag', async () => {
    const source = (tag) =>
      flux('OCIRepository', `  url: oci://example.com/web\n  ref: {tag: ${tag}}\n`, 'source.toolkit.fluxcd.io/v1');
    const before = {
      'release.yaml': release('  chartRef: {kind: OCIRepository, name: web}\n'),
      'source.yaml': source('1.0.0'),
    };
    const outcome = await judge(before, { 'source.yaml': source('2.0.0') });
    expect(serious(outcome)).toEqual(['source.yaml:2 warning gate/unchecked-change']);
    expect(outcome.change.unchecked[0].subject).toContain('HelmRelease flux-system/web');
  });

  test('is a warning on a file whose text only Git LFS has, in either tree', async () => {
    const pointer = { 'b.yaml': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n` };
    const other = { 'a.yaml': configMap('a') };
    for (const outcome of [await judge(other, pointer), await judge({ ...other, ...pointer }, { 'b.yaml': claim })]) {
      expect(serious(outcome)).toEqual(['b.yaml:1 warning gate/unchecked-change']);
      expect(outcome.change.targets).toEqual([]);
    }
  });

  test('is a warning on a submodule that moves and is not checked out', async () => {
    const directory = workspace({ 'a.yaml': configMap('a'), '.gitmodules': '[submodule "vendor"]\n\tpath = vendor\n' });
    commitAll(directory);
    mkdirSync(join(directory, 'vendor'));
    const point = (digit) =>
      git(directory, 'update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},vendor`);
    point('1');
    writeFiles(directory, { 'app/kustomization.yaml': 'resources: [../vendor/base]\n' });
    git(directory, 'add', 'app');
    git(directory, 'commit', '-qm', 'submodule');
    expect(serious((await gateIn(directory, { base: 'HEAD' })).outcome)).toEqual([]);
    point('2');
    const { outcome } = await gateIn(directory, { base: 'HEAD' });
    expect(serious(outcome)).toEqual(['vendor:1 warning gate/unchecked-change']);
    expect(textOf(outcome)).not.toContain('No object has changed');
  });
});

describeWithTools('a target that does not render', ['helm', 'kustomize'], () => {
  test('has a warning on the edited file, where its error is older', async () => {
    const dependency =
      'apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: db, version: 1.0.0, repository: "@own"}]\n';
    const outcome = await judge(
      { ...chart('name: a\n'), 'web/Chart.yaml': dependency },
      { 'web/values.yaml': 'name: b\n' },
    );
    expect(serious(outcome)).toEqual(['web/values.yaml:1 warning gate/unchecked-change']);
    expect(textOf(outcome)).not.toContain('No object has changed');
  });

  test('in the base has a warning, and its objects do not read as added', async () => {
    const outcome = await judge(chart('nmae: a\n'), chart('name: a\n'));
    expect(serious(outcome)).toEqual(['web/values.yaml:1 warning gate/unchecked-change']);
    expect(outcome.change.targets).toEqual([]);
  });

  test('is an error where CR line ends would make Kustomize drop an object', async () => {
    const text = `${configMap('a')}---\n${configMap('b')}`.replaceAll('\n', '\r');
    const { outcome } = await gate({ 'app/kustomization.yaml': 'resources: [a.yaml]\n', 'app/a.yaml': text });
    expect(outcome.diagnostics.map(({ rule }) => rule)).toEqual(['yaml/lost-object']);
  });

  test('still has the syntax of its files checked', async () => {
    const { outcome } = await gate({
      'app/kustomization.yaml': 'resources: [a.yaml]\ncomponents: [/opt/part]\n',
      'app/a.yaml': configMap('a', 'data: [\n'),
    });
    expect(serious(outcome).filter((line) => line.includes(' error '))).toEqual([
      expect.stringMatching(/^app\/a.yaml:\d error yaml\/syntax-error/),
    ]);
  });
});

describe('a path that Flux names and this repository lacks', () => {
  const severityIn = async (files, prepare = commitAll) => {
    const directory = workspace({ 'apps/web/a.yaml': configMap('a'), ...files });
    prepare(directory);
    const { outcome } = await gateIn(directory);
    return outcome.diagnostics
      .filter(({ rule }) => rule.startsWith('render/'))
      .map(({ severity, rule }) => `${severity} ${rule}`);
  };

  test('is an error', async () => {
    expect(await severityIn({ 'flux.yaml': fluxPath('./apps/db') })).toEqual(['error render/missing-path']);
  });

  test('is a warning where it is suspended, follows another branch, or has no repository around it', async () => {
    const source =
      'apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: flux-system}\nspec: {ref: {branch: rendered}}\n';
    for (const found of [
      await severityIn({ 'flux.yaml': fluxPath('./apps/db', '  suspend: true\n') }),
      await severityIn({ 'flux.yaml': fluxPath('./apps/db'), 'source.yaml': source }),
      await severityIn({ 'flux.yaml': fluxPath('./apps/db') }, () => {}),
    ])
      expect(found).toEqual(['warning render/missing-path']);
  });

  test('is only not checked where a sparse checkout leaves it out', async () => {
    const sparse = (directory) => {
      writeFiles(directory, { 'apps/db/a.yaml': configMap('db') });
      commitAll(directory);
      git(directory, 'update-index', '--skip-worktree', 'apps/db/a.yaml');
      rmSync(join(directory, 'apps/db'), { recursive: true });
    };
    expect(await severityIn({ 'flux.yaml': fluxPath('./apps/db') }, sparse)).toEqual(['notice render/not-followed']);
  });
});

describeWithTools('a kustomization that the base built', ['kustomize'], () => {
  const before = {
    'base/kustomization.yaml': 'resources: [a.yaml, b.yaml]\n',
    'base/a.yaml': configMap('a'),
    'base/b.yaml': configMap('b'),
  };

  test('stays a target when only an overlay that cannot be built includes it', async () => {
    const overlay = { 'prod/kustomization.yaml': 'resources: [../base, "https://example.com/x/y//z?ref=v1"]\n' };
    expect((await judge(before, overlay)).passed).toBe(true);
    const outcome = await judge(before, { ...overlay, 'base/a.yaml': configMap('No_Name') });
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([{ targets: ['base'] }]);
  });

  test('is seen to change when a file that it drops becomes a target', async () => {
    const { change } = await judge(before, { 'base/kustomization.yaml': 'resources: [a.yaml]\n' });
    expect(change.targets).toMatchObject([{ name: 'base (other files)', formerly: ['base'] }]);
  });
});
