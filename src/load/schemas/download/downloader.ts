import { setTimeout as pause } from 'node:timers/promises';
import type { Host } from '../../host.ts';
import { Cache, type Copy } from './cache.ts';
import { proxyFor } from './proxy.ts';
import { type Limits, type Mishap, type Reply, request } from './request.ts';

/** What a text means, or why it is of no use. */
export type Parsed<T> =
  { readonly value: T; readonly cause?: never } | { readonly value?: never; readonly cause: string };
export type Parser<T> = (text: string) => Parsed<T>;

/** With neither, there is nothing at the URL. With both, the download failed and the value is from the cache. */
export interface Answer<T> {
  readonly value?: T;
  readonly cause?: string;
}

const LIMITS: Limits = {
  silenceMs: 10_000,
  answerMs: 60_000,
  largestMib: 64,
  attempts: 3,
  pauseMs: 250,
  concurrency: 6,
};
const MOST_REDIRECTS = 5;
const LONGEST_PAUSE_MS = 5000;
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];
const NOT_THERE: readonly number[] = [404, 410];

/** Fetches texts for one run. Of the environment it reads the proxies and the cache's place, and never a token. */
export class Downloader {
  private readonly env: Host['env'];
  private readonly limits: Limits;
  private readonly cache: Cache;
  /** Servers that gave no answer in any attempt. Asking again for each kind would only multiply the wait. */
  private readonly down = new Map<string, Mishap>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(env: Host['env'], limits: Partial<Limits> = {}) {
    this.env = env;
    this.limits = { ...LIMITS, ...limits };
    this.cache = new Cache(env);
  }

  async get<T>(url: string, parse: Parser<T>): Promise<Answer<T>> {
    const copy = await this.cache.read(url);
    const reply = await this.inTurn(() => this.persist(new URL(url), copy));
    const fallBack = (cause: string): Answer<T> => ({ cause, value: copy && parse(copy.text).value });
    if ('cause' in reply) return fallBack(reply.cause);
    if (reply.status === 304 && copy) return parse(copy.text);
    if (NOT_THERE.includes(reply.status)) {
      await this.cache.forget(url);
      return {};
    }
    if (reply.status !== 200) return fallBack(`HTTP status ${reply.status}`);
    const parsed = parse(reply.text);
    if (parsed.cause !== undefined) return fallBack(parsed.cause);
    await this.cache.write(url, {
      text: reply.text,
      etag: reply.headers.etag,
      modified: reply.headers['last-modified'],
    });
    return parsed;
  }

  private async inTurn<T>(task: () => Promise<T>): Promise<T> {
    if (this.running < this.limits.concurrency) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private async persist(url: URL, copy: Copy | undefined): Promise<Reply | Mishap> {
    for (let attempt = 1; ; attempt++) {
      const known = this.down.get(url.origin);
      if (known) return known;
      const reply = await this.follow(url, copy);
      if (!isWorthRetrying(reply)) return reply;
      if (attempt === this.limits.attempts) {
        if ('cause' in reply) this.down.set(url.origin, reply);
        return reply;
      }
      const askedMs = 'headers' in reply ? Number(reply.headers['retry-after']) * 1000 || 0 : 0;
      await pause(Math.min(Math.max(askedMs, this.limits.pauseMs * 2 ** (attempt - 1)), LONGEST_PAUSE_MS));
    }
  }

  private async follow(start: URL, copy: Copy | undefined): Promise<Reply | Mishap> {
    const headers = {
      ...(copy?.etag && { 'if-none-match': copy.etag }),
      ...(copy?.modified && { 'if-modified-since': copy.modified }),
    };
    let url = start;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const reply = await request(url, headers, proxyFor(url, this.env), this.limits);
      if ('cause' in reply || !REDIRECTS.includes(reply.status)) return reply;
      const next = redirectTarget(url, reply.headers.location);
      if (!next) return { cause: 'it redirects to an address that is not valid or not as secure', isPassing: false };
      // Credentials are for the server that they were written for.
      if (next.origin === start.origin) [next.username, next.password] = [start.username, start.password];
      url = next;
    }
    return { cause: `it redirects more than ${MOST_REDIRECTS} times`, isPassing: false };
  }
}

function isWorthRetrying(reply: Reply | Mishap): boolean {
  return 'cause' in reply ? reply.isPassing : reply.status >= 500 || reply.status === 429 || reply.status === 408;
}

function redirectTarget(from: URL, location: string | undefined): URL | undefined {
  if (!location || !URL.canParse(location, from.href)) return undefined;
  const url = new URL(location, from);
  return url.protocol === 'https:' || url.protocol === from.protocol ? url : undefined;
}
