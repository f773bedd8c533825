import { type ControlPlane, withControlPlane } from '../../cluster/control-plane.ts';
import type { Plan } from '../round.ts';
import { mapConcurrently } from '../trials.ts';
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
  /** The projects that got no verdict. They fail the round, and the others still count. */
  readonly undecided: readonly string[];
}

/** Installs each project on a real control plane, in a right order and with waits. The gate has no part in this. */
export async function runClusterRound(plan: Plan): Promise<ClusterRound> {
  const projects = drawProjects(plan).filter((project) => isChosenProject(project, plan.only));
  const undecided: string[] = [];
  const trials = await inGroups(plan.release, projects, (plane, group) => tryTogether(plane, group, undecided));
  return { plan, trials: trials.sort((left, right) => left.project.number - right.project.number), undecided };
}

/** Hands `use` each project with a default class alone, and then the others together. */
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

/** A project whose quota was charged too much is installed again under another name. */
async function tryTogether(
  plane: ControlPlane,
  projects: readonly Project[],
  undecided: string[],
): Promise<ClusterTrial[]> {
  const trials: ClusterTrial[] = [];
  let left = projects;
  for (let attempt = 1; left.length > 0 && attempt <= MOST_ATTEMPTS; attempt++) {
    const installations = left.map((project) => {
      const objects = [...project.outside, ...Object.values(project.targets).flat()];
      return new Installation(plane, project, tenantOf(project, attempt), objects);
    });
    await Installation.prepare(plane, installations);
    const doubtful: Project[] = [];
    await mapConcurrently(installations, async (installation) => {
      const { project, failures } = installation;
      try {
        if (await installation.deploy()) trials.push({ project, failures });
        else doubtful.push(project);
      } catch (error) {
        undecided.push(`#${project.number}: ${error}`);
      }
      await installation.removeDefaultClass();
    });
    left = doubtful;
  }
  undecided.push(...left.map(({ number }) => `#${number}: its quotas were never counted right`));
  return trials;
}
