import { append, remembered } from '../model/collections.ts';
import { type FieldSite, type Finding, isFieldSite, siteKey, sitesOf } from '../model/finding.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import { placeholderNotice, placeholdersIn } from '../model/placeholder.ts';
import type { Project } from '../model/project.ts';
import type { Resource, UnknownValue } from '../model/resource.ts';
import { count } from '../model/wording.ts';
import { ruleInfo } from '../rules/index.ts';
import type { ObjectScope } from './scopes.ts';

export const UNRESOLVED_PLACEHOLDER = 'gate/unresolved-placeholder';
const FAILED_RULE = 'crd/failed-rule';
const ENCRYPTED = 'gate/encrypted-value';

/** The findings of one object, with a notice in place of those that rest on a placeholder or on ciphertext. */
export function excuseInObject(findings: readonly Finding[], { resource }: ObjectScope): readonly Finding[] {
  if (!resource.unknowns) return findings;
  const causes = new UnknownCauses(resource.unknowns, findings);
  const excused = excuse(findings, (other) => (other === resource ? causes : undefined));
  return [...excused, ...encryptedNotice(resource, resource.unknowns)];
}

/** Does the same for findings that compare objects. */
export function excuseInTarget(findings: readonly Finding[]): Finding[] {
  const known = new Map<Resource, UnknownCauses>();
  return excuse(findings, (resource) => {
    const { unknowns } = resource;
    return unknowns && remembered(known, resource, () => new UnknownCauses(unknowns, []));
  });
}

/** A field that a Flux object lacks is only worth a notice where a parent's patch may give it. */
export function lowerPatchableFields(findings: readonly Finding[], { patchable }: Project): readonly Finding[] {
  return findings.map((finding) => {
    const { at, reason, help } = finding;
    if (reason !== 'required' || !isFieldSite(at) || !patchable?.has(at.resource)) return finding;
    if (at.path[0] !== 'spec' || at.path.length !== 2) return finding;
    return { ...finding, severity: 'notice', help: `${help} A parent that was not rendered may patch it in.` };
  });
}

/** The file may configure another cluster than this object's, so a notice stays. */
export function lowerEnabledApis(findings: readonly Finding[], { enabledApis }: Project): readonly Finding[] {
  return findings.map((finding) => {
    const { rule, at } = finding;
    const file = rule === 'schema/disabled-api' && isFieldSite(at) && enabledApis?.get(at.resource.id.apiVersion);
    return file ? { ...finding, severity: 'notice', help: `The runtime-config in ${file} turns it on.` } : finding;
  });
}

/** Why part of an object went unchecked, if its findings say that it did. */
export function unknownsReason(findings: readonly Finding[]): string | undefined {
  if (findings.some(({ rule }) => rule === ENCRYPTED)) return 'some of its values are encrypted';
  return findings.some(({ rule }) => rule === UNRESOLVED_PLACEHOLDER)
    ? 'some of its values are placeholders'
    : undefined;
}

function excuse(findings: readonly Finding[], causesIn: (resource: Resource) => UnknownCauses | undefined): Finding[] {
  const told = new Set<UnknownValue>();
  return findings.flatMap((finding): Finding[] => {
    if (ruleInfo(finding.rule).severity === 'notice') return [finding];
    // A CEL rule was run without the unknown values, so there is nothing to guess about it.
    const shown = finding.rule === FAILED_RULE ? [] : sitesOf(finding).filter(isFieldSite);
    for (const [index, site] of [...shown, ...(finding.restsOn ?? [])].entries()) {
      const { resource } = site;
      const causes = causesIn(resource);
      const unknown = causes?.at(site) ?? (index < shown.length ? causes?.behind(finding, site) : undefined);
      if (!unknown) continue;
      if (unknown.type === 'ciphertext' || told.has(unknown)) return [];
      told.add(unknown);
      const at = { resource, path: unknown.path, isKey: unknown.isKey };
      return [{ rule: UNRESOLVED_PLACEHOLDER, reason: 'notFound', ...placeholderNotice(unknown.placeholder), at }];
    }
    return [finding];
  });
}

/** An object gets one notice: SOPS encrypts many values at once, and there is nothing to do about any of them. */
function encryptedNotice(resource: Resource, unknowns: readonly UnknownValue[]): Finding[] {
  const encrypted = unknowns.filter(({ type }) => type === 'ciphertext');
  if (!encrypted[0]) return [];
  const amount = encrypted.filter(({ isKey }) => !isKey).length;
  return [
    {
      rule: ENCRYPTED,
      reason: 'unsupported',
      message: `this object has ${count(amount, 'encrypted value')}, so only the rest of it was checked`,
      help: 'There is nothing to change. To check those values too, pipe the decrypted file to "manifest-gate check -".',
      at: { resource, path: encrypted[0].path, isKey: encrypted[0].isKey },
    },
  ];
}

