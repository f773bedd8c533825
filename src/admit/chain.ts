import { type ClusterObjects, clustersOf } from '../kube/cluster-objects.ts';
import type { TargetChange } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import type { Finding } from '../model/finding.ts';
import { Neighbours, type TargetOptions } from '../model/neighbours.ts';
import { isReported, type Project, type Unchecked } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import type { Catalog, Lookup } from '../schema/custom/catalog.ts';
import { settleByDeployers } from '../verdict/deployers.ts';
import { applyFilters, PROJECT_FILTERS } from '../verdict/filters.ts';
import { checkApplying } from './apply.ts';
import { type CreatedTarget, withHelmReleases } from './helm-release.ts';
import { type CheckedObject, checkObject } from './object.ts';
import { Policies } from './policies.ts';
import { failedOnObject } from './report.ts';
import { checkTogether } from './together.ts';
import { UncheckedKinds, unavailableCatalogues, unverifiedRelease } from './unchecked.ts';
import { admitUpdate } from './update.ts';

export interface AdmissionSettings extends TargetOptions {
  readonly minor: number;
}

/** A project whose objects were decoded, defaulted and validated, each by itself. */
export interface ValidatedProject {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly settings: AdmissionSettings;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  readonly clusters: readonly ClusterObjects[];
  readonly findings: readonly Finding[];
  readonly unchecked: UncheckedKinds;
}

interface Admitted {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  /** How many objects were checked only against a public catalogue. */
  readonly byCatalogue: number;
  /** Those of the findings that tell of a catalogue that failed. */
  readonly catalogueOutages: readonly Finding[];
}

/** Results by the schema that was used, which is undefined for built-in kinds. They hold for one release. */
export type CheckedObjects = Map<Lookup | undefined, Map<Resource, CheckedObject>>;

/**
 * The chain of admission, for the change and its base alike: all that a cluster would say of a project, before the
 * user's severities and ignore comments. Every object must apply to an empty cluster, and those in `changes` as
 * updates too.
 */
export function admit(validated: ValidatedProject, changes?: readonly TargetChange[], base?: Project): Admitted {
  const { project, catalog, settings, decoded, clusters, unchecked } = validated;
  const { minor } = settings;
  const policies = new Policies(project, catalog, minor, validated.findings);
  const added = new Set(changes?.flatMap((change) => change.added));
  const catalogueOutages = unavailableCatalogues(project, unchecked.schemaless, changes);
  const steps = [
    project.findings, // reading and rendering
    validated.findings, // create: decode, default, validate
    decoded.flatMap((target) => checkApplying(target, catalog, minor)),
    policies.faults,
    clusters.flatMap((cluster) => policies.ofCreating(cluster, added)),
    checkTogether(clusters, catalog, settings, changes),
    changes?.flatMap((change) => checkUpdates(change, catalog, minor)) ?? [],
    policies.ofUpdating(clusters, changes ?? []),
    policies.notices(),
    unchecked.notices(),
    catalogueOutages,
    unverifiedRelease(project, minor),
  ];
  for (const resource of policies.unjudgedObjects()) unchecked.addUnjudged(resource);
  const create = (target: Target): CreatedTarget => createApart(target, validated);
  const findings = withHelmReleases(steps.flat(), { project, base, catalog, minor, decoded, create });
  return {
    findings: applyFilters(PROJECT_FILTERS, findings, project),
    unchecked: [...project.unchecked, ...unchecked.list()],
    byCatalogue: unchecked.byCatalogue,
    catalogueOutages,
  };
}

/** The chain's first step. It runs ahead of `admit`, because updates are found by pairing the decoded objects. */
export function validateProject(
  project: Project,
  catalog: Catalog,
  settings: AdmissionSettings,
  cache: CheckedObjects,
): ValidatedProject {
  const { part, targets } = project;
  const reported =
    part.shard && new Set(targets.flatMap(({ name, resources }) => (isReported(part, [name]) ? resources : [])));
  const unchecked = new UncheckedKinds();
  // An object that is in several targets is checked once for each schema that they give it.
  const results = new Set<CheckedObject>();
  const decoded = targets.map((target) => {
    const lookUp = catalog.within(target);
    const objects = target.resources.map((resource) => {
      const lookup = lookUp(resource.id);
      const known = remembered(cache, lookup, () => new Map<Resource, CheckedObject>());
      const result = remembered(known, resource, () => checkObject(resource, settings.minor, lookup));
      results.add(result);
      if (reported?.has(resource) ?? true) unchecked.add(resource, result, lookup);
      return result.object;
    });
    return new Neighbours(target, objects);
  });
  const findings = [...results].flatMap((result) => result.findings);
  return { project, catalog, settings, decoded, clusters: clustersOf(decoded, project.clusters), unchecked, findings };
}

/** What a cluster would say of creating a target that is not among the project's. */
function createApart(target: Target, { project, catalog, settings }: ValidatedProject): CreatedTarget {
  const alone = { ...project, targets: [target] };
  const { decoded, clusters, findings } = validateProject(alone, catalog, settings, new Map());
  const [neighbours = new Neighbours(target, [])] = decoded;
  const all = [
    ...findings,
    ...checkApplying(neighbours, catalog, settings.minor),
    ...checkTogether(clusters, catalog, settings),
  ];
  return { neighbours, findings: settleByDeployers(all, alone) };
}

function checkUpdates(
  { neighbours: { target }, changed, moved }: TargetChange,
  catalog: Catalog,
  minor: number,
): Finding[] {
  const lookUp = catalog.within(target);
  return [...changed, ...moved]
    .flatMap((pair) => {
      try {
        return admitUpdate(pair, target, minor, lookUp(pair.next.resource.id));
      } catch (error) {
        return failedOnObject(error, pair.next.resource);
      }
    })
    .map((finding) => ({ ...finding, target: target.name }));
}
