import {
  parseTemplate,
  type TemplateBranch,
  type TemplateNode,
  type TemplateSpan,
  textNode,
} from '../../kube/go-template/parse.ts';
import type { HelmRendering } from '../../model/rendering.ts';
import type { ChartTemplates } from './charts.ts';
import { TemplateScope } from './scope.ts';
import { fromJson, isTruthy, rangeItemsOf, type TemplateValue, UNKNOWN } from './value.ts';

interface CallContext {
  /** The actions that led here, the innermost first. */
  readonly calls: readonly TemplateSpan[];
  /** What `indent` adds to each line. NaN where that is not known. */
  readonly margin: number;
  /** The values say that this is not rendered. They can be wrong, since a template may change them. */
  readonly isUnlikely: boolean;
  readonly depth: number;
  /** The step is in a long loop, past its first few iterations. */
  readonly isLateIteration: boolean;
}

/** One line's worth of a template's own text, without its white space. */
export interface TextStep extends CallContext {
  readonly type: 'text';
  readonly place: TemplateSpan;
  readonly text: string;
}

export interface OutputStep extends CallContext {
  readonly type: 'output';
  readonly place: TemplateSpan;
  readonly value: TemplateValue;
  /** The least indentation of a line that starts inside it. */
  readonly indent: number;
}

export type PatternStep =
  | TextStep
  | OutputStep
  | { readonly type: 'newline'; readonly indent: number }
  /** A `---`. Each iteration of a loop has its own, and they share a place. */
  | { readonly type: 'separator'; readonly place: string }
  /** Goes on with the next step or at `to`, each at its cost. */
  | { readonly type: 'fork'; to: number; readonly stay: number; readonly leave: number }
  /** Precedes a late iteration. A match that is given up pays `leave` and goes on at `rest`, which takes any item. */
  | { readonly type: 'lateIteration'; readonly rest: { to: number }; readonly leave: number };

/** The cost of taking a branch that the values rule out, or of skipping one that they select. */
const AGAINST_THE_VALUES = 3;
const NEVER = Number.POSITIVE_INFINITY;
const MAX_DEPTH = 100;
const MAX_CALLS = 8;
const EARLY_ITERATIONS = 20;
const MAX_SKIPPING_COST = 600;
/** Past this much work, calls and loops are no longer expanded. */
const BUDGET = 100_000;
/** Late iterations have a budget of their own, so that a long loop leaves enough for what follows it. */
const LATE_BUDGET = 500_000;

/** All that a template may print, as steps that a document can be matched against. */
export class OutputPattern {
  readonly steps: PatternStep[] = [];
  private readonly charts: ChartTemplates;
  private readonly rendering: HelmRendering;
  private readonly work = { early: 0, late: 0 };
  /** The indentation of the line being written, and whether anything stands on it. */
  private line = { indent: 0, isEmpty: true };

  constructor(charts: ChartTemplates, rendering: HelmRendering) {
    this.charts = charts;
    this.rendering = rendering;
    const { source } = rendering;
    const body = charts.isTemplate(source)
      ? charts.template(source).body
      : [textNode(source, charts.files.textOf(source), 0)];
    const scope = new TemplateScope(charts.rootOf(rendering));
    this.addAll(body, scope, { calls: [], margin: 0, isUnlikely: false, depth: 0, isLateIteration: false });
  }

  private addAll(nodes: readonly TemplateNode[], scope: TemplateScope, outer: CallContext): void {
    const context = { ...outer, depth: outer.depth + 1 };
    for (const node of context.depth > MAX_DEPTH ? [] : nodes) {
      this.spend(context);
      if (node.type === 'text') this.addText(node.text, node.place, context);
      else if (node.type === 'choice') this.addChoice(node.branches, scope, context);
      else {
        const value = scope.evaluate(node.pipeline.commands);
        if (node.pipeline.variables.length > 0) scope.bind(node.pipeline, [value]);
        else this.addOutput(value, node.place, context);
      }
    }
  }

  private addText(text: string, { file, start }: TemplateSpan, context: CallContext): void {
    let offset = start;
    for (const [index, line] of text.split('\n').entries()) {
      this.spend(context);
      const marker =
        context.margin === 0 && line.startsWith('---') && (index > 0 || this.line.isEmpty || offset > 0) ? 3 : 0;
      const lead = line.length - line.slice(marker).trimStart().length;
      const visible = line.slice(lead).trimEnd();
      if (index > 0) {
        this.line = { indent: context.margin + lead, isEmpty: true };
        this.steps.push({ type: 'newline', indent: visible && !marker ? this.line.indent : Number.NaN });
      }
      if (marker) this.steps.push({ type: 'separator', place: `${offset}:${file}` });
      if (visible) {
        const place = { file, start: offset + lead, end: offset + lead + visible.length };
        this.steps.push({ ...context, type: 'text', place, text: visible.replace(/\s+/g, '') });
        this.line = { ...this.line, isEmpty: false };
      }
      offset += line.length + 1;
    }
  }

  private addChoice(branches: readonly TemplateBranch[], scope: TemplateScope, context: CallContext): void {
    const exits: { to: number }[] = [];
    const { line } = this;
    let isReached: boolean | undefined = true;
    for (const branch of branches) {
      const value = scope.evaluate(branch.pipeline.commands);
      const holds = branch.keyword === 'else' || isTruthy(value);
      const isTaken = isReached === false || holds === false ? false : isReached && holds;
      const inner = { ...context, isUnlikely: context.isUnlikely || isTaken === false };
      const skip = this.fork(
        holds === false ? AGAINST_THE_VALUES : 0,
        branch.keyword === 'else' ? NEVER : holds ? AGAINST_THE_VALUES : 0,
      );
      this.line = line;
      if (branch.keyword === 'range') this.addLoop(branch, value, scope, inner);
      else {
        const within = new TemplateScope(branch.keyword === 'with' ? value : scope.get('.'), scope, isTaken);
        within.bind(branch.pipeline, [value]);
        this.addAll(branch.body, within, inner);
      }
      exits.push(this.fork(NEVER, 0));
      skip.to = this.steps.length;
      if (holds !== false && isReached !== false) isReached = holds ? false : undefined;
    }
    for (const exit of exits) exit.to = this.steps.length;
  }

