import { declarationOf, isDefinition } from '../kube/definitions.ts';
import { serverOf } from '../kube/server.ts';
import { groupBy, highestScoring } from '../model/collections.ts';
import type { Gap } from '../model/project.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import type { Servers } from '../model/server.ts';
import { isManifestFile } from '../read/classify.ts';
import type { Inputs } from '../render/inputs.ts';
import { identityOf, type Renderer, sideBySide } from '../render/render.ts';
import { workspaceFiles } from '../trees/search.ts';
import type { PlanContext } from './repository.ts';
import type { PlannedTarget } from './targets.ts';

/** A chart may print a CRD only once it sees another's, which may in turn let a third render. */
const LONGEST_CHAIN = 4;

interface PlanSoFar {
  readonly targets: readonly PlannedTarget[];
  readonly gaps: readonly Gap[];
  readonly renderer: Renderer;
}

type TargetWithInputs = PlannedTarget & Pick<Inputs, 'asksForGroup' | 'mayDefine' | 'definedGroups' | 'mayDeploy'>;

/**
 * Has each chart rendered for its cluster's release, or for the oldest where it goes to several. Returns whether a unit
 * that may deploy got another, so that it must be followed anew.
 */
export async function provideReleases(
  planned: readonly PlannedTarget[],
  renderer: Renderer,
  { minor, isMinorStated, clusterServers = [] }: Servers,
): Promise<boolean> {
  const listed = new Map(clusterServers.flatMap((one) => (one.minor === undefined ? [] : [[one.name, one] as const])));
  if (listed.size === 0) return false;
  const usual = { minor, isMinorStated };
  const rendered = planned.filter(({ unit }) => unit.type !== 'plain');
  const changed = [...groupBy(rendered, ({ unit }) => identityOf(unit)).values()].flatMap((alike) => {
    const servers = alike.flatMap(({ clusters }) => clusters.map((name) => serverOf(listed.get(name) ?? {}, usual)));
    const oldest = highestScoring(servers, (server) => -server.minor) ?? usual;
    return alike.filter(({ unit }) => renderer.setRelease(unit, oldest));
  });
  const inputs = await sideBySide(changed, ({ unit }) => renderer.inputsOf(unit));
  return inputs.some(({ mayDeploy }) => mayDeploy);
}

/**
 * Gives each chart that reads `.Capabilities.APIVersions` the APIs of the CRDs around it. Returns whether a chart that
 * may deploy got more, so that it must be followed anew.
 */
export async function provideCapabilities(
  plan: PlanSoFar,
  context: PlanContext,
  base: PlanSoFar | undefined,
): Promise<boolean> {
  const { targets: planned, renderer } = plan;
  const charts = await sideBySide(planned, async ({ unit }) => unit.type !== 'plain' && renderer.inputsOf(unit));
  if (!charts.some((inputs) => inputs !== false && inputs.asksForGroup)) return false;
  const targets = await sideBySide(planned, async (one) => ({ ...one, ...(await renderer.inputsOf(one.unit)) }));
  const readers = targets.filter(
    ({ asksForGroup, unit }) => asksForGroup && !(unit.type === 'kustomize' && unit.isForPlugin),
  );
  const definers = targets.filter(({ mayDefine, isUndeployed }) => mayDefine && !isUndeployed);
  const lenders = new Map(readers.map((reader) => [reader, definers.filter((one) => mayLend(one, reader))]));
  const elsewhere = definitionsOutside(new Set(targets.flatMap(({ files }) => files)), context);

  let mustFollow = false;
  for (let round = 0, hasGrown = true; hasGrown && round < LONGEST_CHAIN; round++) {
    await renderer.render([...lenders.values()].flat().map(({ unit }) => unit));
    const unreplaced = base ? unreplacedIn(base, plan) : [];
    // All are read before any is given, since that drops a chart's output.
    const offers = [...lenders].map(([reader, from]) => {
      const definitions = [
        ...elsewhere,
        ...from.flatMap((lender) => definitionsFor(reader, lender, renderer)),
        ...unreplaced.flatMap((lender) =>
          base && mayShareCluster(lender, reader) ? definitionsFor(reader, lender, base.renderer) : [],
        ),
      ];
      // A chart may print a CRD only where it is absent, and that copy must be checked.
      const own = renderer.outputOf(reader.unit)?.resources.filter(isDefinition) ?? [];
      const installedFirst = new Set(definitionsFor(reader, reader, renderer));
      const printed = new Set(own.flatMap((one) => (installedFirst.has(one) ? [] : one.id.name)));
      return {
        reader,
        apis: definitions.filter(({ id }) => !printed.has(id.name)).flatMap((definition) => apisOf(definition, reader)),
      };
    });
    const grown = offers.filter(({ reader, apis }) => renderer.addApis(reader.unit, apis));
    hasGrown = grown.length > 0;
    mustFollow ||= grown.some(({ reader }) => reader.mayDeploy);
  }
  return mustFollow;
}

