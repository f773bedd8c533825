import { serverOf } from '../../kube/server.ts';
import type { ClusterServer, FeatureGates, Server, Servers } from '../../model/server.ts';
import { quote } from '../../model/wording.ts';
import type { Loosening } from './levels.ts';

/** Clusters only move on to later releases. With none stated, the errors of a stated one may become warnings. */
export function loweredRelease(was: Server, is: Server, name: string): Loosening[] {
  const isDropped = was.isMinorStated && !is.isMinorStated && was.minor === is.minor;
  if (is.minor >= was.minor && !isDropped) return [];
  const shown = ({ minor, isMinorStated }: Server): string => (isMinorStated ? quote(`1.${minor}`) : 'not set');
  return [{ message: `${name} is now ${shown(is)}, and was ${shown(was)}` }];
}

/** Either state can let more through: some gates allow a value, and others check a field that was dropped. */
export function alteredGates(was: FeatureGates, is: FeatureGates, name: string): Loosening[] {
  return Object.keys({ ...was, ...is })
    .filter((gate) => was[gate] !== is[gate])
    .map((gate) =>
      is[gate] === undefined
        ? { message: `${name} no longer has ${gate}=${was[gate]}` }
        : { message: `${name} now has ${gate}=${is[gate]}`, within: [gate] },
    );
}

/** The same two, for each cluster that has settings of its own in either config file. */
export function alteredServers(before: Servers, after: Servers): Loosening[] {
  const listed = [before, after].flatMap(({ clusterServers = [] }) => clusterServers);
  return [...new Set(listed.map(({ name }) => name))].flatMap((name) => {
    const own = ({ clusterServers }: Servers): Partial<ClusterServer> =>
      clusterServers?.find((one) => one.name === name) ?? {};
    const [was, is] = [own(before), own(after)];
    const isReleaseOwn = (was.minor ?? is.minor) !== undefined;
    return [
      ...(isReleaseOwn ? loweredRelease(serverOf(was, before), serverOf(is, after), 'kubernetes-version') : []),
      ...alteredGates(was.featureGates ?? {}, is.featureGates ?? {}, 'feature-gates'),
    ].map(({ message }) => ({ message: `for the cluster ${quote(name)}, ${message}`, within: [name] }));
  });
}
