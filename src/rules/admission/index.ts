import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { ADMIN_LABEL, reportAdminAccess } from './admin-access.ts';
import { reportMastersRequests } from './certificates.ts';
import { reportClaimsOutsideRanges, reportFixedSizes } from './claims.ts';
import { reportUnplaceable } from './classes.ts';
import { reportOverQuota } from './over-quota.ts';
import { reportPods } from './pods.ts';
import { defineAdmissionRule, WHEN_UNSURE } from './refusal.ts';
import { reportStuckRollouts } from './rollouts.ts';

const PLUGINS = 'kubernetes: plugin/pkg/admission';
const QUOTAS = 'kubernetes: pkg/quota/v1/evaluator/core';

/** What the default admission plugins refuse, by the objects in a cluster's files. */
export const admissionRules: readonly ClusterRule[] = [
  defineAdmissionRule(
    {
      id: 'admission/clashing-default',
      severity: 'error',
      summary: "A LimitRange's default makes a Pod invalid.",
      details: `A container with no limit gets the LimitRange's \`default\`, or else its \`max\`, even if that is below the container's own
request. Defaults can also take the containers past the Pod's own \`resources\`.\n\n${WHEN_UNSURE}`,
      upstream: `${PLUGINS}/limitranger`,
    },
    (admission) => reportPods('defaults', admission),
  ),
  defineAdmissionRule(
    {
      id: 'admission/outside-limit-range',
      severity: 'error',
      summary: 'A container, a Pod or a claim is outside the bounds of a LimitRange.',
      details: `\`min\`, \`max\` and \`maxLimitRequestRatio\` are checked once the defaults are filled in. A Pod's amount is the most that its
containers need at one time, unless it has \`resources\` of its own. Claim templates and ephemeral volumes count as claims.\n\n${WHEN_UNSURE}`,
      upstream: `${PLUGINS}/limitranger`,
    },
    (admission) => {
      reportPods('ranges', admission);
      reportClaimsOutsideRanges(admission);
    },
  ),
  defineAdmissionRule(
    {
      id: 'admission/missing-resources',
      severity: 'error',
      summary: 'A container lacks a request or a limit that a ResourceQuota requires.',
      details: `Under a quota on cpu or memory, every container and init container must have that request or limit, from its own
\`resources\` or from a LimitRange. A Pod with \`resources\` of its own is exempt.\n\n${WHEN_UNSURE}`,
      upstream: QUOTAS,
    },
    (admission) => reportPods('required', admission),
  ),
  defineAdmissionRule(
    {
      id: 'admission/over-quota',
      severity: 'error',
      summary: 'A namespace needs more than a ResourceQuota allows.',
      details: `It is an error where an applied object, or every Pod of a workload, is refused, and a warning where only some replicas
find no room. What controllers make counts too: Pods, claims, ReplicaSets, and the ConfigMap \`kube-root-ca.crt\`.\n\n${WHEN_UNSURE}`,
      upstream: QUOTAS,
    },
    reportOverQuota,
  ),
  defineAdmissionRule(
    {
      id: 'admission/no-room-to-update',
      severity: 'warning',
      summary: 'A workload fits its quota, and a rolling update of it does not.',
      details: `Where \`maxUnavailable\` comes to 0, as the default does for up to three replicas, a new Pod must be ready before an old one
goes. If the quota has no room for it, the update waits for ever. Each update also needs one more ReplicaSet or
ControllerRevision.

It is a warning where a change rolls a workload that the base has, or takes that room away from one. Otherwise nothing is
held up yet, and it is a notice.`,
      upstream: 'kubernetes: pkg/controller/deployment',
    },
    reportStuckRollouts,
  ),
  defineAdmissionRule(
    {
      id: 'admission/wrong-priority',
      severity: 'error',
      summary: "A Pod names a PriorityClass that cannot exist, or contradicts its class's priority.",
      details: `Only \`system-cluster-critical\` and \`system-node-critical\` start with \`system-\`. A Pod's \`priority\` and
\`preemptionPolicy\` must be those of its class, or of the global default if it names none.\n\n${WHEN_UNSURE}`,
      upstream: `${PLUGINS}/priority`,
    },
    (admission) => reportPods('priority', admission),
  ),
  defineAdmissionRule(
    {
      id: 'admission/runtime-class-conflict',
      severity: 'error',
      summary: "A Pod's node selector or overhead contradicts its RuntimeClass.",
      details: `The class's node selector is merged into the Pod's, and the two must agree on each label. \`overhead\` comes from the
class, so a Pod can only repeat it. A required node affinity or an \`os\` that contradicts the class's selector is a warning: the
Pod is admitted, and no node can take it.\n\n${WHEN_UNSURE}`,
      upstream: `${PLUGINS}/runtimeclass`,
    },
    (admission) => {
      reportPods('runtime', admission);
      reportUnplaceable(admission);
    },
  ),
  defineAdmissionRule(
    {
      id: 'admission/unmountable-secret',
      severity: 'error',
      summary: 'A Pod uses a Secret that its ServiceAccount does not allow.',
      details: `An account with the annotation \`kubernetes.io/enforce-mountable-secrets\` allows only the Secrets that it lists, in volumes,
in the environment and for pulling images. The mirror of a static Pod can use none.\n\n${WHEN_UNSURE}`,
      upstream: `${PLUGINS}/serviceaccount`,
    },
    (admission) => reportPods('account', admission),
  ),
  defineAdmissionRule(
    {
      id: 'admission/unexpandable-claim',
      severity: 'error',
      summary: 'A change makes a claim larger, and its StorageClass does not allow that.',
      details: `A stored claim can grow only if its class has \`allowVolumeExpansion: true\`. A class that is not in the cluster's files is
taken to have it.`,
      upstream: `${PLUGINS}/storage/persistentvolume/resize`,
    },
    reportFixedSizes,
  ),
  defineAdmissionRule(
    {
      id: 'admission/admin-access',
      severity: 'error',
      summary: 'A claim asks for admin access to devices, in a Namespace that does not allow it.',
      details: `A ResourceClaim or ResourceClaimTemplate with \`adminAccess\` is refused unless its Namespace has the label
\`${ADMIN_LABEL}: "true"\`. It is judged only where the cluster's files hold that Namespace.`,
      upstream: 'kubernetes: pkg/registry/resource',
    },
    reportAdminAccess,
  ),
  defineAdmissionRule(
    {
      id: 'admission/masters-certificate',
      severity: 'error',
      summary: 'A CertificateSigningRequest asks for a client certificate in the group system:masters.',
      details:
        'That group bypasses authorization, and a certificate cannot be revoked, so the server refuses the request.',
      upstream: `${PLUGINS}/certificates/subjectrestriction`,
    },
    reportMastersRequests,
  ),
];
