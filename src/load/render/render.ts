import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Variables } from '../placeholders/substitute.ts';
import { renderChart } from './helm/render.ts';
import type { Job, Rendered, Workshop } from './job.ts';
import { renderKustomization } from './kustomize/render.ts';
import { Programs } from './programs.ts';
import { type RenderedTarget, readRendered } from './target.ts';

type Shared = Omit<Workshop, 'scratch' | 'programs'> & { readonly variables?: Variables };

/** Renders the jobs side by side, and gives their targets in the jobs' order. */
export async function renderAll(jobs: readonly Job[], shared: Shared): Promise<RenderedTarget[]> {
  const { host } = shared.workspace;
  const programs = new Programs(host);
  const targets: RenderedTarget[] = [];
  const queue = jobs.entries();
  let done = 0;
  const work = async (): Promise<void> => {
    for (const [index, job] of queue) {
      host.showProgress?.(`Rendering ${job.name} (${done} of ${jobs.length} done)`);
      targets[index] = readRendered(job, await render(job, { ...shared, programs }), shared.reader, shared.variables);
      done++;
    }
  };
  try {
    await Promise.all(Array.from({ length: availableParallelism() }, work));
  } finally {
    host.showProgress?.('');
  }
  return targets;
}

async function render(job: Job, tools: Omit<Workshop, 'scratch'>): Promise<Rendered> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'manifest-gate-')));
  try {
    const workshop = { ...tools, scratch };
    return await (job.type === 'helm' ? renderChart(job, workshop) : renderKustomization(job, workshop));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
