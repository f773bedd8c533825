import { describe, expect, it } from 'vitest';
import { decodeText } from '../../src/yaml/encoding.ts';

describe('decodeText', () => {
  const text = 'name: café 😀\r\n';

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('decodes %s, and leaves the bytes as they are', (_, bytes) => {
    const before = Buffer.from(bytes);
    expect(decodeText(bytes)).toBe(text);
    expect(bytes).toEqual(before);
  });

  it('replaces bytes that are not UTF-8', () => {
    expect(decodeText(Buffer.from('café!', 'latin1'))).toBe('caf\ufffd!');
  });
});
