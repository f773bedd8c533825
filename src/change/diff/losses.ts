import { checkUpdate } from '../../admit/update.ts';
import { isDefinition } from '../../kube/definitions.ts';
import { isReplacedWhenRefused, mayPrune } from '../../kube/deploy-marks.ts';
import { deployerOf, isUnnamed } from '../../kube/deploy-methods.ts';
import { isDeployingObject } from '../../kube/deployers.ts';
import { isHook } from '../../kube/hooks.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { podTemplatePathOf } from '../../kube/pod-templates.ts';
import { isJsonObject, type Json, objectOrEmpty, ownValue } from '../../model/json.ts';
import { groupKindKey, kindKey, type Resource } from '../../model/resource.ts';
import { someOf } from '../../model/wording.ts';
import { isError } from '../../rules/index.ts';
import type { InventoryEntry } from '../matches.ts';
import { type Deletion, LOSSES } from '../removals.ts';
import { type Compared, firstTextAt, type Statement, valuesAt } from './compared.ts';
import type { Sides } from './objects.ts';

/** What becomes of an object that has left its target. */
export type Fate = 'deleted' | 'recreated' | 'deleted-if-pruned' | 'left-behind';

export const FATE_NOTES: Readonly<Record<Fate, string>> = {
  deleted: 'deleted from the cluster',
  recreated: 'deleted from the cluster, and then created anew',
  'deleted-if-pruned': 'deleted from the cluster if what applies the target prunes',
  'left-behind': 'left in the cluster, since nothing prunes it',
};

const FATE_LABELS: Readonly<Record<Fate, string>> = {
  deleted: 'Deleted',
  recreated: 'Recreated',
  'deleted-if-pruned': 'Deleted if pruned',
  'left-behind': 'Removed, but left in the cluster',
};

/** The fate of each removed object, where the files tell it. */
export function fatesOf(all: readonly Compared[], { deletions }: Sides): Map<InventoryEntry, Fate> {
  const byEntry = new Map(deletions.map((deletion) => [deletion.entry, deletion]));
  const nameOf = ({ entry: { object }, place }: Compared): string =>
    [place.cluster, object.resource.id.kind, object.resource.id.name].join('\n');
  const arrivals = new Set(all.filter(({ action }) => action === 'added').map(nameOf));
  const fates = new Map(
    all.flatMap((one): [InventoryEntry, Fate][] => {
      if (one.action !== 'removed') return [];
      const { entry } = one;
      const deletion = byEntry.get(entry);
      if (deletion) return [[entry, fateOf(deletion)]];
      const { resource } = entry.object;
      return !resource.id.name || isHook(resource) || arrivals.has(nameOf(one)) ? [] : [[entry, 'left-behind']];
    }),
  );
  // No mark keeps an object whose Namespace goes.
  const within = ({ place }: Compared, namespace: string = ''): string =>
    `${place.cluster ?? place.target}\n${namespace}`;
  const namespaces = new Map(
    all.flatMap((one) => {
      const { id } = one.entry.object.resource;
      return groupKindKey(id) === '/Namespace' ? [[within(one, id.name), fates.get(one.entry)] as const] : [];
    }),
  );
  for (const one of all.filter(({ entry }) => fates.get(entry) === 'left-behind')) {
    const { id } = one.entry.object.resource;
    if (id.kind === 'Namespace' || builtinKind(id)?.namespaced === false) continue;
    const fate = namespaces.get(within(one, id.namespace || one.entry.installation.target.namespace));
    if (fate) fates.set(one.entry, fate === 'recreated' ? 'deleted' : fate);
  }
  return fates;
}

function fateOf({ entry, pruner, removal, isStillDeployed }: Deletion): Fate {
  if (isStillDeployed) return 'recreated';
  if (entry.isUninstalled || !pruner) return 'deleted';
  const by = removal.successor?.installation.deployment?.by;
  // A change that turns pruning off may be read before or after its removals, and a sync by hand need not prune.
  const isTurnedOff = by !== undefined && !mayPrune(deployerOf(by));
  const isByHand =
    by?.id.kind === 'Application' &&
    (valuesAt(by.written, 'spec.syncPolicy.automated').length === 0 ||
      firstTextAt(by.written, 'spec.syncPolicy.automated.enabled') === 'false');
  return isUnnamed(pruner) || isTurnedOff || isByHand ? 'deleted-if-pruned' : 'deleted';
}

