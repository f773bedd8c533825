import { posix } from 'node:path';
import { SKIP_REASONS } from '../model/project.ts';
import { compareText, listOf } from '../model/wording.ts';
import type { Discoverer, Discovery } from '../read/discovery.ts';
import type { HelmUnit, ProgramUnit, Unit } from '../read/unit.ts';
import { directoriesOf } from '../trees/paths.ts';
import { FileSearch } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';

/** The charts and kustomizations that are targets where nothing says otherwise. */
export function defaultUnits(
  { units, search }: Discovery,
  tree: FileTree,
  isExcluded: (file: string) => boolean,
): ProgramUnit[] {
  // A `file://` dependency inside its parent's directory is a subchart, where one beside it may be deployed alone too.
  const subcharts = new Set(
    units.flatMap((unit) => siblingsOf(unit).filter((one) => directoriesOf(one).includes(unit.directory))),
  );
  // A kustomization renders the charts that it lists, with its own values.
  const listed = new Set(units.flatMap(({ type, files }) => (type === 'kustomize' ? files : [])));
  return units
    .filter(({ type, directory }) => type !== 'helm' || !subcharts.has(directory))
    .filter((unit) => unit.type !== 'helm' || !listed.has(unit.file) || unit.testValues?.length)
    .sort((left, right) => compareText(left.file, right.file))
    .flatMap((unit) => withEnvironments(unit, search, tree, isExcluded));
}

/** A chart's usual units, and one for each environment. Paths that name only environments' files select only those. */
function withEnvironments(
  unit: ProgramUnit,
  search: FileSearch,
  tree: FileTree,
  isExcluded: (file: string) => boolean,
): ProgramUnit[] {
  const usual = unitsFor(unit, search, isExcluded);
  if (unit.type !== 'helm') return usual;
  const guesses = (unit.environments ?? [])
    .filter((values) => !values.some(isExcluded))
    .map((values) => ({
      ...unit,
      name: (values.at(-1) ?? '').replace(/\.\w+$/, ''),
      reason: `the chart ${unit.directory} with ${listOf(
        values.map((file) => posix.relative(unit.directory, file)),
        'and',
      )}`,
      values,
      hasGuessedValues: true,
    }));
  if (guesses.length === 0) return usual;
  const layers = new Set(guesses.flatMap(({ values }) => values));
  const isSelected = ({ values }: HelmUnit): boolean => values.some((file) => search.files.has(file));
  if ([...search.files].every((file) => layers.has(file))) return guesses.filter(isSelected);
  const isOnlyTests = [...search.files].every((file) => unit.testValues?.includes(file));
  if (isOnlyTests) return usual;
  // Test values may be links to the environments' files, which then need no second target.
  const tested = new Set(
    usual.flatMap((one) => (one.type === 'helm' ? one.values : [])).map((file) => tree.realPathOf(file)),
  );
  return [
    ...usual.map((one) => (hasTestValues(one) ? one : { ...one, hasGuessedValues: true })),
    ...guesses.filter(({ values }) => !values.every((file) => tested.has(tree.realPathOf(file)))),
  ];
}

/** Whether these are the defaults of a chart that is installed with other values. What they deploy is not followed. */
export function isUnusedDefaults(unit: Unit): boolean {
  return unit.type === 'helm' && unit.hasGuessedValues === true && unit.values.length === 0;
}

/** As in chart-testing, `ci/*-values.yaml` files stand in for the defaults, which such a chart often cannot do with. */
export function unitsFor(unit: ProgramUnit, search: FileSearch, isExcluded: (file: string) => boolean): ProgramUnit[] {
  if (unit.type === 'kustomize') return unit.isComponent ? [] : [unit];
  const tests = selectedTestValues(unit, search, isExcluded).map((file) => ({
    ...unit,
    name: file.replace(/-values\.yaml$/, ''),
    reason: `the chart ${unit.directory} with the test values ci/${posix.basename(file)}`,
    values: [file],
  }));
  return tests.length > 0 ? tests : [unit];
}

export function hasTestValues(unit: Unit): boolean {
  return unit.type === 'helm' && unit.values.some((file) => unit.testValues?.includes(file));
}

/** Where the paths name some test values and nothing else of the chart, only those count. */
function selectedTestValues(chart: HelmUnit, { files }: FileSearch, isExcluded: (file: string) => boolean): string[] {
  const kept = chart.testValues?.filter((file) => !isExcluded(file)) ?? [];
  const named = kept.filter((file) => files.has(file));
  const [own, tests] = [posix.join(chart.directory, '/'), posix.join(chart.directory, 'ci/')];
  const isShared = (file: string): boolean => (own === './' || file.startsWith(own)) && !file.startsWith(tests);
  return named.length === 0 || files.has(chart.file) || [...files].some(isShared) ? kept : named;
}

/** Adds the charts that have a selected one as a `file://` dependency. They can lie anywhere in the workspace. */
export function withDependents(
  selected: Discovery,
  discoverer: Discoverer,
  tree: FileTree,
  isExcluded: (file: string) => boolean,
): Discovery {
  const { units, skipped, search } = selected;
  const hasChart =
    units.some(({ type }) => type === 'helm') || skipped.some(({ reason }) => reason === SKIP_REASONS.libraryChart);
  if (!hasChart) return selected;
  const charts = new FileSearch(tree, isExcluded);
  charts.add(tree.cwd, {
    mayHoldMatches: () => true,
    accepts: (file) => posix.basename(file) === 'Chart.yaml',
  });
  const others = [...charts.files].filter((file) => !search.files.has(file));
  const directories = new Set([...search.files].flatMap(directoriesOf));
  const usesSelected = (unit: ProgramUnit): boolean =>
    siblingsOf(unit).some((one) => one !== '.' && directories.has(one));
  const dependents = discoverer.discover(others).units.filter(usesSelected);
  return { ...selected, units: [...new Set([...units, ...dependents])] };
}

function siblingsOf(unit: ProgramUnit): readonly string[] {
  return (unit.type === 'helm' && unit.siblings) || [];
}
