import { remembered } from './collections.ts';
import type { Field } from './field.ts';
import type { Json } from './json.ts';
import { formatPath, type Path, startsWith, valueAt } from './path.ts';
import type { Resource, UnknownValue } from './resource.ts';

/**
 * Flux's and envsubst's `${NAME}` with any operator, and mlp's `{{NAME}}`. It also matches `$$`, which is no
 * placeholder, so that what follows an escape is passed over.
 */
export const PLACEHOLDER_OR_ESCAPE: RegExp =
  /\$\$|\$\{#?[A-Za-z_]\w*(?:[:=+?#%/^,-](?:[^{}\n]|\{[^{}\n]*\})*)?\}|\{\{[A-Z0-9_]+\}\}/g;

const unknownPlaces = new WeakMap<readonly UnknownValue[], ReadonlySet<string>>();

export function mayHoldPlaceholder(text: string): boolean {
  return text.includes('${') || text.includes('{{');
}

export function placeholdersIn(text: string): string[] {
  return mayHoldPlaceholder(text) ? (text.match(PLACEHOLDER_OR_ESCAPE) ?? []).filter((found) => found !== '$$') : [];
}

/** The text around the placeholders, which stays whatever they hold. Without a placeholder, that is one piece. */
function fixedPiecesOf(text: string): string[] {
  return text.split(PLACEHOLDER_OR_ESCAPE).map((piece) => piece.trim());
}

/** Whether a value is nothing but placeholders. Empty variables then leave a null, which unsets a field. */
export function mayBecomeNull(value: Json | undefined): boolean {
  return typeof value === 'string' && fixedPiecesOf(value).every((piece) => piece === '');
}

/** Whether two texts differ whatever their placeholders hold: `web:${TAG}` is never `api:1`. */
export function areSurelyDifferent(one: string, other: string): boolean {
  const [few = [], many = []] = [one, other].map(fixedPiecesOf).sort((left, right) => left.length - right.length);
  if (many.length === 1) return one !== other;
  const [start = '', end = '', otherStart = '', otherEnd = ''] = [few[0], few.at(-1), many[0], many.at(-1)];
  if (few.length === 1)
    return !start.startsWith(otherStart) || !end.endsWith(otherEnd) || !many.every((piece) => start.includes(piece));
  const mayStartAlike = start.startsWith(otherStart) || otherStart.startsWith(start);
  return !mayStartAlike || !(end.endsWith(otherEnd) || otherEnd.endsWith(end));
}

export function variableOf(placeholder: string): string {
  return /\w+/.exec(placeholder)?.[0] ?? '';
}

/** What must still be filled in or decrypted before the object is applied. */
export function unresolvedIn({ unknowns = [] }: Resource): { placeholders: boolean; ciphertext: boolean } {
  return {
    placeholders: unknowns.some(({ type }) => type === 'placeholder'),
    ciphertext: unknowns.some(({ type }) => type === 'ciphertext'),
  };
}

/** Whether a field is, holds or lies in a placeholder or ciphertext. */
export function isUnknown(field: Field<unknown>): boolean {
  return !!field.resource.unknowns?.some(({ path }) => startsWith(path, field.path) || startsWith(field.path, path));
}

/** Whether the value at a path is only known at deployment. */
export function isUnknownAt({ unknowns }: Resource, path: Path): boolean {
  if (!unknowns) return false;
  const places = remembered(
    unknownPlaces,
    unknowns,
    () => new Set(unknowns.flatMap((one) => (one.isKey ? [] : formatPath(one.path)))),
  );
  return places.has(formatPath(path));
}

/** The notice for a variable that has no value. It omits the placeholder's default, which may be a Secret's value. */
export function placeholderNotice(placeholder: string): { message: string; help: string } {
  const name = variableOf(placeholder);
  return {
    message: `the variable ${name} has no value, so what depends on it here was not checked`,
    help: `To have it checked, give ${name} a value under variables in the config file.`,
  };
}

/** Whether an object tells Flux to leave its `${VAR}` placeholders as they are. */
export function isSubstitutionDisabled(object: Json): boolean {
  const key = 'kustomize.toolkit.fluxcd.io/substitute';
  return ['annotations', 'labels'].some((map) => valueAt(object, ['metadata', map, key]) === 'disabled');
}
