import { isJsonArray, scalarText, stringifyJson } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { InlineValues } from '../model/rendering.ts';
import { describeResource, groupOf, type Resource } from '../model/resource.ts';
import type { Labels } from './label-selector.ts';

export const KUSTOMIZE_GROUP = 'kustomize.toolkit.fluxcd.io';

/** The group of each kind with which Flux or Argo CD deploys something. */
const DEPLOYING_KINDS: ReadonlyMap<string, string> = new Map([
  ['Kustomization', KUSTOMIZE_GROUP],
  ['HelmRelease', 'helm.toolkit.fluxcd.io'],
  ['Application', 'argoproj.io'],
  ['ApplicationSet', 'argoproj.io'],
]);

// The prefix of an annotation is no group, and a word in a sentence no kind.
const MENTIONS = [...DEPLOYING_KINDS].map(([kind, group]) => [
  mention(kind, new RegExp(String.raw`[:"'}]\s*${kind}\b`)),
  mention(group, new RegExp(String.raw`(?<![\w.])${group.replaceAll('.', '\\.')}(?!/(?!v\d)[a-z])`)),
]);

export function isDeployingObject({ id }: Resource): boolean {
  return DEPLOYING_KINDS.has(id.kind) && DEPLOYING_KINDS.get(id.kind) === groupOf(id.apiVersion);
}

/** Whether these texts may render to such an object. Its kind or its group may stand alone in a file of values. */
export function mayDeploy(texts: readonly string[]): boolean {
  return MENTIONS.some((both) => both.every((isIn) => texts.some(isIn)));
}

/** Whether a text has any part in what `mayDeploy` tells. */
export function mentionsDeployer(text: string): boolean {
  return MENTIONS.some((both) => both.some((isIn) => isIn(text)));
}

function mention(word: string, pattern: RegExp): (text: string) => boolean {
  return (text) => text.includes(word) && pattern.test(text);
}

/** How an ApplicationSet made an Application. */
export interface Generation {
  readonly set: Resource;
  /** The files and pieces that its parameters come from. */
  readonly files: readonly string[];
  /** The files do not prove that the controller makes it in this way. */
  readonly isAssumed?: boolean;
  /** The field of the set that gives a field of the Application. */
  pathInSet(path: Path): Path;
  /** Whether several fields of the set give parts of it. */
  isCombined(path: Path): boolean;
  /** The parameters that give a field or parts of it, as a list's element or a generator's file writes them. */
  parametersAt(path: Path): InlineValues[];
}

/** It stands in no file, so a finding goes to its set. */
export interface GeneratedApplication extends Resource {
  readonly generation: Generation;
}

export function generationOf(resource: Resource | Partial<GeneratedApplication>): Generation | undefined {
  return 'generation' in resource ? resource.generation : undefined;
}

/** Whether deleting this object also deletes what it has deployed. For a Flux Kustomization, that is only pruning. */
export function deletesItsObjects(deployer: Resource): boolean {
  if (deployer.id.kind === 'HelmRelease') return valueAt(deployer.written, ['spec', 'suspend']) !== true;
  const set = generationOf(deployer)?.set;
  // A set adds the finalizer where its template has none at all.
  if (!set || finalizersOf(deployer).length > 0) return hasResourcesFinalizer(deployer);
  return valueAt(set.written, ['spec', 'syncPolicy', 'preserveResourcesOnDeletion']) !== true;
}

/**
 * Whether the Applications that a set no longer generates are deleted. Those of a deleted set go to the garbage
 * collector whatever its policy, unless a finalizer gives the controller time to disown them.
 */
export function deletesItsApplications(set: Resource, isDeleted: boolean): boolean {
  const policy = valueAt(set.written, ['spec', 'syncPolicy', 'applicationsSync']);
  return (policy !== 'create-only' && policy !== 'create-update') || (isDeleted && !hasResourcesFinalizer(set));
}

function finalizersOf({ written }: Resource): string[] {
  const finalizers = valueAt(written, ['metadata', 'finalizers']);
  return isJsonArray(finalizers) ? finalizers.map((one) => scalarText(one)) : [];
}

function hasResourcesFinalizer(resource: Resource): boolean {
  return finalizersOf(resource).some((one) => one.startsWith('resources-finalizer.argocd.argoproj.io'));
}

/** What the clusters generator tells of a cluster. Its credentials are never read. */
export interface ArgoCluster {
  readonly name: string;
  readonly server: string;
  readonly project: string;
  readonly labels: Labels;
  readonly annotations: Labels;
}

export const SECRET_TYPE_LABEL = 'argocd.argoproj.io/secret-type';

/** A Secret that gives Argo CD a cluster, or an object such as a SealedSecret that becomes one. */
export function registersCluster({ id, written }: Resource): boolean {
  if (id.kind === 'Secret') return valueAt(written, ['metadata', 'labels', SECRET_TYPE_LABEL]) === 'cluster';
  return id.kind.endsWith('Secret') && stringifyJson(written).includes(`"${SECRET_TYPE_LABEL}":"cluster"`);
}

/** `Flux Kustomization flux-system/apps`. */
export function describeDeployingObject({ id }: Resource): string {
  return `${groupOf(id.apiVersion) === 'argoproj.io' ? 'Argo CD' : 'Flux'} ${describeResource(id)}`;
}
