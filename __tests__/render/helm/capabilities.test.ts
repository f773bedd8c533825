import { expect, it } from 'vitest';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { judgeChange } from '../../support/change.ts';
import { briefly, gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../../support/workspace.ts';
import { chart, namesIn, template } from './charts.ts';

const crd = (group, served = true) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.${group}}
spec:
  group: ${group}
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: ${served}, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;
const when = (group, text) => `{{ if .Capabilities.APIVersions.Has "${group}/v1/Widget" }}\n${text}{{ end }}\n`;
const web = (text = template('seen')) => chart('web', { 'templates/b.yaml': when('a.example', text) });
const application = (path, cluster = 'one') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ${path}, namespace: argocd}
spec:
  project: default
  destination: {name: ${cluster}, namespace: shop}
  source: {repoURL: 'https://example.com/a/b', path: ${path}}
`;
const deployed = (cluster) => ({ 'argo/a.yaml': application('web'), 'argo/b.yaml': application('crds', cluster) });
const PLAIN = { 'crds/a.yaml': crd('a.example') };

describeWithTools('the capabilities of a chart', ['helm'], () => {
  it('lack a CRD that the chart prints where it is absent', async () => {
    const ifAbsent = when('a.example', crd('a.example'))
      .replace('if .', 'if not (.')
      .replace('Widget" }}', 'Widget") }}');
    const { outcome } = await gate({
      ...chart('a', { 'templates/b.yaml': ifAbsent }),
      ...chart('b', { 'templates/b.yaml': ifAbsent }),
    });
    expect(namesIn(outcome).filter((name) => name === 'widgets.a.example')).toHaveLength(2);
  });

  it.each([
    ['the repository', PLAIN, true],
    ['its cluster', { ...PLAIN, ...deployed('one') }, true],
    ['another cluster', { ...PLAIN, ...deployed('two') }, false],
    ['a version that is not served', { 'crds/a.yaml': crd('a.example', false) }, false],
    ['its own crds directory', { 'web/crds/a.yaml': crd('a.example') }, true],
    ['its own templates', { 'web/templates/crd.yaml': crd('a.example') }, false],
    [
      'a chart that waits for another CRD',
      { ...chart('operator', { 'templates/b.yaml': when('b.example', crd('a.example')) }), 'b.yaml': crd('b.example') },
      true,
    ],
  ])('with a CRD of %s', async (_, files, isSeen) => {
    expect(namesIn((await gate({ ...web(), ...files })).outcome).includes('seen')).toBe(isSeen);
  });

  it("hold a CRD outside the run's paths", async () => {
    expect(namesIn((await gate({ ...web(), ...PLAIN }, { paths: 'web' })).outcome)).toEqual(['seen', 'web']);
  });

  it('decide what is followed from it', async () => {
    const { outcome } = await gate({ ...web(application('db')), ...chart('db'), ...PLAIN });
    expect(outcome.targets.find(({ name }) => name === 'db').reason).toMatch(/^deployed/);
  });

  it('are those of the repository in every shard', async () => {
    const files = { ...web(), ...chart('operator', { 'crds/a.yaml': crd('a.example') }) };
    expect(namesIn((await gate(files, { shard: '2/2' })).outcome)).toEqual(['seen', 'web']);
  });

  it('keep the CRDs of a chart that the change breaks', async () => {
    const files = { ...web(), ...chart('operator', { 'templates/crd.yaml': crd('a.example') }) };
    const outcome = await judgeChange(files, { ...files, 'operator/templates/c.yaml': '{{ fail "no" }}\n' });
    expect(namesIn(outcome)).toContain('seen');
  });

  it('make a new CRD a change to the chart', async () => {
    const directory = workspace({ ...web(template('Not_A_Name')), ...chart('operator') });
    commitAll(directory);
    writeFiles(directory, { 'operator/crds/a.yaml': crd('a.example') });
    const host = hostIn(directory);
    const { outcome } = await run(await resolveOptions({ base: 'HEAD' }, host), host, { maySkipUnchanged: true });
    expect(briefly(outcome)).toEqual([expect.stringMatching(/^web\/templates\/b.yaml:5 error/)]);
  });
});
