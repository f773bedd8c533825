import type { Project, UnchangedTarget } from '../../model/project.ts';
import type { Resource, Target } from '../../model/resource.ts';
import { deploys } from '../gitops/objects.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { borrows } from '../schemas/kinds.ts';

interface AffectedRendering {
  readonly jobs: readonly Job[];
  /** In the jobs' order. */
  readonly rendered: readonly RenderedTarget[];
  /** The targets that were left out, and the CRDs of those that were rendered only to lend them. */
  readonly spared?: { readonly unchanged: readonly UnchangedTarget[]; readonly lent: readonly Resource[] };
}

interface Tools {
  readonly minor: number;
  render(jobs: readonly Job[]): Promise<RenderedTarget[]>;
}

/** Renders all but the unchanged targets. Flux and Argo CD may deploy any path, so with them none is left out. */
export async function renderAffected(
  plain: readonly Target[],
  jobs: readonly Job[],
  unchanged: readonly UnchangedTarget[],
  { minor, render }: Tools,
): Promise<AffectedRendering> {
  const left = new Map(unchanged.map((one) => [one.name, one]));
  const affected = jobs.filter(({ name }) => !left.has(name));
  const rendered = await render(affected);
  if (left.size === 0) return { jobs, rendered };
  const targets = [...plain, ...rendered.map(({ target }) => target)];
  if (targets.some(deploys)) {
    const rest = await render(jobs.filter(({ name }) => left.has(name)));
    const byName = new Map([...rendered, ...rest].map((one) => [one.target.name, one]));
    return { jobs, rendered: jobs.flatMap(({ name }) => byName.get(name) ?? []) };
  }
  const lenders = borrows(targets, minor) ? jobs.filter(({ name }) => left.get(name)?.mayDefine) : [];
  const lent = definitionsIn((await render(lenders)).map(({ target }) => target));
  return { jobs: affected, rendered, spared: { unchanged, lent } };
}

export function withSpared(project: Project, { spared }: AffectedRendering): Project {
  if (!spared) return project;
  const unrendered = new Set(spared.unchanged.flatMap(({ files }) => files));
  return {
    ...project,
    unchanged: spared.unchanged,
    definitions: { named: [], found: spared.lent },
    skipped: project.skipped.filter(({ file }) => !unrendered.has(file)),
  };
}

function definitionsIn(targets: readonly Target[]): Resource[] {
  return targets.flatMap(({ resources }) => resources).filter(({ id }) => id.kind === 'CustomResourceDefinition');
}
