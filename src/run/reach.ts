import { Permission } from '../load/fetch/permission.ts';
import { remoteSourcesIn } from '../load/fetch/sources.ts';
import { linkStatOf, Workspace } from '../load/files/workspace.ts';
import type { Host } from '../load/host.ts';
import { CONFIG_FILES } from './config-file.ts';
import type { Options } from './options.ts';

/** The base's tree, and the options that its own config file gives. */
export interface BaseTree {
  readonly host: Host;
  readonly options: Options;
}

/** The host on which a change is loaded. `given` holds only the flags or inputs, and `base` is absent if it cannot be had. */
export async function withReach(host: Host, given: Options, base?: BaseTree): Promise<Host> {
  if (given.offline || host.isPushed) return host;
  const inBase = base && remoteSourcesIn(base.host, given.remoteBases);
  const named = [given, ...(base ? [base.options] : [])].flatMap(({ crds, openapi, schemaLocations }) => [
    ...crds,
    ...openapi,
    ...schemaLocations,
  ]);
  const workspace = new Workspace(host);
  return {
    ...host,
    permission: new Permission(() => [...named, ...(inBase?.() ?? [])]),
    configFile: given.config ?? CONFIG_FILES.find((file) => linkStatOf(workspace.pathOf(file))),
  };
}
