import type { Deployer } from '../model/deployer.ts';

/** By the start of a method's name. */
const ADDED_KEYS: readonly (readonly [program: string, keys: readonly string[]])[] = [
  ['flux', ['kustomize.toolkit.fluxcd.io/name', 'kustomize.toolkit.fluxcd.io/namespace']],
  ['helm', ['app.kubernetes.io/managed-by', 'meta.helm.sh/release-name', 'meta.helm.sh/release-namespace']],
  ['argo-cd', ['app.kubernetes.io/instance', 'argocd.argoproj.io/tracking-id']],
];
const OF_HELM_RELEASE = ['helm.toolkit.fluxcd.io/name', 'helm.toolkit.fluxcd.io/namespace'];

/** The labels and annotations by which a deployer may mark what it applies as its own. */
export function keysAddedBy({ methods, isHelmRelease }: Deployer): string[] {
  return [
    ...ADDED_KEYS.flatMap(([program, keys]) => (methods.some((method) => method.startsWith(program)) ? keys : [])),
    ...(isHelmRelease ? OF_HELM_RELEASE : []),
  ];
}
