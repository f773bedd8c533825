import { describe, expect, it } from 'vitest';
import { configMap, gate } from '../support/gate.ts';

const secret = (rest) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n${rest}`;
const diagnose = async (text) => (await gate({ 'a.yaml': text })).outcome.diagnostics;

describe.each([
  ['\xa0', 'no-break space (U+00A0)'],
  ['\u2003', 'U+2003'],
  ['\u200b', 'zero-width space (U+200B)'],
])('the character %j', (character, name) => {
  it.each([
    ['after the colon of the last key', secret('stringData:\n  a: b\n  password:~hunter2\n'), 7],
    ['after the colon of an only key', secret('stringData:\n  password:~hunter2\n'), 6],
    ['after the colon of the kind', secret('data:\n  a: hunter2\n').replace('kind: ', 'kind:~'), 2],
    ['after a colon that opens a map', secret('stringData:~\n  password: hunter2\n'), 5],
    ['after a quoted key', secret('stringData:\n  "password":~hunter2\n'), 6],
    ['after the | of a block', secret('stringData:\n  password: |~\n    hunter2\n'), 6],
    ['between braces', secret('stringData: {password:~hunter2}\n'), 5],
    ['after a dash', secret('  finalizers:\n  - a.b/c\n  -~a.b/d\n'), 7],
    ['after an only dash', secret('  finalizers:\n  -~a.b/d\n'), 6],
    ['as indentation', secret('stringData:\n~~password: hunter2\n'), 6],
    ['for every space', secret('stringData:\n  password: hunter2\n').replaceAll(' ', '~'), 1],
    ['in JSON', '{\n~"apiVersion": "v1",\n~"kind": "Secret",\n~"metadata": {},\n~"data": {"a": "hunter2"}\n}\n', 2],
  ])('is named %s', async (_, text, line) => {
    const diagnostics = await diagnose(text.replaceAll('~', character));
    expect(diagnostics.find(({ message }) => message.includes(name))?.location.line).toBe(line);
    expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(true);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('is the only finding after the first colon', async () => {
    const diagnostics = await diagnose(configMap('a').replace(':', `:${character}`));
    expect(diagnostics).toMatchObject([{ rule: 'yaml/syntax-error', message: expect.stringContaining(name) }]);
  });

  const prose = 'data:\n  a: Note:~this\n  b: "~x"\n  c: |\n    ~d:~e\n  # f:~g\n'.replaceAll('~', character);

  it('is left alone in a text', async () => {
    expect(await diagnose(configMap('a', prose))).toEqual([]);
  });

  it('is not blamed for another fault', async () => {
    const [{ message }] = await diagnose(configMap('a', `${prose}  h: i${character}j: k\n`));
    expect(message).toContain('colon');
  });
});
