import { hasReached } from '../../kube/server.ts';
import { quote } from '../../model/wording.ts';
import {
  type Call,
  dottedName,
  type Element,
  type Expression,
  type Macro,
  type MessageLiteral,
  type Presence,
  type Selection,
} from '../syntax/tree.ts';
import { resolveCall, tooNew } from './calls.ts';
import { Refusal, Undecided } from './fault.ts';
import { Inference } from './inference.ts';
import { OVERLOADS, type Overload } from './overloads.ts';
import { fieldType, identifierType, type Scope } from './scope.ts';
import { BOOL, DYN, INT, isUnknown, newUnknown, paramOf, STRING, type Type, typeNamed, typeText } from './types.ts';

const TWO_VARIABLES_SINCE = 33;
const SORT_BY_SINCE = 35;

/** The server knows many types by such names. We do not list them. */
const QUALIFIED_TYPE = /^(google\.protobuf|net|kubernetes(\.authorization)?)\.[A-Z]/;
const NAMESPACE = /^(optional|sets|strings|lists|format|ip|math|cel|base64|jsonpatch)$/;
const PATCH_TYPE = /^(JSONPatch$|Object$|Object\.)/;
const PATCH_FIELDS: Scope['variables'] = new Map(
  Object.entries({ op: STRING, path: STRING, from: STRING, value: DYN }),
);

/** Gives every part of one expression its type. Throws a `Refusal` at the first fault. */
export class Checker {
  private readonly inference = new Inference();
  private readonly types = new Map<Expression, Type>();
  private readonly overloads = new Map<Expression, readonly Overload[]>();
  private readonly typeNames = new Set<Expression>();
  private scope: Scope;

  constructor(tree: Expression, scope: Scope) {
    this.scope = scope;
    this.check(tree);
  }

  typeOf(part: Expression): Type {
    return this.inference.resolve(this.types.get(part) ?? DYN, DYN);
  }

  overloadsOf(part: Expression): readonly Overload[] {
    return this.overloads.get(part) ?? [];
  }

  /** Whether an identifier is the name of a type, such as `int`, and no variable. */
  namesType(part: Expression): boolean {
    return this.typeNames.has(part);
  }

  private check(part: Expression): Type {
    const type = this.infer(part);
    this.types.set(part, type);
    return type;
  }

  private infer(part: Expression): Type {
    switch (part.node) {
      case 'literal':
        return typeNamed(part.type);
      case 'identifier':
        if (!this.scope.variables.has(part.name)) this.typeNames.add(part);
        return this.qualified(part) ?? identifierType(part, this.scope);
      case 'select':
        return this.qualified(part) ?? this.select(part);
      case 'has':
        this.select(part);
        return BOOL;
      case 'index':
        return this.apply(part, part.optional ? '[?]' : '[]', [this.check(part.operand), this.check(part.key)]);
      case 'call':
        return this.call(part);
      case 'logic':
        for (const operand of part.operands) this.condition(operand, `each side of "${part.operator}"`);
        return BOOL;
      case 'conditional':
        this.condition(part.condition, 'the condition before "?"');
        return this.apply(part, '?:', [BOOL, this.check(part.whenTrue), this.check(part.whenFalse)]);
      case 'list':
        return typeNamed('list', this.common(part.items));
      case 'map': {
        const keys = part.entries.map(({ key }) => ({ value: key, optional: false }));
        return typeNamed('map', this.common(keys), this.common(part.entries));
      }
      case 'message':
        return this.message(part);
      case 'macro':
        return this.macro(part);
    }
  }

  /** For a name that is looked up whole, dots and all. */
  private qualified(part: Expression): Type | undefined {
    const name = dottedName(part) ?? '';
    const { variables, isPatch } = this.scope;
    if (variables.has(name)) return variables.get(name);
    const namesType = QUALIFIED_TYPE.test(name) || (isPatch && PATCH_TYPE.test(name));
    if (namesType && !variables.has(name.replace(/\..*/, ''))) throw new Undecided();
    return undefined;
  }

  private select(part: Selection | Presence): Type {
    const operand = this.inference.resolve(this.check(part.operand));
    const isOptional = operand.name === 'optional';
    const owner = isOptional ? paramOf(operand) : operand;
    if (isUnknown(owner)) this.inference.fits([DYN], [owner]);
    const type = fieldType(owner.name === 'JSONPatch' ? { ...owner, fields: PATCH_FIELDS } : owner, part, this.scope);
    return isOptional || (part.node === 'select' && part.optional) ? typeNamed('optional', type) : type;
  }

  private call(part: Call): Type {
    const { target, name } = part;
    const prefix = (target && dottedName(target)) ?? '';
    const { variables, hasOtherLibraries, isOrValueUntyped } = this.scope;
    if (isOrValueUntyped && target && name === 'orValue') {
      for (const operand of [target, ...part.args]) this.check(operand);
      return DYN;
    }
    const isForeign = target?.node === 'identifier' && !variables.has(prefix) && !OVERLOADS.has(`${prefix}.${name}`);
    if (hasOtherLibraries && isForeign) throw new Undecided();
    const isQualified = NAMESPACE.test(prefix) && (OVERLOADS.has(`${prefix}.${name}`) || !variables.has(prefix));
    const fullName = isQualified ? `${prefix}.${name}` : name;
    // An unknown function is the fault, and not the variables that it was meant to bind.
    const args = OVERLOADS.has(fullName) ? part.args.map((argument) => this.check(argument)) : [];
    if (!target || isQualified) return this.apply(part, fullName, args);
    return this.apply(part, name, [this.check(target), ...args], true);
  }

