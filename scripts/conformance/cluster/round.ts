import { type ControlPlane, withControlPlane } from '../../cluster/control-plane.ts';
import { mapConcurrently } from '../deployers/round.ts';
import type { Plan } from '../round.ts';
import { waitUntilReady } from './admission-caches.ts';
import { Installation } from './install.ts';
import { drawProjects, isChosenProject, type Project } from './projects.ts';
import type { Failure } from './settle.ts';

/** Nothing is deleted, and controllers keep trying what was refused, so a control plane grows slow. */
const PROJECTS_PER_PLANE = 250;
const MOST_ATTEMPTS = 6;

export interface ClusterTrial {
  readonly project: Project;
  /** Empty if nothing is refused and all Pods appear. */
  readonly failures: readonly Failure[];
}

export interface ClusterRound {
  readonly plan: Plan;
  readonly trials: readonly ClusterTrial[];
}

/** Installs each project on a real control plane, in a right order and with waits. The gate has no part in this. */
export async function runClusterRound(plan: Plan): Promise<ClusterRound> {
  const projects = drawProjects(plan).filter((project) => isChosenProject(project, plan.only));
  const trials = await inGroups(plan.release, projects, (plane, group) => tryTogether(plane, group, 1));
  return { plan, trials: trials.sort((left, right) => left.project.number - right.project.number) };
}

/** Hands `use` the projects that can share a cluster together, and then each of the others alone. */
export async function inGroups<R>(
  release: string,
  projects: readonly Project[],
  use: (plane: ControlPlane, group: readonly Project[]) => Promise<R[]>,
): Promise<R[]> {
  const results: R[] = [];
  const size = Math.ceil(projects.length / Math.max(Math.round(projects.length / PROJECTS_PER_PLANE), 1));
  for (let start = 0; start < projects.length; start += size) {
    const batch = projects.slice(start, start + size);
    const alone = batch.filter(({ defaultClass }) => defaultClass).map((project) => [project]);
    await withControlPlane(release, async (plane) => {
      await waitUntilReady(plane);
      for (const group of [...alone, batch.filter(({ defaultClass }) => !defaultClass)])
        results.push(...(await use(plane, group)));
    });
  }
  return results;
}

export function tenantOf({ number }: Project, attempt = 1): string {
  return attempt === 1 ? `shop${number}` : `shop${number}x${attempt}`;
}

async function tryTogether(
  plane: ControlPlane,
  projects: readonly Project[],
  attempt: number,
): Promise<ClusterTrial[]> {
  if (projects.length === 0) return [];
  if (attempt > MOST_ATTEMPTS) throw new Error(`the quotas of #${projects[0]?.number} were never counted right`);
  const installations = projects.map((project) => {
    const objects = [...project.outside, ...Object.values(project.targets).flat()];
    return new Installation(plane, project, tenantOf(project, attempt), objects);
  });
  await Installation.prepare(plane, installations);
  const areSound = await mapConcurrently(installations, (installation) => installation.deploy());
  for (const installation of installations) await installation.removeDefaultClass();
  const trials = installations
    .filter((_, index) => areSound[index])
    .map(({ project, failures }) => ({ project, failures }));
  const doubtful = projects.filter((_, index) => !areSound[index]);
  if (process.env.DBG)
    console.error(
      new Date(),
      projects.length,
      'doubtful',
      doubtful.map((p) => p.number),
    );
  return [...trials, ...(await tryTogether(plane, doubtful, attempt + 1))];
}
