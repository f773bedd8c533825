import { type Finding, isFieldSite, type Site } from '../../model/finding.ts';
import { isSecretKey } from '../../model/secrecy.ts';
import { quote } from '../../model/wording.ts';

const HIDDEN = '(hidden)';

/** A finding's texts and path without the keys that may hold a Secret's value. Locate it first: the path changes. */
export function withoutSecretKeys(finding: Finding): Finding {
  const { at, related = [] } = finding;
  const keys = [at, ...related.map((other) => other.at)].flatMap(secretKeysOf);
  if (keys.length === 0) return finding;
  const hide = (text: string): string => keys.reduce((rest, key) => rest.replaceAll(quote(key), HIDDEN), text);
  return {
    ...finding,
    message: hide(finding.message),
    help: hide(finding.help),
    at: isFieldSite(at) ? { ...at, path: at.path.map((step) => (keys.includes(String(step)) ? HIDDEN : step)) } : at,
    related: related.map((other) => ({ ...other, message: hide(other.message) })),
  };
}

function secretKeysOf(site: Site): string[] {
  if (!isFieldSite(site)) return [];
  return site.path.filter((_, index) => isSecretKey(site.resource, site.path.slice(0, index + 1))).map(String);
}
