import { posix } from 'node:path';
import { type Finding, fileOf } from '../model/finding.ts';
import type { Gap, Project, Unchecked } from '../model/project.ts';
import { compareText } from '../model/wording.ts';
import { linkAsUnchecked, linkNotFollowed } from './files/search.ts';
import type { ManifestFile } from './manifests/classify.ts';
import { unusedPatch } from './packages/kustomization-patches.ts';
import { componentAsUnchecked, type Package, unusedComponent } from './packages/package.ts';
import { templateAsUnchecked } from './placeholders/template.ts';
import type { RenderedTarget } from './render/target.ts';
import type { Grouping } from './targets/grouping.ts';
import { notInTarget, unlistedAsUnchecked } from './targets/listed.ts';

/** The warnings that a target can have though it renders. */
const BESIDE_OUTPUT: ReadonlySet<string> = new Set([
  'render/empty-base',
  'render/file-outside-kustomization',
  'render/helm-schema-skipped',
]);

export function assemble(
  { targets, discoveries, strays, followed }: Grouping,
  rendered: readonly RenderedTarget[],
): Project {
  const manifests = byFile(discoveries.flatMap((found) => found.manifests));
  const components = byFile(discoveries.flatMap((found) => found.packages)).filter(({ type }) => type === 'component');
  const links = byFile(discoveries.flatMap((found) => found.search.refusedLinks));
  const grouped = new Set(targets.flatMap(({ files }) => files));
  const inCharts = new Set(rendered.flatMap(({ target }) => (target.type === 'helm' ? target.files : [])));
  const isGrouped = ({ file }: ManifestFile): boolean => grouped.has(file);
  const unlisted = [...manifests.filter((manifest) => !isGrouped(manifest)), ...strays];
  const plain = manifests.filter(isGrouped).flatMap(({ findings }) => findings);
  const asides = [
    ...components.map((one) => gapOf('unused', componentAsUnchecked(one), unusedComponent(one), pathsOf(one))),
    ...unlisted.map((one) =>
      gapOf('unlisted', unlistedAsUnchecked(one), notInTarget(one), 'directory' in one ? pathsOf(one) : [one.file]),
    ),
    ...links.map((one) => gapOf('unreadable', linkAsUnchecked(one), linkNotFollowed(one), [one.file])),
  ];
  const gaps = [
    ...rendered.flatMap(gapsOf),
    ...(followed?.gaps ?? []),
    ...asides,
    ...[...new Set(discoveries.flatMap((found) => found.filtered))].map(filteredAsGap),
    ...plain.flatMap(templateAsGap),
  ];
  const unchecked = new Map(
    gaps.map(({ subject, reason, objects }) => [`${subject}\n${reason}`, { subject, reason, objects }]),
  );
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
    unchecked: [...unchecked.values()],
    gaps,
    deployedBy: followed?.deployedBy ?? new Map(),
    findings: [
      ...plain,
      ...rendered.flatMap(({ findings }) => findings),
      ...[...(followed?.gaps ?? []), ...asides].flatMap(({ causes }) => causes),
      ...[...new Set(discoveries.flatMap((found) => found.unusedPatches))].map(unusedPatch),
    ],
  };
}

function gapOf(type: Gap['type'], unchecked: Unchecked, cause: Finding, paths: readonly string[]): Gap {
  return { ...unchecked, type, causes: [cause], paths };
}

function filteredAsGap(file: string): Gap {
  const reason = 'Git LFS or git-crypt holds its text';
  return { type: 'filtered', subject: file, reason, objects: 0, causes: [], paths: [file] };
}

function templateAsGap(finding: Finding): Gap[] {
  return templateAsUnchecked(finding).map((one) => gapOf('unreadable', one, finding, [fileOf(finding.at)]));
}

function gapsOf({ target, findings, unchecked }: RenderedTarget): Gap[] {
  if (target.type === 'plain') return findings.flatMap(templateAsGap);
  // Where a chart could not be put together, its files are not known one by one.
  const charts = target.files.filter((file) => target.files.length === 1 && posix.basename(file) === 'Chart.yaml');
  const paths = [...target.files, ...charts.map(posix.dirname)];
  const causes = findings.filter(({ rule }) => !BESIDE_OUTPUT.has(rule));
  return unchecked.map((one) => ({ ...one, type: 'unreadable', causes, paths, target: target.name }));
}

function pathsOf({ directory, files }: Package): readonly string[] {
  return files ?? [directory];
}

/** One entry for each file, in order. */
function byFile<T extends { readonly file: string }>(entries: readonly T[]): T[] {
  const unique = new Map(entries.map((entry) => [entry.file, entry]));
  return [...unique.values()].sort((left, right) => compareText(left.file, right.file));
}
