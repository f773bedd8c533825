import { annotationOf, entriesOf } from '../../kube/annotations.ts';
import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { HELM_HOOK, isHook } from '../../kube/hooks.ts';
import { referencesOf } from '../../kube/references.ts';
import { isJsonObject, isSameJson, type Json } from '../../model/json.ts';
import { startsWith, valueAt } from '../../model/path.ts';
import { groupKindKey } from '../../model/resource.ts';
import type { InventoryEntry } from '../matches.ts';
import { editsBetween } from './compare.ts';
import { type Compared, firstTextAt, valuesAt } from './compared.ts';
import type { Sides } from './objects.ts';
import { memberShape, shapeOf } from './shape.ts';

/** The kinds that replace their Pods when `spec.template` changes. */
const ROLLING: ReadonlySet<string> = new Set([
  'apps/Deployment',
  'apps/StatefulSet',
  'apps/DaemonSet',
  'argoproj.io/Rollout',
  'serving.knative.dev/Service',
]);
const TEMPLATE = ['spec', 'template'];
const RELOADER = 'reloader.stakater.com';

/** Whether the stored Pod template changes, be it only in a label or in the order of a list. */
export function changesTemplate(before: InventoryEntry, after: InventoryEntry): boolean {
  if (!ROLLING.has(groupKindKey(after.object.resource.id))) return false;
  const shape = shapeOf(after);
  // With the server's defaults, a default that is now written out changes nothing.
  const isDecoded = shape.builtin && [before, after].every(({ object }) => isJsonObject(object.value));
  const [old = null, next = null] = [before, after].map(({ object: { value, resource } }) =>
    valueAt(isDecoded && isJsonObject(value) ? value : resource.written, TEMPLATE),
  );
  return editsBetween(old, next, TEMPLATE.reduce(memberShape, shape)).length > 0;
}

/** The workloads whose Pods are replaced, and the hooks that run again. */
export function restartsIn(
  all: readonly Compared[],
  { pairing }: Sides,
): { pods: InventoryEntry[]; hooks: InventoryEntry[] } {
  const edited = all.flatMap(({ action, before, after }) =>
    action === 'changed' && before && after && hadPods(before) && changesTemplate(before, after) ? after : [],
  );
  const touched = new Set(all.flatMap(({ action, after }) => (after && action !== 'moved' ? after.installation : [])));
  const shrunk = new Set(all.flatMap(({ action, entry }) => (action === 'removed' ? entry.installation : [])));
  for (const [installation, previous] of pairing.installations) if (shrunk.has(previous)) touched.add(installation);
  const settings = new Set(
    all.flatMap(({ entry, old, next, action }) => {
      const { kind, name } = entry.object.resource.id;
      const isSetting = action === 'changed' && (kind === 'ConfigMap' || kind === 'Secret');
      const isIgnored = annotationOf(entry.object.resource, `${RELOADER}/ignore`) === 'true';
      return isSetting && !isIgnored && !isSameJson(dataOf(old), dataOf(next)) ? addressOf(entry, kind, name) : [];
    }),
  );
  const lasting = pairing.head
    .filter(({ installation }) => settings.size > 0 || touched.has(installation))
    .flatMap(({ entries }) => {
      // A chart that calls lookup most likely keeps what it once made up.
      const keepsValues = entries.some(({ object }) => object.resource.isLookedUp);
      return entries.flatMap((entry) => (pairing.previous.has(entry) ? { entry, keepsValues } : []));
    });
  const unedited = lasting.flatMap(({ entry, keepsValues }) => {
    const { id, random = [] } = entry.object.resource;
    if (!ROLLING.has(groupKindKey(id))) return [];
    const isRandom =
      touched.has(entry.installation) && !keepsValues && random.some((path) => startsWith(path, TEMPLATE));
    return isRandom || (settings.size > 0 && reloadedBy(entry).some((address) => settings.has(address))) ? entry : [];
  });
  const hooks = lasting.flatMap(({ entry }) => {
    const { target, deployment } = entry.installation;
    if (!touched.has(entry.installation) || entry.object.resource.id.kind !== 'Job') return [];
    const resource = withHooksReadBy(target.deployers, entry.object.resource);
    // Argo CD cannot tell an installation from an upgrade.
    const isInstallOnly =
      deployment?.by.id.kind !== 'Application' &&
      entriesOf(resource, HELM_HOOK)?.every((hook) => !hook.endsWith('-upgrade'));
    return isHook(resource) && !isInstallOnly ? entry : [];
  });
  return { pods: [...new Set([...edited, ...unedited])].filter(replacesPods), hooks };
}

function dataOf(object: Json | undefined): Json {
  return ['data', 'stringData', 'binaryData'].map((field) => valuesAt(object, field));
}

function hadPods({ object: { resource } }: InventoryEntry): boolean {
  return firstTextAt(resource.written, 'spec.replicas') !== '0';
}

function replacesPods({ object: { resource } }: InventoryEntry): boolean {
  const setting = (path: string): string => firstTextAt(resource.written, `spec.${path}`);
  return setting('replicas') !== '0' && setting('paused') !== 'true' && setting('updateStrategy.type') !== 'OnDelete';
}

/** The ConfigMaps and Secrets that a workload asks Reloader to watch. */
function reloadedBy(entry: InventoryEntry): string[] {
  const { resource } = entry.object;
  return ['ConfigMap', 'Secret'].flatMap((kind) => {
    const prefix = `${kind.toLowerCase()}.${RELOADER}`;
    const isAutomatic = [RELOADER, prefix].some((key) => annotationOf(resource, `${key}/auto`) === 'true');
    const used = isAutomatic ? referencesOf(entry.object).filter(({ address }) => address.kind === kind) : [];
    const names = [...used.map(({ address }) => address.name), ...(entriesOf(resource, `${prefix}/reload`) ?? [])];
    return names.map((name) => addressOf(entry, kind, name));
  });
}

/** An object in the same cluster and namespace as this one. */
function addressOf(
  { object, installation: { target, deployment } }: InventoryEntry,
  kind: string,
  name: string,
): string {
  return [deployment?.cluster ?? target.name, object.resource.id.namespace || target.namespace, kind, name].join('\n');
}
