import type { SchemaType } from '../schema-types.ts';

/**
 * The way from `self` to a value, by which the server finds its bound. The server's routes are Go slices, so a step
 * can overwrite that of another route with the same start. That changes its verdicts, and so we do the same.
 */
export interface CostRoute {
  readonly steps: string[];
  readonly length: number;
}

export const ITEMS = '@items';
export const KEYS = '@keys';
export const VALUES = '@values';

export function extend(route: CostRoute | undefined, step: string): CostRoute {
  const { steps = [], length = 0 } = route ?? {};
  const isFull = (length & (length - 1)) === 0;
  const next = isFull ? steps.slice(0, length) : steps;
  next[length] = step;
  return { steps: next, length: length + 1 };
}

/** The first step is taken for `self`, whatever it is. */
export function follow({ steps, length }: CostRoute, self: SchemaType): SchemaType | undefined {
  return steps.slice(1, length).reduce<SchemaType | undefined>((type, step) => {
    if (step === KEYS) return type?.name === 'map' ? type.params[0] : undefined;
    return step === ITEMS || step === VALUES ? type?.params.at(-1) : type?.fields?.get(step);
  }, self);
}

/** `self.ports[*].name`. */
export function routeText({ steps, length }: CostRoute): string {
  const rest = steps.slice(1, length).map((step) => (step.startsWith('@') ? '[*]' : `.${step}`));
  return `self${rest.join('')}`;
}
