import type { ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { parseIp } from '../../../kube/ip.ts';
import { hasNodePorts, isHeadless } from '../../../kube/service.ts';
import type { UpdateRule } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { differences } from './differences.ts';
import { reportChanges } from './frozen.ts';
import { forKind, type KindCheck } from './kind-check.ts';

const NEW_SERVICE = 'Give the Service a new name, or delete it first, which interrupts its traffic.';

/** What the cluster allocated is unknown. A file that stops naming it keeps it, and one that starts to may be right. */
export const serviceCheck: KindCheck = forKind(kind('v1/Service'), (nextService, previousService, context) => {
  const [next, previous] = [nextService.at('spec'), previousService.at('spec')];
  if (next.value?.type === 'ExternalName' || previous.value?.type === 'ExternalName') return;
  if (keepsPrimaryAddress(next, previous, context)) checkStacks(next, previous, context);
  if (next.value?.type === 'LoadBalancer' && previous.value?.type === 'LoadBalancer') {
    checkLoadBalancer(next, previous, context);
  }
});

export const pinnedClusterIp: UpdateRule = {
  id: 'update/pinned-cluster-ip',
  severity: 'warning',
  summary: 'A Service that starts to name a cluster IP, after the cluster has allocated one.',
  details: 'The update is refused unless the address is the one that the Service has, which only the cluster knows.',
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateServiceUpdate',
  ...forKind(kind('v1/Service'), (nextService, previousService, { report }) => {
    const [next, previous] = [nextService.at('spec'), previousService.at('spec')];
    const address = primaryAddressOf(next);
    if (previous.value?.type === 'ExternalName' || primaryAddressOf(previous).value || !parseIp(address.value ?? ''))
      return;
    const message = `the cluster IP ${address.value} is new, and is refused unless the stored Service has it already`;
    report.forbidden(address, message, 'Check it against the stored Service, or remove it.');
  }),
};

function keepsPrimaryAddress(next: Field<ServiceSpec>, previous: Field<ServiceSpec>, context: Context): boolean {
  const [address, stored] = [primaryAddressOf(next), primaryAddressOf(previous)];
  if (!address.value && isHeadless(previous.value) && hasNodePorts(next.value)) {
    const change = { next: next.at('type'), previous: previous.at('type') };
    reportChanges([change], 'the stored Service is headless, and stays so', NEW_SERVICE, context);
    return false;
  }
  if (!address.value || address.value === stored.value || (!stored.value && !isHeadless(next.value))) return true;
  const change = { next: address, previous: stored.with(stored.value || undefined) };
  reportChanges([change], 'a Service keeps the cluster IP that it was created with', NEW_SERVICE, context);
  return false;
}

function primaryAddressOf(spec: Field<ServiceSpec>): Field<string> {
  return spec.value?.clusterIP ? spec.at('clusterIP') : (spec.at('clusterIPs').items()[0] ?? spec.at('clusterIP'));
}

function checkStacks(next: Field<ServiceSpec>, previous: Field<ServiceSpec>, context: Context): void {
  const ofAddress = primaryAddressOf(previous);
  const families = previous.at('ipFamilies').items();
  families[0] ??= ofAddress.with(parseIp(ofAddress.value ?? '')?.family);
  const lists = [
    [next.at('clusterIPs'), previous.at('clusterIPs').items()],
    [next.at('ipFamilies'), families],
  ] as const;
  // A headless Service has no address, so it may change its family.
  const changes = (isHeadless(previous.value) ? [] : lists).flatMap(([list, stored]) =>
    list.items().flatMap((item, index) => {
      const old = stored[index];
      return old?.value && old.value !== item.value ? [{ next: item, previous: old }] : [];
    }),
  );
  reportChanges(changes, 'a Service keeps the cluster IPs that it has, and their families', NEW_SERVICE, context);

  const shortened = lists.find(([list, stored]) => list.value?.length === 1 && stored.length > 1)?.[0];
  const policy = next.value?.ipFamilyPolicy ?? previous.value?.ipFamilyPolicy;
  if (changes.length > 0 || !shortened || policy === 'SingleStack') return;
  context.report.forbidden(
    shortened,
    `${shortened.label} loses its second entry, but ipFamilyPolicy is not SingleStack`,
    'Set ipFamilyPolicy to SingleStack in the same change.',
  );
}

function checkLoadBalancer(next: Field<ServiceSpec>, previous: Field<ServiceSpec>, context: Context): void {
  const ofClass = differences(next.at('loadBalancerClass'), previous.at('loadBalancerClass'));
  reportChanges(ofClass, 'a LoadBalancer Service keeps the class that it was created with', NEW_SERVICE, context);
  const [port, stored] = [next.at('healthCheckNodePort'), previous.at('healthCheckNodePort')];
  if (!port.value || !stored.value) return;
  const help = 'Keep the port, or set externalTrafficPolicy to Cluster in one change and back in the next.';
  reportChanges(differences(port, stored), 'it is fixed while externalTrafficPolicy is Local', help, context);
}
