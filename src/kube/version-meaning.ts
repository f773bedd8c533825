import { isJsonObject } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';

/** Kinds whose successor has other defaults, so that the same text gives another object. */
const OTHER_DEFAULTS = [
  /^(?:extensions|apps)\/v1beta1\/(?:DaemonSet|Deployment|StatefulSet)$/,
  /^admissionregistration\.k8s\.io\/v1beta1\/\w+WebhookConfiguration$/,
  /^apiextensions\.k8s\.io\/v1beta1\//,
];

/** Whether an object that is valid under its kind's current version means there what it meant under its own. */
export function keepsMeaning({ id, written }: Resource): boolean {
  const key = kindKey(id);
  // An alpha version promises nothing.
  if (/v\d+alpha/.test(id.apiVersion) || OTHER_DEFAULTS.some((pattern) => pattern.test(key))) return false;
  // An empty selector selected no Pod, and now selects all.
  if (key === 'policy/v1beta1/PodDisruptionBudget') {
    const sizeOf = (name: string): number => {
      const terms = valueAt(written, ['spec', 'selector', name]);
      return isJsonObject(terms) || Array.isArray(terms) ? Object.keys(terms).length : 0;
    };
    return sizeOf('matchLabels') + sizeOf('matchExpressions') > 0;
  }
  // Zero shares stood for the default, and now mean none.
  return valueAt(written, ['spec', 'limited', 'nominalConcurrencyShares']) !== 0;
}
