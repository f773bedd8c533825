import { isJsonObject, type JsonObject, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { Package } from '../packages/package.ts';
import { componentsOf, filesOf } from './components.ts';
import type { Built } from './delivery.ts';
import { type Setting, withoutEmpty } from './setting.ts';
import type { Tree } from './tree.ts';

/** `[OLD=]NAME[:TAG][@DIGEST]`. A colon before the last slash starts a registry's port. */
const IMAGE = /^(?:([^=]+)=)?([^@]*?)(?::([^:/@]+))?(?:@(.+))?$/;

export function argoKustomization(options: Setting, own: Package, tree: Tree): Built {
  const components = componentsOf(options, own.directory, tree);
  const patches = options.at('patches').items;
  const patchFiles = patches.flatMap((patch) => {
    const at = patch.at('path');
    return at.text ? tree.require(own.directory, `./${at.text}`, at) : [];
  });
  const pairs = options.at('commonLabels').object;
  const annotations = options.at('commonAnnotations').object;
  const includeSelectors = !options.at('labelWithoutSelector').isTrue;
  const fields = withoutEmpty({
    namePrefix: options.at('namePrefix').text,
    nameSuffix: options.at('nameSuffix').text,
    components: components.paths,
    images: options.at('images').texts.map(imageOf),
    replicas: options.at('replicas').items.flatMap((one) => {
      const count = Number(scalarText(one.at('count').value) || Number.NaN);
      return Number.isInteger(count) ? { ...one.pick('name'), count } : [];
    }),
    patches: patches.map((patch) => {
      const path = patch.at('path').text;
      return { ...patch.pick('patch', 'target', 'options'), ...(path && { path: `./${path}` }) };
    }),
    labels: pairs && [{ pairs, includeSelectors, includeTemplates: options.at('labelIncludeTemplates').isTrue }],
    commonAnnotations: annotations && { ...annotationsOf(own, tree), ...annotations },
  });
  const packages = [own, ...components.packages];
  const files = [...filesOf(packages), ...patchFiles];
  const build = {
    type: 'kustomize',
    of: { ...own, files },
    namespace: options.at('namespace').text,
    fields: Object.keys(fields).length > 0 ? fields : undefined,
  } as const;
  const inline = [
    ...Object.keys(fields).map((key) => ({ under: [key], at: options.at(key === 'labels' ? 'commonLabels' : key) })),
    ...(pairs ? [{ under: ['labels', 0, 'pairs'], at: options.at('commonLabels') }] : []),
    ...(build.namespace ? [{ under: ['namespace'], at: options.at('namespace') }] : []),
  ];
  return { build, inline, files, replaces: [...packages.map(({ file }) => file), ...patchFiles] };
}

function imageOf(text: string): JsonObject {
  const [, old, name, newTag, digest] = IMAGE.exec(text) ?? [];
  return withoutEmpty({ name: old ?? name, newName: old && name, newTag, digest });
}

function annotationsOf({ file }: Package, { reader }: Tree): JsonObject {
  const own = valueAt(reader.documentsOf(file)[0]?.value ?? null, ['commonAnnotations']);
  return isJsonObject(own) ? own : {};
}
