import type { ClusterServer, FeatureGates, Server } from '../model/server.ts';
import { NEWEST_DESCRIBED_MINOR } from './generated/minors.ts';

/** What each release from `first` to `last` gives. */
export interface Answer<T> {
  readonly first: number;
  readonly last: number;
  readonly value: T;
}

/** Oldest first. */
export type Answers<T> = readonly [Answer<T>, ...Answer<T>[]];

// Checking is synchronous, and these are asked for deep in every step, so they are not passed along.
let server: Server | undefined;
/** The releases that have given the same answer to every question of the work at hand. */
let alike: { readonly first: number; last: number } | undefined;

/** Within `work`, that server's feature gates count, and `inEachRelease` covers the releases that it may be of. */
export function onServer<T>(chosen: Server, work: () => T): T {
  const outer = server;
  server = chosen;
  try {
    return work();
  } finally {
    server = outer;
  }
}

export function serverOf({ minor, featureGates }: Partial<ClusterServer>, usual: Server): Server {
  return {
    minor: minor ?? usual.minor,
    isMinorStated: minor !== undefined || usual.isMinorStated,
    featureGates: { ...usual.featureGates, ...featureGates },
  };
}

export function chosenGates(): FeatureGates | undefined {
  return server?.featureGates;
}

export function newestMinorOf({ minor, isMinorStated = true }: Server): number {
  return isMinorStated ? minor : NEWEST_DESCRIBED_MINOR;
}

/**
 * Whether `minor` is that release or a later one. A check that differs after the default release must ask this, and
 * ask it last: the question is what has an object judged a second time.
 */
export function hasReached(minor: number, release: number): boolean {
  if (alike && release > alike.first && release <= alike.last) alike.last = release - 1;
  return minor >= release;
}

/** Does the work for `minor`, and again only for those of the server's later releases that would answer it otherwise. */
export function inEachRelease<T>(minor: number, work: (minor: number) => T): Answers<T> {
  const newest = server ? newestMinorOf(server) : minor;
  // Work inside other such work is repeated along with that.
  if (alike || minor >= newest) return [{ first: minor, last: minor, value: work(minor) }];
  const span = { first: minor, last: newest };
  let value: T;
  alike = span;
  try {
    value = work(minor);
  } finally {
    alike = undefined;
  }
  const answer = { first: minor, last: span.last, value };
  return span.last === newest ? [answer] : [answer, ...inEachRelease(span.last + 1, work)];
}
