import type { Download, Parsed } from '../fetch/downloader.ts';
import { isUrl, shownSource } from '../fetch/urls.ts';
import type { ExternalSchema } from '../model/external-schemas.ts';
import type { JsonObject } from '../model/json.ts';
import { nearest } from '../model/spelling.ts';
import { listOf, quote } from '../model/wording.ts';
import { parseDocument } from '../read/foreign.ts';
import type { FileTree } from '../trees/tree.ts';
import { convertSchema } from './convert.ts';
import type { UsedKind } from './kinds.ts';
import { declaredKinds } from './kinds.ts';
import { type SchemaReader, treeWithSource } from './source-reader.ts';

/** kubeconform's name for its schemas of the built-in kinds. */
export const DEFAULT_LOCATION = 'default';

const BELOW_A_DIRECTORY =
  '/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json';
const VARIABLE = /\{\{(?:-\s)?\s*\.(\w+)\s*(?:\s-)?\}\}/g;

const VARIABLES = new Map<string, (kind: UsedKind, release: string, isStrict: boolean) => string>([
  ['Group', ({ group }) => group],
  ['KindSuffix', ({ group, version }) => `-${group.split('.')[0]}-${version}`],
  ['NormalizedKubernetesVersion', (_, release) => release],
  ['ResourceAPIVersion', ({ version }) => version],
  ['ResourceKind', ({ kind }) => kind.toLowerCase()],
  ['StrictSuffix', (_kind, _release, isStrict) => (isStrict ? '-strict' : '')],
]);

/** The first schema that the `schema-location` templates have for a kind. */
export async function schemaAtLocations(
  locations: readonly string[],
  kind: UsedKind,
  minor: number,
  reader: SchemaReader,
): Promise<ExternalSchema | undefined> {
  // The default location has only built-in kinds, which the gate knows better.
  for (const location of locations.filter((location) => location !== DEFAULT_LOCATION)) {
    for (const place of locationsFor(location, kind, minor)) {
      const { value, cause } = isUrl(location)
        ? await reader.download(place, (text) => parseSchema(text, kind), location, [kind])
        : readLocal(place, location, kind, reader.tree);
      if (value) return { schema: value, source: shownSource(place) };
      if (cause && !isUrl(location)) reader.addFailure(location, cause, [kind]);
    }
  }
  return undefined;
}

function readLocal(place: string, location: string, kind: UsedKind, own: FileTree): Download<JsonObject | undefined> {
  const tree = treeWithSource(location.replace(/[^/]*\{\{.*/s, '') || '.', own);
  const directory = tree.pathOf(directoryOf(location));
  if (tree.typeOf(directory) !== 'directory') return { cause: 'there is no such directory' };
  if (tree.typeOf(tree.pathOf(place)) !== 'file') return {};
  const path = tree.resolveWithin(tree.pathOf(place), tree.allowReading(directory));
  if (path === undefined) return { cause: `${place} leads outside the workspace` };
  const text = tree.read(path);
  const parsed = typeof text === 'string' ? parseSchema(text, kind) : { cause: text.finding.message };
  return parsed.cause === undefined ? parsed : { cause: `${place}: ${parsed.cause}` };
}

/** File names often lack part of the group, so the schema may be a namesake's: then there is no value. */
function parseSchema(text: string, kind: UsedKind): Parsed<JsonObject | undefined> {
  const document = parseDocument(text);
  if (!document) return { cause: 'it is neither a JSON nor a YAML map' };
  const declared = declaredKinds(document);
  if (declared.length > 0 && !declared.includes(kind.key)) return { value: undefined };
  return convertSchema(document, document, 'json-schema', kind.objects);
}

/** Why a location is no template that can be filled in. */
export function locationFault(location: string): string | undefined {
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
function locationsFor(location: string, kind: UsedKind, minor: number): string[] {
  const template = templateOf(location);
  const fill = (release: string, isStrict: boolean): string =>
    template.replace(VARIABLE, (_, name: string) => VARIABLES.get(name)?.(kind, release, isStrict) ?? '');
  return [...new Set([`v1.${minor}.0`, 'master'].flatMap((release) => [fill(release, true), fill(release, false)]))];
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
