import type { Project, UnchangedTarget } from '../model/project.ts';
import type { Shard } from '../model/shard.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, listOf, quote } from '../model/wording.ts';
import { renderAffected, withSpared } from './affected/render.ts';
import type { Layout } from './affected/unchanged.ts';
import { assemble } from './assemble.ts';
import { Discoverer, type Discovery } from './discovery.ts';
import { Reader } from './files/reader.ts';
import { Workspace } from './files/workspace.ts';
import { withGitOps } from './gitops/index.ts';
import type { Host } from './host.ts';
import type { Readings } from './manifests/readings.ts';
import type { Variables } from './placeholders/substitute.ts';
import type { Job } from './render/job.ts';
import { renderAll } from './render/render.ts';
import type { RenderedTarget } from './render/target.ts';
import { narrowTo } from './shard/narrow.ts';
import { renderShard } from './shard/render.ts';
import { group } from './targets/grouping.ts';
import { holdsSomething, type TargetDefinition } from './targets/listed.ts';

export type { TargetDefinition };

export interface Selection {
  /** Files, directories and globs; `-` is standard input. */
  readonly paths: readonly string[];
  readonly exclude: readonly string[];
  /** Where there are any, they replace automatic grouping, and `paths` selects among them. */
  readonly targets: readonly TargetDefinition[];
  readonly allowEmpty: boolean;
  readonly variables?: Variables;
  /** The release that charts are rendered for. */
  readonly minor: number;
  readonly remoteBases?: boolean;
  readonly offline?: boolean;
  /** Shared with the loading of another tree. */
  readonly readings?: Readings;
  /** With one, charts are also searched for random output. */
  readonly base?: string;
  /** Whether charts are searched for the Secrets that they make up. Unless it is set, they are with a base. */
  readonly isForBundle?: boolean;
  readonly shard?: Shard;
  /** Tells the targets that need not be rendered. */
  unchangedIn?(layout: Layout): Promise<readonly UnchangedTarget[]>;
}

/** Finds the files and sorts them into targets. It runs no program. */
export async function layOut(
  selection: Selection,
  host: Host,
): Promise<Layout & { readonly discoverer: Discoverer; readonly selected: Discovery }> {
  const workspace = new Workspace(host);
  const stdin = selection.paths.includes('-') ? await host.readStdin() : new Uint8Array();
  const reader = new Reader(workspace, stdin);
  const discoverer = new Discoverer(workspace, reader, selection.exclude, selection.variables, selection.readings);
  const selected = discoverer.discover(selection.paths);
  const grouping = group(selected, selection.targets, { ...selection, discoverer, workspace });
  return { workspace, reader, grouping, discoverer, selected };
}

export async function loadProject(selection: Selection, host: Host): Promise<Project> {
  const layout = await layOut(selection, host);
  const { workspace, reader, grouping, discoverer, selected } = layout;
  const { jobs, discoveries } = grouping;
  if (!selection.allowEmpty && jobs.length === 0 && !discoveries.some(holdsSomething))
    throw nothingFound(selection, selected);
  const render = (some: readonly Job[]): Promise<RenderedTarget[]> =>
    renderAll(some, {
      workspace,
      reader,
      minor: selection.minor,
      remoteBases: selection.remoteBases,
      offline: selection.offline,
      isCompared: selection.base !== undefined,
      isForBundle: !host.isCommitted && (selection.isForBundle ?? selection.base !== undefined),
      variables: selection.variables,
    });
  const { shard, minor } = selection;
  const unchanged = (jobs.length > 0 && (await selection.unchangedIn?.(layout))) || [];
  const part = shard
    ? await renderShard(grouping.targets, jobs, shard, { ...selection, workspace, reader, render })
    : await renderAffected(grouping.targets, jobs, unchanged, { minor, render });
  const final = await withGitOps(
    { ...grouping, jobs: part.jobs, rendered: part.rendered },
    {
      workspace,
      reader,
      discoverer,
      render,
      exclude: selection.exclude,
      selected: selection.targets.length > 0 ? undefined : selected,
    },
  );
  const project = assemble({ ...grouping, ...final }, final.rendered);
  return shard ? narrowTo(shard, project, final.rendered, part) : withSpared(project, part);
}

function nothingFound({ paths }: Selection, { skipped, search }: Discovery): UsageError {
  const places = paths.slice(0, 3).map((path) => (path === '-' ? 'standard input' : quote(path)));
  if (paths.length > places.length) places.push(count(paths.length - places.length, 'other path'));
  const [first] = skipped;
  const { excluded, ignored } = search.tally;
  const causes = [
    first && `${count(skipped.length, 'file')} skipped, such as ${quote(first.file)}: ${first.reason}`,
    excluded > 0 && `${count(excluded, 'path')} excluded`,
    ignored > 0 && `${count(ignored, 'path')} left out by .gitignore`,
    search.refusedLinks[0] && `${quote(search.refusedLinks[0].file)} is a link that leads outside the workspace`,
  ].filter(Boolean);
  const why = causes.length > 0 ? ` (${causes.join('; ')})` : '';
  return new UsageError(
    `found no Kubernetes manifest in ${listOf(places, 'or')}${why}; set allow-empty if that is expected`,
  );
}
