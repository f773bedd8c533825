import type { Deployer, DeployerName, Method } from '../model/deployer.ts';
import { Field } from '../model/field.ts';
import { fieldsAt } from '../model/field-search.ts';
import { isJsonArray, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { entriesOf } from './annotations.ts';
import { SYNC_OPTIONS } from './hooks.ts';

const BOTH_HELMS: readonly Method[] = ['helm-3', 'helm-4'];
export const SERVER_SIDE_METHODS: readonly Method[] = ['kubectl-server-side', 'helm-4', 'flux', 'argo-cd-server-side'];
const METHOD_NAMES: Readonly<Record<Method, string>> = {
  kubectl: 'kubectl apply',
  'kubectl-server-side': 'kubectl apply --server-side',
  'helm-3': 'Helm 3',
  'helm-4': 'Helm 4',
  flux: 'Flux',
  'argo-cd': 'Argo CD',
  'argo-cd-server-side': 'Argo CD with ServerSideApply',
  'argo-cd-replace': 'Argo CD with Replace',
};

/** Whether a target's deployers do something, such as refuse an object, and which of their methods do. */
export interface Likelihood {
  readonly level: 'certain' | 'possible' | 'never';
  readonly methods: readonly Method[];
}

export function nameOfMethod(method: Method): string {
  return METHOD_NAMES[method];
}

/** The deployer that the user names, or else the likeliest for a target that nothing is known to deploy. */
export function namedDeployer(name: DeployerName | undefined, type: Target['type']): Deployer {
  if (name === undefined) return { methods: type === 'helm' ? BOTH_HELMS : ['kubectl'], isGuessed: true };
  // Flux deploys a chart with a HelmRelease.
  if (name === 'flux' && type === 'helm') return { methods: BOTH_HELMS, isHelmRelease: true };
  return { methods: name === 'helm' ? BOTH_HELMS : [name] };
}

/** Whether the deployer could be any program at all. */
export function isUnnamed({ isGuessed, by }: Deployer): boolean {
  return Boolean(isGuessed) && !by;
}

export function deployerOf(by: Resource): Deployer {
  if (by.id.kind === 'Kustomization') return { methods: ['flux'], by };
  if (by.id.kind === 'Application') return { methods: [argoMethodOf(syncOptionsOf(by)) ?? 'argo-cd'], by };
  // Where the release does not say, it depends on the controller's version and on how the release was first installed.
  const [install, upgrade] = ['install', 'upgrade'].map((action) =>
    valueAt(by.written, ['spec', action, 'serverSideApply']),
  );
  if (install === true && upgrade !== 'disabled') return { methods: ['helm-4'], isHelmRelease: true, by };
  return { methods: install === false && upgrade !== 'enabled' ? ['helm-3'] : BOTH_HELMS, isHelmRelease: true, by };
}

export function syncOptionsOf(application: Resource): string[] {
  const options = valueAt(application.written, ['spec', 'syncPolicy', 'syncOptions']);
  return isJsonArray(options) ? options.map(scalarText) : [];
}

/** The labels that Argo CD gives the namespace which it creates for an Application. */
export function managedNamespaceLabelsOf(application: Resource): Field<unknown> | undefined {
  if (!syncOptionsOf(application).includes('CreateNamespace=true')) return undefined;
  return fieldsAt(new Field(application, application.written), 'spec.syncPolicy.managedNamespaceMetadata.labels')[0];
}

export function ownSyncOptionsOf(resource: Resource): readonly string[] | undefined {
  return entriesOf(resource, SYNC_OPTIONS);
}

/** It is certain if it holds for each method that one known deployer may use. An object may choose Argo CD's method. */
export function likelihoodOf(
  { deployers }: Pick<Target, 'deployers'>,
  holds: (method: Method, deployer: Deployer) => boolean,
  resource?: Resource,
): Likelihood {
  const results = deployers.map((deployer) => {
    const all = resource ? methodsFor(resource, deployer) : deployer.methods;
    const methods = all.filter((method) => holds(method, deployer));
    return { methods, isCertain: !deployer.isGuessed && methods.length === all.length };
  });
  const methods = [...new Set(results.flatMap((result) => result.methods))];
  if (results.some(({ isCertain }) => isCertain)) return { level: 'certain', methods };
  return { level: methods.length > 0 ? 'possible' : 'never', methods };
}

/** An object's sync options count under Argo CD, and are evidence of it where nothing names the deployer. */
export function methodsFor(resource: Resource, deployer: Deployer): readonly Method[] {
  const options = ownSyncOptionsOf(resource);
  if (!options) return deployer.methods;
  const own = argoMethodOf(options);
  if (own && isUnnamed(deployer)) return [own];
  return deployer.methods.map((method) =>
    method === 'argo-cd' || method === 'argo-cd-server-side' ? (own ?? method) : method,
  );
}

function argoMethodOf(options: readonly string[]): Method | undefined {
  if (options.includes('Replace=true')) return 'argo-cd-replace';
  if (options.includes('ServerSideApply=false')) return 'argo-cd';
  return options.includes('ServerSideApply=true') ? 'argo-cd-server-side' : undefined;
}
