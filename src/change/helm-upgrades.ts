import { unlessIncomplete } from '../admit/helm-release.ts';
import { checkObject } from '../admit/object.ts';
import { annotationOf } from '../kube/annotations.ts';
import { declarationOf, isDefinition } from '../kube/definitions.ts';
import { isInstalledOnce } from '../kube/deploy-marks.ts';
import { helmEventsOf, outlivesItsRun, releaseSetting, severityUnderHelm } from '../kube/helm-releases.ts';
import { groupBy } from '../model/collections.ts';
import type { Deployer } from '../model/deployer.ts';
import { type Finding, pathOfSite } from '../model/finding.ts';
import { isSameJson, stringifyJson } from '../model/json.ts';
import { formatPath } from '../model/path.ts';
import { groupKindKey, type Resource } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { crdsNotUpgraded, notOwned } from '../rules/helm/index.ts';
import { severityOf } from '../verdict/levels.ts';
import { gainsDeployer, type Installation, type TargetPairing } from './installations.ts';
import { type AdmittedProject, chartFileOf, type Inventory, type InventoryEntry } from './matches.ts';
import type { Pairing } from './pair.ts';

/** A change, with its objects paired. */
interface PairedChange {
  readonly before: AdmittedProject;
  readonly after: AdmittedProject;
  readonly pairing: Pairing;
  readonly targetPairing: TargetPairing;
  readonly minor: number;
}

/** Finds what Helm refuses because of what the base has left in the cluster. */
export function checkHelmUpgrades(change: PairedChange): Finding[] {
  const { base, head, installations } = change.pairing;
  const releases = head.filter(({ installation }) => severityUnderHelm(installation.target));
  if (releases.length === 0) return [];
  const [stored, kept] = [base, head].map((all) =>
    groupBy(
      all.flatMap(({ entries }) => entries),
      ({ identity }) => identity,
    ),
  );
  return releases.flatMap((to) => {
    const from = base.find(({ installation }) => installation === installations.get(to.installation));
    const earlier = from && isSameRelease(from, to) ? from : undefined;
    return [
      ...(earlier ? checkStaleCrds(earlier, to, change) : []),
      ...to.entries.flatMap((entry) =>
        checkOwner(entry, earlier, stored?.get(entry.identity) ?? [], kept?.get(entry.identity) ?? [], change),
      ),
    ];
  });
}

function isSameRelease({ installation: from, entries }: Inventory, { installation: to }: Inventory): boolean {
  return (
    entries.some(({ isUninstalled }) => !isUninstalled) &&
    severityUnderHelm(from.target) !== undefined &&
    !gainsDeployer(from, to) &&
    from.deployment?.release === to.deployment?.release &&
    from.target.namespace === to.target.namespace
  );
}

function shareCluster({ deployment: one }: Installation, { deployment: other }: Installation): boolean {
  return one !== undefined && one.cluster === other?.cluster;
}

/** A target may go to several clusters, and only the object that deploys it to this one counts. */
function deploys({ deployment }: Installation, { by }: Deployer): boolean {
  return !deployment || deployment.by === by;
}

function checkStaleCrds(from: Inventory, to: Inventory, change: PairedChange): Finding[] {
  const { before, after, pairing, targetPairing, minor } = change;
  const { installation } = to;
  const copiesIn = (all: readonly Inventory[], { identity }: InventoryEntry): InventoryEntry[] =>
    all
      .filter((other) => other === from || !targetPairing.areApart(other.installation, installation))
      .flatMap(({ entries }) => entries.filter((one) => one.identity === identity));
  return to.entries.flatMap((entry) => {
    const definition = entry.object.resource;
    if (!isDefinition(definition) || !isInstalledOnce(definition, after.project)) return [];
    const old = from.entries.find(({ identity }) => identity === entry.identity)?.object.resource;
    if (old && isSameJson(old.written.spec, definition.written.spec)) return [];
    // Another target or a template may bring the same CRD up to date.
    const isAppliedElsewhere = copiesIn(pairing.head, entry).some(
      ({ file, installation: other }) => file !== entry.file || (other !== installation && !keepsOldCrds(other, old)),
    );
    if (isAppliedElsewhere || (!old && copiesIn(pairing.base, entry).length > 0)) return [];
    const kept = keepsOldCrds(installation, old);
    if (!kept || to.entries.some(({ object }) => mayApplyCrds(object.resource))) return [];
    // The `deployer` option does not tell a HelmRelease's policy.
    const isPolicyKnown = installation.target.deployers.every(({ isHelmRelease, by }) => by || !isHelmRelease);
    const severity = isPolicyKnown ? unlessIncomplete(kept, { project: after.project, base: undefined }) : 'warning';

    const { group, kind } = declarationOf(definition);
    const users = pairing.head
      .filter((other) => other === to || shareCluster(other.installation, installation))
      .flatMap(({ entries }) => entries)
      .filter(({ object }) => groupKindKey(object.resource.id) === `${group}/${kind}`);
    const oldLookUp = before.catalog.within({ ...from.installation.target, resources: old ? [old] : [] });
    const help = installation.deployment
      ? "Set the HelmRelease's upgrade.crds to CreateReplace."
      : 'Apply the CRD by itself first, in a change of its own, or move it to a chart that has it as a template.';
    return users.flatMap((user): Finding[] => {
      const { resource } = user.object;
      const previous = pairing.previous.get(user)?.object.resource;
      // What the base has already shows that the cluster takes it.
      if (previous && isSameJson(previous.written, resource.written)) return [];
      const faultsOf = (one: Resource): Pick<Finding, 'at' | 'reason' | 'message'>[] => {
        const version = one.id.apiVersion.slice(group.length + 1);
        if (old && declarationOf(old).versions.some(({ name, isServed }) => isServed && name === version))
          return checkObject(one, minor, oldLookUp(one.id)).findings.filter((found) => severityOf(found) === 'error');
        const message = `the cluster does not serve ${quote(kind)} in ${one.id.apiVersion}`;
        return [{ at: { resource: one, path: [old ? 'apiVersion' : 'kind'] }, reason: 'notFound', message }];
      };
      const excused = [...checkObject(resource, minor, user.lookup).findings, ...(previous ? faultsOf(previous) : [])];
      const places = new Set(excused.map(({ at }) => formatPath(pathOfSite(at))));
      return faultsOf(resource)
        .filter(({ at }) => !places.has(formatPath(pathOfSite(at))))
        .map(({ at, reason, message }) => ({
          rule: crdsNotUpgraded.id,
          reason,
          severity,
          message: `an upgrade does not apply the change to crds/, and without it ${message}`,
          help,
          at,
          related: [{ at: { resource: definition, path: ['metadata', 'name'] }, message: 'the changed CRD is here' }],
          target: user.target,
        }));
    });
  });
}

