import type { RuleInfo } from '../model/rule.ts';

const LINK_TO_MANUAL = /\[([^\]]+)\]\(\.\.\/\.\.\/([\w/-]+\.md)(?:#[\w-]+)?\)/g;

/** A rule's details for a reader outside the manual, where a relative link leads nowhere. The package holds its pages. */
export function standaloneDetails({ details }: RuleInfo): string {
  return details.trim().replace(LINK_TO_MANUAL, '$1 (`docs/$2` in the manifest-gate package)');
}
