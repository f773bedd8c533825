import { credentialFor } from '../fetch/credentials.ts';
import { type Download, Downloader, type DownloadParser, type Parsed } from '../fetch/downloader.ts';
import { mirrored } from '../fetch/mirrors.ts';
import type { GuardedHost } from '../fetch/permission.ts';
import type { FetchSettings } from '../fetch/source.ts';
import { isWebUrl } from '../fetch/urls.ts';
import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { remembered } from '../model/collections.ts';
import type { CatalogueAnswer, CatalogueFailure, CatalogueResults, ExternalSchema } from '../model/external-schemas.ts';
import type { JsonObject } from '../model/json.ts';
import type { Sources } from '../model/resource.ts';
import { parseDocument } from '../read/foreign.ts';
import { similarKind } from '../schema/custom/catalog.ts';
import type { Mounts } from '../trees/mounts.ts';
import type { FileTree } from '../trees/tree.ts';
import {
  CATALOGUES,
  type Catalogue,
  type CatalogueIndex,
  commentedCatalogues,
  type ListedKind,
  schemaUrl,
} from './catalogue-sites.ts';
import { convertSchema } from './convert.ts';
import type { UsedKind } from './kinds.ts';

export interface CatalogueSettings extends Pick<FetchSettings, 'offline' | 'mirrors' | 'credentials'> {
  readonly catalogues: 'error' | 'warning' | 'off';
}

/** What one catalogue's index says of a group. */
interface GroupListing {
  readonly catalogue: Catalogue;
  /** False where its index is absent or could not be had. */
  readonly isIndexed: boolean;
  readonly kinds: readonly ListedKind[] | undefined;
  readonly failure: CatalogueFailure | undefined;
}

interface KindResult {
  readonly answer?: CatalogueAnswer;
  readonly failures: readonly CatalogueFailure[];
}

/** Gives a kind's schema, as far as its objects reach. */
type SchemaFile = (kind: UsedKind) => JsonObject | undefined;

/** No catalogue is published more often than daily. */
const FRESH_MS = 24 * 3_600_000;
/** Nobody asked for these downloads, so a firewall that drops them must not hold up the run for long. */
const PATIENCE = { silenceMs: 4000, attempts: 2, concurrency: 12, mayBeBlocked: true } as const;

/** The base and the change of a run have the same mounts, and so share their downloads and failures. */
const readers = new WeakMap<Mounts, Map<string, CatalogueReader>>();

/** Asks the public catalogues for kinds that have no CRD and no other schema. `sources` may hold `$schema` comments. */
export async function askCatalogues(
  unknown: readonly UsedKind[],
  sources: Sources,
  settings: CatalogueSettings,
  tree: FileTree,
  host: GuardedHost,
): Promise<CatalogueResults | undefined> {
  const { catalogues: severity } = settings;
  const kinds = unknown.filter(({ objects }) => !ecosystemKind(objects[0].id)?.isComplete);
  if (severity === 'off' || kinds.length === 0) return undefined;
  const byMirrors = remembered(readers, tree.mounts, () => new Map<string, CatalogueReader>());
  const reader = remembered(
    byMirrors,
    JSON.stringify(settings.mirrors ?? {}),
    () => new CatalogueReader(host, settings),
  );
  const commented = commentedCatalogues(sources);
  const results = await Promise.all(
    kinds.map(async (kind) => ({ key: kind.key, ...(await reader.resultFor(kind, commented(kind))) })),
  );
  return {
    severity,
    answers: new Map(results.flatMap(({ key, answer }) => (answer ? [[key, answer]] : []))),
    failures: new Map(results.map(({ key, failures }) => [key, failures])),
  };
}

/** Downloads each index and schema at most once. */
class CatalogueReader {
  private readonly host: GuardedHost;
  private readonly settings: CatalogueSettings;
  private readonly downloader: Downloader;
  private readonly indexes = new Map<string, Promise<Download<CatalogueIndex>>>();
  private readonly files = new Map<string, Promise<Download<SchemaFile>>>();

  constructor(host: GuardedHost, settings: CatalogueSettings) {
    this.host = host;
    this.settings = settings;
    this.downloader = new Downloader(host.env, {
      ...PATIENCE,
      cwd: host.cwd,
      freshMs: FRESH_MS,
      isOffline: settings.offline,
    });
  }

