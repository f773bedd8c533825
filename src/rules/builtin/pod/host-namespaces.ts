import { isFeatureOn } from '../../../kube/features.ts';
import type { PodSpec } from '../../../kube/generated/core-v1.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';

const DEVICES_NEED_HOST_USERS_SINCE = 34;

export function checkHostNamespaces(spec: Field<PodSpec>, context: Context): void {
  if (spec.value?.hostUsers === false) checkUserNamespace(spec, context);
  if (spec.value?.hostPID && spec.value.shareProcessNamespace) {
    context.report.forbidden(
      spec.at('shareProcessNamespace'),
      'shareProcessNamespace cannot be on together with hostPID',
      "Remove it: with hostPID, the containers already see each other's processes.",
      { field: spec.at('hostPID'), message: 'hostPID is on' },
    );
  }
}

function checkUserNamespace(spec: Field<PodSpec>, { report, minor }: Context): void {
  const shared = [spec.at('hostNetwork'), spec.at('hostPID'), spec.at('hostIPC')].filter(
    ({ key, value }) => value && !(key === 'hostNetwork' && isFeatureOn('UserNamespacesHostNetworkSupport', minor)),
  );
  const devices = containersOf(spec)
    .map((container) => container.at('volumeDevices'))
    .filter(({ value }) => value?.length && minor >= DEVICES_NEED_HOST_USERS_SINCE);
  for (const field of [...shared, ...devices]) {
    report.forbidden(
      field,
      `${field.label} cannot be used in a Pod with hostUsers: false`,
      `Remove ${field.label} or hostUsers.`,
      { field: spec.at('hostUsers'), message: 'the Pod has a user namespace of its own' },
    );
  }
}