  private apply(part: Expression, name: string, args: readonly Type[], isMethod: boolean = false): Type {
    const use = { name, isMethod, args, offset: part.offset };
    const { result, overloads } = resolveCall(use, this.scope, this.inference);
    this.overloads.set(part, overloads);
    return result;
  }

  private condition(part: Expression, role: string): void {
    this.expect(part, this.check(part), BOOL, role);
  }

  private expect(part: Expression, type: Type, wanted: Type, role: string): void {
    if (this.inference.fits([type], [wanted])) return;
    const problem = `${role} must be ${typeText(wanted)}, and this is ${typeText(this.inference.resolve(type))}`;
    const help = wanted === BOOL ? 'Compare it with something, or test for a field with has().' : 'Change its type.';
    throw new Refusal(part, problem, help);
  }

  private common(elements: readonly Element[]): Type {
    const [first = newUnknown(), ...rest] = elements.map((element) => this.element(element));
    return rest.reduce((earlier, next) => this.inference.join(earlier, next), first);
  }

  private element({ value, optional }: Element): Type {
    const type = this.check(value);
    if (!optional) return type;
    // Nothing is inferred here, so that optional.none() takes the type of the elements beside it.
    if (type.name === 'optional' || type.name === 'dyn') return paramOf(type);
    const problem = `a value marked with "?" must be an optional, and this is ${typeText(this.inference.resolve(type))}`;
    throw new Refusal(value, problem, 'Remove the "?", or make it an optional with ".?" or optional.of().');
  }

  private message(part: MessageLiteral): Type {
    if (QUALIFIED_TYPE.test(part.name)) throw new Undecided();
    if (!this.scope.isPatch || !PATCH_TYPE.test(part.name)) {
      const help = 'Write a map, as in {"a": 1}. Only a mutation can build an Object or a JSONPatch.';
      throw new Refusal(part, `there is no type ${quote(part.name)}`, help);
    }
    const owner = part.name === 'JSONPatch' ? { ...typeNamed(part.name), fields: PATCH_FIELDS } : DYN;
    for (const field of part.fields) {
      const { name, value } = field;
      const wanted = fieldType(owner, { node: 'has', operand: part, field: name, offset: value.offset }, this.scope);
      this.expect(value, this.element(field), wanted, name);
    }
    return typeNamed(part.name);
  }

  private macro(part: Macro): Type {
    const outer = this.scope;
    const { name, variables, filter } = part;
    if (variables.length > 1 && outer.minor < TWO_VARIABLES_SINCE) {
      throw tooNew(part, `${name}() with two variables`, TWO_VARIABLES_SINCE, outer);
    }
    if (name === 'sortBy' && !hasReached(outer.minor, SORT_BY_SINCE))
      throw tooNew(part, 'sortBy()', SORT_BY_SINCE, outer);
    const target = this.inference.resolve(this.check(part.target));
    const bound = this.boundTypes(part, target);
    const own = variables.map((variable, index) => [variable, bound[index] ?? DYN] as const);
    this.scope = { ...outer, variables: new Map([...outer.variables, ...own]) };
    if (filter) this.condition(filter, `the condition of ${name}()`);
    const body = this.check(part.body);
    this.scope = outer;
    return this.inference.resolve(this.macroResult(part, target, bound[0] ?? DYN, body));
  }

  private boundTypes(part: Macro, target: Type): readonly Type[] {
    if (part.name.startsWith('opt')) {
      const value = newUnknown();
      this.expect(part, target, typeNamed('optional', value), `the value before ${part.name}()`);
      return [this.inference.resolve(value)];
    }
    if (target.name === 'map') return target.params;
    if (target.name === 'list') return part.variables.length > 1 ? [INT, paramOf(target)] : target.params;
    if (target.name === 'dyn' || (isUnknown(target) && this.inference.fits([DYN], [target]))) return [];
    const problem = `${part.name}() needs a list or a map, and this is ${typeText(target)}`;
    throw new Refusal(part, problem, 'Call it on a list or a map.');
  }

  private macroResult(part: Macro, target: Type, variable: Type, body: Type): Type {
    switch (part.name) {
      case 'map':
      case 'transformList':
        return typeNamed('list', body);
      case 'transformMap':
        return typeNamed('map', variable, body);
      case 'transformMapEntry': {
        const result = typeNamed('map', newUnknown(), newUnknown());
        this.expect(part.body, body, result, 'the entry');
        return result;
      }
      case 'optMap':
        return typeNamed('optional', body);
      case 'optFlatMap':
        this.expect(part.body, body, typeNamed('optional', newUnknown()), 'the result of optFlatMap()');
        return body;
      case 'sortBy':
        return target;
      default:
        this.expect(part.body, body, BOOL, `the condition of ${part.name}()`);
        return part.name === 'filter' ? typeNamed('list', variable) : BOOL;
    }
  }
}
