import { lackOf } from '../library/kyverno.ts';
import { type Call, dottedName, type Element, type Expression, type Macro } from '../syntax/tree.ts';
import { BuiltMap } from '../values/built-map.ts';
import { noSuchOverload, Unknown } from '../values/failure.ts';
import { meter, spend } from '../values/meter.ts';
import { withoutSchema } from '../values/typed.ts';
import { listOfValues, Optional, TYPE_NAMES, TypeValue, Uint, type Value } from '../values/value.ts';
import { runCall } from './calls.ts';
import { decide, truthOf } from './logic.ts';
import { runMacro } from './macros.ts';
import { hasMember, selectMember } from './members.ts';

type VariableLookup = (name: string) => Value | undefined;

/** Throws a `Failure`, an `Unknown` or an `Exhausted` where there is no value. */
export function interpret(scope: VariableLookup, expression: Expression): Value {
  spend(1);
  switch (expression.node) {
    case 'literal':
      return expression.type === 'uint' ? new Uint(expression.value) : expression.value;
    case 'identifier':
      return lookUp(scope, expression.name);
    case 'select': {
      const { operand, field, optional } = expression;
      const name = /^(?:Duration|Timestamp|IP|CIDR)$/.test(field) ? dottedName(expression) : undefined;
      if (name && TYPE_NAMES.has(name)) return new TypeValue(name);
      return selectMember(ownerIn(scope, operand), field, optional);
    }
    case 'index':
      return selectMember(ownerIn(scope, expression.operand), interpret(scope, expression.key), expression.optional);
    case 'has':
      return hasMember(ownerIn(scope, expression.operand), expression.field);
    case 'call':
      return callIn(scope, expression);
    case 'logic': {
      const { operator, operands } = expression;
      return decide(operator === '||', operands.length, (index) => interpret(scope, operands[index] ?? expression));
    }
    case 'conditional':
      return interpret(
        scope,
        truthOf(interpret(scope, expression.condition)) ? expression.whenTrue : expression.whenFalse,
      );
    case 'list':
      return listOfValues(expression.items.map((item) => elementIn(scope, item)).filter((item) => item !== undefined));
    case 'map': {
      const map = new BuiltMap();
      for (const entry of expression.entries) {
        const key = interpret(scope, entry.key);
        const value = elementIn(scope, entry);
        if (value !== undefined) map.set(key, value);
      }
      return map;
    }
    case 'message':
      throw new Unknown(`it builds an object of type ${expression.name}`);
    case 'macro':
      return macroIn(scope, expression);
  }
}

function lookUp(scope: VariableLookup, name: string): Value {
  const value = scope(name);
  if (value !== undefined) return value;
  if (TYPE_NAMES.has(name)) return new TypeValue(name);
  throw new Unknown(meter().isKyverno ? lackOf(name) : `it reads ${name}, which only a live cluster has`);
}

/** Kyverno has `cel.bind(name, value, body)`, which computes the value when it is first read. */
function callIn(scope: VariableLookup, call: Call): Value {
  const isBind = call.name === 'bind' && meter().isKyverno && call.target && dottedName(call.target) === 'cel';
  const [variable, definition, body] = isBind ? call.args : [];
  if (variable?.node !== 'identifier' || !definition || !body)
    return runCall(call, (operand) => interpret(scope, operand));
  let value: Value | undefined;
  return interpret((name) => {
    if (name !== variable.name) return scope(name);
    value ??= interpret(scope, definition);
    return value;
  }, body);
}

function ownerIn(scope: VariableLookup, operand: Expression): Value {
  const owner = interpret(scope, operand);
  const isInChain = operand.node === 'select' || operand.node === 'index';
  if (isInChain || !(owner instanceof Optional) || owner.value === undefined) return owner;
  return new Optional(withoutSchema(owner.value));
}

function elementIn(scope: VariableLookup, { value, optional }: Element): Value | undefined {
  const element = interpret(scope, value);
  if (!optional) return element;
  return element instanceof Optional ? element.value : noSuchOverload();
}

function macroIn(scope: VariableLookup, macro: Macro): Value {
  return runMacro(macro, interpret(scope, macro.target), (part, values) =>
    interpret((name) => {
      const place = macro.variables.indexOf(name);
      return place < 0 ? scope(name) : values[place];
    }, part),
  );
}
