import { LineIndex } from '../locate/lines.ts';
import type { Fix } from '../model/outcome.ts';
import { decodeText } from '../yaml/encoding.ts';

/** How a file's bytes stand for its text. */
interface Encoding {
  encode(text: string): Uint8Array;
  /** The byte at an offset of the text. Offsets must not fall from one call to the next. */
  byteAt(offset: number): number;
}

/** A file's bytes with the fixes made and all else as it was. Undefined if it is not the text that they were made for. */
export function editBytes(bytes: Uint8Array, fixes: readonly Fix[]): Uint8Array | undefined {
  const text = decodeText(bytes);
  const lines = new LineIndex(text);
  if (fixes.some(({ line, lineText }) => lines.textOf(line) !== lineText)) return undefined;
  const { encode, byteAt } = encodingOf(bytes);
  const parts: Uint8Array[] = [];
  let kept = 0;
  for (const fix of fixes.toSorted((left, right) => left.line - right.line || left.column - right.column)) {
    const before = lines.spanOf(fix.line).start - 1;
    parts.push(bytes.subarray(kept, byteAt(before + fix.column)), encode(fix.replacement));
    kept = byteAt(before + fix.endColumn);
  }
  return Buffer.concat([...parts, bytes.subarray(kept)]);
}

function encodingOf(bytes: Uint8Array): Encoding {
  const byteAt = (offset: number): number => 2 + 2 * offset;
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return { byteAt, encode: (text) => Buffer.from(text, 'utf16le') };
  if (bytes[0] === 0xfe && bytes[1] === 0xff)
    return { byteAt, encode: (text) => Buffer.from(text, 'utf16le').swap16() };
  return utf8(bytes);
}

/** Invalid bytes cannot be encoded back, so runs beyond ASCII are measured by decoding. A scalar never ends inside one. */
function utf8(bytes: Uint8Array): Encoding {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  let byte = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  let reached = 0;
  return {
    encode: (text) => Buffer.from(text),
    byteAt(offset: number): number {
      while (reached < offset) {
        const start = byte;
        while ((bytes[byte] ?? 0) >= 0x80) byte++;
        if (byte > start) reached += decoder.decode(bytes.subarray(start, byte)).length;
        else [byte, reached] = [byte + 1, reached + 1];
      }
      return byte;
    },
  };
}
