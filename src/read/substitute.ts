import { ownValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { PLACEHOLDER_OR_ESCAPE, variableOf } from '../model/placeholder.ts';
import type { Span } from '../model/resource.ts';
import { type Expansion, expansionsIn, isVariableName, MOST_SUBSTITUTED, type VariableLookup } from './envsubst.ts';

export type PlaceholderValues = Readonly<Record<string, string>>;

/** The values for each syntax. Without `dollar`, even an escape stays as it is. */
export interface SuppliedValues {
  readonly dollar?: PlaceholderValues;
  readonly braces?: PlaceholderValues;
  /** Flux decides what becomes of `${NAME}`, and `dollar` only gives what the files do not. */
  readonly flux?: PostBuild;
}

/** What a Flux Kustomization does with `${NAME}` in its objects. */
export interface PostBuild {
  /** Undefined where Flux substitutes nothing. */
  readonly variables: PlaceholderValues | undefined;
  /** The variables whose values only the cluster has. */
  readonly elsewhere: readonly string[];
  /** The cluster may have any other variable too. */
  readonly isOpen: boolean;
  /** Flux may not substitute at all. */
  readonly isInDoubt: boolean;
  /** Its source is an artifact, in which an earlier step may have filled in the config file's variables. */
  readonly isPreprocessed: boolean;
  /** The fields that `commonMetadata` sets, which it does after substitution. */
  readonly setLater: readonly Path[];
}

/** What Flux makes of one document. */
export interface FluxEdits {
  readonly edits: readonly Replacement[];
  /** The variables that stay placeholders. Undefined where all do. */
  readonly open: ReadonlySet<string> | undefined;
  readonly faults: readonly SubstitutionFault[];
}

/** A variable without a value or, with no `name`, an expression that Flux cannot parse. */
export interface SubstitutionFault {
  readonly span: Span;
  readonly name?: string;
}

export interface Replacement {
  readonly placeholder: string;
  readonly value: string;
  /** In the source. */
  readonly span: Span;
}

export function supplyOf(configured: PlaceholderValues = {}, flux?: PostBuild): SuppliedValues {
  return Object.keys(configured).length === 0 ? { flux } : { dollar: configured, braces: configured, flux };
}

/** Flux reads the whole text of a document, whatever its YAML means. The spans in `untouched` stay as they are. */
export function fluxEditsFor(
  text: string,
  supply: SuppliedValues,
  flux: PostBuild,
  untouched: readonly Span[],
): FluxEdits {
  const { variables, elsewhere, isOpen, isPreprocessed } = flux;
  const isElsewhere = (name: string): boolean => elsewhere.includes(name) || (isOpen && isVariableName(name));
  const configured = Object.fromEntries(
    Object.entries(supply.dollar ?? {}).filter(([name]) => isPreprocessed || isElsewhere(name)),
  );
  if (!variables) {
    const edits = editsFor(text, { ...supply, dollar: configured }).filter(({ placeholder }) => placeholder !== '$$');
    return { edits, open: new Set(elsewhere), faults: [] };
  }
  const lookup: VariableLookup = (name) =>
    ownValue(variables, name) ?? ownValue(configured, name) ?? (isElsewhere(name) ? undefined : null);
  const blanked = untouched.reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    text,
  );
  const found = expansionsIn(blanked, lookup);
  if ('faultAt' in found) {
    const [written = ''] = /^[^\s}]*\}?/.exec(text.slice(found.faultAt)) ?? [];
    return {
      edits: [],
      open: undefined,
      faults: [{ span: { start: found.faultAt, end: found.faultAt + written.length } }],
    };
  }
  const editOf = ({ span, value }: Expansion): Replacement[] =>
    value === undefined ? [] : [{ placeholder: text.slice(span.start, span.end), value, span }];
  const own = found.all.flatMap(editOf);
  const others = editsFor(text, { braces: supply.braces }).filter(({ span }) =>
    own.every((edit) => edit.span.end <= span.start || span.end <= edit.span.start),
  );
  const open = found.all.flatMap(({ value, names }) => (value === undefined ? names : []));
  return {
    edits: [...own, ...others].sort((left, right) => left.span.start - right.span.start),
    open: new Set([...open, ...(untouched.length > 0 ? elsewhere : [])]),
    faults: found.all.flatMap(({ span, unset }) => unset.map((name) => ({ span, name }))),
  };
}

/** What to replace in one document, in order. */
export function editsFor(text: string, { dollar, braces = {} }: SuppliedValues): Replacement[] {
  const edits: Replacement[] = [];
  let isComplete = dollar !== undefined;
  let room = MOST_SUBSTITUTED;
  for (const { 0: placeholder, index: start } of text.matchAll(PLACEHOLDER_OR_ESCAPE)) {
    const span = { start, end: start + placeholder.length };
    let value: string | undefined;
    if (placeholder === '$$') {
      value = /^\$?\{/.test(text.slice(span.end, span.end + 2)) ? '$' : undefined;
    } else if (placeholder.startsWith('{{')) {
      value = mlpValue(ownValue(braces, variableOf(placeholder)), text[start - 1] === '"' && text[span.end] === '"');
    } else {
      value = dollar && expand(placeholder, dollar);
      isComplete &&= value !== undefined;
    }
    if (value !== undefined) edits.push({ placeholder, value, span });
    room -= value?.length ?? 0;
    if (room < 0) break;
  }
  // A document that must go through substitution again still needs its escapes.
  return isComplete ? edits : edits.filter(({ placeholder }) => placeholder !== '$$');
}

export function applyEdits(text: string, edits: readonly Replacement[]): string {
  const parts = edits.map(({ value, span }, index) => text.slice(edits[index - 1]?.span.end ?? 0, span.start) + value);
  return parts.join('') + text.slice(edits.at(-1)?.span.end ?? 0);
}

/** Where a span of the edited text was in the source, and the edit in whose value it starts. */
export function traceBack({ start, end }: Span, edits: readonly Replacement[]): { span: Span; edit?: Replacement } {
  let growth = 0;
  for (const edit of edits) {
    if (start < edit.span.start + growth) break;
    if (start < edit.span.start + growth + edit.value.length) return { span: edit.span, edit };
    growth += edit.value.length - edit.placeholder.length;
  }
  return { span: { start: start - growth, end: end - growth } };
}

function mlpValue(value: string | undefined, isQuoted: boolean): string | undefined {
  return (isQuoted ? value?.replaceAll('"', '\\"') : value)?.replaceAll('\n', '\\n');
}

/** Undefined without a value. A default is no value while the cluster may hold one that the files do not show. */
function expand(placeholder: string, variables: PlaceholderValues): string | undefined {
  const found = expansionsIn(placeholder, (name) => ownValue(variables, name));
  const [only] = 'all' in found ? found.all : [];
  return only?.span.end === placeholder.length ? only.value : undefined;
}
