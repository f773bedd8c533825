import type {
  Commands,
  Pipeline,
  TemplateBranch,
  TemplateNode,
  TemplateTerm,
} from '../../../kube/go-template/parse.ts';
import { remembered } from '../../../model/collections.ts';
import { ANY, Collection, type Flow, mayBe, memberOf, ReadKey, readWhole, textsOf, UNKNOWN, union } from './flow.ts';
import { callFunction, type Heap } from './functions.ts';

export type TemplateBody = readonly TemplateNode[];

/** A chart that needs more is taken to read everything. */
const MOST_COMMANDS = 400_000;
/** The methods of `.Values` that give all of it. */
const READS_ALL = /^(?:YAML|Table|PathValue|Encode)$/;

interface Variable {
  flow: Flow;
  readonly born: number;
}

interface Frame {
  readonly dot: Flow;
  readonly variables: Map<string, Variable>;
}

/** Takes every branch of a chart's templates, and marks the keys of the values that they may ask for. */
export class TemplateWalk implements Heap {
  /** The strings in actions that are templates themselves. */
  readonly innerTemplates: Set<string> = new Set();
  private readonly named: ReadonlyMap<string, readonly TemplateBody[]>;
  private readonly results = new Map<string, Flow>();
  private readonly numbers = new Map<ReadKey, number>();
  private readonly calling: string[] = [];
  private clock = 0;
  private commands = 0;
  /** When the oldest variable or collection that has gained something was made. */
  private oldestChanged = Number.POSITIVE_INFINITY;
  /** When the loop began that is now in its second round. */
  private repeatedSince = 0;

  /** `named` has each `define` and each file. Several charts may define one name. */
  constructor(named: ReadonlyMap<string, readonly TemplateBody[]>) {
    this.named = named;
  }

  make(entries: Iterable<readonly [string, Flow]> = []): Collection {
    const made = new Collection(++this.clock);
    for (const [key, flow] of entries) made.entries.set(key, union([made.entries.get(key) ?? [], flow]));
    return made;
  }

  changed({ born }: Pick<Variable, 'born'>): void {
    this.oldestChanged = Math.min(this.oldestChanged, born);
  }

  /** Throws a `RangeError` for templates that are too much to follow. One may change the context for the others. */
  run(templates: readonly { readonly body: TemplateBody; readonly context: Collection }[]): void {
    this.repeat(() => {
      for (const { body, context } of templates) this.enter(body, [context]);
    });
  }

  /** What a round leaves behind is there for the next. */
  private repeat(round: () => void): void {
    const { repeatedSince } = this;
    const start = this.clock + 1;
    if (!this.leavesChanges(round)) return;
    this.repeatedSince = start;
    round();
    this.repeatedSince = repeatedSince;
  }

  /** Does some work, and tells whether it added to a variable or a collection that was there before. */
  private leavesChanges(work: () => void): boolean {
    const { oldestChanged } = this;
    const start = ++this.clock;
    this.oldestChanged = Number.POSITIVE_INFINITY;
    work();
    const hasChanged = this.oldestChanged < start;
    this.oldestChanged = Math.min(this.oldestChanged, oldestChanged);
    return hasChanged;
  }

  private enter(body: TemplateBody, dot: Flow): Flow {
    return this.block(body, { dot, variables: new Map([['$', { flow: dot, born: ++this.clock }]]) });
  }

  /** Gives the text that it prints, if one action prints all of that. */
  private block(body: TemplateBody, outer: Frame): Flow {
    const frame = { dot: outer.dot, variables: new Map(outer.variables) };
    const printed: Flow[] = [];
    for (const node of body) {
      if (node.type === 'text') {
        if (node.text !== '') printed.push(UNKNOWN);
      } else if (node.type === 'choice') {
        if (this.choose(node.branches, frame)) printed.push(UNKNOWN);
      } else {
        const flow = this.evaluate(node.pipeline.commands, frame);
        this.bind(node.pipeline, [flow], frame);
        if (node.pipeline.variables.length === 0) printed.push(textsOf(flow));
      }
    }
    return printed.length > 1 ? UNKNOWN : (printed[0] ?? []);
  }

  /** Tells whether a branch prints anything. */
  private choose(branches: readonly TemplateBranch[], outer: Frame): boolean {
    const frame = { dot: outer.dot, variables: new Map(outer.variables) };
    let prints = false;
    const take = (body: TemplateBody, dot: Flow): void => {
      prints = this.block(body, { ...frame, dot }).length > 0 || prints;
    };
    for (const { keyword, pipeline, body } of branches) {
      const flow = keyword === 'else' ? [] : this.evaluate(pipeline.commands, frame);
      if (keyword !== 'range') {
        this.bind(pipeline, [flow], frame);
        take(body, keyword === 'with' ? flow : frame.dot);
        continue;
      }
      const round = (item: Flow): void => {
        this.bind(pipeline, pipeline.variables.length > 1 ? [UNKNOWN, item] : [item], frame);
        take(body, item);
      };
      const sequences = flow.filter((one) => one instanceof Collection).filter(({ isSequence }) => isSequence);
      if (sequences.length === 0 || sequences.length < flow.length) this.repeat(() => round(memberOf(flow, ANY)));
      else for (const item of sequences.flatMap(({ entries }) => [...entries.values()])) round(item);
    }
    return prints;
  }

