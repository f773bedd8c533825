import { INT32_MAX } from '../../kube/ecosystems/knative/grammars.ts';
import type { RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkRange } from '../checks/numbers.ts';
import { checkOnlyFields } from './containers.ts';

const POD_FIELDS = ['runAsUser', 'runAsGroup', 'runAsNonRoot', 'fsGroup', 'supplementalGroups', 'seccompProfile'];

export function checkSecurity(spec: Field<RevisionSpec>, context: Context): void {
  const pod = spec.at('securityContext');
  const own = containersOf(spec).map((container) => container.at('securityContext'));
  checkOnlyFields(pod, POD_FIELDS, context);

  const ids = [
    pod.at('runAsUser'),
    pod.at('runAsGroup'),
    pod.at('fsGroup'),
    ...pod.at('supplementalGroups').items(),
    ...own.flatMap((security) => [security.at('runAsUser'), security.at('runAsGroup')]),
  ];
  for (const id of ids) checkRange(id, 0, INT32_MAX, context);

  for (const flag of [spec.at('automountServiceAccountToken'), ...own.map((security) => security.at('privileged'))]) {
    if (flag.value) context.report.forbidden(flag, `Knative allows ${flag.key} only as false`, 'Remove it.');
  }
}
