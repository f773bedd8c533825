import { posix } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import type { Unchecked } from '../../model/project.ts';
import { UsageError } from '../../model/usage-error.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { Discoverer, Discovery } from '../discovery.ts';
import { directoriesOf } from '../files/paths.ts';
import { isWithinBounds, realPathOf, statOf, type Workspace } from '../files/workspace.ts';
import type { ManifestFile } from '../manifests/classify.ts';
import type { Package } from '../packages/package.ts';
import { pathMatcher } from '../patterns.ts';
import type { ChartJob, Job } from '../render/job.ts';
import { jobsFor, narrowed } from './rendered.ts';

interface PathsDefinition {
  readonly name: string;
  readonly paths: readonly string[];
  readonly exclude?: readonly string[];
}

interface ChartDefinition extends Pick<ChartJob, 'name' | 'values' | 'set' | 'release' | 'namespace' | 'apiVersions'> {
  readonly chart: string;
}

interface KustomizationDefinition extends Pick<Job, 'name' | 'namespace'> {
  readonly kustomization: string;
}

/** A target that the config file lists outright. Its paths are relative to the working directory. */
export type TargetDefinition = PathsDefinition | ChartDefinition | KustomizationDefinition;

/** What an entry stands for: plain manifests, what must be rendered, or both. */
interface Listed {
  readonly name: string;
  readonly found?: Discovery;
  readonly jobs: readonly Job[];
}

export interface Lookup {
  readonly discoverer: Discoverer;
  readonly workspace: Workspace;
  readonly exclude: readonly string[];
  readonly allowEmpty: boolean;
}

export const LISTED = 'listed in the config file';

export function resolveListed(definition: TargetDefinition, lookup: Lookup): Listed {
  const { name } = definition;
  try {
    if ('paths' in definition) return fromPaths(definition, lookup);
    const job = 'chart' in definition ? chartJob(definition, lookup) : kustomizeJob(definition, lookup);
    return { name, jobs: job ? [job] : [] };
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`target ${quote(name)}: ${error.message}`) : error;
  }
}

/** What is rendered is a target of its own. It has the entry's name where the entry holds nothing else. */
function fromPaths({ name, paths, exclude = [] }: PathsDefinition, lookup: Lookup): Listed {
  const found = lookup.discoverer.discover(paths, exclude);
  if (!(lookup.allowEmpty || holdsSomething(found) || found.search.tally.excluded > 0)) {
    throw new UsageError('its paths hold no Kubernetes manifest');
  }
  const isExcluded = pathMatcher([...lookup.exclude, ...exclude]);
  const jobs = found.packages.flatMap((one) =>
    isExcluded(one.file) ? [] : jobsFor(narrowed(one, found.search, isExcluded)),
  );
  const isAlone = jobs.length === 1 && found.manifests.length === 0;
  const renamed = (job: Job): Job => ({
    ...job,
    name: isAlone ? name : `${name}/${job.name}`,
    reason: `${job.reason}, ${LISTED}`,
  });
  return { name, found, jobs: jobs.map(renamed) };
}

function chartJob(
  { chart, ...settings }: ChartDefinition,
  { discoverer, workspace, exclude }: Lookup,
): Job | undefined {
  const file = posix.join(realName(chart, workspace), 'Chart.yaml');
  if (pathMatcher(exclude)(file)) return undefined;
  if (!statOf(workspace.pathOf(file))) throw new UsageError(`${quote(chart)} is not a directory with a Chart.yaml`);
  const of = discoverer.charts.packageAt(workspace.pathOf(posix.dirname(file)));
  if (!of) throw new UsageError(`${quote(chart)} is a library chart, which renders nothing`);
  const values = settings.values.map((one) => realName(one, workspace));
  const given = listOf([...values, ...(settings.set ? ['values that it sets'] : [])], 'and') || 'its default values';
  return { ...settings, type: 'helm', of, values, reason: `${LISTED}: the chart ${of.directory} with ${given}` };
}

function kustomizeJob({ kustomization, ...settings }: KustomizationDefinition, lookup: Lookup): Job | undefined {
  const directory = realName(kustomization, lookup.workspace);
  if (pathMatcher(lookup.exclude)(directory)) return undefined;
  const of = lookup.discoverer.kustomizationIn(directory);
  if (of?.type !== 'kustomization')
    throw new UsageError(`${quote(kustomization)} is not a directory with a kustomization`);
  return { ...settings, type: 'kustomize', of, reason: `${LISTED}: the kustomization ${of.directory}` };
}

/** A pull request can change the config file, so these paths are held to the workspace like links. */
function realName(written: string, workspace: Workspace): string {
  const real = realPathOf(workspace.pathOf(written));
  if (real === undefined) throw new UsageError(`the path ${quote(written)} does not exist`);
  if (isWithinBounds(real, workspace.boundaryOf(workspace.pathOf('.')))) return workspace.nameOf(real);
  throw new UsageError(`the path ${quote(written)} leads outside the workspace`);
}

export function holdsSomething({ manifests, packages }: Pick<Discovery, 'manifests' | 'packages'>): boolean {
  return manifests.length > 0 || packages.length > 0;
}

/** Whether the user's paths select a listed target's plain manifests: they lead to one of its files. */
export function isSelected({ search }: Discovery, selected: Discovery): boolean {
  return [...search.files].some((file) => selected.search.covers(file));
}

/** Of the targets that a run's paths may select, those that use a file below them. */
export function selectedJobs(jobs: readonly Job[], { search, packages }: Discovery): Job[] {
  const valuesOf = (job: Job): readonly string[] => (job.type === 'helm' ? job.values : []);
  const values = new Set(jobs.flatMap(valuesOf));
  // One target's values file may lie in the chart's directory, and selects no other target for that.
  const isOnlyValues = [...search.files].every((file) => values.has(file));
  const reached = new Set(isOnlyValues ? [] : packages.map(({ file }) => file));
  const holders = new Set([...search.files].filter((file) => !values.has(file)).flatMap(directoriesOf));
  return jobs.filter(
    (job) =>
      reached.has(job.of.file) ||
      (job.type === 'helm' && job.of.directory !== '.' && holders.has(job.of.directory)) ||
      [job.of.file, ...(job.of.files ?? []), ...valuesOf(job)].some((file) => search.covers(file)),
  );
}

/** The charts and kustomizations that no listed target renders, by themselves or as a part of it. */
export function unlistedPackages(packages: readonly Package[], jobs: readonly Job[]): Package[] {
  const used = new Set(jobs.flatMap(({ of }) => [of.file, ...(of.files ?? []), ...(of.siblings ?? [])]));
  return packages.filter(
    ({ type, file, directory }) => type !== 'component' && !used.has(file) && !used.has(directory),
  );
}

export function unlistedAsUnchecked(one: ManifestFile | Package): Unchecked {
  const reason = 'in none of the targets that the config file lists';
  if ('resources' in one) return { subject: one.file, reason, objects: one.resources.length };
  return { subject: `${one.type} ${one.directory}`, reason, objects: 0 };
}

export function notInTarget(one: ManifestFile | Package): Finding {
  return {
    rule: 'gate/not-in-target',
    reason: 'notFound',
    message: `this ${'resources' in one ? 'file' : one.type} is in none of the listed targets, so it was not checked`,
    help: "Add it to a target's paths in the config file, or exclude it.",
    at: { file: one.file },
  };
}
