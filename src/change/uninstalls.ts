import { mayPrune } from '../kube/deploy-marks.ts';
import { deletesItsApplications, deletesItsObjects, generationOf } from '../kube/deployers.ts';
import { groupBy } from '../model/collections.ts';
import { mayShareNamespace } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Deployment, Target } from '../model/target.ts';
import type { Coverage } from './coverage.ts';
import type { Installation } from './installations.ts';

/** The base's installations whose objects Flux or Argo CD deletes, even if the change deploys them again. */
export function uninstalledBy(coverage: Coverage, base: Project): Set<Installation> {
  const { targetPairing: pairing, project: head } = coverage;
  const deployed = groupBy(pairing.head, ({ deployment }) => deployment?.by.id.name);
  const next = new Map([...pairing.previous].map(([to, from]) => [from, to]));
  const unfollowed = head.gaps.flatMap(({ resources }) => resources ?? []);
  const sets = head.targets.flatMap(({ resources, isUndeployed }) =>
    isUndeployed ? [] : resources.filter(({ id }) => id.kind === 'ApplicationSet'),
  );
  const unpruned = new Set(base.targets.flatMap(({ name, deployers }) => (deployers.some(mayPrune) ? [] : name)));

  const isUninstalled = (from: Installation, { by, root, parent, file }: Deployment): boolean => {
    if (!deletesItsObjects(by)) return false;
    // A deployer that could not be followed has no installation, and is still there.
    if (coverage.isLost(from.target.name, file) || unfollowed.some((other) => isSameDeployer(by, other))) return false;
    const lasting = (deployed.get(by.id.name) ?? []).filter(
      (to) =>
        to.deployment &&
        isSameDeployer(by, to.deployment.by) &&
        (to === next.get(from) || to.deployment.root === root || !pairing.areInOtherClusters(from, to)),
    );
    const kept = lasting.find((to) => to === next.get(from));
    if (kept) return by.id.kind === 'HelmRelease' && isOtherRelease(from, kept, base, head);
    if (lasting.length > 0) return false;
    const set = generationOf(by)?.set;
    const current = set && sets.find((other) => isSameDeployer(set, other));
    if (current) return deletesItsApplications(current, false);
    return !unpruned.has(parent ?? '') && (!set || deletesItsApplications(set, true));
  };
  return new Set(pairing.base.filter((from) => from.deployment && isUninstalled(from, from.deployment)));
}

/** A set goes on owning its Application, whoever else defines one of that name. It does adopt one with no owner. */
export function isSameDeployer(before: Resource, after: Resource): boolean {
  const [owner, claimant] = [before, after].map((one) => generationOf(one)?.set);
  return (
    before.id.kind === after.id.kind &&
    before.id.name === after.id.name &&
    mayShareNamespace(before.id.namespace, after.id.namespace) &&
    (!owner || (claimant !== undefined && isSameDeployer(owner, claimant)))
  );
}

/** Flux uninstalls a release whose name, namespace, storage namespace or chart name changes. */
function isOtherRelease(from: Installation, to: Installation, base: Project, head: Project): boolean {
  const strategy = valueAt(to.deployment?.by.written ?? {}, ['spec', 'upgrade', 'chartNameChangeStrategy']);
  const traitsOf = ({ target, deployment }: Installation, project: Project): unknown[] => [
    deployment?.release,
    target.namespace,
    valueAt(deployment?.by.written ?? {}, ['spec', 'storageNamespace']) || deployment?.by.id.namespace,
    strategy !== 'InPlaceUpdate' && chartNameOf(target, project),
  ];
  const [before, after] = [traitsOf(from, base), traitsOf(to, head)];
  return before.some((trait, index) => trait && after[index] && trait !== after[index]);
}

/** Helm starts each template's name with that of the chart. */
function chartNameOf({ resources }: Target, { renderings }: Project): string | undefined {
  return resources
    .map(({ origin }) => renderings.get(origin.file))
    .map((rendering) =>
      rendering?.type === 'helm' ? /^([^/]+)\/(?:templates|charts)\//.exec(rendering.printedAs) : null,
    )
    .find(Boolean)?.[1];
}
