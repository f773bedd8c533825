import type { Host } from '../load/host.ts';
import type { Options } from './options.ts';

/** The base's tree, and the options that its own config file gives. */
export interface BaseTree {
  readonly host: Host;
  readonly options: Options;
}

/** The host on which a change is loaded. `given` holds only the flags or inputs, and `base` is absent if it cannot be had. */
export async function withReach(host: Host, _given: Options, _base?: BaseTree): Promise<Host> {
  return host;
}
