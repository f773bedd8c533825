import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, scalarText } from '../../../src/model/json.ts';
import { valueAt } from '../../../src/model/path.ts';
import { readDocuments } from '../../../src/yaml/read.ts';
import type { Configuration } from './server.ts';

/** The least that can be judged by itself: a group with one rule, or one endpoint of a monitor. */
export interface Part {
  readonly type: 'group' | 'endpoint';
  readonly value: JsonObject;
}

/** The operator leaves these out for a server of this age. */
const TOO_NEW = { group: ['query_offset', 'labels', 'partial_response_strategy'], rule: ['keep_firing_for'] };

export function partsIn(directory: string): Part[] {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((file) => /\.ya?ml$/.test(file));
  return files
    .sort()
    .map((file) => readFileSync(join(directory, file), 'utf8'))
    .filter((text) => /kind: (?:PrometheusRule|ServiceMonitor|PodMonitor)/.test(text))
    .flatMap((text) => readDocuments('', text))
    .flatMap(({ value = null }) => [value, ...mapsAt(value, 'items')])
    .flatMap((object): Part[] => [
      ...mapsAt(object, 'spec', 'groups').flatMap((group) =>
        mapsAt(group, 'rules').map((rule): Part => ({ type: 'group', value: { ...group, rules: [rule] } })),
      ),
      ...[...mapsAt(object, 'spec', 'endpoints'), ...mapsAt(object, 'spec', 'podMetricsEndpoints')].map(
        (endpoint): Part => ({ type: 'endpoint', value: endpoint }),
      ),
    ]);
}

/** What the gate is given. */
export function objectOf({ type, value }: Part, name: string): JsonObject {
  const head = { apiVersion: 'monitoring.coreos.com/v1', metadata: { name } };
  return type === 'group'
    ? { ...head, kind: 'PrometheusRule', spec: { groups: [value] } }
    : { ...head, kind: 'ServiceMonitor', spec: { selector: {}, endpoints: [value] } };
}

/** What Prometheus is given. */
export function configurationOf({ type, value }: Part): Configuration {
  if (type === 'group') {
    const rules = mapsAt(value, 'rules').map((rule) => kept(rule, TOO_NEW.rule, ['for']));
    return { groups: [{ ...kept(value, TOO_NEW.group, ['interval']), rules }], jobs: [] };
  }
  const job = {
    job_name: 'trial',
    // Without an interval, the gate has none to hold the timeout to.
    scrape_interval: value.interval || '1y',
    ...(value.scrapeTimeout && { scrape_timeout: value.scrapeTimeout }),
    relabel_configs: mapsAt(value, 'relabelings').map(relabelConfigOf),
    metric_relabel_configs: mapsAt(value, 'metricRelabelings').map(relabelConfigOf),
  };
  return { groups: [], jobs: [job] };
}

function relabelConfigOf(relabeling: JsonObject): JsonObject {
  const entries = Object.entries(kept(relabeling, [], ['action', 'regex', 'modulus', 'sourceLabels', 'targetLabel']));
  return Object.fromEntries(entries.map(([key, value]) => [key.replace(/[A-Z]/, '_$&').toLowerCase(), value]));
}

/** A map without the `dropped` keys, and without those `optional` ones that are empty. */
function kept(map: JsonObject, dropped: readonly string[], optional: readonly string[]): JsonObject {
  const isEmpty = (value: Json): boolean => (isJsonArray(value) ? value.length === 0 : /^0?$/.test(scalarText(value)));
  return Object.fromEntries(
    Object.entries(map).filter(([key, value]) => !dropped.includes(key) && !(optional.includes(key) && isEmpty(value))),
  );
}

export function mapsAt(root: Json, ...path: readonly string[]): JsonObject[] {
  const list = valueAt(root, path);
  return isJsonArray(list) ? list.filter(isJsonObject) : [];
}
