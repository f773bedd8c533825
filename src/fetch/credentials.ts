import { isWebUrl } from './urls.ts';

/** A user and password that the workflow gives for one server, or for one path of it. */
export interface Credential {
  /** Its scheme is http only where the workflow wrote that. */
  readonly scope: URL;
  /** `user:password`. */
  readonly secret: string;
}

/** Where the CLI takes them from. */
export const CREDENTIALS_VARIABLE = 'MANIFEST_GATE_CREDENTIALS';

const DOCKER_HUB = /^(?:index\.|registry-1\.)?docker\.io$/;

/**
 * Reads `ADDRESS USER:PASSWORD`. Null where the password is empty, as a secret is in a pull request from a fork.
 * Undefined for a line of any other form.
 */
export function parseCredential(line: string): Credential | null | undefined {
  const [, written = '', secret = ':'] = /^(\S+)(?:\s+(.+))?$/.exec(line.trim()) ?? [];
  const address = /^https?:\/\//i.test(written) ? written : `https://${written.replace(/^oci:\/\//i, '')}`;
  if (!isWebUrl(address) || /[@?#*]|:\/\/.*:\/\//.test(address) || !secret.includes(':')) return undefined;
  return secret.indexOf(':') === secret.length - 1 ? null : { scope: new URL(address), secret };
}

/** Each password in these lines, plain and as a request carries it. */
export function secretsIn(lines: string): string[] {
  return lines.split('\n').flatMap((line) => {
    const credential = parseCredential(line);
    return credential ? [credential.secret.replace(/^[^:]*:/, ''), basicHeader(credential).replace('Basic ', '')] : [];
  });
}

/** The one with the longest path among those that may be sent to an address. */
export function credentialFor(url: URL, credentials: readonly Credential[]): Credential | undefined {
  return credentials
    .filter((credential) => isInScope(url, credential))
    .sort((left, right) => right.scope.pathname.length - left.scope.pathname.length)[0];
}

export function isInScope(url: URL, { scope }: Credential): boolean {
  if (!isSameServer(url, scope)) return false;
  const steps = (path: string): string => `${path.replace(/(?:\.git)?\/*$/, '').replace('.git/', '/')}/`;
  if (steps(scope.pathname) === '/') return true;
  // A server may decode the path before it resolves the dots.
  const mayClimb = /(?:\.|%2e){2}(?:%2f|%5c|;)|(?:%2f|%5c)(?:\.|%2e){2}/i.test(url.pathname);
  return !mayClimb && steps(url.pathname).startsWith(steps(scope.pathname));
}

/** Whether an address has a scope's host and port, and is at least as secure. */
export function isSameServer(url: URL, scope: URL): boolean {
  if (url.protocol === 'http:' && scope.protocol !== 'http:') return false;
  return registryHost(url) === registryHost(scope);
}

/** Docker Hub goes by several names, and answers at one. */
export function registryHost({ host }: URL): string {
  return DOCKER_HUB.test(host) ? 'registry-1.docker.io' : host;
}

export function basicHeader({ secret }: Credential): string {
  return `Basic ${Buffer.from(secret).toString('base64')}`;
}
