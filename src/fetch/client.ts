import { pipeline, type Readable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { remembered } from '../model/collections.ts';
import { isTransientStatus, UsageError } from '../model/usage-error.ts';
import type { Host } from '../trees/host.ts';
import { readStream } from '../trees/text.ts';
import type { Dialling, FetchFailure } from './connection.ts';
import { basicAuthorization, CONNECT_MS, Connection, FetchError } from './connection.ts';
import type { Permission } from './permission.ts';
import { Turns } from './turns.ts';

export interface FetchRules {
  /** How long it may take to reach a server. */
  readonly connectMs: number;
  /** How long a server may send nothing. */
  readonly silenceMs: number;
  /** How long one answer may take in all. */
  readonly answerMs: number;
  readonly largestMib: number;
  readonly attempts: number;
  /** Before the second attempt; it doubles after that. */
  readonly pauseMs: number;
  /** For each server. */
  readonly concurrency: number;
  readonly redirects: number;
  /** Whether a redirect may lead from https to http. */
  readonly mayDowngrade: boolean;
}

export interface FetchOptions extends Pick<Dialling, 'onPrivate'> {
  /** With none, any address may be contacted. */
  readonly permission: Permission | undefined;
  /** An `authorization` goes to the first server alone. */
  readonly headers?: Readonly<Record<string, string>>;
  /** Narrows where on that server a redirect may take the `authorization`. */
  readonly isAuthorizedAt?: (url: URL) => boolean;
  /** The bytes are wanted as they are stored, though some servers label a `.tgz` as encoded with gzip. */
  readonly isArchive?: boolean;
}

export interface HttpReply {
  /** Where the redirects ended. */
  readonly url: URL;
  readonly status: number;
  readonly headers: Readonly<Record<string, string | undefined>>;
  /** Empty unless the status is 200. */
  readonly body: Buffer;
}

interface Attempt {
  readonly result: HttpReply | FetchFailure;
  readonly isWorthRetrying?: boolean;
  /** The last server that was asked. */
  readonly origin?: string;
}

const RULES: FetchRules = {
  connectMs: CONNECT_MS,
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
const TIMED_OUT = 'the connection timed out';
/** After this many servers timed out and none answered, the runner is taken to be behind a firewall. */
const MOST_TIME_OUTS = 3;
const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: CUT,
  UND_ERR_SOCKET: CUT,
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: CUT,
  ENOTFOUND: 'the host is not known',
  EAI_AGAIN: 'the host could not be looked up',
  ETIMEDOUT: TIMED_OUT,
  UND_ERR_CONNECT_TIMEOUT: TIMED_OUT,
  UND_ERR_HEADERS_TIMEOUT: TIMED_OUT,
  ENETUNREACH: 'there is no route to the host',
  EHOSTUNREACH: 'there is no route to the host',
};

/** Makes the gate's GET requests. Of the environment it reads the proxies and the authorities, and never a token. */
export class HttpClient {
  private readonly env: Host['env'];
  private readonly rules: FetchRules;
  /** Servers that gave no answer in any attempt. Asking again for each file would only multiply the wait. */
  private readonly down = new Map<string, FetchFailure>();
  /** Servers that have answered, so that no firewall stands before them. */
  private readonly reached = new Set<string>();
  private readonly turns = new Map<string, Turns>();
  private timeOuts = 0;

  constructor(env: Host['env'], rules: Partial<FetchRules> = {}) {
    this.env = env;
    this.rules = { ...RULES, ...rules };
  }

  /** Follows redirects and tries again. A `user:password@` in the URL is sent as basic authentication. */
  get(url: URL, options: FetchOptions): Promise<HttpReply | FetchFailure> {
    const turns = remembered(this.turns, url.origin, () => new Turns(this.rules.concurrency));
    return turns.take(async () => {
      const first = await this.persist(url, options);
      if ('cause' in first || !mayBeCut(first)) return first;
      const second = await this.persist(url, options);
      return 'cause' in second || second.status !== 200 || second.body.length < first.body.length ? first : second;
    });
  }

  private async persist(url: URL, options: FetchOptions): Promise<HttpReply | FetchFailure> {
    for (let attempt = 1; ; attempt++) {
      const { result, isWorthRetrying, origin } = await this.follow(url, options);
      if (!isWorthRetrying) return result;
      if (attempt === this.rules.attempts) {
        if ('cause' in result && origin) this.down.set(origin, result);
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
      const isOwn = url.origin === start.origin && (options.isAuthorizedAt?.(url) ?? true);
      const authorization = isOwn ? own : basicAuthorization(url);
      const headers = { ...others, ...(authorization && { authorization }) };
      const known = this.down.get(url.origin);
      if (known) return { result: known };
      const attempt = { ...(await this.request(url, { ...options, headers })), origin: url.origin };
      const { result } = attempt;
      if ('cause' in result || !REDIRECTS.includes(result.status)) return attempt;
      const next = linkedUrl(result.headers.location, url);
      if (!next || (url.protocol === 'https:' && next.protocol === 'http:' && !this.rules.mayDowngrade))
        return { result: { cause: 'it redirects to an address that is not valid or not as secure' } };
      url = next;
    }
    return { result: { cause: `it redirects more than ${this.rules.redirects} times` } };
  }

  private async request(url: URL, { permission, headers, isArchive, onPrivate }: FetchOptions): Promise<Attempt> {
    const { silenceMs, answerMs, largestMib } = this.rules;
    const isCutOff = this.timeOuts >= MOST_TIME_OUTS && this.reached.size === 0;
    const connectMs = this.rules.connectMs / (isCutOff ? 7 : 1);
    const controller = new AbortController();
    const { signal } = controller;
    let expiry: Attempt | undefined;
    const expire = (ms: number, what: string, isWorthRetrying: boolean): NodeJS.Timeout =>
      setTimeout(() => {
        expiry = { result: { cause: `${what} ${ms / 1000} s`, isTransient: true }, isWorthRetrying };
        controller.abort();
      }, ms);
    const silence = expire(silenceMs, 'no answer for', true);
    const deadline = expire(answerMs, 'the answer took more than', false);
    let connection: Connection | undefined;
    try {
      connection = new Connection(url, this.env, permission, { onPrivate, connectMs });
      const response = await connection.dispatcher(signal).request({
        method: 'GET',
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { 'user-agent': 'manifest-gate', ...(!isArchive && { 'accept-encoding': 'gzip' }), ...headers },
        signal,
      });
      const status = response.statusCode;
      this.reached.add(url.origin);
      // The abort below ends a body that was not read with an error.
      response.body.on('error', () => undefined);
      const isPacked = !isArchive && response.headers['content-encoding'] === 'gzip';
      const stream = (): Readable =>
        isPacked ? pipeline(response.body, createGunzip(), () => undefined) : response.body;
      // The limit holds for the unpacked bytes.
      const largest = largestMib * 2 ** 20;
      const body = status === 200 ? await readStream(stream(), largest, () => silence.refresh()) : Buffer.alloc(0);
      if (body.length > largest)
        return { result: { cause: `the answer is larger than ${largestMib} MiB`, isTooLarge: true } };
      const joined = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(', ')]);
      return {
        result: { url, status, headers: Object.fromEntries(joined), body },
        isWorthRetrying: isTransientStatus(status),
      };
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return expiry ?? this.failedAttempt(error, url, connection?.proxy !== undefined);
    } finally {
      clearTimeout(silence);
      clearTimeout(deadline);
      controller.abort();
    }
  }

  /** Only the error's code is shown, since its message may quote the URL. */
  private failedAttempt(error: unknown, { origin }: URL, isProxied: boolean): Attempt {
    if (error instanceof FetchError) return { result: error.failure, isWorthRetrying: error.failure.isTransient };
    const code = error instanceof Error && 'code' in error ? String(error.code) : '';
    if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
      const help = 'Name its authority in SSL_CERT_FILE.';
      return { result: { cause: `its certificate is not trusted: ${code}`, help } };
    }
    if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code)) return { result: { cause: 'it does not speak TLS' } };
    const cause = CAUSES[code] ?? `the connection failed${code && ` with ${code}`}`;
    // A firewall cuts or drops a connection before any answer, and will do so again.
    const isTransient = this.reached.has(origin) && (cause === CUT || cause === TIMED_OUT);
    const result = { cause: cause + (isProxied ? ', through the proxy' : ''), ...(isTransient && { isTransient }) };
    if (isTransient || cause !== TIMED_OUT) return { result, isWorthRetrying: true };
    if (!this.down.has(origin)) this.timeOuts++;
    const dropped = { ...result, isDropped: true };
    this.down.set(origin, dropped);
    return { result: dropped };
  }
}

/** An answer that ends only with its connection looks the same when it is cut, so the longer of two is taken. */
function mayBeCut({ status, headers }: HttpReply): boolean {
  return status === 200 && !headers['content-length'] && !headers['transfer-encoding'];
}

/** Where a server's link leads. Undefined unless that is an http or https URL. */
export function linkedUrl(link: unknown, from: URL): URL | undefined {
  const url = typeof link === 'string' && link && URL.canParse(link, from.href) ? new URL(link, from) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Helm and Kustomize never ask a proxy for this machine. */
export function withoutProxyForLoopback(env: Host['env']): Host['env'] {
  return { ...env, no_proxy: `${env.no_proxy || env.NO_PROXY || ''},localhost,127.0.0.0/8,::1` };
}

/** A client for what a deployer would download, and about as patient. */
export function clientForSources(env: Host['env'], rules: Partial<FetchRules> = {}): HttpClient {
  const own = {
    silenceMs: 30_000,
    answerMs: 120_000,
    largestMib: 100,
    concurrency: 8,
    redirects: 10,
    mayDowngrade: true,
  };
  return new HttpClient(withoutProxyForLoopback(env), { ...own, ...rules });
}