  /** Adds an iteration for each known item, so that each leads to its own line, and then a loop for any others. */
  private addLoop(
    { pipeline, body }: TemplateBranch,
    over: TemplateValue,
    scope: TemplateScope,
    context: CallContext,
  ): void {
    const addIteration = (
      key: TemplateValue,
      item: TemplateValue,
      isTaken: boolean | undefined,
      outer = context,
    ): { to: number } => {
      const skip = this.fork(isTaken === false ? AGAINST_THE_VALUES : 0, isTaken ? AGAINST_THE_VALUES : 0);
      const within = new TemplateScope(item, scope, isTaken);
      within.bind(pipeline, [key, item]);
      this.addAll(body, within, { ...outer, isUnlikely: outer.isUnlikely || isTaken === false });
      skip.to = this.steps.length;
      return skip;
    };
    const items = rangeItemsOf(over);
    const rest = { to: 0 };
    let left = items?.length ?? 1;
    for (const [index, [key, item]] of (context.isUnlikely ? [] : (items ?? [])).entries()) {
      const iteration = index < EARLY_ITERATIONS ? context : { ...context, isLateIteration: true };
      if (!this.hasBudget(iteration)) break;
      const leave = Math.min(left * AGAINST_THE_VALUES, MAX_SKIPPING_COST);
      if (index >= EARLY_ITERATIONS) this.steps.push({ type: 'lateIteration', rest, leave });
      this.spend(iteration);
      addIteration(fromJson(key), item, true, iteration);
      left--;
    }
    rest.to = this.steps.length;
    const skip = addIteration(UNKNOWN, UNKNOWN, left > 0 ? undefined : false);
    this.fork(NEVER, 0).to = rest.to;
    skip.to = this.steps.length;
  }

  private addOutput(printed: TemplateValue, place: TemplateSpan, outer: CallContext): void {
    let value = printed;
    let { margin } = outer;
    while (value.type === 'indented') {
      margin += value.by;
      if (value.breaksLine) this.steps.push({ type: 'newline', indent: Number.NaN });
      value = value.of;
    }
    const context = { ...outer, margin };
    const isOwnLine = value !== printed || this.line.isEmpty;
    const indent = isOwnLine ? margin : this.line.indent + 1;
    const mayExpand = this.hasBudget(outer) && outer.calls.length < (outer.isUnlikely ? 2 : MAX_CALLS);
    const inner = mayExpand ? this.expand(value) : undefined;
    if (inner) {
      const unexpanded = this.fork(0, AGAINST_THE_VALUES);
      this.line = { ...this.line, isEmpty: isOwnLine };
      const calls = [place, ...outer.calls];
      this.addAll(inner.body, new TemplateScope(inner.dot), { ...context, calls, margin: margin - inner.margin });
      const exit = this.fork(NEVER, 0);
      unexpanded.to = this.steps.length;
      exit.to = this.steps.length + 1;
    }
    this.steps.push({ ...context, type: 'output', place, value, indent });
    this.line = { ...this.line, isEmpty: false };
  }

  /** The text that a value prints, where it stands in one of the user's files. */
  private expand(
    value: TemplateValue,
  ): { body: readonly TemplateNode[]; dot: TemplateValue; margin: number } | undefined {
    if (value.type === 'include') {
      const body = this.charts.define(this.rendering, value.name);
      return body && { body, dot: value.dot, margin: 0 };
    }
    const place = this.placeOfText(value.type === 'tpl' ? value.of : value);
    if (!place) return undefined;
    const text = this.charts.files.textOf(place.file);
    const part = text.slice(place.start, place.end);
    const margin = /^ *(?=\S)/m.exec(part)?.[0].length ?? 0;
    if (value.type !== 'tpl') return { body: [textNode(place.file, part, place.start)], dot: UNKNOWN, margin };
    return { body: parseTemplate(place.file, text, place).body, dot: value.dot, margin };
  }

  /** A file of the chart, or the body of a `|` string in a values file. */
  private placeOfText(value: TemplateValue): TemplateSpan | undefined {
    if (value.type === 'file') {
      const file = `${this.charts.ownerOf(this.rendering.source)}${value.name}`;
      return { file, start: 0, end: this.charts.files.textOf(file).length };
    }
    if (value.type !== 'scalar' || value.isQuoted || !value.origin?.file || !String(value.data).includes('\n'))
      return undefined;
    const { file } = value.origin;
    const { start = 0, end = 0 } = this.charts.writtenAt(value.origin)?.valueSpan() ?? {};
    const text = this.charts.files.textOf(file);
    return text[start] === '|' ? { file, start: text.indexOf('\n', start) + 1, end } : undefined;
  }

  private spend({ isLateIteration }: CallContext): void {
    this.work[isLateIteration ? 'late' : 'early']++;
  }

  private hasBudget({ isLateIteration }: CallContext): boolean {
    return isLateIteration ? this.work.late < LATE_BUDGET : this.work.early < BUDGET;
  }

  private fork(stay: number, leave: number): { to: number } {
    const step: PatternStep = { type: 'fork', to: 0, stay, leave };
    this.steps.push(step);
    return step;
  }
}
