import { Field } from '../model/field.ts';
import { isJsonArray } from '../model/json.ts';
import type { Address } from '../model/neighbours.ts';
import { stringAt } from '../model/path.ts';
import { groupOf, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { isDeployingObject } from './deployers.ts';

export const SOURCE_GROUP = 'source.toolkit.fluxcd.io';

/** The name that `flux bootstrap` gives to the namespace, the source and the directory that it writes. */
export const BOOTSTRAP = 'flux-system';

/** A place where a Flux object names another. */
export interface FluxReference {
  readonly address: Address;
  /** The map that holds the name. */
  readonly field: Field<Written>;
}

/** A part of an object as it is written. The order of targets is needed before anything is decoded. */
type Written = { readonly [key: string]: Written };

/** A Flux Kustomization or a HelmRelease. */
export function isReconciled(resource: Resource): boolean {
  const { kind } = resource.id;
  return (kind === 'Kustomization' || kind === 'HelmRelease') && isDeployingObject(resource);
}

export function addressKey({ group, kind, namespace, name }: Address): string {
  return `${group}/${kind}/${namespace}/${name}`;
}

/** `namespace` is where the objects go that name none. */
export function addressOf({ id }: Resource, namespace: string | undefined): Address {
  return { group: groupOf(id.apiVersion), kind: id.kind, namespace: id.namespace || (namespace ?? ''), name: id.name };
}

export function specAt(resource: Resource, ...keys: readonly string[]): Field<Written> {
  const object = new Field(resource, resource.written as unknown as Written);
  return keys.reduce((field, key) => field.at(key), object.at('spec'));
}

/** An entry of `dependsOn` names an object of the same kind, and by default of the same namespace. */
export function dependenciesOf(resource: Resource, own: Address): FluxReference[] {
  return itemsOf(specAt(resource, 'dependsOn')).flatMap((field) => referenceAt(field, own));
}

/** The source of a Kustomization, a HelmRelease or a HelmChart. */
export function sourcesOf(resource: Resource, own: Address): FluxReference[] {
  const fields =
    own.kind === 'HelmRelease'
      ? [specAt(resource, 'chartRef'), specAt(resource, 'chart', 'spec', 'sourceRef')]
      : [specAt(resource, 'sourceRef')];
  return fields.flatMap((field) =>
    referenceAt(field, { ...own, group: SOURCE_GROUP, kind: stringAt(field.written, 'kind') }),
  );
}

/** A Kustomization of the source that bootstrapping makes. */
export function usesBootstrap(resource: Resource): boolean {
  const isKustomization = resource.id.kind === 'Kustomization' && isDeployingObject(resource);
  return isKustomization && specAt(resource, 'sourceRef', 'name').written === BOOTSTRAP;
}

/** Whether Flux applies a root, though the Kustomization for that is not in the files. */
export function isStartOfFlux({ isClusterStart = false, resources }: Target): boolean {
  return isClusterStart && resources.some(usesBootstrap);
}

/** Flux gives these no default namespace, and reads none of them where `wait` is set. */
export function healthChecksOf(resource: Resource): FluxReference[] {
  return itemsOf(specAt(resource, 'healthChecks')).flatMap((field) => {
    const group = groupOf(stringAt(field.written, 'apiVersion') || 'apps/v1');
    return referenceAt(field, { group, kind: stringAt(field.written, 'kind'), namespace: '', name: '' });
  });
}

/** The kinds whose health an expression of the Kustomization decides. */
export function kindsWithOwnHealth(resource: Resource): string[] {
  return itemsOf(specAt(resource, 'healthCheckExprs')).map((field) => stringAt(field.written, 'kind'));
}

function referenceAt(field: Field<Written>, defaults: Address): FluxReference[] {
  const [name, namespace] = [
    stringAt(field.written, 'name'),
    stringAt(field.written, 'namespace') || defaults.namespace,
  ];
  return name && defaults.kind ? [{ address: { ...defaults, namespace, name }, field }] : [];
}

function itemsOf(list: Field<Written>): Field<Written>[] {
  return isJsonArray(list.written) ? list.with(list.written as unknown as readonly Written[]).items() : [];
}
