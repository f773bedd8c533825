import type { JSONSchemaProps } from '../kube/generated/apiextensions-v1.ts';
import { remembered } from '../model/collections.ts';
import { type Json, ownValue } from '../model/json.ts';
import { interpret } from './evaluation/interpret.ts';
import { LazyMap, type LazyMembers } from './evaluation/lazy.ts';
import { NAMESPACES } from './library/index.ts';
import { parseExpression, type SyntaxFault } from './parse.ts';
import type { Budget, Dialect, Evaluation, Gap, Program, TracedEvaluation, Variables } from './program.ts';
import { freeNames } from './syntax/tree.ts';
import { ExtendedMap } from './values/extended-map.ts';
import { Exhausted, Failure, Unknown } from './values/failure.ts';
import { pathOf, type Trail, withMeter } from './values/meter.ts';
import { GapReached, gapTree, partialValue } from './values/partial.ts';
import { typedValue as convert } from './values/typed.ts';
import { Mapping, Opaque, Optional, TYPE_NAMES, type Value } from './values/value.ts';

export { admissionFaults, kyvernoFaults } from './check/admission.ts';
export { checkValidation } from './check/validation.ts';
export { partialValue };

const programs = new Map<string, Program | SyntaxFault>();
const NOT_VARIABLES: ReadonlySet<string> = new Set([
  ...NAMESPACES,
  ...[...TYPE_NAMES].flatMap((name) => name.split('.', 1)),
]);

/** Data that does not fit its schema, or is not known. That matters only when a rule reads it. */
class Unreadable extends Opaque {
  readonly typeName = 'error';
  readonly identity = '';
  readonly cause: unknown;

  constructor(cause: unknown) {
    super();
    this.cause = cause;
  }
}

export function compile(expression: string, minor: number, dialect: Dialect): Program | SyntaxFault {
  return remembered(programs, `${dialect} ${minor} ${expression}`, () => {
    const tree = parseExpression(expression);
    if ('fault' in tree) return tree;
    return { tree, minor, dialect, names: new Set(freeNames(tree).filter((name) => !NOT_VARIABLES.has(name))) };
  });
}

export function evaluate(program: Program, variables: Variables, budget: Budget, reads: Trail[] = []): Evaluation {
  try {
    const value = withMeter(
      program.minor,
      budget,
      reads,
      () => interpret((name) => readable(ownValue(variables, name)), program.tree),
      program.dialect === 'kyverno',
    );
    return { type: 'value', value };
  } catch (thrown) {
    if (thrown instanceof Failure) return { type: 'error', message: thrown.message };
    if (thrown instanceof GapReached) return { type: 'unsupported', reason: thrown.reason, gap: thrown.gap };
    if (thrown instanceof Unknown || thrown instanceof Exhausted) return { type: 'unsupported', reason: thrown.reason };
    if (thrown instanceof RangeError) return { type: 'unsupported', reason: 'its data is too deep or too large' };
    throw thrown;
  }
}

export function evaluateTraced(program: Program, variables: Variables, budget: Budget): TracedEvaluation {
  const reads: Trail[] = [];
  return { ...evaluate(program, variables, budget, reads), reads: reads.map(pathOf) };
}

export function typedValue(json: Json, schema: JSONSchemaProps, gaps: readonly Gap[]): Value {
  const tree = gaps.length > 0 ? gapTree(gaps) : undefined;
  try {
    return withMeter(0, { steps: Number.POSITIVE_INFINITY }, [], () => convert(json, schema, tree));
  } catch (thrown) {
    if (thrown instanceof Failure || thrown instanceof Unknown || thrown instanceof Exhausted)
      return new Unreadable(thrown);
    throw thrown;
  }
}

export function tracedValue(json: Json, gaps: readonly Gap[]): Value {
  return partialValue(json, gaps, {});
}

export function optionalValue(value: Value | undefined): Value {
  return value instanceof Unreadable ? value : new Optional(value);
}

export function withMembers(map: Value, members: Variables): Value {
  return map instanceof Mapping ? new ExtendedMap(map, members) : map;
}

export function lazyValue(members: LazyMembers): Value {
  return new LazyMap(members);
}

function readable(value: Value | undefined): Value | undefined {
  if (value instanceof Unreadable) throw value.cause;
  return value;
}
