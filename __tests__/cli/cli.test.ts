import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/arguments.ts';
import { runCli } from '../../src/cli/cli.ts';
import { allRules } from '../../src/rules/index.ts';
import { optionNames } from '../../src/run/options/options.ts';
import { hostIn, repositoryRoot, workspace } from '../support/workspace.ts';

const configMap = (name, rest = '') => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${rest}`;
const clean = { 'app/a.yaml': configMap('a') };
const faulty = { 'app/a.yaml': configMap('a', 'dta: {}\n') };
const doubtful = { 'app/a.yaml': configMap('a', 'data:\n  k: a\n  k: b\n') };
const twoTargets = { 'dev/a.yaml': configMap('a'), 'prod/a.yaml': configMap('a', 'dta: {}\n') };

function capture() {
  const chunks = [];
  return { colour: false, write: async (text) => void chunks.push(text), text: () => chunks.join('') };
}

async function cli(line, files = {}, host = {}) {
  const cwd = workspace(files);
  const [stdout, stderr] = [capture(), capture()];
  const code = await runCli(line.split(' ').filter(Boolean), { host: { ...hostIn(cwd), ...host }, stdout, stderr });
  return { code, stdout: stdout.text(), stderr: stderr.text(), cwd };
}

describe('check', () => {
  test.each([
    ['check', clean, 0],
    ['check', faulty, 1],
    ['check --fail-on never', faulty, 0],
    ['check', doubtful, 0],
    ['--fail-on=warning check', doubtful, 1],
    ['check --exclude dev --exclude prod --allow-empty', twoTargets, 0],
    ['check dev', twoTargets, 0],
    ['check dev --paths prod', twoTargets, 1],
    ['check -- --odd.yaml', { '--odd.yaml': configMap('a') }, 0],
    ['check', { ...faulty, '.manifest-gate.yaml': 'rules: {schema/*: warning}' }, 0],
  ])('%s (case %#)', async (line, files, code) => {
    const verdict = code === 0 ? /^Passed: .*\n$/m : /^Failed: .*\n$/m;
    expect(await cli(line, files)).toMatchObject({ code, stdout: expect.stringMatching(verdict), stderr: '' });
  });

  test('finding nothing cannot run, whatever the config file says, with --allow-empty=false', async () => {
    const files = { '.manifest-gate.yaml': 'allow-empty: true' };
    expect((await cli('check', files)).code).toBe(0);
    expect((await cli('check --allow-empty=false', files)).code).toBe(2);
  });

  test('prints JSON and nothing else', async () => {
    const { findings } = JSON.parse((await cli('check --format json', faulty)).stdout);
    expect(findings).toMatchObject([
      { rule: 'schema/unknown-field', file: 'app/a.yaml', line: 5, column: 1, object: 'ConfigMap a', path: 'dta' },
    ]);
  });
});

test("the manual's reports are what its manifest gives", async () => {
  const manual = readFileSync(join(repositoryRoot, 'docs/reports.md'), 'utf8');
  const block = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];
  const files = { 'k8s/web.yaml': block('yaml') };
  expect((await cli('check', files)).stdout).toBe(block('text'));
  expect(JSON.parse((await cli('check --format json', files)).stdout)).toEqual(JSON.parse(block('json')));
});

test('bundle --out counts many bundles, and names them with --verbose', async () => {
  const names = [...'abcdef'];
  const files = {
    ...Object.fromEntries(names.map((name) => [`${name}.yaml`, configMap(name)])),
    '.manifest-gate.yaml': JSON.stringify({ targets: names.map((name) => ({ name, paths: [`${name}.yaml`] })) }),
  };
  expect((await cli('bundle --out out', files)).stderr).toMatch(/^Wrote 6 bundles in out\nWrote out.index\.json\n$/);
  expect((await cli('bundle --out out --verbose', files)).stderr.match(/bundle\.yaml/g)).toHaveLength(6);
});

describe('bundle', () => {
  test('prints a single target, and reports on standard error', async () => {
    const { code, stdout, stderr } = await cli('bundle', clean);
    expect(code).toBe(0);
    expect(stdout).toContain(configMap('a'));
    expect(stdout).not.toContain('Passed');
    expect(stderr).toMatch(/^Passed/);
  });

  test.each([
    ['bundle', faulty, 'it has 1 error'],
    ['bundle --fail-on never', faulty, 'it has 1 error'],
    ['bundle --fail-on warning', doubtful, 'the check failed'],
  ])('%s prints no bundle and says why', async (line, files, why) => {
    expect(await cli(line, files)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(why) });
  });

  test('does not choose among several targets', async () => {
    const { code, stdout, stderr } = await cli('bundle', twoTargets);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/"dev" and "prod".*--out/);
  });

  test.each([
    ['error', 1],
    ['never', 0],
  ])('with --out and --fail-on %s, writes only the targets without errors', async (level, expected) => {
    const { code, stdout, stderr, cwd } = await cli(`bundle --out out --format json --fail-on ${level}`, twoTargets);
    expect(code).toBe(expected);
    expect(JSON.parse(stdout).summary.errors).toBe(1);
    expect(stderr).toContain(
      'Wrote out/dev/bundle.yaml (1 object)\nWrote out/dev/apply.sh (1 stage)\nNo bundle for the target "prod": it has 1 error',
    );
    expect(readFileSync(join(cwd, 'out/dev/bundle.yaml'), 'utf8')).toContain(configMap('a'));
    expect(existsSync(join(cwd, 'out/prod'))).toBe(false);
  });
});

describe('targets', () => {
  const compose = { 'compose.yaml': 'services: {}\n' };

  test('lists targets and skipped files, and does not judge', async () => {
    const { code, stdout } = await cli('targets', { ...twoTargets, ...compose });
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^Target prod \(plain, 1 object in 1 file\): .+\nDeployer: kubectl apply \(a guess\)\n {2}prod\/a.yaml$/m,
    );
    expect(stdout).toMatch(/^Skipped:\n {2}compose.yaml: .+$/m);
  });

  test('gives the deployer in JSON', async () => {
    const { stdout } = await cli('targets --format json --deployer helm', twoTargets);
    expect(JSON.parse(stdout).targets[0].deployers).toEqual([{ methods: ['helm-3', 'helm-4'], guessed: false }]);
  });

  test('explains an empty result', async () => {
    const { code, stdout } = await cli('targets --format json', compose);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ targets: [], skipped: [{ file: 'compose.yaml' }] });
  });
});

describe('rules and explain', () => {
  test('rules lists every rule, even beside a broken config file', async () => {
    const files = { '.manifest-gate.yaml': 'rules: {nonsense: off}' };
    const { rules } = JSON.parse((await cli('rules --format json', files)).stdout);
    const { stdout } = await cli('rules', files);
    expect(rules.map(({ id }) => id)).toEqual(allRules.map(({ id }) => id).sort());
    for (const { id, severity } of allRules) expect(stdout).toMatch(new RegExp(`^${id} +${severity} +\\S`, 'm'));
  });

  test("explain shows examples with the gate's own messages", async () => {
    const { stdout } = await cli('explain builtin/invalid-name');
    expect(stdout).toMatch(/^builtin\/invalid-name \(error\)\n.*\nReported.*# error: .*\nNot reported/s);
    expect(stdout).not.toContain('# expect');
  });

  test.each(['text', 'json'])('explain as %s names a page of the manual, with no link', async (format) => {
    const { stdout } = await cli(`explain policy/mine --format ${format}`);
    expect(stdout).toContain('(`docs/policies.md`');
    expect(stdout).not.toContain('../');
  });

  test.each(allRules)('explain knows $id', async ({ id, summary }) => {
    expect(JSON.parse((await cli(`explain ${id} --format json`)).stdout)).toMatchObject({ id, summary });
  });
});

describe('help', () => {
  test('names every command and flag within 80 columns', async () => {
    const { code, stdout } = await cli('--help');
    expect(code).toBe(0);
    for (const { name } of COMMANDS) expect(stdout).toContain(`\n  ${name} `);
    for (const name of optionNames('cli').filter((name) => name !== 'paths'))
      expect(stdout).toMatch(new RegExp(`--${name}[ []`));
    expect(stdout).not.toMatch(/.{81}/);
  });

  test.each(['rules --help', 'rules -h', 'help rules'])("%s shows only the command's flags", async (line) => {
    const { stdout } = await cli(line);
    expect(stdout).toContain('Usage: manifest-gate rules [OPTIONS]');
    expect(stdout).not.toContain('--exclude');
  });

  test('no command is no pass', async () => {
    expect(await cli('')).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
  });
});

describe('when it cannot run', () => {
  test.each([
    ['chek', 'unknown command "chek"; did you mean "check"?'],
    ['lint', 'unknown command "lint"; the commands are check, diff, bundle, targets, rules and explain'],
    ['app/', 'unknown command "app/"; did you mean `manifest-gate check app/`?'],
    ['check --formt json', 'unknown option "--formt"; did you mean "--format"?'],
    ['check --k8s-version 1.30', 'unknown option "--k8s-version"; did you mean "--kubernetes-version"?'],
    ['--verison', 'unknown option "--verison"; did you mean "--version"?'],
    ['check -schema-location a.json', 'unknown option "-schema-location"; did you mean "--schema-location"?'],
    ['check -kubernetes-version=1.32', 'unknown option "-kubernetes-version"; did you mean "--kubernetes-version"?'],
    ['check --format json -cache x', 'unknown option "-cache"; see `manifest-gate --help`'],
    ['-help', 'unknown option "-help"; did you mean "--help"?'],
    ['check --constructor', 'unknown option "--constructor"; see `manifest-gate --help`'],
    ['check --out x', '--out is an option of bundle, not of check'],
    ['check --format', '--format needs a value'],
    ['bundle --out= app', '--out needs a value'],
    ['bundle --out --format json', '--out needs a value'],
    [
      'check --format jsno',
      'format must be text, json, sarif, junit, github or markdown, not "jsno"; did you mean "json"?',
    ],
    ['rules extra', 'unexpected argument "extra"; see `manifest-gate rules --help`'],
    ['explain', "explain needs a rule's id; `manifest-gate rules` lists them all"],
    ['explain unknown-feild', 'unknown rule "unknown-feild"; did you mean "schema/unknown-field"?'],
    ['check --config ##[error]\x1b', 'the config file ##\\[error]\\u001b does not exist'],
  ])('%j', async (line, message) => {
    expect(await cli(line, clean)).toMatchObject({ code: 2, stdout: '', stderr: `error: ${message}\n` });
  });

  test('an internal failure says that it is ours', async () => {
    const { code, stderr } = await cli('check', clean, { env: undefined });
    expect(code).toBe(2);
    expect(stderr).toMatch(/^error: this is a bug in manifest-gate .*\nTypeError.*\n +at /);
  });
});

test('bundle does not print a Secret whose placeholder would replace the stored value', async () => {
  const secret = `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\nstringData:\n  password: \${DB_PASSWORD}\n`;
  const { code, stdout, stderr } = await cli('bundle', { 'a.yaml': secret });
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toContain('would store the placeholders of Secret db');
});
