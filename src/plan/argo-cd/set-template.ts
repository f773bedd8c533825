import {
  type Commands,
  type Pipeline,
  parseTemplate,
  type TemplateBranch,
  type TemplateNode,
  type TemplateTerm,
} from '../../kube/go-template/parse.ts';
import { remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { SpecField } from '../spec-field.ts';
import { callGoFunction, GO_FUNCTIONS, LONGEST_VALUE } from './go-functions.ts';
import {
  ControllerFault,
  type GoValue,
  goText,
  isGoTrue,
  isStringMap,
  NotGenerated,
  sortedEntries,
} from './go-values.ts';
import type { ParameterMarks } from './parameter-marks.ts';

/** Counted in characters, for all the templates of one set. */
const MOST_WORK = 50_000_000;
const STEP_COST = 20;
const DEEPEST_BLOCK = 100;
/** In one action. The parser passes over what is nested more deeply. */
const MOST_BRACKETS = 49;
const MOST_ARGUMENTS = 1000;

/** An action that is never closed takes the rest of the text, so that the search is not made again from each later one. */
const ACTION = /\{\{(?:-\s)?(?:\/\*.*?\*\/(?:\s-)?|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`{])*?))\}\}|(\{\{.*)/gs;
const PLAIN_STRING = /"(?:[^"\\\n]|\\["\\n])*"|`[^`]*`/g;
/** What the parser passes over or reads loosely: other escapes, characters, numbers that are not decimal, and jumps. */
const INEXACT = /["'\\]|\.\w*-\w|(?<![\w$])(?:0\w|\d+[.a-z_])|^\s*(?:break|continue|define|block|template)\b/i;

export class MissingKey extends ControllerFault {}

interface Scope {
  readonly dot: GoValue;
  readonly missingKey: string | undefined;
  /** The innermost is last. */
  readonly variables: { readonly name: string; value: GoValue }[];
}

/** Fills a generator's parameters into text, in the style that one ApplicationSet asks for. */
export class SetTemplates {
  readonly isGo: boolean;
  private readonly options: readonly string[];
  private readonly parsed = new Map<string, readonly TemplateNode[]>();
  private work = 0;
  private marks: ParameterMarks | undefined;

  constructor(spec: SpecField) {
    this.isGo = spec.at('goTemplate').isTrue;
    this.options = spec.at('goTemplateOptions').texts;
  }

  /** Keys are filled too, and a member that is null is dropped. */
  fillAll(value: Json, parameters: JsonObject): Json {
    this.spend(STEP_COST);
    if (typeof value === 'string') return this.fill(value, parameters);
    if (isJsonArray(value)) return value.map((item) => this.fillAll(item, parameters));
    if (!isJsonObject(value)) return value;
    const members = Object.entries(value).filter(([, member]) => member !== null);
    return Object.fromEntries(members.map(([key, one]) => [this.fill(key, parameters), this.fillAll(one, parameters)]));
  }

  fill(text: string, parameters: JsonObject, option: string | undefined = this.options.at(-1)): string {
    this.spend(text.length);
    if (!text.includes('{{')) return text;
    if (!this.isGo) return this.fillTags(text, parameters);
    const unknown = this.options.find((one) => !/^missingkey=(?:default|invalid|zero|error)$/.test(one));
    if (unknown) throw new ControllerFault(`Go templates have no option ${quote(unknown)}`);
    const scope = { dot: parameters, missingKey: option?.split('=')[1], variables: [{ name: '$', value: parameters }] };
    return this.run(remembered(this.parsed, text, parseExactly), scope);
  }

  /** While `fill` runs, templates print marks in place of parameters. */
  marking<T>(marks: ParameterMarks, fill: () => T): T {
    this.marks = marks;
    try {
      return fill();
    } finally {
      this.marks = undefined;
    }
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > MOST_WORK) throw new NotGenerated('its templates take too many steps');
  }

  /** fasttemplate leaves a tag as it is where no parameter has its name. */
  private fillTags(text: string, parameters: JsonObject): string {
    const end = text.lastIndexOf('}}') + 2;
    if (end < 2) return text;
    const filled = text.slice(0, end).replace(/\{\{(.*?)\}\}/gs, (tag, name: string) => {
      const value = ownValue(parameters, name.trim());
      if (typeof value !== 'string') return tag;
      this.marks?.startAction();
      this.marks?.read(parameters, [name.trim()]);
      return this.marks?.print(value) ?? this.measured(value);
    });
    return filled + text.slice(end);
  }

  /** A list may hold another many times over, so it is measured as it would be printed. */
  private measured<T extends GoValue>(value: T): T {
    const { length } = goText(value);
    this.spend(length > LONGEST_VALUE ? MOST_WORK : length + STEP_COST);
    return value;
  }

  private run(nodes: readonly TemplateNode[], scope: Scope): string {
    const print = (node: TemplateNode): string => {
      this.spend(scope.variables.length);
      if (node.type === 'text') return this.measured(node.text);
      if (node.type === 'choice') return this.choose(node.branches, inner(scope));
      this.marks?.startAction();
      const value = this.assign(node.pipeline, scope);
      if (node.pipeline.variables.length > 0) return '';
      const text = goText(value ?? '<no value>');
      return this.marks?.print(text) ?? text;
    };
    return nodes.map(print).join('');
  }

  private choose(branches: readonly TemplateBranch[], scope: Scope): string {
    for (const { keyword, pipeline, body } of branches) {
      if (keyword === 'else') return this.run(body, scope);
      if (keyword !== 'range') {
        const value = this.assign(pipeline, scope);
        if (isGoTrue(value)) return this.run(body, keyword === 'with' ? inner(scope, value) : scope);
        continue;
      }
      const over = this.evaluate(pipeline.commands, scope) ?? [];
      if (typeof over !== 'object' || pipeline.isAssignment) throw unreadableTemplate();
      const entries = isJsonArray(over) ? over.map((item, index) => [BigInt(index), item]) : sortedEntries(over);
      const rounds = entries.map(([key, item]) => {
        const round = { ...inner(scope), dot: item };
        const values = pipeline.variables.length > 1 ? [key, item] : [item];
        round.variables.push(...pipeline.variables.map((name, index) => ({ name, value: values[index] })));
        return this.run(body, round);
      });
      if (rounds.length > 0) return rounds.join('');
    }
    return '';
  }

  private assign({ variables: [name], isAssignment, commands }: Pipeline, scope: Scope): GoValue {
    const value = this.evaluate(commands, scope);
    if (name !== undefined && isAssignment) variableIn(scope, name).value = value;
    else if (name !== undefined) scope.variables.push({ name, value });
    return value;
  }

  private evaluate(commands: Commands, scope: Scope): GoValue {
    let piped: GoValue[] = [];
    for (const [first, ...terms] of commands) {
      if (!first || (first.type !== 'function' && terms.length + piped.length > 0)) throw unreadableTemplate();
      piped = [first.type === 'function' ? this.call(first.name, terms, piped, scope) : this.read(first, scope)];
    }
    // A null that leaves a pipeline is a missing value.
    return piped[0] ?? undefined;
  }

  private call(name: string, terms: readonly TemplateTerm[], piped: readonly GoValue[], scope: Scope): GoValue {
    if (name === 'and' || name === 'or') {
      let value: GoValue;
      for (const term of terms) {
        value = this.read(term, scope);
        if (isGoTrue(value) === (name === 'or')) return value;
      }
      return piped.length > 0 ? piped[0] : value;
    }
    const run = ownValue(GO_FUNCTIONS, name);
    if (!run) throw new NotGenerated(`the gate does not have the template function ${quote(name)}`);
    if (terms.length > MOST_ARGUMENTS) throw unreadableTemplate();
    const args = [...terms.map((term) => this.read(term, scope)), ...piped];
    if (name === 'index' || name === 'get') this.marks?.read(args[0], args.slice(1));
    if (name === 'dig') this.marks?.read(args.at(-1), args.slice(0, -2));
    return this.measured(callGoFunction(run, args));
  }

  private read(term: TemplateTerm, scope: Scope): GoValue {
    if (term.type === 'function') return this.call(term.name, [], [], scope);
    if (term.type === 'constant') {
      if (typeof term.data !== 'number') return this.measured(term.data);
      if (!Number.isSafeInteger(term.data)) throw unreadableTemplate();
      return this.measured(BigInt(term.data));
    }
    const { of, names } = term;
    this.spend(scope.variables.length + names.length);
    const start =
      typeof of !== 'string' ? this.evaluate(of, scope) : of === '.' ? scope.dot : variableIn(scope, of).value;
    if (names.length > 0) this.marks?.read(start, names);
    return this.measured(names.reduce((within: GoValue, name) => fieldIn(within, name, scope), start));
  }
}

function inner(scope: Scope, dot: GoValue = scope.dot): Scope {
  return { ...scope, dot, variables: [...scope.variables] };
}

function variableIn({ variables }: Scope, name: string): { value: GoValue } {
  const found = variables.findLast((one) => one.name === name);
  if (!found) throw new ControllerFault(`its template has no variable ${quote(name)}`);
  return found;
}

function fieldIn(within: GoValue, name: string, { missingKey }: Scope): GoValue {
  const value = isJsonObject(within) ? ownValue(within, name) : undefined;
  if (value !== undefined) return value;
  if (missingKey === 'error' || (within !== undefined && !isJsonObject(within)))
    throw new MissingKey(`its template reads ${quote(name)}, which the generator does not give`);
  if (missingKey !== 'zero' || within === undefined) return undefined;
  return isStringMap(within) ? '' : null;
}

function unreadableTemplate(): NotGenerated {
  return new NotGenerated('its template is malformed, or uses a part of Go templates that the gate does not evaluate');
}

/** The parser is made for text that Helm has accepted, so all that it would pass over is refused first. */
function parseExactly(text: string): readonly TemplateNode[] {
  let depth = 0;
  for (const [, action = '', unclosed] of text.matchAll(ACTION)) {
    if (unclosed) throw unreadableTemplate();
    const code = action.replace(PLAIN_STRING, ' s ');
    if (/^\s*(?:if|with|range)\b/.test(code)) depth++;
    if (/^\s*end\b/.test(code)) depth--;
    const isStray = depth < 0 || (depth === 0 && /^\s*else\b/.test(code));
    const [opened, closed] = [code.split('(').length - 1, code.split(')').length - 1];
    if (isStray || depth > DEEPEST_BLOCK || INEXACT.test(code) || opened !== closed || opened > MOST_BRACKETS)
      throw unreadableTemplate();
  }
  if (depth > 0) throw unreadableTemplate();
  return parseTemplate('', text).body;
}
