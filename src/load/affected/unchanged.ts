import type { UnchangedTarget } from '../../model/project.ts';
import { deploys } from '../gitops/objects.ts';
import type { Job, Workshop } from '../render/job.ts';
import { Programs } from '../render/programs.ts';
import { inScratch, sideBySide } from '../render/render.ts';
import type { Grouping } from '../targets/grouping.ts';
import { digestOfGrounds, type Grounds } from './grounds.ts';
import { type Inputs, inputsOf } from './inputs.ts';

/** A tree whose targets are known and not yet rendered. */
export interface Layout extends Pick<Workshop, 'workspace' | 'reader'> {
  readonly grouping: Grouping;
}

/** The targets that would render the same in both trees and be judged the same. Both have these `settings`. */
export async function unchangedTargets(
  before: Layout,
  after: Layout,
  settings: Grounds & Pick<Workshop, 'remoteBases' | 'offline'>,
): Promise<UnchangedTarget[]> {
  if ([before, after].some(({ grouping }) => grouping.targets.some(deploys))) return [];
  const grounds = digestOfGrounds(settings, after.workspace);
  if (grounds === undefined || grounds !== digestOfGrounds(settings, before.workspace)) return [];
  const earlier = new Map(before.grouping.jobs.map((job) => [job.name, job]));
  // One for both trees, so that a dependency is downloaded once.
  const programs = new Programs(after.workspace.host);
  const read = (job: Job, { workspace, reader }: Layout): Promise<Inputs | undefined> =>
    inScratch((scratch) => inputsOf(job, { ...settings, workspace, reader, programs, scratch }));
  const found = await sideBySide(after.grouping.jobs, async (job) => {
    const namesake = earlier.get(job.name);
    const inputs = namesake && (await read(job, after));
    if (!inputs || inputs.mayDeploy || inputs.digest !== (await read(namesake, before))?.digest) return [];
    return [{ name: job.name, files: inputs.files, mayDefine: inputs.mayDefine }];
  });
  return found.flat();
}
