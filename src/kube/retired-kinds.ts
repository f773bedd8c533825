import type { KindId } from './kinds.ts';

/** A kind that left Kubernetes before the oldest release in the generated tables. */
export interface RetiredKind extends KindId {
  readonly removedIn: number;
  /** What a manifest needs besides a new `apiVersion`, as a sentence. */
  readonly advice?: string;
}

const WORKLOAD = { removedIn: 16, advice: 'It requires spec.selector.' };
const INGRESS = {
  removedIn: 22,
  advice: 'Each path needs a pathType, and a backend names service.name and service.port.',
};
const POD_SECURITY_POLICY = 'Label namespaces for Pod Security admission, or use an admission policy.';
const RBAC = ['ClusterRole', 'ClusterRoleBinding', 'Role', 'RoleBinding'];
const FLOW_CONTROL = ['FlowSchema', 'PriorityLevelConfiguration'];

function retired(apiVersion: string, kinds: readonly string[], fate: Omit<RetiredKind, keyof KindId>): RetiredKind[] {
  return kinds.map((kind) => ({ apiVersion, kind, ...fate }));
}

/** The APIs that clusters once served by default. Each one's successor is the kind of the same name that is served now. */
export const RETIRED_KINDS: readonly RetiredKind[] = [
  retired('extensions/v1beta1', ['DaemonSet', 'Deployment', 'ReplicaSet'], WORKLOAD),
  retired('extensions/v1beta1', ['NetworkPolicy'], { removedIn: 16 }),
  retired('extensions/v1beta1', ['PodSecurityPolicy'], { removedIn: 16, advice: POD_SECURITY_POLICY }),
  retired('apps/v1beta1', ['Deployment', 'StatefulSet'], WORKLOAD),
  retired('apps/v1beta2', ['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'], WORKLOAD),
  retired('apps/v1beta1', ['ControllerRevision'], { removedIn: 16 }),
  retired('apps/v1beta2', ['ControllerRevision'], { removedIn: 16 }),

  retired('extensions/v1beta1', ['Ingress'], INGRESS),
  retired('networking.k8s.io/v1beta1', ['Ingress'], INGRESS),
  retired('networking.k8s.io/v1beta1', ['IngressClass'], { removedIn: 22 }),
  retired('admissionregistration.k8s.io/v1beta1', ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'], {
    removedIn: 22,
    advice: 'Each webhook needs sideEffects and admissionReviewVersions, and failurePolicy now defaults to Fail.',
  }),
  retired('apiextensions.k8s.io/v1beta1', ['CustomResourceDefinition'], {
    removedIn: 22,
    advice: 'Each item of spec.versions needs a structural schema of its own.',
  }),
  retired('apiregistration.k8s.io/v1beta1', ['APIService'], { removedIn: 22 }),
  retired('authentication.k8s.io/v1beta1', ['TokenReview'], { removedIn: 22 }),
  retired(
    'authorization.k8s.io/v1beta1',
    ['LocalSubjectAccessReview', 'SelfSubjectAccessReview', 'SelfSubjectRulesReview', 'SubjectAccessReview'],
    { removedIn: 22 },
  ),
  retired('certificates.k8s.io/v1beta1', ['CertificateSigningRequest'], {
    removedIn: 22,
    advice: 'It requires spec.signerName and spec.usages.',
  }),
  retired('coordination.k8s.io/v1beta1', ['Lease'], { removedIn: 22 }),
  retired('rbac.authorization.k8s.io/v1beta1', RBAC, { removedIn: 22 }),
  retired('scheduling.k8s.io/v1beta1', ['PriorityClass'], { removedIn: 22 }),
  retired('storage.k8s.io/v1beta1', ['CSIDriver', 'CSINode', 'StorageClass', 'VolumeAttachment'], { removedIn: 22 }),

  retired('autoscaling/v2beta1', ['HorizontalPodAutoscaler'], {
    removedIn: 25,
    advice: 'The target of each metric moves into a map named target.',
  }),
  retired('batch/v1beta1', ['CronJob'], { removedIn: 25 }),
  retired('discovery.k8s.io/v1beta1', ['EndpointSlice'], {
    removedIn: 25,
    advice: 'An endpoint has nodeName and zone in place of topology.',
  }),
  retired('events.k8s.io/v1beta1', ['Event'], { removedIn: 25 }),
  retired('node.k8s.io/v1beta1', ['RuntimeClass'], { removedIn: 25 }),
  retired('policy/v1beta1', ['PodDisruptionBudget'], {
    removedIn: 25,
    advice: 'An empty selector then selects every Pod in the namespace.',
  }),
  retired('policy/v1beta1', ['PodSecurityPolicy'], { removedIn: 25, advice: POD_SECURITY_POLICY }),

  retired('autoscaling/v2beta2', ['HorizontalPodAutoscaler'], { removedIn: 26 }),
  retired('flowcontrol.apiserver.k8s.io/v1beta1', FLOW_CONTROL, { removedIn: 26 }),
  retired('storage.k8s.io/v1beta1', ['CSIStorageCapacity'], { removedIn: 27 }),
  retired('flowcontrol.apiserver.k8s.io/v1beta2', FLOW_CONTROL, { removedIn: 29 }),
].flat();
