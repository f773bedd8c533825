import { shownSource } from '../model/address-secrets.ts';

export { shownSource };

/** Undefined for an address that is not fetched over HTTP or HTTPS. */
export function urlOfSource(address: string): URL | undefined {
  const web = gitAddress(address).replace(/^oci:/, 'https:');
  return isWebUrl(web) ? new URL(web) : undefined;
}

/** A git repository's address as the gate uses it. One for ssh is tried as https on the same host. */
export function gitAddress(written: string): string {
  const address = written.replace(/^git::/i, '');
  const [, host, path] =
    /^(?:ssh|git|git\+ssh):\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?[/:](.*)$/i.exec(address) ??
    /^[\w.-]+@([\w.-]+)[:/]\/?(.*)$/.exec(address) ??
    [];
  return host ? `https://${host}/${path}` : address;
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

export function hostAndPort(url: URL): string {
  return `${url.hostname}:${portOf(url)}`;
}

/** Whether a schema source is meant as a URL, even one that cannot be used. */
export function isUrl(source: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(source);
}

export function isWebUrl(source: string): boolean {
  return /^https?:\/\//i.test(source) && URL.canParse(source);
}

export function withoutScheme(address: string): string {
  return address.replace(/^\w+:\/\//, '');
}

/** How messages and file names call a source: its host and path. */
export function placeOf(address: string): string {
  return withoutScheme(shownSource(address)).replace(/\/+$/, '');
}

export function urlBelow(parent: URL, name: string): URL {
  const url = new URL(parent);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${name}`;
  return url;
}
