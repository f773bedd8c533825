import { isDefinition } from '../../kube/definitions.ts';
import { isDeployingObject } from '../../kube/deployers.ts';
import { imageParts } from '../../kube/image.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, scalarText } from '../../model/json.ts';
import { isReported, type Project } from '../../model/project.ts';
import type { HelmRendering } from '../../model/rendering.ts';
import { chartFileIn } from '../../model/rendering.ts';
import { describeResource, groupKindKey } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';
import { type Compared, firstTextAt, type Statement, valuesAt } from './compared.ts';
import type { Sides } from './objects.ts';

/** Versions by the name of their chart or source. */
type Versions = ReadonlyMap<string, string>;

const DIGEST_SHOWN = 12;

/** The charts that get another version: as rendered, or else as the objects that name them ask. */
export function chartChanges(all: readonly Compared[], { base, head, pairing }: Sides): Statement[] {
  const touched = new Set(all.map(({ after }) => after?.installation));
  const told = new Set<string>();
  const keyOf = (from: string | undefined, to: string): string =>
    [from, to].map((one) => one?.replace(/^v/, '')).join();
  const known = new Map<Target, Versions>();
  const rendered = pairing.head.flatMap(({ installation, name }) => {
    const { target, deployment } = installation;
    const previous = pairing.installations.get(installation);
    const mayDiffer = touched.has(installation) || previous?.deployment?.directory !== deployment?.directory;
    if (!mayDiffer || target.type === 'plain' || !isReported(head.part, [name])) return [];
    const before = previous && remembered(known, previous.target, (one) => chartsOf(one, base));
    const after = remembered(known, target, (one) => chartsOf(one, head));
    const place = {
      object: deployment ? describeResource(deployment.by.id) : name,
      target: name,
      cluster: deployment?.cluster,
    };
    return [...after].flatMap(([chart, to]): Statement[] => {
      const from = before?.get(chart);
      // A chart that failed to render in the base gave no version.
      if (from === to || (from === undefined && (before?.size === 0 || !touched.has(installation)))) return [];
      told.add(keyOf(from, to));
      const what = from === undefined ? `New chart ${chart} ${to}` : `Chart ${chart}: ${from} → ${to}`;
      return [{ type: 'chart', words: [`${what} in `, ''], place, isRoutine: from === undefined }];
    });
  });
  const asked = all.flatMap(({ entry, old, next, place }) => {
    const kind = groupKindKey(entry.object.resource.id);
    const before = versionsAskedBy(kind, old);
    return [...versionsAskedBy(kind, next)].flatMap(([what, to]): Statement[] => {
      const from = before.get(what);
      if (!from || !to || from === to || told.has(keyOf(from, to))) return [];
      return [{ type: 'chart', words: [`${what}: ${shortened(from)} → ${shortened(to)} in `, ''], place }];
    });
  });
  return [...rendered, ...asked];
}

