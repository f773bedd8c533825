import { isUnnamed } from '../kube/deploy-methods.ts';
import { isFieldSite } from '../model/finding.ts';
import { valueAt } from '../model/path.ts';
import { groupKindKey, type Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import type { LineScope, PlacedFinding } from './scopes.ts';

const FOR_OLM = /(?:^|[/_.-])olm[/_.-]/;

/**
 * `operator-sdk generate bundle` reads a kustomization with an unfinished ClusterServiceVersion, and nobody applies that.
 * It also includes the operator's own manifests, which are applied, so only what is written for the bundle is excused.
 */
export function lowerBundleInputs(all: readonly PlacedFinding[], { project }: LineScope): readonly PlacedFinding[] {
  const named = new Set(all.flatMap(({ targets }) => targets));
  const inputs = new Set(project.targets.flatMap((one) => (named.has(one.name) && isBundleInput(one) ? one.name : [])));
  if (inputs.size === 0) return all;
  return all.map((one) => {
    const { finding, placement, targets, severity } = one;
    const { at, reason, rule } = finding;
    if (!isFieldSite(at) || targets.length === 0 || !targets.every((name) => inputs.has(name))) return one;
    const isExcused = isUnfinished(at.resource)
      ? reason === 'required' && at.path[1] === 'install'
      : severity === 'error' && rule === 'schema/unknown-field' && FOR_OLM.test(placement.location.file);
    if (!isExcused) return one;
    const help = `${finding.help} It is input for an operator's bundle and is not applied as it is, so it does not block.`;
    return { ...one, finding: { ...finding, help }, severity: 'notice' };
  });
}

function isBundleInput({ type, listedIn, deployers, resources }: Target): boolean {
  return type === 'kustomize' && !listedIn && deployers.every(isUnnamed) && resources.some(isUnfinished);
}

function isUnfinished({ id, written }: Resource): boolean {
  return (
    groupKindKey(id) === 'operators.coreos.com/ClusterServiceVersion' &&
    valueAt(written, ['spec', 'install', 'spec', 'deployments', 0]) === undefined
  );
}
