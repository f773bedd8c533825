import type { Project } from '../../model/project.ts';
import type { Target } from '../../model/resource.ts';
import { STDIN } from '../../model/resource.ts';
import { compareText } from '../../model/wording.ts';
import type { Discovery } from '../discovery.ts';
import { directoriesOf } from '../files/paths.ts';
import type { Package } from '../packages/package.ts';
import { pathMatcher } from '../patterns.ts';
import type { Job } from '../render/job.ts';
import { withDependents } from './dependents.ts';
import {
  isSelected,
  LISTED,
  type Lookup,
  resolveListed,
  selectedJobs,
  type TargetDefinition,
  unlistedPackages,
} from './listed.ts';
import { plainTargets, targetOf } from './plain.ts';
import { apartFrom, jobsFor, narrowed, withUniqueNames } from './rendered.ts';

export interface Grouping {
  /** Those of plain manifests. */
  readonly targets: readonly Target[];
  readonly jobs: readonly Job[];
  readonly discoveries: readonly Discovery[];
  /** Charts and kustomizations that the config file's list leaves out. */
  readonly strays: readonly Package[];
  /** What Flux and Argo CD deploy, and what of that the gate could not follow. */
  readonly followed?: Pick<Project, 'gaps' | 'deployedBy'>;
}

/** Sorts what the user's paths hold into targets: as the config file lists them, or else by what they are. */
export function group(found: Discovery, definitions: readonly TargetDefinition[], lookup: Lookup): Grouping {
  const isExcluded = pathMatcher(lookup.exclude);
  const selected = withDependents(found, lookup.discoverer, lookup.workspace, isExcluded);
  const grouping = definitions.length > 0 ? asListed(selected, definitions, lookup) : asFound(selected, isExcluded);
  return { ...grouping, jobs: withUniqueNames(grouping.jobs, grouping.targets) };
}

function asFound(selected: Discovery, isExcluded: (file: string) => boolean): Grouping {
  const { manifests, packages, search } = selected;
  // A `file://` dependency inside its parent's directory is a subchart, where one beside it may be deployed alone too.
  const subcharts = new Set(
    packages.flatMap(({ directory, siblings = [] }) =>
      siblings.filter((one) => directoriesOf(one).includes(directory)),
    ),
  );
  const jobs = packages
    .filter(({ type, directory }) => type !== 'chart' || !subcharts.has(directory))
    .toSorted((left, right) => compareText(left.file, right.file))
    .flatMap((one) => jobsFor(narrowed(one, search, isExcluded)));
  return { targets: apartFrom(jobs, plainTargets(manifests, search.links)), jobs, discoveries: [selected], strays: [] };
}

function asListed(selected: Discovery, definitions: readonly TargetDefinition[], lookup: Lookup): Grouping {
  const listed = definitions.map((definition) => resolveListed(definition, lookup));
  const plain = listed.flatMap(({ name, found }) => (found && isSelected(found, selected) ? { name, found } : []));
  const piped = selected.manifests.filter(({ file }) => file === STDIN);
  const jobs = listed.flatMap((entry) => entry.jobs);
  return {
    targets: [
      ...plain
        .filter(({ found }) => found.manifests.length > 0)
        .map(({ name, found }) => targetOf(name, LISTED, found.manifests)),
      ...plainTargets(piped, []),
    ],
    jobs: selectedJobs(jobs, selected),
    discoveries: [selected, ...plain.map(({ found }) => found)],
    strays: unlistedPackages(selected.packages, jobs),
  };
}
