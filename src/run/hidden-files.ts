import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Host } from '../load/host.ts';
import type { Project } from '../model/project.ts';
import { sourceOf } from '../model/rendering.ts';

/** The files that gave the base objects, and that are still there though no target has them. */
export function hiddenFiles(before: Project, after: Project, host: Host): Set<string> {
  const emptied = after.skipped.filter(({ reason }) => reason === 'holds no document').map(({ file }) => file);
  const accounted = new Set([...after.targets.flatMap(({ files }) => files), ...emptied]);
  const isHidden = (file: string): boolean => !accounted.has(file) && existsSync(resolve(host.cwd, file));
  return new Set(
    before.targets.flatMap(({ type, files, resources }) => {
      // A file that a kustomization stops listing is removed from the cluster.
      if (type !== 'plain' && !files.every(isHidden)) return [];
      return resources.map((resource) => sourceOf(resource, before.renderings)).filter(isHidden);
    }),
  );
}
