import { lookup } from 'node:dns/promises';
import { remembered } from '../model/collections.ts';
import { isJsonArray, type Json, parseJson, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { parseDocument } from '../read/foreign.ts';
import { sha256 } from '../trees/paths.ts';
import { decodeText } from '../yaml/encoding.ts';
import { clientForRenderers, type FetchOptions, type HttpClient, type HttpReply, linkedUrl } from './client.ts';
import type { FetchFailure } from './connection.ts';
import { basicAuthorization, FetchError, proxyFor, statusFailure } from './connection.ts';
import type { GuardedHost, Permission } from './permission.ts';
import { isPrivateHost } from './permission.ts';
import { urlBelow, urlOfSource } from './urls.ts';

export interface ChartReference {
  readonly name: string;
  /** A version or a range. */
  readonly version: string;
  readonly repository: string;
}

/** The one of these versions that the reference asks for. */
export type VersionPicker = (versions: readonly string[]) => Promise<string | FetchFailure>;

type Get = (url: URL, options?: Omit<FetchOptions, 'permission'>) => Promise<HttpReply>;

const NO_SUCH_CHART = 'it has no such chart or version';
const NO_INDEX = 'it has no readable index.yaml';
const MANIFEST = 'application/vnd.oci.image.manifest.v1+json';
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const ONE_VERSION = /^v?\d+(?:\.\d+){0,2}(?:[-+][\w.+-]+)?$/;
const MOST_PAGES_OF_TAGS = 100;

/**
 * Downloads charts from Helm repositories and OCI registries. Helm is not left to do it, because no setting keeps it
 * from a loopback address that a redirect or an index names.
 */
export class ChartDownloader {
  private readonly host: GuardedHost;
  private readonly client: HttpClient;
  private readonly indexes = new Map<string, Promise<string>>();
  private readonly archives = new Map<string, Promise<Buffer | FetchFailure>>();

  constructor(host: GuardedHost) {
    this.host = host;
    this.client = clientForRenderers(host.env);
  }

  archiveOf(chart: ChartReference, pick: VersionPicker): Promise<Buffer | FetchFailure> {
    const key = JSON.stringify([chart.name, chart.version, chart.repository]);
    return remembered(this.archives, key, () => this.download(chart, pick));
  }

  private async download(chart: ChartReference, pick: VersionPicker): Promise<Buffer | FetchFailure> {
    const url = urlOfSource(chart.repository);
    if (!url) return { cause: 'it is not a valid address' };
    const permission = await this.permissionFor(chart.repository, url);
    const get: Get = async (address, options) => {
      const reply = await this.client.get(address, { ...options, permission });
      return 'cause' in reply ? fail(reply) : reply;
    };
    try {
      if (chart.repository.startsWith('oci:')) return await fromRegistry(chart, url, pick, get);
      const index = await remembered(this.indexes, url.href, async () =>
        decodeText(bodyOf(await get(urlBelow(url, 'index.yaml')), NO_INDEX)),
      );
      return await fromIndex(index, chart.name, url, pick, get);
    } catch (error) {
      if (error instanceof FetchError) return error.failure;
      throw error;
    }
  }

  /**
   * A repository that the base names, or any on a private server that it names, may lead on to the team's storage.
   * Another repository on a public server may not, since anyone can publish one there.
   */
  private async permissionFor(repository: string, url: URL): Promise<Permission | undefined> {
    const { permission, env } = this.host;
    if (!permission || permission.namesSource(repository)) return undefined;
    if (url.search || !permission.namesServer(url)) return permission;
    if (isPrivateHost(url.hostname)) return undefined;
    const found = proxyFor(url, env) ? [] : await lookup(url.hostname, { all: true }).catch(() => []);
    return found.some(({ address }) => isPrivateHost(address)) ? undefined : permission;
  }
}

async function fromIndex(index: string, name: string, repository: URL, pick: VersionPicker, get: Get): Promise<Buffer> {
  const entries = entriesIn(index, name).filter((entry) => valueAt(entry, ['urls', 0]));
  const versions = entries.map((entry) => scalarText(valueAt(entry, ['version'])));
  const link = valueAt(entries[versions.indexOf(await picked(versions, pick))] ?? null, ['urls', 0]);
  const url =
    linkedUrl(link, urlBelow(repository, '')) ?? fail({ cause: 'its index has no valid address for the chart' });
  // As in Helm, a relative link keeps the repository's query, where a token may be.
  if (!URL.canParse(scalarText(link))) url.search = repository.search;
  return bodyOf(await get(url, { isArchive: true }), NO_SUCH_CHART);
}

/** An index can be tens of megabytes, so one in Helm's own layout is cut down to the chart's part before it is parsed. */
function entriesIn(index: string, name: string): readonly Json[] {
  const start = index.indexOf(`\n  ${name}:\n`, index.search(/^entries:$/m));
  const end = index.slice(start + 1).search(/\n(?: {2})?[^\s#-]/);
  const part = start === -1 ? undefined : index.slice(start, end === -1 ? undefined : start + end + 2);
  const own = part && valueAt(parseDocument(part) ?? null, [name]);
  if (isJsonArray(own)) return own;
  if (/^entries:$/m.test(index) && !index.includes(name)) return [];
  const whole = parseDocument(index);
  if (!whole?.apiVersion) fail({ cause: NO_INDEX });
  const listed = valueAt(whole, ['entries', name]);
  return isJsonArray(listed) ? listed : [];
}

async function fromRegistry(chart: ChartReference, url: URL, pick: VersionPicker, get: Get): Promise<Buffer> {
  const path = `${url.pathname.replace(/\/+$/, '')}/${chart.name}`;
  if (!/^(?:\/[a-z0-9][\w.-]*)+$/.test(path)) fail({ cause: 'no registry can have a chart of this name' });
  const root = new URL(`https://${url.host === 'docker.io' ? 'registry-1.docker.io' : url.host}/v2${path}/`);
  let authorization: string | undefined;
  const ask: Get = async (address, options) => {
    const send = (): Promise<HttpReply> =>
      get(address, { ...options, headers: { ...options?.headers, ...(authorization && { authorization }) } });
    const reply = await send();
    if (reply.status !== 401) return reply;
    authorization = await authorizationFor(reply, url, `repository:${path.slice(1)}:pull`, get);
    return authorization ? send() : reply;
  };

  const version = ONE_VERSION.test(chart.version) ? chart.version : await picked(await versionsAt(root, ask), pick);
  // A tag cannot hold a plus.
  const tag = version.replaceAll('+', '_');
  const manifest = jsonOf(await ask(new URL(`manifests/${tag}`, root), { headers: { accept: MANIFEST } }));
  const layer = listAt(manifest, 'layers').find((each) =>
    CHART_LAYERS.includes(scalarText(valueAt(each, ['mediaType']))),
  );
  const digest = scalarText(valueAt(layer ?? null, ['digest']));
  if (!/^sha256:[0-9a-f]{64}$/.test(digest)) fail({ cause: 'what it has under this name is not a chart' });
  const archive = bodyOf(await ask(new URL(`blobs/${digest}`, root), { isArchive: true }), NO_SUCH_CHART);
  return `sha256:${sha256(archive)}` === digest ? archive : fail({ cause: 'its archive does not match its digest' });
}

/** Even a public registry asks for a token, which it gives to anyone. */
async function authorizationFor(
  refusal: HttpReply,
  registry: URL,
  scope: string,
  get: Get,
): Promise<string | undefined> {
  const challenge = refusal.headers['www-authenticate'] ?? '';
  const parameter = (name: string): string | undefined =>
    new RegExp(`\\b${name}=(?:"([^"]*)"|([^\\s,]*))`, 'i').exec(challenge)?.slice(1).join('');
  const realm = /^bearer /i.test(challenge) ? linkedUrl(parameter('realm'), registry) : undefined;
  if (!realm) return basicAuthorization(registry);
  const service = parameter('service');
  if (service) realm.searchParams.set('service', service);
  realm.searchParams.set('scope', scope);
  const answer = jsonOf(await get(realm));
  return `Bearer ${scalarText(valueAt(answer, ['token'])) || scalarText(valueAt(answer, ['access_token']))}`;
}

async function versionsAt(root: URL, ask: Get): Promise<string[]> {
  const pages: (readonly Json[])[] = [];
  let page: URL | undefined = new URL('tags/list', root);
  while (page?.origin === root.origin) {
    if (pages.length === MOST_PAGES_OF_TAGS) fail({ cause: 'it lists too many tags' });
    const reply = await ask(page);
    pages.push(listAt(jsonOf(reply), 'tags'));
    page = linkedUrl(/<([^>]*)>/.exec(reply.headers.link ?? '')?.[1], page);
  }
  // For a range, Helm takes only tags that are whole versions with no `v`.
  const versions = pages.flat().map((tag) => scalarText(tag).replaceAll('_', '+'));
  return versions.filter((version) => /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.test(version));
}

async function picked(versions: readonly string[], pick: VersionPicker): Promise<string> {
  const version = versions.length > 0 ? await pick(versions) : { cause: NO_SUCH_CHART };
  return typeof version === 'string' ? version : fail(version);
}

function bodyOf({ status, body }: HttpReply, whenMissing: string): Buffer {
  if (status === 401 || status === 403) fail({ cause: 'it asks for credentials' });
  return status === 200 ? body : fail(status === 404 ? { cause: whenMissing } : statusFailure(status));
}

function jsonOf(reply: HttpReply): Json {
  return parseJson(decodeText(bodyOf(reply, NO_SUCH_CHART))) ?? fail({ cause: 'it does not answer as a registry' });
}

function listAt(value: Json, key: string): readonly Json[] {
  const list = valueAt(value, [key]);
  return isJsonArray(list) ? list : [];
}

function fail(failure: FetchFailure): never {
  throw new FetchError(failure);
}
