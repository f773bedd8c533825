import { describe, expect, it } from 'vitest';
import { readLog } from './runner-log.ts';

// The tests of forged commands prove nothing unless the model would obey them.
describe('the model of the runner', () => {
  it.each(['::error::x', ' \t::error::x', 'text\r::error::x', 'text ##[error]x'])('obeys %j', (output) => {
    expect(readLog(output).annotations).toMatchObject([{ severity: 'error', message: 'x' }]);
  });

  it.each(['text ::error::x', '::unknown::x', '::stop-commands::t\n::error::x'])('ignores %j', (output) => {
    expect(readLog(output).annotations).toEqual([]);
  });

  it('unescapes once', () => {
    const [annotation] = readLog('::notice file=a%2Cb%3A,line=2::c%0Ad%250A').annotations;
    expect(annotation).toMatchObject({ file: 'a,b:', line: 2, message: 'c\nd%0A' });
  });

  it('keeps ten annotations of each severity', () => {
    const { annotations, dropped } = readLog('::error::x\n::warning::y\n'.repeat(11));
    expect([annotations.length, dropped.length]).toEqual([20, 2]);
  });
});
