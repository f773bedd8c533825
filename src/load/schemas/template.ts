import { nearest } from '../../model/nearest.ts';
import { listOf, quote } from '../../model/wording.ts';
import { isUrl } from './address.ts';
import type { CustomKind } from './kinds.ts';

/** kubeconform's name for its schemas of the built-in kinds. */
export const DEFAULT_LOCATION = 'default';

const BELOW_A_DIRECTORY =
  '/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json';
const VARIABLE = /\{\{(?:-\s)?\s*\.(\w+)\s*(?:\s-)?\}\}/g;

interface Request extends CustomKind {
  readonly release: string;
  readonly isStrict: boolean;
}

const VARIABLES: ReadonlyMap<string, (request: Request) => string> = new Map<string, (request: Request) => string>([
  ['Group', ({ group }) => group],
  ['KindSuffix', ({ group, version }) => `-${group.split('.')[0]}-${version}`],
  ['NormalizedKubernetesVersion', ({ release }) => release],
  ['ResourceAPIVersion', ({ version }) => version],
  ['ResourceKind', ({ kind }) => kind.toLowerCase()],
  ['StrictSuffix', ({ isStrict }) => (isStrict ? '-strict' : '')],
]);

/** Why a location is no template that can be filled in. */
export function templateFault(location: string): string | undefined {
  const names = [...VARIABLES.keys()];
  const unknown = Array.from(location.matchAll(VARIABLE), ([, name = '']) => name).find((name) => !VARIABLES.has(name));
  if (unknown !== undefined) {
    const meant = nearest(unknown, names);
    const advice = meant ? `did you mean ${quote(meant)}?` : `the variables are ${listOf(names, 'and')}`;
    return `has the unknown variable ${quote(unknown)}; ${advice}`;
  }
  if (location.replace(VARIABLE, '').includes('{{')) return 'may hold only plain variables, such as {{.Group}}';
  const choosesServer = isUrl(location) && /^[^/]+\/\/[^/?#]*\{\{/.test(location);
  return choosesServer ? 'has a variable before its path, with which a manifest could choose the server' : undefined;
}

/** The paths or URLs to try, in order. kubeconform has flags to choose among them, which the gate does without. */
export function placesOf(location: string, kind: CustomKind, minor: number): string[] {
  const template = templateOf(location);
  const requests = [`v1.${minor}.0`, 'master'].flatMap((release) =>
    [true, false].map((isStrict) => ({ ...kind, release, isStrict })),
  );
  const fill = (request: Request): string =>
    template.replace(VARIABLE, (_, name: string) => VARIABLES.get(name)?.(request) ?? '');
  return [...new Set(requests.map(fill))];
}

/** The directory that all of a local template's files lie below. */
export function directoryOf(location: string): string {
  const [fixed = ''] = templateOf(location).split('{{');
  return fixed.replace(/[^/\\]*$/, '') || '.';
}

/** A query is no part of the name that tells a template from a directory. */
function templateOf(location: string): string {
  const queryAt = isUrl(location) ? location.indexOf('?') : -1;
  const [path, query] = queryAt < 0 ? [location, ''] : [location.slice(0, queryAt), location.slice(queryAt)];
  const isWhole = path.endsWith('json') || location.endsWith('json');
  return isWhole ? location : path.replace(/\/$/, '') + BELOW_A_DIRECTORY + query;
}
