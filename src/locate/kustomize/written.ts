import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { type Path, valueAt } from '../../model/path.ts';
import type { Span } from '../../model/resource.ts';
import { type Position, positionsIn } from '../../yaml/positions.ts';
import { readDocuments } from '../../yaml/read.ts';
import { spanToMark } from '../mark.ts';
import { offsetsWithin } from './inline.ts';

/** Somewhere in a user's file. Its offsets are worked out only if a finding lands there. */
export interface Place {
  readonly file: string;
  span(isKey?: boolean): Span;
}

/** YAML in a file, or in one of that file's strings. */
export interface Text {
  readonly file: string;
  readonly text: string;
  toFile(span: Span): Span;
}

interface Document extends Text {
  positionOf(path: Path): Position;
}

/** A value in a user's file that knows its place. Stepping through an absent parent is safe. */
export class Written implements Place {
  readonly value: Json | undefined;
  private readonly document: Document;
  protected readonly path: Path;

  constructor(document: Document, path: Path, value: Json | undefined) {
    this.document = document;
    this.path = path;
    this.value = value;
  }

  get file(): string {
    return this.document.file;
  }

  /** Where a path that it holds starts from. */
  get directory(): string {
    return this.file.split('/').slice(0, -1).join('/');
  }

  /** Empty for anything but a string or a number. */
  get text(): string {
    return typeof this.value === 'string' || typeof this.value === 'number' ? String(this.value) : '';
  }

  at(...steps: Path): Written {
    return new Written(this.document, [...this.path, ...steps], valueAt(this.value ?? null, steps));
  }

  items(): Written[] {
    return isJsonArray(this.value) ? this.value.map((_, index) => this.at(index)) : [];
  }

  entries(): [string, Written][] {
    return isJsonObject(this.value) ? Object.keys(this.value).map((key) => [key, this.at(key)]) : [];
  }

  span(isKey?: boolean): Span {
    const { document, path } = this;
    return document.toFile(spanToMark(document.text, document.positionOf(path), isKey));
  }

  valueSpan(): Span {
    return this.document.toFile(this.document.positionOf(this.path).value);
  }

  /** The documents inside this string, such as an inline patch. */
  inlineDocuments(): Written[] {
    return documentsIn(this.inlineText());
  }

  inlineText(): Text {
    const { document, path, text } = this;
    let offsets: ((span: Span) => Span) | undefined;
    const toFile = (span: Span): Span => {
      offsets ??= offsetsWithin(document.text, document.positionOf(path).value, text);
      return document.toFile(offsets(span));
    };
    return { file: document.file, text, toFile };
  }
}

export function documentsOfFile(file: string, text: string): Written[] {
  return documentsIn({ file, text, toFile: (span) => span });
}

function documentsIn(source: Text): Written[] {
  return readDocuments(source.file, source.text).map(({ span, value }) => {
    let find: Document['positionOf'] | undefined;
    const positionOf = (path: Path): Position => {
      find ??= positionsIn(source.text, span);
      return find(path);
    };
    return new Written({ ...source, positionOf }, [], value);
  });
}

/** The objects of some documents, with each List replaced by its items. */
export function objectsAmong(documents: readonly Written[]): Written[] {
  return documents.flatMap((document) => {
    const isList = document.at('kind').text.endsWith('List') && isJsonArray(document.at('items').value);
    return isList ? objectsAmong(document.at('items').items()) : [document];
  });
}
