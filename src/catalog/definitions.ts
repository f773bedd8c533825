import { dirname } from 'node:path';
import type { Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource } from '../fetch/urls.ts';
import { isDefinition } from '../kube/definitions.ts';
import { remembered } from '../model/collections.ts';
import { valueAt } from '../model/path.ts';
import { type Resource, type Sources, type Span, STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { objectsOfDocument } from '../read/objects.ts';
import { isInside } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { FileSearch, type Filter, isManifestName } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { readDocuments } from '../yaml/read.ts';
import { splitDocuments } from '../yaml/split.ts';
import { definedBy, type UsedKind, undefinedIn, unservedIn } from './kinds.ts';
import { type SchemaReader, textsNamedBy } from './source-reader.ts';

const NO_DEFINITION = 'holds no CustomResourceDefinition of apiextensions.k8s.io/v1';
const MANIFEST_KEY = /^[ \t]*"?apiVersion"?:|^\{"apiVersion":/m;
/** Without a repository, the working directory may be a whole home directory. */
const MOST_LOOSE_DIRECTORIES = 2000;

const DEFINITION_KIND = /\bkind["']?\s*:\s*["']?CustomResourceDefinition/;
const ANY_KIND = /\bkind["']?\s*:\s*(?:&\S+\s+)?["']?([\w-]+)/g;
const ANY_GROUP = /\bgroup["']?\s*:\s*(?:&\S+\s+)?["']?([\w.-]+)/g;

interface DefinitionsInText {
  readonly definitions: readonly Resource[];
  /** Where and why a document that seems to be a CRD cannot be read. */
  readonly fault?: { readonly line: number; readonly message: string };
}

/** The CRDs in a text. They run to megabytes, so a document is parsed only if it names a kind that is asked for. */
class DefinitionText {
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
    const { resources } = objectsOfDocument(document.value, this.file, this.text, span);
    return { definitions: resources.filter(isWholeDefinition) };
  }

  private slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}

/** The CRDs that `crds` has for the kinds. Its URLs are fetched only if its files leave one of `lacking` without. */
export async function namedDefinitions(
  entries: readonly string[],
  kinds: readonly UsedKind[],
  lacking: readonly UsedKind[],
  reader: SchemaReader,
): Promise<Resource[]> {
  const local = entries.filter((entry) => !isUrl(entry)).flatMap((entry) => fromFiles(entry, kinds, reader));
  const rest = unservedIn(local, lacking);
  if (rest.length === 0) return local;
  const remote = await Promise.all(entries.filter(isUrl).map((url) => fromUrl(url, rest, reader)));
  return [...local, ...remote.flat()];
}

function fromFiles(entry: string, kinds: readonly UsedKind[], reader: SchemaReader): Resource[] {
  const texts = textsNamedBy('crds', entry, reader.tree).map(({ file, text }) => new DefinitionText(file, text));
  const definitions = definitionsIn(texts, kinds, reader);
  if (definitions.length > 0 || texts.some((text) => text.holdsAny)) return definitions;
  const broken = texts.find(({ fault }) => fault);
  throw new UsageError(`crds: ${quote(entry)} ${NO_DEFINITION}${broken ? ` (${broken.file}, ${broken.fault})` : ''}`);
}

async function fromUrl(url: string, kinds: readonly UsedKind[], reader: SchemaReader): Promise<Resource[]> {
  const shown = shownSource(url);
  const parse = (body: string): Parsed<DefinitionText> => {
    const text = new DefinitionText(shown, body);
    if (definitionsOf(kinds, [text]).length > 0 || text.holdsAny) return { value: text };
    // Other manifests come from a wrong address; anything else may be a server's bad day.
    if (!text.fault && MANIFEST_KEY.test(body)) throw new UsageError(`crds: ${shown} ${NO_DEFINITION}`);
    return { cause: text.fault ?? `the answer ${NO_DEFINITION}` };
  };
  const { value, cause } = await reader.download(url, parse, url, kinds);
  if (!value && !cause) throw new UsageError(`crds: there is nothing at ${shown}`);
  return value ? definitionsIn([value], kinds, reader) : [];
}

function definitionsIn(texts: readonly DefinitionText[], kinds: readonly UsedKind[], reader: SchemaReader): Resource[] {
  const definitions = definitionsOf(kinds, texts);
  for (const { file, fault } of texts) if (fault) reader.addFailure(file, fault, kinds);
  return definitions;
}

/** The CRDs for these kinds in the repositories that hold their objects, but for the files that are `loaded`. */
export function searchRepository(
  kinds: readonly UsedKind[],
  loaded: Sources,
  exclude: readonly string[],
  tree: FileTree,
): Resource[] {
  const search = new FileSearch(tree, pathMatcher(exclude));
  for (const root of rootsOf(kinds, tree)) search.add(root, tree.repositoryOf(root) ? undefined : boundedFilter());
  const files = [...search.files].filter((file) => !loaded.has(file));
  const texts = files.flatMap((file) => {
    const text = tree.read(file);
    return typeof text === 'string' ? new DefinitionText(file, text) : [];
  });
  return definitionsOf(kinds, texts);
}

function rootsOf(kinds: readonly UsedKind[], tree: FileTree): Set<string> {
  const { cwd } = tree;
  const own = tree.repositoryOf(cwd);
  const files = new Set(kinds.flatMap(({ objects }) => objects.map(({ origin }) => origin.file)));
  return new Set(
    [...files].flatMap((file) => {
      if (file === STDIN) return own ?? [];
      const path = tree.pathOf(file);
      return isInside(path, own ?? cwd) ? (own ?? cwd) : (tree.repositoryOf(dirname(path)) ?? []);
    }),
  );
}

function boundedFilter(): Filter {
  let directories = 0;
  return { mayHoldMatches: () => directories++ < MOST_LOOSE_DIRECTORIES, accepts: isManifestName };
}

/** The CRDs of the kinds. Where one has none, those of its group too: it may be a misspelling of theirs. */
function definitionsOf(kinds: readonly UsedKind[], texts: readonly DefinitionText[]): Resource[] {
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
