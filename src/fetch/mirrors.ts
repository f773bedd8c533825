/** The address that stands in for each prefix of an address. */
export type Mirrors = Readonly<Record<string, string>>;

/** The address to ask instead. The longest prefix wins, and a prefix ends where a step of the path does. */
export function mirrored(address: string, mirrors: Mirrors = {}): string {
  const [from, to] =
    Object.entries(mirrors)
      .map((pair) => pair.map((prefix) => prefix.replace(/\/+$/, '')))
      .filter(([prefix = '']) => isPrefixOf(address, prefix))
      .sort(([left = ''], [right = '']) => right.length - left.length)[0] ?? [];
  return from === undefined ? address : `${to}${address.slice(from.length)}`;
}

function isPrefixOf(address: string, prefix: string): boolean {
  if (address.slice(0, prefix.length).toLowerCase() !== prefix.toLowerCase()) return false;
  const rest = address.slice(prefix.length);
  return /^(?:$|[/?#])/.test(rest) || (/:\/\/.*\//.test(prefix) && /^\.git(?:$|\/)/.test(rest));
}
