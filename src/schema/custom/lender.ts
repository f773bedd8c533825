import type { Finding } from '../../model/finding.ts';

/** Where a schema came from, if not from the object's own target. `source` is a path or a URL that may be shown. */
export interface Lender {
  readonly type: 'named' | 'nearby' | 'schema';
  readonly source: string;
}

/** A borrowed schema may not be the cluster's, so the help of each fault says which it is. */
export function namingLender(findings: readonly Finding[], lender: Lender | undefined): readonly Finding[] {
  if (!lender) return findings;
  return findings.map((finding) =>
    finding.rule.startsWith('crd/') ? { ...finding, help: `${finding.help} ${describe(lender)}` } : finding,
  );
}

function describe({ type, source }: Lender): string {
  // Not `quote`, which would cut a long path before the file's name.
  const shown = JSON.stringify(source);
  if (type === 'named') return `The CRD is from ${shown}.`;
  const origin = type === 'nearby' ? `The CRD was found in ${shown}` : `The schema is from ${shown}`;
  return `${origin}: if the cluster's differs, name its CRD under crds.`;
}
