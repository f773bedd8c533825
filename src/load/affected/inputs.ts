import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { decodeText } from '../../yaml/encoding.ts';
import { mayDeploy, signsIn } from '../gitops/signs.ts';
import { ChartFault, type ChartFile } from '../render/helm/chart-file.ts';
import { assemblyFor, gather } from '../render/helm/gather.ts';
import type { ChartJob, Job, KustomizeJob, Workshop } from '../render/job.ts';
import { Survey } from '../render/kustomize/survey.ts';

/** All that a job's program would be given. */
export interface Inputs {
  readonly digest: string;
  readonly files: readonly string[];
  /** They name a kind with which Flux or Argo CD deploys. */
  readonly mayDeploy: boolean;
  readonly mayDefine: boolean;
}

/** Gathered as the renderer gathers them, so that none is missed. Undefined where some cannot be had. */
export async function inputsOf(job: Job, workshop: Workshop): Promise<Inputs | undefined> {
  const files = job.type === 'helm' ? await ofChart(job, workshop) : ofKustomization(job, workshop);
  if (!files) return undefined;
  const asked = JSON.stringify(job);
  const hash = createHash('sha256').update(asked);
  for (const { path, origin, bytes } of files) hash.update(JSON.stringify([path, origin, bytes.length])).update(bytes);
  const texts = [asked, ...files.filter(({ path }) => !/\.md$/i.test(path)).map(({ bytes }) => decodeText(bytes))];
  return {
    digest: hash.digest('hex'),
    files: [...new Set(files.map(({ origin }) => origin))],
    mayDeploy: mayDeploy(texts.flatMap(signsIn)),
    mayDefine: texts.some((text) => text.includes('CustomResourceDefinition')),
  };
}

async function ofChart(job: ChartJob, workshop: Workshop): Promise<ChartFile[] | undefined> {
  const helm = workshop.programs.find('helm');
  if (!helm) return undefined;
  const assembly = { ...assemblyFor(job, helm, workshop), takesAnyVersion: true };
  try {
    const { files, values } = await gather(job, assembly);
    return assembly.findings.length === 0 ? [...files, ...values] : undefined;
  } catch (error) {
    if (error instanceof ChartFault) return undefined;
    throw error;
  }
}

function ofKustomization(job: KustomizeJob, workshop: Workshop): ChartFile[] | undefined {
  const { top, inputs, obstacles, hasRemote } = new Survey(job, workshop);
  if (obstacles.length > 0 || hasRemote) return undefined;
  return [top, ...inputs].map(({ file }) => ({
    path: '',
    origin: file,
    bytes: readFileSync(workshop.workspace.pathOf(file)),
  }));
}