/** These rules judge a key or a value by itself, whatever is around it or inside it. */
const SELF_CONTAINED = /^(?:schema\/|crd\/(?:unknown-field|wrong-type))/;
/** The lists whose items other fields of the object refer to by name. */
const NAMED_LISTS = new Set<unknown>(['volumes', 'volumeClaimTemplates', 'resourceClaims', 'requests', 'variables']);

/** Works out which findings about one object could go away once its unknown values are known. */
class UnknownCauses {
  private readonly byPlace = new Map<string, UnknownValue>();
  private readonly byAncestor = new Map<string, UnknownValue[]>();
  /** By parent: an unknown that decoding dropped, which may be the very field that a rule misses there. */
  private readonly unseen = new Map<string, UnknownValue>();
  /** By map: an unknown key, which may be the one that a rule misses there. */
  private readonly keys = new Map<string, UnknownValue>();
  private readonly byPlaceholder = new Map<string, UnknownValue>();
  /** An unknown that may be the name that a reference within the object fails to find. */
  private readonly referent: UnknownValue | undefined;

  /** `findings` are all those of the object. */
  constructor(unknowns: readonly UnknownValue[], findings: readonly Finding[]) {
    const gaps = new Set(findings.flatMap((finding) => gapLeftBy(finding) ?? []).map(siteKey));
    for (const unknown of unknowns) {
      this.byPlace.set(siteKey(unknown), unknown);
      if (unknown.type === 'placeholder') this.byPlaceholder.set(unknown.placeholder, unknown);
      if (unknown.isKey && unknown.path[0] !== 'sops') this.keys.set(formatPath(unknown.path.slice(0, -1)), unknown);
      if (gaps.has(siteKey(unknown)) && unknown.path[0] !== 'sops')
        this.unseen.set(formatPath(unknown.path.slice(0, -1)), unknown);
      for (const ancestor of ancestorsOf(unknown.path).map(formatPath)) append(this.byAncestor, ancestor, unknown);
    }
    this.referent = unknowns.find(({ path }) => isReferent(path));
  }

  /** The unknown that the site is, or lies in. */
  at(site: FieldSite): UnknownValue | undefined {
    const above = ancestorsOf(site.path).map((path) => this.byPlace.get(siteKey({ path })));
    return this.byPlace.get(siteKey(site)) ?? above.find(Boolean);
  }

  /** An unknown elsewhere in the object that the finding may follow from. */
  behind(finding: Finding, site: FieldSite): UnknownValue | undefined {
    if (SELF_CONTAINED.test(finding.rule)) return undefined;
    const lineage = [site.path, ...ancestorsOf(site.path)];
    const isDangling = finding.reason === 'notFound';
    const isLacking = finding.reason === 'required' || site !== finding.at;
    const candidates = [
      ...lineage.map((path) => this.byPlace.get(siteKey({ path, isKey: true }))),
      this.inside(finding, site),
      ...(isLacking ? lineage.slice(0, 2).map((path) => this.unseen.get(formatPath(path))) : []),
      this.behindAbsent(finding, site),
      isDangling ? this.referent : undefined,
    ];
    return candidates.find(Boolean);
  }

  /** A field that is not written may be named after an unknown value, or be what an unknown key stands for. */
  private behindAbsent({ reason }: Finding, { resource, path }: FieldSite): UnknownValue | undefined {
    if (valueAt(resource.written, path) !== undefined) return undefined;
    const named = placeholdersIn(String(path.at(-1))).map((placeholder) => this.byPlaceholder.get(placeholder));
    return named.find(Boolean) ?? (reason === 'required' ? this.keys.get(formatPath(path.slice(0, -1))) : undefined);
  }

  private inside({ reason }: Finding, { path, isKey }: FieldSite): UnknownValue | undefined {
    const within = this.byAncestor.get(formatPath(path)) ?? [];
    if (isKey || path.length < 2) return undefined;
    if (reason === 'invalid' || reason === 'duplicate' || reason === 'tooLong') return within[0];
    return reason === 'forbidden' ? undefined : within.find((one) => one.path.length === path.length + 1);
  }
}

/** Where decoding dropped what could be any field, a whole map or list, or all that its parent holds. */
function gapLeftBy({ rule, mismatch, at }: Finding): FieldSite | undefined {
  if (!isFieldSite(at)) return undefined;
  if (rule.endsWith('/unknown-field')) return at;
  if (rule !== 'schema/wrong-type') return undefined;
  const isAlone = Object.keys(valueAt(at.resource.written, at.path.slice(0, -1)) ?? {}).length === 1;
  return isAlone || mismatch?.expected === 'collection' ? at : undefined;
}

/** Whether a path leads to one of the named lists, to an item of it, or to the item's name. */
function isReferent(path: Path): boolean {
  const [list, index = 0, ...rest] = path.slice(path.findLastIndex((step) => NAMED_LISTS.has(step)));
  return (
    NAMED_LISTS.has(list) && typeof index === 'number' && rest.every((key) => key === 'name' || key === 'metadata')
  );
}

/** The paths above this one, the nearest first. */
function ancestorsOf(path: Path): Path[] {
  return path.map((_, index) => path.slice(0, path.length - 1 - index));
}
