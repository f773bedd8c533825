import { type ClusterObjects, type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { wholePattern } from '../../kube/ecosystems/prometheus/grammars.ts';
import { type Endpoint, type Monitor, POD_MONITOR, SERVICE_MONITOR } from '../../kube/ecosystems/prometheus/kinds.ts';
import { scriptVariableIn } from '../../kube/ecosystems/prometheus/variables.ts';
import type { PodTemplateSpec, Service } from '../../kube/generated/core-v1.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { selects } from '../../kube/label-selector.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import { groupBy } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { asMap } from '../../model/field-search.ts';
import { mayShareNamespace } from '../../model/neighbours.ts';
import { describeResource, kindKey } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { quote, someOf } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { isInjectedPort } from '../checks/injected-ports.ts';
import { kind } from '../selectors.ts';
import { endpointsOf } from './subjects.ts';

const MOST_LISTED = 6;

/** A Service or the Pods of a workload. */
interface Scraped {
  readonly object: Field<unknown>;
  readonly ports: readonly { readonly name?: string; readonly number?: number }[];
  /** It may have ports that the files do not show. */
  readonly isVague: boolean;
}

/** What one endpoint asks for, and of whom. */
interface Demand {
  readonly port: Field<string | number>;
  readonly selected: readonly Scraped[];
}

export const missingPort: ClusterRule = {
  id: 'prometheus/missing-port',
  severity: 'warning',
  summary: 'A ServiceMonitor or PodMonitor that names a port which nothing that it selects has.',
  details: `The monitor is accepted, and the endpoint scrapes nothing. \`port\` is the name of a Service's port in a ServiceMonitor, and of a
container's port in a PodMonitor. \`targetPort\` and \`portNumber\` must be declared by a container.

A monitor that selects nothing in the files is not judged, nor is one whose selector names no label's value. A chart's monitor often lists ports that
only some values add, so where another of its endpoints has a port, only a near miss is reported.`,
  upstream: 'prometheus-operator, `pkg/prometheus`',
  check(cluster, within): void {
    const monitors = cluster.isPartial ? [] : cluster.select(kind(SERVICE_MONITOR, POD_MONITOR));
    if (monitors.length === 0) return;
    const finder = new Finder(cluster);
    for (const monitor of monitors) {
      if (!namesValue(monitor.field.value?.spec?.selector ?? {})) continue;
      const demands = endpointsOf(monitor.field).flatMap((endpoint) => demandOf(endpoint, monitor, finder) ?? []);
      const unmet = demands.filter((demand) => !isMet(demand));
      const mayBeOptional = monitor.holder.target.type === 'helm' && unmet.length < demands.length;
      const asked = new Set(demands.map(({ port }) => port.value));
      for (const demand of unmet) {
        const spare = namesOf(demand).filter((name) => !asked.has(name));
        const meant = nearest(String(demand.port.value), spare);
        if (meant || !mayBeOptional) reportDemand(demand, meant, within(monitor.holder).report);
      }
    }
  },
};

/** Any other selector is meant for much that the files do not hold. */
function namesValue({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length > 0 || matchExpressions.some(({ operator }) => operator === 'In');
}

/** The first of the three fields that is set counts. */
function demandOf(endpoint: Field<Endpoint>, monitor: Placed<Monitor>, finder: Finder): Demand | undefined {
  const isOfPods = kindKey(monitor.field.resource.id) === POD_MONITOR;
  const keys = isOfPods ? (['port', 'portNumber', 'targetPort'] as const) : (['port', 'targetPort'] as const);
  const port = keys.map((key) => endpoint.at(key)).find(({ written }) => written);
  if (!port?.value || isInjectedPort(port.value) || scriptVariableIn(String(port.value))) return undefined;
  const selector = monitor.field.value?.spec?.selector ?? {};
  if (isOfPods) return { port, selected: finder.pods(selector, namespacesOf(monitor), monitor) };
  const services = finder.services(monitor);
  if (port.key === 'port') return { port, selected: services.map(({ field }) => scrapedService(field)) };
  const behind = services.map(({ field, namespace }) =>
    hasSelector(field) ? finder.pods({ matchLabels: field.value?.spec?.selector }, [namespace], monitor) : [],
  );
  return { port, selected: behind.some((pods) => pods.length === 0) ? [] : behind.flat() };
}

/** The empty name stands for any namespace. */
function namespacesOf({ field, namespace }: Placed<Monitor>): readonly string[] {
  const { any, matchNames = [] } = field.value?.spec?.namespaceSelector ?? {};
  if (any || isVagueAbout(field, 'namespaceSelector')) return [''];
  return matchNames.length > 0 ? matchNames : [namespace];
}

/** Finds what a monitor selects: in its own target, and in those that are sure to share its cluster. */
class Finder {
  private readonly cluster: ClusterObjects;
  private byNamespace: ReadonlyMap<string, readonly Placed<Service>[]> | undefined;

  constructor(cluster: ClusterObjects) {
    this.cluster = cluster;
  }

  services(monitor: Placed<Monitor>): Placed<Service>[] {
    this.byNamespace ??= groupBy(this.cluster.select(kind('v1/Service')), ({ namespace }) => namespace);
    const namespaces = namespacesOf(monitor);
    const selector = monitor.field.value?.spec?.selector ?? {};
    return [...this.byNamespace]
      .flatMap(([home, services]) => (namespaces.some((one) => mayShareNamespace(one, home)) ? services : []))
      .filter(({ field }) => selects(selector, field.value?.metadata?.labels ?? {}) || isVagueAbout(field, 'labels'))
      .filter((service) => service.holder === monitor.holder || Presence.in(this.cluster).isShared(service));
  }

  pods(selector: LabelSelector, namespaces: readonly string[], { holder }: Placed): Scraped[] {
    const own = PodIndex.of(holder)
      .selectedBy(selector, '')
      .filter((pod) => namespaces.some((one) => mayShareNamespace(one, placedIn(holder, pod).namespace)));
    const others = this.cluster.members.length > 1 ? PodIndex.across(this.cluster) : undefined;
    const all = [...new Set([...own, ...namespaces.flatMap((one) => others?.selectedBy(selector, one) ?? [])])];
    // A Job often has the labels of the application that it prepares, whose Pods may not be in the files.
    return all.every(({ resource }) => resource.id.kind.endsWith('Job')) ? [] : all.map(scrapedPods);
  }
}

function scrapedService(service: Field<Service>): Scraped {
  const ports = service.value?.spec?.ports?.map(({ name, port }) => ({ name, number: port })) ?? [];
  // Without a selector, whoever makes its endpoints names their ports.
  const isVague = !hasSelector(service) || isVagueAbout(service, 'ports') || isVagueAbout(service, 'labels');
  return { object: service, ports, isVague };
}

function scrapedPods(pod: Field<PodTemplateSpec>): Scraped {
  const declared = containersOf(pod.at('spec')).flatMap(({ value }) => value?.ports ?? []);
  const ports = declared.map(({ name, containerPort }) => ({ name, number: containerPort }));
  const annotations = Object.keys(pod.value?.metadata?.annotations ?? {});
  const getsSidecar = annotations.some((key) => /inject|^dapr\.io\/enabled$/.test(key));
  return { object: pod.object, ports, isVague: getsSidecar || isVagueAbout(pod, 'ports') };
}

function hasSelector({ value }: Field<Service>): boolean {
  return Object.keys(value?.spec?.selector ?? {}).length > 0;
}

function isVagueAbout({ resource }: Field<unknown>, key: string): boolean {
  return resource.unknowns?.some(({ path }) => path.includes(key)) ?? false;
}

function isMet({ port: { value = '' }, selected }: Demand): boolean {
  if (selected.length === 0 || selected.some(({ isVague }) => isVague)) return true;
  const ports = selected.flatMap((one) => one.ports);
  if (typeof value === 'number') return ports.some(({ number }) => number === value);
  if (ports.some(({ name }) => name === value)) return true;
  // The operator hands the name to Prometheus as a pattern.
  const pattern = wholePattern(value);
  return !('fault' in pattern) && ports.some(({ name = '' }) => pattern.test(name));
}

function namesOf({ selected }: Demand): string[] {
  return [...new Set(selected.flatMap(({ ports }) => ports.flatMap(({ name }) => name || [])))];
}

function reportDemand(demand: Demand, meant: string | undefined, report: Report): void {
  const { port, selected } = demand;
  const [first] = selected;
  if (!first) return;
  const { id } = first.object.resource;
  const subject =
    id.kind === 'Service' || id.kind === 'Pod' ? describeResource(id) : `the Pods of ${describeResource(id)}`;
  const wanted = typeof port.value === 'number' ? shown(port) : `named ${shown(port)}`;
  const others = selected.length > 1 ? ', or in anything else that the monitor selects' : '';
  report.notFound(port, `there is no port ${wanted} in ${subject}${others}`, helpFor(demand, meant), {
    field: asMap(first.object).at('kind'),
    message: 'what the monitor selects',
  });
}

function helpFor(demand: Demand, meant: string | undefined): string {
  const { port, selected } = demand;
  if (meant) return `Did you mean ${quote(meant)}?`;
  if (typeof port.value === 'number')
    return 'Declare it under the ports of the container, or use one that is declared.';
  const numbered = selected.flatMap(({ ports }) => ports).find(({ number }) => String(number) === port.value);
  if (numbered?.name) return `This field takes a name, not a number. Write ${quote(numbered.name)}.`;
  const names = namesOf(demand).map(quote);
  if (numbered || names.length === 0) return 'Give the port a name there, and write that name here.';
  return `Add that port, or name one that is there: ${someOf(names, MOST_LISTED)}.`;
}
