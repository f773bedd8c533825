import { posix } from 'node:path';
import { remembered } from '../../model/maps.ts';
import type { Project } from '../../model/project.ts';
import type { ManifestFile } from '../manifests/classify.ts';
import type { Job } from '../render/job.ts';
import type { RenderedTarget } from '../render/target.ts';
import { deliver, hasFailed } from './deliver.ts';
import { reasonFor } from './naming.ts';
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

interface Followed extends Pick<Project, 'gaps' | 'deployedBy'> {
  /** The default targets that remain, and the delivered ones. */
  readonly rendered: readonly RenderedTarget[];
  readonly replaced: ReadonlySet<string>;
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
    const delivered = new Set([...requests.values()].map(({ directory }) => directory));
    const remaining = defaults.jobs.flatMap(({ name, of }, index) => {
      const rendered = defaults.rendered[index];
      const isTest = of.testValues?.length && name !== of.directory;
      return !rendered || (!isTest && (replaced.has(of.file) || delivered.has(of.directory)))
        ? []
        : [{ directory: of.directory, rendered }];
    });
    const targets = [...remaining, ...(await deliver(requests, built, defaults.rendered, tools.render))];
    const guessed = new Set(tools.selected ? remaining.map(({ rendered }) => rendered.target) : []);
    const holders: Holder[] = [
      ...defaults.manifests
        .filter(({ file }) => !replaced.has(file))
        .map(({ file, resources }) => ({ directory: posix.dirname(file), resources, renderings: new Map() })),
      ...targets.map(({ directory, rendered: { target, renderings } }) => ({
        ...target,
        directory,
        renderings,
        isGuessed: target.type === 'helm' && guessed.has(target),
      })),
    ];
    const found = survey(holders, treeOf);
    const next: Requests = isKeeping ? new Map([...requests, ...found.requests]) : found.requests;
    const [before, after] = [stateOf(requests), stateOf(next)];
    if (before === after || round === MOST_ROUNDS || next.size > most) {
      const cut = [...next].flatMap(([key, request]) => (requests.has(key) ? [] : tooDeep(request)));
      // Inline values must be traced to objects of these targets, not of the round before.
      const live = new Map(
        [...requests].map(([key, old]) => [
          key,
          { ...old, by: found.requests.get(key)?.by ?? old.by, inline: found.requests.get(key)?.inline },
        ]),
      );
      const deliveries = await deliver(live, built, defaults.rendered, tools.render);
      const final = [...remaining, ...deliveries];
      const excused = new Set(found.refusals.map(({ excuses }) => excuses));
      const kept = final.filter(({ directory, rendered }) => !excused.has(directory) || !hasFailed(rendered));
      return {
        rendered: kept.map(({ rendered }) => rendered),
        replaced,
        gaps: [...found.refusals, ...cut].map(({ gap }) => gap),
        deployedBy: new Map(deliveries.map(({ rendered, by }) => [rendered.target.name, by])),
      };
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
    return remembered(trees, boundary, () => new Tree(boundary, around));
  };
}
