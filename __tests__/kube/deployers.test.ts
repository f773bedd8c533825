import { expect, it } from 'vitest';
import { mayDeploy } from '../../src/kube/deployers.ts';

it.each([
  [true, ['apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease']],
  [true, ['{"apiVersion":"argoproj.io/v1alpha1","kind":"ApplicationSet"}']],
  [true, ['apiVersion: argoproj.io/{{ .Values.version }}\nkind: {{ .Values.kind }}', 'kind: Application']],
  [true, ['group: kustomize.toolkit.fluxcd.io', 'kind: {{ if .Values.on }}Kustomization{{ end }}']],
  [false, ['kustomize.toolkit.fluxcd.io/prune: disabled', 'kind: Kustomization']],
  [false, ['argocd.argoproj.io/sync-wave: "1"', 'description: Application']],
  [false, ['apiVersion: argoproj.io/v1alpha1\nkind: Rollout', '# Application charts are a collection of templates']],
  [false, ['apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository', 'kind: Kustomization']],
])('may deploy is %s of the files %j', (expected, texts) => {
  expect(mayDeploy(texts)).toBe(expected);
});
