import { dirname } from 'node:path';
import { isJsonArray } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { isInside, STDIN } from '../files/paths.ts';
import { type Filter, isManifestName, Search } from '../files/search.ts';
import { readText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import { repositoryRoot } from '../git.ts';
import { pathMatcher } from '../patterns.ts';
import { DefinitionText } from './definition-text.ts';
import { type CustomKind, definedBy, groupKind } from './kinds.ts';

/** Without a repository, the working directory may be a whole home directory. */
const MOST_LOOSE_DIRECTORIES = 2000;
const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|e2e|fixtures?)_*\//;

/** The CRDs for these kinds in the repositories that hold their objects, the likeliest first. */
export function searchRepository(
  kinds: readonly CustomKind[],
  exclude: readonly string[],
  workspace: Workspace,
): Resource[] {
  const search = new Search(workspace, pathMatcher(exclude));
  for (const root of rootsOf(kinds, workspace)) search.add(root, repositoryRoot(root) ? undefined : boundedFilter());
  const definitions = [...search.files].flatMap((file) => {
    const text = readText(workspace.pathOf(file));
    return typeof text === 'string' ? new DefinitionText(file, text).definitionsOf(kinds) : [];
  });
  const isTestData = ({ origin }: Resource): number => Number(TEST_DATA.test(origin.file));
  return definitions.sort(
    (left, right) => versionsInUse(right, kinds) - versionsInUse(left, kinds) || isTestData(left) - isTestData(right),
  );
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

/** An old copy of a CRD must not hide the one that the objects were written for. */
function versionsInUse(definition: Resource, kinds: readonly CustomKind[]): number {
  const versions = valueAt(definition.written, ['spec', 'versions']);
  const served = isJsonArray(versions) ? versions.filter((version) => valueAt(version, ['served']) === true) : [];
  const names = served.map((version) => valueAt(version, ['name']));
  return kinds.filter((kind) => groupKind(kind) === definedBy(definition) && names.includes(kind.version)).length;
}
