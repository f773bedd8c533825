import { Field } from '../../model/field.ts';
import type { Path } from '../../model/path.ts';
import { isUnknownAt } from '../../model/placeholder.ts';
import type { ClusterObjects } from '../cluster-objects.ts';
import type { StatefulSet } from '../generated/apps-v1.ts';
import type { CronJob, Job, JobSpec } from '../generated/batch-v1.ts';
import type { Container, Pod, PodSpec } from '../generated/core-v1.ts';
import type { Labels } from '../label-selector.ts';
import { SYSTEM_PRIORITIES } from '../priority.ts';
import {
  firstPodOf,
  labelsOfJob,
  type MadeObject,
  type Maker,
  madeFrom,
  makerOf,
  STAND_IN,
  standInsAmong,
  TEMPLATE_HASH_LABEL,
} from './made-objects.ts';
import { accountNameOf } from './pod-additions.ts';
import { Stored } from './stored.ts';
import type { AdmittedPod, AskedPod } from './workload-pods.ts';

/** What a controller adds to the first Pod that it makes from a template. */
interface Additions {
  readonly controller: string;
  readonly madeFor: Maker;
  readonly name?: string;
  /** Empty where it is not known. */
  readonly generateName: string;
  readonly labels?: Labels;
  readonly annotations?: Labels;
  readonly finalizers?: readonly string[];
  readonly complete?: (spec: PodSpec) => PodSpec;
  readonly standIns?: readonly Path[];
}

const REVISION_LABEL = 'controller-revision-hash';
const COMPLETION_INDEX = 'batch.kubernetes.io/job-completion-index';
const INDEX_VARIABLE = {
  name: 'JOB_COMPLETION_INDEX',
  valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: `metadata.labels['${COMPLETION_INDEX}']` } },
};
const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

/** A bare Pod, or the first Pod of a workload, with all that its controller and the mutating plugins give it. */
export function podOf(asked: AskedPod, cluster: ClusterObjects): MadeObject {
  const { owner, template, outcomes } = asked;
  const isPlain = hasKnownAccount(asked, cluster);
  const [first = {}, ...others] = outcomes.flatMap(({ pod }) =>
    isPlain ? [pod.value?.spec ?? {}] : withAndWithoutToken(pod.at('spec')),
  );
  const ofPlugins = standInsOfPlugins(asked, isPlain);
  const noted = annotationOfDefaults(template.value?.spec, outcomes[0]);
  const own = template.value?.metadata;
  if (asked.isBare) {
    const metadata = { ...own, annotations: { ...own?.annotations, ...noted } };
    const formOf = (spec: PodSpec): Field<Pod> => new Field(template.resource, { ...template.value, metadata, spec });
    const standIns = [...ofPlugins, ...standInsAmong(noted, 'metadata', 'annotations')];
    const forms = [formOf(first), ...others.map(formOf)] as const;
    return { owner, forms, controller: undefined, standIns, isHeldBack: false, sourceOf: (path) => path };
  }
  const added = additionsOf(owner.field);
  const { controller, madeFor, name, generateName, labels = {}, complete = (spec): PodSpec => spec } = added;
  const annotations = { ...added.annotations, ...noted };
  return madeFrom(asked, {
    apiVersion: 'v1',
    kind: 'Pod',
    controller,
    madeFor,
    template,
    metadata: {
      ...(name && { name }),
      generateName: generateName || STAND_IN,
      labels: { ...own?.labels, ...labels },
      annotations: { ...own?.annotations, ...annotations },
      finalizers: [...(own?.finalizers ?? []), ...(added.finalizers ?? [])],
    },
    specs: [complete(first), ...others.map(complete)],
    standIns: [
      ...ofPlugins,
      ...(added.standIns ?? []),
      ...(generateName ? [] : [['metadata', 'generateName']]),
      ...standInsAmong(labels, 'metadata', 'labels'),
      ...standInsAmong(annotations, 'metadata', 'annotations'),
    ],
  });
}

function additionsOf(workload: Field<unknown>): Additions {
  const madeFor = makerOf(workload);
  const own = { madeFor, generateName: madeFor.name && `${madeFor.name}-` };
  switch (madeFor.kind) {
    case 'Deployment': {
      const replicaSet = { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: '' };
      const labels = { [TEMPLATE_HASH_LABEL]: STAND_IN };
      return { controller: 'replicaset-controller', madeFor: replicaSet, generateName: '', labels };
    }
    case 'StatefulSet':
      return { ...own, ...ofStatefulSet(workload as Field<StatefulSet>) };
    case 'DaemonSet':
      return { ...own, ...ofDaemonSet() };
    case 'Job':
      return ofJob(madeFor, (workload as Field<Job>).value?.spec);
    case 'CronJob': {
      const job = { apiVersion: 'batch/v1', kind: 'Job', name: '' };
      return ofJob(job, (workload as Field<CronJob>).value?.spec?.jobTemplate?.spec);
    }
    default:
      return { ...own, controller: madeFor.kind === 'ReplicaSet' ? 'replicaset-controller' : 'replication-controller' };
  }
}

