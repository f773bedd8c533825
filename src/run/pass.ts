import { type Judged, judge, type Standards } from '../engine/judge.ts';
import { prepareFor } from '../engine/prepare.ts';
import type { Host } from '../load/host.ts';
import { Readings } from '../load/manifests/readings.ts';
import { pathMatcher } from '../load/patterns.ts';
import { withPolicies, withTrustedPolicies } from '../load/policies.ts';
import { loadProject, type Selection } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import type { Base } from '../model/change.ts';
import type { Project } from '../model/project.ts';
import { type Extent, loadBase } from './base.ts';
import { hiddenFiles } from './hidden-files.ts';
import type { Options } from './options.ts';
import { checkPolicyNames } from './policy-names.ts';
import { policyWeakenings } from './weakenings/policies.ts';

/** One trip from the files to a verdict. A run that judges only a part may need a second, on the whole. */
export interface Pass extends Judged {
  /** Those that counted. */
  readonly options: Options;
  readonly project: Project;
  /** The base's project, where there is one. */
  readonly before?: Project;
}

export async function loadAndJudge(asked: Options, unguarded: Host, extent: Extent): Promise<Pass> {
  const readings = new Readings();
  const footing = await loadBase(asked, unguarded, readings, extent);
  const { options, host } = footing;
  if (footing.type === 'alone') {
    const project = await loadChange({ ...options, readings }, host);
    await prepareFor(project);
    return { ...judge(project, standardsOf(options), footing.missing), options, project };
  }

  const before = footing.base.project;
  const own = await loadChange({ ...options, readings, unchangedIn: async () => before.unchanged ?? [] }, host);
  const project = options.trust === 'base' ? withTrustedPolicies(own, before) : own;
  const base: Base = {
    ...footing.base,
    hidden: hiddenFiles(before, project, host),
    weakenings: [...footing.base.weakenings, ...policyWeakenings(before, project)],
  };
  await prepareFor(project);
  await prepareFor(before);
  return { ...judge(project, standardsOf(options), base), options, project, before };
}

async function loadChange(selection: Options & Selection, host: Host): Promise<Project> {
  const typed = await withSchemas(await loadProject(selection, host), selection, host);
  const project = await withPolicies(typed, selection, host);
  checkPolicyNames(selection, project);
  return project;
}

function standardsOf(options: Options): Standards {
  const overrides = options.overrides.map(({ paths, ...rest }) => ({
    ...rest,
    matchesFile: paths && pathMatcher(paths),
  }));
  return { ...options, overrides };
}
