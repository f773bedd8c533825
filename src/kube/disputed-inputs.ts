import type { Deployer, Method } from '../model/deployer.ts';
import { isSameJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { isSentBy, withHooksReadBy } from './deploy-marks.ts';
import { isUnnamed, SERVER_SIDE_METHODS } from './deploy-methods.ts';
import { isArgoHook, isHelmHook, isHook } from './hooks.ts';
import { builtinKind } from './kinds.ts';

/** An input that some deployers refuse and others accept. */
export interface DisputedInput {
  /** The methods that fail when they send it. */
  readonly refusedBy: readonly Method[];
  /** Kustomize cannot read it, and Flux has that read all that it deploys, the output of a HelmRelease's chart too. */
  readonly failsKustomize?: boolean | 'after-helm';
  /**
   * What it is where nothing names the deployer. An `error` fails the bundle's script too. A `warning` is likely to
   * meet a deployer that refuses it. What is `usual` in plain files is a warning only in a chart that Helm refuses.
   */
  readonly ifUnnamed: 'error' | 'warning' | 'usual';
  readonly unless?: (resource: Resource, method: Method, deployer: Deployer) => boolean;
}

const KUBECTL_APPLY: readonly Method[] = ['kubectl', 'argo-cd'];
const CLIENT_SIDE: readonly Method[] = ['kubectl', 'helm-3', 'argo-cd'];
const PATCHING: readonly Method[] = [...CLIENT_SIDE, ...SERVER_SIDE_METHODS];
/** Flux passes a built-in kind through its Go type, which loses a null field and keeps a null entry of a map. */
const APPLYING_NULL_FIELDS: readonly Method[] = SERVER_SIDE_METHODS.filter((method) => method !== 'flux');

/** The table of docs/deployers.md. Whatever is not in it is judged alike for every deployer. */
export const DISPUTED_INPUTS = {
  repeatedKey: { refusedBy: [], failsKustomize: true, ifUnnamed: 'usual' },
  /** A Flux Kustomization writes an object's own labels and annotations anew, which leaves no key twice. */
  repeatedMetadataKey: { refusedBy: [], failsKustomize: 'after-helm', ifUnnamed: 'usual' },
  repeatedObject: { refusedBy: ['helm-3'], failsKustomize: true, ifUnnamed: 'usual' },
  repeatedEntry: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'warning' },
  newNull: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'usual' },
  nulledField: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'warning' },
  serverSideLeftover: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'warning' },
  /** A stored map turns null, and its defaults stay. */
  nulledDefaults: { refusedBy: APPLYING_NULL_FIELDS, ifUnnamed: 'warning' },
  // A null entry of a map is read as zero, unless kubectl drops it from a new object, or a patch deletes its key.
  zeroedEntry: { refusedBy: ['helm-3', 'argo-cd-replace', ...SERVER_SIDE_METHODS], ifUnnamed: 'warning' },
  droppedEntry: { refusedBy: KUBECTL_APPLY, ifUnnamed: 'warning' },
  zeroedInUpdate: { refusedBy: ['argo-cd-replace', ...SERVER_SIDE_METHODS], ifUnnamed: 'warning' },
  droppedInUpdate: { refusedBy: CLIENT_SIDE, ifUnnamed: 'warning' },
  /** It is in a list that a patch replaces whole. The other methods have refused it as `zeroedEntry`. */
  zeroedInList: { refusedBy: KUBECTL_APPLY, ifUnnamed: 'usual' },
  // A null erases what the server filled in for a stored Job. Server-side apply leaves the entries of a map.
  erasedField: { refusedBy: [...CLIENT_SIDE, ...APPLYING_NULL_FIELDS], ifUnnamed: 'usual' },
  erasedLabels: { refusedBy: CLIENT_SIDE, ifUnnamed: 'usual' },
  managedFields: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'warning', unless: isEmptyForFlux },
  /** Any `uid`, or a `resourceVersion` that is no number. Creating an object ignores both. */
  foreignIdentity: { refusedBy: SERVER_SIDE_METHODS, ifUnnamed: 'usual' },
  zeroDeletionTime: { refusedBy: [...CLIENT_SIDE, 'argo-cd-replace', ...APPLYING_NULL_FIELDS], ifUnnamed: 'error' },
  nullSubjectNamespace: { refusedBy: ['flux'], ifUnnamed: 'usual' },
  nameAndGenerateName: { refusedBy: ['helm-4'], ifUnnamed: 'usual', unless: isHelmHook },
  largeObject: { refusedBy: KUBECTL_APPLY, ifUnnamed: 'warning' },
  noNamespace: { refusedBy: ['flux'], ifUnnamed: 'usual', unless: mayGetTargetNamespace },
  generatedName: { refusedBy: PATCHING, failsKustomize: true, ifUnnamed: 'usual', unless: isNamedByArgo },
  leftoverDefault: { refusedBy: PATCHING, ifUnnamed: 'error' },
  // Before a client-side apply, Argo CD runs `kubectl auth reconcile`, which recreates the binding.
  changedRoleRef: { refusedBy: ['kubectl', 'helm-3', 'argo-cd-replace', ...SERVER_SIDE_METHODS], ifUnnamed: 'error' },
} as const satisfies Record<string, DisputedInput>;

export function refusesInput(input: DisputedInput, resource: Resource, method: Method, deployer: Deployer): boolean {
  // Whether a HelmRelease's hooks are post-rendered depends on the controller's version.
  if (input.failsKustomize && deployer.isHelmRelease && !isHelmHook(resource)) return true;
  if (input.failsKustomize === true && method === 'flux') return true;
  if (input.ifUnnamed === 'usual' && isUnnamed(deployer) && method === 'kubectl') return false;
  return (
    input.refusedBy.includes(method) && isSentBy(deployer, resource) && !input.unless?.(resource, method, deployer)
  );
}

/** Flux accepts an empty list there on a built-in kind. */
function isEmptyForFlux({ id, written }: Resource, method: Method): boolean {
  return (
    method === 'flux' && Boolean(builtinKind(id)) && isSameJson(valueAt(written, ['metadata', 'managedFields']), [])
  );
}

/** A parent that was not rendered may patch one in. */
function mayGetTargetNamespace(_resource: Resource, _method: Method, { isGuessed }: Deployer): boolean {
  return Boolean(isGuessed);
}

/** Argo CD makes up the name of a hook, and of nothing else. */
function isNamedByArgo(resource: Resource, method: Method, deployer: Deployer): boolean {
  const read = withHooksReadBy([deployer], resource);
  return method.startsWith('argo-cd') ? isHook(read) : isArgoHook(read);
}
