import { chmodSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { verdictLine } from '../../src/format/outcome.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

const frozen = (value) => configMap('frozen', `immutable: true\ndata: {k: "${value}"}\n`);
const chart = (name, text = frozen('{{ .Values.k }}'), rest = '') => ({
  [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${rest}`,
  [`${name}/values.yaml`]: 'k: one\n',
  [`${name}/templates/a.yaml`]: text,
});
const overlay = (name, resources) => ({ [`${name}/kustomization.yaml`]: `resources: [${resources}]\n` });
const widget = (size) => `apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\nspec:\n  size: ${size}\n`;
const definition = (type, group = 'example.com') => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: ${group}
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size:
                  type: ${type}
`;
const policy = (expression) => `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: house}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "${expression}"}]
`;
const release = (value) => `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system, namespace: flux-system}
spec: {interval: 1m, url: https://example.com/fleet}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a, namespace: flux-system}
spec:
  interval: 1m
  chart: {spec: {chart: ./a, sourceRef: {kind: GitRepository, name: flux-system}}}
  values: {k: ${value}}
`;

function repository(files, links = {}) {
  const directory = workspace({ ...chart('idle', configMap('idle')), ...files });
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(directory, path));
  commitAll(directory);
  return directory;
}

describeWithTools('rendering only what a change affects', ['helm', 'kustomize'], ({ helm }) => {
  /** Runs the gate with a helm that counts its runs. */
  async function counted(directory, given = {}) {
    const bin = workspace({ runs: '' });
    writeFileSync(join(bin, 'helm'), `#!/bin/sh\necho >> '${bin}/runs'\nexec '${helm}' "$@"\n`);
    chmodSync(join(bin, 'helm'), 0o755);
    const host = hostIn(directory, { env: { PATH: bin + delimiter + process.env.PATH } });
    const { outcome } = await run(await resolveOptions({ base: 'HEAD', ...given }, host), host, {
      maySkipUnchanged: true,
    });
    return { outcome, runs: readFileSync(join(bin, 'runs'), 'utf8').length };
  }

  /** Makes a change, and checks that it is judged as it is with every target rendered. */
  async function change(directory, files, given = {}) {
    writeFiles(directory, files);
    const { outcome, runs } = await counted(directory, given);
    const { outcome: whole } = await gateIn(directory, { base: 'HEAD', ...given });
    expect(briefly(outcome)).toEqual(briefly(whole));
    expect({ ...outcome.change, unchanged: undefined }).toEqual(whole.change);
    return { passed: outcome.passed, unchanged: outcome.change.unchanged, runs };
  }

  const slow = { timeout: 120_000 };

  test('runs helm for one chart of 100, once in each tree', slow, async () => {
    const uses = 'dependencies: [{name: lib, version: 1.x, repository: file://../lib}]\n';
    const others = Array.from({ length: 98 }, (_, index) => chart(`c${index}`, undefined, uses));
    const directory = repository(Object.assign(chart('a'), chart('lib', '', 'type: library\n'), ...others));
    expect((await counted(directory)).runs).toBe(0);
    writeFiles(directory, { 'a/values.yaml': 'k: two\n' });
    const { outcome, runs } = await counted(directory);
    expect(runs).toBe(2);
    expect(outcome.diagnostics.map(({ rule }) => rule)).toEqual(['update/immutable-data']);
    expect(verdictLine(outcome)).toContain('99 unchanged targets left out');
  });

  const library = (value) => ({ 'lib/templates/_k.tpl': `{{ define "k" }}${value}{{ end }}` });
  const usesLibrary = 'dependencies: [{name: lib, version: 1.0.0, repository: file://../lib}]\n';
  const listed = 'targets:\n  - {name: a, chart: a, values: [prod.yaml]}\n  - {name: idle, chart: idle}\n';

  test.each([
    [
      'a library chart',
      { ...chart('a', frozen('{{ include `k` . }}'), usesLibrary), ...chart('lib', '', 'type: library\n') },
      library('one'),
      library('two'),
    ],
    [
      'a values file elsewhere',
      { ...chart('a'), '.manifest-gate.yaml': listed },
      { 'prod.yaml': 'k: one\n' },
      { 'prod.yaml': 'k: two\n' },
    ],
    [
      'a file that a template reads',
      chart('a', frozen('{{ .Files.Get `k.md` }}')),
      { 'a/k.md': '1' },
      { 'a/k.md': '2' },
    ],
    ['.helmignore', chart('a', frozen('{{ .Files.Get `k` }}')), { 'a/k': '1' }, { 'a/.helmignore': 'k\n' }],
    [
      'a shared base',
      { ...overlay('dev', '../base'), ...overlay('prod', '../base'), ...overlay('base', 'a.yaml') },
      { 'base/a.yaml': frozen('one') },
      { 'base/a.yaml': frozen('two') },
    ],
  ])('follows a change to %s', slow, async (_, files, before, after) => {
    const result = await change(repository({ ...files, ...before }), after);
    expect(result).toMatchObject({ passed: false, unchanged: ['idle'] });
  });

  test("follows a link's target, and a link that turns elsewhere", slow, async () => {
    const files = { ...chart('a', frozen('{{ .Files.Get `k` }}')), 'one.txt': '1', 'two.txt': '2' };
    const directory = repository(files, { 'a/k': '../one.txt' });
    expect(await change(directory, { 'one.txt': '3' })).toMatchObject({ passed: false, unchanged: ['idle'] });
    rmSync(join(directory, 'a/k'));
    symlinkSync('../two.txt', join(directory, 'a/k'));
    expect(await change(directory, { 'one.txt': '1' })).toMatchObject({ passed: false, unchanged: ['idle'] });
  });

  test('renders an unchanged chart for its CRD only where one is borrowed', slow, async () => {
    const operator = chart('operator', definition('integer', '{{ "example.com" }}'));
    const directory = repository({ ...chart('a', widget(1)), ...chart('b'), ...operator });
    expect(await change(directory, { 'b/values.yaml': 'k: two\n' })).toMatchObject({ runs: 2 });
    const result = await change(directory, { 'b/values.yaml': 'k: one\n', 'a/templates/a.yaml': widget('big') });
    expect(result).toEqual({ passed: false, unchanged: ['b', 'idle', 'operator'], runs: 3 });
  });

  const user = chart('a', widget(1));
  const schema = (type) => JSON.stringify({ type: 'object', properties: { spec: { properties: { size: { type } } } } });

  test.each([
    [
      'a CRD outside the paths',
      { ...user, 'crd.yaml': definition('integer') },
      { 'crd.yaml': definition('string') },
      { paths: ['a', 'idle'] },
    ],
    [
      "a value in another chart's CRD",
      { ...user, ...chart('operator', definition('{{ .Values.k }}')), 'operator/values.yaml': 'k: integer\n' },
      { 'operator/values.yaml': 'k: string\n' },
      {},
    ],
    [
      'a schema file',
      { ...user, 'schemas/widget.json': schema('integer') },
      { 'schemas/widget.json': schema('string') },
      { 'schema-location': ['schemas/{{.ResourceKind}}.json'] },
    ],
    [
      'a policy',
      { 'p.yaml': policy('true') },
      { 'p.yaml': policy('false') },
      { policies: ['p.yaml'], paths: ['idle'] },
    ],
    [
      'the config file',
      chart('a', frozen('{{ .Capabilities.KubeVersion.Minor }}')),
      { '.manifest-gate.yaml': 'kubernetes-version: "1.30"\n' },
      {},
    ],
  ])('renders everything after a change to %s', slow, async (_, before, after, given) => {
    expect(await change(repository(before), after, given)).toMatchObject({ passed: false, unchanged: undefined });
  });

  test.each([
    ['a HelmRelease', { ...chart('a'), 'flux/a.yaml': release('one') }, { 'flux/a.yaml': release('two') }, {}],
    [
      'a first HelmRelease',
      { ...chart('a', configMap('{{ .Values.k }}')), ...overlay('flux', 'a.yaml'), 'flux/a.yaml': configMap('x') },
      { 'flux/a.yaml': release('No_Name') },
      {},
    ],
    [
      'a chart that an unchanged kustomization deploys',
      { ...chart('a'), ...overlay('flux', 'a.yaml'), 'flux/a.yaml': release('No_Name') },
      { 'a/templates/b.yaml': configMap('{{ .Values.k }}') },
      {},
    ],
  ])('renders the cluster alone after a change to %s', slow, async (_, before, after, given) => {
    expect(await change(repository(before), after, given)).toMatchObject({ passed: false, unchanged: ['idle'] });
  });

  test('renders a chart that .gitignore stops hiding', slow, async () => {
    const directory = repository({ '.gitignore': 'a\n', ...chart('a', configMap('No_Name')) });
    expect(await change(directory, { '.gitignore': '' })).toEqual({ passed: false, unchanged: ['idle'], runs: 1 });
  });

  test('does not call a comment unused that serves an unchanged overlay', slow, async () => {
    const shared = configMap('a', 'dta: {} # manifest-gate: ignore schema/unknown-field\n');
    const files = { ...overlay('dev', '../base'), ...overlay('prod', '../base'), ...overlay('base', 'a.yaml') };
    const patch = `patches: [{target: {name: a}, patch: '[{"op": "remove", "path": "/dta"}]'}]\n`;
    const after = { 'dev/kustomization.yaml': `resources: [../base]\n${patch}` };
    const directory = repository({ ...files, 'base/a.yaml': shared });
    expect(await change(directory, after, { 'fail-on': 'warning' })).toMatchObject({ passed: true });
  });

  test.each([{ scope: 'all' }, { format: 'sarif' }])('leaves nothing out with %o', slow, async (given) => {
    expect((await counted(repository({}), given)).outcome.targets).toHaveLength(1);
  });
});
