import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { harmless } from '../../src/format/escape.ts';

describe('harmless', () => {
  test.each([
    ['::error::forged', '\\::error::forged'],
    [' \t\u00a0::stop-commands::x', ' \t\u00a0\\::stop-commands::x'],
    ['a ##[error]forged', 'a ##\\[error]forged'],
    ['a\n::error::forged\r', 'a\\n::error::forged\\r'],
    ['\x1b[2J\x9b2J\x07', '\\u001b[2J\\u009b2J\\u0007'],
    ['a\u202eb\u2028', 'a\\u202eb\\u2028'],
  ])('disarms %j', (line, expected) => {
    expect(harmless(line)).toBe(expected);
  });

  test.each(['host: fe80::1', '## heading [link]', '\tname: 日本語 👩‍💻'])('leaves %j alone', (line) => {
    expect(harmless(line)).toBe(line);
  });

  test('no text holds a command afterwards, and a second pass changes nothing', () => {
    const pieces = fc.constantFrom(':', '::', '#', '##', '[', ' ', '\t', '\n', '\r', '\x1b', '\x85', '\\', 'a');
    const holdsNoCommand = fc.property(fc.string({ unit: pieces }), (text) => {
      const line = harmless(text);
      expect(line).not.toMatch(/^\s*::|##\[|(?!\t)\p{Cc}/u);
      expect(harmless(line)).toBe(line);
    });
    fc.assert(holdsNoCommand, { seed: 1, numRuns: 500 });
  });
});
