import { posix } from 'node:path';
import type { ManifestFile } from '../manifests/classify.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { targetOf } from '../targets/plain.ts';
import { namesOf, reasonFor } from './naming.ts';
import type { Holder } from './objects.ts';
import { notFollowed, type Refusal } from './refusal.ts';
import { type Request, survey } from './survey.ts';
import { type Surroundings, Tree } from './tree.ts';

/** The targets that there are where nothing says otherwise. */
export interface Defaults {
  readonly manifests: readonly ManifestFile[];
  readonly jobs: readonly Job[];
  /** In the jobs' order. */
  readonly rendered: readonly RenderedTarget[];
}

export interface Tools extends Surroundings {
  render(jobs: readonly Job[]): Promise<RenderedTarget[]>;
}

interface Followed {
  /** The default targets that remain, and the delivered ones. */
  readonly rendered: readonly RenderedTarget[];
  readonly replaced: ReadonlySet<string>;
  readonly refusals: readonly Refusal[];
}

type Requests = ReadonlyMap<string, Request>;

const MOST_ROUNDS = 12;
/** A chart can give several Applications that each lead back to it with new values. */
const MOST_ADDED_LATER = 1000;

/**
 * Repeats until the targets ask for just themselves. Each round starts afresh, since what an app-of-apps chart gave with
 * its default values does not hold once it has its real ones.
 */
export async function follow(defaults: Defaults, tools: Tools): Promise<Followed> {
  const treeOf = treeFinder(tools);
  const built = new Map<string, RenderedTarget>();
  const seen = new Set<string>();
  let requests: Requests = new Map();
  let isKeeping = false;
  let most = Number.POSITIVE_INFINITY;
  for (let round = 0; ; round++) {
    const replaced = new Set([...requests.values()].flatMap(({ replaces }) => replaces));
    const remaining = defaults.jobs.flatMap(({ name, of }, index) => {
      const rendered = defaults.rendered[index];
      return !rendered || (name === of.directory && replaced.has(of.file))
        ? []
        : [{ directory: of.directory, rendered }];
    });
    const targets = [...remaining, ...(await deliver(requests, built, defaults, tools))];
    const holders: Holder[] = [
      ...defaults.manifests
        .filter(({ file }) => !replaced.has(file))
        .map(({ file, resources }) => ({ directory: posix.dirname(file), resources, renderings: new Map() })),
      ...targets.map(({ directory, rendered: { target, renderings } }) => ({ ...target, directory, renderings })),
    ];
    const found = survey(holders, treeOf);
    const next: Requests = isKeeping ? new Map([...requests, ...found.requests]) : found.requests;
    const [before, after] = [stateOf(requests), stateOf(next)];
    if (before === after || round === MOST_ROUNDS || next.size > most) {
      const cut = [...next].flatMap(([key, request]) => (requests.has(key) ? [] : tooDeep(request)));
      return { rendered: targets.map(({ rendered }) => rendered), replaced, refusals: [...found.refusals, ...cut] };
    }
    seen.add(before);
    // A target that removes the object that asked for it would come and go for ever.
    isKeeping ||= seen.has(after);
    requests = isKeeping ? new Map([...requests, ...next]) : next;
    most = Math.min(most, next.size + MOST_ADDED_LATER);
  }
}

function stateOf(requests: Requests): string {
  return [...requests]
    .map(([key, request]) => `${key} ${request.recreates} ${reasonFor(request)}`)
    .sort()
    .join('\n');
}

async function deliver(
  requests: Requests,
  built: Map<string, RenderedTarget>,
  defaults: Defaults,
  tools: Tools,
): Promise<{ directory: string; rendered: RenderedTarget }[]> {
  const names = namesOf([...requests.values()]);
  const byName = new Map(defaults.rendered.map((rendered) => [rendered.target.name, rendered]));
  const wanted = [...requests].map(([key, request]) => {
    const name = names.get(request) ?? request.directory;
    return { id: `${name}\n${key}`, name, reason: reasonFor(request), request };
  });
  const jobs = wanted.flatMap(({ id, name, reason, request: { build } }) => {
    if (built.has(id)) return [];
    const known = build.type === 'plain' ? plainTarget(name, build.manifests) : unchanged(build, byName.get(name));
    if (known) built.set(id, known);
    return known || build.type === 'plain' ? [] : [{ id, job: { ...build, name, reason } }];
  });
  const fresh = await tools.render(jobs.map(({ job }) => job));
  for (const [index, rendered] of fresh.entries()) built.set(jobs[index]?.id ?? '', rendered);
  return wanted.flatMap(({ id, reason, request: { directory, namespace, recreates } }) => {
    const rendered = built.get(id);
    const how = { reason, ...(namespace && { namespace }), ...(recreates && { recreates }) };
    return rendered ? [{ directory, rendered: { ...rendered, target: { ...rendered.target, ...how } } }] : [];
  });
}

/** A kustomization that is deployed as it stands needs no second build. */
function unchanged(build: Request['build'], rendered: RenderedTarget | undefined): RenderedTarget | undefined {
  if (build.type !== 'kustomize' || rendered?.target.type !== 'kustomize' || rendered.unchecked.length > 0)
    return undefined;
  return (build.manifests ?? build.fields ?? build.namespace ?? build.variables) ? undefined : rendered;
}

function plainTarget(name: string, manifests: readonly ManifestFile[]): RenderedTarget {
  return {
    target: targetOf(name, '', manifests),
    sources: new Map(manifests.flatMap(({ file, text }) => (text === undefined ? [] : [[file, text]]))),
    renderings: new Map(),
    findings: manifests.flatMap(({ findings }) => findings),
    unchecked: [],
  };
}

function tooDeep({ by: [{ spec }] }: Request): Refusal {
  return notFollowed(
    spec,
    'the objects that lead to it give ever more targets',
    'Look for one that deploys itself with new values.',
  );
}

function treeFinder(around: Surroundings): (file: string) => Tree {
  const trees = new Map<string, Tree>();
  return (file) => {
    const boundary = around.workspace.boundaryOf(around.workspace.pathOf(file));
    const tree = trees.get(boundary) ?? new Tree(boundary, around);
    trees.set(boundary, tree);
    return tree;
  };
}