/** A StatefulSet may be told to delete the claims of the Pods that it no longer needs. */
export function scalingLosses({ entry, old, next, place }: Compared): Statement[] {
  if (groupKindKey(entry.object.resource.id) !== 'apps/StatefulSet') return [];
  const [from = '', to = ''] = [old, next].map((side) => firstTextAt(side, 'spec.replicas'));
  const deletesClaims =
    firstTextAt(next, 'spec.persistentVolumeClaimRetentionPolicy.whenScaled') === 'Delete' &&
    valuesAt(next, 'spec.volumeClaimTemplates.*').length > 0;
  if (old === undefined || !deletesClaims || !(Number(to || 1) < Number(from || 1))) return [];
  return [{ type: 'data-loss', words: ['Scaled down: ', ', which deletes the claims of the Pods that go'], place }];
}

/** What is deleted or made anew, and whether data goes with it. */
export function lossesIn(
  all: readonly Compared[],
  fates: ReadonlyMap<InventoryEntry, Fate>,
  minor: number,
): Statement[] {
  return all.flatMap((one): Statement[] => {
    const { before, place } = one;
    const fate = isForcedAnew(one, minor) ? 'recreated' : before && fates.get(before);
    if (!fate || !before) return [];
    const label = `${FATE_LABELS[fate]}: `;
    if (fate === 'left-behind') return [{ type: fate, words: [label, ''], place }];
    const loss = lossOf(before.object.resource);
    if (loss) return [{ type: 'data-loss', words: [label, `, which ${loss}`], place }];
    // Of many, the line names those that people know an application by.
    const { resource } = before.object;
    const isRoutine = !isDeployingObject(resource) && !podTemplatePathOf(kindKey(resource.id));
    return [{ type: fate === 'recreated' ? fate : 'deleted', words: [label, ''], place, isRoutine }];
  });
}

/** A deployer that is told to force deletes an object whose update the server refuses. */
function isForcedAnew({ before, after }: Compared, minor: number): boolean {
  if (!before || !after || before.identity !== after.identity) return false;
  const { target, deployment } = after.installation;
  const deployers = deployment ? [deployerOf(deployment.by)] : target.deployers;
  return (
    deployers.some((deployer) => isReplacedWhenRefused(before.object.resource, after.object.resource, deployer)) &&
    checkUpdate({ previous: before.object, next: after.object }, minor, after.lookup).some(isError)
  );
}

function lossOf({ id, written }: Resource): string | undefined {
  const setting = (path: string): string => firstTextAt(written, `spec.${path}`);
  // A StatefulSet leaves its claims, and a volume that was made by hand its data, unless they say otherwise.
  if (id.kind === 'StatefulSet' && setting('persistentVolumeClaimRetentionPolicy.whenDeleted') !== 'Delete')
    return undefined;
  if (id.kind === 'PersistentVolume' && ['', 'Retain'].includes(setting('persistentVolumeReclaimPolicy')))
    return undefined;
  return LOSSES.get(groupKindKey(id));
}

/** The versions that a CRD stops serving, and the fields that those which stay lose. */
export function definitionLosses({ entry, old, next, place }: Compared): Statement[] {
  if (!isDefinition(entry.object.resource) || old === undefined || next === undefined) return [];
  const [before, after] = [servedSchemasOf(old), servedSchemasOf(next)];
  const versions = [...before.keys()].filter((version) => !after.has(version));
  const fields = [...after].flatMap(([version, schema]) => {
    const lost = lostFields(before.get(version), schema, '');
    return lost.length > 0 ? `loses ${someOf(lost, 3)} in ${version}` : [];
  });
  return [...(versions.length > 0 ? [`no longer serves ${someOf(versions, 3)}`] : []), ...fields].map((loss) => ({
    type: 'definition',
    words: ['', ` ${loss}`],
    place,
  }));
}

function servedSchemasOf(definition: Json): Map<string, Json | undefined> {
  const served = valuesAt(definition, 'spec.versions.*').filter((one) => firstTextAt(one, 'served') === 'true');
  return new Map(served.map((one) => [firstTextAt(one, 'name'), valuesAt(one, 'schema.openAPIV3Schema')[0]]));
}

function lostFields(before: Json | undefined, after: Json | undefined, path: string): string[] {
  if (!isJsonObject(before) || !isJsonObject(after)) return [];
  const keepsAny = after['x-kubernetes-preserve-unknown-fields'] === true || Boolean(after.additionalProperties);
  return [
    ...Object.entries(objectOrEmpty(before.properties)).flatMap(([key, schema]) => {
      const [inner, kept] = [path ? `${path}.${key}` : key, ownValue(objectOrEmpty(after.properties), key)];
      if (kept !== undefined) return lostFields(schema, kept, inner);
      return keepsAny ? [] : [inner];
    }),
    ...lostFields(before.items, after.items, `${path}[]`),
    ...lostFields(before.additionalProperties, after.additionalProperties, `${path}.*`),
  ];
}
