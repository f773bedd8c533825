import type { Package } from '../packages/package.ts';
import type { Job } from '../render/job.ts';

/** The targets that a chart or a kustomization gives with no configuration. */
export function jobsFor(of: Package): Job[] {
  const name = of.directory;
  if (of.type === 'chart') return [{ type: 'helm', name, reason: 'a chart with its default values', of, values: [] }];
  return of.type === 'component'
    ? []
    : [{ type: 'kustomize', name, reason: 'a kustomization that no other includes', of }];
}
