import type {
  Container,
  ContainerPort,
  EphemeralContainer,
  PodTemplateSpec,
  Probe,
} from '../../../kube/generated/core-v1.ts';
import type { IntOrString } from '../../../kube/int-or-string.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { nearest } from '../../../model/spelling.ts';
import { quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { repeats } from '../../checks/lists.ts';
import { podTemplates } from '../../selectors.ts';

type AnyContainer = Field<Container | EphemeralContainer>;

const PROBES = ['startupProbe', 'readinessProbe', 'livenessProbe'] as const;
const HOOKS = ['postStart', 'preStop'] as const;

interface Declared {
  readonly container: AnyContainer;
  readonly port: Field<ContainerPort>;
}

export const unknownPortName: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/unknown-port-name',
  severity: 'warning',
  summary: 'A probe or lifecycle hook names a port that its container does not have.',
  details: `The server accepts the Pod, but the node looks the name up among the ports of that one container, and cannot run the
probe or hook. With such a readiness or startup probe the Pod never becomes ready.`,
  upstream: 'kubernetes: pkg/probe, ResolveContainerPort',
  on: podTemplates(),
  check(template, context): void {
    for (const container of containersOf(template.at('spec'))) {
      const lifecycle = container.at('lifecycle');
      for (const key of PROBES) checkProbe(container.at(key), container, context);
      if (lifecycle.isSet)
        for (const key of HOOKS) checkDeclared(lifecycle.at(key).at('httpGet').at('port'), container, context);
    }
  },
});

export const conflictingPorts: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/conflicting-ports',
  severity: 'warning',
  summary: 'Two containers of a Pod declare the same port, or the same port name.',
  details: `The containers of a Pod share one address, so only one at a time can listen on a port. A Service that asks for a port
by name gets the first of that name. Repeats within one container belong to \`builtin/duplicate-entry\`.`,
  upstream: 'kubernetes: pkg/api/pod, GetWarningsForPod',
  on: podTemplates(),
  check(template, context): void {
    const containers = containersOf(template.at('spec'));
    if (containers.length < 2) return;
    const declared = containers.flatMap((container) => {
      const ports = container.at('ports').items();
      return ports.map((port) => ({ container, port }));
    });
    checkNames(declared, checkNumbers(declared, template.value?.spec?.hostNetwork ?? false, context), context);
  },
});

function checkProbe(probe: Field<Probe>, container: AnyContainer, context: Context): void {
  if (probe.value?.httpGet) checkDeclared(probe.at('httpGet').at('port'), container, context);
  if (probe.value?.tcpSocket) checkDeclared(probe.at('tcpSocket').at('port'), container, context);
}

function checkDeclared(port: Field<IntOrString>, container: AnyContainer, { report }: Context): void {
  if (typeof port.value !== 'string') return;
  const names = container.value?.ports?.flatMap(({ name }) => name || []) ?? [];
  if (names.includes(port.value)) return;
  const meant = nearest(port.value, names);
  report.notFound(
    port,
    `${named(container.at('name').or(''), 'container')} has no port named ${quote(port.value)}`,
    meant ? `Did you mean ${quote(meant)}?` : "Give one of this container's ports that name, or use the port's number.",
    { field: container.at('ports'), message: "the container's ports" },
  );
}

/** Returns the ports that clash. */
function checkNumbers(declared: readonly Declared[], isOnHost: boolean, { report }: Context): Set<Declared> {
  const clashing = new Set<Declared>();
  const keyOf = ({ port: { value } }: Declared): string | undefined =>
    value?.containerPort ? `${value.containerPort}/${value.protocol}` : undefined;
  for (const [repeat, first] of repeats(declared, keyOf)) {
    const isInit = first.container.path.at(-2) === 'initContainers';
    if (repeat.container === first.container || !overlap(repeat.port.value, first.port.value, isInit)) continue;
    clashing.add(repeat);
    // There the two claim one port of the host, which the rules of the Pod report.
    if (isOnHost && !isInit) continue;
    report.duplicate(
      repeat.port.at('containerPort'),
      `port ${repeat.port.value?.containerPort} is also declared by ${named(first.container.at('name').or(''), 'container')}`,
      'Declare it only on the container that listens on it, or move one of the two to another port.',
      { field: first.port.at('containerPort'), message: 'first declared here' },
    );
  }
  return clashing;
}

/** One port may be published at several places on the host. The same place twice is an error, except beside an init container. */
function overlap(left: ContainerPort = {}, right: ContainerPort = {}, isInit = false): boolean {
  if (!left.hostPort || !right.hostPort) return true;
  const isSameAddress = (left.hostIP ?? '') === (right.hostIP ?? '');
  return left.hostPort === right.hostPort && (isSameAddress ? isInit : !left.hostIP || !right.hostIP);
}

function checkNames(declared: readonly Declared[], clashing: ReadonlySet<Declared>, { report }: Context): void {
  for (const [repeat, first] of repeats(declared, ({ port }) => port.value?.name || undefined)) {
    if (repeat.container === first.container || clashing.has(repeat)) continue;
    const name = repeat.port.at('name');
    report.duplicate(
      name,
      `${named(name, 'the port name')} is also used by ${named(first.container.at('name').or(''), 'container')}`,
      'Rename one of the two: a Service that asks for this name reaches only one of them.',
      { field: first.port.at('name'), message: 'first used here' },
    );
  }
}
