import { type FieldSite, type Finding, isFieldSite } from '../../model/finding.ts';
import { append } from '../../model/maps.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import { placeholdersIn } from '../../model/placeholder.ts';
import type { Unknown } from '../../model/resource.ts';

/** These are about a key or a value by itself, whatever is around it or inside it. */
const SELF_CONTAINED = /^(?:schema\/|crd\/(?:unknown-field|wrong-type))/;
/** The lists whose items other fields of the object refer to by name. */
const NAMED_LISTS = new Set<unknown>(['volumes', 'volumeClaimTemplates', 'resourceClaims', 'requests', 'variables']);

/** Works out which findings about one object could go away once its unknown values are known. */
export class Causes {
  private readonly byPlace = new Map<string, Unknown>();
  private readonly byAncestor = new Map<string, Unknown[]>();
  /** By their parent: those that the rules never saw, and that may be the very field that they miss there. */
  private readonly unseen = new Map<string, Unknown>();
  /** By their map: keys, any of which may be the one that a rule misses there. */
  private readonly keys = new Map<string, Unknown>();
  private readonly byPlaceholder = new Map<string, Unknown>();
  private readonly referent: Unknown | undefined;

  /** `findings` are all those of the object. */
  constructor(unknowns: readonly Unknown[], findings: readonly Finding[]) {
    const gaps = new Set(findings.flatMap((finding) => gapLeftBy(finding) ?? []).map(placeOf));
    for (const unknown of unknowns) {
      this.byPlace.set(placeOf(unknown), unknown);
      if (unknown.type === 'placeholder') this.byPlaceholder.set(unknown.placeholder, unknown);
      if (unknown.isKey && unknown.path[0] !== 'sops') this.keys.set(formatPath(unknown.path.slice(0, -1)), unknown);
      if (gaps.has(placeOf(unknown)) && unknown.path[0] !== 'sops')
        this.unseen.set(formatPath(unknown.path.slice(0, -1)), unknown);
      for (const ancestor of ancestorsOf(unknown.path).map(formatPath)) append(this.byAncestor, ancestor, unknown);
    }
    this.referent = unknowns.find(({ path }) => isReferent(path));
  }

  /** The unknown that the site is, or lies in. */
  at(site: FieldSite): Unknown | undefined {
    const above = ancestorsOf(site.path).map((path) => this.byPlace.get(placeOf({ path })));
    return this.byPlace.get(placeOf(site)) ?? above.find(Boolean);
  }

  /** An unknown elsewhere in the object that the finding may follow from. */
  behind(finding: Finding, site: FieldSite): Unknown | undefined {
    if (SELF_CONTAINED.test(finding.rule)) return undefined;
    const lineage = [site.path, ...ancestorsOf(site.path)];
    const isDangling = finding.reason === 'notFound';
    const isLacking = finding.reason === 'required' || site !== finding.at;
    const candidates = [
      ...lineage.map((path) => this.byPlace.get(placeOf({ path, isKey: true }))),
      this.inside(finding, site),
      ...(isLacking ? lineage.slice(0, 2).map((path) => this.unseen.get(formatPath(path))) : []),
      this.behindAbsent(finding, site),
      isDangling ? this.referent : undefined,
    ];
    return candidates.find(Boolean);
  }

  /** A field that is not written may be named after an unknown value, or be what an unknown key stands for. */
  private behindAbsent({ reason }: Finding, { resource, path }: FieldSite): Unknown | undefined {
    if (valueAt(resource.written, path) !== undefined) return undefined;
    const named = placeholdersIn(String(path.at(-1))).map((placeholder) => this.byPlaceholder.get(placeholder));
    return named.find(Boolean) ?? (reason === 'required' ? this.keys.get(formatPath(path.slice(0, -1))) : undefined);
  }

  private inside({ reason }: Finding, { path, isKey }: FieldSite): Unknown | undefined {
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

/** Such a list as a whole, an item of it, or the item's name. */
function isReferent(path: Path): boolean {
  const [list, index = 0, ...rest] = path.slice(path.findLastIndex((step) => NAMED_LISTS.has(step)));
  return (
    NAMED_LISTS.has(list) && typeof index === 'number' && rest.every((key) => key === 'name' || key === 'metadata')
  );
}

/** The nearest first. */
function ancestorsOf(path: Path): Path[] {
  return path.map((_, index) => path.slice(0, path.length - 1 - index));
}

function placeOf({ path, isKey }: { readonly path: Path; readonly isKey?: boolean }): string {
  return `${isKey ? 'key' : 'value'} ${formatPath(path)}`;
}
