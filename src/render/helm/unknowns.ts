import { isJsonArray, isJsonObject, type Json, parseJson } from '../../model/json.ts';
import { placeholdersIn } from '../../model/placeholder.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, valueIn } from './chart.ts';
import type { HelmInput } from './command.ts';
import type { ValueSteps } from './values.ts';

/** What a chart can fail for want of, as phrases for the user. */
const LOOKUP = 'what lookup finds in the cluster';
/** At the first install, such a lookup finds nothing in the cluster either. */
const OWN_LOOKUP = 'what lookup finds of an earlier install';
const VARIABLE = 'a variable that has no value';
const CIPHERTEXT = 'an encrypted value';

/** Braces in its strings do not end it. */
export const ACTION: RegExp = /\{\{-?\s*(?:\/\*.*?\*\/\s*-?|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?))\}\}/gs;
const STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/g;
const OPENS_BLOCK = /^(?:if|with|range|define|block)\b/;
const ASSIGNMENT = /(\$\w+)\s*(:?=)/;
const TEMPLATE_CALL = /\b(?:include|template)\s+"([^"]+)"/g;
const LOOKUP_CALL = /(?<![\w.$])lookup\b(?:\s+\S+\s+"(\w+)"\s+("[^"]*"|\([^)]*\)|\S+)\s+(?:"([^"]*)")?)?/g;
const CHAIN = /(?<![\w.$)])(?:\$\w*(?:\.\w+)*|(?:\.\w+)+|\.)/g;
const FORMAT_VERB = /%[-+#\d.]*[a-z]/;
const DEMAND = /(?<![\w.$])(?:fail|required)\b/;

const APIS = '.APIVersions';

type UnknownTest = (action: string) => string | undefined;

/** Where and how a template stopped Helm. */
interface TemplateFailure {
  readonly file: ChartFile;
  readonly line: number;
  /** The template that Helm was rendering. */
  readonly outer: { readonly file: ChartFile; readonly name: string };
  /** The part of the action that Helm quotes. */
  readonly step?: string;
  /** The text of the `fail` or `required` that stopped it. Helm then names the outermost `include`, and not that call. */
  readonly demand?: string;
  /** The field that was read from something that is not set. */
  readonly field?: string;
}

/** The action that stopped Helm. */
export interface FailingAction {
  readonly file: ChartFile;
  readonly line: number;
  /** What the gate cannot have and it rests on. Undefined where it would fail in a cluster too. */
  readonly unknown?: string;
  /** The steps below `.Values` to what it reads. */
  readonly reads: readonly ValueSteps[];
  /** The same for the conditions around it, from the innermost. */
  readonly conditions: readonly ValueSteps[];
  /** The text of the action that reads `.Capabilities.APIVersions`, where it rests on one. */
  readonly apiTest?: string;
}

/** An `if`, `with`, `range` or `define` that is open. */
interface OpenBlock {
  readonly definition?: string;
  readonly unknown?: string;
  readonly reads: readonly ValueSteps[];
  /** The value that `.` stands for. */
  readonly dot?: ValueSteps;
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
  readonly reads: readonly ValueSteps[];
  /** The blocks that decide whether it runs, from the outermost. */
  readonly blocks: readonly OpenBlock[];
  readonly variables: ReadonlyMap<string, string | undefined>;
}

export function unknownInValue(value: Json | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  if (value.startsWith('ENC[')) return CIPHERTEXT;
  return placeholdersIn(value).length > 0 ? VARIABLE : undefined;
}

export function failingActionOf(failure: TemplateFailure, input: HelmInput): FailingAction {
  const templates = input.tree.files.filter(({ path }) => /(?:^|\/)templates\//.test(path));
  const action = actionAmong(actionsOfChart(templates, unknownsOf(input, failure.outer)), failure);
  if (action.unknown || !templates.some(({ bytes }) => bytes.includes(APIS))) return action;
  const askers = actionsOfChart(templates, (text) => (text.includes(APIS) ? text : undefined));
  return { ...action, apiTest: actionAmong(askers, failure).unknown };
}

function actionAmong(ofChart: ReadonlyMap<ChartFile, TemplateAction[]>, failure: TemplateFailure): FailingAction {
  const { file, line, demand, field, step = '' } = failure;
  const actions = [...ofChart].flatMap(([file, all]) => all.map((one) => ({ ...one, file })));
  const onLine = actions.filter((action) => action.file === file && action.line <= line && line <= action.lastLine);
  const isCall = ({ text }: TemplateAction): boolean => DEMAND.test(text.replace(STRING, ''));
  const says = ({ text }: TemplateAction): boolean =>
    (text.match(STRING) ?? []).some((one) => gives(one, demand ?? ''));
  const [suspects = []] = (
    demand === undefined
      ? [onLine]
      : [onLine.filter(isCall).filter(says), onLine.filter(isCall), actions.filter(isCall).filter(says), onLine]
  ).filter((found) => found.length > 0);
  const unknown = firstOf(suspects, (action) => {
    if (field !== undefined) return unknownHolder(action, field);
    if (demand === undefined) return action.unknown;
    return (
      action.unknown ?? firstOf(action.blocks, (block) => (block.unknown === OWN_LOOKUP ? undefined : block.unknown))
    );
  });
  const action = suspects.find(({ text }) => text.includes(step)) ?? suspects[0];
  if (!action) return { file, line, reads: [], conditions: [] };
  // Of several values in one action, Helm may quote the one.
  const quoted = action.reads.filter((steps) => step.endsWith(`.${steps.at(-1)}`));
  const conditions = action.blocks.toReversed().flatMap(({ reads }) => reads);
  return {
    file: action.file,
    line: action.line,
    unknown,
    reads: quoted.length > 0 ? quoted : action.reads,
    conditions,
  };
}

/** Whether a Go string is a message, or a format that can give it. */
function gives(literal: string, message: string): boolean {
  const text = literal.startsWith('`') ? literal.slice(1, -1) : (parseJson(literal) ?? '');
  if (typeof text !== 'string' || text === message) return text === message;
  const parts = text.split(FORMAT_VERB);
  return parts.length > 1 && /\w{4}/.test(parts.join(' ')) && parts.every((part) => message.includes(part.trim()));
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
  const all = Array.from(holders, ([, holder = '']) => (holder === ')' ? unknown : variables.get(holder)));
  return all.find((one) => one === LOOKUP || one === OWN_LOOKUP);
}

/** Tells what an action reads by itself that only a deployment has. `outer` is the template that is being rendered. */
function unknownsOf({ tree, values, unit }: HelmInput, outer: TemplateFailure['outer']): UnknownTest {
  const layers = [...tree.files.filter(({ path }) => path === 'values.yaml'), ...values].map((one) => valueIn(one, []));
  const unknownValues = new Map([...layers, unit.set].flatMap((layer) => leavesOf(layer, '')));
  for (const [path, unknown] of unknownValues) if (!unknown) unknownValues.delete(path);
  const printed = decodeText(outer.file.bytes);
  // A subchart's templates read its values without the keys above them.
  const scope =
    tree
      .scopesOf(outer.name)
      .at(-1)
      ?.keys.map((key) => `.${key}`)
      .join('') ?? '';
  return (text) => {
    const code = text.replace(STRING, '""');
    if (/(?<![\w.$])lookup\b/.test(code)) return looksUpOwnObject(text, printed) ? OWN_LOOKUP : LOOKUP;
    if (/\.Release\.Name\b/.test(code) && unknownInValue(unit.release)) return VARIABLE;
    if (/\.Release\.Namespace\b/.test(code) && unknownInValue(unit.namespace)) return VARIABLE;
    // A chain that does not start at .Values may start anywhere below it.
    const isRead = (path: string): boolean =>
      (code.match(/(?:\.\w+)+/g) ?? []).some((chain) => {
        const below = chain.replace(/^.*\.Values(?=\.)/, '');
        return below === chain
          ? path.endsWith(chain) || chain.startsWith(`${path}.`)
          : [path, path.slice(path.startsWith(`${scope}.`) ? scope.length : 0)].some((own) =>
              `${below}.`.startsWith(`${own}.`),
            );
      });
    return firstOf([...unknownValues], ([path, unknown]) => (isRead(path) ? unknown : undefined));
  };
}

function actionsOfChart(templates: readonly ChartFile[], unknownOf: UnknownTest): Map<ChartFile, TemplateAction[]> {
  const definitions = new Map<string, string>();
  const unknownIn: UnknownTest = (text) =>
    unknownOf(text) ?? firstOf([...text.matchAll(TEMPLATE_CALL)], ([, name = '']) => definitions.get(name));
  // Each round carries what is unknown through one more level of `include`.
  for (;;) {
    const known = definitions.size;
    const actions = new Map(templates.map((file) => [file, actionsOfText(decodeText(file.bytes), unknownIn)]));
    for (const { definition, unknown } of [...actions.values()].flat())
      if (definition !== undefined && unknown) definitions.set(definition, unknown);
    if (definitions.size === known) return actions;
  }
}

/** Whether an action looks up nothing but the object that a template prints. */
function looksUpOwnObject(action: string, template: string): boolean {
  return [...action.matchAll(LOOKUP_CALL)].every(([, kind, namespace = '', name]) => {
    const isPrinted = (text: string | undefined): boolean =>
      text === undefined ||
      template
        .replace(ACTION, '')
        .split(/[\s"',{}]+/)
        .includes(text);
    const literal = /^"(.*)"$/.exec(namespace)?.[1];
    return (
      new RegExp(`^kind: ["']?${kind}\\b`, 'm').test(template) && name !== '' && isPrinted(name) && isPrinted(literal)
    );
  });
}

/** Each value's path of keys, such as `.image.tag`. A list counts as one value. */
function leavesOf(value: Json | undefined, path: string): [string, string | undefined][] {
  if (isJsonObject(value)) return Object.entries(value).flatMap(([key, member]) => leavesOf(member, `${path}.${key}`));
  return [[path, isJsonArray(value) ? firstOf(value, unknownInValue) : unknownInValue(value)]];
}

/** Reads a template from top to bottom, and carries what is unknown through its variables and conditions. */
function actionsOfText(source: string, unknownIn: UnknownTest): TemplateAction[] {
  const actions: TemplateAction[] = [];
  let blocks: readonly OpenBlock[] = [];
  const bound = new Map<string, ValueSteps | undefined>();
  let variables = new Map<string, string | undefined>();
  let line = 1;
  let position = 0;
  for (const { 0: whole, 1: text = '', index: start } of source.matchAll(ACTION)) {
    line += source.slice(position, start).split('\n').length - 1;
    position = start;
    const [assigning = '', name, operator] = ASSIGNMENT.exec(text.replace(STRING, '""')) ?? [];
    const read = text.replace(assigning, '').match(/\$\w+/g) ?? [];
    const unknown = unknownIn(text) ?? firstOf(read, (variable) => variables.get(variable));
    const around = blocks;
    const unknownCondition = firstOf(around, (block) => block.unknown);
    const dot = around.at(-1)?.dot;
    const reads = valuesReadBy(text.replace(STRING, '""').replace(assigning, ''), dot, bound);
    const within = /^with\b/.test(text) ? reads[0] : /^(?:if|else)\b/.test(text) ? dot : undefined;
    if (OPENS_BLOCK.test(text))
      blocks = [...around, { unknown, reads, dot: within, definition: /^define\s+["`](.*?)["`]/.exec(text)?.[1] }];
    const [block, definition] = [blocks.at(-1), blocks[0]?.definition];
    if (block && /^else\b/.test(text)) {
      const branch = { unknown: block.unknown ?? unknown, reads: [...reads, ...block.reads], dot: blocks.at(-2)?.dot };
      blocks = blocks.with(-1, { ...block, ...branch });
    }
    if (/^end\b/.test(text)) blocks = blocks.slice(0, -1);
    if (name) bound.set(name, /^range\b/.test(text) ? undefined : reads[0]);
    const lastLine = line + whole.split('\n').length - 1;
    actions.push({
      text,
      start,
      end: start + whole.length,
      line,
      lastLine,
      definition,
      unknown,
      reads,
      blocks: around,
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

/** `dot` and `bound` are the values that `.` and the variables stand for, where that is known. */
function valuesReadBy(
  code: string,
  dot: ValueSteps | undefined,
  bound: ReadonlyMap<string, ValueSteps | undefined>,
): ValueSteps[] {
  return (code.match(CHAIN) ?? []).flatMap((chain) => {
    const [start = '', ...names] = chain.replace(/\.$/, '').split('.');
    const top = names.indexOf('Values');
    const base = start === '' ? dot : bound.get(start);
    return top >= 0 ? [names.slice(top + 1)] : base ? [[...base, ...names]] : [];
  });
}

function firstOf<T>(items: readonly T[], unknownOf: (item: T) => string | undefined): string | undefined {
  return items.map(unknownOf).find((unknown) => unknown !== undefined);
}
