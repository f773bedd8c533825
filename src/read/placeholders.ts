import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import {
  isSubstitutionDisabled,
  mayHoldPlaceholder,
  PLACEHOLDER_OR_ESCAPE,
  placeholderNotice,
  variableOf,
} from '../model/placeholder.ts';
import type { Resource, Span, Substitution } from '../model/resource.ts';
import { isSecretValue } from '../model/secrets.ts';
import { quote } from '../model/wording.ts';
import { disguise, reveal, revealText } from '../yaml/disguise.ts';
import { shift } from '../yaml/lines.ts';
import { positionsIn } from '../yaml/positions.ts';
import { LOST_OBJECT, readDocuments, type YamlDocument } from '../yaml/read.ts';
import {
  applyEdits,
  editsFor,
  type FluxEdits,
  fluxEditsFor,
  type Replacement,
  type SubstitutionFault,
  type SuppliedValues,
  traceBack,
} from './substitute.ts';

/** Its span and its findings are in the source, whatever was substituted. */
export interface FilledDocument extends YamlDocument {
  readonly substitution?: Substitution;
  /** Under Flux, the only variables that are still placeholders. Any other `${NAME}` is plain text. */
  readonly open?: FluxEdits['open'];
  readonly faults?: readonly PlacedFault[];
}

interface PlacedFault extends SubstitutionFault {
  /** In the document. */
  readonly path: Path;
  readonly written: string;
  readonly isInDoubt: boolean;
}

/** The documents of a file with the supplied values in place, and the other placeholders read as text. */
export function readFilled(file: string, text: string, supply: SuppliedValues): FilledDocument[] {
  if (!mayHoldPlaceholder(text) && !(supply.flux?.variables && text.includes('$$'))) return readDocuments(file, text);
  const isPlainText = supply.flux && !supply.flux.variables && !supply.dollar && !text.includes('{{');
  return (isPlainText ? readDocuments : readLeniently)(file, text).flatMap((document) =>
    fill(file, text, document, supply),
  );
}

export function hasSopsMetadata(object: Json): boolean {
  return typeof valueAt(object, ['sops', 'mac']) === 'string';
}

/** Whether the parser failed or stopped early. Two objects with no `---` between them have no value, yet they parse. */
export function isUnreadable({ value, findings }: YamlDocument): boolean {
  if (findings.some(({ rule }) => rule === LOST_OBJECT)) return value !== undefined;
  return value === undefined || findings.some(({ rule }) => rule === 'yaml/lost-document');
}

function readLeniently(file: string, text: string): YamlDocument[] {
  const strict = readDocuments(file, text);
  if (!strict.some(isUnreadable)) return strict;
  const lenient = new Map(readDocuments(file, disguise(text)).map((document) => [document.span.start, document]));
  return strict.map((document) => {
    const other = isUnreadable(document) ? lenient.get(document.span.start) : undefined;
    if (!other) return document;
    const findings = other.findings.map((finding) => ({ ...finding, message: revealText(finding.message) }));
    if (other.value === undefined || isUnreadable(other)) return { ...other, findings };
    return { ...other, value: reveal(other.value), findings: [...findings, ...notYetYaml(file, text, document)] };
  });
}

/** kubectl cannot read the document as it stands, which must not pass in silence. */
function notYetYaml(file: string, text: string, document: YamlDocument): Finding[] {
  const { span } = document;
  const source = text.slice(span.start, span.end);
  const placeholders = spansOf(source, PLACEHOLDER_OR_ESCAPE).filter(({ start }) => !source.startsWith('$$', start));
  const blamed = placeholders.find(({ end }) => end > faultOffsetIn(document)) ?? placeholders.at(-1);
  if (!blamed) return [];
  const wording = placeholderNotice(source.slice(blamed.start, blamed.end));
  const at = { file, span: shift(blamed, span.start) };
  return [{ rule: 'gate/unresolved-placeholder', reason: 'notFound', ...wording, at }];
}

/** Where the parser stopped, counted from the document's start. */
export function faultOffsetIn({ span, findings }: YamlDocument): number {
  const at = findings.at(-1)?.at;
  return ((at && !isFieldSite(at) && at.span?.start) || span.start) - span.start;
}

function fill(file: string, text: string, document: YamlDocument, supply: SuppliedValues): FilledDocument[] {
  const { span, value = null } = document;
  // Any change would break the checksum that SOPS keeps over the whole document.
  if ((!supply.dollar && !supply.braces && !supply.flux) || hasSopsMetadata(value)) return [document];
  const source = text.slice(span.start, span.end);
  const isDisabled = isSubstitutionDisabled(value);
  const flux = isDisabled ? undefined : substituteAsFlux(text, document, supply);
  const edits = flux?.edits ?? editsFor(source, isDisabled ? { braces: supply.braces } : supply);
  const ofFlux = { open: flux?.open, faults: flux?.faults };
  if (edits.length === 0) return [{ ...document, ...ofFlux }];
  const filled = applyEdits(source, edits);
  const values = new Map(edits.map((edit) => [edit.placeholder, edit.value]));
  values.delete('$$');
  const before = isJsonObject(value) ? value : {};
  return readLeniently(file, filled).map((result) => ({
    span,
    value: result.value,
    findings: result.findings.map((finding) => inSource(finding, edits, span)),
    substitution: { text: filled, document: result.span, before, values },
    ...ofFlux,
  }));
}

