import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import { delimiter, join } from 'node:path';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { Agent, buildConnector, Client, type Dispatcher, errors, ProxyAgent } from 'undici';
import { remembered } from '../model/collections.ts';
import { isTransientStatus, UsageError } from '../model/usage-error.ts';
import type { Host } from '../trees/host.ts';
import { DISK } from '../trees/storage.ts';
import { FileTree } from '../trees/tree.ts';
import type { Permission } from './permission.ts';
import { bareHost, isPrivateHost, refusalOf } from './permission.ts';
import { Turns } from './turns.ts';
import { hostAndPort, isUrl, isWebUrl, portOf } from './urls.ts';

/** Why a download gave nothing. */
export interface FetchFailure {
  /** A clause that quotes nothing of the server's answer. */
  readonly cause: string;
  /** The next run may fare better. Having no network at all is not such a failure. */
  readonly isTransient?: boolean;
  /** The host and port that were not contacted, because they are private. */
  readonly refused?: string;
  /**
   * What the files got wrong, where the server's answer shows that. `version`: it has no such chart, tag or commit.
   * `content`: no deployer could use it. `address`: nothing is there, or the server hides it from strangers.
   */
  readonly fault?: 'version' | 'content' | 'address';
  /** The server wants credentials, or other ones. */
  readonly isDenied?: boolean;
  /** No answer came from the server, so credentials would change nothing. */
  readonly isUnreachable?: boolean;
  /** The answer is larger than the limit. */
  readonly isTooLarge?: boolean;
  /** No connection came about in time, as behind a firewall that drops packets. */
  readonly isDropped?: boolean;
  /** What the server had said the source stands for, before the download of that failed. */
  readonly chosen?: { readonly version?: string; readonly id?: string };
  /** What would let the download work, as a sentence. */
  readonly help?: string;
}

export function statusFailure(status: number): FetchFailure {
  return { cause: `HTTP status ${status}`, ...(isTransientStatus(status) && { isTransient: true }) };
}

/** Notes in a failure of `download` what the source was found to stand for. */
export function downloadChosen<T>(chosen: FetchFailure['chosen'], download: Promise<T>): Promise<T> {
  return download.catch((error: unknown) => {
    if (!chosen || !(error instanceof FetchError)) throw error;
    return failDownload({ ...error.failure, chosen: { ...error.failure.chosen, ...chosen } });
  });
}

/** Ends a download. `status` is the answer of the user's proxy, where that refused a tunnel. */
export class FetchError extends Error {
  readonly failure: FetchFailure;
  readonly status: number | undefined;

  constructor(failure: FetchFailure, status?: number) {
    super(failure.cause);
    this.failure = failure;
    this.status = status;
  }
}

export function failDownload(failure: FetchFailure): never {
  throw new FetchError(failure);
}

/** Where Linux distributions and macOS keep the authorities that the machine trusts. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** Long enough for a second name server to be asked, or for two lost packets. */
export const CONNECT_MS = 7000;

const lookups = new Map<string, Promise<LookupAddress[]>>();
/** Node runs no more at once, and cannot drop those that wait. */
const resolver = new Turns(2);
let lastAnswer = 0;
const contexts = new WeakMap<Host['env'], tls.SecureContext>();

export interface Dialling {
  /** Is told of each server that is on a private network. */
  readonly onPrivate?: (url: URL) => void;
  /** How long it may take to look a server up, reach it and agree on TLS. */
  readonly connectMs?: number;
}

/** The way to one server: straight there or through the user's proxy, and to no address that is not permitted. */
export class Connection {
  readonly proxy: string | undefined;
  private readonly url: URL;
  private readonly env: Host['env'];
  private readonly lookup: LookupFunction;
  private readonly timeout: number;

