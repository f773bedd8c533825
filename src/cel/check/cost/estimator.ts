import { type Call, childrenOf, type Expression, type Index, type Macro, type MacroName } from '../../syntax/tree.ts';
import type { Checker } from '../checker.ts';
import type { SchemaType } from '../schema-types.ts';
import { paramOf, type Type } from '../types.ts';
import { boundOf } from './bounds.ts';
import { type Arguments, priceOf, UNBOUNDED } from './prices.ts';
import { type CostRoute, extend, follow, ITEMS, KEYS, routeText, VALUES } from './routes.ts';

interface Estimate {
  readonly part: Expression;
  readonly cost: number;
  readonly route?: CostRoute;
  /** Where it does not come from the route. */
  readonly size?: Size;
}

interface Size {
  readonly most: number;
  /** The bound that is missing: `maxItems on self.ports`. */
  readonly lacks?: string;
}

/** The route of each variable of the macros around. */
type MacroVariables = ReadonlyMap<string, () => CostRoute | undefined>;

/** What the server's loop for a macro costs once, and in each round beside the body. */
const OVERHEADS: Readonly<Partial<Record<MacroName, readonly [once: number, each: number]>>> = {
  all: [1, 3],
  exists: [1, 4],
  exists_one: [2, 2],
  existsOne: [2, 2],
  filter: [11, 13],
  transformMap: [31, 3],
  transformMapEntry: [31, 2],
};
const LIST_OVERHEAD: readonly [number, number] = [11, 12];
/** From this release on, sizes and the routes of variables are taken once, and literals know their items' sizes. */
const EAGER_SINCE = 33;

/** The server's estimate of the worst case of one expression. Where we cannot follow it, ours is lower. */
export class Estimator {
  /** The bounds that the cost depends on and that the schema lacks. */
  readonly lacking = new Set<string>();
  /** The cost depends on a computed value for which the server knows no bound. */
  hasUnboundedValue = false;
  private readonly checker: Checker;
  private readonly self: SchemaType;
  private readonly minor: number;

  constructor(checker: Checker, self: SchemaType, minor: number) {
    this.checker = checker;
    this.self = self;
    this.minor = minor;
  }

  costOf(tree: Expression): number {
    return this.estimate(tree, new Map()).cost;
  }

  private estimate(part: Expression, variables: MacroVariables): Estimate {
    const costs = (parts: readonly Expression[]): number =>
      total(parts.map((child) => this.estimate(child, variables)));
    switch (part.node) {
      case 'literal': {
        const { value } = part;
        return {
          part,
          cost: 0,
          size: { most: typeof value === 'string' || value instanceof Uint8Array ? [...value].length : 1 },
        };
      }
      case 'identifier':
        return { part, cost: 1, route: (variables.get(part.name) ?? (() => extend(undefined, part.name)))() };
      case 'select': {
        const { cost, route } = this.estimate(part.operand, variables);
        if (part.optional) return { part, cost: cost + 1 };
        const { name } = this.checker.typeOf(part.operand);
        return { part, cost: cost + (name === 'map' || name === 'object' ? 1 : 0), route: extend(route, part.field) };
      }
      case 'list':
        return { part, cost: 10 + costs(childrenOf(part)), size: { most: part.items.length } };
      case 'map':
        return { part, cost: 30 + costs(childrenOf(part)), size: { most: part.entries.length } };
      case 'has':
      case 'logic':
      case 'message':
        return { part, cost: costs(childrenOf(part)) };
      case 'conditional': {
        const condition = costs([part.condition]);
        const [yes, no] = [this.operand(part.whenTrue, variables), this.operand(part.whenFalse, variables)];
        const [left, right] = [this.sizeOf(yes), this.sizeOf(no)];
        return { part, cost: condition + Math.max(yes.cost, no.cost), size: left.most > right.most ? left : right };
      }
      case 'index':
        return this.index(part, variables);
      case 'call':
        return this.call(part, variables);
      case 'macro':
        return part.name.startsWith('opt') ? this.optionalMacro(part, variables) : this.loop(part, variables);
    }
  }

  private operand(part: Expression, variables: MacroVariables): Estimate {
    return this.settled(this.estimate(part, variables));
  }

  private settled(estimate: Estimate): Estimate {
    return this.minor < EAGER_SINCE ? estimate : { ...estimate, size: this.sizeOf(estimate) };
  }

  private index(part: Index, variables: MacroVariables): Estimate {
    const operand = this.operand(part.operand, variables);
    const cost = operand.cost + this.estimate(part.key, variables).cost + 1;
    const { name } = this.checker.typeOf(part.operand);
    if (part.optional || name === 'optional') return { part, cost };
    const route = extend(operand.route, name === 'list' ? ITEMS : VALUES);
    // We do not track the sizes of the items of a computed list, and so take the least.
    const isComputed = this.minor >= EAGER_SINCE && !operand.route;
    return this.settled({ part, cost, route, ...(isComputed && { size: { most: 0 } }) });
  }

