import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { decodeText } from '../../yaml/encoding.ts';
import { realPathOf } from '../files/workspace.ts';
import { Allowance, ChartFault, type ChartFile } from '../render/helm/chart-file.ts';
import { withDependencies } from '../render/helm/dependencies.ts';
import type { Assembly } from '../render/helm/directory.ts';
import { readValues } from '../render/helm/render.ts';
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
  const name = (words: RegExp): boolean => texts.some((text) => words.test(text));
  return {
    digest: hash.digest('hex'),
    files: [...new Set(files.map(({ origin }) => origin))],
    mayDeploy: name(/toolkit\.fluxcd\.io/) || (name(/argoproj\.io/) && name(/\bApplication(?:Set)?\b/)),
    mayDefine: name(/CustomResourceDefinition/),
  };
}

async function ofChart(job: ChartJob, workshop: Workshop): Promise<ChartFile[] | undefined> {
  const helm = workshop.programs.find('helm');
  if (!helm) return undefined;
  const written = workshop.workspace.pathOf(job.of.directory);
  const boundary = workshop.workspace.boundaryOf(written);
  const allowance = new Allowance(job.of.file);
  const assembly: Assembly = { ...workshop, helm, boundary, allowance, findings: [], takesAnyVersion: true };
  try {
    const values = job.values.map((file, index) => readValues(file, index, assembly));
    const files = await withDependencies(realPathOf(written) ?? written, assembly);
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
