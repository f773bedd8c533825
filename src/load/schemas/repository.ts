import { dirname } from 'node:path';
import type { Resource, Sources } from '../../model/resource.ts';
import { STDIN } from '../../model/resource.ts';
import { isInside } from '../files/paths.ts';
import { type Filter, isManifestName, Search } from '../files/search.ts';
import { readText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import { repositoryRoot } from '../git.ts';
import { pathMatcher } from '../patterns.ts';
import { DefinitionText, definitionsOf } from './definition-text.ts';
import type { CustomKind } from './kinds.ts';

/** Without a repository, the working directory may be a whole home directory. */
const MOST_LOOSE_DIRECTORIES = 2000;

/** The CRDs for these kinds in the repositories that hold their objects, but for the files that are `loaded`. */
export function searchRepository(
  kinds: readonly CustomKind[],
  loaded: Sources,
  exclude: readonly string[],
  workspace: Workspace,
): Resource[] {
  const search = new Search(workspace, pathMatcher(exclude));
  for (const root of rootsOf(kinds, workspace)) search.add(root, repositoryRoot(root) ? undefined : boundedFilter());
  const files = [...search.files].filter((file) => !loaded.has(file));
  const texts = files.flatMap((file) => {
    const text = readText(workspace.pathOf(file));
    return typeof text === 'string' ? new DefinitionText(file, text) : [];
  });
  return definitionsOf(kinds, texts);
}

function rootsOf(kinds: readonly CustomKind[], workspace: Workspace): Set<string> {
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
