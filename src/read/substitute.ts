import { ownValue } from '../model/json.ts';
import { PLACEHOLDER_OR_ESCAPE, variableOf } from '../model/placeholder.ts';
import type { Span } from '../model/resource.ts';

export type PlaceholderValues = Readonly<Record<string, string>>;

/** The values for each syntax. Without `dollar`, even an escape stays as it is. */
export interface SuppliedValues {
  readonly dollar?: PlaceholderValues;
  readonly braces?: PlaceholderValues;
  /** The cluster has no other variables, so a default holds. */
  readonly takesDefaults?: boolean;
}

export interface Replacement {
  readonly placeholder: string;
  readonly value: string;
  /** In the source. */
  readonly span: Span;
}

/** `flux` is a Flux Kustomization's own. Flux knows only `${NAME}`, and drops a value's line breaks. */
export function supplyOf(
  configured: PlaceholderValues = {},
  flux?: PlaceholderValues,
  takesDefaults?: boolean,
): SuppliedValues {
  if (!flux && Object.keys(configured).length === 0) return {};
  const inline = Object.entries(flux ?? {}).map(([name, value]) => [name, value.replaceAll('\n', '')]);
  return { dollar: { ...configured, ...Object.fromEntries(inline) }, braces: configured, takesDefaults };
}

/** What to replace in one document, in order. */
export function editsFor(text: string, { dollar, braces = {}, takesDefaults = false }: SuppliedValues): Replacement[] {
  const edits: Replacement[] = [];
  let isComplete = dollar !== undefined;
  for (const { 0: placeholder, index: start } of text.matchAll(PLACEHOLDER_OR_ESCAPE)) {
    const span = { start, end: start + placeholder.length };
    let value: string | undefined;
    if (placeholder === '$$') {
      value = /^\$?\{/.test(text.slice(span.end, span.end + 2)) ? '$' : undefined;
    } else if (placeholder.startsWith('{{')) {
      value = mlpValue(ownValue(braces, variableOf(placeholder)), text[start - 1] === '"' && text[span.end] === '"');
    } else {
      value = dollar && expand(placeholder, dollar, takesDefaults);
      isComplete &&= value !== undefined;
    }
    if (value !== undefined) edits.push({ placeholder, value, span });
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
function expand(placeholder: string, variables: PlaceholderValues, takesDefaults: boolean): string | undefined {
  const [, name = '', operator = '', operand = ''] = /^\$\{(\w+)(:?[=-]|\/\/?|\^\^|,,)?(.*)\}$/.exec(placeholder) ?? [];
  const value = ownValue(variables, name) ?? (takesDefaults && /[=-]/.test(operator) ? '' : undefined);
  if (value === undefined) return undefined;
  if (/[=-]/.test(operator)) return value || (operand.includes('${') ? undefined : operand);
  if (operator.startsWith('/')) {
    const [, from, to = ''] = /^([^#%/\\$*?[][^/\\$*?[]*)\/([^\\$]*)$/.exec(operand) ?? [];
    if (from === undefined) return undefined;
    return operator === '/' ? value.replace(from, to) : value.replaceAll(from, to);
  }
  if (operand !== '') return undefined;
  if (operator === '') return value;
  return operator === '^^' ? value.toUpperCase() : value.toLowerCase();
}
