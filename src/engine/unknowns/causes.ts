import { type FieldSite, type Finding, isFieldSite } from '../../model/finding.ts';
import { formatPath, type Path } from '../../model/path.ts';
import { placeholdersIn } from '../../model/placeholder.ts';
import type { Unknown } from '../../model/resource.ts';

/** These are about a key or a value by itself, whatever is around it or inside it. */
const SELF_CONTAINED = /^(?:schema\/|crd\/(?:unknown-field|wrong-type))/;
const STANDS_FOR_MORE = /must be (?:a map|a list|true or false)/;
/** The lists whose items other fields refer to by name. */
const NAMED_LISTS = new Set<unknown>(['volumes', 'volumeClaimTemplates', 'resourceClaims', 'ports', 'requests']);

/** Works out which findings about one object could go away once its unknown values are known. */
export class Causes {
  private readonly byPlace = new Map<string, Unknown>();
  private readonly byAncestor = new Map<string, Unknown[]>();
  private readonly byPlaceholder = new Map<string, Unknown>();
  /** By their parent: those that choose among alternatives, and so decide what else must or may be there. */
  private readonly deciding = new Map<string, Unknown>();
  private readonly referent: Unknown | undefined;

  /** `findings` are all those of the object. */
  constructor(unknowns: readonly Unknown[], findings: readonly Finding[]) {
    const choices = new Set(findings.filter(isAboutChoice).flatMap(({ at }) => (isFieldSite(at) ? placeOf(at) : [])));
    for (const unknown of unknowns) {
      this.byPlace.set(placeOf(unknown), unknown);
      if (unknown.type === 'placeholder') this.byPlaceholder.set(unknown.placeholder, unknown);
      if (choices.has(placeOf(unknown))) this.deciding.set(formatPath(unknown.path.slice(0, -1)), unknown);
      for (const ancestor of ancestorsOf(unknown.path).map(formatPath)) {
        const others = this.byAncestor.get(ancestor);
        if (others) others.push(unknown);
        else this.byAncestor.set(ancestor, [unknown]);
      }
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
    return (
      lineage.map((path) => this.byPlace.get(placeOf({ path, isKey: true }))).find(Boolean) ??
      this.inside(finding, site) ??
      this.quotedIn(finding) ??
      this.decidingOn(finding, lineage) ??
      (finding.reason === 'notFound' ? this.referent : undefined)
    );
  }

  private inside({ rule, reason, help }: Finding, { path, isKey }: FieldSite): Unknown | undefined {
    const within = this.byAncestor.get(formatPath(path)) ?? [];
    if (rule === 'crd/failed-rule') return within.find((unknown) => mayRead(help, unknown.path.slice(path.length)));
    if (isKey || reason === 'forbidden' || path.length < 2) return undefined;
    return reason === 'required' ? within.find((unknown) => unknown.path.length === path.length + 1) : within[0];
  }

  private quotedIn({ message }: Finding): Unknown | undefined {
    return placeholdersIn(message)
      .map((placeholder) => this.byPlaceholder.get(placeholder))
      .find(Boolean);
  }

  private decidingOn({ reason }: Finding, lineage: readonly Path[]): Unknown | undefined {
    if (reason !== 'required' && reason !== 'forbidden') return undefined;
    return lineage
      .slice(0, 2)
      .map((path) => this.deciding.get(formatPath(path)))
      .find(Boolean);
  }
}

function isAboutChoice({ rule, reason, message }: Finding): boolean {
  return reason === 'unsupported' || rule.endsWith('/unknown-field') || STANDS_FOR_MORE.test(message);
}

function isReferent(path: Path): boolean {
  const [list, , ...rest] = path.slice(path.findLastIndex((step) => NAMED_LISTS.has(step)));
  return NAMED_LISTS.has(list) && rest.every((step) => step === 'name' || step === 'metadata');
}

/** Whether a CEL rule, which ends its finding's help, names the first field on the way to a value. */
function mayRead(help: string, [step]: Path): boolean {
  if (typeof step !== 'string' || !/^\w+$/.test(step) || help.endsWith('….')) return true;
  return help.includes(step) || /\bself\b(?! is )(?!\.\w+\b(?!\())/.test(help);
}

/** The nearest first. */
function ancestorsOf(path: Path): Path[] {
  return path.map((_, index) => path.slice(0, path.length - 1 - index));
}

function placeOf({ path, isKey }: { readonly path: Path; readonly isKey?: boolean }): string {
  return `${isKey ? 'key' : 'value'} ${formatPath(path)}`;
}
