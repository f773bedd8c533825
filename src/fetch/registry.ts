import { createHash } from 'node:crypto';
import { isJsonArray, type Json, parseJson, scalarText } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { listOf, quote } from '../model/wording.ts';
import { decodeText } from '../yaml/encoding.ts';
import type { SourceAccess } from './access.ts';
import { type FetchOptions, type HttpReply, linkedUrl } from './client.ts';
import { basicAuthorization, FetchError, type FetchFailure, failDownload } from './connection.ts';
import { basicHeader, type Credential, credentialFor, isSameServer, registryHost } from './credentials.ts';
import { isPrivateHost } from './permission.ts';
import type { ArtifactSource, SourceContent } from './source.ts';
import { isWholeVersion, versionsInstead } from './versions.ts';

const MANIFESTS = [
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
].join(', ');
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const DIGEST = /^(?:sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128})$/;
const TAG = /^\w[\w.-]{0,127}$/;
const MOST_PAGES_OF_TAGS = 100;
/** Public registries that give out their tokens on another host. */
const TOKEN_SERVERS: Readonly<Record<string, string>> = {
  'https://registry-1.docker.io': 'https://auth.docker.io',
  'https://registry.gitlab.com': 'https://gitlab.com',
};

export function digestMismatch({ host }: URL): FetchFailure {
  const help = 'Tell whoever publishes it, or name a sound copy of it under mirrors.';
  return { cause: `what ${host} sends does not match its digest`, help };
}

/** One repository of an OCI registry. Its methods throw a `FetchError`. */
export class RegistryRepository {
  private readonly access: SourceAccess;
  private readonly name: string;
  private readonly place: string;
  private readonly url: URL;
  private readonly root: URL;
  /** Until the first answer, whether plain HTTP may be tried after TLS. */
  private mayLackTls: boolean;
  private authorization: string | undefined;
  private tags: Promise<string[]> | undefined;

  /** `url` is the repository's address without the API's `/v2`. As in Flux, one at a private address may lack TLS too. */
  constructor(url: URL, access: SourceAccess, isInsecure: boolean = false) {
    const host = registryHost(url);
    const path = url.pathname.replace(/\/+/g, '/').replace(/^\/|\/$/g, '');
    this.url = new URL(url);
    this.mayLackTls = url.protocol === 'https:' && (isInsecure || isPrivateHost(url.hostname));
    this.access = access;
    this.name = host === 'registry-1.docker.io' && !path.includes('/') ? `library/${path}` : path;
    this.place = `${url.host}/${path}`;
    this.root = new URL(`${url.protocol}//${host}/v2/${this.name}/`);
    if (!/^(?:\/[a-z0-9][\w.-]*)+$/.test(`/${path}`))
      failDownload({ cause: `no registry can have a repository named ${quote(path)}`, fault: 'address' });
  }

  async chart(written: string, kept?: SourceContent): Promise<SourceContent> {
    const [, wanted = '', digest] = /^(.*?)(?:@?(sha\d+:\w+))?$/s.exec(written.trim() || '*') ?? [];
    // A tag cannot hold a plus.
    let reference = digest ?? wanted.replaceAll('+', '_');
    const isPinned = digest !== undefined || isWholeVersion(wanted);
    // `1.2` is a tag if there is one, and otherwise a range.
    let manifest = digest || TAG.test(reference) ? await this.manifest(reference) : undefined;
    if (!manifest && !isPinned && !/^[a-uw-z]\w/i.test(wanted)) {
      const tags = await this.allTags();
      // Helm passes over tags with a `v`, and Argo CD does not.
      const plain = tags.filter((tag) => !tag.startsWith('v'));
      const tag =
        (await this.newest(wanted, plain)) ?? (plain.length < tags.length && (await this.newest(wanted, tags)));
      if (tag) [reference, manifest] = [tag, await this.manifest(tag)];
    }
    const layer = this.layerOf(manifest ?? (await this.lacks(digest ?? wanted, 'version')), CHART_LAYERS);
    if (!layer) failDownload({ cause: `${this.place}:${reference} is not a chart`, fault: 'content' });
    return { version: versionOfTag(reference), isPinned, ...(await this.blob(layer, kept)) };
  }

