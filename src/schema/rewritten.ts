import { type Finding, isFieldSite } from '../model/finding.ts';
import { valueAt } from '../model/path.ts';
import type { Decoded } from './decoded.ts';

/**
 * Drops what a CRD finds in the file and never sees in the cluster, where a webhook rewrites the object first: that
 * fills required fields with zero values, and turns a quantity such as 0.5 into a string.
 */
export function afterRewrite(custom: Decoded): Decoded {
  return { ...custom, findings: custom.findings.filter((finding) => !isMended(finding)) };
}

/** The kind's own type and rules still refuse a fraction that is no quantity, and a field that must have a value. */
function isMended({ rule, reason, at }: Finding): boolean {
  if (rule === 'crd/invalid-value') return reason === 'required';
  const value = isFieldSite(at) ? valueAt(at.resource.written, at.path) : undefined;
  return rule === 'crd/wrong-type' && typeof value === 'number' && !Number.isInteger(value);
}