function chartsOf({ resources }: Target, { renderings, sources }: Project): Versions {
  const helmOf = (piece: string | undefined): HelmRendering | undefined => {
    const rendering = renderings.get(piece ?? '');
    return rendering?.type === 'kustomize' ? helmOf(rendering.input) : rendering;
  };
  const directories = resources.flatMap(({ origin }) => {
    const rendering = helmOf(origin.file);
    return rendering ? [rendering.chart, ...rendering.within] : [];
  });
  return new Map(
    [...new Set(directories)].flatMap((directory) => {
      const text = sources.get(chartFileIn(directory)) ?? '';
      const [name, version] = [/^name: *["']?([^\s"']+)/m, /^version: *["']?([^\s"']+)/m].map(
        (line) => line.exec(text)?.[1],
      );
      return name && version ? [[name, version] as const] : [];
    }),
  );
}

function versionsAskedBy(kind: string, object: Json | undefined): Versions {
  const text = (path: string): string => firstTextAt(object, `spec.${path}`);
  switch (kind) {
    case 'helm.toolkit.fluxcd.io/HelmRelease':
      return new Map([[`Chart ${text('chart.spec.chart')}`, text('chart.spec.version')]]);
    case 'source.toolkit.fluxcd.io/HelmChart':
    case 'helm.cattle.io/HelmChart':
      return new Map([[`Chart ${text('chart')}`, text('version')]]);
    case 'source.toolkit.fluxcd.io/OCIRepository':
    case 'source.toolkit.fluxcd.io/GitRepository': {
      const version = ['tag', 'semver', 'digest', 'commit', 'name', 'branch']
        .map((key) => text(`ref.${key}`))
        .find(Boolean);
      return new Map([[`Source ${text('url').split('/').at(-1)}`, version ?? '']]);
    }
    case 'argoproj.io/Application':
    case 'argoproj.io/ApplicationSet': {
      const paths = ['spec', 'spec.template.spec'].flatMap((spec) => [`${spec}.source`, `${spec}.sources.*`]);
      return new Map(
        paths
          .flatMap((path) => valuesAt(object, path))
          .map((source) => {
            const chart = firstTextAt(source, 'chart');
            const what = chart ? `Chart ${chart}` : `Source ${firstTextAt(source, 'repoURL').split('/').at(-1)}`;
            return [what, firstTextAt(source, 'targetRevision')];
          }),
      );
    }
    default:
      return new Map();
  }
}

/** The images that change. A chart's values count only where no rendered object tells the same. */
export function imageChanges(all: readonly Compared[]): Statement[] {
  const found = all.flatMap(({ entry: { object }, old, next, place }) =>
    isDefinition(object.resource) || next === undefined
      ? []
      : replacedImages(imagesIn(old), imagesIn(next)).map((images) => ({
          ...images,
          place,
          isSetting: isDeployingObject(object.resource),
        })),
  );
  const tagsOf = ({ from, to }: { from?: string; to: string }): string => [from ?? '', to].map(versionOf).join();
  const rendered = new Set(found.filter(({ isSetting }) => !isSetting).map(tagsOf));
  return found
    .filter((one) => !one.isSetting || (one.from !== undefined && !rendered.has(tagsOf(one))))
    .map(({ from, to, place }) => ({
      type: 'image',
      words: [`${describeImages(from, to)} in `, ''],
      place,
      isRoutine: from === undefined,
    }));
}

function replacedImages(before: ReadonlySet<string>, after: ReadonlySet<string>): { from?: string; to: string }[] {
  const gone = [...before].filter((image) => !after.has(image));
  const come = [...after].filter((image) => !before.has(image));
  if (gone.length === 1 && come.length === 1) return come.map((to) => ({ from: gone[0], to }));
  const lastNameOf = (image: string): string | undefined => imageParts(image).name.split('/').at(-1);
  const [spare, kept] = [groupBy(gone, lastNameOf), groupBy(before, lastNameOf)];
  return come.map((to) => ({ from: spare.get(lastNameOf(to))?.shift() ?? kept.get(lastNameOf(to))?.[0], to }));
}

/** Custom resources and charts' values name their images much as containers do. */
function imagesIn(root: Json | undefined): Set<string> {
  const images = new Set<string>();
  const visit = (value: Json | undefined, key: string): void => {
    if (isJsonArray(value)) for (const item of value) visit(item, '');
    else if (isJsonObject(value)) {
      const [name, tag] = [scalarText(value.repository ?? value.reference), scalarText(value.tag)];
      if (key === 'image' && name) images.add(tag ? `${name}:${tag}` : name);
      else if (key === 'image' && tag) images.add(`:${tag}`);
      for (const [inner, member] of Object.entries(value)) visit(member, inner);
    } else if (typeof value === 'string' && (key === 'image' || key === 'imageName') && /^\S+$/.test(value))
      images.add(value);
  };
  visit(isJsonObject(root) ? root.spec : undefined, '');
  return images;
}

function describeImages(from: string | undefined, to: string): string {
  if (from === undefined) return `New image ${shortened(to)}`;
  const [old, next] = [imageParts(from), imageParts(to)];
  if (old.name !== next.name) return `Image ${shortened(from)} → ${shortened(to)}`;
  // Where the tags differ, the digests tell nothing more.
  const hasOtherTag = old.tag !== undefined && next.tag !== undefined && old.tag !== next.tag;
  const versions = hasOtherTag ? [old.tag, next.tag] : [from, to].map((image) => shortened(versionOf(image)));
  return `${`Image ${next.name}`.trim()}: ${versions.join(' → ')}`;
}

function versionOf(image: string): string {
  return image.slice(imageParts(image).name.length + 1) || 'latest';
}

function shortened(reference: string): string {
  return reference.replace(/(?<=^|sha\d{3}:)[0-9a-f]{32,}/, (digest) => `${digest.slice(0, DIGEST_SHOWN)}…`);
}
