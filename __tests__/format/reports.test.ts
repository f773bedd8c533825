import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { formatJson } from '../../src/format/json.ts';
import { verdictLine } from '../../src/format/outcome.ts';
import { formatText } from '../../src/format/text.ts';

const location = { file: 'app/service.yaml', line: 10, column: 11, endColumn: 15, precision: 'exact' };

const diagnostic = {
  rule: 'builtin/invalid-service',
  severity: 'error',
  reason: 'duplicate',
  message: 'two ports are named "http"',
  help: 'Rename one.',
  location,
  excerpt: [
    { line: 9, text: '    port: 80' },
    { line: 10, text: '  - name: http' },
  ],
  related: [{ location: { ...location, line: 8 }, message: 'the first is here' }],
  object: 'Service shop/web',
  path: 'spec.ports[1].name',
  targets: ['app'],
};

function outcomeOf(diagnostics, { summary, ...rest } = {}) {
  const counts = { files: 3, objects: 7, unchecked: 0, skipped: 0, ignored: 0, warnings: 0, notices: 0 };
  return {
    passed: diagnostics.length === 0,
    kubernetesVersion: '1.34',
    summary: { ...counts, errors: diagnostics.length, ...summary },
    diagnostics,
    targets: [],
    skipped: [],
    unchecked: [],
    ...rest,
  };
}

/** The source line and the marker line of a finding on `marked`, without the gutter. */
function frameOf(before, marked, after = '') {
  const column = before.length + 1;
  const finding = {
    ...diagnostic,
    location: { ...location, line: 1, column, endColumn: column + marked.length },
    excerpt: [{ line: 1, text: before + marked + after }],
  };
  const lines = formatText(outcomeOf([finding]), { colour: false }).split('\n');
  return lines.slice(2, 4).map((line) => line.slice('  1 | '.length));
}

const hostile = '::error::a\n::error::b ##[error]c \x1b[2J \x9b \u202e';
const hostileOutcome = outcomeOf(
  [
    {
      ...diagnostic,
      message: hostile,
      help: hostile,
      object: hostile,
      path: hostile,
      location: { ...location, file: hostile },
      excerpt: [9, 10].map((line) => ({ line, text: hostile })),
      related: [{ location: { ...location, file: hostile }, message: hostile }],
      targets: [hostile, hostile],
    },
  ],
  { unchecked: [{ subject: hostile, reason: hostile, objects: 0 }] },
);
const COMMAND = /^\s*::|##\[|\p{Cc}|\u202e/u;

describe('the text report', () => {
  test('shows what was not checked, a finding and the verdict', () => {
    const unchecked = [{ subject: 'example.com/v1 Widget', reason: 'no schema', objects: 2 }];
    expect(formatText(outcomeOf([diagnostic], { unchecked, summary: { unchecked: 2 } }), { colour: false })).toBe(
      [
        'Not checked:',
        '  example.com/v1 Widget: no schema (2 objects)',
        '',
        'app/service.yaml:10:11: error[builtin/invalid-service]: two ports are named "http"',
        '  in Service shop/web, at spec.ports[1].name',
        '   9 |     port: 80',
        '  10 |   - name: http',
        '     |           ^^^^',
        '  note: app/service.yaml:8:11: the first is here',
        '  help: Rename one.',
        '',
        'Failed: 1 error in 7 objects (3 files, Kubernetes 1.34); 2 objects not checked',
        '',
      ].join('\n'),
    );
  });

  test('claims no line for a finding about a whole file', () => {
    const finding = { ...diagnostic, location: { ...location, precision: 'file' } };
    const text = formatText(outcomeOf([finding]), { colour: false });
    expect(text).toMatch(/^app\/service.yaml: error/);
    expect(text).not.toContain('^');
  });

  test('colour adds nothing but colour', () => {
    const [coloured, plain] = [true, false].map((colour) => formatText(outcomeOf([diagnostic]), { colour }));
    expect(coloured).toContain('\x1b[1;31m^^^^\x1b[0m');
    expect(stripVTControlCharacters(coloured)).toBe(plain);
  });

  test.each([
    ['a tab', '\ta: ', 'b', ['    a: b', '       ^']],
    ['wide characters', '名前: ', '日本🚀', ['名前: 日本🚀', '      ^^^^^^']],
    ['a combining mark', 'e\u0301: ', 'b', ['e\u0301: b', '   ^']],
    ['a control character', '\x07: ', 'b', ['\\u0007: b', '        ^']],
    ['an empty value', 'a:', '', ['a:', '  ^']],
  ])('keeps the marker in place with %s', (_, before, marked, expected) => {
    expect(frameOf(before, marked)).toEqual(expected);
  });

  test('shows only the marked part of a very long line', () => {
    const [source, marker] = frameOf('a'.repeat(5000), 'HERE', 'b'.repeat(5000));
    expect(source).toMatch(/^…a{40}HEREb{66}…$/);
    expect(marker).toBe(`${' '.repeat(source.indexOf('HERE'))}^^^^`);
  });

  test('ends the marker where a very long value is cut', () => {
    const [source, marker] = frameOf('key: ', 'v'.repeat(5000));
    expect(source).toMatch(/^key: v{105}…$/);
    expect(marker).toMatch(/^ {5}\^{105}$/);
  });

  test("lets none of a user's text be a command", () => {
    const lines = formatText(hostileOutcome, { colour: false }).split('\n');
    expect(lines.filter((line) => COMMAND.test(line))).toEqual([]);
  });
});

describe('the verdict', () => {
  test('is short where there is nothing to say', () => {
    expect(verdictLine(outcomeOf([]))).toBe('Passed: no findings in 7 objects (3 files, Kubernetes 1.34)');
  });

  test('counts all that was left out', () => {
    const summary = { warnings: 2, notices: 1, unchecked: 1, skipped: 4, ignored: 1 };
    const unchecked = [{ subject: 'charts/web', reason: 'not rendered', objects: 0 }];
    expect(verdictLine(outcomeOf([], { summary, unchecked }))).toBe(
      'Passed: 2 warnings, 1 notice in 7 objects (3 files, Kubernetes 1.34); ' +
        '1 object and 1 source not checked, 4 other files skipped, 1 finding ignored',
    );
  });
});

describe('the JSON report', () => {
  test('has a flat finding with no source text', () => {
    const { excerpt, location: _, related, ...fields } = diagnostic;
    const report = JSON.parse(formatJson(outcomeOf([diagnostic])));
    expect(report).toMatchObject({ version: 1, passed: false, summary: { files: 3, objects: 7, errors: 1 } });
    expect(report.findings).toEqual([
      { ...fields, ...location, related: [{ ...location, line: 8, message: 'the first is here' }] },
    ]);
  });

  test("is harmless in a log, and keeps a user's text exactly", () => {
    const json = formatJson(hostileOutcome);
    expect(json.split('\n').filter((line) => COMMAND.test(line))).toEqual([]);
    expect(JSON.parse(json).findings[0].message).toBe(hostile);
  });
});
