import { firstReleaseWith } from '../kube/features.ts';
import { describeRelease } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import type { Resource } from '../model/resource.ts';
import { labelOf, pathOf } from './place.ts';
import type { DisabledField } from './walk.ts';

export function disabledFieldFinding({ place, gate }: DisabledField, resource: Resource, minor: number): Finding {
  const release = firstReleaseWith(gate.feature);
  const lost = labelOf(place) + (gate.takesAlong ? ` with ${gate.takesAlong}` : '');
  return {
    rule: 'schema/disabled-field',
    reason: 'unsupported',
    message: `${describeRelease(minor)} drops ${lost}, because the feature gate ${gate.feature} is off by default`,
    help:
      release === undefined
        ? 'Remove it, unless the flags of your cluster turn the gate on.'
        : `Remove it, or set kubernetes-version to 1.${release} or later if the cluster runs that: there the gate is on.`,
    at: { resource, path: pathOf(place), isKey: true },
  };
}
