import { append, groupBy, remembered } from '../../model/collections.ts';
import type { Span } from '../../model/resource.ts';
import type { CompactText } from './compact-text.ts';
import type { OutputStep, PatternStep, TextStep } from './pattern.ts';
import { rangeItemsOf, type TemplateValue, templateTextOf } from './value.ts';

/** The positions of a document that one step printed. */
export interface Segment extends Span {
  readonly step: TextStep | OutputStep;
  /** The segment is exactly the text or the value that the step was expected to print. */
  readonly isExpected: boolean;
  /** All steps that explain the segment equally well, `step` among them. */
  readonly candidates: readonly (TextStep | OutputStep)[];
}

/** The cheapest path to a step of the template and a position in the document. */
interface MatchState {
  readonly index: number;
  readonly position: number;
  readonly cost: number;
  readonly previous: MatchState | undefined;
  readonly isExpected: boolean;
  /** Other paths that cost the same. */
  ties?: MatchState[];
}

const WRONG_INDENT = 2;
const MAX_STATES = 3_000_000;
/**
 * Trying every iteration of a long loop at every position would cost the square of its length. So a path through a
 * late iteration is given up once it costs this much more than the best.
 */
const MAX_LAG = 30;
const MAX_ITERATIONS_AT_ONCE = 200;

/** The places where a document may start: after one `---` of a template, in each iteration of the loops around it. */
interface DocumentStarts {
  readonly starts: readonly number[];
  /** The starts, by each word in the values that their iteration prints. */
  byWord?: ReadonlyMap<string, readonly number[]>;
}

/** Starts are keyed by the length of the fixed text that opens a document, and then by that text. */
type StartsByOpening = Map<number, Map<string, DocumentStarts[]>>;

const MOST_STARTS_TRIED = 8;
const MOST_SCALARS = 50;
const LONGEST_SCALAR = 200;
/** A word that more iterations than this have does not tell them apart. */
const COMMON = 200;

const openingsBySteps = new WeakMap<readonly PatternStep[], StartsByOpening>();

/**
 * Finds the path through a template's steps that leaves the least of a document unexplained. It reads the document
 * once, and keeps one state for each step, as a regular expression engine without backtracking does.
 */
export function matchTemplate(steps: readonly PatternStep[], printed: CompactText): Segment[] | undefined {
  const { length } = printed.text;
  const states: (Map<number, MatchState> | undefined)[] = new Array(length + 1);
  let queue: number[] = [];
  let work = 0;
  const reach = (
    previous: MatchState | undefined,
    index: number,
    position: number,
    price: number,
    isExpected = true,
  ): void => {
    const cost = (previous?.cost ?? 0) + price;
    const here = states[position] ?? new Map<number, MatchState>();
    const existing = here.get(index);
    if (cost > (existing?.cost ?? Number.MAX_VALUE)) return;
    const state = { index, position, cost, previous, isExpected };
    if (existing?.cost === cost) {
      existing.ties ??= [];
      existing.ties.push(state);
      return;
    }
    states[position] = here.set(index, state);
    if (position === previous?.position) enqueue(queue, index);
  };

  for (const start of startsFor(steps, printed)) reach(undefined, start, 0, 0);
  const done = steps.length;
  for (let position = 0; position <= length; position++) {
    const here = states[position];
    if (!here) continue;
    queue = [...here.keys()].sort((a, b) => b - a);
    const line = printed.lines.get(position);
    let best = Number.POSITIVE_INFINITY;
    for (const { cost } of here.values()) best = Math.min(best, cost);
    let iterations = 0;
    for (let index = queue.pop(); index !== undefined; index = queue.pop()) {
      if (++work > MAX_STATES) return undefined;
      const state = here.get(index);
      const step = steps[index];
      if (!step) continue;
      const lags = (state?.cost ?? 0) > best + MAX_LAG;
      if (lags && 'isLateIteration' in step && step.isLateIteration) continue;
      if (step.type === 'lateIteration') {
        reach(state, step.rest.to, position, step.leave);
        if (!lags && ++iterations <= MAX_ITERATIONS_AT_ONCE) reach(state, index + 1, position, 0);
      } else if (step.type === 'fork') {
        reach(state, index + 1, position, step.stay);
        reach(state, step.to, position, step.leave);
      } else if (step.type === 'separator') {
        if (position === length) reach(state, done, position, 0);
      } else if (step.type === 'newline') {
        const isMisindented = line && step.indent >= 0 && line.indent !== step.indent;
        if (line || position === length) reach(state, index + 1, position, isMisindented ? WRONG_INDENT : 0);
      } else if (step.type === 'text') {
        if (printed.text.startsWith(step.text, position))
          reach(state, index + 1, position + step.text.length, Number(step.isUnlikely));
      } else {
        const isUnderWay = state?.previous?.index === index;
        const ends = isUnderWay ? [] : printed.endsOf(step.value, position);
        for (const end of ends) reach(state, index + 1, end, Number(step.isUnlikely));
        const isKnown =
          step.value.type === 'scalar' || (step.value.type === 'serialised' && step.value.of.type !== 'unknown');
        reach(state, index + 1, position, isKnown && !isUnderWay ? 2 : 0, false);
        if (position === length || (line && position > 0 && line.indent < step.indent)) continue;
        const isWholeLine = steps[index + 1]?.type === 'newline' || (line && isUnderWay);
        const end = isWholeLine ? printed.lineEnd(position) : position + 1;
        reach(state, index, end, (end - position) * (1 + Number(step.isUnlikely) + Number(isKnown)), false);
      }
    }
    if (position < length) states[position] = undefined;
  }
  const last = states[length]?.get(done);
  return last && segmentsTo(last, steps);
}

