import { parseCredential } from '../../src/fetch/credentials.ts';
import { Fetcher } from '../../src/fetch/fetcher.ts';
import { Permission } from '../../src/fetch/permission.ts';
import { newestIn } from '../../src/render/helm/versions.ts';
import { Programs } from '../../src/render/programs.ts';
import { diskTree } from '../../src/trees/tree.ts';
import { hostIn, workspace } from '../support/workspace.ts';

/** One run's fetcher. With `named`, it judges a change whose base names those addresses. */
export function fetching({ cache, named, env, logins = [], fetchRules, ...settings } = {}) {
  const own = hostIn(workspace(), { env: { XDG_CACHE_HOME: cache, ...env } });
  const host = { ...own, permission: named && new Permission(() => named) };
  const tree = diskTree(host);
  const fetcher = new Fetcher(host, tree.mounts, {
    ...settings,
    credentials: logins.map(parseCredential),
    fetchRules: { pauseMs: 1, ...fetchRules },
    newestIn: (range, versions) => newestIn(range, versions, new Programs(host)),
  });
  const open = (source) => fetcher.open(source);
  return {
    tree,
    open,
    /** The text of a file in the source, or the failure. */
    async read(source, file) {
      const opened = await open(source);
      return opened.path ? tree.peek(file ? `${opened.path}/${file}` : opened.path) : opened;
    },
    /** What follows the `@` in the mount's name, or the failure. */
    async version(source) {
      const opened = await open(source);
      return opened.path ? /@([^/]*)/.exec(opened.path)[1] : opened;
    },
    isPublic: async (source) => tree.mounts.isPublic(tree.pathOf((await open(source)).path)),
  };
}

export const chartAt = (url, version = '1.0.0', more = {}) => ({ type: 'chart', url, name: 'db', version, ...more });
export const dbCharts = (...versions) => versions.map((version) => ({ name: 'db', version }));
export const mountOf = (server) => `<remote>/${server.host.replace(':', '_')}`;
