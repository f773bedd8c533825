import { Duration, List, Mapping, Optional, Timestamp, Uint, type Value } from '../values/value.ts';

/** One form of a function or an operator. It is chosen by the values of its arguments. */
export interface Overload {
  readonly name: string;
  /** A method's target is its first argument. */
  readonly isMethod: boolean;
  accepts(args: readonly Value[]): boolean;
  run(args: readonly Value[]): Value;
}

export type Parameter<T extends Value> = (value: Value) => value is T;
type Parameters<A extends readonly Value[]> = { readonly [I in keyof A]: Parameter<A[I]> };

export function instanceOf<T extends Value>(type: abstract new (...args: never[]) => T): Parameter<T> {
  return (value): value is T => value instanceof type;
}

export const ANY: Parameter<Value> = (value): value is Value => value !== undefined;
export const BOOL: Parameter<boolean> = (value) => typeof value === 'boolean';
export const INT: Parameter<bigint> = (value) => typeof value === 'bigint';
export const DOUBLE: Parameter<number> = (value) => typeof value === 'number';
export const STRING: Parameter<string> = (value) => typeof value === 'string';
export const BYTES: Parameter<Uint8Array> = (value) => value instanceof Uint8Array;
export const UINT: Parameter<Uint> = instanceOf(Uint);
export const DURATION: Parameter<Duration> = instanceOf(Duration);
export const TIMESTAMP: Parameter<Timestamp> = instanceOf(Timestamp);
export const OPTIONAL: Parameter<Optional> = instanceOf(Optional);
export const LIST: Parameter<List> = instanceOf(List);
export const MAP: Parameter<Mapping> = instanceOf(Mapping);

export function global<A extends Value[]>(
  name: string,
  parameters: Parameters<[...A]>,
  run: (...args: NoInfer<A>) => Value,
): Overload {
  const tests: readonly ((value: Value) => boolean)[] = parameters;
  return {
    name,
    isMethod: false,
    accepts: (args) => args.length === tests.length && args.every((arg, index) => tests[index]?.(arg)),
    run: (args) => run(...(args as A)),
  };
}

export function method<A extends Value[]>(
  name: string,
  parameters: Parameters<[...A]>,
  run: (...args: NoInfer<A>) => Value,
): Overload {
  return { ...global(name, parameters, run), isMethod: true };
}
