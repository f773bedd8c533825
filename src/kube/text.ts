const NOT_ASCII = /[\ud800-\udbff][\udc00-\udfff]|[\x80-\uffff]/g;

/** The server counts lengths in bytes of UTF-8, whatever its messages call them. */
export function byteLength(text: string): number {
  let bytes = text.length;
  // A pair of surrogates takes four bytes. Half of one is written as U+FFFD, which takes three.
  for (const character of text.match(NOT_ASCII) ?? []) bytes += character < '\u0800' ? 1 : 2;
  return bytes;
}

/** Trims as Go does, which differs from `trim` on U+0085 and U+FEFF. */
export function trimSpace(text: string): string {
  return /\P{White_Space}(?:.*\P{White_Space})?/su.exec(text)?.[0] ?? '';
}
