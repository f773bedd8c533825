import type { Container, ContainerPort, PodSpec } from '../../../../kube/generated/core-v1.ts';
import { portName } from '../../../../kube/names.ts';
import { containersOf } from '../../../../kube/pod-templates.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { named } from '../../../checks/describe.ts';
import { checkUnique, repeats } from '../../../checks/lists.ts';
import { checkPortNumber, checkProtocol } from '../../../checks/ports.ts';
import { checkOptionalFormat } from '../../../checks/strings.ts';

export function checkPorts(ports: Field<readonly ContainerPort[]>, context: Context): void {
  for (const port of ports.items()) {
    checkOptionalFormat(port.at('name'), portName, context, 'port name');
    checkPortNumber(port.at('containerPort'), context);
    if (port.value?.hostPort) checkPortNumber(hostPortOf(port), context);
    checkProtocol(port.at('protocol'), context);
  }
  const names = ports.items().map((port) => port.at('name'));
  checkUnique(names, context, 'port name');
}

export function checkHostPorts(spec: Field<PodSpec>, context: Context): void {
  if (!containersOf(spec).some(({ value }) => value?.ports?.some(({ hostPort }) => hostPort))) return;
  const ports = spec.at('containers').items().flatMap(hostPortsOf);
  const usable = spec.value?.hostNetwork ? ports.filter((port) => checkHostNetworkPort(port, context)) : ports;
  checkConflicts(usable, context);
  // Init containers run one at a time, and the server counts even sidecars among them.
  for (const container of spec.at('initContainers').items()) checkConflicts(hostPortsOf(container), context);
}

/** Returns whether the port is in order. */
function checkHostNetworkPort(port: Field<ContainerPort>, { report }: Context): boolean {
  const outer = port.at('hostPort');
  const inner = port.at('containerPort');
  if (outer.value === inner.value) return true;
  report.invalid(
    outer,
    `${named(outer)} differs from ${named(inner)}, but the Pod uses the host's network`,
    'Remove hostPort, or make the two equal.',
    { field: inner, message: "the container's port" },
  );
  return false;
}

function checkConflicts(ports: readonly Field<ContainerPort>[], { report }: Context): void {
  const socketOf = ({ value }: Field<ContainerPort>): string =>
    [value?.hostPort, value?.protocol, value?.hostIP].join('/');
  for (const [repeat, first] of repeats(ports, socketOf)) {
    report.duplicate(
      hostPortOf(repeat),
      `port ${repeat.value?.hostPort} of the host is taken twice`,
      'Give one of the two another port, protocol or hostIP.',
      { field: hostPortOf(first), message: 'first taken here' },
    );
  }
}

function hostPortsOf(container: Field<Container>): Field<ContainerPort>[] {
  return container
    .at('ports')
    .items()
    .filter(({ value }) => value?.hostPort);
}

/** A Pod on the host's network gets its `containerPort` as `hostPort`, so that is the line to edit. */
function hostPortOf(port: Field<ContainerPort>): Field<number> {
  const hostPort = port.at('hostPort');
  return hostPort.isWritten ? hostPort : port.at('containerPort');
}
