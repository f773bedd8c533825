import { firstReleaseWith } from '../kube/features.ts';
import { describeRelease } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { labelOf, pathOf } from './place.ts';
import type { DisabledField } from './walk.ts';

export function disabledFieldFinding({ place, gate }: DisabledField, resource: Resource, minor: number): Finding {
  const release = firstReleaseWith(gate.feature);
  const lost = labelOf(place) + (gate.takesAlong ? ` with ${gate.takesAlong}` : '');
  const path = pathOf(place);
  const remedy = gate.isChoice ? 'Replace it' : 'Remove it';
  return {
    rule: 'schema/disabled-field',
    reason: 'unsupported',
    message: `${describeRelease(minor)} drops ${lost}, because the feature gate ${gate.feature} is off by default`,
    help:
      release === undefined
        ? `${remedy}, unless the flags of your cluster turn the gate on.`
        : `${remedy}, or set kubernetes-version to 1.${release} or later if the cluster runs that: there the gate is on.`,
    at: { resource, path, isKey: true },
    ...(gate.isChoice && { explains: path.slice(0, -1) }),
    ...(place.step === 'restartPolicy' && restartPolicyAdvice(String(place.value), path, resource)),
  };
}

/** Few who set a container's restartPolicy are after the gated feature. */
function restartPolicyAdvice(policy: string, path: Path, { written }: Resource): Pick<Finding, 'help' | 'explains'> {
  if (path.at(-3) === 'initContainers') {
    return policy.toLowerCase() === 'always'
      ? { help: 'Write "Always" to make it a sidecar: letter case counts.' }
      : { help: 'Write "Always" to make it a sidecar, or remove it for a container that runs once.' };
  }
  const ofPod = [...path.slice(0, -3), 'restartPolicy'];
  return valueAt(written, ofPod)
    ? { help: "Remove it: the Pod's restartPolicy holds for all its containers." }
    : { help: `Move it from the container to the Pod's spec, beside ${path.at(-3)}.`, explains: ofPod };
}
