import type { ServicePort, ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { hasNodePorts } from '../../../kube/service.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkUnique, repeats } from '../../checks/lists.ts';
import { checkPortNumber, checkPortNumberOrName } from '../../checks/ports.ts';
import { checkNamedPorts } from './named-ports.ts';

const KUBELET_PORT = 10250;
const KUBELET_PORT_ALLOWED_SINCE = 33;

type Port = Field<ServicePort>;
type NumberKey = 'port' | 'nodePort';

export function checkServicePorts(spec: Field<ServiceSpec>, context: Context): void {
  const ports = spec.at('ports').items();
  if (ports.length === 0) checkNeedsNoPorts(spec, context);
  checkNamedPorts(ports, context);
  checkUnique(
    ports.map((port) => port.at('name')),
    context,
    'port name',
  );
  for (const port of ports) {
    const target = port.at('targetPort');
    if (target.value !== port.at('port').or(0).value) checkPortNumberOrName(target, context);
    if (spec.value?.type === 'LoadBalancer') checkNotKubeletPort(port.at('port'), context);
  }
  for (const [repeat, first] of repeatsByProtocol(ports, 'port')) reportRepeat(repeat, first, 'port', context);
  checkNodePorts(spec, context);
  if (spec.value?.type === 'LoadBalancer') checkHealthCheckPort(spec, context);
}

function checkNeedsNoPorts(spec: Field<ServiceSpec>, { report }: Context): void {
  const { type, clusterIP, clusterIPs } = spec.value ?? {};
  // Where only one of the two says "None", their disagreement is the fault.
  if (type === 'ExternalName' || clusterIP === 'None' || clusterIPs?.[0] === 'None') return;
  const help = 'List at least one port, or set clusterIP to "None" for a headless Service.';
  const cause = clusterIP ? spec.at('clusterIP') : spec.at('type');
  const related = { field: cause, message: `this ${cause.label} needs ports` };
  report.required(spec.at('ports'), 'this Service has no ports', help, cause.isWritten ? related : undefined);
}

function checkNotKubeletPort(port: Field<number>, { report, minor }: Context): void {
  if (port.value !== KUBELET_PORT || minor >= KUBELET_PORT_ALLOWED_SINCE) return;
  const help = `Use another port, or Kubernetes 1.${KUBELET_PORT_ALLOWED_SINCE} or later.`;
  report.invalid(port, `a load balancer cannot expose ${named(port)}, which is the kubelet's`, help);
}

function repeatsByProtocol(ports: readonly Port[], key: NumberKey): [repeat: Port, first: Port][] {
  return repeats(ports, ({ value }) => (value?.[key] ? `${value[key]}/${value.protocol}` : undefined));
}

function reportRepeat(repeat: Port, first: Port, key: NumberKey, { report }: Context): void {
  report.duplicate(
    repeat.at(key),
    `${named(repeat.at(key))} is used twice with the protocol ${shown(repeat.at('protocol'))}`,
    'Change or remove one of the two.',
    { field: first.at(key), message: 'first used here' },
  );
}

function checkNodePorts(spec: Field<ServiceSpec>, context: Context): void {
  if (spec.value?.type === 'ClusterIP') return;
  const ports = spec
    .at('ports')
    .items()
    .filter(({ value }) => value?.nodePort);
  for (const [repeat, first] of repeatsByProtocol(ports, 'nodePort')) {
    if (repeat.value?.port !== first.value?.port) reportRepeat(repeat, first, 'nodePort', context);
  }
  if (!hasNodePorts(spec.value)) return;
  // A dry run lets any number through, but no cluster's range can hold one that is not a port.
  for (const port of ports) checkPortNumber(port.at('nodePort'), context);
  checkSharedNodePorts(ports, context);
}

/** The allocator hands out a node port once, whatever the protocol, and lets only entries with one `port` share it. */
function checkSharedNodePorts(ports: readonly Port[], { report }: Context): void {
  for (const [repeat, first] of repeats(ports, ({ value }) => value?.nodePort)) {
    if (repeat.value?.port === first.value?.port || !repeat.value?.port || !first.value?.port) continue;
    report.duplicate(
      repeat.at('nodePort'),
      `${named(repeat.at('nodePort'))} already serves ${named(first.at('port'))}`,
      'Use another node port. Two protocols can share one only if they have the same port too.',
      { field: first.at('nodePort'), message: 'first used here' },
    );
  }
}

function checkHealthCheckPort(spec: Field<ServiceSpec>, context: Context): void {
  const health = spec.at('healthCheckNodePort');
  if (!health.value) return;
  checkOnlyWith(health, spec.at('externalTrafficPolicy'), ['Local'], context);
  checkPortNumber(health, context);
  const taken = spec
    .at('ports')
    .items()
    .find(({ value }) => value?.nodePort === health.value);
  if (!taken) return;
  context.report.duplicate(health, `${named(health)} is also a nodePort`, 'Give the health check a port of its own.', {
    field: taken.at('nodePort'),
    message: 'also used here',
  });
}