  private call(part: Call, variables: MacroVariables): Estimate {
    const overloads = this.checker.overloadsOf(part);
    const given = part.args.map((argument) => this.operand(argument, variables));
    const operands = part.target && overloads[0]?.isMethod ? [this.operand(part.target, variables), ...given] : given;
    const prices = overloads.map((overload) => priceOf(overload, this.argumentsOf(operands), this.minor));
    const cost = total(operands) + Math.max(...prices.map((price) => price.cost));
    if (part.name === 'dyn' && this.minor >= EAGER_SINCE) return { part, cost, size: given[0]?.size };
    const sizes = prices.flatMap(({ size }) => size ?? []);
    return { part, cost, ...(sizes.length > 0 && { size: { most: Math.min(UNBOUNDED, Math.max(...sizes)) } }) };
  }

  private argumentsOf(operands: readonly Estimate[]): Arguments {
    const sizeAt = (index: number): Size => (operands[index] ? this.sizeOf(operands[index]) : { most: 0 });
    const typeAt = (index: number): Type | undefined => operands[index] && this.checker.typeOf(operands[index].part);
    const route = operands[0]?.route;
    return {
      size: (index) => this.read(sizeAt(index)),
      smallerSize: () => this.read(sizeAt(sizeAt(0).most <= sizeAt(1).most ? 0 : 1)),
      itemSize: () =>
        this.read((route && this.boundAt(extend({ ...route, steps: [...route.steps] }, ITEMS))) ?? { most: UNBOUNDED }),
      constant: (index) => {
        const part = operands[index]?.part;
        return part?.node === 'literal' ? part.value : undefined;
      },
      typeName: (index) => typeAt(index)?.name,
      itemTypeName: () => typeAt(0)?.params[0]?.name,
    };
  }

  private loop(part: Macro, outer: MacroVariables): Estimate {
    const range = this.estimate(part.target, outer);
    const { name } = this.checker.typeOf(part.target);
    const pair = name === 'list' ? ['@indices', ITEMS] : [KEYS, VALUES];
    const steps = part.variables.length > 1 ? pair : [name === 'list' ? ITEMS : KEYS];
    const variables = new Map(outer);
    for (const [index, variable] of part.variables.entries()) {
      const routeOf = (): CostRoute => extend(range.route, steps[index] ?? KEYS);
      const once = this.minor >= EAGER_SINCE ? routeOf() : undefined;
      variables.set(variable, () => once ?? (name === 'dyn' ? undefined : routeOf()));
    }
    const body = total(
      childrenOf(part)
        .slice(1)
        .map((child) => this.estimate(child, variables)),
    );
    const [once, each] = OVERHEADS[part.name] ?? LIST_OVERHEAD;
    const most = this.read(this.sizeOf(range));
    const givesBool = this.minor >= EAGER_SINCE && this.checker.typeOf(part).name === 'bool';
    return {
      part,
      cost: Math.min(UNBOUNDED, range.cost + once + most * (each + body)),
      size: { most: givesBool ? 1 : most },
    };
  }

  private optionalMacro(part: Macro, outer: MacroVariables): Estimate {
    const [variable = ''] = part.variables;
    const variables = new Map(outer).set(variable, () =>
      this.minor < EAGER_SINCE ? extend(undefined, variable) : undefined,
    );
    const overhead = part.name === 'optMap' ? 13 : 12;
    return {
      part,
      cost: 2 * this.estimate(part.target, outer).cost + overhead + this.estimate(part.body, variables).cost,
    };
  }

  private sizeOf({ part, route, size }: Estimate): Size {
    return (
      size ??
      (route && this.boundAt(route)) ?? { most: isScalar(this.checker.typeOf(part), this.minor) ? 1 : UNBOUNDED }
    );
  }

  private boundAt(route: CostRoute): Size | undefined {
    const type = follow(route, this.self);
    if (!type) return undefined;
    const { most, lacks } = boundOf(type, this.minor);
    return { most, lacks: lacks && `${lacks} on ${routeText(route)}` };
  }

  private read({ most, lacks }: Size): number {
    if (lacks) this.lacking.add(lacks);
    if (most >= UNBOUNDED) this.hasUnboundedValue = true;
    return most;
  }
}

function total(estimates: readonly Estimate[]): number {
  return estimates.reduce((sum, { cost }) => sum + cost, 0);
}

function isScalar(type: Type, minor: number): boolean {
  if (type.name === 'optional') return minor >= EAGER_SINCE && isScalar(paramOf(type), minor);
  return /^(bool|int|uint|double|duration|timestamp)$/.test(type.name);
}
