import type { PodTemplateSpec, VolumeProjection } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { podTemplates } from '../../selectors.ts';

type FileList = Field<{ readonly items?: readonly { readonly path?: string }[] }>;

/** A place in a volume, with the first path that reached it. */
interface VolumeEntry {
  readonly path: Field<string>;
  readonly isFile: boolean;
  readonly children: Map<string, VolumeEntry>;
}

export const overlappingPaths: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/overlapping-paths',
  severity: 'warning',
  summary: 'Two files of a volume have the same path, or one lies under the other.',
  details: `This concerns the \`items\` of ConfigMap, Secret and downward API volumes, and the sources of a projected volume. Of two
files with one path, the later replaces the earlier. If one file's path is another's directory, the volume cannot be mounted.`,
  upstream: 'kubernetes: pkg/api/pod, GetWarningsForPod',
  on: podTemplates(),
  check(template, context): void {
    for (const volume of template.at('spec').at('volumes').items()) {
      for (const source of [volume.at('configMap'), volume.at('secret'), volume.at('downwardAPI')])
        checkOverlaps(pathsOf(source), context);
      checkOverlaps(volume.at('projected').at('sources').items().flatMap(projectedPaths), context);
    }
  },
});

function pathsOf(source: FileList): Field<string>[] {
  const items = source.at('items').items();
  return items.map((item) => item.at('path'));
}

function projectedPaths(source: Field<VolumeProjection>): Field<string>[] {
  const lists = [source.at('configMap'), source.at('secret'), source.at('downwardAPI')];
  return [...lists.flatMap(pathsOf), source.at('serviceAccountToken').at('path')];
}

function checkOverlaps(paths: readonly Field<string>[], { report }: Context): void {
  const root = new Map<string, VolumeEntry>();
  for (const path of paths) {
    const other = path.value ? place(path, root) : undefined;
    if (!other) continue;
    const isSame = other.value === path.value;
    // The server refuses this one outright.
    if (isSame && isProjectedItem(path) && isProjectedItem(other)) continue;
    report.duplicate(
      path,
      `${named(path)} ${isSame ? 'is used twice in this volume' : `overlaps the path ${shown(other)}`}`,
      'Give each file a path of its own, which is not the directory of another.',
      { field: other, message: 'the other file' },
    );
  }
}

function isProjectedItem({ path }: Field<string>): boolean {
  return path.at(-3) === 'items' && path.at(-6) === 'sources';
}

/** Adds a file to the tree, or returns the path that is in its way. */
function place(path: Field<string>, root: Map<string, VolumeEntry>): Field<string> | undefined {
  const segments = path.value?.split('/').filter((segment, index) => segment || index === 0) ?? [];
  let directory = root;
  for (const [index, segment] of segments.entries()) {
    const isFile = index === segments.length - 1;
    const existing = directory.get(segment);
    if (existing && (isFile || existing.isFile)) return existing.path;
    const entry = existing ?? { path, isFile, children: new Map() };
    directory.set(segment, entry);
    directory = entry.children;
  }
  return undefined;
}
