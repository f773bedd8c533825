import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import { dnsSubdomain, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkLabels } from '../../checks/labels.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkEnum, checkOptionalFormat, checkRequiredFormat } from '../../checks/strings.ts';
import { checkTolerations } from '../../checks/tolerations.ts';
import { checkAffinity } from './affinity.ts';
import { checkTopologySpread } from './topology-spread.ts';

export function checkScheduling(spec: Field<PodSpec>, context: Context): void {
  checkOptionalFormat(spec.at('nodeName'), dnsSubdomain, context);
  checkLabels(spec.at('nodeSelector'), context);
  checkAffinity(spec.at('affinity'), context);
  checkTolerations(spec.at('tolerations'), context);
  checkTopologySpread(spec.at('topologySpreadConstraints'), context);
  checkOptionalFormat(spec.at('priorityClassName'), dnsSubdomain, context);
  checkEnum(spec.at('preemptionPolicy'), ['PreemptLowerPriority', 'Never'], context);

  const gates = spec
    .at('schedulingGates')
    .items()
    .map((gate) => gate.at('name'));
  for (const gate of gates) checkRequiredFormat(gate, qualifiedName, context, 'scheduling gate');
  checkUnique(gates, context, 'scheduling gate');
}
