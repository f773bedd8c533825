/** A static type. Two objects are of one type only if they are the same `Type`: equal fields are not enough. */
export interface Type {
  readonly name: string;
  readonly params: readonly Type[];
  /** Only objects have fields. */
  readonly fields?: ReadonlyMap<string, Type>;
}

export function typeNamed(name: string, ...params: readonly Type[]): Type {
  return { name, params };
}

export function objectOf(name: string, fields: Readonly<Record<string, Type>>): Type {
  return { name, params: [], fields: new Map(Object.entries(fields)) };
}

export const BOOL: Type = typeNamed('bool');
export const INT: Type = typeNamed('int');
export const STRING: Type = typeNamed('string');
export const NULL: Type = typeNamed('null');
/** Known only when the expression runs. */
export const DYN: Type = typeNamed('dyn');

/** A type that is still to be inferred, such as that of the items of `[]`. */
export function newUnknown(): Type {
  return typeNamed('?');
}

export function isUnknown({ name }: Type): boolean {
  return name === '?';
}

export function paramOf({ params }: Type, index: number = 0): Type {
  return params[index] ?? DYN;
}

export function isSameType(left: Type, right: Type): boolean {
  if (left === right) return true;
  if (left.name !== right.name || left.fields || isUnknown(left)) return false;
  return left.params.every((param, index) => isSameType(param, paramOf(right, index)));
}

export function typeText({ name, params }: Type): string {
  if (name === '?') return 'dyn';
  return params.length > 0 ? `${name}(${params.map(typeText).join(', ')})` : name;
}
