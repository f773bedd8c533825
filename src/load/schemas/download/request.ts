import { get as getHttp, type IncomingHttpHeaders, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { get as getHttps } from 'node:https';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeText } from '../../../yaml/encoding.ts';

export interface Limits {
  /** How long a server may send nothing. */
  readonly silenceMs: number;
  /** How long one answer may take in all. */
  readonly answerMs: number;
  readonly largestMib: number;
  readonly attempts: number;
  /** Before the second attempt; it doubles after that. */
  readonly pauseMs: number;
  readonly concurrency: number;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** Empty unless the status is 200. */
  readonly text: string;
}

export interface Mishap {
  readonly cause: string;
  /** Whether another attempt may fare better. */
  readonly isPassing: boolean;
}

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  ENOTFOUND: 'the host is not known',
  EAI_AGAIN: 'the host could not be looked up',
};

/** One GET, within the limits. A `user:password@` in the URL is sent as basic authentication. */
export async function request(
  url: URL,
  headers: OutgoingHttpHeaders,
  proxy: string | undefined,
  limits: Limits,
): Promise<Reply | Mishap> {
  const controller = new AbortController();
  const { signal } = controller;
  let expiry: Mishap | undefined;
  const expire = (ms: number, what: string, isPassing: boolean): NodeJS.Timeout =>
    setTimeout(() => {
      expiry = { cause: `${what} ${ms / 1000} s`, isPassing };
      controller.abort();
    }, ms);
  const silence = expire(limits.silenceMs, 'no answer for', true);
  const deadline = expire(limits.answerMs, 'the answer took more than', false);
  try {
    const agent = proxy ? (await import('./proxy-agent.ts')).agentFor(url, proxy, signal) : false;
    const options = {
      agent,
      signal,
      headers: { 'user-agent': 'manifest-gate', 'accept-encoding': 'gzip', ...headers },
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? getHttps : getHttp)(url, options, resolve).on('error', reject);
      signal.addEventListener('abort', reject);
    });
    const status = response.statusCode ?? 0;
    const text = status === 200 ? await bodyOf(response, limits, silence) : '';
    if (text === undefined) return { cause: `the answer is larger than ${limits.largestMib} MiB`, isPassing: false };
    return expiry ?? { status, headers: response.headers, text };
  } catch (error) {
    return expiry ?? { cause: causeOf(error) + (proxy ? ', through the proxy' : ''), isPassing: true };
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
    controller.abort();
  }
}

/** The limit holds for the unpacked text. */
async function bodyOf(response: IncomingMessage, limits: Limits, silence: NodeJS.Timeout): Promise<string | undefined> {
  const isPacked = response.headers['content-encoding'] === 'gzip';
  const body: AsyncIterable<Buffer> = isPacked ? pipeline(response, createGunzip(), () => undefined) : response;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    silence.refresh();
    size += chunk.length;
    if (size > limits.largestMib * 2 ** 20) return undefined;
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

/** Only the code, since a message may quote the URL. */
function causeOf(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : undefined;
  return code === undefined ? 'the connection failed' : (CAUSES[code] ?? `the connection failed with ${code}`);
}