/** Some charts bring a hook that applies their `crds/` ahead of each upgrade. */
function mayApplyCrds(resource: Resource): boolean {
  const isEarlyJob = resource.id.kind === 'Job' && helmEventsOf(resource).includes('pre-upgrade');
  return isEarlyJob && /crd|customresourcedefinition/i.test(stringifyJson(resource.written));
}

/** How sure it is that an upgrade leaves the `old` CRD as it is, or does not create a new one. */
function keepsOldCrds(installation: Installation, old: Resource | undefined): Finding['severity'] {
  return severityUnderHelm(installation.target, (deployer) => {
    const policy = releaseSetting(deployer, 'upgrade', 'crds') ?? 'Skip';
    return deploys(installation, deployer) && (policy === 'Skip' || (policy === 'Create' && old !== undefined));
  });
}

/** `stored` are the base's objects of the entry's identity, and `kept` the change's. */
function checkOwner(
  entry: InventoryEntry,
  earlier: Inventory | undefined,
  stored: readonly InventoryEntry[],
  kept: readonly InventoryEntry[],
  { after, pairing, targetPairing }: PairedChange,
): Finding[] {
  const { installation } = entry;
  const { resource } = entry.object;
  const isOrdinary = (one: InventoryEntry): boolean => helmEventsOf(one.object.resource).length === 0;
  const own = stored.filter((one) => one.installation === earlier?.installation);
  if (!resource.id.name || stored.length === 0 || !isOrdinary(entry) || own.some(isOrdinary)) return [];
  if (isInstalledOnce(resource, after.project)) return [];
  // Whoever writes Helm's annotation has prepared the object for a release.
  if (stored.some(({ object }) => annotationOf(object.resource, 'meta.helm.sh/release-name'))) return [];
  const severity = severityUnderHelm(
    installation.target,
    (deployer) =>
      deploys(installation, deployer) &&
      (!deployer.isHelmRelease ||
        releaseSetting(deployer, earlier ? 'upgrade' : 'install', 'disableTakeOwnership') === true),
  );
  if (!severity) return [];
  const refusal = (origin: string, isSure: boolean): Finding[] => [
    {
      rule: notOwned.id,
      reason: 'forbidden',
      severity: isSure ? severity : 'warning',
      message: `${origin}, and Helm refuses an object that exists and is not the release's`,
      help: 'Give it another name, delete it first, or upgrade once with --take-ownership.',
      at: { resource, path: ['metadata', 'name'] },
      target: entry.target,
    },
  ];

  const hook = own[0]?.object.resource;
  if (hook) {
    const ran = helmEventsOf(hook).filter((event) => /-(?:install|upgrade)$/.test(event));
    if (ran.length === 0 || !outlivesItsRun(hook)) return [];
    // The release may never have been upgraded.
    const hasRun = ran.some((event) => event.endsWith('-install'));
    return refusal('the object was a hook, which stays in the cluster', hasRun);
  }
  const chart = chartFileOf(installation.target);
  return stored
    .flatMap((other) => {
      const { installation: from } = other;
      const isProved = shareCluster(from, installation);
      if (other.isUninstalled || !isOrdinary(other) || targetPairing.areApart(from, installation)) return [];
      // Other values for the same chart, or a new name for its target, are no other owner.
      const isSameChart = from.target.type === 'helm' && chartFileOf(from.target) === chart;
      if (!isProved && (isSameChart || pairing.previous.get(entry)?.installation.target.type === 'helm')) return [];
      const stays = kept.some((one) => one !== entry && pairing.previous.get(one) === other);
      // Two targets that both have it may well go to different clusters.
      if (stays && !isProved) return [];
      const isKept = stays || annotationOf(other.object.resource, 'helm.sh/resource-policy') === 'keep';
      const origin = `the object ${stays ? 'is' : 'was'} deployed by the target ${quote(other.target)}`;
      return refusal(origin, isProved && isKept);
    })
    .slice(0, 1);
}
