/** In the order that kustomize tries them. */
export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** Kustomize's generators write hexadecimal digits, less those that could spell a word. */
export const NAME_HASH: RegExp = /-[245-9bcdfghkmt]{10}$/;

export function isKustomizationName(file: string): boolean {
  return KUSTOMIZATION_NAMES.includes(file.slice(file.lastIndexOf('/') + 1));
}

/** An item of a generator's `files` is `KEY=PATH`, or a path whose last part is the key. */
export function keyedFile(source: string): { readonly key: string; readonly path: string } {
  const equals = source.indexOf('=');
  const key = equals === -1 ? source.slice(source.lastIndexOf('/') + 1) : source.slice(0, equals);
  return { key, path: source.slice(equals + 1) };
}

/** A generated object's name as the user writes it: Kustomize adds the hash. */
export function withoutHash(name: string): string {
  return name.replace(NAME_HASH, '');
}

/** The annotation of an object that is only input for a tool, and is never applied. */
export const LOCAL_CONFIG = 'config.kubernetes.io/local-config';
