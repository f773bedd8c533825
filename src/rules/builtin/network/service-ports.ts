import type { ServicePort, ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { hasNodePorts, isHeadless } from '../../../kube/service.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkUnique, repeats } from '../../checks/lists.ts';
import { checkPortNumber, checkPortNumberOrName } from '../../checks/ports.ts';
import { checkNamedPorts } from './named-ports.ts';

const KUBELET_PORT = 10250;
const KUBELET_PORT_ALLOWED_SINCE = 33;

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
  checkUniqueByProtocol(ports, 'port', context);
  checkNodePorts(spec, context);
  checkHealthCheckPort(spec, context);
}

function checkNeedsNoPorts(spec: Field<ServiceSpec>, { report }: Context): void {
  if (spec.value?.type === 'ExternalName' || isHeadless(spec.value)) return;
  const help = 'List at least one port, or set clusterIP to "None" for a headless Service.';
  const cause = spec.value?.clusterIP ? spec.at('clusterIP') : spec.at('type');
  const related = { field: cause, message: `this ${cause.label} needs ports` };
  report.required(spec.at('ports'), 'this Service has no ports', help, cause.isWritten ? related : undefined);
}

function checkNotKubeletPort(port: Field<number>, { report, minor }: Context): void {
  if (port.value !== KUBELET_PORT || minor >= KUBELET_PORT_ALLOWED_SINCE) return;
  const help = `Use another port, or Kubernetes 1.${KUBELET_PORT_ALLOWED_SINCE} or later.`;
  report.invalid(port, `a load balancer cannot expose ${named(port)}, which is the kubelet's`, help);
}

function checkUniqueByProtocol(
  ports: readonly Field<ServicePort>[],
  key: 'port' | 'nodePort',
  { report }: Context,
): void {
  const numbered = ports.filter((port) => port.at(key).value);
  for (const [repeat, first] of repeats(numbered, ({ value }) => `${value?.[key]}/${value?.protocol}`)) {
    report.duplicate(
      repeat.at(key),
      `${named(repeat.at(key))} is used twice with the protocol ${shown(repeat.at('protocol'))}`,
      'Change or remove one of the two.',
      { field: first.at(key), message: 'first used here' },
    );
  }
}

function checkNodePorts(spec: Field<ServiceSpec>, context: Context): void {
  const ports = spec
    .at('ports')
    .items()
    .filter(({ value }) => value?.nodePort);
  for (const port of ports) {
    if (hasNodePorts(spec.value)) checkPortNumber(port.at('nodePort'), context);
    // An ExternalName Service may have node ports, to no effect.
    else if (spec.value?.type !== 'ExternalName') {
      checkOnlyWith(port.at('nodePort'), spec.at('type'), ['NodePort', 'LoadBalancer'], context);
    }
  }
  checkUniqueByProtocol(ports, 'nodePort', context);
  if (hasNodePorts(spec.value)) checkSharedNodePorts(ports, context);
}

/** The allocator hands out a node port once, whatever the protocol, and lets only entries with one `port` share it. */
function checkSharedNodePorts(ports: readonly Field<ServicePort>[], { report }: Context): void {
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
  checkOnlyWith(health, spec.at('type'), ['LoadBalancer'], context);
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
