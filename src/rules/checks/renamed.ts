import type { Placed } from '../../kube/cluster-objects.ts';

export const RENAMED_HELP =
  'Kustomize adds no namePrefix or nameSuffix to this field. List it under nameReference in a file of configurations, or patch it.';

/** Whether `name` is that of `meant` but for a prefix or suffix, which `user` has too and got from the same build. */
export function isRenamedByKustomize(name: string, meant: Placed, user: Placed): boolean {
  if (meant.holder !== user.holder || user.holder.target.type !== 'kustomize') return false;
  const [whole, own] = [meant.field.resource.id.name, user.field.resource.id.name];
  const start = `-${whole}-`.indexOf(`-${name}-`);
  if (start < 0 || whole === name) return false;
  const [prefix, suffix] = [whole.slice(0, start), whole.slice(start + name.length)];
  return own.startsWith(prefix) && own.endsWith(suffix);
}
