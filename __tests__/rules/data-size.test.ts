import { describe, expect, it } from 'vitest';
import { gate } from '../support/gate.ts';

const HALF = 512 * 1024;
const base64 = (bytes) => Buffer.alloc(bytes, 'x').toString('base64');

async function errorsOf(kind, body) {
  const object = { apiVersion: 'v1', kind, metadata: { name: 'large' }, ...body };
  const { outcome } = await gate({ 'large.yaml': JSON.stringify(object) });
  return outcome.diagnostics.filter(({ severity }) => severity === 'error');
}

describe.each([
  ['ConfigMap', 'data', 'binaryData'],
  ['Secret', 'stringData', 'data'],
])('the size of a %s', (kind, text, binary) => {
  it('may be 1 MiB once decoded', async () => {
    expect(await errorsOf(kind, { [text]: { a: 'é'.repeat(HALF / 2) }, [binary]: { b: base64(HALF) } })).toEqual([]);
  });

  it('is refused one byte later, at the largest value', async () => {
    const errors = await errorsOf(kind, { [text]: { a: `${'é'.repeat(HALF / 2)}x` }, [binary]: { b: base64(HALF) } });
    expect(errors).toMatchObject([{ reason: 'tooLong', path: `${text}.a` }]);
  });
});

it('does not count a value of a Secret that stringData replaces', async () => {
  expect(await errorsOf('Secret', { data: { a: base64(3 * HALF) }, stringData: { a: 'small' } })).toEqual([]);
});
