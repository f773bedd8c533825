import { partialValue, type TracedEvaluation, type Variables, withMembers } from '../../cel/index.ts';
import { computedMessage } from '../../cel/message.ts';
import type { Match } from '../../kube/admission/match.ts';
import type { Validation } from '../../kube/generated/admissionregistration-v1.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import { isSecretValue } from '../../model/secrets.ts';
import { type Admission, valueOfView } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import { blamed } from './blame.ts';
import { type PolicyScope, scopeOf } from './scope.ts';
import { type View, viewOf } from './views.ts';

export interface Breach {
  readonly type: 'breach';
  /** The part of the policy or its binding that says so. */
  readonly source: Field<unknown>;
  readonly path: Path;
  /** The fields of the object that the verdict depends on. */
  readonly reads: readonly Path[];
  readonly severity: Severity;
  readonly message: string;
  /** The policy itself failed, and `failurePolicy` holds that against the object. */
  readonly isError: boolean;
  /** A `namespaceSelector` may exempt the object, and too little is known of its namespace to tell. */
  readonly isUnlessExempt?: boolean;
  /** A sentence to add to the help. */
  readonly advice?: string;
}

export interface Doubt {
  readonly type: 'doubt';
  readonly source: Field<unknown>;
  readonly reason: string;
}

export type Verdict = Breach | Doubt;

/** What PolicyExceptions hand to a policy of Kyverno's, as `exceptions`. */
export type Allowed = Readonly<Record<'allowedImages' | 'allowedValues', readonly string[]>>;

type Role = 'condition' | 'validation' | 'annotation' | 'exception';

const OF_TEMPLATE =
  'It runs a policy for Pods on the Pod template too, which lacks the name and the defaults that a Pod gets later.';

const paramViews = new WeakMap<Field<unknown>, View>();

/** One run of a policy: on one request, with one set of params. */
export class PolicyRun {
  private readonly bound: BoundPolicy;
  private readonly admission: Admission;
  private readonly minor: number;
  private readonly others: Variables;
  /** Whatever an expression computes from a Secret may hold its values. */
  private readonly isSecret: boolean;

  constructor(
    bound: BoundPolicy,
    admission: Admission,
    params: Field<unknown> | undefined,
    minor: number,
    allowed?: Allowed,
  ) {
    this.bound = bound;
    this.admission = admission;
    this.minor = minor;
    this.others = allowed
      ? surroundingsInKyverno(bound, admission, allowed)
      : { ...admission.surroundings, params: params ? valueOfView(viewOfParams(params)) : null };
    this.isSecret = [admission.arrival.object, params].some((one) => one && isSecretValue(one.resource.id, ['data']));
  }

  /** Nothing, if the object passes. */
  verdicts(): Verdict[] {
    const spec = this.bound.policy.at('spec');
    const { conditions } = this;
    const outcomes = this.outcomesOfMatching();
    if (outcomes.some(isFalse)) return [];
    const obstacles = conditions.flatMap((condition, index) => this.obstacle(condition, outcomes[index], 'condition'));
    const doubt = obstacles.find(({ type }) => type === 'doubt');
    if (outcomes.some((outcome) => outcome.type === 'error')) return doubt ? [doubt] : obstacles.slice(0, 1);

    const scope = this.scope(this.admission.view, this.others);
    const ofValidations = spec
      .at('validations')
      .items()
      .flatMap((validation) => this.validate(validation, scope));
    const ofAnnotations = spec
      .at('auditAnnotations')
      .items()
      .map((annotation) => annotation.at('valueExpression'))
      .flatMap((source) => this.obstacle(source, scope(source.value ?? ''), 'annotation'))
      .filter(({ type }) => type === 'breach');
    const ofMatching = outcomes.flatMap((outcome) => outcome.reads);
    const verdicts = this.reached([...ofValidations, ...ofAnnotations]).map((verdict) =>
      verdict.type === 'breach' ? { ...verdict, reads: [...ofMatching, ...verdict.reads] } : verdict,
    );
    return doubt && verdicts.length > 0 ? [doubt] : verdicts;
  }

  /** Whether the request meets all of an exception's conditions. One that ends in an error is not met. */
  meets(conditions: readonly Field<string>[]): Match {
    const outcomes = this.outcomesOf(conditions, this.others);
    if (outcomes.some((outcome) => isFalse(outcome) || outcome.type === 'error')) return 'no';
    return outcomes.every(({ type }) => type === 'value') ? 'yes' : 'unknown';
  }

  /** The breach, if one of these lists of conditions ends in an error for a request that the policy matches. */
  ofFailing(lists: readonly (readonly Field<string>[])[]): Verdict[] {
    const breaches = lists.flatMap((conditions) => {
      const outcomes = this.outcomesOf(conditions, this.others);
      if (outcomes.some((outcome) => isFalse(outcome) || outcome.type === 'unsupported')) return [];
      return conditions.flatMap((condition, index) => this.obstacle(condition, outcomes[index], 'exception'));
    });
    return breaches.length > 0 && this.meets(this.conditions) === 'yes' ? breaches.slice(0, 1) : [];
  }

  private get conditions(): Field<string>[] {
    const conditions = this.bound.policy.at('spec').at('matchConditions').items();
    return conditions.map((condition) => condition.at('expression'));
  }

  /** Kyverno puts a policy's conditions on its webhook, so the server tries them first. */
  private outcomesOfMatching(): TracedEvaluation[] {
    const { conditions, bound, others } = this;
    const { oldObject = null } = this.admission.surroundings;
    const onServer = this.outcomesOf(conditions, {
      ...others,
      oldObject,
      ...(!bound.kyverno && { namespaceObject: null }),
    });
    return bound.kyverno && !onServer.some(isFalse) ? this.outcomesOf(conditions, others) : onServer;
  }

