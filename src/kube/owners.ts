import type { Deployer } from '../model/deployer.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { quote } from '../model/wording.ts';
import type { ClusterObjects } from './cluster-objects.ts';
import { deployerOf, isUnnamed, syncOptionsOf } from './deploy-methods.ts';
import { describeDeployingObject } from './deployers.ts';

/** What applies a target's objects to one cluster, and takes them for its own. */
export interface Owner {
  /** As a message names it. It is the same for all the sources of one Application. */
  readonly name: string;
  readonly deployer: Deployer;
  readonly tool: 'helm' | 'argo-cd' | 'other';
  /** It fails on an object that something else has made, and not only on one of its own tool's. */
  readonly refuses: 'any' | 'own-tool' | 'none';
}

/** A root that nothing deploys has none: it is applied once, by hand, and often handed over to what it installs. */
export function ownersOf(holder: Neighbours, cluster: ClusterObjects): Owner[] {
  const { name, listedIn, listedRelease, namespace, deployers } = holder.target;
  const deployments = cluster.deploymentsOf(holder);
  if (deployments.length > 0) return deployments.map(({ by }) => ownerFor(describeDeployingObject(by), deployerOf(by)));
  const [deployer] = deployers;
  if (!deployer || !listedIn?.includes(cluster.name ?? '')) return [];
  const owner = ownerFor(`the target ${quote(name)}`, deployer);
  if (owner.tool !== 'helm') return [owner];
  // Two targets may be one release, as when they try it with two sets of values.
  if (!listedRelease) return [{ ...owner, refuses: 'none' }];
  return [{ ...owner, name: `the release ${quote(listedRelease)}${namespace ? ` in ${quote(namespace)}` : ''}` }];
}

function ownerFor(name: string, deployer: Deployer): Owner {
  const { by, methods, isHelmRelease } = deployer;
  if (methods.every((method) => method.startsWith('argo-cd'))) {
    const fails = by && syncOptionsOf(by).includes('FailOnSharedResource=true');
    return { name, deployer, tool: 'argo-cd', refuses: fails ? 'own-tool' : 'none' };
  }
  if (!methods.every((method) => method.startsWith('helm'))) return { name, deployer, tool: 'other', refuses: 'none' };
  // Flux's controller takes over what exists, unless it is told not to. Helm itself does only if it is told to.
  const isStrict = ['install', 'upgrade'].every(
    (action) => valueAt(by?.written ?? {}, ['spec', action, 'disableTakeOwnership']) === true,
  );
  const refuses = isHelmRelease ? isStrict : !isUnnamed(deployer);
  return { name, deployer, tool: 'helm', refuses: refuses ? 'any' : 'none' };
}
