import { expect, it } from 'vitest';
import { judgeChange, ofUpdates } from '../support/change.ts';
import { configMap } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const claim = (marks = {}) => `apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data, annotations: ${JSON.stringify(marks)} }
spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
`;
const rest = { 'a/settings.yaml': configMap('settings') };

async function places(before, after, given) {
  return ofUpdates(await judgeChange(before, after, given)).map(
    ({ severity, location }) => `${severity} ${location.file}`,
  );
}

it('warns on the file that is gone, also with its whole target', async () => {
  expect(await places({ ...rest, 'a/claim.yaml': claim() }, rest)).toEqual(['warning a/claim.yaml']);
  expect(await places({ ...rest, 'b/claim.yaml': claim() }, rest)).toEqual(['warning b/claim.yaml']);
});

it('says nothing of an object that holds no data, or that moves', async () => {
  expect(await places({ ...rest, 'a/more.yaml': configMap('more') }, rest)).toEqual([]);
  expect(await places({ ...rest, 'a/claim.yaml': claim() }, { ...rest, 'b/claim.yaml': claim() })).toEqual([]);
});

it.each([
  { 'helm.sh/resource-policy': 'keep' },
  { 'argocd.argoproj.io/sync-options': 'Validate=false,Prune=false' },
  { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' },
])('says nothing of an object with %j', async (marks) => {
  expect(await places({ ...rest, 'a/claim.yaml': claim(marks) }, rest)).toEqual([]);
});

it("says nothing of a file that cannot be read, or that is outside the run's paths", async () => {
  const before = { ...rest, 'b/claim.yaml': claim() };
  expect(await places(before, { ...rest, 'b/claim.yaml': `${claim()}  bad: [` })).toEqual([]);
  expect(await places(before, rest, { paths: ['a'] })).toEqual([]);
  expect(await places(before, { ...before, 'b/claim.yaml': 'no: manifest\n' })).toEqual([]);
});

describeWithTools('with rendering', ['helm', 'kustomize'], () => {
  const chart = (values) => ({
    'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'web/values.yaml': values,
    'web/templates/settings.yaml': configMap('{{ required "name it" .Values.name }}'),
    'web/templates/claim.yaml': `{{- if .Values.keeps }}\n${claim()}{{- end }}\n`,
  });

  it('warns on the template that a value switches off', async () => {
    expect(await places(chart('name: a\nkeeps: true'), chart('name: a'))).toEqual(['warning web/templates/claim.yaml']);
  });

  it('says nothing of a chart that fails to render', async () => {
    expect(await places(chart('name: a\nkeeps: true'), chart('keeps: true'))).toEqual([]);
  });

  it('warns on the overlay that drops a claim, though another overlay keeps its own', async () => {
    const files = (live) => ({
      'claim/kustomization.yaml': 'resources: [claim.yaml]\n',
      'claim/claim.yaml': claim(),
      'test/kustomization.yaml': 'resources: [../claim]\n',
      'live/kustomization.yaml': `resources: [${live}]\n`,
      'live/settings.yaml': configMap('settings'),
    });
    expect(await places(files('settings.yaml, ../claim'), files('settings.yaml'))).toEqual([
      'warning live/kustomization.yaml',
    ]);
  });
});
