const UTF8 = new TextDecoder();

/** A file's text as kubectl decodes it: UTF-8, or UTF-16 after a byte order mark. Bad bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16le').decode(swapPairs(bytes));
  return UTF8.decode(bytes);
}

/** Node decodes big-endian UTF-16 only when it was built with ICU's converters. */
function swapPairs(bytes: Uint8Array): Uint8Array {
  return Uint8Array.from(bytes, (byte, index) => bytes[index ^ 1] ?? byte);
}
