import type { Overload } from '../overloads.ts';

/** The size of a value for which the server finds no bound. */
export const UNBOUNDED = 2 ** 64;

/** A call's arguments, with a method's receiver first. Reading a size marks it as a cause of the cost. */
export interface Arguments {
  size(index: number): number;
  /** Of the items of the first argument. */
  itemSize(): number;
  smallerSize(): number;
  constant(index: number): unknown;
  typeName(index: number): string | undefined;
  itemTypeName(): string | undefined;
}

export interface Price {
  readonly cost: number;
  /** Of the result, where the server knows it. */
  readonly size?: number;
}

const CHEAP_EQUALITY_SINCE = 32;
const QUANTITY_PRICED_SINCE = 30;
const CHEAP_TO_COMPARE = /^(IP|CIDR|Quantity|Semver|URL|Format)$/;

/** What the server charges for a call, not counting its arguments. Where we do not know, it is the least: 1. */
export function priceOf({ name, params, isMethod }: Overload, args: Arguments, minor: number): Price {
  const [first, second] = params.map((param) => param.name);
  const isText = first === 'string' || first === 'bytes';
  switch (name) {
    case '==':
    case '!=': {
      const isCheap = name === '==' && minor >= CHEAP_EQUALITY_SINCE && CHEAP_TO_COMPARE.test(args.typeName(0) ?? '');
      return { cost: isCheap ? 1 : scan(args.smallerSize()) };
    }
    case '<':
    case '<=':
    case '>':
    case '>=':
      return { cost: isText ? scan(args.smallerSize()) : 1 };
    case '+': {
      if (!isText && first !== 'list') return { cost: 1 };
      const size = args.size(0) + args.size(1);
      return { cost: isText ? scan(size) : 1, size };
    }
    case 'in':
      return { cost: second === 'list' ? args.size(1) : 1 };
    case 'isSorted':
    case 'sum':
    case 'min':
    case 'max':
    case 'indexOf':
    case 'lastIndexOf': {
      const item = args.itemTypeName();
      if (!item) return { cost: scan(args.size(0)) };
      return { cost: args.size(0) * (1 + (item === 'string' || item === 'bytes' ? scan(args.itemSize()) : 0)) };
    }
    case 'sets.contains':
    case 'sets.intersects':
      return { cost: args.size(0) * args.size(1) + 1 };
    case 'sets.equivalent':
      return { cost: 2 * args.size(0) * args.size(1) + 1 };
    case 'join': {
      const items = args.itemTypeName() ? args.size(0) * args.itemSize() : 0;
      const size = items + (second ? args.size(1) * Math.max(0, args.size(0) - 1) : 0);
      return { cost: scan(size), size };
    }
    case 'containsIP':
    case 'containsCIDR':
      return { cost: (name === 'containsIP' ? 4 : 7) + (second === 'string' ? scan(args.size(1)) : 0) };
    case 'matches':
      return isMethod ? textPrice(name, args) : { cost: 1 };
    case 'quantity':
    case 'isQuantity':
      return { cost: minor >= QUANTITY_PRICED_SINCE ? scan(args.size(0)) : 1 };
    case 'validate':
      return { cost: scan(args.size(1)) * 32 };
    case 'string':
      return first === 'bytes' ? scanned(args.size(0), 1) : { cost: 1 };
    default:
      return first === 'string' ? textPrice(name, args) : { cost: 1 };
  }
}

function textPrice(name: string, args: Arguments): Price {
  switch (name) {
    case 'startsWith':
    case 'endsWith':
      return { cost: scan(args.size(1)) };
    case 'contains':
      return { cost: scan(args.size(0)) * scan(args.size(1)) };
    case 'matches':
    case 'find':
    case 'findAll':
      return {
        cost: scan(args.size(0) + 1) * Math.ceil(args.size(1) / 4),
        ...(name !== 'matches' && { size: args.size(0) }),
      };
    case 'split': {
      const limit = args.constant(2);
      return {
        cost: scan(2 * args.size(0)),
        size: typeof limit === 'bigint' ? Number(BigInt.asUintN(64, limit)) : args.size(0),
      };
    }
    case 'replace':
      return { cost: scan(2 * args.size(0)), size: replacedSize(args) };
    case 'bytes':
      return scanned(args.size(0), 4);
    case 'strings.quote':
      return { cost: scan(args.size(0)), size: 2 * args.size(0) + 2 };
    case 'ip.isCanonical':
      return { cost: scan(2 * args.size(0)) };
    default:
      if (/^(url|lowerAscii|upperAscii|substring|trim)$/.test(name)) return scanned(args.size(0), 1);
      return { cost: /^(format|ip|isIP|cidr|isCIDR|semver|isSemver)$/.test(name) ? scan(args.size(0)) : 1 };
  }
}

function replacedSize(args: Arguments): number {
  const [whole, old, replacement] = [args.size(0), args.size(1), args.size(2)];
  if (old === 0) return (whole + 1) * replacement + whole;
  return replacement <= old ? whole : Math.ceil(whole / old) * replacement;
}

function scanned(size: number, growth: number): Price {
  return { cost: scan(size), size: size * growth };
}

/** The cost of reading so many bytes. */
function scan(bytes: number): number {
  return Math.ceil(bytes * 0.1);
}
