import type { Project } from '../../model/project.ts';
import type { Target } from '../../model/resource.ts';
import type { Discovery } from '../discovery.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { plainTargets } from '../targets/plain.ts';
import { apartFrom } from '../targets/rendered.ts';
import { follow, type Tools } from './follow.ts';
import { deploys } from './objects.ts';

interface Grouped {
  /** Those of plain files. */
  readonly targets: readonly Target[];
  readonly discoveries: readonly Discovery[];
  readonly jobs: readonly Job[];
  /** In the jobs' order. */
  readonly rendered: readonly RenderedTarget[];
}

interface Regrouped extends Omit<Grouped, 'jobs'> {
  readonly followed?: Pick<Project, 'gaps' | 'deployedBy'>;
}

/** Puts what Flux and Argo CD deploy from this repository in place of the default targets for those paths. */
export async function withGitOps(grouped: Grouped, tools: Tools): Promise<Regrouped> {
  const all = [...grouped.targets, ...grouped.rendered.map(({ target }) => target)];
  if (!all.some(deploys)) return grouped;

  const inTargets = new Set(grouped.targets.flatMap(({ files }) => files));
  const found = new Map(grouped.discoveries.flatMap(({ manifests }) => manifests.map((one) => [one.file, one])));
  const manifests = [...found.values()].filter(({ file }) => inTargets.has(file));
  const { rendered, replaced, gaps, deployedBy } = await follow({ ...grouped, manifests }, tools);
  const remains = ({ file }: { readonly file: string }): boolean => !replaced.has(file);
  const delivered = rendered.map(({ target }) => target);
  const { selected } = tools;
  return {
    targets: selected
      ? apartFrom(delivered, plainTargets(manifests.filter(remains), selected.search.links))
      : grouped.targets,
    discoveries: grouped.discoveries.map((discovery) => ({
      ...discovery,
      manifests: discovery.manifests.filter(remains),
      packages: discovery.packages.filter(remains),
      unusedPatches: discovery.unusedPatches.filter((file) => remains({ file })),
    })),
    rendered,
    followed: { gaps, deployedBy },
  };
}
