import type { Listener } from './kinds.ts';

/** The kinds of route that a listener of each core protocol can take. */
export const ROUTE_KINDS: ReadonlyMap<string | undefined, readonly string[]> = new Map([
  ['HTTP', ['HTTPRoute', 'GRPCRoute']],
  ['HTTPS', ['HTTPRoute', 'GRPCRoute']],
  ['TLS', ['TLSRoute', 'TCPRoute']],
  ['TCP', ['TCPRoute']],
  ['UDP', ['UDPRoute']],
]);

/** Whether some request matches both. `*.` stands for one label or more, and no hostname for any. */
export function hostnamesIntersect(one: string | undefined, other: string | undefined): boolean {
  if (!one || !other || one === other) return true;
  const covers = (wildcard: string, name: string): boolean =>
    wildcard.startsWith('*.') && name.endsWith(wildcard.slice(1));
  return covers(one, other) || covers(other, one);
}

/** What keeps a Gateway from telling which of two listeners a connection is for. */
export function conflictBetween(one: Listener, other: Listener): 'protocol' | 'hostname' | undefined {
  const protocols = [one.protocol, other.protocol];
  if (!one.port || one.port !== other.port || !protocols.every((name) => ROUTE_KINDS.has(name))) return undefined;
  // HTTPS and TLS both begin with a handshake that names the host.
  if (one.protocol === other.protocol || protocols.every((name) => name === 'HTTPS' || name === 'TLS'))
    return one.hostname === other.hostname ? 'hostname' : undefined;
  return protocols.includes('UDP') ? undefined : 'protocol';
}
