import { BlockList, isIP } from 'node:net';
import { UsageError } from '../../model/usage-error.ts';
import type { Host } from '../host.ts';
import { isUrl, isWebUrl } from '../schemas/address.ts';
import { portOf } from './permission.ts';
import { bareHost } from './private-address.ts';

/** The proxy that the environment sets for a URL. undici's own rules know no ranges in `NO_PROXY`, which Helm honours. */
export function proxyFor(url: URL, env: Host['env']): string | undefined {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const written = env[name.toLowerCase()] || env[name];
  const exceptions = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(/[\s,]+/);
  if (!written || exceptions.some((exception) => covers(exception, url))) return undefined;
  const proxy = isUrl(written) ? written : `http://${written}`;
  if (!isWebUrl(proxy)) throw new UsageError(`${name} must be an http or https URL`);
  return proxy;
}

function covers(exception: string, url: URL): boolean {
  const host = bareHost(url.hostname);
  if (exception === '*' || exception === host) return true;
  if (exception.includes('/')) return isInRange(host, exception);
  const [, domain, port] = /^(?:\*?\.)?(.+?)(?::(\d+))?$/.exec(exception) ?? [];
  if (!domain || (port && port !== String(portOf(url)))) return false;
  return url.hostname === domain || (!isIP(host) && host.endsWith(`.${domain}`));
}

function isInRange(host: string, range: string): boolean {
  const [network = '', bits = ''] = range.split('/');
  const version = isIP(host);
  if (!version || isIP(network) !== version || !/^\d+$/.test(bits)) return false;
  if (Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const list = new BlockList();
  list.addSubnet(network, Number(bits), family);
  return list.check(host, family);
}
