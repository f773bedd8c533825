import { readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { nearest } from '../../../model/nearest.ts';
import { isLinkedOutOf } from '../../files/links.ts';
import { isWithinBounds, realPathOf } from '../../files/workspace.ts';

const URL_SCHEME = /^(?:git::|https?:|[a-z][a-z0-9+.-]*:\/\/)/i;
const GIT_SHORTHAND = /^(?:github\.com[/:]|[a-z][a-z0-9-]*@)/i;
const OVER_HTTP = /^(?:git::)?(?:https?:\/\/|github\.com\/)/i;

export const isUrl = (written: string): boolean => URL_SCHEME.test(written);

/** Kustomize takes it for a repository unless a file has this name, even where a directory has. */
export const isGitShorthand = (written: string): boolean => GIT_SHORTHAND.test(written);

export const isFetchedOverHttp = (written: string): boolean => OVER_HTTP.test(written);

export type Destination =
  | { readonly type: 'outside' }
  | { readonly type: 'missing'; readonly similar: string | undefined }
  /** `links` are those on the way, each with the real path that it leads to. */
  | { readonly type: 'found'; readonly real: string; readonly links: readonly (readonly [string, string])[] };

/** Follows a path as Kustomize does: `..` is taken from the text, and links come after. */
export function follow(written: string, directory: string, boundary: string): Destination {
  const path = resolve(directory, written);
  if (isAbsolute(written) || !isWithinBounds(path, boundary)) return { type: 'outside' };
  const links: [string, string][] = [];
  let real = boundary;
  for (const step of relative(boundary, path).split(sep)) {
    const next = join(real, step);
    const target = realPathOf(next);
    if (target !== next && isLinkedOutOf(next, boundary)) return { type: 'outside' };
    if (target === undefined) return { type: 'missing', similar: similarTo(next) };
    if (!isWithinBounds(target, boundary)) return { type: 'outside' };
    if (target !== next) links.push([next, target]);
    real = target;
  }
  return { type: 'found', real, links };
}

function similarTo(path: string): string | undefined {
  try {
    const others = readdirSync(dirname(path)).filter((name) => name !== basename(path));
    return nearest(basename(path), others);
  } catch {
    return undefined;
  }
}
