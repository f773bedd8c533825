import { posix } from 'node:path';
import type { Discoverer, Discovery } from '../discovery.ts';
import { directoriesOf } from '../files/paths.ts';
import { Search } from '../files/search.ts';
import type { Workspace } from '../files/workspace.ts';
import { LIBRARY_PART } from '../packages/charts.ts';
import type { Package } from '../packages/package.ts';

/** Adds the charts that have a selected one as a `file://` dependency. They can lie anywhere in the workspace. */
export function withDependents(
  selected: Discovery,
  discoverer: Discoverer,
  workspace: Workspace,
  isExcluded: (file: string) => boolean,
): Discovery {
  const { packages, skipped, search } = selected;
  const hasChart =
    packages.some(({ type }) => type === 'chart') || skipped.some(({ reason }) => reason === LIBRARY_PART);
  if (!hasChart) return selected;
  const charts = new Search(workspace, isExcluded);
  charts.add(workspace.pathOf('.'), {
    mayHoldMatches: () => true,
    accepts: (file) => posix.basename(file) === 'Chart.yaml',
  });
  const others = [...charts.files].filter((file) => !search.files.has(file));
  const directories = new Set([...search.files].flatMap(directoriesOf));
  const usesSelected = ({ siblings = [] }: Package): boolean =>
    siblings.some((one) => one !== '.' && directories.has(one));
  const dependents = discoverer.discover(others).packages.filter(usesSelected);
  return { ...selected, packages: [...new Set([...packages, ...dependents])] };
}
