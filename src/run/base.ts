import { isDeepStrictEqual } from 'node:util';
import { withPolicies } from '../catalog/policies.ts';
import { withSchemas } from '../catalog/providers.ts';
import { mirrored } from '../fetch/mirrors.ts';
import { remoteSourcesIn } from '../fetch/named-sources.ts';
import { type GuardedHost, Permission } from '../fetch/permission.ts';
import type { MissingBase, Weakening } from '../model/outcome.ts';
import type { Part, Project } from '../model/project.ts';
import { TransientError, UsageError } from '../model/usage-error.ts';
import { makePlan, type Plan, type SharedRenders } from '../plan/plan.ts';
import { projectOf } from '../plan/project.ts';
import { commitTree } from '../trees/base/commit-tree.ts';
import { localSnapshot } from '../trees/base/from-git.ts';
import type { Snapshot } from '../trees/base/snapshot.ts';
import type { Host } from '../trees/host.ts';
import { isFullDisk } from '../trees/scratch.ts';
import { diskTree, type FileTree } from '../trees/tree.ts';
import { optionsForBase } from './base-options.ts';
import { CONFIG_FILES } from './options/config-file.ts';
import { type Configured, configure, type Options, resolveWithoutConfig } from './options/options.ts';
import { countingOptions } from './trust.ts';
import { withUnknownClusters } from './unknown-clusters.ts';
import { configWeakenings } from './weakenings/config.ts';

/** The base's files, and how its own config file has them read. */
export interface OpenBase {
  readonly snapshot: Snapshot;
  readonly tree: FileTree;
  readonly options: Options;
  /** What the change loosens in the config file. */
  readonly weakenings: readonly Weakening[];
  /** The config files of both trees give the same options. */
  readonly hasSameConfig: boolean;
}

/** What a change is judged by, and against. */
export interface RunContext {
  /** The options that count. */
  readonly options: Options;
  /** The options whose severities hold too. */
  readonly floor?: Options;
  readonly tree: FileTree;
  readonly host: GuardedHost;
  readonly base?: OpenBase;
  readonly missing?: MissingBase;
}

/** A fault in the base never fails the run. A base that the user named and that does not exist does. */
export async function openBase(revision: string, options: Options, host: Host, scratch: string): Promise<RunContext> {
  const tree = diskTree(host);
  const own = await configure(options.given, host, tree);
  const unconfigured = resolveWithoutConfig(options.given);
  const { trust } = options;
  if (trust !== 'head' && unconfigured.base === undefined && own.options.base === revision) {
    throw new UsageError(
      `with trust set to ${trust}, the config file cannot name the base; give it as a flag or an input`,
    );
  }
  const counting = (ofBase: Options, baseTree?: FileTree): RunContext => ({
    options: countingOptions(options, ofBase, tree, baseTree),
    floor: trust === 'facts' ? ofBase : undefined,
    tree,
    host: guarded(host, tree, [unconfigured, ofBase], baseTree),
  });
  let snapshot: Snapshot;
  let baseTree: FileTree;
  try {
    snapshot = await (host.findBase?.(scratch) ?? localSnapshot(revision, tree.repositoryOf('.'), { host, scratch }));
    baseTree = commitTree(snapshot, tree);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof UsageError || isFullDisk(error)) throw error;
    return { ...counting(unconfigured), missing: { reason: error.message } };
  }
  const theirs = await unlessRefused(() => configure(options.given, host, baseTree));
  const before: Configured = theirs ?? { options: unconfigured, file: own.file };
  const context = counting(before.options, baseTree);
  const base = {
    snapshot,
    tree: baseTree,
    options: optionsForBase(theirs?.options ?? options, context.options, tree, baseTree),
    weakenings: configWeakenings(before, own),
    hasSameConfig: isDeepStrictEqual(theirs?.options, own.options),
  };
  return { ...context, base };
}

/** Gives up on the base's list of targets where that does not fit its files. */
export async function planBase({ options, tree }: OpenBase, session: SharedRenders): Promise<Plan> {
  const plan = await unlessRefused(() => makePlan(options, tree, session));
  return plan ?? makePlan({ ...options, targets: [] }, tree, session);
}

/** Does without the base's schemas or policies where their sources do not fit its files. */
export async function loadBase(
  { options, tree }: OpenBase,
  plan: Plan,
  part: Part,
  host: GuardedHost,
): Promise<Project> {
  const read = await projectOf(plan, part, options.minor);
  const project = (await unlessRefused(() => withUnknownClusters(read, options, tree, host))) ?? read;
  const typed = (await unlessRefused(() => withSchemas(project, options, tree, host))) ?? project;
  return (await unlessRefused(() => withPolicies(typed, options, tree))) ?? typed;
}

async function unlessRefused<T>(attempt: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof UsageError && !(error instanceof TransientError)) return undefined;
    throw error;
  }
}

/** Lets a change reach only the private servers that the flags or inputs, the base's options or its files name. */
function guarded(host: Host, tree: FileTree, [given, ofBase]: [Options, Options], base?: FileTree): GuardedHost {
  if (host.isPushed) return host;
  const named = (): string[] => {
    const ofOptions = [given, ofBase].flatMap(({ crds, openapi, schemaLocations }) => [
      ...crds,
      ...openapi,
      ...schemaLocations,
    ]);
    const sources = [...ofOptions, ...(base ? remoteSourcesIn(base) : [])];
    const mirrors = Object.entries(ofBase.mirrors).map(([from, to]) =>
      from.startsWith('oci:') ? to.replace(/^https?:/, 'oci:') : to,
    );
    const servers = (given.credentials ?? []).map(({ scope }) => scope.href);
    return [...sources, ...sources.map((source) => mirrored(source, ofBase.mirrors)), ...mirrors, ...servers];
  };
  return {
    ...host,
    permission: new Permission(named),
    configFile: given.config ?? CONFIG_FILES.find((file) => tree.entryAt(file)),
  };
}
