import type { TemplateSpan } from '../../kube/go-template/parse.ts';
import { append, remembered } from '../../model/collections.ts';
import type { SourceFiles } from '../source-files.ts';

interface TemplateLine {
  readonly place: TemplateSpan;
  readonly text: string;
  /** The keys of the lines around it. */
  readonly neighbours: ReadonlySet<string>;
}

const KEY = /^(?:- +)*["']?([\w./-]+)["']?:/;
const REACH = 3;

/** Finds the template line that looks most like a rendered one, where the template's logic could not be followed. */
export class SimilarLines {
  private readonly files: SourceFiles;
  private readonly pieces = new Map<string, readonly string[]>();
  private readonly byFile = new Map<string, Map<string, TemplateLine[]>>();

  constructor(files: SourceFiles) {
    this.files = files;
  }

  /** The line with the same key, or text, that has the most in common with a rendered one. There is none on a tie. */
  find(piece: string, index: number, files: readonly string[], mustBeEqual: boolean): TemplateSpan | undefined {
    const rendered = remembered(this.pieces, piece, () => this.files.textOf(piece).split('\n'));
    const text = rendered[index]?.trim() ?? '';
    const around = [...neighboursOf(rendered, index)];
    const score = (line: TemplateLine): number =>
      around.filter((key) => line.neighbours.has(key)).length + (line.text === text ? REACH : 0);
    const candidates = files
      .flatMap((file) => remembered(this.byFile, file, () => this.linesOf(file)).get(keyOf(text)) ?? [])
      .filter((line) => (mustBeEqual ? line.text === text : !holdsOtherValue(line, text)));
    const [best, next] = candidates.map((line) => ({ line, score: score(line) })).sort((a, b) => b.score - a.score);
    return best?.score === next?.score ? undefined : best?.line.place;
  }

  private linesOf(file: string): Map<string, TemplateLine[]> {
    const byKey = new Map<string, TemplateLine[]>();
    const lines = this.files.textOf(file).split('\n');
    let offset = 0;
    for (const [index, line] of lines.entries()) {
      const text = line.trim();
      const start = offset + line.indexOf(text);
      append(byKey, keyOf(text), {
        place: { file, start, end: start + text.length },
        text,
        neighbours: neighboursOf(lines, index),
      });
      offset += line.length + 1;
    }
    return byKey;
  }
}

/** A line of a values file that sets the key to something else only has the same key by chance. */
function holdsOtherValue({ place, text }: TemplateLine, printed: string): boolean {
  if (/(?:^|\/)templates\//.test(place.file) || text.includes('{{')) return false;
  const [own, other] = [text, printed].map((line) => line.replace(KEY, '').replace(/\s#.*|["'\s]/g, ''));
  return Boolean(own && other) && own !== other;
}

function keyOf(text: string): string {
  return KEY.exec(text)?.[1] ?? text;
}

function neighboursOf(lines: readonly string[], index: number): Set<string> {
  return new Set(lines.slice(Math.max(0, index - REACH), index + REACH + 1).map((line) => keyOf(line.trim())));
}
