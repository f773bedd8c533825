import { parseInteger } from '../../kube/ecosystems/knative/grammars.ts';
import { HPA_CLASS, SCALING } from '../../kube/ecosystems/knative/keys.ts';
import { DOMAIN_MAPPING, type Revision, type RevisionSpec } from '../../kube/ecosystems/knative/kinds.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { kind } from '../selectors.ts';
import { KPA_METRICS } from './autoscaling.ts';
import { annotationOf, isServing, isUsed, PROBES, revisions } from './revisions.ts';
import { FLAGGED_SOURCES } from './volumes.ts';

/** The fields that are off as shipped, each with the feature flag that turns it on. */
const FLAGGED_FIELDS = [
  ['affinity', 'affinity'],
  ['dnsConfig', 'dnsconfig'],
  ['dnsPolicy', 'dnspolicy'],
  ['hostAliases', 'hostaliases'],
  ['hostIPC', 'hostipc'],
  ['hostNetwork', 'hostnetwork'],
  ['hostPID', 'hostpid'],
  ['initContainers', 'init-containers'],
  ['nodeSelector', 'nodeselector'],
  ['priorityClassName', 'priorityclassname'],
  ['runtimeClassName', 'runtimeclassname'],
  ['schedulerName', 'schedulername'],
  ['securityContext', 'securitycontext'],
  ['shareProcessNamespace', 'shareprocessnamespace'],
  ['tolerations', 'tolerations'],
  ['topologySpreadConstraints', 'topologyspreadconstraints'],
] as const;

const SHIPPED_LIMITS = [
  ['containerConcurrency', 1000, 'container-concurrency-max-limit'],
  ['timeoutSeconds', 600, 'max-revision-timeout-seconds'],
] as const;

const anyRevision = revisions();

export const needsClusterSetting: Rule = defineRule<unknown>({
  id: 'knative/needs-cluster-setting',
  severity: 'warning',
  summary: 'Knative refuses this as it is shipped, and accepts it once the cluster is set up for it.',
  details: `The finding names the setting. Turn the rule off if your cluster has these settings, or make it an error if it runs
Knative with its defaults.`,
  upstream: 'knative/serving: pkg/apis/config',
  on: { kinds: [...(anyRevision.kinds ?? []), DOMAIN_MAPPING], select: (object) => [object] },
  check(object, context): void {
    if (object.resource.id.kind === 'DomainMapping') {
      for (const mapping of kind(DOMAIN_MAPPING).select(object))
        checkDomain(mapping.at('metadata').at('name'), context);
      return;
    }
    for (const revision of anyRevision.select(object)) {
      checkFlags(revision.at('spec'), context);
      checkContainerFlags(revision.at('spec'), context);
      checkLimits(revision.at('spec'), context);
      checkAutoscaler(revision, context);
    }
  },
});

function reportFlag(field: Field<unknown>, flag: string, { report }: Context, what: string = field.key): void {
  const help = `Enable "${flag}" in Knative's ConfigMap config-features, or do without it.`;
  report.unsupported(field, `Knative refuses ${what} unless a feature flag is on`, help);
}

function checkFlags(spec: Field<RevisionSpec>, context: Context): void {
  for (const [key, flag] of FLAGGED_FIELDS) {
    if (isUsed(spec.at(key))) reportFlag(spec.at(key), `kubernetes.podspec-${flag}`, context);
  }
  for (const volume of spec.at('volumes').items()) {
    for (const [key, flag] of FLAGGED_SOURCES) {
      const isWritable = key === 'persistentVolumeClaim' && !volume.value?.persistentVolumeClaim?.readOnly;
      const also = isWritable ? '" and "kubernetes.podspec-persistent-volume-write' : '';
      if (volume.at(key).isSet) reportFlag(volume.at(key), `kubernetes.podspec-${flag}${also}`, context);
    }
  }
}

function checkContainerFlags(spec: Field<RevisionSpec>, context: Context): void {
  const check = (field: Field<unknown>, flag: string, what?: string): void => {
    if (isUsed(field)) reportFlag(field, flag, context, what);
  };
  for (const container of containersOf(spec)) {
    const added = container.at('securityContext').at('capabilities').at('add');
    check(added, 'kubernetes.containerspec-addcapabilities', 'added capabilities');
    for (const variable of container.at('env').items()) {
      check(variable.at('valueFrom').at('fieldRef'), 'kubernetes.podspec-fieldref');
      check(variable.at('valueFrom').at('resourceFieldRef'), 'kubernetes.podspec-fieldref');
    }
    for (const mount of container.at('volumeMounts').items()) {
      check(mount.at('mountPropagation'), 'kubernetes.podspec-volumes-mount-propagation');
    }
  }
  const containers = spec.at('containers').items();
  const sidecars = containers.filter((container) => !isServing(container, containers));
  if (sidecars.length === containers.length) return;
  for (const sidecar of sidecars) {
    for (const key of PROBES) check(sidecar.at(key), 'multi-container-probing', `a sidecar's ${key}`);
  }
}

function checkLimits(spec: Field<RevisionSpec>, { report }: Context): void {
  for (const [key, limit, setting] of SHIPPED_LIMITS) {
    const field = spec.at(key);
    if ((field.value ?? 0) <= limit) continue;
    const help = `Lower it, or raise "${setting}" in Knative's ConfigMap config-defaults.`;
    report.invalid(field, `${named(field)} is above ${limit}, Knative's limit as shipped`, help);
  }
}

function checkAutoscaler(revision: Field<Revision>, { report }: Context): void {
  const initial = annotationOf(revision, SCALING.initial);
  if (parseInteger(initial.value) === 0) {
    const help = `Set "allow-zero-initial-scale" in Knative's ConfigMap config-autoscaler, or start with 1.`;
    report.invalid(initial, 'Knative as shipped refuses an initial scale of 0', help);
  }
  const metric = annotationOf(revision, SCALING.metric);
  if (metric.value === undefined || KPA_METRICS.includes(metric.value)) return;
  if (annotationOf(revision, SCALING.class).isSet) return;
  const help = `Use "concurrency" or "rps", or set "${SCALING.class.key}" to "${HPA_CLASS}".`;
  report.unsupported(metric, `Knative's default autoscaler cannot scale by ${named(metric, 'the metric')}`, help);
}

function checkDomain(name: Field<string>, { report }: Context): void {
  if (!name.value?.endsWith('.cluster.local')) return;
  const message = `Knative refuses ${named(name, 'the domain')} where the cluster's own domain is "cluster.local"`;
  report.invalid(name, message, 'Map a domain outside the cluster.');
}
