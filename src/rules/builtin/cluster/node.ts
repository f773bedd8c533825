import type { Node, NodeSpec, NodeStatus, Taint } from '../../../kube/generated/core-v1.ts';
import { cidrRange, parseCidr } from '../../../kube/ip.ts';
import { labelValue, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkOnePerFamily } from '../../checks/addresses.ts';
import { named, shown } from '../../checks/describe.ts';
import { repeats } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkResourceAmount } from '../../checks/resources.ts';
import { checkFormat, checkOptionalFormat, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { TAINT_EFFECTS } from '../../checks/tolerations.ts';
import { kind } from '../../selectors.ts';
import { annotatedTaints, checkAvoidedPods } from './node-annotations.ts';

export const invalidNode: Rule<Node> = defineRule({
  id: 'builtin/invalid-node',
  severity: 'error',
  summary: 'A Node that the API server would refuse.',
  details: `A taint needs a key and an effect, and no two may share both. A Node has at most one Pod range for each IP family. Unlike
most kinds, a new Node keeps its \`status\`, so the amounts there are checked too.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateNode',
  on: kind('v1/Node'),
  check(node, context): void {
    checkTaints(node.at('spec').at('taints').items(), context);
    const annotations = node.at('metadata').at('annotations');
    checkTaints(annotatedTaints(annotations, context), context);
    checkAvoidedPods(annotations, context);
    checkPodRanges(node.at('spec'), context);
    checkAmounts(node.at('status'), context);
  },
});

function checkTaints(taints: readonly Field<Taint>[], context: Context): void {
  for (const taint of taints) {
    checkRequiredFormat(taint.at('key'), qualifiedName, context, 'taint key');
    checkFormat(taint.at('value'), labelValue, context, 'taint value');
    checkRequiredEnum(taint.at('effect'), TAINT_EFFECTS, context);
  }
  for (const [repeat, first] of repeats(taints, ({ value }) => value?.effect && `${value.effect} ${value.key}`)) {
    context.report.duplicate(
      repeat.at('key'),
      `${named(repeat.at('key'), 'taint')} is listed twice with the effect ${shown(repeat.at('effect'))}`,
      'Change or remove one of the two.',
      { field: first.at('key'), message: 'first listed here' },
    );
  }
}

/** Defaulting copies the first range from one field to the other, so it is checked where it was written. */
function checkPodRanges(spec: Field<NodeSpec>, context: Context): void {
  const single = spec.at('podCIDR');
  const listed = spec.at('podCIDRs').items();
  if (single.isWritten) checkOptionalFormat(single, cidrRange, context);
  for (const range of listed.slice(single.isWritten && single.value ? 1 : 0)) checkFormat(range, cidrRange, context);
  checkOnePerFamily(listed, (text) => parseCidr(text)?.address.family, context);
}

function checkAmounts(status: Field<NodeStatus>, context: Context): void {
  for (const list of [status.at('capacity'), status.at('allocatable')].filter(({ isWritten }) => isWritten)) {
    for (const amount of list.entries()) checkResourceAmount(amount, context);
  }
  checkAtLeast(status.at('nodeInfo').at('swap').at('capacity'), 1, context);
}
