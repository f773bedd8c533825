import type { Host } from '../trees/host.ts';
import { isPrivateHost } from './private-hosts.ts';
import { hostAndPort, urlOfSource } from './urls.ts';

/** A host, with the limits on what a run may download. */
export interface GuardedHost extends Host {
  /** Set where a change is judged, whose files may not choose what is contacted on a private network. */
  readonly permission?: Permission;
  /** The change's config file, in which a refused address is shown. */
  readonly configFile?: string;
}

/** What the base and the workflow name. A change may reach no other server on a private network. */
export class Permission {
  private readonly findSources: () => readonly string[];
  private sources: readonly URL[] | undefined;

  /** `findSources` gives http, https and oci addresses, and is not called until something is downloaded. */
  constructor(findSources: () => readonly string[]) {
    this.findSources = findSources;
  }

  /** Whether one of the sources has this host and port. */
  namesServer(url: URL): boolean {
    return this.named().some((source) => hostAndPort(source) === hostAndPort(url));
  }

  /** Whether the URL alone shows that it may not be contacted. A name is checked when it is resolved. */
  refuses(url: URL): boolean {
    return isPrivateHost(url.hostname) && !this.namesServer(url);
  }

  /** Whether this very source is named. The change then has no say in where it redirects to. */
  namesSource(address: string): boolean {
    const place = (url: URL | undefined): string => url?.href.replace(/\/+$/, '') ?? '';
    return this.named().some((source) => place(source) === place(urlOfSource(address)));
  }

  private named(): readonly URL[] {
    this.sources ??= this.findSources().flatMap((address) => urlOfSource(address) ?? []);
    return this.sources;
  }
}

/** Why a server was not contacted, as a clause. */
export function refusalOf(server: string): string {
  return `${server} is a private address that neither the base nor the workflow names`;
}
