import type { JSONSchemaProps } from '../kube/generated/apiextensions-v1.ts';
import { loadRegexEngine } from '../kube/regex.ts';
import type { Json } from '../model/json.ts';
import type { AdmissionExpression } from './check/admission.ts';
import type { CompileFault } from './check/fault.ts';
import type { CompiledValidation, ValidationExpression } from './check/validation.ts';
import type { SyntaxFault } from './parse.ts';
import type { Budget, Dialect, Evaluation, Gap, Program, TracedEvaluation, Variables } from './program.ts';
import type { Value } from './values/value.ts';

export type {
  Budget,
  CompiledValidation,
  CompileFault,
  Dialect,
  Evaluation,
  Gap,
  Program,
  TracedEvaluation,
  Value,
  Variables,
};

type Runtime = typeof import('./runtime.ts');

/** The server's limit on the cost of all the rules for one object. */
const STEPS_PER_OBJECT = 10_000_000;

let loaded: Runtime | undefined;

/** Must finish before anything else here is called. Most runs have no expression, and never pay for the engine. */
export async function loadCel(): Promise<void> {
  [loaded] = await Promise.all([import('./runtime.ts'), loadRegexEngine()]);
}

/**
 * Prepares an expression for a release of Kubernetes; the result is cached. Types are not checked here, and neither
 * is it checked that the release has each function.
 */
export function compile(expression: string, minor: number, dialect: Dialect = 'kubernetes'): Program | SyntaxFault {
  return runtime().compile(expression, minor, dialect);
}

/** Never throws for a user's expression or data. Reading a variable that is not given is `unsupported`. */
export function evaluate(program: Program, variables: Variables, budget: Budget): Evaluation {
  return runtime().evaluate(program, variables, budget);
}

/** `evaluate`, which also tells what was read of any `tracedValue`, be that through a `lazyValue`. */
export function evaluateTraced(program: Program, variables: Variables, budget: Budget): TracedEvaluation {
  return runtime().evaluateTraced(program, variables, budget);
}

/** One budget serves all the expressions that judge one object. */
export function newBudget(): Budget {
  return { steps: STEPS_PER_OBJECT };
}

/**
 * A value as a custom resource's rules see it: pruned and defaulted data, with the schema at its place. For a whole
 * resource, pass a schema that is marked as an embedded resource. Members are converted when they are read.
 */
export function typedValue(json: Json, schema: JSONSchemaProps, gaps: readonly Gap[] = []): Value {
  return runtime().typedValue(json, schema, gaps);
}

/** A `partialValue` whose reads `evaluateTraced` reports. Paths do not name their root, so trace one variable only. */
export function tracedValue(json: Json, gaps: readonly Gap[] = []): Value {
  return runtime().tracedValue(json, gaps);
}

/** A value as an admission policy sees it: objects are maps, and whole numbers are integers. Its gaps are not known. */
export function partialValue(json: Json, gaps: readonly Gap[]): Value {
  return runtime().partialValue(json, gaps);
}

/**
 * An object whose members are computed when first read, and once: a policy's `variables`. A member may call
 * `evaluate`. One that is an error or `unsupported` affects only the expressions that depend on it.
 */
export function lazyValue(members: Readonly<Record<string, () => Evaluation>>): Value {
  return runtime().lazyValue(members);
}

/** A map from `partialValue` with further members. */
export function withMembers(map: Value, members: Variables): Value {
  return runtime().withMembers(map, members);
}

/** `optional.of(value)`, or `optional.none()`: what `oldSelf` is under `optionalOldSelf`. */
export function optionalValue(value: Value | undefined): Value {
  return runtime().optionalValue(value);
}

/** What the server says of an expression in a new CRD. Undefined where we cannot tell. */
export function checkValidation(
  expression: ValidationExpression,
  minor: number,
): CompiledValidation | CompileFault | undefined {
  return runtime().checkValidation(expression, minor);
}

/** Why the server would not compile each expression of one webhook or policy. Variables must come first. */
export function admissionFaults(
  expressions: readonly AdmissionExpression[],
  hasParams: boolean,
  minor: number,
  dialect: Dialect = 'kubernetes',
): (CompileFault | undefined)[] {
  return dialect === 'kyverno'
    ? runtime().kyvernoFaults(expressions)
    : runtime().admissionFaults(expressions, hasParams, minor);
}

function runtime(): Runtime {
  if (!loaded) throw new Error('CEL was used before loadCel had finished');
  return loaded;
}
