import { inTreeOf } from '../load/base/tree.ts';
import type { Host } from '../load/host.ts';
import { loadProject } from '../load/project.ts';
import { withSchemas } from '../load/schemas/index.ts';
import type { Base } from '../model/change.ts';
import type { Options } from './options.ts';

export async function loadBase(options: Options, host: Host): Promise<Base | undefined> {
  if (options.base === undefined) return undefined;
  return inTreeOf(options.base, host, async (there, commit) => {
    const project = await loadProject({ ...options, allowEmpty: true }, there);
    return { commit, project: await withSchemas(project, options, there) };
  });
}
