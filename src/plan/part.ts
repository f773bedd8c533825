import { DEFAULT_LOCATION, directoryOf } from '../catalog/locations.ts';
import type { PolicySources } from '../catalog/policies.ts';
import type { SchemaSources } from '../catalog/providers.ts';
import { textsNamedBy } from '../catalog/source-reader.ts';
import { isUrl } from '../fetch/urls.ts';
import { isSameJson, stringifyJson } from '../model/json.ts';
import type { Part, Shard } from '../model/project.ts';
import { targetNamesByFile } from '../model/target.ts';
import { UsageError } from '../model/usage-error.ts';
import { compareText } from '../model/wording.ts';
import { sideBySide } from '../render/render.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import { workspaceFiles } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { AFFECTS_APPLICATIONS, argoPolicyOf } from './argo-cd/app-projects.ts';
import type { Plan } from './plan.ts';
import type { PlannedTarget } from './targets.ts';

const EVERYTHING: Part = { leftOut: new Set() };

/** The options that name the files which any target may be judged by. */
export type SchemaAndPolicySources = SchemaSources & PolicySources;

/** The same part, with nothing left out. */
export function widened({ shard }: Part = EVERYTHING): Part {
  return { ...EVERYTHING, shard };
}

/** The clusters that hold a shard's targets. */
export function partForShard(shard: Shard, head: Plan, base: Plan | undefined): Part {
  // Targets go to the shards in turn, by type and name alone, so that every shard works out the same split.
  const dealt = head.targets
    .toSorted((left, right) => compareText(left.unit.type, right.unit.type) || compareText(left.name, right.name))
    .map(({ name }) => name);
  const own = new Set(dealt.filter((_, place) => place % shard.total === shard.index - 1));
  const part = partAround(own, base ? [head, base] : [head]);
  const result = { ...part, shard: { ...shard, own, all: new Set(dealt) } };
  // Objects may have gone from one shard's target to another's, and only the whole of both trees can pair them.
  return base && !haveSameLayout(base, head) ? widened(result) : result;
}

/** The clusters that a change touches. Plain files and what the plan has rendered are judged too, since that is cheap. */
export async function partForChange(head: Plan, base: Plan, sources: SchemaAndPolicySources): Promise<Part> {
  const earlier = new Map(base.targets.map((target) => [target.name, target]));
  const isSame = await sideBySide(head.targets, async (target) => {
    const before = earlier.get(target.name);
    const digest = before && (await digestOf(target, head));
    return digest !== undefined && before !== undefined && digest === (await digestOf(before, base));
  });
  const same = new Set(head.targets.flatMap(({ name }, index) => (isSame[index] ? name : [])));
  const touched = [...head.targets, ...base.targets].flatMap(({ name }) => (same.has(name) ? [] : name));
  const { leftOut } = partAround(new Set(touched), [head, base]);
  const unrendered = head.targets.filter(({ name, unit }) => leftOut.has(name) && !head.renderer.outputOf(unit));
  if (unrendered.length === 0) return EVERYTHING;
  const standards = digestOfSchemasAndPolicies(sources, head.tree);
  if (standards === undefined || standards !== digestOfSchemasAndPolicies(sources, base.tree)) return EVERYTHING;
  return { leftOut: new Set(unrendered.map(({ name }) => name)) };
}

/** Some targets, and all that share a cluster with one of them in any of the plans. */
function partAround(names: ReadonlySet<string>, plans: readonly Plan[]): Part {
  const all = plans.flatMap(({ targets }) => targets);
  const clusters = new Set(all.flatMap((target) => (names.has(target.name) ? target.clusters : [])));
  const judged = all.filter((target) => names.has(target.name) || target.clusters.some((one) => clusters.has(one)));
  const leftOut = new Set(all.map(({ name }) => name));
  for (const { name } of judged) leftOut.delete(name);
  return { leftOut };
}

async function digestOf(target: PlannedTarget, { renderer }: Plan): Promise<string | undefined> {
  const { unit } = target;
  const { digest } = await renderer.inputsOf(unit);
  const isGuess = unit.type === 'helm' && unit.hasGuessedValues;
  // The deploying object may be in another cluster, and still bear on what this target's neighbours get.
  const settings = target.deployments?.map(({ by }) => stringifyJson(by.written.spec ?? null));
  return digest && JSON.stringify([digest, whereItGoes(target), settings, isGuess, renderer.apisOf(unit)]);
}

function whereItGoes({ deployments = [], deployers, isUndeployed }: PlannedTarget): string {
  const places = deployments.map(({ cluster, root, via, by, sourceIndex }) => [
    cluster,
    root,
    via,
    by.id,
    sourceIndex,
    argoPolicyOf(by),
  ]);
  return JSON.stringify([places, deployers.map(({ methods }) => methods), isUndeployed]);
}

/** Whether both have the same targets, deployed in the same way, and no plain file has moved between them. */
function haveSameLayout(base: Plan, head: Plan): boolean {
  const layoutOf = ({ targets }: Plan): string =>
    targets
      .map((one) => one.name + whereItGoes(one))
      .sort()
      .join('\n');
  const homesIn = ({ targets }: Plan): Map<string, string[]> =>
    targetNamesByFile(targets.flatMap(({ name, unit }) => (unit.type === 'plain' ? { name, files: unit.files } : [])));
  const before = homesIn(base);
  const hasMoved = ([file, names]: [string, string[]]): boolean => !isSameJson(names, before.get(file) ?? names);
  return layoutOf(base) === layoutOf(head) && ![...homesIn(head)].some(hasMoved);
}

/** A digest of the files that any target may be judged by. Undefined where one cannot be read. */
function digestOfSchemasAndPolicies(sources: SchemaAndPolicySources, tree: FileTree): string | undefined {
  const hash = nodeCrypto().createHash('sha256');
  for (const file of workspaceFiles(tree, sources.exclude).sort()) {
    const text = tree.read(file);
    if (typeof text === 'string' && (text.includes('CustomResourceDefinition') || AFFECTS_APPLICATIONS.test(text)))
      hash.update(JSON.stringify([file, text]));
  }
  const locations = sources.schemaLocations.filter((one) => one !== DEFAULT_LOCATION && !isUrl(one)).map(directoryOf);
  const entries = [...sources.crds, ...sources.openapi, ...sources.policies, ...locations].filter((one) => !isUrl(one));
  try {
    for (const entry of entries) hash.update(JSON.stringify(textsNamedBy('', entry, tree)));
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
  return hash.digest('hex');
}
