import { ECOSYSTEMS } from '../../kube/ecosystems/index.ts';
import { type KindId, parseKindKey } from '../../kube/kinds.ts';
import type { Finding } from '../../model/finding.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { compareText, nearest, quote } from '../../model/wording.ts';

/** Of a kind's versions, the latest comes first. */
const KNOWN: readonly KindId[] = ECOSYSTEMS.flatMap(({ kinds }) => Object.keys(kinds))
  .map(parseKindKey)
  .sort((left, right) => compareText(right.apiVersion, left.apiVersion));

/** The kind with rules of its own that this one misses by its version or its spelling. */
export function meantEcosystemKind({ apiVersion, kind }: KindId): KindId | undefined {
  const siblings = KNOWN.filter((other) => groupOf(other.apiVersion) === groupOf(apiVersion));
  const names = new Set(siblings.map((other) => other.kind));
  const name = names.has(kind) ? kind : nearest(kind, names);
  const versions = siblings.filter((other) => other.kind === name);
  const meant = versions.find((other) => other.apiVersion === apiVersion) ?? versions[0];
  return meant?.kind === kind && meant.apiVersion === apiVersion ? undefined : meant;
}

export function ecosystemSlipFinding(resource: Resource, meant: KindId): Finding {
  const { apiVersion, kind } = resource.id;
  const key = kind === meant.kind ? 'apiVersion' : 'kind';
  return {
    rule: 'crd/misspelt-kind',
    reason: 'unsupported',
    message: `the gate knows no kind ${quote(kind)} in ${quote(apiVersion)}, so only its metadata was checked`,
    help: `Did you mean ${meant.apiVersion} ${meant.kind}? If not, name the CRD of this kind under crds.`,
    at: { resource, path: [key] },
  };
}
