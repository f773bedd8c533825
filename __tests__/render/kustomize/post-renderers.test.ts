import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { judgeChange } from '../../support/change.ts';
import { briefly, configMap, gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { hostIn, workspace } from '../../support/workspace.ts';
import { objectsOf, webChart } from './fixtures.ts';

const HOOK = configMap('hook', '  annotations: {helm.sh/hook: pre-install}\n');
const LABEL_ALL =
  '[{kustomize: {patches: [{target: {name: ".*"}, patch: "{kind: Any, metadata: {name: x, labels: {seen: all}}}"}]}}]';

/** `rest` starts on line 7. */
const filesWith = (rest, more = {}, version = 'v2') => ({
  ...Object.fromEntries(Object.entries({ ...webChart, ...more }).map(([path, text]) => [`web/${path}`, text])),
  'release.yaml': `apiVersion: helm.toolkit.fluxcd.io/${version}
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 1h
  chart: {spec: {chart: ./web, sourceRef: {kind: GitRepository, name: flux-system}}}
${rest.replace(/^/gm, '  ')}
`,
});
const patch = (text, kind = 'Deployment') =>
  `postRenderers:\n- kustomize:\n    patches:\n    - target: {kind: ${kind}}\n      patch: |\n${text.replace(/^/gm, '        ')}`;
const errors = (outcome) => briefly(outcome).filter((line) => / error |render\//.test(line));
const check = async (...given) => (await gate(filesWith(...given), { offline: true })).outcome;

describeWithTools('post-renderers', ['helm', 'kustomize'], ({ helm }) => {
  it('change the output in their order', async () => {
    const outcome = await check(`postRenderers:
- kustomize:
    images: [{name: nginx, newTag: "2"}]
    patches: [{target: {kind: Deployment}, patch: "- {op: replace, path: /metadata/name, value: front}"}]
- kustomize:
    patches:
    - {patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: front}, spec: {replicas: 5}}"}
    - {patch: "{apiVersion: v1, kind: Service, metadata: {name: web}, $patch: delete}"}`);
    expect(errors(outcome)).toEqual([]);
    expect(objectsOf(outcome, 'web')).toMatchObject([
      {
        metadata: { name: 'front' },
        spec: { replicas: 5, template: { spec: { containers: [{ image: 'nginx:2' }] } } },
      },
    ]);
  });

  it.each([
    ['a JSON patch', patch('- op: replace\n  path: /spec/replicas\n  value: -2'), 'release.yaml:14'],
    ['a merge patch', patch('kind: Deployment\nmetadata: {name: x}\nspec:\n  replicas: -2'), 'release.yaml:15'],
    ['a value', `${patch('- {op: add, path: /spec/paused, value: true}')}\nvalues:\n  replicas: -2`, 'release.yaml:14'],
    [
      'a value, where a patch drops the annotations',
      `${patch('- {op: add, path: /metadata/annotations, value: {a: b}}')}\nvalues:\n  replicas: -2`,
      'release.yaml:14',
    ],
    [
      'a value that a patch mends',
      `${patch('- {op: replace, path: /spec/replicas, value: 2}')}\nvalues: {replicas: -2}`,
    ],
  ])('put the fault of %s on its line', async (_, rest, place) => {
    expect(errors(await check(rest)).map((line) => line.split(' ')[0])).toEqual(place ? [place] : []);
  });

  it('leave the fault of a template on its line', async () => {
    const outcome = await check(`postRenderers: ${LABEL_ALL}`, { 'templates/a.yaml': configMap('a', 'dta: {}\n') });
    expect(errors(outcome)).toEqual(['web/templates/a.yaml:5 error schema/unknown-field']);
  });

  it('have two more lists before v2', async () => {
    const rest = `postRenderers:
- kustomize:
    patchesStrategicMerge:
    - apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {replicas: -2}
    patchesJson6902:
    - target: {version: v1, kind: Service, name: web}
      patch:
      - {op: add, path: /spec/type, value: ClusterIP}
      - {op: replace, path: /spec/ports/0/port, value: 70000}`;
    const places = errors(await check(rest, {}, 'v2beta2')).map((line) => line.split(' ')[0]);
    expect([...new Set(places)]).toEqual(['release.yaml:13', 'release.yaml:18']);
  });

  it.each([
    ['', 'v2', ['hook', 'web', 'web']],
    ['postRenderStrategy: nohooks', 'v2', ['web', 'web']],
    ['postRenderStrategy: separate', 'v2', ['hook', 'web', 'web']],
    ['', 'v2beta2', ['web', 'web']],
  ])('never get crds/, and get hooks as the controller gives them: %s %s', async (strategy, version, names) => {
    const more = { 'crds/a.yaml': configMap('crd'), 'templates/hook.yaml': HOOK };
    const objects = objectsOf(await check(`postRenderers: ${LABEL_ALL}\n${strategy}`, more, version), 'web');
    expect(objects).toHaveLength(4);
    expect(objects.flatMap(({ metadata }) => (metadata.labels?.seen ? metadata.name : [])).sort()).toEqual(names);
  });

  it('may fail on a hook only where the release says that they get it', async () => {
    const more = { 'templates/hook.yaml': HOOK, 'templates/same.yaml': configMap('hook') };
    const rules = async (strategy) =>
      errors(await check(`postRenderers: ${LABEL_ALL}\n${strategy}`, more)).filter((line) => line.includes('render/'));
    expect(await rules('')).toEqual([]);
    expect(await rules('postRenderStrategy: combined')).toEqual(['release.yaml:7 error render/kustomize-error']);
  });

  it('put a patch that does not apply on its entry', async () => {
    const second = '    - target: {kind: Service}\n      patch: "- {op: remove, path: /spec/absent}"';
    const outcome = await check(`${patch('- {op: add, path: /spec/paused, value: true}')}\n${second}`);
    expect(errors(outcome)).toEqual(['release.yaml:13 error render/kustomize-error']);
    expect(outcome.unchecked.map(({ subject }) => subject)).toContain('chart web');
  });

  it('are no error where they fail for want of a variable', async () => {
    const outcome = await check(patch(`- {op: remove, path: "/spec/\${FIELD}"}`));
    expect(errors(outcome)).toEqual(['release.yaml:10 warning render/kustomize-skipped']);
  });

  it("show none of a Secret's values", async () => {
    const secret =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {user: {{ .Values.user }} }\ntpye: a\n';
    const rest = `${patch('- {op: add, path: /stringData/pass, value: hunter2}\n- {op: add, path: /data, value: {k: hunter3!}}', 'Secret')}\nvalues: {user: hunter4}`;
    const outcome = await check(rest, { 'templates/secret.yaml': secret });
    expect(errors(outcome).length).toBeGreaterThan(1);
    expect(JSON.stringify(outcome.diagnostics)).not.toMatch(/hunter/);
  });

  it('keep what is known of random values', async () => {
    const secret =
      'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nimmutable: true\nstringData: {pass: {{ randAlpha 20 }} }\n';
    const more = { 'templates/secret.yaml': secret };
    const [before, after] = ['1', '2'].map((n) =>
      filesWith(`postRenderers: ${LABEL_ALL}\nvalues: {replicas: ${n}}`, more),
    );
    const outcome = await judgeChange(before, after, { offline: true, bundle: workspace() });
    const found = outcome.targets.flatMap(({ resources }) => resources).find(({ id }) => id.kind === 'Secret');
    expect(found.written.metadata.labels).toEqual({ seen: 'all' });
    expect(found.random).toEqual([['stringData', 'pass']]);
    expect(found.madeUp).toMatchObject([{ role: 'key', path: ['stringData', 'pass'] }]);
  });

  it('leave the release unchecked without Kustomize', async () => {
    const bin = join(workspace(), 'bin');
    mkdirSync(bin);
    symlinkSync(helm, join(bin, 'helm'));
    const host = hostIn(workspace(filesWith(`postRenderers: ${LABEL_ALL}`)), { env: { PATH: bin } });
    const { outcome } = await run(await resolveOptions({ offline: true }, host), host);
    expect(errors(outcome)).toEqual(['release.yaml:7 warning render/kustomize-skipped']);
    expect(outcome.unchecked).toContainEqual(expect.objectContaining({ reason: 'its post-renderers need Kustomize' }));
  });
});
