import { writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { missingProgram, notRendered } from '../failure.ts';
import type { KustomizeJob, Rendered, Workshop } from '../job.ts';

const ORIGIN = /^ {4}config\.kubernetes\.io\/origin: \|\n(?: {6}.*\n)+/m;

export async function renderKustomization(job: KustomizeJob, workshop: Workshop): Promise<Rendered> {
  const { workspace, programs, scratch } = workshop;
  const kustomize = programs.find('kustomize');
  if (!kustomize) throw missingProgram('kustomize', 'Install it or kubectl', job);
  const { directory, file, files = [file] } = job.of;
  const resources = (job.manifests ?? [directory]).map((name) => relative(scratch, workspace.pathOf(name)));
  const wrapper = { ...job.fields, resources, namespace: job.namespace, buildMetadata: ['originAnnotations'] };
  await writeFile(join(scratch, 'kustomization.yaml'), JSON.stringify(wrapper));
  const ran = await programs.run(kustomize, ['build', '.', ...(job.manifests ? ['--load-restrictor=LoadRestrictionsNone'] : [])], { cwd: scratch, home: scratch });
  if (ran.status !== 'succeeded') {
    const message = `kustomize could not build this: ${ran.status === 'stopped' ? ran.why : ran.stderr.trim()}`;
    const help = 'Run `kustomize build` on it to see more.';
    return notRendered(files, { rule: 'render/kustomize-error', reason: 'invalid', message, help, at: { file } });
  }
  const pieces = ran.stdout.split(/^---\n/m).map((document) => {
    const path = /(?:path|configuredIn): (.*)/.exec(ORIGIN.exec(document)?.[0] ?? '')?.[1];
    const source = path ? workspace.nameOf(resolve(scratch, path)) : file;
    const text = document.replace(ORIGIN, '').replace(/^ {2}annotations:\n(?! {4})/m, '');
    return { rendering: { type: 'kustomize', target: job.name, source, kustomization: file } as const, text };
  });
  return { pieces, files, findings: [] };
}
