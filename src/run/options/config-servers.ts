import type { ClusterServer } from '../../model/server.ts';
import { gateStates } from './feature-gates.ts';
import { optionalSetting, release, type ValueType } from './value-types.ts';

const KEYS = {
  'kubernetes-version': { description: "Its release, in place of the run's.", ...release.schema },
  'feature-gates': { description: "Its feature gates, on top of the run's.", ...gateStates.schema },
};

/** Reads a map from the name of a cluster to what is said of its API server. */
export const serversByCluster: ValueType<readonly ClusterServer[]> = {
  arity: 'one',
  schema: { type: 'object', additionalProperties: { type: 'object', properties: KEYS, additionalProperties: false } },
  read: (setting) =>
    setting.keys().map((name) => {
      const cluster = setting.at(name);
      cluster.allowKeys(Object.keys(KEYS));
      return {
        name,
        minor: optionalSetting(cluster, 'kubernetes-version', release),
        featureGates: optionalSetting(cluster, 'feature-gates', gateStates),
      };
    }),
};
