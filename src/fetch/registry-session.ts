import { type Json, parseJson, scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { quote } from '../model/wording.ts';
import { decodeText } from '../yaml/encoding.ts';
import type { SourceAccess } from './access.ts';
import { type FetchOptions, type HttpReply, linkedUrl } from './client.ts';
import { basicAuthorization, FetchError, failDownload } from './connection.ts';
import { basicHeader, type Credential, credentialFor, isSameServer, registryHost } from './credentials.ts';
import { isPrivateHost } from './permission.ts';

/** Of a manifest, a token or a page of tags. Parsed, JSON can take thirty times its size. */
const LARGEST_JSON_MIB = 16;
/** Public registries that give out their tokens on another host. */
const TOKEN_SERVERS: Readonly<Record<string, string>> = {
  'https://registry-1.docker.io': 'https://auth.docker.io',
  'https://registry.gitlab.com': 'https://gitlab.com',
};

/** The requests to one repository of an OCI registry, with its scheme and its token. Its methods throw a `FetchError`. */
export class RegistrySession {
  readonly place: string;
  readonly url: URL;
  private readonly access: SourceAccess;
  private readonly name: string;
  private readonly root: URL;
  /** Until the first answer, whether plain HTTP may be tried after TLS. */
  private mayLackTls: boolean;
  private authorization: string | undefined;

  /** `url` is the repository's address without the API's `/v2`. As in Flux, one at a private address may lack TLS too. */
  constructor(url: URL, access: SourceAccess, isInsecure: boolean) {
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

  async ask(path: string, options: Pick<FetchOptions, 'headers' | 'isArchive'> = {}): Promise<HttpReply> {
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
      if (!(error instanceof FetchError) || error.failure.isTransient) throw error;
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
    const token = scalarText(valueAt(answer, ['token'])) || scalarText(valueAt(answer, ['access_token']));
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

  jsonOf(reply: HttpReply): Json {
    // Credentials go by the repository's address, which has no `/v2`.
    const body = this.access.bodyOf({ ...reply, url: this.url }, this.noRepository());
    if (body.length > LARGEST_JSON_MIB * 2 ** 20)
      failDownload({ cause: `an answer of ${this.url.host} is larger than ${LARGEST_JSON_MIB} MiB`, isTooLarge: true });
    return parseJson(decodeText(body)) ?? this.isNoRegistry();
  }

  noRepository(): string {
    return `${this.url.host} has no repository ${quote(this.name)}`;
  }

  isNoRegistry(): never {
    return failDownload({ cause: `${this.url.host} does not answer as a registry`, fault: 'address' });
  }
}