/** The base's targets that the change still asks for, and that gave no objects there. The cluster keeps their CRDs. */
function unreplacedIn(base: PlanSoFar, { targets, gaps, renderer }: PlanSoFar): PlannedTarget[] {
  const units = new Map(targets.map(({ name, unit }) => [name, unit]));
  const unfollowed = new Set(gaps.flatMap(({ resources = [] }) => resources.map(({ id }) => describeResource(id))));
  return base.targets.filter(({ name, deployments = [], isUndeployed }) => {
    const unit = units.get(name);
    if (isUndeployed) return false;
    return unit
      ? renderer.outputOf(unit)?.failure
      : deployments.some(({ by }) => unfollowed.has(describeResource(by.id)));
  });
}

function mayLend(lender: TargetWithInputs, reader: TargetWithInputs): boolean {
  return (
    mayShareCluster(lender, reader) && (lender.definedGroups?.some((group) => reader.asksForGroup?.(group)) ?? true)
  );
}

/** Nothing says where a target with no cluster goes, so it may share one with any other. */
function mayShareCluster({ clusters: own }: PlannedTarget, { clusters: others }: PlannedTarget): boolean {
  return own.length === 0 || others.length === 0 || own.some((cluster) => others.includes(cluster));
}

/** Helm installs a chart's `crds/` before it renders the templates. What those print is not there at the first install. */
function definitionsFor(reader: PlannedTarget, { unit }: PlannedTarget, renderer: Renderer): Resource[] {
  const { resources = [], renderings = new Map() } = renderer.outputOf(unit) ?? {};
  const isSameChart = unit === reader.unit || (unit.type === 'helm' && unit.directory === reader.unit.directory);
  const isInstalledFirst = (definition: Resource): boolean =>
    /\/crds\//.test(`/${renderings.get(definition.origin.file)?.printedAs}`.replace(/\/templates\/.*/, ''));
  return resources.filter((one) => isDefinition(one) && (!isSameChart || isInstalledFirst(one)));
}

/** A chart gets only the groups that it asks for, so that no other CRD changes its digest. */
function apisOf(definition: Resource, { asksForGroup }: TargetWithInputs): string[] {
  const { group, kind, versions } = declarationOf(definition);
  if (!group || !asksForGroup?.(group)) return [];
  return versions
    .flatMap(({ name, isServed }) => (isServed ? [`${group}/${name}`, `${group}/${name}/${kind}`] : []))
    .filter((api) => /^[\w./-]+$/.test(api));
}

/** The repository's CRDs that are in no target, as when the run's paths name only a chart. */
function definitionsOutside(used: ReadonlySet<string>, { tree, exclude, discoverer }: PlanContext): Resource[] {
  return workspaceFiles(tree, exclude)
    .filter((file) => !used.has(file) && tree.peek(file)?.includes('CustomResourceDefinition'))
    .map((file) => discoverer.classify(file))
    .flatMap((read) => (isManifestFile(read) ? read.resources.filter(isDefinition) : []));
}