  async artifact(
    { digest, range, tagFilter, tag, mediaType }: ArtifactSource,
    kept?: SourceContent,
  ): Promise<SourceContent> {
    const inRange = async (wanted: string): Promise<string> =>
      (await this.newest(wanted, await filtered(await this.allTags(), tagFilter))) ??
      this.lacks(wanted, tagFilter ? `tag that matches ${quote(tagFilter)} in the range` : 'tag in the range');
    const reference = digest || (range ? await inRange(range) : (tag || 'latest').replaceAll('+', '_'));
    if (digest && !DIGEST.test(digest)) failDownload({ cause: `${quote(digest)} is not a digest`, fault: 'content' });
    // Flux joins the address and the tag, so a tag may end in a digest.
    const [, name = '', pin] = /^(.*?)(?:@(sha\d+:\w+))?$/s.exec(reference) ?? [];
    const manifest =
      (await this.manifest(pin ?? name)) ?? (await this.lacks(pin ?? name, pin || digest ? 'digest' : 'tag'));
    const layer = this.layerOf(manifest, mediaType ? [mediaType] : undefined);
    if (!layer) {
      const types = listAt(manifest, 'layers').map((each) => quote(textAt(each, ['mediaType'])));
      const others =
        mediaType && types.length > 0
          ? ` of the type ${quote(mediaType)}, only ${listOf(types.slice(0, 3), 'and')}`
          : '';
      failDownload({ cause: `${this.place}:${name} has no layer${others}`, fault: 'content' });
    }
    const isPinned = DIGEST.test(pin ?? name) || (!range && isWholeVersion(name));
    return { version: versionOfTag(name), isPinned, ...(await this.blob(layer, kept)) };
  }

  private async newest(range: string, tags: readonly string[]): Promise<string | undefined> {
    const version = await this.access.pick(range, tags.filter(isWholeVersion).map(versionOfTag));
    return version?.replaceAll('+', '_');
  }

  /** A registry answers alike for a missing tag and a missing repository, so only its list of tags tells them apart. */
  private async lacks(wanted: string, what: string): Promise<never> {
    const tags = await this.allTags();
    if (tags.includes(wanted.replaceAll('+', '_')))
      failDownload({ cause: `${this.place} lists ${quote(wanted)}, but does not give it`, fault: 'address' });
    const instead = DIGEST.test(wanted) ? '' : versionsInstead(wanted, tags.map(versionOfTag));
    return failDownload({ cause: `${this.place} has no ${what} ${quote(wanted)}${instead}`, fault: 'version' });
  }

  /** Undefined if the registry has none under the tag or digest. */
  private async manifest(reference: string, isInIndex: boolean = false): Promise<Json | undefined> {
    if (!TAG.test(reference) && !DIGEST.test(reference)) return undefined;
    const reply = await this.ask(`manifests/${reference}`, { headers: { accept: MANIFESTS } });
    if (reply.status === 404) return undefined;
    const manifest = this.jsonOf(reply);
    if (valueAt(manifest, ['schemaVersion']) === 1) failDownload({ cause: `${this.place} has a manifest of schema 1` });
    const digest = DIGEST.test(reference) ? reference : (reply.headers['docker-content-digest'] ?? '');
    if (DIGEST.test(digest)) this.verify(reply.body, digest);
    const members = isInIndex ? [] : listAt(manifest, 'manifests');
    const member = members.find((each) => textAt(each, ['platform', 'architecture']) === 'amd64') ?? members[0];
    if (member) return (await this.manifest(textAt(member, ['digest']), true)) ?? this.isNoRegistry();
    return valueAt(manifest, ['layers']) === undefined ? this.isNoRegistry() : manifest;
  }

  private layerOf(manifest: Json, types: readonly string[] | undefined): Json | undefined {
    return listAt(manifest, 'layers').find((layer) => types?.includes(textAt(layer, ['mediaType'])) ?? true);
  }

  private async blob(layer: Json, kept: SourceContent | undefined): Promise<{ id: string; bytes: Buffer }> {
    const id = textAt(layer, ['digest']);
    if (!DIGEST.test(id)) this.isNoRegistry();
    if (kept?.id === id) return { id, bytes: kept.bytes };
    const reply = await this.ask(`blobs/${id}`, { isArchive: true });
    const bytes = this.access.bodyOf(reply, `${this.place} lacks a layer that its manifest names`);
    this.verify(bytes, id);
    return { id, bytes };
  }

  private verify(bytes: Buffer, digest: string): void {
    const [algorithm = '', hash] = digest.split(':');
    if (createHash(algorithm).update(bytes).digest('hex') !== hash) failDownload(digestMismatch(this.url));
  }

