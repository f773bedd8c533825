import { onServer, serverOf } from '../kube/server.ts';
import { append, remembered } from '../model/collections.ts';
import type { Project } from '../model/project.ts';
import type { Server, Servers } from '../model/server.ts';

/** Which API server judges each of a project's clusters and targets. Servers that are alike are one object. */
export class ProjectServers {
  private readonly usual: Server;
  private readonly byCluster = new Map<string | undefined, Server>();
  private readonly byTarget = new Map<string, Server[]>();

  constructor({ clusters }: Pick<Project, 'clusters'>, settings: Servers) {
    const { minor, isMinorStated, featureGates = {}, clusterServers = [] } = settings;
    this.usual = { minor, isMinorStated, featureGates };
    if (clusterServers.length === 0) return;
    const distinct = new Map([[JSON.stringify(this.usual), this.usual]]);
    for (const listed of clusterServers) {
      const server = serverOf(listed, this.usual);
      this.byCluster.set(
        listed.name,
        remembered(distinct, JSON.stringify(server), () => server),
      );
    }
    for (const { name, targets } of clusters)
      for (const target of targets) append(this.byTarget, target, this.ofCluster(name));
  }

  ofCluster(name: string | undefined): Server {
    return this.byCluster.get(name) ?? this.usual;
  }

  /** Does the work on each server that the target goes to. */
  onEach<T>(target: string, work: (server: Server, index: number) => T): T[] {
    const servers = [...new Set(this.byTarget.get(target) ?? [this.usual])];
    return servers.map((server, index) => onServer(server, () => work(server, index)));
  }
}
