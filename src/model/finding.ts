import type { NullDispute } from './deployer.ts';
import { formatPath, type Path } from './path.ts';
import type { Resource, Span } from './resource.ts';

export const SEVERITIES = ['error', 'warning', 'notice'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The API server's own vocabulary for what is wrong with a field. */
export const REASONS = ['required', 'invalid', 'unsupported', 'duplicate', 'forbidden', 'notFound', 'tooLong'] as const;
export type Reason = (typeof REASONS)[number];

/** A field of an object. The path may lead to a field that was not written. */
export interface FieldSite {
  readonly resource: Resource;
  readonly path: Path;
  /** The finding is about the key, not its value. */
  readonly isKey?: boolean;
}

/** Text that gave no object, or a whole file where there is no span. */
export interface TextSite {
  readonly file: string;
  readonly span?: Span;
}

export type Site = FieldSite | TextSite;

export interface Related {
  readonly at: Site;
  readonly message: string;
}

export interface TypeMismatch {
  readonly expected: 'boolean' | 'integer' | 'collection' | 'other';
  /** A pair of quotes is too many or too few. */
  readonly isAboutQuotes: boolean;
}

export interface Finding {
  readonly rule: string;
  /** Another rule that this one speaks of. Turning that off turns this off. */
  readonly about?: string;
  readonly reason: Reason;
  /** It replaces the rule's own severity. The user's choice still wins. */
  readonly severity?: Severity;
  /** What is wrong, with the value. No capital at the start and no full stop. */
  readonly message: string;
  /** What to change, as a sentence. */
  readonly help: string;
  readonly at: Site;
  /** The text at fault within a value, which may have many lines. */
  readonly substring?: string;
  /** How often that text comes earlier in the value. */
  readonly repeats?: number;
  readonly related?: readonly Related[];
  /** The fields that it depends on, other than those that it points to. If one is not known yet, it may not hold. */
  readonly restsOn?: readonly FieldSite[];
  /** It comes from a schema that may not be the cluster's. */
  readonly isFromGuessedSchema?: boolean;
  /** The target's deployer is known to refuse it, where another would not. */
  readonly isRefusedByDeployer?: boolean;
  /** It holds only under the deployers that treat a null in this way. */
  readonly nullDispute?: NullDispute;
  /** No release is stated, and only some of those that the cluster may have refuse it. */
  readonly isReleaseDependent?: boolean;
  /** It is told once for many objects, on the first of them. This names what they share, such as their kind. */
  readonly toldOnceFor?: string;
  /** It speaks of every object, and so of any that a change adds or edits. */
  readonly isAboutAll?: boolean;
  /** It is set for a value of the wrong type. */
  readonly mismatch?: TypeMismatch;
  /** For a key that is written twice: where it is in its document. */
  readonly keyPath?: Path;
  /** For a misspelt or misplaced key: where it was meant to be. Faults that only follow from its absence stay quiet. */
  readonly intended?: Path;
  /** The key that must move, where that is not the one at fault but one that took it in. */
  readonly misplaced?: Path;
  /** For a warning: an error at this path is the same fault, and takes over its explanation. */
  readonly explains?: Path;
  /** It is set only where there is one safe edit. */
  readonly remedy?: Remedy;
  /** A download failed through no fault of the files. After a `transient` failure, the next run may fare better. */
  readonly outage?: 'transient' | 'lasting';
  /** For a chart's failure: the value that is wrong or lacking. With `isPlaced`, `at` is where it is written. */
  readonly helmValue?: { readonly path: Path; readonly isKey: boolean; readonly isPlaced?: boolean };
  /** For a chart's failure: a value that the template reads is not set. */
  readonly lacksValue?: boolean;
  /** For what was not built: why, as a phrase. */
  readonly cause?: string;
  /** For a value that its chart does not read: its key, its values file if it has one, and whether the base read it. */
  readonly unread?: {
    readonly path: Path;
    readonly file?: string;
    readonly isMisspelt: boolean;
    readonly wasRead?: boolean;
  };
  /** For a chart's failure: it rests on `.Capabilities.APIVersions`. */
  readonly asksForApi?: boolean;
  /** The API groups that a chart needs, and that the gate took the cluster to have. */
  readonly assumedGroups?: readonly string[];
  /** The one target that it holds for. Otherwise it holds for all that have its file. */
  readonly target?: string;
}

/** The rule of a bug in the gate. No setting and no comment may let it pass. */
export const INTERNAL_ERROR = 'gate/internal-error';

export function isFieldSite(site: Site): site is FieldSite {
  return 'resource' in site;
}

/** Text that gave no object has the empty path. */
export function pathOfSite(site: Site): Path {
  return isFieldSite(site) ? site.path : [];
}

/** Names a site within its object. A field's key and its value have different names. */
export function siteKey({ path, isKey }: Omit<FieldSite, 'resource'>): string {
  return `${isKey ? 'key' : 'value'} ${formatPath(path)}`;
}

/** Where a finding points: its own site, then the related ones. */
export function sitesOf({ at, related = [] }: Finding): Site[] {
  return [at, ...related.map((other) => other.at)];
}

export function fileOf(site: Site): string {
  return isFieldSite(site) ? site.resource.origin.file : site.file;
}

/** What would mend a finding at its own site: the key if the site is one, otherwise the value. */
export type Remedy =
  { readonly type: 'replace'; readonly from: string; readonly to: string } | { readonly type: 'quote' };

export function replacing(from: string, to: string | undefined): Remedy | undefined {
  return to === undefined ? undefined : { type: 'replace', from, to };
}

/** The remedy for a word that differs from exactly one of the choices, and only in letter case. */
export function recasing(word: string, choices: readonly string[]): Remedy | undefined {
  const lower = word.toLowerCase();
  const [meant, other] = new Set(choices.filter((choice) => choice.toLowerCase() === lower));
  return other === undefined && meant !== word ? replacing(word, meant) : undefined;
}