  private allTags(): Promise<string[]> {
    this.tags ??= (async () => {
      const tags: string[][] = [];
      let page: string | undefined = 'tags/list?n=1000';
      while (page) {
        if (tags.length === MOST_PAGES_OF_TAGS) failDownload({ cause: `${this.place} lists too many tags` });
        const reply = await this.ask(page);
        tags.push(listAt(this.jsonOf(reply), 'tags').map(scalarText));
        const next = linkedUrl(/<([^>]*)>\s*;\s*rel="?next/.exec(reply.headers.link ?? '')?.[1], reply.url);
        // Behind a proxy a registry may not know its own name, and the token is for this server alone.
        page = next && `tags/list${next.search}`;
      }
      return tags.flat().length > 0 ? tags.flat() : failDownload({ cause: this.noRepository(), fault: 'address' });
    })();
    return this.tags;
  }

  private async ask(path: string, options: Pick<FetchOptions, 'headers' | 'isArchive'> = {}): Promise<HttpReply> {
    const send = (): Promise<HttpReply> => {
      const { authorization } = this;
      const headers = { ...options.headers, ...(authorization && { authorization }) };
      return this.access.send(new URL(path, this.root), { ...options, headers });
    };
    const reply = this.mayLackTls ? await this.withAnyScheme(send) : await send();
    // Some registries hide a private repository behind a 403 or 404, with no challenge.
    const credential = this.access.credentialAt(this.url);
    const isChallenge = reply.status === 401 && reply.url.origin === this.root.origin;
    if (!isChallenge && (this.authorization || !credential || ![403, 404].includes(reply.status))) return reply;
    this.authorization = await this.answerTo(isChallenge ? (reply.headers['www-authenticate'] ?? '') : '', credential);
    return this.authorization ? send() : reply;
  }

  private async withAnyScheme(send: () => Promise<HttpReply>): Promise<HttpReply> {
    this.mayLackTls = false;
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof FetchError) || error.failure.isPassing) throw error;
      // With a port, plain HTTP would only wait at the same one again.
      if (error.failure.isDropped && this.url.port) throw error;
      this.url.protocol = 'http:';
      this.root.protocol = 'http:';
      // A failure with a remedy, such as a certificate that is not trusted, tells more than the next one.
      const reply = await send().catch((next) => Promise.reject(error.failure.help ? error : next));
      // That is how a server with TLS answers plain HTTP, so the first failure is the real one.
      if (reply.status === 400) throw error;
      return reply;
    }
  }

  /** Even a public registry asks for a token, which it gives to anyone. */
  private async answerTo(challenge: string, credential: Credential | undefined): Promise<string | undefined> {
    const parameter = (name: string): string | undefined =>
      new RegExp(`\\b${name}=(?:"([^"]*)"|([^\\s,]*))`, 'i').exec(challenge)?.slice(1).join('');
    const basic = credential ? basicHeader(credential) : basicAuthorization(this.url);
    const realm = /^bearer /i.test(challenge) ? linkedUrl(parameter('realm'), this.root) : undefined;
    if (!realm) return basic;
    const service = parameter('service');
    if (service) realm.searchParams.set('service', service);
    realm.searchParams.set('scope', `repository:${this.name}:pull`);
    const headers = basic && this.mayKnowPassword(realm, credential) ? { authorization: basic } : undefined;
    const reply = await this.access.send(realm, { headers });
    if (reply.status === 401 || reply.status === 403) {
      if (!credential || headers) return undefined;
      const help = `Give the same credentials for ${realm.host} too, if you trust it with them.`;
      throw new FetchError({
        cause: `${this.url.host} has its tokens from ${realm.host}, which asks for credentials`,
        isDenied: true,
        help,
      });
    }
    const answer = this.jsonOf(reply);
    const token = textAt(answer, ['token']) || textAt(answer, ['access_token']);
    return /^[!-~]+$/.test(token) ? `Bearer ${token}` : this.isNoRegistry();
  }

  /** The token goes to the registry, so a token server never gets another password than the registry's own. */
  private mayKnowPassword(realm: URL, credential: Credential | undefined): boolean {
    if (TOKEN_SERVERS[this.root.origin] === realm.origin || isSameServer(realm, credential?.scope ?? this.url))
      return true;
    return (
      credential !== undefined && credentialFor(realm, this.access.shared.credentials)?.secret === credential.secret
    );
  }

  private jsonOf(reply: HttpReply): Json {
    // Credentials go by the repository's address, which has no `/v2`.
    const body = this.access.bodyOf({ ...reply, url: this.url }, this.noRepository());
    return parseJson(decodeText(body)) ?? this.isNoRegistry();
  }

  private noRepository(): string {
    return `${this.url.host} has no repository ${quote(this.name)}`;
  }

  private isNoRegistry(): never {
    return failDownload({ cause: `${this.url.host} does not answer as a registry`, fault: 'address' });
  }
}

function versionOfTag(tag: string): string {
  return isWholeVersion(tag) ? tag.replaceAll('_', '+') : tag;
}

/** Flux reads the pattern with Go's engine, whose time is linear whatever a pull request writes. */
async function filtered(tags: readonly string[], pattern: string | undefined): Promise<readonly string[]> {
  if (!pattern) return tags;
  const { RE2JS } = await import('re2js');
  try {
    const compiled = RE2JS.compile(pattern);
    return tags.filter((tag) => compiled.matcher(tag).find());
  } catch {
    return failDownload({ cause: `the filter ${quote(pattern)} is not a valid pattern`, fault: 'content' });
  }
}

function listAt(value: Json, key: string): readonly Json[] {
  const list = valueAt(value, [key]);
  return isJsonArray(list) ? list : [];
}

function textAt(value: Json, path: Path): string {
  return scalarText(valueAt(value, path));
}
