import { type Finding, isFieldSite } from '../../model/finding.ts';
import type { Project } from '../../model/project.ts';

/** A CRD that only lends its schema may come without its text, and then has no line to point to. */
export function withLocatableRelated(findings: Finding[], { definitions, sources }: Project): Finding[] {
  const textless = new Set(
    [...definitions.named, ...definitions.found].filter(({ origin }) => !sources.has(origin.file)),
  );
  if (textless.size === 0) return findings;
  return findings.map((finding) => ({
    ...finding,
    related: finding.related?.filter(({ at }) => !(isFieldSite(at) && textless.has(at.resource))),
  }));
}
