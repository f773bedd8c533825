import type { Service } from '../../../kube/generated/core-v1.ts';
import { cidrRange } from '../../../kube/ip.ts';
import { trimSpace } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkFormat } from '../../checks/strings.ts';

/** Who may reach a load balancer. The server reads the older annotation only where the field is empty. */
export function sourceRangesOf(service: Field<Service>): Field<string | readonly string[]> {
  const list = service.at('spec').at('loadBalancerSourceRanges');
  if (list.value?.length) return list;
  return service.at('metadata').at('annotations').at('service.beta.kubernetes.io/load-balancer-source-ranges');
}

export function checkSourceRanges(service: Field<Service>, context: Context): void {
  for (const range of eachSourceRange(service)) {
    checkFormat(range.with(trimSpace(range.value ?? '')), cidrRange, context, 'source range');
  }
}

export function eachSourceRange(service: Field<Service>): Field<string>[] {
  const ranges = sourceRangesOf(service);
  const { value } = ranges;
  if (typeof value !== 'string') return ranges.with(value).items();
  return trimSpace(value) ? value.split(',').map((range) => ranges.with(range)) : [];
}