  private bind({ variables, isAssignment }: Pipeline, flows: readonly Flow[], frame: Frame): void {
    for (const [index, name] of variables.entries()) {
      const flow = flows[index] ?? [];
      const known = isAssignment && frame.variables.get(name);
      if (!known) {
        frame.variables.set(name, { flow, born: ++this.clock });
        continue;
      }
      const gained = flow.filter((one) => !known.flow.includes(one));
      if (gained.length === 0) continue;
      // A variable that still gains in a second round may go on for ever, as one that steps down a path does.
      const isEndless = known.born < this.repeatedSince;
      if (isEndless) readWhole(gained.filter((one) => one instanceof ReadKey));
      known.flow = union([
        known.flow,
        gained,
        isEndless && gained.some((one) => typeof one === 'string') ? UNKNOWN : [],
      ]);
      this.changed(known);
    }
  }

  private evaluate(commands: Commands, frame: Frame): Flow {
    let piped: Flow | undefined;
    for (const [first, ...rest] of commands) {
      if (++this.commands > MOST_COMMANDS) throw new RangeError('too many commands');
      const args = rest.map((term) => this.term(term, frame));
      if (piped) args.push(piped);
      if (first?.type === 'function') piped = this.call(first.name, args);
      else {
        const flow = first ? this.term(first, frame) : [];
        // Only a method takes arguments.
        piped = args.length > 0 ? callFunction('', args, this) : flow;
      }
    }
    return piped ?? [];
  }

  private term(term: TemplateTerm, frame: Frame): Flow {
    if (term.type === 'function') return this.call(term.name, []);
    if (term.type === 'constant') {
      const text = String(term.data);
      if (text.includes('{{')) this.innerTemplates.add(text);
      return [text];
    }
    const { of, names } = term;
    let flow = frame.dot;
    if (typeof of !== 'string') flow = this.evaluate(of, frame);
    else if (of !== '.') flow = frame.variables.get(of)?.flow ?? UNKNOWN;
    for (const name of names) {
      if (READS_ALL.test(name)) readWhole(flow);
      if (name !== 'AsMap') flow = memberOf(flow, name);
    }
    return flow;
  }

  private call(name: string, args: readonly Flow[]): Flow {
    const [first = [], context = []] = args;
    if (name === 'include' || name === 'template')
      return union(textsOf(first).map((one) => this.include(one, context)));
    if (name !== 'tpl') return callFunction(name, args, this);
    // What the text asks of `.Values` is found in the text, wherever that is written.
    readWhole(first);
    readWhole(context, true);
    return UNKNOWN;
  }

  private include(name: string, context: Flow): Flow {
    if (name.includes(ANY)) {
      if (name.replaceAll(ANY, '') === '') readWhole(context);
      else for (const one of this.named.keys()) if (mayBe(name, one)) this.include(one, context);
      return UNKNOWN;
    }
    const call = `${name}\n${this.describe(context, new Map())}`;
    const known = this.results.get(call);
    if (known) return known;
    if (this.calling.filter((one) => one === name).length > 1) {
      // The calls above this one have followed what it does with the chart's own context.
      readWhole(context, true);
      return UNKNOWN;
    }
    this.results.set(call, UNKNOWN);
    this.calling.push(name);
    let result = UNKNOWN;
    const hasChanged = this.leavesChanges(() => {
      const printed = union((this.named.get(name) ?? []).map((body) => this.enter(body, context)));
      if (printed.length > 0) result = printed;
    });
    this.calling.pop();
    // The next argument that looks the same needs the same changes.
    if (hasChanged) this.results.delete(call);
    else this.results.set(call, result);
    return result;
  }

  /** The same for two arguments with which a helper does the same. */
  private describe(flow: Flow, seen: Map<Collection, number>): string {
    const parts = flow.map((one) => {
      if (typeof one === 'string') return JSON.stringify(one);
      if (one instanceof ReadKey) return remembered(this.numbers, one, () => this.numbers.size);
      if (seen.has(one)) return `#${seen.get(one)}`;
      seen.set(one, seen.size);
      this.commands++;
      const entries = [...one.entries].map(([key, value]) => `${key}:${this.describe(value, seen)}`);
      return `{${entries.join(' ')}|${this.describe(one.bases, seen)}}`;
    });
    return parts.join();
  }
}
