const NOT_YET = Number.POSITIVE_INFINITY;

/** The release from which each feature gate that changes a verdict is on by default. */
const ON_SINCE = {
  RelaxedEnvironmentVariableValidation: 32,
  RelaxedServiceNameValidation: NOT_YET,
  VolumeAttributesClass: 34,
} as const;

export type Feature = keyof typeof ON_SINCE;

/** Whether a cluster of that release has the gate on, unless its flags say otherwise. */
export function isFeatureOn(feature: Feature, minor: number): boolean {
  return minor >= ON_SINCE[feature];
}
