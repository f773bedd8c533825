import { copied } from '../model/collections.ts';

const UTF_8 = new TextDecoder();
/** Node keeps a text of about this length outside V8's heap, where reading it by the character is seven times slower. */
const KEPT_OUTSIDE_FROM = 1_000_000;

/** A file's text as kubectl decodes it: UTF-8, or UTF-16 after a byte order mark. Bad bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  // Only a mark of UTF-16 starts with such a byte.
  const text = (bytes[0] ?? 0) < 0xfe ? UTF_8.decode(bytes) : decoderFor(bytes)(bytes, false);
  return text.length < KEPT_OUTSIDE_FROM ? text : copied(text);
}

/** The same for a file that comes in pieces, each of an even length. */
export function* decodeChunks(chunks: Iterable<Uint8Array>): Generator<string> {
  let decode: Decode | undefined;
  for (const chunk of chunks) {
    decode ??= decoderFor(chunk);
    yield decode(chunk, true);
  }
}

type Decode = (bytes: Uint8Array, stream: boolean) => string;

function decoderFor([first, second]: Uint8Array): Decode {
  const isBigEndian = first === 0xfe && second === 0xff;
  const decoder = new TextDecoder(isBigEndian || (first === 0xff && second === 0xfe) ? 'utf-16le' : 'utf-8');
  return (bytes, stream) => decoder.decode(isBigEndian ? swapPairs(bytes) : bytes, { stream });
}

/** Node decodes big-endian UTF-16 only when it was built with ICU's converters. */
function swapPairs(bytes: Uint8Array): Uint8Array {
  return Uint8Array.from(bytes, (byte, index) => bytes[index ^ 1] ?? byte);
}
