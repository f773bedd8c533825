import { firstWhere } from '../../model/collections.ts';
import type { Span } from '../../model/resource.ts';
import { isNil, rangeItemsOf, type TemplateValue } from './value.ts';

/** A rendered document without its white space, which `indent` and the trim marks change freely. */
export class CompactText {
  readonly text: string;
  /** Where each character stands in the piece. */
  readonly offsets: number[] = [];
  /** The lines, by the position of their first character. */
  readonly lines = new Map<number, { readonly indent: number; readonly text: string }>();
  private readonly lineEnds: number[] = [];
  private readonly columns: number[] = [];

  constructor(piece: string, { start, end }: Span) {
    const source = piece.slice(start, end);
    this.text = source.replace(/\s+/g, '');
    let offset = start;
    for (const line of source.split('\n')) {
      const first = this.offsets.length;
      for (const { index } of line.matchAll(/\S/g)) {
        this.offsets.push(offset + index);
        this.columns.push(index);
      }
      if (this.offsets.length > first) this.lines.set(first, { indent: this.columns[first] ?? 0, text: line.trim() });
      while (this.lineEnds.length < this.offsets.length) this.lineEnds.push(this.offsets.length);
      offset += line.length + 1;
    }
  }

  lineEnd(position: number): number {
    return this.lineEnds[position] ?? this.text.length;
  }

  /** The position of the first character at or after an offset in the piece. */
  positionAt(offset: number): number {
    return firstWhere(this.offsets, (other) => other >= offset);
  }

  /** Where a known value ends, if it is printed at a position. */
  endsOf(value: TemplateValue, position: number): number[] {
    if (value.type === 'serialised') return this.blockEnds(value.of, position);
    if (value.type !== 'scalar') return [];
    const text = String(value.data ?? '').replace(/\s+/g, '');
    const forms = [JSON.stringify(text), `'${text}'`, ...(value.isQuoted ? [] : [text])];
    // Helm reads every number as a float, and Go prints a large one with an exponent.
    if (typeof value.data === 'number') forms.push(value.data.toExponential().replace(/\+(\d)$/, '+0$1'));
    return forms.filter((form) => this.text.startsWith(form, position)).map((form) => position + form.length);
  }

  /** A map or a list is known by its keys or by the number of its items. */
  private blockEnds(value: TemplateValue, position: number): number[] {
    const children = rangeItemsOf(value);
    if (!children || position >= this.text.length) return [];
    if (this.text[position] === (value.type === 'list' ? '[' : '{')) return [this.lineEnd(position)];
    const margin = this.columns[position];
    const byKey = new Map(children);
    // Whether Helm prints a key that is null depends on its version.
    let needed = children.filter(([, child]) => value.type === 'list' || !isNil(child)).length;
    const ends: number[] = [];
    for (let start = position, count = 0; this.columns[start] === margin; count++) {
      const line = this.text.slice(start, this.lineEnd(start));
      const key = value.type === 'list' ? line.startsWith('-') && count : /^["']?(.*?)["']?:/.exec(line)?.[1];
      const child = key === false || key === undefined ? undefined : byKey.get(key);
      if (!child) break;
      if (value.type === 'list' || !isNil(child)) needed--;
      start = this.entryEnd(start, value.type === 'map');
      if (needed === 0) ends.push(start);
    }
    return ends;
  }

  /** `toYaml` does not indent a list under its key. */
  private entryEnd(start: number, isOfMap: boolean): number {
    const margin = this.columns[start] ?? 0;
    for (let end = this.lineEnd(start); ; end = this.lineEnd(end)) {
      const line = this.lines.get(end);
      if (!line || line.indent < margin) return end;
      if (line.indent === margin && !(isOfMap && /^-(?: |$)/.test(line.text))) return end;
    }
  }
}
