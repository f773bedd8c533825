import { type Finding, isFieldSite, type Site } from '../../model/finding.ts';
import type { Json } from '../../model/json.ts';
import { type Path, prefixesOf, valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { quote } from '../../model/wording.ts';
import { decode } from '../../schema/decode.ts';

/** Says so where a rule's finding is about a zero that the user wrote as null. */
export function explainNulls(findings: readonly Finding[], resource: Resource, minor: number): Finding[] {
  let decoded: Json | undefined;
  const zeroedAt = (site: Site): Path | undefined => {
    if (!isFieldSite(site) || site.isKey) return undefined;
    const path = prefixesOf(site.path).find((prefix) => valueAt(resource.written, prefix) === null);
    if (!path) return undefined;
    decoded ??= withoutDefaults(resource, minor);
    return (valueAt(decoded, path) ?? null) === null ? undefined : path;
  };

  return findings.map((finding) => {
    const own = zeroedAt(finding.at);
    const path = own ?? finding.related?.map(({ at }) => zeroedAt(at)).find(Boolean);
    if (!path) return finding;
    const step = path.at(-1);
    const entry = typeof step === 'number' ? 'the item' : `the key ${quote(String(step))}`;
    return {
      ...finding,
      message: `${finding.message}: ${entry} is null, which the server reads as zero or empty`,
      help: `Remove ${entry}, or give it a value.${own ? ` ${finding.help}` : ''}`,
    };
  });
}

/** Shows which nulls became zeros: those in a map or list do, and a null field stays unset. */
function withoutDefaults(resource: Resource, minor: number): Json {
  const decoded = decode(resource, minor);
  return (decoded.status === 'undecodable' ? undefined : decoded.value) ?? {};
}
