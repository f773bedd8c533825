import { isUrl } from '../fetch/urls.ts';
import { isDefinition } from '../kube/definitions.ts';
import { remembered } from '../model/collections.ts';
import { valueAt } from '../model/path.ts';
import type { Resource, Span } from '../model/resource.ts';
import { DocumentObjects } from '../read/objects.ts';
import { readDocuments } from '../yaml/read.ts';
import { splitDocuments } from '../yaml/split.ts';
import { definedBy, type UsedKind, undefinedIn } from './kinds.ts';

const DEFINITION_KIND = /\bkind["']?\s*:\s*["']?CustomResourceDefinition/;
const ANY_KIND = /\bkind["']?\s*:\s*(?:&\S+\s+)?["']?([\w-]+)/g;
const ANY_GROUP = /\bgroup["']?\s*:\s*(?:&\S+\s+)?["']?([\w.-]+)/g;

interface DefinitionsInText {
  readonly definitions: readonly Resource[];
  /** Where and why a document that seems to be a CRD cannot be read. */
  readonly fault?: { readonly line: number; readonly message: string };
}

/** The CRDs in a text. They run to megabytes, so a document is parsed only if it names a kind that is asked for. */
export class DefinitionText {
  readonly file: string;
  private readonly text: string;
  private readonly spans: readonly Span[];
  private readonly readings = new Map<Span, DefinitionsInText>();

  constructor(file: string, text: string) {
    this.file = file;
    // A search makes one of these for each file, and most hold no CRD.
    this.text = text.includes('CustomResourceDefinition') ? text : '';
    this.spans = splitDocuments(this.text)
      .map(({ span }) => span)
      .filter((span) => DEFINITION_KIND.test(this.slice(span)));
  }

  get holdsAny(): boolean {
    return this.spans.some((span) => this.read(span).definitions.length > 0);
  }

  /** The first fault among the documents that were parsed so far. */
  get fault(): string | undefined {
    const fault = [...this.readings.values()].find((reading) => reading.fault)?.fault;
    // The parser's words may quote the text, and a server's answer may not be the pull request's to see.
    return fault && `line ${fault.line}${isUrl(this.file) ? ' is not valid YAML' : `: ${fault.message}`}`;
  }

  /** The CRDs in the documents that pass a test of their text. */
  definitionsWhere(mayMatter: (text: string) => boolean): Resource[] {
    return this.spans.filter((span) => mayMatter(this.slice(span))).flatMap((span) => this.read(span).definitions);
  }

  private read(span: Span): DefinitionsInText {
    return remembered(this.readings, span, () => this.parse(span));
  }

  private parse(span: Span): DefinitionsInText {
    const [document] = readDocuments(this.file, this.slice(span));
    if (document?.value === undefined) {
      const { at, message = 'it is empty' } = document?.findings[0] ?? {};
      const offset = span.start + (at && 'span' in at ? (at.span?.start ?? 0) : 0);
      return { definitions: [], fault: { line: this.text.slice(0, offset).split('\n').length, message } };
    }
    const objects = new DocumentObjects(this.file, this.text, span);
    objects.addDocument(document.value);
    return { definitions: objects.resources.filter(isWholeDefinition) };
  }

  private slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}

/** The CRDs of the kinds. Where one has none, those of its group too: it may be a misspelling of theirs. */
export function definitionsOf(kinds: readonly UsedKind[], texts: readonly DefinitionText[]): Resource[] {
  const where = (mayMatter: (text: string) => boolean): Resource[] =>
    texts.flatMap((text) => text.definitionsWhere(mayMatter));
  const likely = where((text) => {
    const names = valuesOf(ANY_KIND, text);
    return kinds.some(({ group, kind }) => names.has(kind) && text.includes(group));
  });
  const groups = new Set(undefinedIn(likely, kinds).map(({ group }) => group));
  if (groups.size === 0) return likely;
  return [...new Set([...likely, ...where((text) => [...valuesOf(ANY_GROUP, text)].some((one) => groups.has(one)))])];
}

function valuesOf(key: RegExp, text: string): Set<string> {
  return new Set(Array.from(text.matchAll(key), ([, value = '']) => value));
}

/** Kustomize patches have a CRD's type and only some of its fields. */
function isWholeDefinition(resource: Resource): boolean {
  const schema = valueAt(resource.written, ['spec', 'versions', 0, 'schema']);
  return isDefinition(resource) && definedBy(resource) !== undefined && schema !== undefined;
}
