import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { withPolicies } from '../catalog/policies.ts';
import { withSchemas } from '../catalog/providers.ts';
import { Permission } from '../fetch/permission.ts';
import { remoteSourcesIn } from '../fetch/sources.ts';
import type { MissingBase, Weakening } from '../model/outcome.ts';
import type { Part, Project } from '../model/project.ts';
import { PassingFault, UsageError } from '../model/usage-error.ts';
import { makePlan, type Plan, type SharedRenders } from '../plan/plan.ts';
import { projectOf } from '../plan/project.ts';
import { type BaseCopy, copyBase } from '../trees/base/copy.ts';
import type { Host } from '../trees/host.ts';
import { isFullDisk } from '../trees/scratch.ts';
import { linkStatOf, Workspace } from '../trees/workspace.ts';
import { optionsForBase, pathInBase } from './base-options.ts';
import { CONFIG_FILES } from './options/config-file.ts';
import { type Configured, configure, type Options, resolveWithoutConfig } from './options/options.ts';
import { countingOptions } from './trust.ts';
import { configWeakenings } from './weakenings/config.ts';

/** The base's files, and how its own config file has them read. */
export interface OpenBase extends BaseCopy {
  readonly options: Options;
  /** What the change loosens in the config file. */
  readonly weakenings: readonly Weakening[];
  /** The config files of both trees give the same options. */
  readonly hasSameConfig: boolean;
}

/** What a change is judged by, and against. */
export interface Baseline {
  /** The options that count. */
  readonly options: Options;
  /** The options whose severities hold too. */
  readonly floor?: Options;
  readonly host: Host;
  readonly base?: OpenBase;
  readonly missing?: MissingBase;
}

/** A fault in the base never fails the run. A base that the user named and that does not exist does. */
export async function openBase(revision: string, options: Options, host: Host, scratch: string): Promise<Baseline> {
  const own = await configure(options.given, host);
  const unconfigured = resolveWithoutConfig(options.given);
  const { trust } = options;
  if (trust !== 'head' && unconfigured.base === undefined && own.options.base === revision) {
    throw new UsageError(
      `with trust set to ${trust}, the config file cannot name the base; give it as a flag or an input`,
    );
  }
  const counting = (base: Options, there?: Host): Pick<Baseline, 'options' | 'floor'> => ({
    options: countingOptions(options, base, host, there),
    floor: trust === 'facts' ? base : undefined,
  });
  let copy: BaseCopy;
  try {
    copy = await copyBase(revision, host, scratch);
  } catch (error) {
    if (!(error instanceof Error) || error instanceof UsageError || isFullDisk(error)) throw error;
    return { ...counting(unconfigured), host: await withReach(host, unconfigured), missing: { reason: error.message } };
  }
  const there = copy.host;
  const inBase = (file: string): string => resolve(there.cwd, pathInBase(file, host) ?? resolve(host.cwd, file));
  const theirs = await unlessRefused(configure(options.given, host, inBase));
  const before: Configured = theirs ?? { options: unconfigured, file: own.file };
  const chosen = counting(before.options, there);
  const guarded = await withReach(host, unconfigured, { host: there, options: before.options });
  const base = {
    ...copy,
    host: { ...guarded, ...there },
    options: optionsForBase(theirs?.options ?? options, chosen.options, host, there),
    weakenings: configWeakenings(before, own),
    hasSameConfig: isDeepStrictEqual(theirs?.options, own.options),
  };
  return { ...chosen, host: guarded, base };
}

/** Gives up on the base's list of targets where that does not fit its files. */
export async function planBase({ options, host }: OpenBase, session: SharedRenders): Promise<Plan> {
  const forBase = { ...session, isForBundle: false };
  return (
    (await unlessRefused(makePlan(options, host, forBase))) ?? makePlan({ ...options, targets: [] }, host, forBase)
  );
}

/** Does without the base's schemas or policies where their sources do not fit its files. */
export async function loadBase({ options, host }: OpenBase, plan: Plan, part: Part): Promise<Project> {
  const project = await projectOf(plan, part, options.minor);
  const typed = (await unlessRefused(withSchemas(project, options, host))) ?? project;
  return (await unlessRefused(withPolicies(typed, options, host))) ?? typed;
}

async function unlessRefused<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof UsageError && !(error instanceof PassingFault)) return undefined;
    throw error;
  }
}

/** The base's tree, and the options that its own config file gives. */
interface BaseTree {
  readonly host: Host;
  readonly options: Options;
}

/** The host on which a change is loaded. `given` holds only the flags or inputs, and `base` is absent if it cannot be had. */
async function withReach(host: Host, given: Options, base?: BaseTree): Promise<Host> {
  if (given.offline || host.isPushed) return host;
  const inBase = base && remoteSourcesIn(base.host, given.remoteBases);
  const named = [given, ...(base ? [base.options] : [])].flatMap(({ crds, openapi, schemaLocations }) => [
    ...crds,
    ...openapi,
    ...schemaLocations,
  ]);
  const workspace = new Workspace(host);
  return {
    ...host,
    permission: new Permission(() => [...named, ...(inBase?.() ?? [])]),
    configFile: given.config ?? CONFIG_FILES.find((file) => linkStatOf(workspace.pathOf(file))),
  };
}
