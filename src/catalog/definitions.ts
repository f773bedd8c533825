import { dirname } from 'node:path';
import type { Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource } from '../fetch/urls.ts';
import { type Resource, type Sources, STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { isInside } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { FileSearch, type Filter, isManifestName } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { DefinitionText, definitionsOf } from './definition-text.ts';
import { type UsedKind, unservedIn } from './kinds.ts';
import { type SchemaReader, textsNamedBy } from './source-reader.ts';

const NO_DEFINITION = 'holds no CustomResourceDefinition of apiextensions.k8s.io/v1';
const MANIFEST_KEY = /^[ \t]*"?apiVersion"?:|^\{"apiVersion":/m;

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
  for (const { file, fault } of texts) if (fault) reader.failures.add(file, fault, kinds);
  return definitions;
}

/** Without a repository, the working directory may be a whole home directory. */
const MOST_LOOSE_DIRECTORIES = 2000;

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
