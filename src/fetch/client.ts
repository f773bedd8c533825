import { pipeline, type Readable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { isPassingStatus, UsageError } from '../model/usage-error.ts';
import type { Host } from '../trees/host.ts';
import { readStream } from '../trees/text.ts';
import type { FetchFailure } from './connection.ts';
import { basicAuthorization, Connection, FetchError } from './connection.ts';
import type { Permission } from './permission.ts';

export interface FetchRules {
  /** How long a server may send nothing. */
  readonly silenceMs: number;
  /** How long one answer may take in all. */
  readonly answerMs: number;
  readonly largestMib: number;
  readonly attempts: number;
  /** Before the second attempt; it doubles after that. */
  readonly pauseMs: number;
  readonly concurrency: number;
  readonly redirects: number;
  /** Whether a redirect may lead from https to http. */
  readonly mayDowngrade: boolean;
}

export interface FetchOptions {
  /** With none, any address may be contacted. */
  readonly permission: Permission | undefined;
  /** An `authorization` goes to the first server alone. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The bytes are wanted as they are stored, though some servers label a `.tgz` as encoded with gzip. */
  readonly isArchive?: boolean;
}

export interface HttpReply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | undefined>>;
  /** Empty unless the status is 200. */
  readonly body: Buffer;
}

interface Attempt {
  readonly result: HttpReply | FetchFailure;
  readonly isWorthRetrying?: boolean;
}

const RULES: FetchRules = {
  silenceMs: 10_000,
  answerMs: 60_000,
  largestMib: 64,
  attempts: 3,
  pauseMs: 250,
  concurrency: 6,
  redirects: 5,
  mayDowngrade: false,
};
const LONGEST_PAUSE_MS = 5000;
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];
const CUT = 'the connection was cut';
const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: CUT,
  UND_ERR_SOCKET: CUT,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: CUT,
  ENOTFOUND: 'the host is not known',
  EAI_AGAIN: 'the host could not be looked up',
  ETIMEDOUT: 'the connection timed out',
};

/** Makes the gate's GET requests. Of the environment it reads the proxies and the authorities, and never a token. */
export class HttpClient {
  private readonly env: Host['env'];
  private readonly rules: FetchRules;
  /** Servers that gave no answer in any attempt. Asking again for each file would only multiply the wait. */
  private readonly down = new Map<string, FetchFailure>();
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  constructor(env: Host['env'], rules: Partial<FetchRules> = {}) {
    this.env = env;
    this.rules = { ...RULES, ...rules };
  }

