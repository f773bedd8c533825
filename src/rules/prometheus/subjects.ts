import {
  type AlertOrRecord,
  type Endpoint,
  type Monitor,
  POD_MONITOR,
  PROBE,
  PROMETHEUS_RULE,
  type Relabeling,
  type RuleGroup,
  SCRAPE_CONFIG,
  type Scrape,
  SERVERS,
  SERVICE_MONITOR,
} from '../../kube/ecosystems/prometheus/kinds.ts';
import type { Field } from '../../model/field.ts';
import { kindKey } from '../../model/resource.ts';
import type { Selector } from '../../model/rule.ts';
import { kind } from '../selectors.ts';

/** It picks nothing in an object of another kind, so that selectors of several kinds can be joined. */
function partsOf<T, Part>(objects: Selector<T>, pick: (object: Field<T>) => readonly Field<Part>[]): Selector<Part> {
  const { kinds = [] } = objects;
  return {
    kinds,
    select: (object) => (kinds.includes(kindKey(object.resource.id)) ? objects.select(object).flatMap(pick) : []),
  };
}

function anyOf<T>(...selectors: readonly Selector<T>[]): Selector<T> {
  return {
    kinds: [...new Set(selectors.flatMap(({ kinds = [] }) => kinds))],
    select: (object) => selectors.flatMap(({ select }) => select(object)),
  };
}

export function endpointsOf(monitor: Field<Monitor>): Field<Endpoint>[] {
  const key = kindKey(monitor.resource.id) === POD_MONITOR ? 'podMetricsEndpoints' : 'endpoints';
  return monitor.at('spec').at(key).items();
}

export const ruleGroups: Selector<RuleGroup> = partsOf(kind(PROMETHEUS_RULE), (object) =>
  object.at('spec').at('groups').items(),
);

export const alertsAndRecords: Selector<AlertOrRecord> = partsOf(ruleGroups, (group) => group.at('rules').items());

const endpoints: Selector<Scrape> = partsOf(kind(SERVICE_MONITOR, POD_MONITOR), endpointsOf);
const scrapeConfigs: Selector<Scrape> = partsOf(kind(SCRAPE_CONFIG), (object) => [object.at('spec')]);

export const scrapes: Selector<Scrape> = anyOf(
  endpoints,
  scrapeConfigs,
  partsOf(kind(PROBE), (object) => [object.at('spec')]),
);

export const relabelings: Selector<Relabeling> = anyOf(
  partsOf(anyOf(endpoints, scrapeConfigs), bothLists),
  partsOf(kind(PROBE), (probe) => {
    const targets = probe.at('spec').at('targets');
    return [
      probe.at('spec').at('metricRelabelings'),
      targets.at('staticConfig').at('relabelingConfigs'),
      targets.at('ingress').at('relabelingConfigs'),
    ].flatMap((list) => list.items());
  }),
  partsOf(kind(...SERVERS), (server) => {
    const spec = server.at('spec');
    const [writes, managers] = [spec.at('remoteWrite').items(), spec.at('alerting').at('alertmanagers').items()];
    return [
      ...writes.flatMap((write) => write.at('writeRelabelConfigs').items()),
      ...spec.at('scrapeClasses').items().flatMap(bothLists),
      ...managers.flatMap((one) => [...one.at('relabelings').items(), ...one.at('alertRelabelings').items()]),
    ];
  }),
);

function bothLists(scrape: Field<Scrape>): Field<Relabeling>[] {
  return [...scrape.at('relabelings').items(), ...scrape.at('metricRelabelings').items()];
}
