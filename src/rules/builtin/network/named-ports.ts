import type { EndpointPort } from '../../../kube/generated/core-v1.ts';
import { dnsLabel, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkPortNumber, checkProtocol } from '../../checks/ports.ts';
import { checkFormat, checkOptionalFormat } from '../../checks/strings.ts';

/** The ports of a Service, or of one subset of its Endpoints. */
export function checkNamedPorts(ports: readonly Field<EndpointPort>[], context: Context): void {
  for (const port of ports) {
    if (ports.length > 1 && !port.value?.name) {
      const message = `this port has no name, and it is one of ${ports.length}`;
      context.report.required(port.at('name'), message, 'Name each port, as in "http" or "metrics".');
    }
    checkPortNumber(port.at('port'), context);
    checkPortDescription(port, context);
  }
}

/** All of a port but its number. */
export function checkPortDescription(port: Field<EndpointPort>, context: Context): void {
  checkOptionalFormat(port.at('name'), dnsLabel, context, 'port name');
  checkProtocol(port.at('protocol'), context);
  checkFormat(port.at('appProtocol'), qualifiedName, context);
}
