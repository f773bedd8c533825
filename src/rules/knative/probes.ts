import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import type { Container, Probe } from '../../kube/generated/core-v1.ts';
import type { IntOrString } from '../../kube/int-or-string.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { checkAtMostOne, checkExactlyOne } from '../checks/choices.ts';
import { named } from '../checks/describe.ts';
import { checkAtLeast } from '../checks/numbers.ts';
import { isServing, isUsed, PROBES } from './revisions.ts';

export const HANDLERS = ['httpGet', 'tcpSocket', 'exec', 'grpc'] as const;

export function checkProbes(spec: Field<RevisionSpec>, context: Context): void {
  const containers = spec.at('containers').items();
  // Without a port among several containers, it is not known which are sidecars.
  if (!containers.some((container) => isServing(container, containers))) return;
  for (const container of containers) {
    const serves = isServing(container, containers);
    for (const probe of PROBES.map((key) => container.at(key))) {
      if (probe.isSet) checkProbe(probe, serves ? container : undefined, context);
    }
    checkReadinessTiming(container.at('readinessProbe'), context);
  }
}

function checkProbe(probe: Field<Probe>, serving: Field<Container> | undefined, context: Context): void {
  const isReadiness = probe.key === 'readinessProbe';
  // The serving container's readiness handler has a default, and an empty probe passes on a sidecar as shipped.
  const mayLackHandler = serving ? isReadiness : !isReadiness && !isUsed(probe);
  if (mayLackHandler)
    checkAtMostOne(
      HANDLERS.map((key) => probe.at(key)),
      context,
    );
  else checkExactlyOne(probe, HANDLERS, context);

  for (const handler of [probe.at('httpGet'), probe.at('tcpSocket')]) {
    const port = handler.at('port');
    if (serving) checkPortName(port, serving, context);
    else if (handler.isSet && !port.value) context.report.required(port, "a sidecar's probe needs a port", 'Set port.');
  }
}

function checkPortName(port: Field<IntOrString>, container: Field<Container>, { report }: Context): void {
  const name = container.value?.ports?.[0]?.name || 'http';
  if (typeof port.value !== 'string' || port.value === '' || port.value === name) return;
  const help = /^\d+$/.test(port.value) ? 'Remove the quotes.' : "Remove it: the probe then uses the container's port.";
  const ports = container.at('ports');
  const source = ports.items()[0]?.at('name') ?? ports;
  report.invalid(
    port.restingOn(source),
    `${named(port)} is not the name of the container's port, which is ${quote(name)}`,
    help,
  );
}

function checkReadinessTiming(probe: Field<Probe>, context: Context): void {
  for (const key of ['periodSeconds', 'initialDelaySeconds', 'successThreshold'] as const) {
    checkAtLeast(probe.at(key), 0, context);
  }
  for (const field of [probe.at('failureThreshold'), probe.at('timeoutSeconds')]) {
    if (probe.value?.periodSeconds) checkAtLeast(field, 0, context);
    else if (field.value) {
      const help = 'Set periodSeconds too, or remove it to let Knative probe at its own fast pace.';
      context.report.forbidden(field, `a readiness probe without periodSeconds cannot have ${field.key}`, help);
    }
  }
}
