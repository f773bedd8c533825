import { append, groupBy, remembered } from '../../model/maps.ts';
import type { Step } from './pattern.ts';
import type { Printed } from './printed.ts';
import { childrenOf, textOf, type Value } from './value.ts';

/** The steps that follow one `---` of a template, and open with the same fixed text. A loop has one for each round. */
interface Rounds {
  readonly starts: readonly number[];
  /** The starts of the rounds whose values have a word. */
  byWord?: ReadonlyMap<string, readonly number[]>;
}

/** By the length of the fixed text that opens a document, and then by that text. */
type Openings = Map<number, Map<string, Rounds[]>>;

const MOST_ROUNDS_TRIED = 8;
const MOST_SCALARS = 50;
const LONGEST_SCALAR = 200;
/** A word that more rounds have tells them too little apart to be worth counting. */
const COMMON = 200;

const known = new WeakMap<readonly Step[], Openings>();

/** A document starts at the top or after any `---`. Trying each for each document would cost the square of their number. */
export function startsFor(steps: readonly Step[], printed: Printed): number[] {
  return [...remembered(known, steps, () => openingsOf(steps))]
    .flatMap(([length, byText]) => byText.get(printed.text.slice(0, length)) ?? [])
    .flatMap((rounds) => likeliestOf(rounds, steps, printed))
    .sort((a, b) => a - b);
}

function openingsOf(steps: readonly Step[]): Openings {
  const separators = steps.flatMap((step, index) => (step.type === 'separator' ? { ...step, start: index + 1 } : []));
  const openings: Openings = new Map();
  for (const alike of groupBy([{ place: '', start: 0 }, ...separators], ({ place }) => place).values()) {
    const all = alike.map(({ start }) => start);
    for (const [text, starts] of groupBy(all, (start) => fixedTextFrom(start, steps))) {
      const byText = remembered(openings, text.length, () => new Map<string, Rounds[]>());
      append(byText, text, { starts });
    }
  }
  return openings;
}

function fixedTextFrom(start: number, steps: readonly Step[]): string {
  let text = '';
  for (let index = start; ; index++) {
    const step = steps[index];
    if (step?.type === 'text') text += step.text;
    else if (step?.type !== 'newline') return text;
  }
}

/** The rounds whose rarest words the document has, and the last two, which may lead to the round for any item. */
function likeliestOf(rounds: Rounds, steps: readonly Step[], printed: Printed): readonly number[] {
  const { starts } = rounds;
  if (starts.length <= 2 * MOST_ROUNDS_TRIED) return starts;
  rounds.byWord ??= indexByWord(starts, steps);
  const scores = new Map(starts.slice(0, MOST_ROUNDS_TRIED).map((start) => [start, 0]));
  for (const word of new Set([...printed.lines.values()].flatMap(({ text }) => wordsOf(text)))) {
    const having = rounds.byWord.get(word) ?? [];
    if (having.length > COMMON) continue;
    for (const start of having) scores.set(start, (scores.get(start) ?? 0) + 1 / having.length);
  }
  const best = [...scores].sort(([, left], [, right]) => right - left).slice(0, MOST_ROUNDS_TRIED);
  return [...new Set([...best.map(([start]) => start), ...starts.slice(-2)])];
}

function indexByWord(starts: readonly number[], steps: readonly Step[]): Map<string, number[]> {
  const byWord = new Map<string, number[]>();
  for (const start of starts) {
    const values = new Set<Value>();
    for (let index = start, step = steps[index]; step && step.type !== 'separator'; step = steps[++index]) {
      if (step.type === 'output') values.add(step.value);
    }
    const words = new Set([...values].flatMap((value) => scalarsIn(value).flatMap(wordsOf)));
    for (const word of words) append(byWord, word, start);
  }
  return byWord;
}

/** Only the shallowest, since each round may print all of the values. */
function scalarsIn(printed: Value): string[] {
  const queue = [printed];
  for (const value of queue) {
    if (queue.length >= MOST_SCALARS) break;
    if (value.type === 'serialised') queue.push(value.of);
    else for (const [, child] of childrenOf(value)?.slice(0, MOST_SCALARS) ?? []) queue.push(child);
  }
  return queue.flatMap((value) => textOf(value)?.slice(0, LONGEST_SCALAR) ?? []);
}

/** Also the runs of letters and of digits, since a template may print a value straight after other text. */
function wordsOf(text: string): string[] {
  return [/[\p{L}\d.-]+/gu, /[\p{L}\d]+/gu, /\p{L}+|\d+/gu].flatMap((word) => text.match(word) ?? []);
}
