import { describe, expect, it } from 'vitest';
import { briefly, configMap, gate } from '../support/gate.ts';

const badName = configMap('Web');
const config = '.manifest-gate.yaml';

describe('severities', () => {
  it('lets an id beat its family', async () => {
    const { outcome } = await gate({
      'a.yaml': configMap('Web', '  labels: {a: "b c"}\n'),
      [config]: 'rules:\n  builtin/invalid-name: notice\n  builtin/*: warning\n',
    });
    expect(briefly(outcome)).toEqual([
      'a.yaml:4 notice builtin/invalid-name',
      'a.yaml:5 warning builtin/invalid-label',
    ]);
    expect(outcome.passed).toBe(true);
  });

  it('applies overrides by path and kind, the last one winning', async () => {
    const { outcome } = await gate({
      'new/a.yaml': badName,
      'old/b.yaml': `${configMap('Db')}---\n${configMap('Db').replace('ConfigMap', 'ServiceAccount')}`,
      [config]: `overrides:
  - { paths: [old], rules: { builtin/invalid-name: warning } }
  - { paths: [old], kinds: [ServiceAccount], rules: { builtin/*: off } }
`,
    });
    expect(briefly(outcome)).toEqual([
      'new/a.yaml:4 error builtin/invalid-name',
      'old/b.yaml:4 warning builtin/invalid-name',
    ]);
  });

  it.each([
    ['error', true, false],
    ['warning', false, false],
    ['never', true, true],
  ])('with fail-on %s, passes a warning: %s, and an error: %s', async (failOn, onWarning, onError) => {
    const passes = async (text) => (await gate({ 'a.yaml': text }, { 'fail-on': failOn })).outcome.passed;
    expect(await passes(configMap('a', 'data:\n  a: b\n  a: c\n'))).toBe(onWarning);
    expect(await passes(badName)).toBe(onError);
  });
});

describe('ignore comments', () => {
  const check = async (text, files = {}) => (await gate({ 'a.yaml': text, ...files })).outcome;
  const above = (comments) => badName.replace('  name', `${comments}\n  name`);

  it.each([
    ['on the line', configMap('Web # manifest-gate: ignore builtin/invalid-name -- why')],
    ['above it', above('  # manifest-gate: ignore builtin/invalid-name')],
    ['above other comments', above('  #manifest-gate: ignore builtin/invalid-name -- why\n  # more')],
    ['by family', configMap('Web # manifest-gate: ignore builtin/*')],
    ['with CRLF', above('  # manifest-gate: ignore builtin/invalid-name').replaceAll('\n', '\r\n')],
  ])('silence a finding %s', async (_, text) => {
    const outcome = await check(text);
    expect(briefly(outcome)).toEqual([]);
    expect(outcome.summary.ignored).toBe(1);
  });

  it('silence only their own rule and line', async () => {
    const outcome = await check(configMap('a # manifest-gate: ignore builtin/invalid-name', '  namespace: B\n'));
    expect(briefly(outcome)).toEqual(['a.yaml:4 warning gate/unused-ignore', 'a.yaml:5 error builtin/invalid-name']);
  });

  it('judge each rule of a list by itself', async () => {
    const outcome = await check(configMap('Web # manifest-gate: ignore builtin/invalid-name, yaml/duplicate-key'));
    expect(outcome.diagnostics.map(({ message }) => message)).toEqual([
      'there is no finding of yaml/duplicate-key here to ignore',
    ]);
  });

  it('are not read inside strings', async () => {
    const comment = '# manifest-gate: ignore builtin/invalid-name';
    expect(briefly(await check(configMap('a', `data:\n  a: "${comment}"\n  b: |\n    ${comment}\n`)))).toEqual([]);
  });

  it.each(['ignore', 'ignore -- why', 'disable builtin/invalid-name', 'ignore invalid-name'])(
    'warn of "%s" and silence nothing',
    async (directive) => {
      const outcome = await check(configMap(`Web # manifest-gate: ${directive}`));
      expect(briefly(outcome)).toEqual(['a.yaml:4 error builtin/invalid-name', 'a.yaml:4 warning gate/invalid-ignore']);
    },
  );

  it('are not unused when their rule is off', async () => {
    const text = configMap('Web # manifest-gate: ignore builtin/invalid-name');
    expect(briefly(await check(text, { [config]: 'rules: {builtin/*: off}' }))).toEqual([]);
  });
});
