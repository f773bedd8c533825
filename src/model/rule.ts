import type { Field } from './field.ts';
import type { Reason, Remedy, Severity } from './finding.ts';

/** What users see of a rule. A rule whose findings come from reading or decoding has this and no `check`. */
export interface RuleInfo {
  /** `family/defect`. */
  readonly id: string;
  readonly severity: Severity;
  /** One sentence. */
  readonly summary: string;
  /** Markdown for the rule's page: what it covers, and why it matters. */
  readonly details: string;
  /** Where the behaviour comes from, for a rule that mirrors another program. */
  readonly upstream?: string;
  /** For a warning on one object: it is an error where the cluster's files hold the webhook of the kind's operator. */
  readonly isRefusedByWebhook?: boolean;
  /** The rules that tell the same fault, where they report on the same field or one that holds it. */
  readonly yieldsTo?: readonly string[];
  /** For a notice on one object: why the object counts as not checked. */
  readonly leavesUnchecked?: string;
}

/** The other field, where two disagree. */
export interface RelatedField {
  readonly field: Field<unknown>;
  readonly message: string;
  /** Set where many objects share a fault because of that field, and one gets the finding: a name for the fault. */
  readonly toldOnceFor?: string;
}

export type Report = Readonly<
  Record<
    Reason,
    (field: Field<unknown>, message: string, help: string, related?: RelatedField, remedy?: Remedy) => void
  >
>;

/** A report whose method for each reason comes from `reporter`. */
export function reportBy(reporter: (reason: Reason) => Report[Reason]): Report {
  return {
    required: reporter('required'),
    invalid: reporter('invalid'),
    unsupported: reporter('unsupported'),
    duplicate: reporter('duplicate'),
    forbidden: reporter('forbidden'),
    notFound: reporter('notFound'),
    tooLong: reporter('tooLong'),
  };
}

export interface Context {
  readonly report: Report;
  /** The minor number of the Kubernetes release to judge by: 34 for 1.34. */
  readonly minor: number;
}

/** Picks a rule's subjects. It is an object with a method, since a bare function would defeat the inference of `T`. */
export interface Selector<T> {
  /** Keys such as `apps/v1/Deployment`. Without them, the rule sees every object. */
  readonly kinds?: readonly string[];
  /** Rules that have the same function here share its answer for an object. */
  select(object: Field<unknown>): readonly Field<T>[];
}

export interface Rule<T = unknown> extends RuleInfo {
  readonly on: Selector<T>;
  check(subject: Field<T>, context: Context): void;
}

export function defineRule<T>(rule: Rule<T>): Rule<T> {
  return rule;
}