  private outcomesOf(conditions: readonly Field<string>[], others: Variables): TracedEvaluation[] {
    if (conditions.length === 0) return [];
    const scope = this.scope(this.admission.view, others);
    return conditions.map(({ value = '' }) => scope(value));
  }

  /** Kyverno stops at the first fault, so a later expression may count on an earlier one. */
  private reached(verdicts: readonly Verdict[]): readonly Verdict[] {
    const first = this.bound.kyverno ? verdicts.findIndex(({ type }) => type === 'breach') : -1;
    return verdicts.filter((one, index) => first < 0 || index <= first || (one.type === 'breach' && !one.isError));
  }

  private scope(object: View, others: Variables): PolicyScope {
    const { policy, kyverno } = this.bound;
    return scopeOf(object, others, policy.value?.spec?.variables ?? [], this.minor, kyverno ? 'kyverno' : 'kubernetes');
  }

  private validate(validation: Field<Validation>, scope: PolicyScope): Verdict[] {
    const source = validation.at('expression');
    const expression = source.value ?? '';
    const outcome = scope(expression);
    if (outcome.type !== 'value') return this.obstacle(source, outcome, 'validation');
    if (outcome.value === true) return [];
    const { json, gaps } = this.admission.view;
    // Trials move items about, and gaps are known by their indexes.
    const { reads } = outcome;
    const isMovable = !gaps.some(({ path }) => {
      const list = path.findIndex((step) => typeof step === 'number');
      return list >= 0 && reads.some((read) => startsWith(read, path.slice(0, list)));
    });
    const path = isMovable
      ? blamed(json, reads, (trial) => this.scope({ json: trial, gaps }, this.others)(expression))
      : (reads.at(-1) ?? []);
    const message = this.messageOf(validation.value ?? {}, scope);
    return [
      { type: 'breach', source, path: this.shown(path), reads, severity: this.bound.severity, message, isError: false },
    ];
  }

  private messageOf({ expression = '', message = '', messageExpression }: Validation, scope: PolicyScope): string {
    const computed = messageExpression && !this.isSecret ? computedMessage(scope(messageExpression)) : undefined;
    return computed ?? (message.trim() || `failed expression: ${expression.trim()}`);
  }

  /** A key that was looked for and is not there may have been computed from a Secret's value. */
  private shown(path: Path): Path {
    const absent = path.findIndex(
      (_, index) => valueAt(this.admission.view.json, path.slice(0, index + 1)) === undefined,
    );
    return this.isSecret && absent >= 0 ? path.slice(0, absent) : path;
  }

  /** What becomes of an expression that gave no value. */
  private obstacle(source: Field<string>, outcome: TracedEvaluation | undefined, role: Role): Verdict[] {
    if (!outcome || outcome.type === 'value') return [];
    if (outcome.type === 'unsupported') return [{ type: 'doubt', source, reason: outcome.reason }];
    const { object, lookup } = this.admission.arrival;
    const path = outcome.reads.at(-1) ?? [];
    const { id } = object.resource;
    if (!builtinKind(id) && lookup?.type !== 'served' && path.length > 0 && path[0] !== 'metadata')
      return [
        { type: 'doubt', source, reason: `it may depend on the defaults in the CRD of ${id.kind}, which is not here` },
      ];
    const severity = severityOfError(this.bound, role);
    if (!severity) return [];
    const message = `${role === 'exception' ? "a PolicyException's condition" : "the policy's expression"} ends in an error${this.isSecret ? '' : `: ${outcome.message}`}`;
    const advice = this.bound.kyverno?.isDerived && role !== 'exception' ? OF_TEMPLATE : undefined;
    return [
      {
        type: 'breach',
        source,
        path: this.shown(path),
        reads: outcome.reads,
        severity,
        message,
        isError: true,
        advice,
      },
    ];
  }
}

function isFalse(outcome: TracedEvaluation): boolean {
  return outcome.type === 'value' && outcome.value === false;
}

/** Undefined where the error is ignored. */
function severityOfError({ policy, severity, kyverno, isNamed }: BoundPolicy, role: Role): Severity | undefined {
  const isIgnored = policy.value?.spec?.failurePolicy === 'Ignore';
  if (!kyverno || kyverno.isHandedOver) {
    // An annotation that fails is a denial, whatever the binding's actions.
    if (isIgnored) return undefined;
    return role === 'annotation' ? 'error' : severity;
  }
  // Kyverno heeds failurePolicy only in conditions.
  if (role === 'validation' || role === 'annotation') return severity;
  if (isIgnored) return undefined;
  // Where the server tries a condition for Kyverno's webhook, it refuses on an error, whatever the actions.
  return role === 'condition' && !isNamed && !kyverno.isBackgroundOnly && severity === 'notice' ? 'warning' : severity;
}

/** To Kyverno, an object that is new has an empty `oldObject`, and not a null. */
function surroundingsInKyverno({ kyverno }: BoundPolicy, { surroundings }: Admission, allowed: Allowed): Variables {
  const { oldObject = null, request = null } = surroundings;
  return {
    ...surroundings,
    oldObject: oldObject ?? (kyverno?.isHandedOver ? null : partialValue({}, [])),
    request: withMembers(request, { oldObject }),
    exceptions: partialValue(allowed, []),
  };
}

function viewOfParams(params: Field<unknown>): View {
  const { id } = params.resource;
  const namespace = id.namespace || (builtinKind(id)?.namespaced === false ? undefined : '');
  return remembered(paramViews, params, () => viewOf(params, namespace));
}
