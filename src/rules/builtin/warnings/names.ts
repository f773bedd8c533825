import type { JobSpec } from '../../../kube/generated/batch-v1.ts';
import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { builtinKind } from '../../../kube/kinds.ts';
import { dnsLabel, dnsSubdomain } from '../../../kube/names.ts';
import { storedName } from '../../../kube/object-meta.ts';
import type { Field } from '../../../model/field.ts';
import { groupOf } from '../../../model/resource.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { type AnyObject, kind, metadata } from '../../selectors.ts';
import { STANDARD_FINALIZERS } from '../metadata/lifecycle.ts';
import { combine, part } from './parts.ts';

export const discouragedName: Rule = defineRule({
  id: 'builtin/discouraged-name',
  severity: 'warning',
  summary: 'A name that makes a poor hostname, or a finalizer without a domain on a custom resource.',
  details: `The name of a Pod becomes its hostname, and the name of a Deployment, ReplicaSet, ReplicationController, Job or CronJob
starts that of its Pods. With a dot, or with more than 63 characters, the hostname is split or cut short.

A finalizer should be a domain, a \`/\` and a name, so that no two controllers choose the same one. One that ends in the
object's own API group, as Argo CD's does, is its controller's choice and is not reported.`,
  upstream: 'kubernetes: WarningsOnCreate of each kind',
  ...combine(
    part(kind('v1/Pod', 'v1/ReplicationController', 'apps/v1/Deployment', 'apps/v1/ReplicaSet'), checkHostname),
    part(kind('batch/v1/Job'), (job, context) => checkJobName(job, job.value?.spec, context)),
    part(kind('batch/v1/CronJob'), (cron, context) => checkJobName(cron, cron.value?.spec?.jobTemplate?.spec, context)),
    part(metadata(), checkCustomFinalizers),
  ),
});

/** An Indexed Job cannot run under such a name at all, which the rules of its kind report. */
function checkJobName(object: Field<AnyObject>, spec: JobSpec | undefined, context: Context): void {
  if (spec?.completionMode !== 'Indexed') checkHostname(object, context);
}

function checkHostname(object: Field<AnyObject>, { report }: Context): void {
  const meta = object.at('metadata');
  const stored = storedName(meta.value);
  const fault = dnsLabel.faultOf(stored);
  if (!fault || dnsSubdomain.faultOf(stored)) return;
  const name = meta.value?.name ? meta.at('name') : meta.at('generateName');
  report.invalid(name, `${named(name)} goes into the hostname of a Pod, and ${fault}`, dnsLabel.help);
}

function checkCustomFinalizers(meta: Field<ObjectMeta>, { report }: Context): void {
  for (const finalizer of meta.at('finalizers').items()) {
    const name = finalizer.value ?? '';
    if (name.includes('/') || STANDARD_FINALIZERS.includes(name) || builtinKind(meta.resource.id)) continue;
    if (name.endsWith(`.${groupOf(meta.resource.id.apiVersion)}`)) continue;
    report.invalid(
      finalizer,
      `${named(finalizer, 'finalizer')} is not of the form "domain/name"`,
      'If the controller is yours, use a name such as "example.com/cleanup". If it is not, keep the name that it expects.',
    );
  }
}
