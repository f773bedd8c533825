import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodedLength, encodeBase64 } from '../../src/kube/base64.ts';

it('agrees with Buffer on any bytes', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const text = Buffer.from(bytes).toString('base64');
      expect(encodeBase64([...bytes])).toBe(text);
      expect(decodedLength(text)).toBe(bytes.length);
    }),
    { seed: 1 },
  );
});

it('skips line breaks, even inside the padding', () => {
  expect(decodedLength('aGVs\r\nbA=\n=\n')).toBe(4);
});

it.each(['aGk', 'aGk= ', 'a===', 'aA==aA==', 'a-_b', '===='])('refuses %j', (text) => {
  expect(decodedLength(text)).toBeUndefined();
});
