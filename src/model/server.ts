/** As in the API server's `--feature-gates`. */
export type FeatureGates = Readonly<Record<string, boolean>>;

/** What the user says of a cluster's API server. */
export interface Server {
  readonly minor: number;
  /** Where it is false, the server may be of any release from `minor` to the newest. */
  readonly isMinorStated?: boolean;
  readonly featureGates?: FeatureGates;
}

/** What the config file says of one cluster's server, in place of what holds for the run. */
export interface ClusterServer extends Partial<Omit<Server, 'isMinorStated'>> {
  readonly name: string;
}

export interface Servers extends Server {
  readonly clusterServers?: readonly ClusterServer[];
}
