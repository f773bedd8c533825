import { remembered } from '../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { nearest } from '../model/spelling.ts';
import { quote } from '../model/wording.ts';
import { parseDocument } from '../read/foreign.ts';
import { sha256 } from '../trees/paths.ts';
import { decodeText } from '../yaml/encoding.ts';
import type { SourceAccess } from './access.ts';
import { linkedUrl } from './client.ts';
import { downloadChosen, FetchError, failDownload } from './connection.ts';
import { mirrored } from './mirrors.ts';
import { digestMismatch, RegistryRepository } from './registry.ts';
import type { ChartSource, SourceContent } from './source.ts';
import { placeOf, urlBelow, urlOfSource } from './urls.ts';
import { bareVersion, isWholeVersion, versionsInstead } from './versions.ts';

const MOST_LINKS_TRIED = 3;
/** Of what is parsed at once. Each takes far more memory than its text. */
const MOST_VALUES = 4_000_000;

const indexes = new WeakMap<SourceAccess, Promise<ChartIndex>>();

/** A chart's archive from the Helm repository at `url`. Throws a `FetchError`. */
export async function chartFromRepository(
  { name, version: written }: ChartSource,
  url: URL,
  access: SourceAccess,
  kept: SourceContent | undefined,
): Promise<SourceContent> {
  const place = placeOf(url.href);
  const index = await remembered(indexes, access, async () => {
    const reply = await access.get(urlBelow(url, 'index.yaml'));
    return new ChartIndex(decodeText(access.bodyOf(reply, `${place} has no index.yaml`)));
  });
  const listed =
    index.entriesOf(name) ?? failDownload({ cause: `${place} has no readable index.yaml`, fault: 'address' });
  if (listed.length === 0) {
    const meant = nearest(name, index.names());
    const hint = meant ? `; the nearest name is ${quote(meant)}` : '';
    failDownload({ cause: `${place} has no chart ${quote(name)}${hint}`, fault: 'version' });
  }
  const wanted = written.trim() || '*';
  const versions = listed.map((entry) => scalarText(valueAt(entry, ['version'])));
  const version =
    (await chosenVersion(wanted, versions, access)) ??
    failDownload({
      cause: `${place} has no version ${quote(wanted)} of ${quote(name)}${versionsInstead(wanted, versions)}`,
      fault: 'version',
    });
  const entry = listed[versions.indexOf(version)] ?? null;
  const id = /^(?:sha256:)?([0-9a-f]{64})$/.exec(scalarText(valueAt(entry, ['digest'])).toLowerCase())?.[1];
  const facts = { version, id, isPinned: isWholeVersion(wanted) };
  if (kept?.version === version && kept.id === id) return { ...facts, bytes: kept.bytes };

  const links = valueAt(entry, ['urls']);
  let first: FetchError | undefined;
  for (const link of isJsonArray(links) ? links.slice(0, MOST_LINKS_TRIED) : []) {
    try {
      return {
        ...facts,
        bytes: await downloadChosen({ version, id }, archiveAt(scalarText(link), url, facts, access)),
      };
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      first ??= error;
    }
  }
  throw first ?? new FetchError({ cause: `the index of ${place} has no address for ${version}`, fault: 'address' });
}

/** As in Helm, the very text wins, and `1.2.3` also stands for `v1.2.3` and `1.2.3+build`. */
async function chosenVersion(wanted: string, versions: string[], access: SourceAccess): Promise<string | undefined> {
  if (versions.includes(wanted)) return wanted;
  const same = isWholeVersion(wanted) && versions.find((version) => bareVersion(version) === bareVersion(wanted));
  if (same) return same;
  // Helm reads `1.2` in an index as 1.2.0, and `1.02.0` as 1.2.0 too.
  const isPlain = (version: string): boolean => isWholeVersion(version) && !/(?:^v?|\.)0\d/.test(version);
  return [wanted, ...versions].every(isPlain) ? undefined : access.pick(wanted, versions);
}

async function archiveAt(
  written: string,
  repository: URL,
  { version, id }: { readonly version: string; readonly id?: string },
  access: SourceAccess,
): Promise<Buffer> {
  const invalid = {
    cause: `the index of ${repository.host} has no valid address for ${version}`,
    fault: 'address',
  } as const;
  const link = mirrored(written, access.shared.mirrors);
  if (/^oci:/i.test(written)) {
    // The registry's own digests hold here, since such an index may give the manifest's.
    const [, address = '', tag = version] = /^(.*?\/[^/:@]+)(?::([^/@]+))?(?:@[^/]+)?$/.exec(link) ?? [];
    return (await new RegistryRepository(urlOfSource(address) ?? failDownload(invalid), access).chart({ version: tag }))
      .bytes;
  }
  const url = linkedUrl(link, urlBelow(repository, '')) ?? failDownload(invalid);
  // As in Helm, a relative link keeps the repository's query, where a token may be.
  if (!URL.canParse(link)) url.search = repository.search;
  const reply = await access.get(url, { isArchive: true });
  const bytes = access.bodyOf(reply, `the index lists ${version}, but ${url.host} has no archive of it`);
  return id === undefined || sha256(bytes) === id ? bytes : failDownload(digestMismatch(url));
}

function parseBounded(text: string): JsonObject | undefined {
  const separator = /[\n,[{]/g;
  for (let values = 0; separator.test(text); values++)
    if (values > MOST_VALUES)
      failDownload({ cause: `its index has more than ${MOST_VALUES} values`, isTooLarge: true });
  return parseDocument(text);
}

/** An index can be tens of megabytes, so one in Helm's own layout is cut down to a chart's part before it is parsed. */
class ChartIndex {
  private readonly text: string;
  private readonly entries = new Map<string, readonly Json[] | undefined>();
  private whole: JsonObject | undefined;

  constructor(text: string) {
    this.text = text;
  }

  /** Undefined if the text is no index. */
  entriesOf(name: string): readonly Json[] | undefined {
    return remembered(this.entries, name, () => {
      const { text } = this;
      const top = text.search(/^entries:$/m);
      const start = top === -1 ? -1 : text.indexOf(`\n  ${name}:\n`, top);
      const end = text.slice(start + 1).search(/\n(?: {2})?[^\s#-]/);
      const part = start === -1 ? undefined : text.slice(start, end === -1 ? undefined : start + end + 2);
      const own = part && valueAt(parseBounded(part) ?? null, [name]);
      if (isJsonArray(own)) return own;
      const isKey = [`${name}:`, `${name}"`, `${name}'`, `${name} :`].some((key) => text.includes(key));
      if (top !== -1 && !isKey) return [];
      this.whole ??= parseBounded(text) ?? {};
      if (!this.whole.apiVersion || !Object.hasOwn(this.whole, 'entries')) return undefined;
      const listed = valueAt(this.whole, ['entries', name]);
      return isJsonArray(listed) ? listed : [];
    });
  }

  names(): string[] {
    if (isJsonObject(this.whole?.entries)) return Object.keys(this.whole.entries);
    return Array.from(this.text.matchAll(/^ {2}([\w.-]+):$/gm), ([, name = '']) => name);
  }
}
