import { isJsonArray, isJsonObject, type Json, type JsonObject, membersOf } from '../../model/json.ts';
import { type Path, startsWith } from '../../model/path.ts';
import type { GoValue } from './go-values.ts';

/** Characters for private use, which YAML reads as text. */
const MARK = /\uE000(\d+)\uE001/;
/** Text around a parameter that could hardly be at fault itself: the rest of a name or an address, or a unit. */
const [PLAIN_BEFORE, PLAIN_AFTER] = [/^(?:[a-z\d.:/=-]*[.:/=-]|v)?$/, /^(?:[.:/-][a-z\d.:/-]*|[KMGT]i|m)?$/];

/** The one parameter in a text, and what stands around it. */
interface MarkedText {
  readonly parameter: Path;
  readonly surroundings: 'none' | 'plain' | 'other';
}

/** Finds where a template prints each parameter, by having it print a mark in the parameter's place. */
export class ParameterMarks {
  private readonly containers = new Map<GoValue, Path>();
  private readonly marked: Path[] = [];
  private reads: Path[] = [];

  constructor(parameters: JsonObject) {
    const add = (value: Json, path: Path): void => {
      if (isJsonArray(value) || isJsonObject(value)) this.containers.set(value, path);
      for (const [step, member] of membersOf(value)) add(member, [...path, step]);
    };
    add(parameters, []);
  }

  startAction(): void {
    this.reads = [];
  }

  /** Takes note that the current action reads a member of a map or list. */
  read(container: GoValue, steps: readonly GoValue[]): void {
    const above = this.containers.get(container);
    if (!above) return;
    const path = [...above, ...steps.map((step) => (typeof step === 'bigint' ? Number(step) : String(step)))];
    this.reads = [...this.reads.filter((other) => !startsWith(path, other)), path];
  }

  /** A mark for the output of an action that has read just one parameter. It keeps its indentation. */
  print(output: string): string {
    const [path, other] = this.reads;
    if (!path || other) return output;
    const indentation = output.slice(0, output.length - output.trimStart().length);
    return `${indentation}\uE000${this.marked.push(path) - 1}\uE001`;
  }

  find(value: Json | undefined): MarkedText | undefined {
    const [before = '', index, after = '', second] = typeof value === 'string' ? value.trim().split(MARK) : [];
    const parameter = this.marked[Number(index)];
    if (!parameter || second !== undefined) return undefined;
    if (before + after === '') return { parameter, surroundings: 'none' };
    return { parameter, surroundings: PLAIN_BEFORE.test(before) && PLAIN_AFTER.test(after) ? 'plain' : 'other' };
  }
}
