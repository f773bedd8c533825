import { expect, it } from 'vitest';
import { byteLength } from '../../src/kube/text.ts';

it.each(['', 'web', 'é', '€', '😀', 'a\ud83d', '\ude00a', '\ude00\ud83d', '\ud83d😀é'])(
  'counts the bytes of %j as an encoder writes them',
  (text) => {
    expect(byteLength(text)).toBe(new TextEncoder().encode(text).length);
  },
);
