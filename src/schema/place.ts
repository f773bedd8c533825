import type { Json } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { quote } from '../model/wording.ts';
import type { Schema } from './schema.ts';

/** A written value, its schema, and the way back to the object's root. */
export interface Place {
  readonly value: Json;
  readonly schema: Schema;
  readonly parent?: Place;
  readonly step: string | number;
}

/** Built on demand: nearly every value is valid, and nobody asks where it is. */
export function pathOf({ parent, step }: Place): Path {
  return parent ? [...pathOf(parent), step] : [];
}

/** How a message names the value: `port`, `args[2]`, or `"app" in labels`. */
export function labelOf({ parent, step }: Place): string {
  if (parent && typeof step === 'number') return `${labelOf(parent)}[${step}]`;
  return parent?.schema.type === 'map' ? `${quote(String(step))} in ${labelOf(parent)}` : String(step);
}
