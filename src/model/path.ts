import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue, setOwnValue } from './json.ts';

/** A path is a list and not a string, because label keys contain dots. */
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

/** Every prefix of a path, from its first step to all of it. */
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

/** Copies `previous` with the values that `next` has at these paths, so that a comparison finds no difference there. */
export function withValuesFrom(previous: JsonObject, next: JsonObject, paths: readonly Path[]): JsonObject {
  const places = new Set(paths.map(formatPath));
  const ways = new Set(paths.flatMap((path) => path.map((_, depth) => formatPath(path.slice(0, depth)))));
  const level = (before: Json | undefined, after: Json | undefined, path: Path): Json | undefined => {
    const place = formatPath(path);
    if (places.has(place)) return after;
    if (!ways.has(place)) return before;
    if (isJsonArray(before) && isJsonArray(after)) {
      return before.map((item, index) => level(item, after[index], [...path, index]) ?? item);
    }
    if (!isJsonObject(before) || !isJsonObject(after)) return before;
    const copy: Record<string, Json> = {};
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const member = level(ownValue(before, key), ownValue(after, key), [...path, key]);
      if (member !== undefined) setOwnValue(copy, key, member);
    }
    return copy;
  };
  const result = level(previous, next, []);
  return isJsonObject(result) ? result : previous;
}

/** The values at a path, with any index in place of each of its own, since an item may have moved. */
export function valuesInAnyItem(root: Json, path: Path): Json[] {
  return path.reduce<Json[]>(
    (values, step) =>
      values.flatMap((value) => {
        if (typeof step === 'number') return isJsonArray(value) ? value : [];
        const member = memberAt(value, step);
        return member === undefined ? [] : [member];
      }),
    [root],
  );
}

/** A copy with another value at a path that it has. */
export function withValueAt(root: JsonObject, path: Path, value: Json): JsonObject {
  const replace = (parent: Json | undefined, [step, ...rest]: Path): Json => {
    if (step === undefined) return value;
    if (isJsonArray(parent)) return parent.with(Number(step), replace(parent[Number(step)], rest));
    return isJsonObject(parent) ? { ...parent, [step]: replace(parent[step], rest) } : (parent ?? null);
  };
  const copy = replace(root, path);
  return isJsonObject(copy) ? copy : root;
}

/** Empty where the member is absent or no list. */
export function listAt(parent: Json, step: string | number): readonly Json[] {
  const list = memberAt(parent, step);
  return isJsonArray(list) ? list : [];
}

/** Empty where the value is absent or no string. */
export function stringAt(root: Json | undefined, ...path: Path): string {
  const value = valueAt(root ?? null, path);
  return typeof value === 'string' ? value : '';
}