  /** Follows redirects and tries again. A `user:password@` in the URL is sent as basic authentication. */
  async get(url: URL, options: FetchOptions): Promise<HttpReply | FetchFailure> {
    if (this.running < this.rules.concurrency) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await this.persist(url, options);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  private async persist(url: URL, options: FetchOptions): Promise<HttpReply | FetchFailure> {
    for (let attempt = 1; ; attempt++) {
      const known = this.down.get(url.origin);
      if (known) return known;
      const { result, isWorthRetrying } = await this.follow(url, options);
      if (!isWorthRetrying) return result;
      if (attempt === this.rules.attempts) {
        if ('cause' in result) this.down.set(url.origin, result);
        return result;
      }
      const askedMs = 'headers' in result ? Number(result.headers['retry-after']) * 1000 || 0 : 0;
      await pause(Math.min(Math.max(askedMs, this.rules.pauseMs * 2 ** (attempt - 1)), LONGEST_PAUSE_MS));
    }
  }

  private async follow(start: URL, options: FetchOptions): Promise<Attempt> {
    const { authorization: own = basicAuthorization(start), ...others } = options.headers ?? {};
    let url = start;
    for (let redirects = 0; redirects <= this.rules.redirects; redirects++) {
      // Credentials are for the server that they were written for.
      const authorization = url.origin === start.origin ? own : basicAuthorization(url);
      const headers = { ...others, ...(authorization && { authorization }) };
      const attempt = await this.request(url, { ...options, headers });
      const { result } = attempt;
      if ('cause' in result || !REDIRECTS.includes(result.status)) return attempt;
      const next = linkedUrl(result.headers.location, url);
      if (!next || (url.protocol === 'https:' && next.protocol === 'http:' && !this.rules.mayDowngrade))
        return { result: { cause: 'it redirects to an address that is not valid or not as secure' } };
      url = next;
    }
    return { result: { cause: `it redirects more than ${this.rules.redirects} times` } };
  }

  private async request(url: URL, { permission, headers, isArchive }: FetchOptions): Promise<Attempt> {
    const { silenceMs, answerMs, largestMib } = this.rules;
    const controller = new AbortController();
    const { signal } = controller;
    let expiry: Attempt | undefined;
    const expire = (ms: number, what: string, isWorthRetrying: boolean): NodeJS.Timeout =>
      setTimeout(() => {
        expiry = { result: { cause: `${what} ${ms / 1000} s`, isPassing: true }, isWorthRetrying };
        controller.abort();
      }, ms);
    const silence = expire(silenceMs, 'no answer for', true);
    const deadline = expire(answerMs, 'the answer took more than', false);
    let connection: Connection | undefined;
    let status: number | undefined;
    try {
      connection = new Connection(url, this.env, permission);
      const response = await connection.dispatcher(signal).request({
        method: 'GET',
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { 'user-agent': 'manifest-gate', ...(!isArchive && { 'accept-encoding': 'gzip' }), ...headers },
        signal,
      });
      status = response.statusCode;
      // The abort below ends a body that was not read with an error.
      response.body.on('error', () => undefined);
      const isPacked = !isArchive && response.headers['content-encoding'] === 'gzip';
      const stream = (): Readable =>
        isPacked ? pipeline(response.body, createGunzip(), () => undefined) : response.body;
      // The limit holds for the unpacked bytes.
      const largest = largestMib * 2 ** 20;
      const body = status === 200 ? await readStream(stream(), largest, () => silence.refresh()) : Buffer.alloc(0);
      if (body.length > largest) return { result: { cause: `the answer is larger than ${largestMib} MiB` } };
      const joined = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(', ')]);
      return {
        result: { status, headers: Object.fromEntries(joined), body },
        isWorthRetrying: isPassingStatus(status),
      };
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return expiry ?? failedAttempt(error, connection?.proxy !== undefined, status !== undefined);
    } finally {
      clearTimeout(silence);
      clearTimeout(deadline);
      controller.abort();
    }
  }
}

/** Where a server's link leads. Undefined unless that is an http or https URL. */
export function linkedUrl(link: unknown, from: URL): URL | undefined {
  const url = typeof link === 'string' && link && URL.canParse(link, from.href) ? new URL(link, from) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Only the error's code is shown, since its message may quote the URL. */
function failedAttempt(error: unknown, isProxied: boolean, hasAnswered: boolean): Attempt {
  if (error instanceof FetchError) return { result: error.failure, isWorthRetrying: error.failure.isPassing };
  const code = error instanceof Error && 'code' in error ? String(error.code) : '';
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return { result: { cause: `its certificate is not trusted: ${code}` } };
  const cause = CAUSES[code] ?? `the connection failed${code && ` with ${code}`}`;
  // A firewall cuts a connection before any answer, and will do so again.
  const isPassing = code === 'ETIMEDOUT' || (hasAnswered && cause === CUT);
  const result = { cause: cause + (isProxied ? ', through the proxy' : ''), ...(isPassing && { isPassing }) };
  return { result, isWorthRetrying: true };
}

/** A client for what Helm or Kustomize would download. As theirs does, it never asks a proxy for this machine. */
export function clientForRenderers(env: Host['env']): HttpClient {
  const exceptions = `${env.no_proxy || env.NO_PROXY || ''},localhost,127.0.0.0/8,::1`;
  return new HttpClient(
    { ...env, no_proxy: exceptions },
    { silenceMs: 30_000, answerMs: 120_000, largestMib: 100, redirects: 10, mayDowngrade: true },
  );
}