/** Keeps the lowest index last, so that a step is seldom taken before the cheapest path to it is known. */
function enqueue(queue: number[], index: number): void {
  let at = queue.length;
  while ((queue[at - 1] ?? Number.POSITIVE_INFINITY) < index) at--;
  if (queue[at - 1] !== index) queue.splice(at, 0, index);
}

function segmentsTo(last: MatchState, steps: readonly PatternStep[]): Segment[] {
  const claims = claimsUpTo(last, steps);
  const segments: Segment[] = [];
  for (let state = last; state.previous; state = state.previous) {
    const { position: start, index } = state.previous;
    const step = steps[index];
    if (start === state.position || (step?.type !== 'text' && step?.type !== 'output')) continue;
    const end = !state.isExpected && segments.at(-1)?.step === step ? (segments.pop()?.end ?? 0) : state.position;
    segments.push({ step, start, end, isExpected: state.isExpected, candidates: [...(claims.get(start) ?? [])] });
  }
  return segments.reverse();
}

/** For each position, the steps that start to print there on any of the cheapest paths. */
function claimsUpTo(last: MatchState, steps: readonly PatternStep[]): Map<number, Set<TextStep | OutputStep>> {
  const claims = new Map<number, Set<TextStep | OutputStep>>();
  const states = new Set([last]);
  for (const { previous, position, ties = [] } of states) {
    for (const tie of ties) states.add(tie);
    if (!previous) continue;
    states.add(previous);
    const step = steps[previous.index];
    if (previous.position === position || (step?.type !== 'text' && step?.type !== 'output')) continue;
    claims.set(previous.position, (claims.get(previous.position) ?? new Set<TextStep | OutputStep>()).add(step));
  }
  return claims;
}

/** A document starts at the top or after any `---`. Trying each for each document would cost the square of their number. */
function startsFor(steps: readonly PatternStep[], printed: CompactText): number[] {
  return [...remembered(openingsBySteps, steps, () => openingsOf(steps))]
    .flatMap(([length, byText]) => byText.get(printed.text.slice(0, length)) ?? [])
    .flatMap((iterations) => likeliestOf(iterations, steps, printed))
    .sort((a, b) => a - b);
}

function openingsOf(steps: readonly PatternStep[]): StartsByOpening {
  const separators = steps.flatMap((step, index) => (step.type === 'separator' ? { ...step, start: index + 1 } : []));
  const openings: StartsByOpening = new Map();
  for (const alike of groupBy([{ place: '', start: 0 }, ...separators], ({ place }) => place).values()) {
    const all = alike.map(({ start }) => start);
    for (const [text, starts] of groupBy(all, (start) => fixedTextFrom(start, steps))) {
      const byText = remembered(openings, text.length, () => new Map<string, DocumentStarts[]>());
      append(byText, text, { starts });
    }
  }
  return openings;
}

function fixedTextFrom(start: number, steps: readonly PatternStep[]): string {
  let text = '';
  for (let index = start; ; index++) {
    const step = steps[index];
    if (step?.type === 'text') text += step.text;
    else if (step?.type !== 'newline') return text;
  }
}

/** Picks the starts whose rarest words the document has, and the last two, which may lead to the loop for any item. */
function likeliestOf(
  iterations: DocumentStarts,
  steps: readonly PatternStep[],
  printed: CompactText,
): readonly number[] {
  const { starts } = iterations;
  if (starts.length <= 2 * MOST_STARTS_TRIED) return starts;
  iterations.byWord ??= indexByWord(starts, steps);
  const scores = new Map(starts.slice(0, MOST_STARTS_TRIED).map((start) => [start, 0]));
  for (const word of new Set([...printed.lines.values()].flatMap(({ text }) => wordsOf(text)))) {
    const having = iterations.byWord.get(word) ?? [];
    if (having.length > COMMON) continue;
    for (const start of having) scores.set(start, (scores.get(start) ?? 0) + 1 / having.length);
  }
  const best = [...scores].sort(([, left], [, right]) => right - left).slice(0, MOST_STARTS_TRIED);
  return [...new Set([...best.map(([start]) => start), ...starts.slice(-2)])];
}

function indexByWord(starts: readonly number[], steps: readonly PatternStep[]): Map<string, number[]> {
  const byWord = new Map<string, number[]>();
  for (const start of starts) {
    const values = new Set<TemplateValue>();
    for (let index = start, step = steps[index]; step && step.type !== 'separator'; step = steps[++index]) {
      if (step.type === 'output') values.add(step.value);
    }
    const words = new Set([...values].flatMap((value) => scalarsIn(value).flatMap(wordsOf)));
    for (const word of words) append(byWord, word, start);
  }
  return byWord;
}

/** Collects only the shallowest scalars, since each iteration may print all of the values. */
function scalarsIn(printed: TemplateValue): string[] {
  const queue = [printed];
  for (const value of queue) {
    if (queue.length >= MOST_SCALARS) break;
    if (value.type === 'serialised') queue.push(value.of);
    else for (const [, child] of rangeItemsOf(value)?.slice(0, MOST_SCALARS) ?? []) queue.push(child);
  }
  return queue.flatMap((value) => templateTextOf(value)?.slice(0, LONGEST_SCALAR) ?? []);
}

/** Runs of letters and of digits count as words too, since a template may print a value straight after other text. */
function wordsOf(text: string): string[] {
  return [/[\p{L}\d.-]+/gu, /[\p{L}\d]+/gu, /\p{L}+|\d+/gu].flatMap((word) => text.match(word) ?? []);
}
