import { remembered } from '../../../model/collections.ts';
import type { Field } from '../../../model/field.ts';
import { stringifyJson } from '../../../model/json.ts';
import { webhooksIn } from '../../admission/webhooks.ts';
import type { ClusterObjects } from '../../cluster-objects.ts';
import { Presence } from '../../cluster-presence.ts';
import { MONITORING_GROUP, SERVERS, type Server } from './kinds.ts';

/** What a cluster's files show of the programs that read the operator's kinds. */
export interface MonitoringSetup {
  readonly servers: readonly Field<Server>[];
  /** The major release of every server, if all state the same. */
  readonly major: number | undefined;
  readonly hasOperator: boolean;
  readonly hasMutatingWebhook: boolean;
  /** Its operator converts these kinds to its own, which have MetricsQL, and no Prometheus reads them too. */
  readonly isVictoriaMetrics: boolean;
  /** Alloy or Grafana Agent hands PrometheusRules to Loki. */
  readonly feedsLoki: boolean;
  /** The same for Mimir, whose settings for each tenant are elsewhere. */
  readonly feedsMimir: boolean;
  readonly hasExperimentalPromql: boolean;
  readonly hasUtf8Webhook: boolean;
}

/** Their text may name any program. */
const UNTELLING_KINDS = /^(?:CustomResourceDefinition|PrometheusRule)$/;

const setups = new WeakMap<ClusterObjects, MonitoringSetup>();

/** It reads all of the cluster's text, so it is only for when there is something to report. */
export function monitoringSetupOf(cluster: ClusterObjects): MonitoringSetup {
  return remembered(setups, cluster, findSetup);
}

export function serversOf(cluster: ClusterObjects): Field<Server>[] {
  const all = cluster.select({ kinds: SERVERS, select: (object) => [object as Field<Server>] });
  return all.filter((server) => Presence.in(cluster).isShared(server)).map(({ field }) => field);
}

function findSetup(cluster: ClusterObjects): MonitoringSetup {
  const presence = Presence.in(cluster);
  // A sign may be in an argument, a configuration file, or the values of a chart that was not rendered.
  const texts = cluster.members.flatMap((holder) =>
    holder.target.resources
      .filter((resource) => !UNTELLING_KINDS.test(resource.id.kind) && !presence.isBystander(holder, resource))
      .map(({ written }) => stringifyJson(written)),
  );
  const shows = (sign: RegExp): boolean => texts.some((text) => sign.test(text));
  const servers = serversOf(cluster);
  const [major, ...others] = new Set(servers.map(({ value }) => /^v?(\d+)\./.exec(value?.spec?.version ?? '')?.[1]));
  return {
    servers,
    major: major && others.length === 0 ? Number(major) : undefined,
    hasOperator: shows(/"image":"[^"]*\/prometheus-operator[:@]/),
    hasMutatingWebhook: cluster.members
      .flatMap(webhooksIn)
      .some(
        ({ resource, value }) => resource.id.kind.startsWith('Mutating') && value?.name?.endsWith(MONITORING_GROUP),
      ),
    isVictoriaMetrics:
      servers.length === 0 && shows(/"operator\.victoriametrics\.com\/|victoria-?metrics[-/](?:operator|k8s-stack)/),
    feedsLoki: shows(/loki\.rules\.kubernetes/),
    feedsMimir: shows(/mimir\.rules\.kubernetes/),
    hasExperimentalPromql: shows(/promql-(?:experimental-functions|extended-range-selectors|binop-fill|options)/),
    hasUtf8Webhook: shows(/name-validation-scheme\W+utf8/),
  };
}
