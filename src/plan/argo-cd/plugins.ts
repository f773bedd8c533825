import { isJsonArray, isJsonObject, type Json, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { workspaceFiles } from '../../trees/search.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RepositoryView } from '../repository.ts';

/** Teams define such a plugin only to give Kustomize a flag. */
const ONLY_KUSTOMIZE = /^(?:(?:\/bin\/)?(?:ba)?sh -c )?kustomize build(?: --enable-helm| \.)*$/;

/** Whether the repository defines a plugin of this name, and all that the plugin does is `kustomize build`. */
export function onlyRunsKustomize(name: string, { tree, context }: RepositoryView): boolean {
  const plugins = workspaceFiles(tree, context.exclude)
    .filter((file) => [name, 'generate'].every((word) => tree.peek(file)?.includes(word)))
    .flatMap((file) => tree.documentsOf(file).flatMap(({ value }) => pluginsIn(value, name)));
  return (
    plugins.length > 0 && plugins.every((spec) => !valueAt(spec, ['init']) && ONLY_KUSTOMIZE.test(commandOf(spec)))
  );
}

/** A plugin is a ConfigManagementPlugin, which a ConfigMap may hold as text, or an entry in the values of Argo CD's chart. */
function pluginsIn(value: Json | undefined, name: string): Json[] {
  if (typeof value === 'string')
    return /^kind: *ConfigManagementPlugin/m.test(value)
      ? readDocuments('', value).flatMap((one) => pluginsIn(one.value, name))
      : [];
  if (isJsonArray(value)) return value.flatMap((item) => pluginsIn(item, name));
  if (!isJsonObject(value)) return [];
  const spec = valueAt(value, ['metadata', 'name']) === name ? value.spec : valueAt(value, [name]);
  return spec && valueAt(spec, ['generate'])
    ? [spec]
    : Object.values(value).flatMap((member) => pluginsIn(member, name));
}

function commandOf(spec: Json): string {
  const words = ['command', 'args'].flatMap((key) => valueAt(spec, ['generate', key]) ?? []);
  return words.map(scalarText).join(' ').trim();
}
