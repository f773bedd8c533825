import type { Toleration } from '../../../kube/generated/core-v1.ts';
import type { RuntimeClass } from '../../../kube/generated/node-v1.ts';
import { dnsLabel } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkLabels } from '../../checks/labels.ts';
import { repeats } from '../../checks/lists.ts';
import { checkOverhead } from '../../checks/resources.ts';
import { checkRequiredFormat } from '../../checks/strings.ts';
import { checkTolerations, tolerationKey } from '../../checks/tolerations.ts';
import { kind } from '../../selectors.ts';

export const invalidRuntimeClass: Rule<RuntimeClass> = defineRule<RuntimeClass>({
  id: 'builtin/invalid-runtime-class',
  severity: 'error',
  summary: 'A RuntimeClass that the API server would refuse.',
  details: `\`handler\` is required, and is a DNS label. \`overhead.podFixed\` follows the rules for a container's limits. The node
selector and the tolerations follow those of a Pod, except that no toleration may be listed twice.`,
  upstream: 'kubernetes: pkg/apis/node/validation, ValidateRuntimeClass',
  on: kind('node.k8s.io/v1/RuntimeClass'),
  check(runtimeClass, context): void {
    checkRequiredFormat(runtimeClass.at('handler'), dnsLabel, context);
    checkOverhead(runtimeClass.at('overhead').at('podFixed'), context);
    const scheduling = runtimeClass.at('scheduling');
    checkLabels(scheduling.at('nodeSelector'), context);
    checkTolerations(scheduling.at('tolerations'), context);
    checkDistinct(scheduling.at('tolerations').items(), context);
  },
});

function checkDistinct(tolerations: readonly Field<Toleration>[], { report }: Context): void {
  for (const [repeat, first] of repeats(tolerations, ({ value }) => tolerationKey(value))) {
    const message = 'an earlier toleration has the same key, operator, value and effect';
    report.duplicate(repeat, message, 'Remove one of the two.', { field: first, message: 'first listed here' });
  }
}
