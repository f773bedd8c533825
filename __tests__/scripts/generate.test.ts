import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { actionMetadata } from '../../scripts/generate/action-metadata.ts';
import { configSchema } from '../../scripts/generate/config-schema.ts';
import { readExamples } from '../../scripts/generate/examples.ts';
import { fillTables } from '../../scripts/generate/tables.ts';
import { OUTPUTS } from '../../src/action/outputs.ts';
import { UsageError } from '../../src/model/usage-error.ts';
import { allRules } from '../../src/rules/index.ts';
import { optionNames, resolveOptions } from '../../src/run/options/options.ts';
import { run } from '../../src/run/run.ts';
import { hostIn, repositoryRoot, workspace } from '../support/workspace.ts';

const validate = new Ajv({ allowUnionTypes: true, allowMatchingProperties: true }).compile(configSchema());

async function loads(text) {
  const result = await resolveOptions({}, hostIn(workspace({ '.manifest-gate.yaml': text }))).catch((error) => error);
  if (result instanceof Error) expect(result).toBeInstanceOf(UsageError);
  return !(result instanceof Error);
}

describe('the config schema', () => {
  const rules = { 'yaml/*': 'off', 'schema/unknown-field': 'notice' };
  const VALUES = [
    ...[true, false, 0, 1, 2, 1.32, 1.5, '', ' ', 'a', 'never', 'mlp', '1.30', 'v1.32.3-eks-1', '1.28', '1.300'],
    ...[[], ['a'], [''], [1], [null], {}, rules, { 'yaml/*': false }, { 'yaml/*': true }, { 'no/*': 'off' }],
    ...[{ name: 'a' }, { paths: 'a' }, { name: 'a', paths: [] }, { name: 1, paths: 'a' }].map((item) => [item]),
    ...[{}, { exclude: [] }, { exclude: 1 }, { other: 1 }].map((rest) => [{ name: 'a', paths: ['a'], ...rest }]),
    ...[{}, { paths: 'a' }, { kinds: ['Pod'] }, { kinds: [] }, { kind: 'Pod' }].map((rest) => [{ rules, ...rest }]),
    [{ kinds: ['Pod'] }],
    { 'gate/internal-error': 'off' },
    ...['baseline', 'all', 'omit', 'flux'],
  ];

  test.each([...optionNames('config'), 'format', 'unknown'])('agrees with the loader on %s', async (key) => {
    for (const value of VALUES) {
      const text = `${key}: ${JSON.stringify(value)}`;
      expect(validate({ [key]: value }), text).toBe(await loads(text));
    }
  });

  test.each(optionNames('config'))('accepts one of the values tried for %s', (key) => {
    expect(VALUES.some((value) => validate({ [key]: value }))).toBe(true);
  });
});

describe("the manual's examples", () => {
  const manual = readFileSync(join(repositoryRoot, 'docs/configuration.md'), 'utf8');
  const blocks = [...manual.matchAll(/^```yaml\n([^#].*?)^```/gms)].map(([, text]) => text);
  const isManifest = (text) => text.startsWith('apiVersion');

  test.each(blocks.filter((text) => !isManifest(text)))('config %# is valid', async (text) => {
    expect([validate(parse(text)), await loads(text)]).toEqual([true, true]);
  });

  test('the ignore comments silence their findings', async () => {
    const host = hostIn(workspace({ 'a.yaml': blocks.find(isManifest) }));
    const { outcome } = await run(await resolveOptions({}, host), host);
    expect([outcome.diagnostics, outcome.summary.ignored]).toEqual([[], 2]);
  });
});

test('action.yml has every input and output, and no default that would hide the config file', () => {
  const { inputs, outputs, runs } = parse(actionMetadata());
  expect(Object.keys(inputs)).toEqual(optionNames('action'));
  expect(Object.keys(inputs).filter((name) => 'default' in inputs[name])).toEqual(['token']);
  expect(Object.keys(outputs)).toEqual(Object.keys(OUTPUTS));
  expect(runs).toEqual({ using: 'node24', main: 'dist/index.js' });
});

describe('tables in the manual', () => {
  const marked = (name) => `before\n<!-- generated: ${name} -->\nstale\n<!-- end generated -->\nafter\n`;

  test('replace what is between the markers, and nothing else', () => {
    const filled = fillTables(marked('flags'), 'a.md');
    expect(filled).toMatch(/^before\n<!-- generated: flags -->\n(\|.*\|\n)+<!-- end generated -->\nafter\n$/);
    expect(filled).toContain('| `--fail-on LEVEL` |');
    expect(fillTables(filled, 'a.md')).toBe(filled);
  });

  test('an unknown one is an error', () => {
    expect(() => fillTables(marked('flag'), 'a.md')).toThrow('a.md asks for the table flag');
  });
});

test("examples carry the gate's messages in place of the tests' expectations", async () => {
  const head = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  const cases = workspace({
    'schema/unknown-field/fail/sub/a.yaml': `${head}dta: {} # expect: schema/unknown-field invalid\n`,
    'schema/unknown-field/pass.yaml': head,
  });
  expect(await readExamples(allRules, cases)).toEqual({
    'schema/unknown-field': {
      fail: [{ file: 'sub/a.yaml', text: expect.stringMatching(/\ndta: \{\} # error: .*dta.*\n$/) }],
      pass: [{ file: 'pass.yaml', text: head }],
    },
  });
});
