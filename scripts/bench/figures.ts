import type { Cost } from './measure.ts';

/** A result, and the most that it may be. */
export interface Figure {
  readonly name: string;
  /** Undefined where the program to compare with is missing. */
  readonly value: number | undefined;
  readonly bar: number;
}

export interface Results {
  readonly costs: readonly (readonly [name: string, cost: Cost])[];
  readonly figures: readonly Figure[];
}

export function isMissed({ value, bar }: Figure): boolean {
  return value !== undefined && !(value <= bar);
}

/** Two Markdown tables: what each process cost, and each figure beside its bar. */
export function describeResults(results: readonly Results[]): string {
  const costs = results
    .flatMap((result) => result.costs)
    .map(([name, { cpu, wall, mebibytes }]) => [name, cpu.toFixed(3), wall.toFixed(3), mebibytes.toFixed(0)]);
  const figures = results.flatMap((result) => result.figures).map(figureRow);
  return [
    table(['Process', 'CPU, s', 'Wall, s', 'Peak, MiB'], costs),
    table(['Figure', 'Measured', 'At most', 'Bar'], figures),
  ].join('\n\n');
}

function figureRow(figure: Figure): string[] {
  const { name, value, bar } = figure;
  if (value === undefined) return [name, '', String(bar), 'not measured'];
  return [name, String(Number(value.toFixed(value < 100 ? 2 : 0))), String(bar), isMissed(figure) ? 'missed' : 'met'];
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
