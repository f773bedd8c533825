import type { Service, ServiceSpec } from '../../../kube/generated/core-v1.ts';
import { isExternallyReachable } from '../../../kube/service.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf, quote } from '../../../model/wording.ts';
import { checkOnlyWith } from '../../checks/choices.ts';
import { shown } from '../../checks/describe.ts';
import { checkEnum } from '../../checks/strings.ts';
import { sourceRangesOf } from './source-ranges.ts';

const EXPOSED = ['NodePort', 'LoadBalancer'];
const BALANCED = ['LoadBalancer'];

/** A field that is in use, and the types that allow it. */
interface TypedField {
  readonly field: Field<unknown>;
  readonly types: readonly string[];
}

/** One field that the type does not allow is at fault itself. Several show that the type is. */
export function checkServiceType(service: Field<Service>, context: Context): void {
  const type = service.at('spec').at('type');
  checkEnum(type, ['ClusterIP', ...EXPOSED, 'ExternalName'], context);
  const unmet = [...balancerNeeds(service), ...exposureNeeds(service.at('spec'))].filter(
    ({ types }) => !types.includes(type.value ?? ''),
  );
  const [strictest, second] = unmet;
  if (!strictest) return;
  if (!second) {
    checkOnlyWith(strictest.field, type, strictest.types, context);
    return;
  }
  const labels = listOf([...new Set(unmet.map(({ field }) => field.label))], 'and');
  context.report[type.isWritten ? 'invalid' : 'required'](
    type,
    `type is ${type.isWritten ? shown(type) : 'not set'}, which does not allow ${labels}`,
    `Set type to ${listOf(strictest.types.map(quote), 'or')}, or remove ${labels}.`,
    { field: strictest.field, message: `${strictest.field.label} is set here` },
  );
}

function balancerNeeds(service: Field<Service>): TypedField[] {
  const spec = service.at('spec');
  const health = spec.at('healthCheckNodePort');
  const fields = [spec.at('loadBalancerClass'), spec.at('allocateLoadBalancerNodePorts'), sourceRangesOf(service)];
  return [...fields, ...(health.value ? [health] : [])]
    .filter(({ isSet }) => isSet)
    .map((field) => ({ field, types: BALANCED }));
}

function exposureNeeds(spec: Field<ServiceSpec>): TypedField[] {
  // An ExternalName Service may have node ports, to no effect.
  const ports = spec.value?.type === 'ExternalName' ? [] : spec.at('ports').items();
  const policies = isExternallyReachable(spec.value) ? [] : [spec.at('externalTrafficPolicy')];
  return [...ports.map((port) => port.at('nodePort')), ...policies]
    .filter(({ value }) => value)
    .map((field) => ({ field, types: EXPOSED }));
}
