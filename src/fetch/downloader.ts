import type { Host } from '../trees/host.ts';
import { decodeText } from '../yaml/encoding.ts';
import { CacheDirectory } from './cache-directory.ts';
import type { FetchRules, HttpClient, HttpReply } from './client.ts';
import type { FetchFailure } from './connection.ts';
import { basicHeader, type Credential, isInScope } from './credentials.ts';
import { EncryptingCache } from './encrypting-cache.ts';
import type { Permission } from './permission.ts';

/** What a text means, or why it is of no use. */
export type Parsed<T> =
  { readonly value: T; readonly cause?: never } | { readonly value?: never; readonly cause: string };
export type DownloadParser<T> = (text: string) => Parsed<T>;

/** With no value or cause, there is nothing at the URL. With both, the download failed and the value is from the cache. */
export interface Download<T> extends Partial<FetchFailure> {
  readonly value?: T;
}

export interface DownloadSettings extends Partial<FetchRules> {
  /** The working directory, where a change could put a forged cache. */
  readonly cwd?: string;
  /** Only the cache is asked. */
  readonly isOffline?: boolean;
  /** How long a copy is used without asking its server. By default, every use asks. */
  readonly freshMs?: number;
  /** A firewall may well stop these requests, so only a status from the server itself makes a failure a transient one. */
  readonly mayBeBlocked?: boolean;
}

/** An earlier download, with the headers that revalidate it. */
interface CachedDownload {
  /** Absent where there was nothing at the URL. */
  readonly text?: string;
  readonly etag?: string;
  readonly modified?: string;
  /** When the server last confirmed it, in milliseconds since 1970. */
  readonly time?: number;
}

const NOT_THERE: readonly number[] = [404, 410];
const PRINTABLE = /^[ -~]+$/;
/** A file may be missing only while its site is being published. */
const LONGEST_ABSENCE_MS = 3_600_000;

/** Fetches texts, and keeps a copy of each that stands in when a later download fails. */
export class Downloader {
  private readonly env: Host['env'];
  private readonly settings: DownloadSettings;
  private readonly cache: EncryptingCache;
  private client: Promise<HttpClient> | undefined;

  constructor(env: Host['env'], settings: DownloadSettings = {}) {
    this.env = env;
    this.settings = settings;
    this.cache = new EncryptingCache(CacheDirectory.of('schemas', { env, cwd: settings.cwd }));
  }

  async get<T>(
    url: string,
    parse: DownloadParser<T>,
    permission?: Permission,
    credential?: Credential,
  ): Promise<Download<T>> {
    const plain = this.copyOf(url);
    // What a stranger did not find may be there for the credential.
    const isPrivate = credential !== undefined && plain.text === undefined;
    const copy = isPrivate ? this.copyOf(url, credential) : plain;
    const fromCopy = (): Download<T> => (copy.text === undefined ? {} : parse(copy.text));
    // Another repository's run may have left a copy of what this one may not see.
    const isVisible = permission?.namesServer(new URL(url)) ?? true;
    if (this.settings.isOffline)
      return isVisible && copy.text !== undefined ? fromCopy() : { cause: 'offline forbids downloads' };
    if (isVisible && this.isFresh(copy)) return fromCopy();

    // A stranger asks first, which shows whether the text is public.
    const first = await this.ask(url, plain, permission);
    const isUseless = ({ status, body }: HttpReply): boolean =>
      status === 200 ? parse(decodeText(body)).cause !== undefined : status !== 304;
    const login = credential && !('cause' in first) && isUseless(first) ? credential : undefined;
    const reply = login ? await this.ask(url, copy, permission, login) : first;
    const keep = (entry: CachedDownload): Promise<void> =>
      this.cache.write(url, Buffer.from(JSON.stringify({ ...entry, time: Date.now() })), login);
    const fallBack = (failure: FetchFailure): Download<T> => ({ ...failure, value: fromCopy().value });
    if ('cause' in reply && reply.refused) return reply;
    if ('cause' in reply) return fallBack(this.settings.mayBeBlocked ? { cause: reply.cause } : reply);
    const { status } = reply;
    if (status === 304 && copy.text !== undefined) {
      if (this.settings.freshMs) await keep(copy);
      return fromCopy();
    }
    if (NOT_THERE.includes(status)) {
      if (this.settings.freshMs) await keep({});
      else this.cache.forget(url, credential);
      return {};
    }
    if (status !== 200) return fallBack((await import('./connection.ts')).statusFailure(status));
    const text = decodeText(reply.body);
    const parsed = parse(text);
    if (parsed.cause !== undefined) return fallBack(parsed);
    const [etag, modified] = [reply.headers.etag, reply.headers['last-modified']].map(
      (value) => value?.match(PRINTABLE)?.[0],
    );
    await keep({ text, etag, modified });
    return parsed;
  }

  private isFresh({ text, time = 0 }: CachedDownload): boolean {
    const { freshMs = 0 } = this.settings;
    const age = Date.now() - time;
    return age >= 0 && age < (text === undefined ? Math.min(freshMs, LONGEST_ABSENCE_MS) : freshMs);
  }

  private copyOf(url: string, credential?: Credential): CachedDownload {
    // The cache checks each entry against its checksum, so this is what `get` wrote.
    return JSON.parse(this.cache.read(url, credential)?.toString() ?? '{}');
  }

  private async ask(
    url: string,
    { etag, modified }: CachedDownload,
    permission: Permission | undefined,
    credential?: Credential,
  ): Promise<HttpReply | FetchFailure> {
    const headers = {
      ...(credential && { authorization: basicHeader(credential) }),
      ...(etag && { 'if-none-match': etag }),
      ...(modified && { 'if-modified-since': modified }),
    };
    // The HTTP library is slow to load, and a run with fresh copies needs none.
    this.client ??= import('./client.ts').then(({ HttpClient }) => new HttpClient(this.env, this.settings));
    return (await this.client).get(new URL(url), {
      headers,
      permission,
      isAuthorizedAt: credential && ((next) => isInScope(next, credential)),
    });
  }
}
