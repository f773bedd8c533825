import type { Node, NodeSpec, NodeStatus } from '../../../kube/generated/core-v1.ts';
import { cidrRange, parseCidr } from '../../../kube/ip.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkOnePerFamily } from '../../checks/addresses.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkResourceAmount } from '../../checks/resources.ts';
import { checkFormat, checkOptionalFormat } from '../../checks/strings.ts';
import { checkTaints } from '../../checks/taints.ts';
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
