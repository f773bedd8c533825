import { describe, expect, test } from 'vitest';
import { VERIFIED_MINOR } from '../../src/kube/versions.ts';
import { UsageError } from '../../src/model/usage-error.ts';
import { resolveOptions } from '../../src/run/options/options.ts';
import { hostIn, workspace } from '../support/workspace.ts';

const resolveIn = (files, given = {}) => resolveOptions(given, hostIn(workspace(files)));
const withConfig = (text, given) => resolveIn({ '.manifest-gate.yaml': text }, given);

async function refusal(resolving) {
  const error = await resolving.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  return error.message;
}

describe('precedence', () => {
  test('nothing is needed', async () => {
    expect(await resolveIn({})).toMatchObject({
      paths: ['.'],
      exclude: [],
      allowEmpty: false,
      minor: VERIFIED_MINOR,
      failOn: 'error',
      order: 'safe',
      targets: [],
      rules: {},
      overrides: [],
      format: 'text',
      out: undefined,
      uploadBundle: true,
      retentionDays: undefined,
    });
  });

  test('what is given wins over the config file, unless it is blank', async () => {
    const config = 'fail-on: never\norder: mlp\nallow-empty: true\npaths: [a]\nexclude: [b]';
    const given = { 'fail-on': 'warning', order: ' ', 'allow-empty': 'false', paths: [], exclude: ['c'] };
    expect(await withConfig(config, given)).toMatchObject({
      failOn: 'warning',
      order: 'mlp',
      allowEmpty: false,
      paths: ['a'],
      exclude: ['c'],
    });
  });

  test('a flag does not hide a fault in the config file', async () => {
    expect(await refusal(withConfig('order: fast', { order: 'mlp' }))).toContain('order must be safe or mlp');
  });
});

describe('given values', () => {
  test("reads an Action's strings", async () => {
    const given = { paths: ' a b\r\n\n{c,d}/*.yaml\n', 'upload-bundle': 'False', 'retention-days': '7' };
    expect(await resolveIn({}, given)).toMatchObject({
      paths: ['a b', '{c,d}/*.yaml'],
      uploadBundle: false,
      retentionDays: 7,
    });
  });

  test.each([
    [{ 'fail-on': 'warnings' }, 'fail-on must be error, warning or never, not "warnings"; did you mean "warning"?'],
    [{ 'allow-empty': 'maybe' }, 'allow-empty must be true or false, not "maybe"'],
    [{ 'retention-days': '0' }, 'retention-days must be a whole number from 1 to 400, not 0'],
    [{ 'kubernetes-version': '1.3' }, 'kubernetes-version must be a release from 1.29'],
    [{ 'kubernetes-version': '2.0' }, 'kubernetes-version must be a release from 1.29'],
    [{ config: 'absent.yaml' }, 'the config file absent.yaml does not exist'],
    [{ config: '.' }, 'cannot read the config file .: it is a directory'],
  ])('refuses %j', async (given, message) => {
    expect(await refusal(resolveIn({}, given))).toContain(message);
  });
});

describe('the config file', () => {
  test.each(['1.30', '"1.30"', 'v1.30.3', '1.30 # the oldest cluster'])('reads the version %s', async (version) => {
    expect((await withConfig(`kubernetes-version: ${version}\n`)).minor).toBe(30);
  });

  test.each(['', '# nothing yet\n', '---\n', 'exclude:\n  # - old\nrules:\n'])('%j sets nothing', async (text) => {
    expect(await withConfig(text)).toEqual(await resolveIn({}));
  });

  test('may end in .yml, and be UTF-16', async () => {
    const files = { '.manifest-gate.yml': Buffer.from('\ufefforder: mlp\r\n', 'utf16le') };
    expect((await resolveIn(files)).order).toBe('mlp');
  });

  test('reads a bare off', async () => {
    const { rules } = await withConfig('rules:\n  yaml/*: off\n  yaml/duplicate-key: error\n');
    expect(rules).toEqual({ 'yaml/*': 'off', 'yaml/duplicate-key': 'error' });
  });

  test('its paths are relative to it', async () => {
    const config = `
paths: ../k8s
exclude: [../k8s/old]
targets: [{name: web, paths: [web], exclude: [tmp]}]
overrides: [{paths: [../k8s/*.yaml], kinds: [Event], rules: {builtin/*: notice}}]`;
    expect(await resolveIn({ 'ci/gate.yaml': config }, { config: 'ci/gate.yaml' })).toMatchObject({
      paths: ['k8s'],
      exclude: ['k8s/old'],
      targets: [{ name: 'web', paths: ['ci/web'], exclude: ['ci/**/tmp'] }],
      overrides: [{ paths: ['k8s/*.yaml'], kinds: ['Event'], rules: { 'builtin/*': 'notice' } }],
    });
  });

  test.each([
    ['order: mlp\nexcludes: [a]', '2:1: unknown key "excludes"; did you mean "exclude"?'],
    ['failOn: never', '1:1: unknown key "failOn"; did you mean "fail-on"?'],
    ['__proto__: {order: mlp}', '1:1: unknown key "__proto__"; the keys are paths, exclude,'],
    ['format: json', '1:1: "format" is not a config key; give it as a flag'],
    ['- a', '1:1: the config must be a map, not a list'],
    ['version: 2', '1:10: version must be 1, not 2'],
    ['kubernetes-version: 1.3', '1:21: kubernetes-version must be a release from 1.29'],
    ['paths: []', '1:8: paths must be a list of at least one item, not an empty list'],
    ['paths:\n  - a\n  - 2024', '3:5: paths[1] must be text, not 2024; put it in quotes'],
    [
      'rules:\n  yaml/duplicate-keys: off',
      '2:3: unknown rule "yaml/duplicate-keys"; did you mean "yaml/duplicate-key"?',
    ],
    ['rules:\n  duplicate-key: off', '2:3: unknown rule "duplicate-key"; did you mean "yaml/duplicate-key"?'],
    ['rules:\n  gate/internal-error: off', '2:3: gate/internal-error is always an error'],
    ['rules:\n  schema: off', '2:3: unknown rule "schema"; did you mean "schema/*"?'],
    ['rules:\n  constructor: off', '2:3: unknown rule "constructor"; `manifest-gate rules` lists them all'],
    ['rules:\n  yaml/*: warn', '2:11: rules["yaml/*"] must be error, warning, notice or off, not "warn"'],
    ['targets:\n  - name: a\n    path: [a]', '3:5: unknown key "path" in targets[0]; did you mean "paths"?'],
    ['targets:\n  - name: a', '2:5: targets[0] needs "paths"'],
    ['targets:\n  - {name: a, paths: a}\n  - {name: a, paths: b}', '3:12: two targets are named "a"'],
    ['overrides:\n  - rules: {}', '2:5: overrides[0] needs "paths" or "kinds"'],
    ['order: mlp\norder: safe', '2:1: '],
    ['order: mlp\npaths: a: b', '2:'],
  ])('refuses %j', async (text, message) => {
    expect(await refusal(withConfig(text))).toContain(`.manifest-gate.yaml:${message}`);
  });

  test('refuses a second document', async () => {
    expect(await refusal(withConfig('order: mlp\n---\nfail-on: never'))).toContain('holds one document');
  });
});
