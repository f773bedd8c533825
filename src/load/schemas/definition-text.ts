import { valueAt } from '../../model/path.ts';
import type { Resource, Span } from '../../model/resource.ts';
import { readDocuments } from '../../yaml/read.ts';
import { splitDocuments } from '../../yaml/split.ts';
import { DocumentObjects } from '../manifests/objects.ts';
import { type CustomKind, definedBy, groupKind, isDefinition } from './kinds.ts';

const DEFINITION_KIND = /\bkind["']?\s*:\s*["']?CustomResourceDefinition/;
const ANY_KIND = /\bkind["']?\s*:\s*(?:&\S+\s+)?["']?([\w-]+)/g;

interface Reading {
  readonly definitions: readonly Resource[];
  /** Where and why a document that seems to be a CRD cannot be read. */
  readonly fault?: string;
}

/** The CRDs in a text. They run to megabytes, so a document is parsed only if it names a kind that is asked for. */
export class DefinitionText {
  readonly file: string;
  private readonly text: string;
  private readonly spans: readonly Span[];
  private readonly readings = new Map<Span, Reading>();

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
    const pieces = text.includes('CustomResourceDefinition') ? splitDocuments(text) : [];
    this.spans = pieces.map(({ span }) => span).filter((span) => DEFINITION_KIND.test(this.slice(span)));
  }

  get holdsAny(): boolean {
    return this.spans.some((span) => this.read(span).definitions.length > 0);
  }

  /** The first among the documents that were parsed so far. */
  get fault(): string | undefined {
    return [...this.readings.values()].find(({ fault }) => fault)?.fault;
  }

  definitionsOf(kinds: readonly CustomKind[]): Resource[] {
    if (this.spans.length === 0) return [];
    const wanted = new Set<string | undefined>(kinds.map(groupKind));
    return this.spans
      .filter((span) => mentionsAny(this.slice(span), kinds))
      .flatMap((span) => this.read(span).definitions)
      .filter((definition) => wanted.has(definedBy(definition)));
  }

  private read(span: Span): Reading {
    const reading = this.readings.get(span) ?? this.parse(span);
    this.readings.set(span, reading);
    return reading;
  }

  private parse(span: Span): Reading {
    const [document] = readDocuments(this.file, this.slice(span));
    if (document?.value === undefined) {
      const { at, message = 'it is empty' } = document?.findings[0] ?? {};
      const offset = span.start + (at && 'span' in at ? (at.span?.start ?? 0) : 0);
      return { definitions: [], fault: `line ${this.text.slice(0, offset).split('\n').length}: ${message}` };
    }
    const objects = new DocumentObjects(this.file, this.text, span);
    objects.addDocument(document.value);
    return { definitions: objects.resources.filter(isWholeDefinition) };
  }

  private slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}

function mentionsAny(text: string, kinds: readonly CustomKind[]): boolean {
  const names = new Set(Array.from(text.matchAll(ANY_KIND), ([, name]) => name));
  return kinds.some(({ group, kind }) => names.has(kind) && text.includes(group));
}

/** Kustomize patches have a CRD's type and only some of its fields. */
function isWholeDefinition(resource: Resource): boolean {
  const schema = valueAt(resource.written, ['spec', 'versions', 0, 'schema']);
  return isDefinition(resource) && definedBy(resource) !== undefined && schema !== undefined;
}
