import { dirname } from 'node:path';
import type { Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource } from '../fetch/permission.ts';
import { type Resource, type Sources, STDIN } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { quote } from '../model/wording.ts';
import { repositoryRoot } from '../trees/git.ts';
import { isInside } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { FileSearch, type Filter, isManifestName } from '../trees/search.ts';
import { readText } from '../trees/text.ts';
import type { Workspace } from '../trees/workspace.ts';
import { DefinitionText, definitionsOf } from './definition-text.ts';
import { type UsedKind, unservedIn } from './kinds.ts';
import type { SchemaReader } from './library.ts';

const NO_DEFINITION = 'holds no CustomResourceDefinition of apiextensions.k8s.io/v1';
const MANIFEST_KEY = /^[ \t]*"?apiVersion"?:|^\{"apiVersion":/m;

/** The CRDs that `crds` has for the kinds. Its URLs are fetched only if its files leave one of `lacking` without. */
export async function namedDefinitions(
  entries: readonly string[],
  kinds: readonly UsedKind[],
  lacking: readonly UsedKind[],
  library: SchemaReader,
): Promise<Resource[]> {
  const local = entries.filter((entry) => !isUrl(entry)).flatMap((entry) => fromFiles(entry, kinds, library));
  const rest = unservedIn(local, lacking);
  if (rest.length === 0) return local;
  const remote = await Promise.all(entries.filter(isUrl).map((url) => fromUrl(url, rest, library)));
  return [...local, ...remote.flat()];
}

function fromFiles(entry: string, kinds: readonly UsedKind[], library: SchemaReader): Resource[] {
  const texts = library.textsIn('crds', entry).map(({ file, text }) => new DefinitionText(file, text));
  const definitions = definitionsIn(texts, kinds, library);
  if (definitions.length > 0 || texts.some((text) => text.holdsAny)) return definitions;
  const broken = texts.find(({ fault }) => fault);
  throw new UsageError(`crds: ${quote(entry)} ${NO_DEFINITION}${broken ? ` (${broken.file}, ${broken.fault})` : ''}`);
}

async function fromUrl(url: string, kinds: readonly UsedKind[], library: SchemaReader): Promise<Resource[]> {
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

function definitionsIn(
  texts: readonly DefinitionText[],
  kinds: readonly UsedKind[],
  library: SchemaReader,
): Resource[] {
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

/** Without a repository, the working directory may be a whole home directory. */
const MOST_LOOSE_DIRECTORIES = 2000;

/** The CRDs for these kinds in the repositories that hold their objects, but for the files that are `loaded`. */
export function searchRepository(
  kinds: readonly UsedKind[],
  loaded: Sources,
  exclude: readonly string[],
  workspace: Workspace,
): Resource[] {
  const search = new FileSearch(workspace, pathMatcher(exclude));
  for (const root of rootsOf(kinds, workspace)) search.add(root, repositoryRoot(root) ? undefined : boundedFilter());
  const files = [...search.files].filter((file) => !loaded.has(file));
  const texts = files.flatMap((file) => {
    const text = readText(workspace.pathOf(file));
    return typeof text === 'string' ? new DefinitionText(file, text) : [];
  });
  return definitionsOf(kinds, texts);
}

function rootsOf(kinds: readonly UsedKind[], workspace: Workspace): Set<string> {
  const cwd = workspace.pathOf('.');
  const own = repositoryRoot(cwd);
  const files = new Set(kinds.flatMap(({ objects }) => objects.map(({ origin }) => origin.file)));
  return new Set(
    [...files].flatMap((file) => {
      if (file === STDIN) return own ?? [];
      const path = workspace.pathOf(file);
      return isInside(path, own ?? cwd) ? (own ?? cwd) : (repositoryRoot(dirname(path)) ?? []);
    }),
  );
}

function boundedFilter(): Filter {
  let directories = 0;
  return { mayHoldMatches: () => directories++ < MOST_LOOSE_DIRECTORIES, accepts: isManifestName };
}
