import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unchangedTargets } from '../load/affected/unchanged.ts';
import { type BaseCopy, copyBase } from '../load/base/tree.ts';
import type { Host } from '../load/host.ts';
import type { Readings } from '../load/manifests/readings.ts';
import { withPolicies } from '../load/policies.ts';
import { layOut, loadProject, type Selection } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import { isFullDisk } from '../load/scratch.ts';
import type { Base } from '../model/change.ts';
import type { MissingBase } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { PassingFault, UsageError } from '../model/usage-error.ts';
import { optionsForBase, pathInBase } from './base-options.ts';
import { type Configured, configure, type Options, resolveWithoutConfig } from './options.ts';
import { withReach } from './reach.ts';
import { countingOptions } from './trust.ts';
import { configWeakenings } from './weakenings/config.ts';

/** With `affected`, targets that the change cannot affect may be left out, and the bundle then lacks them. */
export type Extent = 'whole' | 'affected';

/** What a change is judged against. Its `options` are those that count. */
export interface Footing {
  readonly options: Options;
  /** The options whose severities hold too. */
  readonly floor?: Options;
  readonly host: Host;
  readonly missing?: MissingBase;
  readonly base?: Omit<Base, 'hidden' | 'edited'> & { readonly copy: BaseCopy };
}

/** A fault in the base never fails the run. A base that the user named and that does not exist does. */
export async function loadBase(
  revision: string,
  options: Options,
  host: Host,
  { readings, extent, scratch }: { readings: Readings; extent: Extent; scratch: string },
): Promise<Footing> {
  const own = await configure(options.given, host);
  const unconfigured = resolveWithoutConfig(options.given);
  const { trust } = options;
  if (trust !== 'head' && unconfigured.base === undefined && own.options.base === revision) {
    throw new UsageError(
      `with trust set to ${trust}, the config file cannot name the base; give it as a flag or an input`,
    );
  }
  const counting = (base: Options): Pick<Footing, 'options' | 'floor'> => ({
    options: countingOptions(options, base, host),
    floor: trust === 'facts' ? base : undefined,
  });
  let copy: BaseCopy | undefined;
  try {
    copy = await copyBase(revision, host, scratch);
    const { host: there, commit } = copy;
    const inBase = (file: string): string => resolve(there.cwd, pathInBase(file, host) ?? resolve(host.cwd, file));
    const theirs = await unlessRefused(configure(options.given, host, inBase));
    const before: Configured = theirs ?? { options: unconfigured, file: own.file };
    const { options: chosen, floor } = counting(before.options);
    const guarded = await withReach(host, unconfigured, { host: there, options: before.options });
    const selection = optionsForBase(theirs?.options ?? options, chosen, host, there);
    const unchangedIn: Selection['unchangedIn'] =
      extent === 'affected' && isDeepStrictEqual(theirs?.options, own.options)
        ? async (layout) => unchangedTargets(layout, await layOut({ ...chosen, readings }, guarded), chosen)
        : undefined;
    const project = await loadLeniently({ ...selection, readings, unchangedIn }, { ...guarded, ...there });
    const weakenings = configWeakenings(before, own);
    return {
      options: chosen,
      floor,
      host: guarded,
      base: { commit, project, minor: selection.minor, weakenings, copy },
    };
  } catch (error) {
    // The user's own mistake shows before there is a copy, and a bug of the gate after.
    const isMissing = error instanceof UsageError === (copy !== undefined);
    if (!(error instanceof Error) || error instanceof PassingFault || isFullDisk(error) || !isMissing) throw error;
    return { ...counting(unconfigured), host: await withReach(host, unconfigured), missing: { reason: error.message } };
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
