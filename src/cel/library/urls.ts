import { bytesOfBinary, encodeUtf8, hexOf } from '../../kube/text.ts';
import { parseRequestUri, parseUrl, type Url } from '../../kube/url.ts';
import { append } from '../../model/collections.ts';
import { BuiltMap } from '../values/built-map.ts';
import { fail } from '../values/failure.ts';
import { meter, spendOnText } from '../values/meter.ts';
import { listOfValues, type Mapping, Opaque, type Value } from '../values/value.ts';
import { global, instanceOf, method, type Overload, STRING } from './overload.ts';

const FIT_FOR_A_PATH = /^[\w.~$&+,/:;=@!'()*[\]%-]*$/;
const ESCAPED_IN_A_PATH = /[^\w.~$&+,/:;=@-]/g;

class UrlValue extends Opaque {
  readonly typeName = 'kubernetes.URL';
  readonly identity: string;
  readonly url: Url;

  constructor(text: string) {
    super();
    const asRequest = parseRequestUri(text, meter().minor);
    const url = 'fault' in asRequest ? asRequest : parseUrl(text, meter().minor);
    this.url = 'fault' in url ? fail(`URL parse error during conversion from string: it ${url.fault}`) : url;
    const { scheme, path } = this.url;
    this.identity =
      scheme +
      text
        .slice(scheme.length)
        .replace(path, () => escapedPath(path))
        .replace(/^([^#]*)#$/, '$1');
  }
}

export const URLS: readonly Overload[] = [
  global('url', [STRING], (text) => new UrlValue(text)),
  global('isURL', [STRING], (text) => !('fault' in parseRequestUri(text, meter().minor))),
  getter('getScheme', ({ scheme }) => scheme),
  getter('getHost', ({ host }) => unescaped(host)),
  getter('getHostname', ({ host }) => unescaped(host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/s, '$1'))),
  getter('getPort', ({ port }) => port),
  getter('getEscapedPath', ({ path }) => escapedPath(path)),
  getter('getQuery', ({ query }) => parseQuery(query)),
];

function getter(name: string, read: (url: Url) => Value): Overload {
  return method(name, [instanceOf(UrlValue)], ({ url, identity }) => {
    spendOnText(identity.length);
    return read(url);
  });
}

/** Go keeps a path as written if nothing in it needs escaping, and otherwise escapes all of it afresh. */
function escapedPath(path: string): string {
  if (FIT_FOR_A_PATH.test(path)) return path;
  return unescapedBinary(path).replaceAll(ESCAPED_IN_A_PATH, (byte) => `%${hexOf(bytesOfBinary(byte)).toUpperCase()}`);
}

/** Go drops a pair that has a ";" or a broken escape. */
function parseQuery(query: string): Mapping {
  const valuesByKey = new Map<string, string[]>();
  for (const pair of query.replaceAll('+', ' ').split('&')) {
    if (pair === '' || /;|%(?![\da-f]{2})/i.test(pair)) continue;
    const [key = '', ...rest] = pair.split('=').map(unescaped);
    append(valuesByKey, key, rest.join('='));
  }
  const map = new BuiltMap();
  for (const [key, values] of valuesByKey) map.set(key, listOfValues(values));
  return map;
}

function unescaped(text: string): string {
  if (!text.includes('%')) return text;
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesOfBinary(unescapedBinary(text)));
}

/** One character for each byte. */
function unescapedBinary(text: string): string {
  const binary = Array.from(encodeUtf8(text), (byte) => String.fromCharCode(byte)).join('');
  return binary.replaceAll(/%[\da-f]{2}/gi, (code) => String.fromCharCode(Number.parseInt(code.slice(1), 16)));
}
