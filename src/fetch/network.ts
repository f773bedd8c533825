import { availableParallelism } from 'node:os';
import { remembered } from '../model/collections.ts';
import { type SharedAccess, SourceAccess } from './access.ts';
import { chartFromRepository } from './chart-repository.ts';
import { clientForSources } from './client.ts';
import { FetchError, type FetchFailure, isOnPrivateNetwork } from './connection.ts';
import { credentialFor } from './credentials.ts';
import { commitFromServer } from './git-server.ts';
import type { GuardedHost, Permission } from './permission.ts';
import { RegistryRepository } from './registry.ts';
import type { FetchSettings, RemoteSource, SourceContent, SourceCopy } from './source.ts';
import { Turns } from './turns.ts';

/**
 * Downloads sources of every type. Helm and Kustomize are not left to do it, because no setting keeps them from a
 * loopback address that a redirect or an index names.
 */
export class SourceNetwork {
  private readonly permission: Permission | undefined;
  private readonly shared: SharedAccess;
  private readonly accesses = new Map<string, Promise<SourceAccess>>();

  constructor({ env, permission }: GuardedHost, { credentials = [], mirrors, fetchRules, newestIn }: FetchSettings) {
    const helms = new Turns(availableParallelism());
    this.permission = permission;
    this.shared = {
      env,
      credentials,
      mirrors,
      client: clientForSources(env, fetchRules),
      newestIn: (range, versions) => helms.take(() => newestIn(range, versions)),
    };
  }

  /** Asks as a stranger first, which shows whether a source is public. `kept` saves downloading the same bytes again. */
  async download(source: RemoteSource, url: URL, kept: SourceCopy | undefined): Promise<SourceCopy | FetchFailure> {
    const stranger = await this.accessTo(source.url, url, false);
    const copy = await this.attempt(source, url, stranger, kept?.credentials ? undefined : kept);
    if (!('cause' in copy) || copy.isUnreachable || stranger.fitting.size === 0) return copy;
    return this.attempt(source, url, await this.accessTo(source.url, url, true), kept);
  }

  private async attempt(
    source: RemoteSource,
    url: URL,
    access: SourceAccess,
    kept: SourceCopy | undefined,
  ): Promise<SourceCopy | FetchFailure> {
    try {
      const content = await contentOf(source, url, access, kept);
      const earlier = content.bytes === kept?.bytes ? kept.privateServers : [];
      const own = credentialFor(url, this.shared.credentials);
      const credentials = [...access.fitting].every((credential) => credential === own) ? 'own' : 'others';
      const privateServers = [...new Set([...access.privateServers, ...earlier])];
      return { ...content, privateServers, credentials: access.isSignedIn ? credentials : undefined };
    } catch (error) {
      if (error instanceof FetchError) return error.failure;
      throw error;
    }
  }

  private accessTo(address: string, url: URL, isSignedIn: boolean): Promise<SourceAccess> {
    return remembered(this.accesses, JSON.stringify([address, url.href, isSignedIn]), async () => {
      const { permission, shared } = this;
      const isFree =
        permission?.namesSource(address) ||
        (permission?.trustsLinksOf(url) && (await isOnPrivateNetwork(url, shared.env)));
      return new SourceAccess(shared, isFree ? undefined : permission, isSignedIn);
    });
  }
}

function contentOf(source: RemoteSource, url: URL, access: SourceAccess, kept?: SourceContent): Promise<SourceContent> {
  if (source.type === 'file') return fileFromServer(url, access);
  if (source.type === 'git') return commitFromServer(source, url, access, kept);
  if (source.type === 'artifact') return new RegistryRepository(url, access, source.isInsecure).artifact(source, kept);
  return /^oci:/i.test(source.url)
    ? new RegistryRepository(url, access, source.isInsecure).chart(source, kept)
    : chartFromRepository(source, url, access, kept);
}

async function fileFromServer(url: URL, access: SourceAccess): Promise<SourceContent> {
  const reply = await access.get(url);
  const help = 'Correct the address, or copy the file into the repository.';
  return { bytes: access.bodyOf(reply, `${url.host} has no file at ${url.pathname}`, help) };
}
