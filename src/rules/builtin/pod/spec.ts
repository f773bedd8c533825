import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkEnum } from '../../checks/strings.ts';

export function checkPodSpec(spec: Field<PodSpec>, context: Context): void {
  checkEnum(spec.at('restartPolicy'), ['Always', 'OnFailure', 'Never'], context);
}
