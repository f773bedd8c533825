import type { Resource } from '../../model/resource.ts';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import type { Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource } from './address.ts';
import { DefinitionText, definitionsOf } from './definition-text.ts';
import { type CustomKind, unservedIn } from './kinds.ts';
import type { Library } from './library.ts';

const NO_DEFINITION = 'holds no CustomResourceDefinition of apiextensions.k8s.io/v1';
const MANIFEST_KEY = /^[ \t]*"?apiVersion"?:|^\{"apiVersion":/m;

/** The CRDs that `crds` has for the kinds. Its URLs are fetched only if its files leave one of `lacking` without. */
export async function namedDefinitions(
  entries: readonly string[],
  kinds: readonly CustomKind[],
  lacking: readonly CustomKind[],
  library: Library,
): Promise<Resource[]> {
  const local = entries.filter((entry) => !isUrl(entry)).flatMap((entry) => fromFiles(entry, kinds, library));
  const rest = unservedIn(local, lacking);
  if (rest.length === 0) return local;
  const remote = await Promise.all(entries.filter(isUrl).map((url) => fromUrl(url, rest, library)));
  return [...local, ...remote.flat()];
}

function fromFiles(entry: string, kinds: readonly CustomKind[], library: Library): Resource[] {
  const texts = library.textsIn('crds', entry).map(({ file, text }) => new DefinitionText(file, text));
  const definitions = definitionsIn(texts, kinds, library);
  if (definitions.length > 0 || texts.some((text) => text.holdsAny)) return definitions;
  const broken = texts.find(({ fault }) => fault);
  throw new UsageError(`crds: ${quote(entry)} ${NO_DEFINITION}${broken ? ` (${broken.file}, ${broken.fault})` : ''}`);
}

async function fromUrl(url: string, kinds: readonly CustomKind[], library: Library): Promise<Resource[]> {
  const shown = shownSource(url);
  const parse = (body: string): Parsed<DefinitionText> => {
    const text = new DefinitionText(shown, body);
    if (definitionsOf(kinds, [text]).length > 0 || text.holdsAny) return { value: text };
    // Other manifests come from a wrong address; anything else may be a server's bad day.
    if (!text.fault && MANIFEST_KEY.test(body)) throw new UsageError(`crds: ${shown} ${NO_DEFINITION}`);
    return { cause: faultOf(text) ?? `the answer ${NO_DEFINITION}` };
  };
  const { value, cause } = await library.download(url, parse, url, kinds);
  if (!value && !cause) throw new UsageError(`crds: there is nothing at ${shown}`);
  return value ? definitionsIn([value], kinds, library) : [];
}

function definitionsIn(texts: readonly DefinitionText[], kinds: readonly CustomKind[], library: Library): Resource[] {
  const definitions = definitionsOf(kinds, texts);
  for (const text of texts) {
    const fault = faultOf(text);
    if (fault) library.lapses.add(text.file, fault, kinds);
  }
  return definitions;
}

/** The parser's words may quote the text, and a server's answer may not be the pull request's to see. */
function faultOf({ file, fault }: DefinitionText): string | undefined {
  return isUrl(file) ? fault?.replace(/: .*/s, ' is not valid YAML') : fault;
}
