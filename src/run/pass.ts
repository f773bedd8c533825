import { tmpdir } from 'node:os';
import type { Levels } from '../engine/diagnosis/levels.ts';
import { type Judged, judge } from '../engine/judge.ts';
import { prepareFor } from '../engine/prepare.ts';
import type { Host } from '../load/host.ts';
import { Readings } from '../load/manifests/readings.ts';
import { pathMatcher } from '../load/patterns.ts';
import { withPolicies, withTrustedPolicies } from '../load/policies.ts';
import { loadProject, type Selection } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import { withScratch } from '../load/scratch.ts';
import type { Base } from '../model/change.ts';
import type { Project } from '../model/project.ts';
import { type Extent, type Footing, loadBase } from './base.ts';
import { editedFiles, hiddenFiles, movedSubmodules } from './edits.ts';
import type { Options } from './options.ts';
import { checkPolicyNames } from './policy-names.ts';
import { withDeferral } from './trust.ts';
import { policyWeakenings } from './weakenings/policies.ts';

/** One trip from the files to a verdict. A run that judges only a part may need a second, on the whole. */
export interface Pass extends Judged {
  /** Those that counted. */
  readonly options: Options;
  readonly project: Project;
  /** The base's project, where there is one. */
  readonly before?: Project;
}

export async function loadAndJudge(asked: Options, host: Host, extent: Extent): Promise<Pass> {
  const readings = new Readings();
  const { base: revision } = asked;
  const { options, floor, project, base, missing } =
    revision === undefined
      ? await loadAgainst({ options: asked, host }, readings)
      : await withScratch(tmpdir(), async (scratch) =>
          loadAgainst(await loadBase(revision, asked, host, { readings, extent, scratch }), readings),
        );
  await prepareFor(project);
  if (base) await prepareFor(base.project);
  const standards = { ...options, levels: [options, ...(floor ? [floor] : [])].map(levelsOf) };
  return { ...judge(project, standards, base ?? missing), options, project, before: base?.project };
}

/** Loads the change while the copy of the base is there to compare files with. */
async function loadAgainst(
  footing: Footing,
  readings: Readings,
): Promise<Omit<Footing, 'base'> & { project: Project; base?: Base }> {
  const { options, host, base } = footing;
  if (!base) return { ...footing, base, project: await loadChange({ ...options, readings }, host) };
  const before = base.project;
  const own = await loadChange({ ...options, readings, unchangedIn: async () => before.unchanged ?? [] }, host);
  const moved = (options.shard?.index ?? 1) === 1 ? movedSubmodules(base.copy, options, host) : [];
  const project = { ...withTrustedPolicies(own, before, options.trust), gaps: [...own.gaps, ...moved] };
  const edited = editedFiles(
    own.gaps.flatMap(({ paths }) => paths),
    base.copy.host,
    host,
  );
  for (const path of moved.flatMap(({ paths }) => paths)) edited.add(path);
  const weakenings = [...base.weakenings, ...policyWeakenings(before, project)].map((one) =>
    withDeferral(one, options.trust),
  );
  return { ...footing, project, base: { ...base, hidden: hiddenFiles(before, project, host), edited, weakenings } };
}

async function loadChange(selection: Options & Selection, host: Host): Promise<Project> {
  const typed = await withSchemas(await loadProject(selection, host), selection, host);
  const project = await withPolicies(typed, selection, host);
  checkPolicyNames(selection, project);
  return project;
}

function levelsOf({ rules, overrides }: Options): Levels {
  return {
    rules,
    overrides: overrides.map(({ paths, ...rest }) => ({ ...rest, matchesFile: paths && pathMatcher(paths) })),
  };
}
