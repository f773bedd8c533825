import { join } from 'node:path';
import { withTrustedPolicies } from '../catalog/policies.ts';
import type { Base } from '../model/change.ts';
import { type Gap, isReported, type Project, SKIP_REASONS } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import { sourceOf } from '../model/rendering.ts';
import { decryptedValuesIn } from '../render/decrypted.ts';
import { type Snapshot, SUBMODULE } from '../trees/base/snapshot.ts';
import { isInside } from '../trees/paths.ts';
import { pathMatcher, splitGlob } from '../trees/patterns.ts';
import { FileSearch } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import type { OpenBase, RunContext } from './base.ts';
import { CONFIG_FILES } from './options/config-file.ts';
import type { Options } from './options/options.ts';
import { withDeferral } from './trust.ts';
import { policyWeakenings } from './weakenings/policies.ts';

const IGNORE_OF_A_CHANGE = /#\s*manifest-gate:\s*ignore\s+gate\/(?:no-longer-checked|unchecked-change).*/;

/** The change's project, and all that only the files of both trees can tell of it. */
export function besideBase(
  own: Project,
  earlier: Project,
  base: OpenBase,
  { options, tree, host }: RunContext,
): { project: Project; against: Base } {
  const moved = isReported(own.part, []) ? movedSubmodules(base.snapshot, options, tree) : [];
  const project = { ...withTrustedPolicies(own, earlier, options.trust), gaps: [...own.gaps, ...moved] };
  const undeployed = own.targets.flatMap(({ files, isUndeployed }) => (isUndeployed ? files : []));
  const edited = editedFiles([...own.gaps.flatMap(({ paths }) => paths), ...undeployed], base.tree, tree);
  for (const path of moved.flatMap(({ paths }) => paths)) edited.add(path);
  const weakenings = [...base.weakenings, ...policyWeakenings(earlier, project)];
  const hidden = hiddenFiles(earlier, project, tree);
  const against = {
    commit: base.snapshot.commit,
    project: earlier,
    servers: base.options,
    hidden,
    edited,
    decrypted: decryptedValuesIn(own, options.config === undefined ? CONFIG_FILES : [options.config], tree, host),
    weakenings: weakenings.map((one) => withDeferral(one, options.trust)),
  };
  const unread = [...hidden, ...edited].filter((file) => !own.sources.has(file));
  return { project: { ...project, sources: new Map([...ignoreCommentsIn(unread, tree), ...own.sources]) }, against };
}

/** A file that gives no objects can still answer a finding about that. The rest of its text is blanked. */
function ignoreCommentsIn(files: readonly string[], tree: FileTree): [string, string][] {
  return files.flatMap((file): [string, string][] => {
    const lines = tree.peek(file)?.split('\n') ?? [];
    const comments = lines.map((line) => IGNORE_OF_A_CHANGE.exec(line)?.[0] ?? '');
    return comments.some(Boolean) ? [[file, comments.join('\n')]] : [];
  });
}

/** The files that gave the base objects, and that are still there though no target has them. */
function hiddenFiles(before: Project, after: Project, tree: FileTree): Set<string> {
  const emptied = after.skipped.filter(({ reason }) => reason === SKIP_REASONS.empty).map(({ file }) => file);
  const accounted = new Set([...after.targets.flatMap(({ files }) => files), ...after.leftOutFiles, ...emptied]);
  // Both trees have every download, also the version that only the base uses.
  const isHidden = (file: string): boolean =>
    !accounted.has(file) && !isRemoteFile(file) && tree.typeOf(file) !== undefined;
  const unlisted = new Set(after.gaps.flatMap(({ type, paths }) => (type === 'unlisted' ? paths : [])));
  return new Set(
    before.targets.flatMap(({ type, files, resources, deployments }) => {
      // A directory that loses its deployer is removed from the cluster.
      if (deployments?.some(({ directory }) => unlisted.has(directory) || files.some((file) => unlisted.has(file))))
        return [];
      // A file that a kustomization stops listing is removed from the cluster.
      if (type !== 'plain' && !files.every(isHidden)) return [];
      return resources.map((resource) => sourceOf(resource, before.renderings)).filter(isHidden);
    }),
  );
}

/** The files at or below these paths that only one tree has, or that differ. */
function editedFiles(paths: readonly string[], one: FileTree, other: FileTree): Set<string> {
  const [before, after] = [textsIn(paths, one), textsIn(paths, other)];
  return new Set([...after.keys(), ...before.keys()].filter((file) => before.get(file) !== after.get(file)));
}

function textsIn(paths: readonly string[], tree: FileTree): Map<string, string> {
  const search = new FileSearch(tree, () => false);
  const present = [...new Set(paths)].filter((path) => tree.entryAt(path));
  for (const path of present) search.add(tree.pathOf(path), { mayHoldMatches: () => true, accepts: () => true });
  const files = [...search.files, ...search.refusedLinks.map(({ file }) => file)];
  return new Map(files.map((file) => [file, tree.peek(file) ?? '']));
}

/** The submodules among the run's paths that the change moves to another commit, and that are not checked out. */
function movedSubmodules({ root, files }: Snapshot, { paths, exclude }: Options, tree: FileTree): Gap[] {
  if (!tree.index || !tree.typeOf(join(root, '.gitmodules'))) return [];
  const earlier = new Map(files.filter(({ mode }) => mode === SUBMODULE).map(({ path, id }) => [join(root, path), id]));
  const starts = paths.map((path) => tree.pathOf(splitGlob(path)?.base ?? path));
  const isExcluded = pathMatcher(exclude);
  return [...tree.index.leftOutOf(root).submodules].flatMap(([path, commit]) => {
    const name = tree.nameOf(path);
    const isSelected = starts.some((start) => isInside(path, start)) && !isExcluded(name);
    if (!isSelected || earlier.get(path) === commit) return [];
    const reason = 'it is not checked out';
    return { type: 'remote', subject: `the submodule ${name}`, reason, objects: 0, causes: [], paths: [name] };
  });
}
