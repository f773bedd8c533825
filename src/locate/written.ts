import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { lineEnd } from '../yaml/lines.ts';
import { type Position, positionsIn } from '../yaml/positions.ts';
import { readDocuments } from '../yaml/read.ts';

/** A place in a user's file. Its offsets are only worked out if a finding lands there. */
export interface WrittenPlace {
  readonly file: string;
  span(isKey?: boolean): Span;
}

/** YAML in a file, or in one of that file's strings. */
export interface YamlText {
  readonly file: string;
  readonly text: string;
  toFile(span: Span): Span;
}

interface PositionedText extends YamlText {
  positionOf(path: Path): Position;
}

const ESCAPE = /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|.)/suy;
const ESCAPED_SPACE = /^\\[ntr\s]/;

/** A value in a user's file that knows its place. Stepping through an absent parent is safe. */
export class WrittenValue implements WrittenPlace {
  readonly value: Json | undefined;
  private readonly document: PositionedText;
  readonly path: Path;

  constructor(document: PositionedText, path: Path, value: Json | undefined) {
    this.document = document;
    this.path = path;
    this.value = value;
  }

  get file(): string {
    return this.document.file;
  }

  /** The directory that a relative path in this value starts from. */
  get directory(): string {
    return this.file.split('/').slice(0, -1).join('/');
  }

  /** Empty for anything but a string or a number. */
  get text(): string {
    return typeof this.value === 'string' || typeof this.value === 'number' ? String(this.value) : '';
  }

  at(...steps: Path): WrittenValue {
    return new WrittenValue(this.document, [...this.path, ...steps], valueAt(this.value ?? null, steps));
  }

  items(): WrittenValue[] {
    return isJsonArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  entries(): [string, WrittenValue][] {
    return isJsonObject(this.value) ? Object.keys(this.value).map((key) => [key, this.at(key)]) : [];
  }

  span(isKey?: boolean): Span {
    const { document, path } = this;
    return document.toFile(spanToMark(document.text, document.positionOf(path), isKey));
  }

  valueSpan(): Span {
    return this.document.toFile(this.document.positionOf(this.path).value);
  }

  /** The YAML in this string. */
  inlineDocuments(): WrittenValue[] {
    return writtenDocumentsIn(this.inlineText());
  }

  inlineText(): YamlText {
    const { document, path, text } = this;
    let offsets: ((span: Span) => Span) | undefined;
    const toFile = (span: Span): Span => {
      offsets ??= offsetsWithin(document.text, document.positionOf(path).value, text);
      return document.toFile(offsets(span));
    };
    return { file: document.file, text, toFile };
  }
}

export function writtenDocumentsIn(source: YamlText): WrittenValue[] {
  return readDocuments(source.file, source.text).map(({ span, value }) => {
    let find: PositionedText['positionOf'] | undefined;
    const positionOf = (path: Path): Position => {
      find ??= positionsIn(source.text, span);
      return find(path);
    };
    return new WrittenValue({ ...source, positionOf }, [], value);
  });
}

/** The objects of some documents, with each List replaced by its items. */
export function objectsAmong(documents: readonly WrittenValue[]): WrittenValue[] {
  return documents.flatMap((document) => {
    const isList = document.at('kind').text.endsWith('List') && isJsonArray(document.at('items').value);
    return isList ? objectsAmong(document.at('items').items()) : [document];
  });
}

/** The key or the value of a written field, whichever a finding should mark. */
export function spanToMark(text: string, { key, value }: Position, isKey: boolean | undefined): Span {
  // A value that starts on a later line is a block, and its key is the line that stands for all of it.
  const isBesideKey = key && value.end > value.start && !text.slice(key.end, value.start).includes('\n');
  return key && (isKey || !isBesideKey) ? key : value;
}

/**
 * Maps offsets in a string to offsets in the YAML scalar that spells it. In every style of scalar, indentation and
 * folding change only white space, so the other characters pair up in order.
 */
function offsetsWithin(source: string, scalar: Span, text: string): (span: Span) => Span {
  const written = visibleOffsets(source, scalar);
  const offsets = new Uint32Array(text.length + 1);
  let next = 0;
  for (let index = 0; index <= text.length; index++) {
    offsets[index] = written[next] ?? written.at(-1) ?? scalar.start;
    if (/\S/.test(text.charAt(index))) next++;
  }
  return ({ start, end }) => {
    const from = offsets[start] ?? scalar.start;
    return { start: from, end: end > start ? (offsets[end - 1] ?? from) + 1 : from };
  };
}

function visibleOffsets(source: string, { start, end }: Span): number[] {
  const style = source.charAt(start);
  const isQuoted = style === '"' || style === "'";
  const from = style === '|' || style === '>' ? lineEnd(source, start) : start + Number(isQuoted);
  const offsets: number[] = [];
  for (let offset = from; offset < end; ) {
    ESCAPE.lastIndex = offset;
    const escaped = style === '"' ? ESCAPE.exec(source)?.[0] : undefined;
    const unit = escaped ?? (style === "'" && source.startsWith("''", offset) ? "''" : source.charAt(offset));
    if (/\S/.test(unit) && !ESCAPED_SPACE.test(unit)) offsets.push(offset);
    offset += unit.length;
  }
  return offsets;
}
