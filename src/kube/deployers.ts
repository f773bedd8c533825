import { describeResource, groupOf, type Resource } from '../model/resource.ts';

/** The group of each kind with which Flux or Argo CD deploys something. */
const DEPLOYING_KINDS: ReadonlyMap<string, string> = new Map([
  ['Kustomization', 'kustomize.toolkit.fluxcd.io'],
  ['HelmRelease', 'helm.toolkit.fluxcd.io'],
  ['Application', 'argoproj.io'],
  ['ApplicationSet', 'argoproj.io'],
]);

// The prefix of an annotation is no group, and a word in a sentence no kind.
const MENTIONS = [...DEPLOYING_KINDS].map(([kind, group]) => [
  { word: kind, pattern: new RegExp(String.raw`[:"'}]\s*${kind}\b`) },
  { word: group, pattern: new RegExp(String.raw`(?<![\w.])${group.replaceAll('.', '\\.')}(?!/(?!v\d)[a-z])`) },
]);

export function isDeployingObject({ id }: Resource): boolean {
  return DEPLOYING_KINDS.has(id.kind) && DEPLOYING_KINDS.get(id.kind) === groupOf(id.apiVersion);
}

/** Whether these texts may render to such an object. Its kind or its group may stand alone in a file of values. */
export function mayDeploy(texts: readonly string[]): boolean {
  return MENTIONS.some((both) =>
    both.every(({ word, pattern }) => texts.some((text) => text.includes(word) && pattern.test(text))),
  );
}

/** `Flux Kustomization flux-system/apps`. */
export function describeDeployingObject({ id }: Resource): string {
  return `${groupOf(id.apiVersion) === 'argoproj.io' ? 'Argo CD' : 'Flux'} ${describeResource(id)}`;
}
