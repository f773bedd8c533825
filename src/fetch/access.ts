import type { Host } from '../trees/host.ts';
import type { FetchOptions, HttpClient, HttpReply } from './client.ts';
import { type FetchFailure, failDownload, statusFailure } from './connection.ts';
import { basicHeader, CREDENTIALS_VARIABLE, type Credential, credentialFor, isInScope } from './credentials.ts';
import type { Permission } from './permission.ts';
import type { FetchSettings } from './source.ts';

type RequestOptions = Omit<FetchOptions, 'permission' | 'onPrivate'>;

/** What the downloads of a run share. */
export interface SharedAccess extends Pick<FetchSettings, 'newestIn' | 'mirrors'> {
  readonly env: Host['env'];
  readonly client: HttpClient;
  readonly credentials: readonly Credential[];
}

/** The requests for one address and for all that it leads to, either as a stranger or with the workflow's credentials. */
export class SourceAccess {
  readonly shared: SharedAccess;
  readonly permission: Permission | undefined;
  readonly isSignedIn: boolean;
  readonly privateServers: Set<string> = new Set();
  /** The credentials that were sent, or that would have been if it were signed in. */
  readonly fitting: Set<Credential> = new Set();

  constructor(shared: SharedAccess, permission: Permission | undefined, isSignedIn: boolean) {
    this.shared = shared;
    this.permission = permission;
    this.isSignedIn = isSignedIn;
  }

  readonly onPrivate = (url: URL): void => {
    this.privateServers.add(url.origin);
  };

  credentialAt(url: URL): Credential | undefined {
    const credential = credentialFor(url, this.shared.credentials);
    if (credential) this.fitting.add(credential);
    return this.isSignedIn ? credential : undefined;
  }

  /** Sends the credential for the address, if there is one. */
  get(url: URL, options: RequestOptions = {}): Promise<HttpReply> {
    const credential = this.credentialAt(url);
    if (!credential) return this.send(url, options);
    const headers = { ...options.headers, authorization: basicHeader(credential) };
    return this.send(url, { ...options, headers, isAuthorizedAt: (next) => isInScope(next, credential) });
  }

  /** Throws a `FetchError` if no answer comes. */
  async send(url: URL, options: RequestOptions = {}): Promise<HttpReply> {
    const { permission, onPrivate } = this;
    const reply = await this.shared.client.get(url, { ...options, permission, onPrivate });
    if (!('cause' in reply)) return reply;
    const cause = reply.refused ? reply.cause : `the request to ${url.host} failed: ${reply.cause}`;
    return failDownload({ ...reply, cause, isUnreachable: true });
  }

  /** Throws a `FetchError` unless the status is 200. `whenMissing` says what a 404 means. */
  bodyOf({ url, status, body }: HttpReply, whenMissing: string, helpIfMissing?: string): Buffer {
    if (status === 200) return body;
    if (status === 401 || status === 403) failDownload(this.denial(url, status));
    if (status === 404 || status === 410) failDownload({ cause: whenMissing, fault: 'address', help: helpIfMissing });
    const failure = statusFailure(status);
    const help = failure.isTransient ? 'Run the job again, or name a copy of it under mirrors.' : undefined;
    return failDownload({ ...failure, cause: `${url.host} answers with ${failure.cause}`, help });
  }

  /** The newest of the versions that is in the range. Undefined if none is. */
  async pick(range: string, versions: readonly string[]): Promise<string | undefined> {
    const found = versions.length > 0 ? await this.shared.newestIn(range, versions) : undefined;
    if (typeof found !== 'object') return found;
    return found.fault === 'version' ? undefined : failDownload(found);
  }

  private denial(url: URL, status: number): FetchFailure {
    const wasSent = this.isSignedIn && credentialFor(url, this.shared.credentials) !== undefined;
    const address = url.protocol === 'http:' ? url.origin : url.host;
    const what = wasSent ? 'refuses the credentials' : status === 401 ? 'asks for credentials' : 'refuses access';
    const help = wasSent
      ? `Check that the credentials for ${address} are current, and may read it.`
      : `Check the address. If it is private, give a login for ${address} in the Action's credentials input, or in the variable ${CREDENTIALS_VARIABLE}.`;
    return { cause: `${url.host} ${what} (HTTP status ${status})`, isDenied: true, help };
  }
}
