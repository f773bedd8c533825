import { listOf, quote } from '../../model/wording.ts';
import { RESERVED_WORDS } from '../parse.ts';
import type { Identifier, Presence, Selection } from '../syntax/tree.ts';
import { escapeProperty } from '../values/escaping.ts';
import { Refusal, suggestion } from './fault.ts';
import { DYN, isUnknown, paramOf, type Type, typeNamed, typeText } from './types.ts';

/** What an expression can see. */
export interface Scope {
  readonly minor: number;
  readonly variables: ReadonlyMap<string, Type>;
  /** What to do about a variable that other expressions have, and this one lacks. */
  readonly withheld?: ReadonlyMap<string, string>;
  /** It is a mutation, which can build an `Object` or a `JSONPatch`. */
  readonly isPatch?: boolean;
  /** There are libraries that we do not list, so a call may start from any name. */
  readonly hasOtherLibraries?: boolean;
  /** `orValue` takes any two values, and gives `dyn`. */
  readonly isOrValueUntyped?: boolean;
}

/** From this release on, `self.namespace` can be written for `self.__namespace__`. */
const PLAIN_RESERVED_WORDS_SINCE = 32;

const TYPE_NAMES: ReadonlyMap<string, Type> = new Map([
  ...['bool', 'int', 'uint', 'double', 'string', 'bytes'].map((name) => [name, typeNamed(name)] as const),
  ['null_type', typeNamed('null')],
  ['list', typeNamed('list', DYN)],
  ['map', typeNamed('map', DYN, DYN)],
  ['type', typeNamed('type', DYN)],
  ['optional_type', typeNamed('optional', DYN)],
]);

export function identifierType(identifier: Identifier, { variables, withheld }: Scope): Type {
  const { name } = identifier;
  const denoted = TYPE_NAMES.get(name);
  const type = variables.get(name) ?? (denoted && typeNamed('type', denoted));
  if (type) return type;
  const names = [...variables.keys()].filter((variable) => !variable.includes('.'));
  const help =
    withheld?.get(name) ?? suggestion(name, names) ?? `Start from ${listOf(names, 'or')}, and put text in quotes.`;
  throw new Refusal(identifier, `there is no variable ${quote(name)}`, help);
}

export function fieldType(owner: Type, selection: Selection | Presence, { minor }: Scope): Type {
  const { field } = selection;
  if (owner.name === 'map') return paramOf(owner, 1);
  if (owner.name === 'dyn' || owner.name.startsWith('Object') || isUnknown(owner)) return DYN;
  if (!owner.fields) {
    const help = 'Only objects and maps have fields. A function needs brackets, as in size().';
    throw new Refusal(selection, `${typeText(owner)} has no field ${quote(field)}`, help);
  }
  const escaped = RESERVED_WORDS.includes(field) ? owner.fields.get(`__${field}__`) : undefined;
  const type = owner.fields.get(field) ?? (minor >= PLAIN_RESERVED_WORDS_SINCE ? escaped : undefined);
  if (type) return type;
  throw new Refusal(selection, `there is no field ${quote(field)}`, fieldHelp(field, [...owner.fields.keys()]));
}

function fieldHelp(field: string, names: readonly string[]): string {
  const escaped = names.find((name) => name === escapeProperty(field) || name.startsWith(`${field}__`));
  if (escaped) return `Write its escaped name, ${quote(escaped)}.`;
  const meant = suggestion(field, names);
  if (meant) return meant;
  if (names.length > 0 && names.length <= 12) return `Use a field that is declared here: ${listOf(names, 'or')}.`;
  return 'Use a field that is declared and has a type.';
}