function substituteAsFlux(
  text: string,
  { span, value = null }: YamlDocument,
  supply: SuppliedValues,
): (FluxEdits & { readonly faults: readonly PlacedFault[] }) | undefined {
  const { flux } = supply;
  if (!flux) return undefined;
  const source = text.slice(span.start, span.end);
  let positions: ReturnType<typeof positionsIn> | undefined;
  const spanOf = (path: Path, isKey?: boolean): Span => {
    positions ??= positionsIn(text, span);
    const position = positions(path);
    return shift((isKey && position.key) || position.value, -span.start);
  };
  const untouched = flux.setLater.filter((path) => valueAt(value, path) !== undefined).map((path) => spanOf(path));
  const result = fluxEditsFor(source, supply, flux, untouched);
  const places: { path: Path; span: Span }[] = [];
  if (result.faults.length > 0)
    visitTexts(value, [], (written, path, isKey) => {
      if (written.includes('${')) places.push({ path: [...path], span: spanOf(path, isKey) });
    });
  const faults = result.faults.map((fault) => {
    const { start, end } = fault.span;
    const path = places.find((place) => place.span.start <= start && start < place.span.end)?.path ?? [];
    return { ...fault, path, written: source.slice(start, end), isInDoubt: flux.isInDoubt };
  });
  return { ...result, faults };
}

/** What Flux's substitution finds wrong with an object. Each variable is reported once for each field. */
export function substitutionFindings(resource: Resource, { faults = [] }: FilledDocument): Finding[] {
  const distinct = new Map(faults.toReversed().map((fault) => [JSON.stringify([fault.path, fault.name]), fault]));
  return [...distinct.values()].toReversed().map(({ path, name, written, isInDoubt }): Finding => {
    const common = { at: { resource, path }, substring: written };
    const isSecret = isSecretValue(resource.id, path) || (resource.id.kind !== 'ConfigMap' && path.some(isDataKey));
    const otherwise =
      'write $$ for its $, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.';
    if (name !== undefined) {
      const what = isSecret ? 'a variable in this value' : `the variable ${name}`;
      const message = `${what} is not set: kustomize-controller fails on that from 1.9, and empties it before`;
      const help = `Give it a value under postBuild, or a default. If it is not meant for Flux, ${otherwise}`;
      return { ...common, rule: 'flux/unset-variable', reason: 'notFound', message, help };
    }
    // Only the start is shown, since the rest may be a default that is secret.
    const what = isSecret
      ? 'an expression in this value'
      : `what starts with ${quote(/^..\w*.?/su.exec(written)?.[0] ?? written)}`;
    return {
      ...common,
      rule: 'flux/bad-substitution',
      reason: 'invalid',
      ...(isInDoubt && { severity: 'warning' }),
      message: `Flux cannot parse ${what} as a variable, and then applies nothing`,
      help: `Correct it. If it is not meant for Flux, ${otherwise}`,
    };
  });
}

/** Another kind may carry a whole Secret. */
function isDataKey(step: string | number): boolean {
  return step === 'data' || step === 'stringData';
}

function inSource(finding: Finding, edits: readonly Replacement[], document: Span): Finding {
  const trace = (site: Site): { at: Site; edit?: Replacement } => {
    if (isFieldSite(site) || !site.span) return { at: site };
    const { span, edit } = traceBack(site.span, edits);
    return { at: { ...site, span: shift(span, document.start) }, edit };
  };
  const { at, edit } = trace(finding.at);
  const related = finding.related?.map((other) => ({ ...other, at: trace(other.at).at }));
  if (!edit || finding.rule === 'gate/unresolved-placeholder') return { ...finding, at, related };
  // A quoted word would be a piece of the value, which may be a Secret's.
  const message = finding.message.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) =>
    /[\p{L}\p{N}]/u.test(quoted) ? '(hidden)' : quoted,
  );
  return {
    ...finding,
    at,
    related,
    substring: edit.placeholder,
    message: `with the value of ${variableOf(edit.placeholder)} in place, ${message}`,
  };
}

export function visitTexts(
  value: Json,
  path: (string | number)[],
  visit: (text: string, path: Path, isKey: boolean) => void,
): void {
  if (typeof value === 'string') visit(value, path, false);
  if (typeof value !== 'object' || value === null) return;
  for (const [step, member] of isJsonArray(value) ? value.entries() : Object.entries(value)) {
    path.push(step);
    if (typeof step === 'string') visit(step, path, true);
    visitTexts(member, path, visit);
    path.pop();
  }
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));
}
