const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const BASE64 = /^[A-Za-z0-9+/]*(={0,2})$/;

/**
 * How many bytes the text stands for, or undefined where Go would refuse it. Go takes the standard alphabet only,
 * wants the padding, and skips line breaks but no other white space.
 */
export function decodedLength(text: string): number | undefined {
  const joined = text.replaceAll(/[\r\n]/g, '');
  const padding = BASE64.exec(joined)?.[1];
  return padding === undefined || joined.length % 4 !== 0 ? undefined : (joined.length / 4) * 3 - padding.length;
}

/** One character for each byte. Undefined for no text, and for one that Go would refuse, which decoding has reported. */
export function decodeBase64(text: string | undefined): string | undefined {
  return text === undefined || decodedLength(text) === undefined ? undefined : atob(text);
}

export function encodeBase64(bytes: readonly number[]): string {
  let text = '';
  for (let start = 0; start < bytes.length; start += 3) {
    const group = bytes.slice(start, start + 3);
    const bits = group.reduce((sum, byte, index) => sum | (byte << (16 - 8 * index)), 0);
    const characters = [18, 12, 6, 0].slice(0, group.length + 1).map((shift) => ALPHABET[(bits >> shift) & 63]);
    text += characters.join('').padEnd(4, '=');
  }
  return text;
}
