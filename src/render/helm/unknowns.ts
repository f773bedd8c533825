import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { placeholdersIn } from '../../model/placeholder.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, valueIn } from './chart.ts';
import type { HelmInput } from './command.ts';

/** What a chart can fail for want of, as phrases for the user. */
const LOOKUP = 'what lookup finds in the cluster';
const VARIABLE = 'a variable that has no value';
const CIPHERTEXT = 'an encrypted value';

const ACTION = /\{\{-?\s*(?:\/\*.*?\*\/\s*-?|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?))\}\}/gs;
const STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/g;
const OPENS_BLOCK = /^(?:if|with|range|define|block)\b/;
const ASSIGNMENT = /(\$\w+)\s*(:?=)/;
const TEMPLATE_CALL = /\b(?:include|template)\s+"([^"]+)"/g;
const DEMAND = /(?<![\w.$])(?:fail|required)\b/;

/** Where and how a template stopped Helm. */
export interface TemplateFailure {
  readonly file: ChartFile;
  readonly line: number;
  /** The text of the `fail` or `required` that stopped it. Helm then names the outermost `include`, and not that call. */
  readonly demand?: string;
  /** The field that was read from something that is not set. */
  readonly field?: string;
}

/** One `{{ }}`, with what it rests on that only a deployment knows. */
interface TemplateAction {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly lastLine: number;
  /** The `define` that it is part of. */
  readonly definition?: string;
  /** For what it computes. */
  readonly unknown?: string;
  /** For whether it runs. */
  readonly unknownCondition?: string;
  readonly variables: ReadonlyMap<string, string | undefined>;
}

export function unknownInValue(value: Json | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (value.startsWith('ENC[')) return CIPHERTEXT;
  return placeholdersIn(value).length > 0 ? VARIABLE : undefined;
}

/** What the gate cannot have and the failing action rests on. Undefined where it would fail in a cluster too. */
export function unknownBehind({ file, line, demand, field }: TemplateFailure, input: HelmInput): string | undefined {
  const actions = actionsOfChart(input);
  const onLine = actions.get(file)?.filter((action) => action.line <= line && line <= action.lastLine) ?? [];
  if (field !== undefined) return firstOf(onLine, (action) => unknownHolder(action, field));
  if (demand === undefined) return firstOf(onLine, ({ unknown }) => unknown);
  const isCall = ({ text }: TemplateAction): boolean => DEMAND.test(text.replace(STRING, ''));
  const quotesDemand = ({ text }: TemplateAction): boolean => text.includes(JSON.stringify(demand));
  const [calls = []] = [
    onLine.filter(isCall).filter(quotesDemand),
    onLine.filter(isCall),
    [...actions.values()].flat().filter(isCall).filter(quotesDemand),
    onLine,
  ].filter((found) => found.length > 0);
  return firstOf(calls, ({ unknown, unknownCondition }) => unknown ?? unknownCondition);
}

/** A template that prints nothing, and still defines what others include. Undefined if it changes values for them. */
export function silenced(file: ChartFile): ChartFile | undefined {
  const text = decodeText(file.bytes);
  const actions = actionsOfText(text, () => undefined);
  const mutates = /(?<![\w.$])(?:set|unset|merge\w*|mustMerge\w*)\s+\$?\./;
  if (actions.some((action) => action.definition === undefined && mutates.test(action.text))) return undefined;
  const kept = actions.filter(({ definition }) => definition !== undefined);
  let result = '';
  let position = 0;
  for (const { start, end, text: action } of kept) {
    // Lines keep their numbers, for any later error in a definition.
    const between = text.slice(position, start);
    const breaks = between.replace(/[^\n]/g, '');
    result += (/^define\b/.test(action) ? `{{/*${breaks}*/}}` : between) + text.slice(start, end);
    position = end;
  }
  return { ...file, bytes: Buffer.from(result) };
}

/** Only a lookup can leave a parent unset: a variable or ciphertext is still a value. */
function unknownHolder({ text, unknown, variables }: TemplateAction, field: string): string | undefined {
  const holders = text.matchAll(new RegExp(`(\\)|\\$\\w+)(?:\\.\\w+)*\\.${field}\\b`, 'g'));
  return [...holders].some(([, holder = '']) => (holder === ')' ? unknown : variables.get(holder)) === LOOKUP)
    ? LOOKUP
    : undefined;
}