  /** A name leaves the runner only if an index shows that it is public, or a comment already sends it to that site. */
  async resultFor(kind: UsedKind, commented: readonly Catalogue[]): Promise<KindResult> {
    const listings = await Promise.all(
      CATALOGUES.flatMap((one) => (one.index ? this.listingOf(one, one.index, kind.group) : [])),
    );
    const isPublic = listings.some((listing) => lists(listing, kind));
    const asked = listings
      .filter((listing) => lists(listing, kind) || (isPublic && !listing.isIndexed && !listing.failure))
      .map(({ catalogue }) => catalogue);
    const failures = listings.flatMap(({ failure }) => failure ?? []);
    for (const catalogues of [asked, commented.filter((one) => !asked.includes(one))]) {
      const found = await Promise.all(catalogues.map((catalogue) => this.schemaIn(catalogue, kind)));
      const [first, ...others] = found.flatMap(({ schema }) => schema ?? []);
      if (first)
        return { answer: miscased(listings, kind) ?? { type: 'schemas', schemas: [first, ...others] }, failures: [] };
      failures.push(...found.flatMap(({ failure }) => failure ?? []));
    }
    // A catalogue that could not be asked may well have the version or the kind.
    return { answer: failures.length === 0 ? nearMiss(listings, kind) : undefined, failures };
  }

  private async listingOf(
    catalogue: Catalogue,
    { url, parse }: NonNullable<Catalogue['index']>,
    group: string,
  ): Promise<GroupListing> {
    const download = await remembered(this.indexes, url, () => this.download(url, parse));
    const { value: index } = download;
    return { catalogue, isIndexed: !!index, kinds: index?.(group), failure: this.failureOf(catalogue, download) };
  }

  private async schemaIn(
    catalogue: Catalogue,
    kind: UsedKind,
  ): Promise<{ schema?: ExternalSchema; failure?: CatalogueFailure }> {
    const url = schemaUrl(catalogue, kind);
    const download = await remembered(this.files, url, () => this.download(url, parseSchemaFile));
    const schema = download.value?.(kind);
    return { schema: schema && { schema, source: catalogue.name }, failure: this.failureOf(catalogue, download) };
  }

  /** The files have a say only in a mirror's address, so only that needs permission. */
  private async download<T>(url: string, parse: DownloadParser<T>): Promise<Download<T>> {
    const { mirrors, credentials = [] } = this.settings;
    const address = mirrored(url, mirrors);
    if (address === url) return this.downloader.get(url, parse);
    if (!isWebUrl(address)) return { cause: 'its mirror is no http or https address' };
    return this.downloader.get(address, parse, this.host.permission, credentialFor(new URL(address), credentials));
  }

  /** An old copy is as good a guess as a new one, and `offline` is the user's own choice. */
  private failureOf({ name }: Catalogue, download: Download<unknown>): CatalogueFailure | undefined {
    const { value, cause, isTransient = false } = download;
    if (cause === undefined || value !== undefined || this.settings.offline) return undefined;
    return { source: name, cause, isTransient };
  }
}

function parseSchemaFile(text: string): Parsed<SchemaFile> {
  const document = parseDocument(text);
  if (!document) return { cause: 'what it sent is no schema' };
  // These files come from CRDs, so their lists of fields are whole even where the converter did not say so.
  const convert: SchemaFile = ({ objects }) => convertSchema(document, document, 'crd-in-v3', objects).value;
  if (text.includes('"$ref"')) return { value: convert };
  let converted: JsonObject | undefined;
  return { value: (kind) => (converted ??= convert(kind)) };
}

/** A group that is listed without its kinds may have any. */
function lists({ kinds }: GroupListing, { kind }: UsedKind): boolean {
  return kinds !== undefined && (kinds.length === 0 || kinds.some((one) => isSameName(one.kind, kind)));
}

/** File names are in lower case, so only an index tells `HTTPRoute` from `HttpRoute`. */
function miscased(listings: readonly GroupListing[], { kind }: UsedKind): CatalogueAnswer | undefined {
  const spellings = listings.flatMap(({ catalogue, kinds = [] }) =>
    kinds
      .filter((one) => isSameName(one.kind, kind) && /[A-Z]/.test(one.kind))
      .map((one) => ({ type: 'other-kind', source: catalogue.name, kind: one.kind }) as const),
  );
  return spellings.some((one) => one.kind === kind) ? undefined : spellings[0];
}

/** What the indexes have in place of a kind that has no file. */
function nearMiss(listings: readonly GroupListing[], used: UsedKind): CatalogueAnswer | undefined {
  const entries = listings.flatMap(({ catalogue, kinds = [] }) =>
    kinds.map((one) => ({ ...one, source: catalogue.name })),
  );
  const same = entries.filter(({ kind }) => isSameName(kind, used.kind));
  if (same.some(({ version }) => version === used.version)) return undefined;
  if (same[0]) {
    const { source } = same[0];
    const versions = new Set(same.flatMap((one) => (one.source === source ? one.version : [])));
    return { type: 'other-versions', source, versions: [...versions] };
  }
  const meant = similarKind(
    used.kind,
    entries.map(({ kind }) => kind),
  );
  const entry = entries.find(({ kind }) => kind === meant);
  return entry && { type: 'other-kind', source: entry.source, kind: entry.kind };
}

function isSameName(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