  /** Throws a `FetchError` for a private literal address. With no `permission`, nothing is restricted. */
  constructor(url: URL, env: Host['env'], permission: Permission | undefined, { onPrivate, connectMs }: Dialling = {}) {
    if (permission?.refuses(url)) throw privateAddressError(url);
    if (isPrivateHost(url.hostname)) onPrivate?.(url);
    this.timeout = connectMs ?? CONNECT_MS;
    this.url = url;
    this.env = env;
    this.proxy = proxyFor(url, env);
    this.lookup = checkedLookup(url, () => {
      onPrivate?.(url);
      return !permission || permission.namesServer(url);
    });
  }

  /** For HTTP requests. `signal` closes all its sockets, even one that is still connecting. */
  dispatcher(signal: AbortSignal): Dispatcher {
    const agent = this.agent(signal);
    // After an answer that was not read to its end, undici would open a socket that nothing closes.
    signal.addEventListener('abort', () => agent.destroy(() => undefined));
    return agent;
  }

  private agent(signal: AbortSignal): Dispatcher {
    const { url, proxy, lookup } = this;
    const direct = { ...this.optionsFor(url.href, signal), lookup };
    if (!proxy) return new Agent({ connect: direct });
    if (url.protocol === 'http:')
      return new ProxyAgent({ uri: proxy, proxyTunnel: false, proxyTls: this.optionsFor(proxy, signal) });
    // `ProxyAgent` reports a refused tunnel only in prose, and asks a proxy that hangs up again without end.
    const secure = buildConnector(direct);
    // After a `SocketError` undici would connect again at once.
    const cut = Object.assign(new Error('cut'), { code: 'ECONNRESET' });
    return new Agent({
      connect: (options, done) => {
        this.tunnel(signal)
          .then((socket) => secure({ ...options, httpSocket: socket as tls.TLSSocket }, done))
          .catch((error: Error) => done(error instanceof errors.SocketError ? cut : error, null));
      },
    });
  }

  /** A stream of bytes to the server's port. */
  async tunnel(signal: AbortSignal): Promise<Duplex> {
    signal.throwIfAborted();
    const { url, proxy, lookup } = this;
    if (!proxy) {
      const address = { hostname: bareHost(url.hostname), port: String(portOf(url)), protocol: 'http:' };
      const connect = buildConnector({ ...this.optionsFor('', signal), ...{ lookup } });
      return new Promise((resolve, reject) =>
        connect(address, (...[error, socket]) => (error === null ? resolve(socket) : reject(error))),
      );
    }
    const { origin } = new URL(proxy);
    const authorization = basicAuthorization(new URL(proxy));
    const headers = { host: hostAndPort(url), ...(authorization && { 'proxy-authorization': authorization }) };
    const client = new Client(origin, { connect: this.optionsFor(proxy, signal), headersTimeout: this.timeout });
    const { statusCode, socket } = await client.connect({ path: hostAndPort(url), headers, signal });
    // `signal` ends it with an error.
    socket.on('error', () => undefined);
    if (statusCode === 200) return socket;
    socket.destroy();
    const cause = `HTTP status ${statusCode} from the proxy`;
    throw new FetchError({ cause, isTransient: isTransientStatus(statusCode) }, statusCode);
  }

  private optionsFor(address: string, signal: AbortSignal): { timeout: number; signal: AbortSignal } {
    const secureContext = /^https:/i.test(address)
      ? remembered(contexts, this.env, (env) => tls.createSecureContext({ ca: trustedAuthorities(env) }))
      : undefined;
    return { timeout: this.timeout, signal, ...(secureContext && { secureContext }) };
  }
}

function privateAddressError(url: URL): FetchError {
  return new FetchError({ cause: refusalOf(hostAndPort(url)), refused: hostAndPort(url) });
}

/** The header for a URL's `user:password@`. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  const byteOf = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16));
  return `Basic ${btoa(`${username}:${password}`.replace(/%([0-9a-f]{2})/gi, byteOf))}`;
}

/** The socket connects to the very addresses that are checked here, so a name cannot change its answer in between. */
export function checkedLookup(url: URL, mayBePrivate: () => boolean): LookupFunction {
  return (hostname, { all }, done) => {
    addressesOf(hostname).then(
      (found) => {
        const isRefused = found.some(({ address }) => isPrivateHost(address)) && !mayBePrivate();
        done(isRefused ? privateAddressError(url) : null, all ? found : (found[0]?.address ?? ''), found[0]?.family);
      },
      (error) => done(error, []),
    );
  };
}

