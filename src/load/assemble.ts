import type { Project } from '../model/project.ts';
import { compareText } from '../model/wording.ts';
import { linkAsUnchecked, linkNotFollowed } from './files/search.ts';
import type { ManifestFile } from './manifests/classify.ts';
import { unusedPatch } from './packages/kustomization-patches.ts';
import { componentAsUnchecked, unusedComponent } from './packages/package.ts';
import { templateAsUnchecked } from './placeholders/template.ts';
import type { RenderedTarget } from './render/target.ts';
import type { Grouping } from './targets/grouping.ts';
import { notInTarget, unlistedAsUnchecked } from './targets/listed.ts';

export function assemble(
  { targets, discoveries, strays, unfollowed }: Grouping,
  rendered: readonly RenderedTarget[],
): Project {
  const manifests = byFile(discoveries.flatMap((found) => found.manifests));
  const components = byFile(discoveries.flatMap((found) => found.packages)).filter(({ type }) => type === 'component');
  const links = byFile(discoveries.flatMap((found) => found.search.refusedLinks));
  const grouped = new Set(targets.flatMap(({ files }) => files));
  const inCharts = new Set(rendered.flatMap(({ target }) => (target.type === 'helm' ? target.files : [])));
  const isGrouped = ({ file }: ManifestFile): boolean => grouped.has(file);
  const unlisted = [...manifests.filter((manifest) => !isGrouped(manifest)), ...strays];
  return {
    targets: [...targets, ...rendered.map(({ target }) => target)].sort((left, right) =>
      compareText(left.name, right.name),
    ),
    sources: new Map([
      ...manifests.filter(isGrouped).flatMap(({ file, text }) => (text === undefined ? [] : [[file, text] as const])),
      ...rendered.flatMap(({ sources }) => [...sources]),
    ]),
    renderings: new Map(rendered.flatMap(({ renderings }) => [...renderings])),
    definitions: { named: [], found: [] },
    schemas: new Map(),
    skipped: byFile(discoveries.flatMap((found) => found.skipped)).filter(({ file }) => !inCharts.has(file)),
    unchecked: [
      ...rendered.flatMap(({ unchecked }) => unchecked),
      ...(unfollowed?.unchecked ?? []),
      ...components.map(componentAsUnchecked),
      ...unlisted.map(unlistedAsUnchecked),
      ...links.map(linkAsUnchecked),
      ...manifests.filter(isGrouped).flatMap(({ findings }) => findings.flatMap(templateAsUnchecked)),
    ],
    findings: [
      ...manifests.filter(isGrouped).flatMap(({ findings }) => findings),
      ...rendered.flatMap(({ findings }) => findings),
      ...(unfollowed?.findings ?? []),
      ...components.map(unusedComponent),
      ...[...new Set(discoveries.flatMap((found) => found.unusedPatches))].map(unusedPatch),
      ...unlisted.map(notInTarget),
      ...links.map(linkNotFollowed),
    ],
  };
}

/** One entry for each file, in order. */
function byFile<T extends { readonly file: string }>(entries: readonly T[]): T[] {
  const unique = new Map(entries.map((entry) => [entry.file, entry]));
  return [...unique.values()].sort((left, right) => compareText(left.file, right.file));
}
