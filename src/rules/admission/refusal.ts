import { runsAsHook } from '../../kube/admission/past-runs.ts';
import { Stored } from '../../kube/admission/stored.ts';
import type { ClusterObjects, ClusterRule, Placed } from '../../kube/cluster-objects.ts';
import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { compareWaves, type Wave, waveOf } from '../../kube/hooks.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import { isSameJson } from '../../model/json.ts';
import { groupOf } from '../../model/resource.ts';
import type { RelatedField, RuleInfo } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';

/** What an admission plugin has against an object. */
export interface Refusal {
  readonly field: Field<unknown>;
  readonly reason: 'forbidden' | 'required';
  /** What is wrong, as a clause. What follows from it is added. */
  readonly fault: string;
  readonly help: string;
  readonly related?: RelatedField;
  /** The object that the plugin goes by. */
  readonly cause?: Placed;
  /** For what the plugin admits, and that fails later if at all. */
  readonly severity?: Severity;
}

/** One cluster, as the rules of this family see it. */
export interface AdmissionScope {
  readonly cluster: ClusterObjects;
  readonly stored: Stored;
  readonly minor: number;
  /** The base's version of an object that the cluster holds before the change. It is the same field if unchanged. */
  previousOf<T>(object: Placed<T>): Field<T> | undefined;
  /** With a `doubt`, which is a sentence, the finding is a warning. */
  report(on: Placed, refusal: Refusal, doubt?: string): void;
}

export const WHEN_UNSURE = `It is a warning where the files do not prove the refusal: something in them may change the object as it is
admitted, no Pod is asked for yet, or the object is in the cluster first. See [Admission plugins](../../clusters.md#admission-plugins).`;

export const STORED_DOUBT = 'The cluster already holds it, so this counts only when it is created anew.';

export function defineAdmissionRule(info: RuleInfo, check: (admission: AdmissionScope) => void): ClusterRule {
  return {
    ...info,
    check(cluster, within): void {
      const [first] = cluster.members;
      if (!first) return;
      check({
        cluster,
        stored: Stored.in(cluster),
        minor: within(first).minor,
        // A hook is made anew each time.
        previousOf: (object) => (runsAsHook(object) ? undefined : within(object.holder).previousOf(object.field)),
        report({ holder }, { field, reason, fault, help, related, severity }, doubt): void {
          const context = within(holder);
          const level = severity ?? (doubt ? 'warning' : undefined);
          const report = level ? context.reportAs(level) : context.report;
          report[reason](field, fault, doubt ? `${help} ${doubt}` : help, related);
        },
      });
    },
  };
}

/** `LimitRange "limits"`. */
export function nameOf({ resource: { id } }: Field<unknown>): string {
  return `${id.kind} ${quote(id.name)}`;
}

export function mutationDoubt(mutator: Field<unknown> | undefined): string | undefined {
  return mutator && `${nameOf(mutator)} may change this as it is admitted.`;
}

/** For an object that is admitted only once. */
export function orderDoubt(object: Placed, cause: Placed | undefined, { cluster }: AdmissionScope): string | undefined {
  if (!cause || !isAppliedFirst(object, cause, cluster)) return undefined;
  return `It is applied before ${nameOf(cause.field)}, so the first time it passes.`;
}

export function isAppliedFirst(object: Placed, other: Placed, cluster: ClusterObjects): boolean {
  return object.holder === other.holder
    ? compareWaves(waveIn(object), waveIn(other)) < 0
    : cluster.isAppliedBefore(object.holder, other.holder);
}

/** Only one of two definitions is in force. */
export function rivalDoubt(cause: Placed | undefined, { cluster }: AdmissionScope): string | undefined {
  if (!cause) return undefined;
  const { id, written } = cause.field.resource;
  const rivals = cluster
    .find({ ...id, group: groupOf(id.apiVersion), namespace: cause.namespace })
    .filter(({ holder }) => cause.namespace || holder === cause.holder);
  const isDisputed = rivals.some(({ field }) => !isSameJson(field.resource.written, written));
  return isDisputed ? `Another definition of ${nameOf(cause.field)} may be the one in force.` : undefined;
}

function waveIn({ field, holder }: Placed): Wave {
  return waveOf(withHooksReadBy(holder.target.deployers, field.resource));
}