/** A name is looked up once. Where the name server is silent, the names that wait are given up, or the run could not end. */
function addressesOf(hostname: string): Promise<LookupAddress[]> {
  const asked = Date.now();
  return remembered(lookups, hostname, async () => {
    try {
      return await resolver.take(async () => {
        if (Date.now() - asked > CONNECT_MS && Date.now() - lastAnswer > CONNECT_MS)
          throw Object.assign(new Error('no name server answers'), { code: 'EAI_AGAIN' });
        const found = await lookup(hostname, { all: true });
        lastAnswer = Date.now();
        return found;
      });
    } catch (error) {
      lookups.delete(hostname);
      throw error;
    }
  });
}

/** A name that the user's proxy resolves counts as public. */
export async function isOnPrivateNetwork(url: URL, env: Host['env']): Promise<boolean> {
  if (isPrivateHost(url.hostname)) return true;
  if (proxyFor(url, env)) return false;
  return new Promise((resolve) =>
    checkedLookup(url, () => false)(bareHost(url.hostname), { all: true }, (error) =>
      resolve(error instanceof FetchError),
    ),
  );
}

/** Node's own, and those that Helm, Kustomize and git trust: a team's server often has a private authority. */
export function trustedAuthorities(env: Host['env']): string[] {
  const { SSL_CERT_FILE, SSL_CERT_DIR = '', NODE_EXTRA_CA_CERTS, GIT_SSL_CAINFO } = env;
  const inDirectories = SSL_CERT_DIR.split(delimiter)
    .filter((directory) => DISK.typeOf(directory) === 'directory')
    .flatMap((directory) => DISK.list(directory).map(({ name }) => join(directory, name)));
  const files = [
    SSL_CERT_FILE || SYSTEM_BUNDLES.find(DISK.typeOf),
    NODE_EXTRA_CA_CERTS,
    GIT_SSL_CAINFO,
    ...inDirectories,
  ];
  const disk = new FileTree(DISK, process.cwd());
  const texts = [...new Set(files)].map((file) => (file && disk.typeOf(file) === 'file' ? disk.read(file) : undefined));
  // From Node 22.15 on, this reads the stores of macOS and Windows.
  const { getCACertificates } = tls as { getCACertificates?(type: 'system'): string[] };
  const own = [...texts.filter((text) => typeof text === 'string'), ...(getCACertificates?.('system') ?? [])];
  return [...tls.rootCertificates, ...own];
}

/** The proxy that the environment sets for a URL. undici's own rules know no ranges in `NO_PROXY`, which Helm honours. */
export function proxyFor(url: URL, env: Host['env']): string | undefined {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const written = env[name.toLowerCase()] || env[name];
  const exceptions = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(/[\s,]+/);
  if (!written || exceptions.some((exception) => covers(exception, url))) return undefined;
  const proxy = isUrl(written) ? written : `http://${written}`;
  if (!isWebUrl(proxy)) throw new UsageError(`${name} must be an http or https URL`);
  return proxy;
}

function covers(exception: string, url: URL): boolean {
  const host = bareHost(url.hostname);
  if (exception === '*' || exception === host) return true;
  if (exception.includes('/')) return isInRange(host, exception);
  const [, domain, port] = /^(?:\*?\.)?(.+?)(?::(\d+))?$/.exec(exception) ?? [];
  if (!domain || (port && port !== String(portOf(url)))) return false;
  return url.hostname === domain || (!isIP(host) && host.endsWith(`.${domain}`));
}

function isInRange(host: string, range: string): boolean {
  const [network = '', bits = ''] = range.split('/');
  const version = isIP(host);
  if (!version || isIP(network) !== version || !/^\d+$/.test(bits)) return false;
  if (Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}
