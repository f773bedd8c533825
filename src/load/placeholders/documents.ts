import { type Finding, isFieldSite, type Site } from '../../model/finding.ts';
import { isJsonObject, type Json } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { mayHoldPlaceholder, PLACEHOLDER_OR_ESCAPE, unresolvedWording, variableOf } from '../../model/placeholder.ts';
import type { Span, Substitution } from '../../model/resource.ts';
import { disguise, reveal, revealText } from '../../yaml/disguise.ts';
import { shift } from '../../yaml/lines.ts';
import { LOST_OBJECT, readDocuments, type YamlDocument } from '../../yaml/read.ts';
import { applyEdits, type Edit, editsFor, type Supply, traceBack } from './substitute.ts';

/** Its span and its findings are in the source, whatever was substituted. */
export interface FilledDocument extends YamlDocument {
  readonly substitution?: Substitution;
}

const FLUX_SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

/** The documents of a file with the supplied values in place, and the other placeholders read as text. */
export function readFilled(file: string, text: string, supply: Supply): FilledDocument[] {
  if (!mayHoldPlaceholder(text)) return readDocuments(file, text);
  return readLeniently(file, text).flatMap((document) => fill(file, text, document, supply));
}

export function isSubstitutionDisabled(object: Json): boolean {
  return ['annotations', 'labels'].some((map) => valueAt(object, ['metadata', map, FLUX_SWITCH]) === 'disabled');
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
function notYetYaml(file: string, text: string, { span, findings }: YamlDocument): Finding[] {
  const at = findings.at(-1)?.at;
  const fault = (at && !isFieldSite(at) && at.span?.start) || span.start;
  const matches = [...text.slice(span.start, span.end).matchAll(PLACEHOLDER_OR_ESCAPE)]
    .map(({ 0: placeholder, index }) => ({
      placeholder,
      span: shift({ start: index, end: index + placeholder.length }, span.start),
    }))
    .filter(({ placeholder }) => placeholder !== '$$');
  const blamed = matches.find((match) => match.span.end > fault) ?? matches.at(-1);
  if (!blamed) return [];
  const wording = unresolvedWording(blamed.placeholder);
  return [{ rule: 'gate/unresolved-placeholder', reason: 'notFound', ...wording, at: { file, span: blamed.span } }];
}

function fill(file: string, text: string, document: YamlDocument, supply: Supply): FilledDocument[] {
  const { span, value = null } = document;
  // Any change would break the checksum that SOPS keeps over the whole document.
  if ((!supply.dollar && !supply.braces) || hasSopsMetadata(value)) return [document];
  const source = text.slice(span.start, span.end);
  const edits = editsFor(source, isSubstitutionDisabled(value) ? { braces: supply.braces } : supply);
  if (edits.length === 0) return [document];
  const filled = applyEdits(source, edits);
  const values = new Map(edits.map((edit) => [edit.placeholder, edit.value]));
  values.delete('$$');
  const before = isJsonObject(value) ? value : {};
  return readLeniently(file, filled).map((result) => ({
    span,
    value: result.value,
    findings: result.findings.map((finding) => inSource(finding, edits, span)),
    substitution: { text: filled, document: result.span, before, values },
  }));
}

function inSource(finding: Finding, edits: readonly Edit[], document: Span): Finding {
  const trace = (site: Site): { at: Site; edit?: Edit } => {
    if (isFieldSite(site) || !site.span) return { at: site };
    const { span, edit } = traceBack(site.span, edits);
    return { at: { ...site, span: shift(span, document.start) }, edit };
  };
  const { at, edit } = trace(finding.at);
  const related = finding.related?.map((other) => ({ ...other, at: trace(other.at).at }));
  if (!edit || finding.rule === 'gate/unresolved-placeholder') return { ...finding, at, related };
  // The key would be a piece of the value, which may be a Secret's.
  const message = finding.message.replace(/key ".*"/, 'a key');
  return { ...finding, at, related, message: `with the value of ${variableOf(edit.placeholder)} in place, ${message}` };
}
