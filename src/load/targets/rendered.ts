import { posix } from 'node:path';
import type { Target } from '../../model/resource.ts';
import type { Search } from '../files/search.ts';
import type { Package } from '../packages/package.ts';
import type { Job } from '../render/job.ts';

/**
 * The targets that a chart or a kustomization gives with no configuration. As in chart-testing, `ci/*-values.yaml`
 * files stand in for the defaults, which such a chart often cannot be rendered with.
 */
export function jobsFor(of: Package): Job[] {
  const { directory: name, testValues = [] } = of;
  if (of.type === 'component') return [];
  if (of.type === 'kustomization')
    return [{ type: 'kustomize', name, reason: 'a kustomization that no other includes', of }];
  if (testValues.length === 0)
    return [{ type: 'helm', name, reason: 'a chart with its default values', of, values: [] }];
  return testValues.map((file) => ({
    type: 'helm',
    name: file.replace(/-values\.yaml$/, ''),
    reason: `the chart ${name} with the test values ci/${posix.basename(file)}`,
    of,
    values: [file],
  }));
}

/** A chart with only the test values that count: not the excluded ones, and only those named where nothing else of it is. */
export function narrowed(of: Package, { files }: Search, isExcluded: (file: string) => boolean): Package {
  const kept = of.testValues?.filter((file) => !isExcluded(file)) ?? [];
  if (kept.length === 0) return { ...of, testValues: [] };
  const named = kept.filter((file) => files.has(file));
  const [own, tests] = [posix.join(of.directory, '/'), posix.join(of.directory, 'ci/')];
  const isShared = (file: string): boolean => (own === './' || file.startsWith(own)) && !file.startsWith(tests);
  const isWhole = named.length === 0 || files.has(of.file) || [...files].some(isShared);
  return { ...of, testValues: isWhole ? kept : named };
}

/** A directory's name goes to its chart or kustomization, and not to the plain files beside it. */
export function apartFrom(rendered: readonly { readonly name: string }[], plain: readonly Target[]): Target[] {
  const taken = new Set(rendered.map(({ name }) => name));
  return plain.map((target) => (taken.has(target.name) ? { ...target, name: `${target.name} (other files)` } : target));
}

/** Findings and bundles go by a target's name, so a later one that has the same gets a number. */
export function withUniqueNames(jobs: readonly Job[], targets: readonly Target[]): Job[] {
  const taken = new Set(targets.map(({ name }) => name));
  return jobs.map((job) => {
    let name = job.name;
    for (let number = 2; taken.has(name); number++) name = `${job.name}-${number}`;
    taken.add(name);
    return { ...job, name };
  });
}
