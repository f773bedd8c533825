import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { ServicePort } from '../../kube/generated/core-v1.ts';
import { ANNOTATED_BACKEND } from '../../kube/ingress.ts';
import type { IntOrString } from '../../kube/int-or-string.ts';
import type { Field } from '../../model/field.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from '../checks/describe.ts';
import { kind } from '../selectors.ts';
import { ClusterLinks } from './cluster-links.ts';
import { isWebhookBackend } from './links.ts';

const MOST_LISTED = 6;

export const missingPort: ClusterRule = {
  id: 'refs/missing-port',
  severity: 'warning',
  summary: 'A backend port that the Service in this cluster does not have.',
  details: `An Ingress, Gateway API route, APIService or conversion webhook names a Service's \`port\`, by number or by name, and not the
port of its Pods. With any other, the object is accepted and no request arrives.`,
  check(cluster, within): void {
    for (const { holder, reference, definitions } of ClusterLinks.of(cluster).resolved(
      ({ port }) => port !== undefined,
    )) {
      const { port, address } = reference;
      const object = definitions.length === 1 ? definitions[0]?.object : undefined;
      if (!port || port.value === ANNOTATED_BACKEND || isWebhookBackend(reference)) continue;
      if (!object || address.group !== '' || address.kind !== 'Service') continue;
      const spec = kind('v1/Service').select(object)[0]?.at('spec');
      const ports = spec?.value?.type === 'ExternalName' ? [] : (spec?.at('ports').items() ?? []);
      const offered = ports.map((one): Field<IntOrString> => one.at(typeof port.value === 'string' ? 'name' : 'port'));
      if (!spec || offered.length === 0 || offered.some(({ value }) => value === port.value)) continue;
      // A port without a number is an error of its own, and may be the one that is meant.
      if (ports.some(({ value }) => !value?.port)) continue;
      if (object.resource.unknowns?.some(({ path }) => path[1] === 'ports')) continue;
      within(holder).report.notFound(
        port,
        `Service ${quote(address.name)} has no port ${shown(port)}`,
        helpFor(port, ports),
        {
          field: spec.at('ports'),
          message: 'its ports are here',
        },
      );
    }
  },
};

function helpFor(wanted: Field<IntOrString>, ports: readonly Field<ServicePort>[]): string {
  const behind = ports.find(({ value }) => value?.targetPort === wanted.value)?.value;
  if (behind) return `That is the port of its Pods. Use the Service's own port, number ${behind.port}.`;
  const choices = ports.map(({ value = {} }) =>
    value.name ? `${value.port} (${quote(value.name)})` : `${value.port}`,
  );
  return choices.length > MOST_LISTED ? 'Use one of its ports.' : `Use port ${listOf(choices, 'or')}.`;
}
