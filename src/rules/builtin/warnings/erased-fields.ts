import type { Job } from '../../../kube/generated/batch-v1.ts';
import type { PersistentVolumeClaim, Pod } from '../../../kube/generated/core-v1.ts';
import { isHook } from '../../../kube/hooks.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { combine, part } from './parts.ts';

export const erasedOnReapply: Rule = defineRule({
  id: 'builtin/erased-on-reapply',
  severity: 'warning',
  summary: 'An empty field that the cluster fills in, so that the second apply tries to erase it and fails.',
  details: `A key with no value is a null, which \`kubectl apply\` sends each time as an order to remove the field. That is refused for a Job's
completions, selector and template labels, a claim's default class and bound volume, and the volume that holds a Pod's token. A field that is
left out is left alone.`,
  upstream: 'kubectl: pkg/cmd/apply',
  ...combine(
    part(kind('batch/v1/Job'), checkJob),
    part(kind('v1/PersistentVolumeClaim'), checkClaim),
    part(kind('v1/Pod'), checkPod),
  ),
});

function checkJob(job: Field<Job>, context: Context): void {
  const spec = job.at('spec');
  // The server fills it in again only where parallelism is gone too.
  if (spec.at('parallelism').written === undefined) checkNotErased(spec.at('completions'), 'its default of 1', context);
  if (spec.value?.manualSelector) return;
  const meta = spec.at('template').at('metadata');
  for (const field of [spec.at('selector'), meta, meta.at('labels')])
    checkNotErased(field, "the Job's own labels", context);
}

function checkClaim(claim: Field<PersistentVolumeClaim>, context: Context): void {
  const spec = claim.at('spec');
  checkNotErased(spec.at('storageClassName'), "the cluster's default class, if it has one", context);
  checkNotErased(spec.at('volumeName'), 'the volume to which the claim is bound', context);
}

function checkPod(pod: Field<Pod>, context: Context): void {
  const spec = pod.at('spec');
  if (spec.value?.automountServiceAccountToken === false) return;
  const containers = [...spec.at('initContainers').items(), ...spec.at('containers').items()];
  for (const field of [spec.at('volumes'), ...containers.map((container) => container.at('volumeMounts'))])
    checkNotErased(field, "the volume of the account's token", context);
}

/** `filler` is what the cluster puts in the field for good. */
function checkNotErased(field: Field<unknown>, filler: string, { report }: Context): void {
  const { resource, written } = field;
  const isEmpty = written === null || (written === '' && field.key === 'volumeName');
  if (!isEmpty || !resource.id.name || isHook(resource)) return;
  report.invalid(
    field,
    `${field.key} is empty, so a second apply fails as it tries to erase ${filler}`,
    `Remove ${field.key}, or give it a value.`,
  );
}
