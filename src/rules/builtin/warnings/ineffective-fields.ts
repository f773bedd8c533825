import type { JobSpec } from '../../../kube/generated/batch-v1.ts';
import type {
  PersistentVolumeClaim,
  PodSpec,
  PodTemplateSpec,
  Service,
  VolumeProjection,
} from '../../../kube/generated/core-v1.ts';
import type { LabelSelector } from '../../../kube/generated/meta-v1.ts';
import { labelValue } from '../../../kube/names.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { podAffinityTerms, preferredNodeTerms } from '../../checks/affinity-terms.ts';
import { named } from '../../checks/describe.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

const TRACKABLE_COMPLETIONS = 100_000;
const TRACKABLE_PARALLELISM = 10_000;

export const ineffectiveField: Rule = defineRule({
  id: 'builtin/ineffective-field',
  severity: 'warning',
  summary: 'A setting that the cluster ignores, or that does not do what it seems to.',
  details: `The server accepts each of these with a warning:

- An affinity term or spread constraint without a \`labelSelector\`, and a node preference for a value that no label can have.
- A \`hostIP\` without a \`hostPort\`, a pull secret without a name, and an empty source in a projected volume.
- A negative grace period, and a negative \`revisionHistoryLimit\` on a StatefulSet.
- Fields of a Service that its type, or its being headless, leaves unused.
- An Indexed Job too large for its status to list the finished indexes.

It gives no warning when it drops a claim's \`dataSource\` that is neither a claim nor a VolumeSnapshot with its \`apiGroup\`.`,
  upstream: 'kubernetes: pkg/api/pod, pkg/api/service and pkg/api/job, warnings',
  ...combine(
    part(podTemplates(), checkPod),
    part(kind('v1/Service'), checkService),
    part(kind('v1/PersistentVolumeClaim'), checkDataSource),
    part(kind('batch/v1/Job'), (job, context) => checkJob(job.at('spec'), context)),
    part(kind('batch/v1/CronJob'), (cron, context) => checkJob(cron.at('spec').at('jobTemplate').at('spec'), context)),
    part(kind('apps/v1/StatefulSet'), (set, context) =>
      checkNegative(set.at('spec').at('revisionHistoryLimit'), 'keeps every revision for ever', context),
    ),
  ),
});

function checkPod(template: Field<PodTemplateSpec>, context: Context): void {
  const spec = template.at('spec');
  for (const term of [...podAffinityTerms(spec), ...spec.at('topologySpreadConstraints').items()])
    checkSelectsPods(term, context);
  checkPreferences(spec, context);
  checkHostAddresses(spec, context);
  checkNegative(spec.at('terminationGracePeriodSeconds'), 'counts as 1', context);
  for (const secret of spec.at('imagePullSecrets').items()) {
    if (!secret.value?.name)
      context.report.required(secret.at('name'), 'this pull secret has no name', 'Name a Secret, or remove the entry.');
  }
  for (const volume of spec.at('volumes').items())
    for (const source of volume.at('projected').at('sources').items()) checkProjects(source, context);
}

function checkSelectsPods(term: Field<{ readonly labelSelector?: LabelSelector }>, { report }: Context): void {
  if (!term.isSet || term.at('labelSelector').isSet) return;
  const help = 'Add a labelSelector for the Pods that it is about. An empty one, "{}", matches every Pod.';
  report.required(term.at('labelSelector'), 'without a labelSelector this matches no Pod', help);
}

function checkPreferences(spec: Field<PodSpec>, { report }: Context): void {
  if (!spec.value?.affinity) return;
  for (const expression of preferredNodeTerms(spec).flatMap((term) => term.at('matchExpressions').items())) {
    for (const value of expression.at('values').items()) {
      const fault = labelValue.faultOf(value.value ?? '');
      if (fault) report.invalid(value, `${named(value, 'value')} ${fault}, so no node's label has it`, labelValue.help);
    }
  }
}

function checkHostAddresses(spec: Field<PodSpec>, { report }: Context): void {
  // On the host's network, each port is published as itself.
  if (spec.value?.hostNetwork) return;
  for (const container of containersOf(spec)) {
    for (const port of container.at('ports').items()) {
      if (port.value?.hostIP && !port.value.hostPort)
        report.invalid(port.at('hostIP'), 'hostIP does nothing without a hostPort', 'Set hostPort, or remove hostIP.');
    }
  }
}

function checkProjects(source: Field<VolumeProjection>, { report }: Context): void {
  const wasDropped = source.at('clusterTrustBundle').isWritten || source.at('podCertificate').isWritten;
  if (Object.keys(source.value ?? {}).length > 0 || wasDropped) return;
  const help = 'Give it a configMap, secret, downwardAPI or serviceAccountToken, or remove it.';
  report.required(source, 'this source projects nothing', help);
}

function checkNegative(field: Field<number>, effect: string, { report }: Context): void {
  if ((field.value ?? 0) < 0)
    report.invalid(field, `${named(field)} is negative, which ${effect}`, 'Use zero or more.');
}

function checkService(service: Field<Service>, { report }: Context): void {
  const spec = service.at('spec');
  const {
    type = 'ClusterIP',
    clusterIP,
    externalName,
    externalIPs = [],
    loadBalancerIP,
    sessionAffinity,
  } = spec.value ?? {};
  const ignore = (field: Field<unknown>, owner: string): void =>
    report.forbidden(field, `${owner} ignores ${field.label}`, 'Remove it, or use another type of Service.');

  if (type === 'ExternalName') {
    if (externalIPs.length > 0) ignore(spec.at('externalIPs'), 'a Service of type ExternalName');
  } else if (externalName) {
    const help = 'Set type to "ExternalName", or remove it.';
    report.forbidden(spec.at('externalName'), 'only a Service of type ExternalName uses externalName', help, {
      field: spec.at('type'),
      message: "the Service's type",
    });
  }
  if (type !== 'ClusterIP' || clusterIP !== 'None') return;
  if (externalIPs.length > 0) ignore(spec.at('externalIPs'), 'a headless Service');
  if (loadBalancerIP) ignore(spec.at('loadBalancerIP'), 'a headless Service');
  if (sessionAffinity === 'ClientIP') ignore(spec.at('sessionAffinity'), 'a headless Service');
}

function checkDataSource(claim: Field<PersistentVolumeClaim>, { report }: Context): void {
  const source = claim.at('spec').at('dataSource');
  if (source.isSet || !source.at('name').isWritten) return;
  report.unsupported(
    source,
    'the server drops this dataSource, so the volume starts empty',
    'Give a VolumeSnapshot the apiGroup "snapshot.storage.k8s.io" and a PersistentVolumeClaim none. Other kinds go in dataSourceRef.',
  );
}

function checkJob(spec: Field<JobSpec>, { report }: Context): void {
  const { completionMode, completions = 0, parallelism = 0 } = spec.value ?? {};
  if (completionMode !== 'Indexed' || completions <= TRACKABLE_COMPLETIONS || parallelism <= TRACKABLE_PARALLELISM)
    return;
  report.invalid(
    spec.at('parallelism'),
    `with ${completions} completions and ${parallelism} at a time, the Job may lose track of the finished indexes`,
    `Keep parallelism to ${TRACKABLE_PARALLELISM}, or completions to ${TRACKABLE_COMPLETIONS}.`,
    { field: spec.at('completions'), message: 'the completions' },
  );
}
