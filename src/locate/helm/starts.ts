import { append, remembered } from '../../model/maps.ts';
import type { Step } from './pattern.ts';

/** The steps at which a document may start, by the length of the fixed text that opens it, and then by that text. */
type Openings = Map<number, Map<string, number[]>>;

const known = new WeakMap<readonly Step[], Openings>();

/** A document starts at the top or after any `---`. Trying each for each document would cost the square of their number. */
export function startsFor(steps: readonly Step[], text: string): number[] {
  const openings = remembered(known, steps, () => openingsOf(steps));
  return [...openings].flatMap(([length, byText]) => byText.get(text.slice(0, length)) ?? []).sort((a, b) => a - b);
}

function openingsOf(steps: readonly Step[]): Openings {
  const openings: Openings = new Map();
  for (const start of [0, ...steps.flatMap(({ type }, index) => (type === 'separator' ? index + 1 : []))]) {
    const text = fixedTextFrom(start, steps);
    append(
      remembered(openings, text.length, () => new Map<string, number[]>()),
      text,
      start,
    );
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
