import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { stepKey } from '../../src/action/comment.ts';
import { planSuggestions } from '../../src/action/suggestions.ts';

function renaming(lineText, from, replacement) {
  const column = lineText.indexOf(from) + 1;
  const location = { file: 'a.yaml', line: 3, column, endColumn: column + from.length };
  return { rule: 'schema/a', location, fix: { ...location, title: `Rename ${from}`, replacement, lineText } };
}

const blocksOf = (diagnostics) =>
  planSuggestions(diagnostics, ({ file, line }) => ({ path: file, line })).flatMap(({ body }) =>
    marked.lexer(body).flatMap(({ type, lang, text }) => (type === 'code' ? [[lang, text]] : [])),
  );

describe('planSuggestions', () => {
  it('makes one suggestion of the fixes on a line', () => {
    const line = '  - {nam: a, imag: b}';
    const fixes = [renaming(line, 'nam', 'name'), renaming(line, 'imag', 'image')];
    expect(blocksOf(fixes)).toEqual([['suggestion', '  - {name: a, image: b}']]);
  });

  it('keeps backticks within the block', () => {
    expect(blocksOf([renaming('```x', 'x', '`')])).toEqual([['suggestion', '````']]);
  });
});

describe('stepKey', () => {
  it('differs by shard, and not by what changes on each run', () => {
    expect(stepKey({ shard: '1/2' })).not.toBe(stepKey({ shard: '2/2' }));
    expect(stepKey({ shard: '1/2', token: 'a', base: 'b', 'artifact-name': 'c' })).toBe(stepKey({ shard: '1/2' }));
  });
});
