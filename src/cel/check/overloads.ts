import { groupBy } from '../../model/collections.ts';
import { PATCH_SIGNATURES, SIGNATURES } from './signatures.ts';
import { newUnknown, type Type, typeNamed } from './types.ts';

export interface Overload {
  readonly name: string;
  readonly isMethod: boolean;
  /** A method's receiver comes first. */
  readonly params: readonly Type[];
  readonly result: Type;
  readonly since: number;
  readonly isForPatches: boolean;
}

const SIGNATURE = /^(?:(.+) )?([^ (]+)\((.*)\): (.+)$/;

export const OVERLOADS: ReadonlyMap<string, readonly Overload[]> = groupBy(
  [
    ...Object.entries(SIGNATURES).flatMap(([since, text]) => parseOverloads(text, Number(since), false)),
    ...parseOverloads(PATCH_SIGNATURES, 0, true),
  ],
  ({ name }) => name,
);

/** The overload with unknown types of its own in place of `A` and `B`. */
export function instantiate(overload: Overload): Overload {
  const unknowns = new Map([
    ['A', newUnknown()],
    ['B', newUnknown()],
  ]);
  const fill = ({ name, params }: Type): Type => unknowns.get(name) ?? typeNamed(name, ...params.map(fill));
  return { ...overload, params: overload.params.map(fill), result: fill(overload.result) };
}

function parseOverloads(text: string, since: number, isForPatches: boolean): Overload[] {
  return text
    .split(/\n|; /)
    .filter(Boolean)
    .map((signature) => {
      const [, receiver, name, params, output] = SIGNATURE.exec(signature) ?? [];
      const [result, ...inputs] = parseTypes(`${output} ${receiver ?? ''} ${params}`);
      if (!name || !result) throw new Error(`malformed signature: ${signature}`);
      return { name, isMethod: receiver !== undefined, params: inputs, result, since, isForPatches };
    });
}

function parseTypes(text: string): Type[] {
  const words = text.match(/\w+|[<>]/g) ?? [];
  const sequence = (): Type[] => {
    const types: Type[] = [];
    for (let word = words.shift(); word && word !== '>'; word = words.shift()) {
      const hasParams = words[0] === '<' && words.shift();
      types.push(typeNamed(word, ...(hasParams ? sequence() : [])));
    }
    return types;
  };
  return sequence();
}
