import type { TracedEvaluation, Variables } from '../../cel/index.ts';
import { computedMessage } from '../../cel/message.ts';
import type { Validation } from '../../kube/generated/admissionregistration-v1.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import { isSecretValue } from '../../model/secrets.ts';
import { type Admission, valueOfView } from './admission.ts';
import type { Bound } from './bindings.ts';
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
}

export interface Doubt {
  readonly type: 'doubt';
  readonly source: Field<unknown>;
  readonly reason: string;
}

export type Verdict = Breach | Doubt;

const paramViews = new WeakMap<Field<unknown>, View>();

/** One run of a policy: on one request, with one set of params. */
export class Run {
  private readonly bound: Bound;
  private readonly admission: Admission;
  private readonly minor: number;
  private readonly others: Variables;
  /** Whatever an expression computes from a Secret may hold its values. */
  private readonly isSecret: boolean;

  constructor(bound: Bound, admission: Admission, params: Field<unknown> | undefined, minor: number) {
    this.bound = bound;
    this.admission = admission;
    this.minor = minor;
    this.others = { ...admission.surroundings, params: params ? valueOfView(viewOfParams(params)) : null };
    this.isSecret = [admission.arrival.object, params].some((one) => one && isSecretValue(one.resource.id, ['data']));
  }

  /** Nothing, if the object passes. */
  verdicts(): Verdict[] {
    const spec = this.bound.policy.at('spec');
    const conditions = spec.at('matchConditions').items();
    const ofConditions =
      conditions.length > 0 ? this.scope(this.admission.view, { ...this.others, namespaceObject: null }) : undefined;
    const outcomes = conditions.map((condition) => ofConditions?.(condition.value?.expression ?? ''));
    if (outcomes.some((outcome) => outcome?.type === 'value' && outcome.value === false)) return [];
    const obstacles = conditions.flatMap((condition, index) =>
      this.obstacle(condition.at('expression'), outcomes[index]),
    );
    const doubt = obstacles.find(({ type }) => type === 'doubt');
    if (outcomes.some((outcome) => outcome?.type === 'error')) return doubt ? [doubt] : obstacles.slice(0, 1);

    const scope = this.scope(this.admission.view, this.others);
    const ofValidations = spec
      .at('validations')
      .items()
      .flatMap((validation) => this.validate(validation, scope));
    // An annotation that fails is a denial, whatever the binding's actions.
    const ofAnnotations = spec
      .at('auditAnnotations')
      .items()
      .map((annotation) => annotation.at('valueExpression'))
      .flatMap((source) => this.obstacle(source, scope(source.value ?? ''), 'error'))
      .filter(({ type }) => type === 'breach');
    const ofMatching = outcomes.flatMap((outcome) => outcome?.reads ?? []);
    const verdicts = [...ofValidations, ...ofAnnotations].map((verdict) =>
      verdict.type === 'breach' ? { ...verdict, reads: [...ofMatching, ...verdict.reads] } : verdict,
    );
    return doubt && verdicts.length > 0 ? [doubt] : verdicts;
  }

  private scope(object: View, others: Variables): PolicyScope {
    return scopeOf(object, others, this.bound.policy.value?.spec?.variables ?? [], this.minor);
  }

  private validate(validation: Field<Validation>, scope: PolicyScope): Verdict[] {
    const source = validation.at('expression');
    const expression = source.value ?? '';
    const outcome = scope(expression);
    if (outcome.type !== 'value') return this.obstacle(source, outcome);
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
  private obstacle(
    source: Field<string>,
    outcome: TracedEvaluation | undefined,
    severity: Severity = this.bound.severity,
  ): Verdict[] {
    if (!outcome || outcome.type === 'value') return [];
    if (outcome.type === 'unsupported') return [{ type: 'doubt', source, reason: outcome.reason }];
    const { object, lookup } = this.admission.arrival;
    const path = outcome.reads.at(-1) ?? [];
    const { id } = object.resource;
    if (!builtinKind(id) && lookup?.type !== 'served' && path.length > 0 && path[0] !== 'metadata')
      return [
        { type: 'doubt', source, reason: `it may depend on the defaults in the CRD of ${id.kind}, which is not here` },
      ];
    if (this.bound.policy.value?.spec?.failurePolicy === 'Ignore') return [];
    const message = `the policy's expression ends in an error${this.isSecret ? '' : `: ${outcome.message}`}`;
    return [{ type: 'breach', source, path: this.shown(path), reads: outcome.reads, severity, message, isError: true }];
  }
}

function viewOfParams(params: Field<unknown>): View {
  const { id } = params.resource;
  const namespace = id.namespace || (builtinKind(id)?.namespaced === false ? undefined : '');
  return remembered(paramViews, params, () => viewOf(params, namespace));
}
