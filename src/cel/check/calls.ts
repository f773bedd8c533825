import { hasReached } from '../../kube/server.ts';
import { listOf, quote } from '../../model/wording.ts';
import { Refusal, suggestion, Undecided } from './fault.ts';
import type { Inference } from './inference.ts';
import { instantiate, OVERLOADS, type Overload } from './overloads.ts';
import type { Scope } from './scope.ts';
import { NEWEST_KNOWN } from './signatures.ts';
import { DYN, isSameType, type Type, typeText } from './types.ts';

/** A use of a function or an operator. A method's receiver is its first argument. */
export interface Use {
  readonly name: string;
  readonly isMethod: boolean;
  readonly args: readonly Type[];
  readonly offset: number;
}

export interface Resolution {
  readonly result: Type;
  /** More than one can fit where an argument is `dyn`. */
  readonly overloads: readonly Overload[];
}

export function resolveCall(use: Use, scope: Scope, inference: Inference): Resolution {
  const declared = (OVERLOADS.get(use.name) ?? []).filter(({ isForPatches }) => scope.isPatch || !isForPatches);
  const available = declared.filter(({ since }) => hasReached(scope.minor, since));
  const overloads: Overload[] = [];
  let result: Type | undefined;
  for (const overload of available) {
    if (overload.isMethod !== use.isMethod) continue;
    const instance = instantiate(overload);
    if (!inference.fits(use.args, instance.params)) continue;
    overloads.push(overload);
    const own = inference.resolve(instance.result);
    result = !result || isSameType(result, own) ? own : DYN;
  }
  if (result) return { result, overloads };
  if (scope.minor > NEWEST_KNOWN && !isOperator(use.name)) throw new Undecided();
  const later = declared.find(
    (overload) => overload.since > scope.minor && inference.fits(use.args, instantiate(overload).params),
  );
  if (later) throw tooNew(use, `${use.name}()`, later.since, scope);
  if (declared.length === 0) throw unknownFunction(use, scope);
  throw mismatch(
    { ...use, args: use.args.map((type) => inference.resolve(type)) },
    available.length > 0 ? available : declared,
  );
}

export function tooNew(place: { readonly offset: number }, what: string, since: number, { minor }: Scope): Refusal {
  const help = `Do without it, or set kubernetes-version to 1.${since} or later if your clusters run that.`;
  return new Refusal(place, `Kubernetes 1.${minor} does not accept ${what} in a new expression`, help);
}

function unknownFunction(use: Use, { minor }: Scope): Refusal {
  const names = [...OVERLOADS].filter(([, [first]]) => first && first.since <= minor).map(([name]) => name);
  const help =
    suggestion(use.name, [...names, 'has', 'all', 'exists', 'exists_one', 'filter', 'map']) ??
    'Use a function of CEL or of the libraries that Kubernetes adds to it.';
  if (!/^(has|all|exists|exists_one|existsOne|filter|map)$/.test(use.name)) {
    return new Refusal(use, `there is no function ${quote(use.name)}`, help);
  }
  const example = use.name === 'has' ? 'has(a.b)' : `list.${use.name.replace('One', '_one')}(x, x > 0)`;
  return new Refusal(use, `${use.name}() has the wrong arguments`, `Write it as in ${example}.`);
}

function mismatch(use: Use, available: readonly Overload[]): Refusal {
  if (!isOperator(use.name)) {
    const forms = available.map(({ name, isMethod, params }) => callText(name, isMethod, params));
    const problem = `there is no function ${callText(use.name, use.isMethod, use.args)}`;
    return new Refusal(use, problem, `Call it as ${listOf(forms, 'or')}.`);
  }
  const types = use.args.map(typeText);
  if (use.name.startsWith('[')) {
    const help = 'Index a list with an int and a map with its key. Write a field of an object after a dot.';
    return new Refusal(use, `${types[0]} cannot be indexed with ${types[1]}`, help);
  }
  const [left, right] = use.name === '?:' ? types.slice(1) : types;
  const operands = right ? `${left} and ${right}` : left;
  const problem = use.name === '?:' ? `the branches of "?" are ${operands}` : `"${use.name}" does not take ${operands}`;
  return new Refusal(use, problem, operandHelp(left, right));
}

function operandHelp(left: string | undefined, right: string | undefined): string {
  if (left === right && left?.includes('object')) {
    return 'Objects at two places in a schema are of different types: compare their fields.';
  }
  if (left === 'null' || right === 'null') return 'Use a value of the same type. To test for a field, use has().';
  return 'Use values of a type that it takes, or convert with int(), double() or string().';
}

function callText(name: string, isMethod: boolean, types: readonly Type[]): string {
  const texts = types.map(typeText);
  return isMethod ? `${texts[0]}.${name}(${texts.slice(1).join(', ')})` : `${name}(${texts.join(', ')})`;
}

function isOperator(name: string): boolean {
  return name === 'in' || !/^\w/.test(name);
}
