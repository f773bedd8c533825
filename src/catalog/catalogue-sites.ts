import type { Parsed } from '../fetch/downloader.ts';
import { append, remembered } from '../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, ownValue, parseJson, scalarText } from '../model/json.ts';
import { listAt, memberAt } from '../model/path.ts';
import type { Sources } from '../model/resource.ts';
import { parseDocument } from '../read/foreign.ts';
import type { UsedKind } from './kinds.ts';

/** A public site with the schemas of CRDs. */
export interface Catalogue {
  /** As findings call it. */
  readonly name: string;
  /** The URL that its schemas lie below. */
  readonly root: string;
  /** Other addresses of the same files, which comments use. */
  readonly aliases?: readonly string[];
  /** Its file names are `KIND-GROUP-VERSION.json` with the group's first word, and not `GROUP/KIND_VERSION.json`. */
  readonly isFlat?: boolean;
  readonly index?: { readonly url: string; parse(text: string): Parsed<CatalogueIndex> };
}

export interface ListedKind {
  /** An index may have it in lower case only. */
  readonly kind: string;
  readonly version: string;
}

/** The kinds that a catalogue lists in a group. Undefined where it does not list the group. */
export type CatalogueIndex = (group: string) => readonly ListedKind[] | undefined;

const GITHUB = 'https://raw.githubusercontent.com';
const DATREE = `${GITHUB}/datreeio/CRDs-catalog`;
const NO_INDEX = 'its index cannot be read';
const SCHEMA_COMMENT = /#[ \t]*(?:yaml-language-server:[ \t]*\$schema=|\$schema:[ \t]*)(https:\/\/\S+\.json)/g;
const FILE_NAME = /([^/]+)_([^/_]+)\.json$/;

/** Those that are brought up to date more often come first. One without an index is asked only where a comment names it. */
export const CATALOGUES: readonly Catalogue[] = [
  {
    name: 'schemas.fluxoperator.dev',
    root: 'https://schemas.fluxoperator.dev/catalog',
    index: { url: 'https://schemas.fluxoperator.dev/index.json', parse: parseFluxIndex },
  },
  {
    name: 'datreeio/CRDs-catalog',
    root: `${DATREE}/main`,
    aliases: [`${DATREE}/refs/heads/main`, 'https://datreeio.github.io/CRDs-catalog'],
    index: { url: `${DATREE}/main/index.yaml`, parse: parseDatreeIndex },
  },
  { name: 'k8s-schemas.home-operations.com', root: 'https://k8s-schemas.home-operations.com' },
  { name: 'kubernetes-schemas.pages.dev', root: 'https://kubernetes-schemas.pages.dev' },
  {
    name: 'fluxcd-community/flux2-schemas',
    root: `${GITHUB}/fluxcd-community/flux2-schemas/main`,
    aliases: [`${GITHUB}/fluxcd-community/flux2-schemas/refs/heads/main`],
    isFlat: true,
  },
];

export function schemaUrl(catalogue: Catalogue, kind: UsedKind): string {
  return `${catalogue.root}/${stemOf(catalogue, kind)}${kind.version}.json`;
}

/** A schema's path up to its version. */
function stemOf({ isFlat }: Catalogue, { group, kind }: UsedKind): string {
  return isFlat ? `${kind.toLowerCase()}-${group.split('.')[0]}-` : `${group}/${kind.toLowerCase()}_`;
}

/**
 * Finds the catalogues in which a `$schema` comment names a kind, in any version. A comment goes by its URL and not by
 * its place: Kustomize drops comments, and people copy them onto objects of other kinds.
 */
export function commentedCatalogues(sources: Sources): (kind: UsedKind) => Catalogue[] {
  const urls = new Set<string>();
  for (const text of sources.values())
    if (text.includes('$schema')) for (const [, url = ''] of text.matchAll(SCHEMA_COMMENT)) urls.add(url.toLowerCase());
  const stems = new Set([...urls].map((url) => url.replace(/[a-z0-9]+\.json$/, '')));
  return (kind) =>
    CATALOGUES.filter(
      (catalogue) =>
        // A flat name has too little of the group to tell a private one from Flux's.
        (!catalogue.isFlat || kind.group.endsWith('.fluxcd.io')) &&
        [catalogue.root, ...(catalogue.aliases ?? [])].some((root) =>
          stems.has(`${root.toLowerCase()}/${stemOf(catalogue, kind)}`),
        ),
    );
}

/** Each project has groups `{g, kinds}`, and each kind is `[lower-case name, versions, flags, name]`. */
function parseFluxIndex(text: string): Parsed<CatalogueIndex> {
  const projects = memberAt(parseJson(text), 'projects');
  if (!isJsonArray(projects)) return { cause: NO_INDEX };
  const groups = new Map<string, Json[]>();
  for (const group of projects.flatMap((project) => listAt(project, 'groups')))
    append(groups, scalarText(memberAt(group, 'g')), group);
  const versionsOf = (entry: Json): ListedKind[] => {
    const kind = scalarText(memberAt(entry, 3)) || scalarText(memberAt(entry, 0));
    return listAt(entry, 1).map((version) => ({ kind, version: scalarText(version) }));
  };
  return { value: (group) => groups.get(group)?.flatMap((one) => listAt(one, 'kinds').flatMap(versionsOf)) };
}

/** A map from groups to lists of `{apiVersion, kind, filename}`. It is large, so only the groups in use are parsed. */
function parseDatreeIndex(text: string): Parsed<CatalogueIndex> {
  const blocks = new Map(text.split(/^(?=[a-z0-9])/m).map((block) => [/^[a-z0-9.-]+(?=:)/.exec(block)?.[0], block]));
  blocks.delete(undefined);
  const whole = blocks.size === 0 ? parseDocument(text) : undefined;
  if (blocks.size === 0 && !whole && text.trim()) return { cause: NO_INDEX };
  const parsed = new Map<string, ListedKind[] | undefined>();
  const kindsIn = (group: string): ListedKind[] | undefined => {
    const document = whole ?? parseDocument(blocks.get(group) ?? '');
    if (!isJsonObject(document) || ownValue(document, group) === undefined) return undefined;
    return listAt(document, group).map(datreeKindOf);
  };
  return { value: (group) => remembered(parsed, group, kindsIn) };
}

/** A few entries have the wrong `kind` or `apiVersion`, so the file's name goes first. */
function datreeKindOf(entry: Json): ListedKind {
  const textAt = (key: string): string => scalarText(memberAt(entry, key));
  const written = textAt('kind');
  const [, name = written.toLowerCase(), version = textAt('apiVersion').replace(/.*\//, '')] =
    FILE_NAME.exec(textAt('filename')) ?? [];
  return { kind: written.toLowerCase() === name ? written : name, version };
}