function ofStatefulSet(set: Field<StatefulSet>): Omit<Additions, 'madeFor' | 'generateName'> {
  const { serviceName, ordinals } = set.value?.spec ?? {};
  const name = firstPodOf(set);
  return {
    controller: 'statefulset-controller',
    name,
    labels: {
      [REVISION_LABEL]: STAND_IN,
      'statefulset.kubernetes.io/pod-name': name || STAND_IN,
      'apps.kubernetes.io/pod-index': String(ordinals?.start ?? 0),
    },
    complete: (spec) => ({ ...spec, hostname: name || STAND_IN, subdomain: serviceName }),
    standIns: [
      ...(name ? [] : [['spec', 'hostname']]),
      ...(isUnknownAt(set.resource, ['spec', 'serviceName']) ? [['spec', 'subdomain']] : []),
    ],
  };
}

/** The controller picks the node itself, and puts its name in the place of any required node affinity. */
function ofDaemonSet(): Omit<Additions, 'madeFor' | 'generateName'> {
  const onNode = {
    nodeSelectorTerms: [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [STAND_IN] }] }],
  };
  return {
    controller: 'daemon-set-controller',
    labels: { [REVISION_LABEL]: STAND_IN, 'pod-template-generation': STAND_IN },
    complete: (spec) => ({
      ...spec,
      affinity: { ...spec.affinity, nodeAffinity: { ...spec.affinity?.nodeAffinity, [REQUIRED]: onNode } },
    }),
    standIns: [['spec', 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms', 0, 'matchFields', 0, 'values', 0]],
  };
}

function ofJob(job: Maker, { manualSelector, completionMode, backoffLimitPerIndex }: Partial<JobSpec> = {}): Additions {
  const labels = manualSelector ? {} : labelsOfJob(job.name);
  const common = { controller: 'job-controller', madeFor: job, finalizers: ['batch.kubernetes.io/job-tracking'] };
  if (completionMode !== 'Indexed') return { ...common, labels, generateName: job.name && `${job.name}-` };
  const withIndex = (container: Container): Container =>
    container.env?.some(({ name }) => name === INDEX_VARIABLE.name)
      ? container
      : { ...container, env: [...(container.env ?? []), INDEX_VARIABLE] };
  return {
    ...common,
    generateName: job.name && `${job.name}-0-`,
    labels: { ...labels, [COMPLETION_INDEX]: '0' },
    annotations: {
      [COMPLETION_INDEX]: '0',
      ...(backoffLimitPerIndex !== undefined && { 'batch.kubernetes.io/job-index-failure-count': '0' }),
    },
    complete: (spec) => withContainers({ ...spec, hostname: `${job.name}-0` }, withIndex),
    standIns: job.name ? [] : [['spec', 'hostname']],
  };
}

/** Only in a Namespace that the files create is `default` known to be a plain account. */
function hasKnownAccount({ account, template, owner }: AskedPod, cluster: ClusterObjects): boolean {
  const automount = template.at('spec').at('automountServiceAccountToken');
  if (isUnknownAt(automount.resource, automount.path)) return false;
  if (account) return !account.field.resource.unknowns;
  const namespace = Stored.in(cluster).named('v1/Namespace', owner.namespace, owner);
  return accountNameOf(template.value?.spec) === 'default' && namespace !== undefined;
}

/** An account that is not here may keep its token from Pods. */
function withAndWithoutToken(admitted: Field<PodSpec>): PodSpec[] {
  const spec = admitted.value ?? {};
  const token = spec.volumes?.at(-1);
  const isAdded = token?.projected && !admitted.at('volumes').items().at(-1)?.at('projected').isWritten;
  if (!isAdded || spec.automountServiceAccountToken) return [spec];
  const unmounted = (container: Container): Container => ({
    ...container,
    volumeMounts: container.volumeMounts?.filter(({ name }) => name !== token.name),
  });
  return [spec, withContainers({ ...spec, volumes: spec.volumes?.slice(0, -1) }, unmounted)];
}

/** What the plugins take from objects that are not here, and what the server copies from an unknown value. */
function standInsOfPlugins({ template, priorityClass, runtimeClass }: AskedPod, hasAccount: boolean): Path[] {
  const { priorityClassName, runtimeClassName, imagePullSecrets } = template.value?.spec ?? {};
  const hasClass = !priorityClassName || priorityClass || SYSTEM_PRIORITIES.has(priorityClassName);
  const keys = [
    ...(hasAccount || imagePullSecrets?.length ? [] : ['imagePullSecrets']),
    ...(hasClass ? [] : ['priority', 'preemptionPolicy']),
    ...(!runtimeClassName || runtimeClass ? [] : ['overhead', 'nodeSelector', 'tolerations']),
  ];
  const depth = template.path.length;
  const ofLimits = (template.resource.unknowns ?? []).flatMap(({ path }) => {
    const side = path.indexOf('limits', depth);
    return side > 0 && path[side - 1] === 'resources' ? [path.with(side, 'requests').slice(depth)] : [];
  });
  return [...keys.map((key) => ['spec', key]), ...ofLimits];
}

/** The server notes it where a LimitRange gave a container anything. */
function annotationOfDefaults(spec: PodSpec = {}, { defaults }: AdmittedPod): Labels {
  const gets = ({ resources: { requests = {}, limits = {} } = {} }: Container): boolean =>
    [...defaults.limits.keys()].some((name) => !(name in limits)) ||
    [...defaults.requests.keys()].some((name) => !(name in limits || name in requests));
  const containers = [...(spec.initContainers ?? []), ...(spec.containers ?? [])];
  return containers.some(gets) ? { 'kubernetes.io/limit-ranger': STAND_IN } : {};
}

function withContainers(spec: PodSpec, change: (container: Container) => Container): PodSpec {
  return { ...spec, containers: spec.containers?.map(change), initContainers: spec.initContainers?.map(change) };
}
