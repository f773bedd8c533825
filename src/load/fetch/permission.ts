import { isPrivateHost } from './private-address.ts';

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

/** Undefined for an address that is not fetched over HTTP or HTTPS. */
export function urlOfSource(address: string): URL | undefined {
  const web = address.replace(/^git::/i, '').replace(/^oci:/, 'https:');
  return /^https?:\/\//i.test(web) && URL.canParse(web) ? new URL(web) : undefined;
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

export function hostAndPort(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

/** Why a server was not contacted, as a clause. */
export function refusalOf(server: string): string {
  return `${server} is a private address that neither the base nor the workflow names`;
}
