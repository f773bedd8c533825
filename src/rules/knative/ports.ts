import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import type { ContainerPort } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { checkRange } from '../checks/numbers.ts';
import { checkEnum } from '../checks/strings.ts';

const SIDECAR_PORTS: readonly number[] = [8008, 8012, 8013, 8022, 9090, 9091];

export function checkPorts(spec: Field<RevisionSpec>, context: Context): void {
  const containers = spec.at('containers');
  const [port, ...others] = containers.items().flatMap((container) => container.at('ports').items());
  for (const container of spec.at('initContainers').items()) {
    for (const initPort of container.at('ports').items()) checkNumber(initPort, context);
  }
  if (!port) {
    if (containers.items().length === 1) return;
    const help = 'Give a port to the one container that takes the requests.';
    context.report.required(containers, 'there are several containers, and none has a port', help);
    return;
  }
  checkNumber(port, context);
  checkEnum(port.at('protocol'), ['', 'TCP'], context);
  checkEnum(port.at('name'), ['', 'http1', 'h2c'], context);
  for (const other of others) {
    const help = 'Keep only the port that takes the requests. A container can listen on others without listing them.';
    context.report.forbidden(other, 'a Revision can have only one port, over all its containers', help, {
      field: port,
      message: 'the first port',
    });
  }
}

function checkNumber(port: Field<ContainerPort>, context: Context): void {
  const number = port.at('containerPort');
  checkRange(number, 0, 65535, context);
  if (!SIDECAR_PORTS.includes(number.value ?? 0)) return;
  context.report.forbidden(number, `${named(number)} is taken by Knative's own sidecar`, 'Use another, such as 8080.');
}
