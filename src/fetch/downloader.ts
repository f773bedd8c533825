import type { Host } from '../trees/host.ts';
import { decodeText } from '../yaml/encoding.ts';
import { CacheDirectory } from './cache-directory.ts';
import { type FetchRules, HttpClient } from './client.ts';
import type { FetchFailure } from './connection.ts';
import { statusFailure } from './connection.ts';
import type { Permission } from './permission.ts';

/** What a text means, or why it is of no use. */
export type Parsed<T> =
  { readonly value: T; readonly cause?: never } | { readonly value?: never; readonly cause: string };
export type DownloadParser<T> = (text: string) => Parsed<T>;

/** With no value or cause, there is nothing at the URL. With both, the download failed and the value is from the cache. */
export interface Download<T> extends Partial<FetchFailure> {
  readonly value?: T;
}

/** An earlier download, with the headers that revalidate it. */
interface CachedDownload {
  readonly text: string;
  readonly etag?: string;
  readonly modified?: string;
}

const NOT_THERE: readonly number[] = [404, 410];
const PRINTABLE = /^[ -~]+$/;

/** Fetches texts, and keeps a copy of each that stands in when a later download fails. */
export class Downloader {
  private readonly client: HttpClient;
  private readonly cache: CacheDirectory | undefined;

  constructor(env: Host['env'], rules: Partial<FetchRules> = {}) {
    this.client = new HttpClient(env, rules);
    this.cache = CacheDirectory.of('schemas', { env });
  }

  async get<T>(url: string, parse: DownloadParser<T>, permission?: Permission): Promise<Download<T>> {
    // The cache checks each entry against its checksum, so this is what was written below.
    const copy: CachedDownload | null = JSON.parse(this.cache?.read(url) ?? 'null');
    const headers = {
      ...(copy?.etag && { 'if-none-match': copy.etag }),
      ...(copy?.modified && { 'if-modified-since': copy.modified }),
    };
    const reply = await this.client.get(new URL(url), { headers, permission });
    const fallBack = (failure: FetchFailure): Download<T> => ({
      ...failure,
      value: copy ? parse(copy.text).value : undefined,
    });
    // Another repository's run may have left a copy of what this one may not see.
    if ('cause' in reply) return reply.refused ? reply : fallBack(reply);
    if (reply.status === 304 && copy) return parse(copy.text);
    if (NOT_THERE.includes(reply.status)) {
      this.cache?.forget(url);
      return {};
    }
    if (reply.status !== 200) return fallBack(statusFailure(reply.status));
    const text = decodeText(reply.body);
    const parsed = parse(text);
    if (parsed.cause !== undefined) return fallBack(parsed);
    const [etag, modified] = [reply.headers.etag, reply.headers['last-modified']].map(
      (value) => value?.match(PRINTABLE)?.[0],
    );
    await this.cache?.write(url, JSON.stringify({ text, etag, modified }));
    return parsed;
  }
}
