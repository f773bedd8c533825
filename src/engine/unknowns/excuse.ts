import { type FieldSite, type Finding, isFieldSite } from '../../model/finding.ts';
import { unresolvedWording } from '../../model/placeholder.ts';
import type { Resource, Unknown } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { ruleInfo } from '../../rules/index.ts';
import { Causes } from './causes.ts';

const UNRESOLVED = 'gate/unresolved-placeholder';
const FAILED_RULE = 'crd/failed-rule';
const ENCRYPTED = 'gate/encrypted-value';

/** The findings of one object, with a notice in place of those that rest on a placeholder or on ciphertext. */
export function excuseInObject(resource: Resource, findings: readonly Finding[]): readonly Finding[] {
  if (!resource.unknowns) return findings;
  const causes = new Causes(resource.unknowns, findings);
  const excused = excuse(findings, (other) => (other === resource ? causes : undefined));
  return [...excused, ...encryptedNotice(resource, resource.unknowns)];
}

/** The same for findings that compare objects. */
export function excuseInTarget(findings: readonly Finding[]): Finding[] {
  const known = new Map<Resource, Causes>();
  return excuse(findings, (resource) => {
    if (resource.unknowns && !known.has(resource)) known.set(resource, new Causes(resource.unknowns, []));
    return known.get(resource);
  });
}

/** Why part of an object went unchecked, if its findings say that it did. */
export function unknownsReason(findings: readonly Finding[]): string | undefined {
  if (findings.some(({ rule }) => rule === ENCRYPTED)) return 'some of its values are encrypted';
  return findings.some(({ rule }) => rule === UNRESOLVED) ? 'some of its values are placeholders' : undefined;
}

function excuse(findings: readonly Finding[], causesIn: (resource: Resource) => Causes | undefined): Finding[] {
  const told = new Set<Unknown>();
  return findings.flatMap((finding): Finding[] => {
    if (ruleInfo(finding.rule).severity === 'notice') return [finding];
    // A CEL rule was run without the unknown values, so there is nothing to guess about it.
    const shown = finding.rule === FAILED_RULE ? [] : [finding.at, ...(finding.related ?? []).map(({ at }) => at)];
    const blamed = [
      ...shown.filter(isFieldSite).map((site) => {
        const causes = causesIn(site.resource);
        return { unknown: causes?.at(site) ?? causes?.behind(finding, site), resource: site.resource };
      }),
      ...(finding.restsOn ?? []).map((site) => ({
        unknown: causesIn(site.resource)?.at(site),
        resource: site.resource,
      })),
    ].find(({ unknown }) => unknown);
    if (!blamed?.unknown) return [finding];
    const { unknown, resource } = blamed;
    if (unknown.type === 'ciphertext' || told.has(unknown)) return [];
    told.add(unknown);
    const at = siteOf(resource, unknown);
    return [{ rule: UNRESOLVED, reason: 'notFound', ...unresolvedWording(unknown.placeholder), at }];
  });
}

/** One for the object: SOPS encrypts many values at once, and there is nothing to do about any of them. */
function encryptedNotice(resource: Resource, unknowns: readonly Unknown[]): Finding[] {
  const encrypted = unknowns.filter(({ type }) => type === 'ciphertext');
  if (!encrypted[0]) return [];
  const amount = encrypted.filter(({ isKey }) => !isKey).length;
  return [
    {
      rule: ENCRYPTED,
      reason: 'unsupported',
      message: `this object has ${count(amount, 'encrypted value')}, so only the rest of it was checked`,
      help: 'There is nothing to change. To check those values too, pipe the decrypted file to "manifest-gate check -".',
      at: siteOf(resource, encrypted[0]),
    },
  ];
}

function siteOf(resource: Resource, { path, isKey }: Unknown): FieldSite {
  return { resource, path, isKey };
}
