import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { isJsonObject } from '../model/json.ts';
import type { Host } from '../trees/host.ts';
import { sha256 } from '../trees/paths.ts';
import { uninterrupted } from '../trees/scratch.ts';
import { decodeText } from '../yaml/encoding.ts';
import { type FetchRules, HttpClient } from './client.ts';
import { type FetchFailure, statusFailure } from './failure.ts';
import type { Permission } from './permission.ts';

/** What a text means, or why it is of no use. */
export type Parsed<T> =
  { readonly value: T; readonly cause?: never } | { readonly value?: never; readonly cause: string };
export type DownloadParser<T> = (text: string) => Parsed<T>;

/** With no value or cause, there is nothing at the URL. With both, the download failed and the value is from the cache. */
export interface Download<T> extends Partial<FetchFailure> {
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

  async get<T>(url: string, parse: DownloadParser<T>, permission?: Permission): Promise<Download<T>> {
    const copy = await this.cache.read(url);
    const headers = {
      ...(copy?.etag && { 'if-none-match': copy.etag }),
      ...(copy?.modified && { 'if-modified-since': copy.modified }),
    };
    const reply = await this.client.get(new URL(url), { headers, permission });
    const fallBack = (failure: FetchFailure): Download<T> => ({ ...failure, value: copy && parse(copy.text).value });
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

export interface Copy {
  readonly text: string;
  readonly etag?: string;
  readonly modified?: string;
}

/** Earlier downloads, in the user's cache directory. It only ever helps: where it cannot be used, nothing fails. */
export class Cache {
  private readonly directory: string | undefined;

  constructor({ XDG_CACHE_HOME, LOCALAPPDATA, HOME }: Host['env']) {
    const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, '.cache')].find((path) => path && isAbsolute(path));
    this.directory = base && join(base, 'manifest-gate', 'schemas');
  }

  async read(url: string): Promise<Copy | undefined> {
    if (!this.directory) return undefined;
    try {
      const entry: unknown = JSON.parse(await readFile(join(this.directory, nameOf(url)), 'utf8'));
      if (!isJsonObject(entry) || typeof entry.text !== 'string') return undefined;
      return { text: entry.text, etag: headerValue(entry.etag), modified: headerValue(entry.modified) };
    } catch {
      return undefined;
    }
  }

  async write(url: string, copy: Copy): Promise<void> {
    if (!this.directory) return;
    // Another run may be reading, so the file appears whole or not at all.
    const draft = join(this.directory, randomUUID());
    const place = join(this.directory, nameOf(url));
    try {
      await mkdir(this.directory, { recursive: true, mode: 0o700 });
      // An interrupt, or the end of a run that has failed elsewhere, would otherwise leave the draft behind.
      await uninterrupted(() => {
        writeFileSync(draft, JSON.stringify(copy), { mode: 0o600 });
        renameSync(draft, place);
      });
    } catch {
      await remove(draft);
    }
  }

  async forget(url: string): Promise<void> {
    if (this.directory) await remove(join(this.directory, nameOf(url)));
  }
}

/** A hash, because the URL may hold credentials. */
function nameOf(url: string): string {
  return sha256(url);
}

function headerValue(value: unknown): string | undefined {
  return typeof value === 'string' && /^[ -~]+$/.test(value) ? value : undefined;
}

function remove(path: string): Promise<void> {
  return rm(path, { force: true }).catch(() => undefined);
}
