import { clientForRenderers, type HttpClient } from '../../fetch/client.ts';
import type { FetchFailure } from '../../fetch/connection.ts';
import { statusFailure } from '../../fetch/connection.ts';
import { withForwardProxy } from '../../fetch/forward-proxy.ts';
import type { GuardedHost } from '../../fetch/permission.ts';
import { hostAndPort, shownSource, urlOfSource } from '../../fetch/urls.ts';
import { keyedFile } from '../../kube/kustomization.ts';
import { remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { passingComplaintIn, passingFault } from '../../model/passing-fault.ts';
import type { Path } from '../../model/path.ts';
import { quote } from '../../model/wording.ts';
import { type PathReference, pathReferencesIn } from '../../read/kustomization-file.ts';
import { sha256 } from '../../trees/paths.ts';
import { decodeText } from '../../yaml/encoding.ts';
import type { ProgramResult, Programs } from '../programs.ts';
import { REFUSAL_MARK } from './faults.ts';
import type { BuildInputs } from './inputs.ts';
import { asksForOrigins } from './origins.ts';

/** ssh would use the runner's keys, and `file` would read its other repositories. */
const ONLINE = { GIT_ALLOW_PROTOCOL: 'http:https', GIT_TERMINAL_PROMPT: '0', GIT_CONFIG_NOSYSTEM: '1' };
const REPOSITORY_PATH = /\/\/|\.git(?:\/|$)|\/_git\//;
const HOLDS_OBJECT = /^[ \t]*"?kind"?[ \t]*:|^\s*\{.*\bkind"?[ \t]*:/m;
/** Elsewhere in an error, Kustomize may quote a patch that speaks of time-outs. */
const FAILED_FETCH = /(?:failed to run '[^']*git|hit \S+ timeout|Get "http|HTTP Error: status code).*/s;
const PLAIN_REQUEST = /Get "([^"]*)": refusing to use HTTP_PROXY .*?cgihttpproxy/g;

const clients = new WeakMap<Programs, HttpClient>();

/**
 * What a build fetches. The gate downloads the files that the user's kustomizations name, because Kustomize would
 * follow a redirect to loopback past any proxy, and it hides a server's status. Repositories are left to its git.
 */
export class RemoteInputs {
  private readonly build: BuildInputs;
  private readonly host: GuardedHost;
  private readonly references: readonly PathReference[];
  private readonly downloads = new Map<string, Buffer | FetchFailure>();

  constructor(build: BuildInputs, host: GuardedHost) {
    this.build = build;
    this.host = host;
    this.references = [...build.layers.values()].flatMap(({ value }) => pathReferencesIn(value));
  }

  /** The builds of a run share one client, as they share `programs`. */
  async download(programs: Programs): Promise<this> {
    const client = remembered(clients, programs, () => clientForRenderers(this.host.env));
    const files = new Map(this.references.filter(mayBeFile).map((reference) => [reference.written, reference]));
    const one = async ({ written, use }: PathReference): Promise<void> => {
      const permission = this.host.permission?.namesSource(written) ? undefined : this.host.permission;
      const reply = await client.get(new URL(written), { permission });
      if ('cause' in reply && reply.isPassing) throw this.passing(reply.cause, written);
      if ('cause' in reply) this.downloads.set(written, reply);
      // Where the address is a repository's, git may get through all the same.
      else if (reply.status !== 200) this.downloads.set(written, statusFailure(reply.status));
      // A repository's address may answer with its web page.
      else if (use !== 'manifest' || !isWebPage(reply.body)) this.downloads.set(written, reply.body);
    };
    await Promise.all([...files.values()].map(one));
    return this;
  }

  /** A kustomization that names local copies, which `write` puts beside it. A refused address becomes a missing file. */
  localized(kustomization: JsonObject, write: (name: string, bytes: Buffer) => void): JsonObject {
    let value: Json = kustomization;
    for (const { at, written } of pathReferencesIn(kustomization)) {
      const download = this.downloads.get(written);
      if (Buffer.isBuffer(download) && !this.showsOrigin(written)) {
        write(copyName(written), download);
        value = withPathAt(value, at, copyName(written));
      } else if (download && 'refused' in download && download.refused) {
        value = withPathAt(value, at, refusalMark(download.refused));
      }
    }
    return isJsonObject(value) ? value : kustomization;
  }

