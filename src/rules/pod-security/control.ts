import { hasRunAsItIs } from '../../kube/admission/past-runs.ts';
import { AskedPod } from '../../kube/admission/workload-pods.ts';
import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import type { PodSpec, PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';
import type { PodSecurityLevel } from '../../model/neighbours.ts';
import { formatPath } from '../../model/path.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import { type HeldPod, heldPods, type Standard } from './standards.ts';

export interface Breach {
  readonly field: Field<unknown>;
  readonly reason: 'forbidden' | 'required';
  /** What the Pod does, as a clause. The level is added to it. */
  readonly fault: string;
  readonly help: string;
}

interface Control {
  readonly id: string;
  /** The laxest level that has it. Where both have one, they share the rule, so a field gets a single finding. */
  readonly level: PodSecurityLevel;
  /** The first version of the standards that has it. */
  readonly since?: number;
  readonly summary: string;
  readonly details: string;
  breaches(spec: Field<PodSpec>, standard: Standard, pod: Field<PodTemplateSpec>): Breach[];
}

const WHEN = `It runs where a Namespace's labels or the \`pod-security\` option ask for the level, and is a warning under the
labels \`warn\` and \`audit\`.`;

export function defineControl({ id, level, since = 0, summary, details, breaches }: Control): ClusterRule {
  return {
    id,
    severity: 'error',
    summary,
    details: `${details}\n\nThis is a control of the Pod Security Standards, from the \`${level}\` level on. ${WHEN}`,
    upstream: 'pod-security-admission: policy',
    check(cluster, within): void {
      for (const held of heldPods(cluster, within)) {
        const { field: pod, holder, standards } = held;
        const told = new Set<string>();
        for (const standard of standards) {
          if (standard.version < since || (level === 'restricted' && standard.level !== level)) continue;
          const related = standard.label && { field: standard.label, message: 'the level is set here' };
          for (const breach of breaches(pod.at('spec'), standard, pod)) {
            const { field, reason, fault, help } = breach;
            const place = formatPath(field.path);
            if (told.has(place)) continue;
            told.add(place);
            const message = `${fault}, against the ${standard.level} level that ${standard.origin}`;
            const context = within(holder);
            const doubt =
              standard.label && standard.severity === 'error' && doubtAbout(breach, held, cluster, context.minor);
            const advice = doubt ? `${help} It does not block, since ${doubt}.` : help;
            context.reportAs(doubt ? 'warning' : standard.severity)[reason](field, message, advice, related);
          }
        }
      }
    },
  };
}

function doubtAbout(breach: Breach, held: HeldPod, cluster: ClusterObjects, minor: number): string | undefined {
  if (hasRunAsItIs({ ...held, field: held.field.object }, cluster))
    return 'the cluster already holds it, and the level counts only when it is created anew';
  const mender = menderOf(breach, held, cluster, minor);
  return mender && `${describeResource(mender.id)} may change the Pod`;
}

/** A webhook may add what a Pod lacks. Only a policy that names the field is taken to remove what its author asked for. */
function menderOf(
  { field, reason }: Breach,
  held: HeldPod,
  cluster: ClusterObjects,
  minor: number,
): Resource | undefined {
  const name = field.path.findLast((step) => typeof step === 'string') ?? '';
  const pod = new AskedPod({ ...held, field: held.field.object }, held.field, cluster, minor);
  const mutator = pod.mutatorOf(name, ...(reason === 'required' ? ['securityContext'] : []))?.resource;
  return reason === 'required' || mutator?.id.kind !== 'MutatingWebhookConfiguration' ? mutator : undefined;
}

export function forbidden(field: Field<unknown>, fault: string, help: string): Breach {
  return { field, reason: 'forbidden', fault, help };
}

export function required(field: Field<unknown>, fault: string, help: string): Breach {
  return { field, reason: 'required', fault, help };
}