function actionsOfChart({ tree, values, unit }: HelmInput): Map<ChartFile, TemplateAction[]> {
  const layers = [...tree.files.filter(({ path }) => path === 'values.yaml'), ...values].map((one) => valueIn(one, []));
  const unknownValues = new Map([...layers, unit.set].flatMap((layer) => leavesOf(layer, '')));
  for (const [path, unknown] of unknownValues) if (!unknown) unknownValues.delete(path);
  const definitions = new Map<string, string>();
  const unknownIn = (text: string): string | undefined => {
    const code = text.replace(STRING, '""');
    if (/(?<![\w.$])lookup\b/.test(code)) return LOOKUP;
    // A chain that does not start at .Values may start anywhere below it.
    const isRead = (path: string): boolean =>
      (code.match(/(?:\.\w+)+/g) ?? []).some((chain) => {
        const below = chain.replace(/^.*\.Values(?=\.)/, '');
        return (below === chain ? path.endsWith(chain) : path === below) || below.startsWith(`${path}.`);
      });
    return (
      firstOf([...text.matchAll(TEMPLATE_CALL)], ([, name = '']) => definitions.get(name)) ??
      firstOf([...unknownValues], ([path, unknown]) => (isRead(path) ? unknown : undefined))
    );
  };
  const templates = tree.files.filter(({ path }) => /(?:^|\/)templates\//.test(path));
  // Each round carries what is unknown through one more level of `include`.
  for (;;) {
    const known = definitions.size;
    const actions = new Map(templates.map((file) => [file, actionsOfText(decodeText(file.bytes), unknownIn)]));
    for (const { definition, unknown } of [...actions.values()].flat())
      if (definition !== undefined && unknown) definitions.set(definition, unknown);
    if (definitions.size === known) return actions;
  }
}

/** Each value's path of keys, such as `.image.tag`. A list counts as one value. */
function leavesOf(value: Json | undefined, path: string): [string, string | undefined][] {
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, member]) => leavesOf(member, `${path}.${key}`));
  return [[path, isJsonArray(value) ? firstOf(value, unknownInValue) : unknownInValue(value)]];
}

/** Reads a template from top to bottom, and carries what is unknown through its variables and conditions. */
function actionsOfText(source: string, unknownIn: (text: string) => string | undefined): TemplateAction[] {
  const actions: TemplateAction[] = [];
  const blocks: { unknown?: string; definition?: string }[] = [];
  let variables = new Map<string, string | undefined>();
  let line = 1;
  let position = 0;
  for (const { 0: whole, 1: text = '', index: start } of source.matchAll(ACTION)) {
    line += source.slice(position, start).split('\n').length - 1;
    position = start;
    const [assigning = '', name, operator] = ASSIGNMENT.exec(text.replace(STRING, '""')) ?? [];
    const read = text.replace(assigning, '').match(/\$\w+/g) ?? [];
    const unknown = unknownIn(text) ?? firstOf(read, (variable) => variables.get(variable));
    const unknownCondition = firstOf(blocks, (block) => block.unknown);
    if (OPENS_BLOCK.test(text)) blocks.push({ unknown, definition: /^define\s+["`](.*?)["`]/.exec(text)?.[1] });
    const [block, definition] = [blocks.at(-1), blocks[0]?.definition];
    if (block && /^else\b/.test(text)) block.unknown ??= unknown;
    if (/^end\b/.test(text)) blocks.pop();
    const lastLine = line + whole.split('\n').length - 1;
    actions.push({
      text,
      start,
      end: start + whole.length,
      line,
      lastLine,
      definition,
      unknown,
      unknownCondition,
      variables,
    });
    if (name)
      variables = new Map(variables).set(
        name,
        operator === '=' ? (unknown ?? unknownCondition ?? variables.get(name)) : unknown,
      );
  }
  return actions;
}

function firstOf<T>(items: readonly T[], unknownOf: (item: T) => string | undefined): string | undefined {
  return items.map(unknownOf).find((unknown) => unknown !== undefined);
}
