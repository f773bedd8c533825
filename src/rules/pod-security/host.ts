import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { Container, EphemeralContainer, Probe } from '../../kube/generated/core-v1.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { named, shown } from '../checks/describe.ts';
import { allContexts } from './contexts.ts';
import { defineControl, forbidden } from './control.ts';

const HOST_NAMESPACES = [
  ['hostNetwork', 'network'],
  ['hostPID', 'processes'],
  ['hostIPC', 'shared memory'],
] as const;

export const hostNamespaces: ClusterRule = defineControl({
  id: 'pod-security/host-namespaces',
  level: 'baseline',
  summary: "A Pod that shares the node's network, processes or IPC.",
  details: '`hostNetwork`, `hostPID` and `hostIPC` must be unset or false.',
  breaches: (spec) =>
    HOST_NAMESPACES.filter(([key]) => spec.at(key).value).map(([key, shared]) =>
      forbidden(spec.at(key), `${key} shares the node's ${shared}`, `Remove ${key}, or set it to false.`),
    ),
});

export const hostPorts: ClusterRule = defineControl({
  id: 'pod-security/host-ports',
  level: 'baseline',
  summary: 'A container that takes a port of the node.',
  details: '`hostPort` must be unset or 0. The ports that `hostNetwork` implies get no finding beside its own.',
  breaches: (spec) =>
    containersOf(spec)
      .flatMap((container) => container.at('ports').items())
      .map((port) => port.at('hostPort'))
      .filter((port) => port.value && port.isWritten)
      .map((port) =>
        forbidden(
          port,
          `${named(port)} takes a port of the node`,
          'Remove hostPort, and expose the port with a Service.',
        ),
      ),
});

export const hostProbes: ClusterRule = defineControl({
  id: 'pod-security/host-probes',
  level: 'baseline',
  since: 34,
  summary: 'A probe or a lifecycle hook that makes the kubelet call another host.',
  details: 'From v1.34, the `host` of an `httpGet` or a `tcpSocket` must be unset or empty.',
  breaches: (spec) =>
    containersOf(spec)
      .flatMap(calledHosts)
      .filter((host) => host.value)
      .map((host) =>
        forbidden(
          host,
          `a probe or hook calls the host ${shown(host)}`,
          "Remove host, so that the Pod's own address is called.",
        ),
      ),
});

export const hostProcess: ClusterRule = defineControl({
  id: 'pod-security/host-process',
  level: 'baseline',
  summary: 'A Windows container that runs as a process of the node.',
  details: '`windowsOptions.hostProcess` must be unset or false, for the Pod and for each container.',
  breaches: (spec) =>
    allContexts(spec).flatMap(({ owner, settings }) => {
      const field = settings.at('windowsOptions').at('hostProcess');
      const help = 'Remove hostProcess, or set it to false.';
      return field.value ? [forbidden(field, `${owner} runs as a host process`, help)] : [];
    }),
});

function calledHosts(container: Field<Container | EphemeralContainer>): Field<string>[] {
  const probes = (['livenessProbe', 'readinessProbe', 'startupProbe'] as const).map((key) => container.at(key));
  const hooks = (['postStart', 'preStop'] as const).map((key) => container.at('lifecycle').at(key));
  const handlers: Field<Pick<Probe, 'httpGet' | 'tcpSocket'>>[] = [...probes, ...hooks];
  return handlers.flatMap((handler) => [handler.at('httpGet').at('host'), handler.at('tcpSocket').at('host')]);
}
