import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { ContainerPort, ServicePort } from '../../kube/generated/core-v1.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isJsonObject, scalarText } from '../../model/json.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { isInjectedPort } from '../checks/injected-ports.ts';
import { kind } from '../selectors.ts';
import { type Link, Links, nameOf } from './links.ts';
import { podsSelected, type Template } from './selections.ts';

const MOST_LISTED = 6;
const FEW_PORTS = 4;

const linksByUser = new WeakMap<Neighbours, ReadonlyMap<Resource, readonly Link[]>>();

export const missingTargetPort: ClusterRule = {
  id: 'refs/missing-target-port',
  severity: 'warning',
  summary: 'A target port that none of the Pods behind a Service has.',
  details: `A \`targetPort\` that is a name leads nowhere unless a selected Pod has a port of that name and protocol.

A container may listen on a number that it does not declare, so a number is reported only if every container declares ports, and
either no port of the Service leads to one of them, or the Pods have a port of the same name with another number. A number that
a container's command, arguments, environment or probes mention, or a ConfigMap that it uses, is never reported.`,
  check(cluster, within): void {
    const known = new Map<readonly Template[], Declared>();
    for (const { field: service, holder, namespace } of cluster.select(kind('v1/Service'))) {
      const { selector = {}, type, ports = [] } = service.value?.spec ?? {};
      if (type === 'ExternalName' || Object.keys(selector).length === 0) continue;
      const own = podsSelected(PodIndex.of(holder), selector, service.resource.id.namespace);
      if (ports.every((port) => isPlainlyDeclared(port, own[0]))) continue;
      const all = cluster.members.length > 1 ? podsSelected(PodIndex.across(cluster), selector, namespace) : own;
      const pods = all.length > own.length ? all : own;
      const declared = remembered(known, pods, () => declaredBy(pods, holder));
      if (pods[0] && declared.isKnown)
        checkPorts(service.at('spec').at('ports').items(), declared, pods[0], within(holder).report);
    }
  },
};

/** The usual case, which needs no index: the port leads to one of the first few of the first container. */
function isPlainlyDeclared({ protocol, targetPort }: ServicePort, pod: Template | undefined): boolean {
  const ports = pod?.value?.spec?.containers?.[0]?.ports?.slice(0, FEW_PORTS) ?? [];
  return ports.some(
    (port) => port.protocol === protocol && (port.name === targetPort || port.containerPort === targetPort),
  );
}

interface Declared {
  /** By protocol and name, and by protocol and number. */
  readonly ports: ReadonlyMap<string, Field<ContainerPort>>;
  /** Each port as the help names it, with its protocol. */
  readonly choices: readonly { readonly protocol: string; readonly label: string }[];
  /** Numbers that a container may listen on without declaring them. */
  readonly mentioned: ReadonlySet<number>;
  readonly isKnown: boolean;
  readonly isInEveryContainer: boolean;
}

function declaredBy(pods: readonly Template[], holder: Neighbours): Declared {
  const all = pods.flatMap((pod) => containersOf(pod.at('spec')).flatMap((container) => container.at('ports').items()));
  const ports = new Map<string, Field<ContainerPort>>();
  const choices = new Map<string, Declared['choices'][number]>();
  for (const port of all) {
    const { name, containerPort, protocol = 'TCP' } = port.value ?? {};
    ports.set(keyOf(protocol, name), port).set(keyOf(protocol, containerPort), port);
    const label = name ? `${containerPort} (${quote(name)})` : `${containerPort}`;
    if (containerPort) choices.set(keyOf(protocol, label), { protocol, label });
  }
  const isVague = ({ resource }: Template): boolean =>
    resource.unknowns?.some(({ path }) => path.includes('ports') || path.slice(-2).includes('containers')) ?? false;
  return {
    ports,
    choices: [...choices.values()],
    mentioned: new Set(pods.flatMap((pod) => [...numbersIn(pod), ...numbersInSettings(pod, holder)])),
    isKnown: !pods.some(isVague),
    isInEveryContainer: pods.every(({ value }) => value?.spec?.containers?.every((one) => one.ports?.length)),
  };
}

function numbersIn({ value }: Template): number[] {
  const { containers = [], initContainers = [] } = value?.spec ?? {};
  return [...containers, ...initContainers].flatMap(
    ({ command = [], args = [], env = [], livenessProbe, readinessProbe }) => {
      const probed = [livenessProbe, readinessProbe].map(
        (probe) => (probe?.httpGet ?? probe?.tcpSocket ?? probe?.grpc)?.port,
      );
      return portsIn([...command, ...args, ...env.map((variable) => variable.value), ...probed].join(' '));
    },
  );
}

/** A server's configuration file tells where it listens, whatever its container declares. */
function numbersInSettings({ resource }: Template, holder: Neighbours): number[] {
  const byUser = remembered(linksByUser, holder, () =>
    groupBy(Links.of(holder).resolved, ({ reference }) => reference.field.resource),
  );
  return (byUser.get(resource) ?? [])
    .flatMap(({ reference, definitions }) => (reference.address.kind === 'ConfigMap' ? definitions : []))
    .flatMap(({ object }) => {
      const { data } = object.resource.written;
      return isJsonObject(data) ? portsIn(Object.values(data).map(scalarText).join(' ')) : [];
    });
}

function portsIn(text: string): number[] {
  return text.match(/\b\d{2,5}\b/g)?.map(Number) ?? [];
}

function checkPorts(ports: readonly Field<ServicePort>[], declared: Declared, pod: Template, report: Report): void {
  const leadsToPod = ({ value }: Field<ServicePort>): boolean =>
    declared.ports.has(keyOf(value?.protocol, value?.targetPort));
  const isConnected = ports.some(leadsToPod);
  for (const port of ports) {
    const { name, protocol = 'TCP', targetPort } = port.value ?? {};
    if (!targetPort || leadsToPod(port) || isInjectedPort(targetPort)) continue;
    const namesake = name ? declared.ports.get(keyOf(protocol, name)) : undefined;
    const isSuspect = declared.isInEveryContainer && (namesake || !isConnected);
    if (typeof targetPort === 'number' && (!isSuspect || declared.mentioned.has(targetPort))) continue;
    const target = port.at('targetPort');
    const wanted = `${protocol === 'TCP' ? '' : `${protocol} `}port ${shown(target)}`;
    const choices = declared.choices.flatMap((one) => (one.protocol === protocol ? one.label : []));
    const offer =
      choices.length > 0 && choices.length <= MOST_LISTED ? `: the Pods declare ${listOf(choices, 'and')}` : '';
    report.notFound(
      (target.isWritten ? target : port.at('port').restingOn(target)).restingOn(port.at('protocol')),
      `this leads to ${wanted}, which the Pods of ${describeResource(pod.resource.id)} do not declare`,
      `If a container listens on this port, declare it there. Otherwise set targetPort to where it listens${offer}.`,
      { field: namesake ?? nameOf(pod), message: namesake ? 'the port of the same name' : 'the selected Pods' },
    );
  }
}

function keyOf(protocol: string | undefined, port: string | number | undefined): string {
  return `${protocol || 'TCP'} ${typeof port} ${port}`;
}