  /** Runs Kustomize with the environment that lets it fetch. Throws a `PassingFault`. */
  async run(start: (env: Readonly<Record<string, string>>) => Promise<ProgramResult>): Promise<ProgramResult> {
    const { env, permission } = this.host;
    const { result: ran, refused } = permission
      ? await withForwardProxy(env, permission, (proxy) => start({ ...ONLINE, ...onlyThrough(proxy) }))
      : { result: await start(ONLINE), refused: undefined };
    if (ran.status === 'stopped') {
      if (ran.isTimeOut) throw this.passing(ran.why);
      return ran;
    }
    const [stdout, stderr] = [this.withAddresses(ran.stdout), this.withAddresses(this.withCauses(ran.stderr))];
    if (ran.status === 'succeeded' || stderr.includes(REFUSAL_MARK)) return { ...ran, stdout, stderr };
    // Kustomize's own words for a loopback address would tell whether its port is open.
    const asked = Array.from(stderr.matchAll(/Get "([^"]*)"/g), ([, address = '']) => urlOfSource(address));
    const unproxied = asked.find((url) => url && permission?.refuses(url));
    const server = refused ?? (unproxied && hostAndPort(unproxied));
    if (server) return { ...ran, stderr: `${stderr.trimEnd()} ${refusalMark(server)}` };
    for (const [address, download] of this.downloads) {
      if ('cause' in download && download.isPassing && stderr.includes(shownSource(address).replace(/^\w+:\/\//, '')))
        throw this.passing(download.cause, address);
    }
    const complaint = passingComplaintIn(FAILED_FETCH.exec(stderr)?.[0] ?? '');
    if (complaint) throw this.passing(complaint);
    return { ...ran, stderr };
  }

  /** The user has asked for origins in the output, which Kustomize writes in its own way for a URL. */
  private showsOrigin(address: string): boolean {
    return asksForOrigins(this.build.top.value) && (!this.host.permission || /^https:/i.test(address));
  }

  /** For the user's own addresses the gate made the request that Kustomize could not, and knows how it went. */
  private withCauses(stderr: string): string {
    return stderr.replace(PLAIN_REQUEST, (found, address: string) => {
      const own = this.references.find(({ written }) => shownSource(written) === shownSource(address));
      const download = own && this.downloads.get(own.written);
      if (!own) return found;
      return `${shownSource(address)}: ${download && 'cause' in download ? download.cause : 'it is not a file'}`;
    });
  }

  private withAddresses(printed: string): string {
    const addresses = new Map([...this.downloads.keys()].map((address) => [copyName(address), shownSource(address)]));
    return printed.replace(
      /(?<=^ *path: ).*(remote-[0-9a-f]{64})$|remote-[0-9a-f]{64}/gm,
      (found, name: string = found) => addresses.get(name) ?? found,
    );
  }

  private passing(cause: string, address?: string): Error {
    const what = address ? quote(shownSource(address)) : 'a remote resource';
    return passingFault(`${this.build.top.file}: ${what} could not be fetched (${cause})`);
  }
}

function mayBeFile({ written, at }: PathReference): boolean {
  const url = /^https?:/i.test(written) ? urlOfSource(written) : undefined;
  const mayBeRepository = /^(?:resources|bases)$/i.test(String(at[0]));
  return url !== undefined && at[0] !== 'components' && !(mayBeRepository && REPOSITORY_PATH.test(url.pathname));
}

function isWebPage(body: Buffer): boolean {
  const text = decodeText(body);
  return /^\s*</.test(text) || !HOLDS_OBJECT.test(text);
}

/**
 * Go skips the proxy for a loopback address. Told that it runs as a CGI script, it makes no plain HTTP request at all,
 * so neither a redirect nor a cloned kustomization can send one there. git always uses the proxy.
 */
function onlyThrough(proxy: string): Record<string, string> {
  const proxies = { HTTP_PROXY: proxy, http_proxy: proxy, HTTPS_PROXY: proxy, https_proxy: proxy };
  return { ...proxies, NO_PROXY: '', no_proxy: '', REQUEST_METHOD: 'GET' };
}

function copyName(address: string): string {
  return `remote-${sha256(address)}`;
}

/** In hexadecimal, because it must be a valid file name. */
function refusalMark(server: string): string {
  return REFUSAL_MARK + Buffer.from(server).toString('hex');
}

function withPathAt(value: Json | undefined, at: Path, path: string, field: string = ''): Json {
  const [step, ...rest] = at;
  if (isJsonArray(value))
    return value.map((item, index) => (index === step ? withPathAt(item, rest, path, field) : item));
  if (isJsonObject(value) && typeof step === 'string')
    return { ...value, [step]: withPathAt(value[step], rest, path, step) };
  // A generator takes a file's name for its key.
  return /^files$/i.test(field) ? `${keyedFile(String(value)).key}=${path}` : path;
}
