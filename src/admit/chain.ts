import { type ClusterObjects, clustersOf } from '../kube/cluster-objects.ts';
import { builtinKind } from '../kube/kinds.ts';
import { onServer } from '../kube/server.ts';
import type { TargetChange } from '../model/change.ts';
import { groupBy, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { Neighbours, type TargetOptions } from '../model/neighbours.ts';
import { isReported, type Project, type Unchecked } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Servers } from '../model/server.ts';
import type { Target } from '../model/target.ts';
import { ruleInfo } from '../rules/index.ts';
import { unrunPolicies } from '../rules/policy/unrun.ts';
import type { Catalog, Lookup } from '../schema/custom/catalog.ts';
import { settleByDeployers } from '../verdict/deployers.ts';
import { applyFilters, PLACED_OBJECT_FILTERS, PROJECT_FILTERS } from '../verdict/filters.ts';
import { acrossReleases } from '../verdict/releases.ts';
import { checkApplying } from './apply.ts';
import { type CreatedTarget, withHelmReleases } from './helm-release.ts';
import { type CheckedObject, checkObject } from './object.ts';
import { Policies } from './policies.ts';
import { failedOnObject } from './report.ts';
import { ProjectServers } from './servers.ts';
import { checkTogether } from './together.ts';
import { UncheckedKinds, unavailableCatalogues, unverifiedRelease } from './unchecked.ts';
import { admitUpdate } from './update.ts';

export type AdmissionSettings = TargetOptions & Servers;

/** A project whose objects were decoded, defaulted and validated, each by itself. */
export interface ValidatedProject {
  readonly project: Project;
  readonly catalog: Catalog;
  readonly settings: AdmissionSettings;
  readonly servers: ProjectServers;
  /** Each target's objects as the rules saw them. */
  readonly decoded: readonly Neighbours[];
  readonly clusters: readonly ClusterObjects[];
  readonly findings: readonly Finding[];
  readonly unchecked: UncheckedKinds;
  readonly cache: CheckedObjects;
}

interface Admitted {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  /** How many objects were checked only against a public catalogue. */
  readonly byCatalogue: number;
  /** Those of the findings that tell of a catalogue that failed. */
  readonly catalogueOutages: readonly Finding[];
}

/** Results by the server's settings, and then by the schema that was used, which is undefined for built-in kinds. */
export type CheckedObjects = Map<string, Map<Lookup | undefined, Map<Resource, CheckedObject>>>;

/**
 * The chain of admission, for the change and its base alike: all that a cluster would say of a project, before the
 * user's severities and ignore comments. Every object must apply to an empty cluster, and those in `changes` as
 * updates too.
 */
export function admit(validated: ValidatedProject, changes?: readonly TargetChange[], base?: Project): Admitted {
  const { project, catalog, settings, decoded, clusters, unchecked } = validated;
  const { minor } = settings;
  const policies = new Policies(project, catalog, minor, validated.findings, {
    serverOf: ({ name }) => validated.servers.ofCluster(name),
  });
  const added = new Set(changes?.flatMap((change) => change.added));
  const catalogueOutages = unavailableCatalogues(project, unchecked.schemaless, changes);
  const steps = [
    project.findings, // reading and rendering
    validated.findings, // create: decode, default, validate
    decoded.flatMap((target) => checkApplying(target, catalog, minor)),
    policies.faults,
    clusters.flatMap((cluster) => policies.ofCreating(cluster, added)),
    checkClusters(validated, changes),
    changes?.flatMap((change) => checkUpdates(change, validated)) ?? [],
    policies.ofUpdating(clusters, changes ?? []),
    policies.notices(),
    unrunPolicies([...project.targets, project.policies ?? { resources: [] }].flatMap(({ resources }) => resources)),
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
  const servers = new ProjectServers(project, settings);
  // An object that is in several targets is checked once for each schema that they give it.
  const results = new Set<CheckedObject>();
  const decoded = targets.map((target) => {
    const lookUp = catalog.within(target);
    const [objects = []] = servers.onEach(target.name, (server) => {
      const bySchema = remembered(cache, JSON.stringify(server), () => new Map());
      return target.resources.map((resource) => {
        const lookup = lookUp(resource.id);
        const known: Map<Resource, CheckedObject> = remembered(bySchema, lookup, () => new Map());
        const result = remembered(known, resource, () => checkObject(resource, server.minor, lookup));
        results.add(result);
        if (reported?.has(resource) ?? true) unchecked.add(resource, result, lookup);
        return result.object;
      });
    });
    return new Neighbours(target, objects);
  });
  const ofObjects = [...results].flatMap((result) => result.findings);
  const clusters = clustersOf(decoded, project.clusters, project.renderings);
  const findings = applyFilters(PLACED_OBJECT_FILTERS, ofObjects, { clusters, minor: settings.minor });
  for (const { rule, at, severity } of findings) {
    const reason = severity === 'error' ? undefined : ruleInfo(rule).leavesUnchecked;
    if (reason && isFieldSite(at) && (reported?.has(at.resource) ?? true)) unchecked.addPartlyRead(at.resource, reason);
  }
  return { project, catalog, settings, servers, decoded, clusters, unchecked, findings, cache };
}

/** What a cluster would say of creating a target that is not among the project's. */
function createApart(target: Target, { project, catalog, settings, cache }: ValidatedProject): CreatedTarget {
  const alone = { ...project, targets: [target] };
  const validated = validateProject(alone, catalog, settings, cache);
  const [neighbours = new Neighbours(target, [])] = validated.decoded;
  const all = [
    ...validated.findings,
    ...checkApplying(neighbours, catalog, settings.minor),
    ...checkClusters(validated),
  ];
  return { neighbours, findings: settleByDeployers(all, alone) };
}

function checkClusters(
  { clusters, servers, catalog, settings }: ValidatedProject,
  changes?: readonly TargetChange[],
): Finding[] {
  return [...groupBy(clusters, ({ name }) => servers.ofCluster(name))].flatMap(([server, alike]) =>
    onServer(server, () =>
      acrossReleases(server.minor, (minor) => checkTogether(alike, catalog, { ...settings, minor }, changes)),
    ),
  );
}

function checkUpdates(
  { neighbours: { target }, changed, moved }: TargetChange,
  { catalog, servers }: ValidatedProject,
): Finding[] {
  const lookUp = catalog.within(target);
  const byServer = servers.onEach(target.name, ({ minor }, index) =>
    [...changed, ...moved].flatMap((pair) => {
      const lookup = lookUp(pair.next.resource.id);
      // The pair was decoded for the target's first server.
      const read = (object: Field<unknown>): Field<unknown> =>
        index > 0 && builtinKind(object.resource.id) ? checkObject(object.resource, minor).object : object;
      try {
        return admitUpdate({ ...pair, previous: read(pair.previous), next: read(pair.next) }, target, minor, lookup);
      } catch (error) {
        return failedOnObject(error, pair.next.resource);
      }
    }),
  );
  return byServer.flat().map((finding) => ({ ...finding, target: target.name }));
}
