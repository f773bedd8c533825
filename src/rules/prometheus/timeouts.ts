import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { secondsOf } from '../../kube/ecosystems/prometheus/grammars.ts';
import { SCRAPE_CONFIG, type Scrape, SERVERS } from '../../kube/ecosystems/prometheus/kinds.ts';
import { monitoringSetupOf, serversOf } from '../../kube/ecosystems/prometheus/setup.ts';
import type { Field } from '../../model/field.ts';
import { describeResource, kindKey } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { named, shown } from '../checks/describe.ts';
import { kind } from '../selectors.ts';
import { scrapes } from './subjects.ts';

const DEFAULT_INTERVAL = '30s';

export const timeoutOverInterval: ClusterRule = {
  id: 'prometheus/timeout-over-interval',
  severity: 'warning',
  summary: 'A scrape timeout that is longer than its interval.',
  details: `The operator skips the whole ServiceMonitor, PodMonitor, Probe or ScrapeConfig. One that sets no interval gets the
\`scrapeInterval\` of its Prometheus, which is ${DEFAULT_INTERVAL} by default. That is reported if it is too short in every Prometheus
of the cluster.`,
  upstream: 'prometheus-operator, `pkg/prometheus`',
  check(cluster, within): void {
    for (const { field: server, holder } of cluster.select(kind(...SERVERS))) {
      const spec = server.at('spec');
      checkTimeout(spec.at('scrapeTimeout'), [spec.at('scrapeInterval')], cluster, within(holder).report);
    }
    let shared: Field<string>[] | undefined;
    for (const { field: scrape, holder } of cluster.select(scrapes)) {
      if (!scrape.value?.scrapeTimeout) continue;
      const own = intervalOf(scrape);
      shared ??= serversOf(cluster).map((server) => server.at('spec').at('scrapeInterval'));
      checkTimeout(scrape.at('scrapeTimeout'), own.value ? [own] : shared, cluster, within(holder).report);
    }
  },
};

function intervalOf(scrape: Field<Scrape>): Field<string> {
  return scrape.at(kindKey(scrape.resource.id) === SCRAPE_CONFIG ? 'scrapeInterval' : 'interval');
}

/** It is reported if it is over each of the intervals that it may get. */
function checkTimeout(
  timeout: Field<string>,
  intervals: readonly Field<string>[],
  cluster: ClusterObjects,
  report: Report,
): void {
  const seconds = secondsOf(timeout.value ?? '') ?? 0;
  const isTooShort = ({ value }: Field<string>): boolean => (secondsOf(value || DEFAULT_INTERVAL) ?? seconds) < seconds;
  const [interval] = intervals;
  if (!interval || !intervals.every(isTooShort) || monitoringSetupOf(cluster).isVictoriaMetrics) return;
  const owner = interval.resource === timeout.resource ? '' : ` of ${describeResource(interval.resource.id)}`;
  report.invalid(
    timeout,
    `${named(timeout)} is longer than the ${interval.key}${owner}, which is ${shown(interval.with(interval.value || DEFAULT_INTERVAL))}`,
    'Shorten the timeout, or set an interval that is at least as long.',
    { field: interval, message: 'the interval' },
  );
}
