import { decodeText } from '../../yaml/encoding.ts';
import type { Host } from '../host.ts';
import { Cache } from './cache.ts';
import { type FetchRules, HttpClient } from './client.ts';
import { type FetchFailure, statusFailure } from './failure.ts';
import type { Permission } from './permission.ts';

/** What a text means, or why it is of no use. */
export type Parsed<T> =
  { readonly value: T; readonly cause?: never } | { readonly value?: never; readonly cause: string };
export type Parser<T> = (text: string) => Parsed<T>;

/** With no value or cause, there is nothing at the URL. With both, the download failed and the value is from the cache. */
export interface Answer<T> extends Partial<FetchFailure> {
  readonly value?: T;
}

const NOT_THERE: readonly number[] = [404, 410];

/** Fetches texts, and keeps a copy of each that stands in when a later download fails. */
export class Downloader {
  private readonly client: HttpClient;
  private readonly cache: Cache;

  constructor(env: Host['env'], rules: Partial<FetchRules> = {}) {
    this.client = new HttpClient(env, rules);
    this.cache = new Cache(env);
  }

  async get<T>(url: string, parse: Parser<T>, permission?: Permission): Promise<Answer<T>> {
    const copy = await this.cache.read(url);
    const headers = {
      ...(copy?.etag && { 'if-none-match': copy.etag }),
      ...(copy?.modified && { 'if-modified-since': copy.modified }),
    };
    const reply = await this.client.get(new URL(url), { headers, permission });
    const fallBack = (failure: FetchFailure): Answer<T> => ({ ...failure, value: copy && parse(copy.text).value });
    // Another repository's run may have left a copy of what this one may not see.
    if ('cause' in reply) return reply.refused ? reply : fallBack(reply);
    if (reply.status === 304 && copy) return parse(copy.text);
    if (NOT_THERE.includes(reply.status)) {
      await this.cache.forget(url);
      return {};
    }
    if (reply.status !== 200) return fallBack(statusFailure(reply.status));
    const text = decodeText(reply.body);
    const parsed = parse(text);
    if (parsed.cause !== undefined) return fallBack(parsed);
    await this.cache.write(url, { text, etag: reply.headers.etag, modified: reply.headers['last-modified'] });
    return parsed;
  }
}
