import { PassThrough, Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { outputTo } from '../../src/cli/output.ts';

test.each([
  [true, {}, true],
  [false, {}, false],
  [true, { NO_COLOR: '1' }, false],
  [true, { NO_COLOR: '' }, true],
  [true, { TERM: 'dumb' }, false],
  [true, { FORCE_COLOR: '0' }, false],
  [false, { FORCE_COLOR: '1' }, true],
  [false, { FORCE_COLOR: '1', NO_COLOR: '1' }, false],
])('terminal: %s, with %j, has colour: %s', (isTTY, env, colour) => {
  expect(outputTo(Object.assign(new PassThrough(), { isTTY }), env).colour).toBe(colour);
});

test('output that is lost is a failure', async () => {
  const full = new Writable({ write: (_chunk, _encoding, done) => done(new Error('no space left')) });
  await expect(outputTo(full, {}).write('a')).rejects.toThrow('cannot write the output: no space left');
});
