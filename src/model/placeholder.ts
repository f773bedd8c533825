import { remembered } from './maps.ts';
import { formatPath, type Path } from './path.ts';
import type { Resource, Unknown } from './resource.ts';

/**
 * Flux's and envsubst's `${NAME}` with any operator, and mlp's `{{NAME}}`. It also matches `$$`, which is no
 * placeholder, so that what follows an escape is passed over.
 */
export const PLACEHOLDER_OR_ESCAPE: RegExp =
  /\$\$|\$\{#?[A-Za-z_]\w*(?:[:=+?#%/^,-](?:[^{}\n]|\{[^{}\n]*\})*)?\}|\{\{[A-Z0-9_]+\}\}/g;

export function mayHoldPlaceholder(text: string): boolean {
  return text.includes('${') || text.includes('{{');
}

export function placeholdersIn(text: string): string[] {
  return mayHoldPlaceholder(text) ? (text.match(PLACEHOLDER_OR_ESCAPE) ?? []).filter((found) => found !== '$$') : [];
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

const unknownPlaces = new WeakMap<readonly Unknown[], ReadonlySet<string>>();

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

/** The words of the notice. A default is left out of them, since it may be a Secret's value. */
export function unresolvedWording(placeholder: string): { message: string; help: string } {
  const name = variableOf(placeholder);
  return {
    message: `the variable ${name} has no value, so what depends on it here was not checked`,
    help: `To have it checked, give ${name} a value under variables in the config file.`,
  };
}
