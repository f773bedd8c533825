import { availableParallelism, tmpdir } from 'node:os';
import type { Variables } from '../placeholders/substitute.ts';
import { withScratch } from '../scratch.ts';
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
  let done = 0;
  try {
    return await sideBySide(jobs, async (job) => {
      host.showProgress?.(`Rendering ${job.name} (${done} of ${jobs.length} done)`);
      const rendered = await inScratch((scratch) => render(job, { ...shared, programs, scratch }));
      done++;
      return readRendered(job, rendered, shared.reader, shared.variables);
    });
  } finally {
    host.showProgress?.('');
  }
}

/** As many at a time as there are cores. The results are in the jobs' order. */
export async function sideBySide<T>(jobs: readonly Job[], work: (job: Job) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const queue = jobs.entries();
  const worker = async (): Promise<void> => {
    for (const [index, job] of queue) results[index] = await work(job);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
  return results;
}

export function inScratch<T>(use: (scratch: string) => Promise<T>): Promise<T> {
  return withScratch(tmpdir(), use);
}

function render(job: Job, workshop: Workshop): Promise<Rendered> {
  return job.type === 'helm' ? renderChart(job, workshop) : renderKustomization(job, workshop);
}
