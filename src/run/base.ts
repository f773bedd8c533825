import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unchangedTargets } from '../load/affected/unchanged.ts';
import { inTreeOf } from '../load/base/tree.ts';
import type { Host } from '../load/host.ts';
import type { Readings } from '../load/manifests/readings.ts';
import { withPolicies } from '../load/policies.ts';
import { layOut, loadProject, type Selection } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import type { Base } from '../model/change.ts';
import type { MissingBase } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { PassingFault, UsageError } from '../model/usage-error.ts';
import { optionsForBase, pathInBase, trustedOptions } from './base-options.ts';
import { type Configured, configure, type Options, resolveWithoutConfig } from './options.ts';
import { withReach } from './reach.ts';
import { configWeakenings } from './weakenings/config.ts';

/** With `affected`, targets that the change cannot affect may be left out, and the bundle then lacks them. */
export type Extent = 'whole' | 'affected';

/** What a change is judged against. Its `options` are the change's own, or with `trust: base` the base's. */
export type Footing =
  | { readonly type: 'alone'; readonly options: Options; readonly host: Host; readonly missing?: MissingBase }
  | { readonly type: 'compared'; readonly options: Options; readonly host: Host; readonly base: Omit<Base, 'hidden'> };

/** A fault in the base never fails the run. A base that the user named and that does not exist does. */
export async function loadBase(options: Options, host: Host, readings: Readings, extent: Extent): Promise<Footing> {
  if (options.base === undefined) return { type: 'alone', options, host };
  const own = await configure(options.given, host);
  const unconfigured = resolveWithoutConfig(options.given);
  if (options.trust === 'base' && unconfigured.base === undefined && own.options.base === options.base) {
    throw new UsageError('with trust set to base, the config file cannot name the base; give it as a flag or an input');
  }
  const counting = (trusted: Options): Options =>
    options.trust === 'base' ? trustedOptions(trusted, options, host) : options;
  let hasTree = false;
  try {
    return await inTreeOf(options.base, host, async (there, commit): Promise<Footing> => {
      hasTree = true;
      const inBase = (file: string): string => resolve(there.cwd, pathInBase(file, host) ?? resolve(host.cwd, file));
      const theirs = await unlessRefused(configure(options.given, host, inBase));
      const before: Configured = theirs ?? { options: unconfigured, file: own.file };
      const chosen = counting(before.options);
      const guarded = await withReach(host, unconfigured, {
        host: { ...there, isCommitted: true },
        options: before.options,
      });
      const selection = optionsForBase(theirs?.options ?? options, chosen, host, there);
      const unchangedIn: Selection['unchangedIn'] =
        extent === 'affected' && isDeepStrictEqual(theirs?.options, own.options)
          ? async (layout) => unchangedTargets(layout, await layOut({ ...chosen, readings }, guarded), chosen)
          : undefined;
      const project = await loadLeniently(
        { ...selection, readings, unchangedIn },
        { ...guarded, ...there, isCommitted: true },
      );
      const weakenings = configWeakenings(before, own);
      return {
        type: 'compared',
        options: chosen,
        host: guarded,
        base: { commit, project, minor: selection.minor, weakenings },
      };
    });
  } catch (error) {
    // The user's own mistake shows before there is a tree, and a bug of the gate after.
    if (!(error instanceof Error) || error instanceof PassingFault || error instanceof UsageError !== hasTree)
      throw error;
    return {
      type: 'alone',
      options: counting(unconfigured),
      host: await withReach(host, unconfigured),
      missing: { reason: error.message },
    };
  }
}

/** Gives up on the base's list of targets, and then on its schema sources, where they do not fit its files. */
async function loadLeniently(selection: Options & Selection, there: Host): Promise<Project> {
  const project =
    (await unlessRefused(loadProject(selection, there))) ?? (await loadProject({ ...selection, targets: [] }, there));
  const typed = (await unlessRefused(withSchemas(project, selection, there))) ?? project;
  return (await unlessRefused(withPolicies(typed, selection, there))) ?? typed;
}

async function unlessRefused<T>(attempt: Promise<T>): Promise<T | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (error instanceof UsageError && !(error instanceof PassingFault)) return undefined;
    throw error;
  }
}
