import { remembered } from '../../model/collections.ts';
import { overloadsOf } from '../library/index.ts';
import { ZEROS } from '../library/lists.ts';
import type { Overload } from '../library/overload.ts';
import { type Call, dottedName, type Expression } from '../syntax/tree.ts';
import { noSuchOverload, Unknown } from '../values/failure.ts';
import { meter, spendOnText } from '../values/meter.ts';
import { Optional, typeNameOf, type Value } from '../values/value.ts';

interface Resolved {
  readonly overloads: readonly Overload[];
  /** A method's target comes first. */
  readonly operands: readonly Expression[];
}

const resolvedCalls = new WeakMap<Call, Resolved>();

export function runCall(call: Call, evaluate: (expression: Expression) => Value): Value {
  const { name, target, args } = call;
  const last = args.at(-1);
  if ((name === 'or' || name === 'orValue') && target && last && args.length === 1) {
    const first = evaluate(target);
    // Kyverno keeps the older behaviour, in which a plain value stands for itself.
    if (!(first instanceof Optional)) return meter().isKyverno ? first : noSuchOverload();
    if (first.value === undefined) return evaluate(last);
    return name === 'or' ? first : first.value;
  }
  // The server's optimiser never looks at the left side.
  if (name === 'in' && last?.node === 'list' && last.items.length === 0) return false;

  const { overloads, operands } = remembered(resolvedCalls, call, () => resolve(call));
  const values = operands.map(evaluate);
  if (overloads.length === 0) throw new Unknown(`it calls ${name}(), which the gate does not have`);
  for (const value of values) if (typeof value === 'string' || value instanceof Uint8Array) spendOnText(value.length);
  for (const reading of readingsOf(operands, values)) {
    const overload = overloads.find((candidate) => candidate.accepts(reading));
    if (overload) return overload.run(reading);
  }
  return noSuchOverload();
}

function resolve({ name, target, args }: Call): Resolved {
  const { isKyverno } = meter();
  const global = overloadsOf(target ? `${dottedName(target)}.${name}` : name, false, isKyverno);
  if (!target || global.length > 0) return { overloads: global, operands: args };
  return { overloads: overloadsOf(name, true, isKyverno), operands: [target, ...args] };
}

/** The sum of an empty list is the zero of a type that only the server's type checker knows, so each zero is tried. */
function readingsOf(operands: readonly Expression[], values: readonly Value[]): (readonly Value[])[] {
  const place = operands.findIndex(
    (operand, index) => values[index] === 0n && operand.node === 'call' && operand.name === 'sum',
  );
  if (place < 0) return [values];
  const others = values.filter((_, index) => index !== place).map(typeNameOf);
  const likeliest = ZEROS.filter((zero) => others.includes(typeNameOf(zero)));
  return [...likeliest, ...ZEROS].map((zero) => values.with(place, zero));
}
