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

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** Undefined if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** From a string that has one character for each byte. */
export function bytesOfBinary(binary: string): Uint8Array {
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

export function hexOf(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
