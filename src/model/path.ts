import { isJsonArray, isJsonObject, type Json, ownValue } from './json.ts';

/** Joined only for display, because label keys contain dots. */
export type Path = readonly (string | number)[];

const BARE_KEY = /^[A-Za-z_$][\w$-]*$/;

/** `spec.ports[1].name`, or `metadata.labels["app.kubernetes.io/name"]`. */
export function formatPath(path: Path): string {
  let text = '';
  for (const step of path) {
    if (typeof step === 'number') text += `[${step}]`;
    else if (!BARE_KEY.test(step)) text += `[${JSON.stringify(step)}]`;
    else text += text ? `.${step}` : step;
  }
  return text;
}

export function valueAt(root: Json, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(memberAt, root);
}

export function memberAt(value: Json | undefined, step: string | number): Json | undefined {
  if (typeof step === 'number') return isJsonArray(value) ? value[step] : undefined;
  return isJsonObject(value) ? ownValue(value, step) : undefined;
}

/** The way down to a path: its first step, its first two, and so on to all of it. */
export function prefixesOf(path: Path): Path[] {
  return path.map((_, depth) => path.slice(0, depth + 1));
}

/** Whether a path is `prefix` or lies below it. */
export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((step, depth) => step === path[depth]);
}

/** The key that one step of a JSON pointer names. */
export function pointerStep(written: string): string {
  return written.replaceAll('~1', '/').replaceAll('~0', '~');
}
