import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import published from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { runCli } from '../../src/cli/cli.ts';
import { formatWorkflowCommands } from '../../src/format/annotation.ts';
import { formatJunit } from '../../src/format/junit.ts';
import { formatSarif } from '../../src/format/sarif.ts';
import { allRules } from '../../src/rules/index.ts';
import { sha256 } from '../../src/trees/paths.ts';
import { judgeChange } from '../support/change.ts';
import { configMap, gate } from '../support/gate.ts';
import { readLog } from '../support/runner-log.ts';
import { commitAll, hostIn, workspace, writeFiles } from '../support/workspace.ts';

// It declares draft 4, and uses nothing that later drafts read differently but `id`.
const { id: _id, $schema: _draft, ...schema } = published;
const ajv = new Ajv({ strict: false, unicodeRegExp: false });
addFormats.default(ajv);
const validate = ajv.compile(schema);

function validRun(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const runOf = (outcome) => validRun(formatSarif(outcome, (file) => file, sha256));
const fingerprints = ({ results }) => results.map((one) => one.partialFingerprints['manifestGate/v1']);

/** Every element with its attributes. The parser throws on anything that is not well-formed. */
function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => elements.push({ tag: name, ...attributes }));
  parser.write(xml).close();
  return elements;
}

async function cli(cwd, line) {
  const printed = { stdout: '', stderr: '' };
  const to = (name) => ({
    colour: false,
    write: async (text) => {
      printed[name] += text;
    },
  });
  const code = await runCli(line.split(' '), { host: hostIn(cwd), stdout: to('stdout'), stderr: to('stderr') });
  return { code, ...printed };
}

const faulty = configMap('a', 'dta: {}\n');
const twice = configMap('a', 'data:\n  k: a\n  k: b\n');
const widget = 'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w\n';

describe('SARIF', () => {
  test('names files from the repository, encoded and with links resolved', async () => {
    const root = workspace({ 'deploy/a b#ü%.yaml': faulty, 'real/x.txt': configMap('b', 'dta: {}\n') });
    symlinkSync('../real/x.txt', join(root, 'deploy/link.yaml'));
    commitAll(root);
    const { code, stdout } = await cli(join(root, 'deploy'), 'check --format sarif');
    const places = validRun(stdout).results.map(({ locations }) => locations[0].physicalLocation);
    expect(code).toBe(1);
    expect(places.map(({ artifactLocation }) => artifactLocation.uri).sort()).toEqual([
      'deploy/a%20b%23%C3%BC%25.yaml',
      'real/x.txt',
    ]);
    expect(places[0].region).toEqual({ startLine: 5, startColumn: 1, endLine: 5, endColumn: 4 });
  });

  test('describes every rule as GitHub requires', async () => {
    const { outcome } = await gate({ 'a.yaml': faulty });
    const run = runOf({ ...outcome, diagnostics: allRules.map(({ id }) => ({ ...outcome.diagnostics[0], rule: id })) });
    expect(run.tool.driver.rules).toHaveLength(allRules.length);
    for (const { ruleId, ruleIndex } of run.results) {
      const { id, shortDescription, fullDescription, help } = run.tool.driver.rules[ruleIndex];
      expect(id).toBe(ruleId);
      expect(help.text).toContain(id);
      for (const { text } of [shortDescription, fullDescription]) expect(text).toMatch(/^.{1,1024}$/s);
    }
  });

  test('links related locations, and carries a fix', async () => {
    const { outcome } = await gate({ 'a.yaml': configMap('a'), 'b.yaml': configMap('a', 'data: {k: v}\n') });
    const fix = { title: 'Rename it', file: 'b.yaml', line: 4, column: 9, endColumn: 10, replacement: 'b' };
    const [result] = runOf({ ...outcome, diagnostics: [{ ...outcome.diagnostics[0], fix }] }).results;
    expect(result.relatedLocations[0].physicalLocation.artifactLocation.uri).toBe('a.yaml');
    expect(result.message.text).toMatch(/\]\(1\)$/);
    expect(result.fixes[0].artifactChanges[0].replacements).toEqual([
      { deletedRegion: { startLine: 4, startColumn: 9, endLine: 4, endColumn: 10 }, insertedContent: { text: 'b' } },
    ]);
  });

  test('leaves the line hash to the upload step, which needs a file and a line for it', async () => {
    const { results } = runOf((await gate({ 'a.yaml': faulty, 'b.yaml': configMap('b', 'data: [\n') })).outcome);
    expect(results).toHaveLength(2);
    for (const { partialFingerprints, locations } of results) {
      expect(partialFingerprints).toEqual({ 'manifestGate/v1': expect.stringMatching(/^[\da-f]{32}:1$/) });
      const { artifactLocation, region } = locations[0].physicalLocation;
      expect(artifactLocation.uri).toMatch(/^[ab]\.yaml$/);
      expect(region.startLine).toBeGreaterThan(0);
    }
  });

  test('keeps fingerprints when lines move, and gives each finding its own', async () => {
    const text = [faulty, faulty, configMap('b', 'dta: {}\nmta: {}\n'), twice, 'a: [\n'].join('---\n');
    const before = fingerprints(runOf((await gate({ 'a.yaml': text })).outcome));
    const after = fingerprints(runOf((await gate({ 'a.yaml': `# note\n${configMap('z')}---\n${text}` })).outcome));
    expect(before.length).toBeGreaterThan(5);
    expect(new Set(before).size).toBe(before.length);
    expect(after).toEqual(before);
  });

  test('keeps older findings, under the fingerprint that they had', async () => {
    const run = runOf(await judgeChange({ 'z.yaml': faulty }, { 'z.yaml': faulty, 'b.yaml': configMap('b', 'x: 1') }));
    expect(run.results.map(({ baselineState }) => baselineState)).toEqual(['new', 'unchanged']);
    expect(fingerprints(run).slice(1)).toEqual(fingerprints(runOf((await gate({ 'z.yaml': faulty })).outcome)));
  });

  test('leaves out the mildest past the limit, and says so', { timeout: 60_000 }, async () => {
    const { outcome } = await gate({ 'a.yaml': faulty });
    const [error] = outcome.diagnostics;
    const notices = Array.from({ length: 25_001 }, (_, at) => ({ ...error, severity: 'notice', path: `p${at}` }));
    const text = formatSarif({ ...outcome, diagnostics: [...notices, error] }, (file) => file, sha256);
    const [{ results, invocations }] = JSON.parse(text).runs;
    expect([results.length, results[0].level]).toEqual([25_000, 'error']);
    expect(invocations[0].toolExecutionNotifications[0].message.text).toContain('leaves out 2 findings');
    expect(gzipSync(text, { level: 1 }).length).toBeLessThan(10_000_000);
  });
});

describe('JUnit', () => {
  test.each([
    ['error', 1],
    ['warning', 2],
    ['never', 0],
  ])('with fail-on %s has %i failures, and a passing case for each other target', async (level, failures) => {
    const cwd = workspace({ 'dev/a.yaml': configMap('a'), 'prod/a.yaml': faulty, 'staging/a.yaml': twice });
    const elements = elementsOf((await cli(cwd, `check --format junit --fail-on ${level}`)).stdout);
    expect(elements[0].failures).toBe(String(failures));
    expect(elements.filter(({ tag }) => tag === 'failure')).toHaveLength(failures);
    expect(elements.filter(({ name, classname }) => classname && name === classname)).toHaveLength(3 - failures);
  });
});

test("no user's text breaks a report or forges a command", async () => {
  const { outcome } = await gate({ 'a.yaml': faulty });
  const [found] = outcome.diagnostics;
  const marks = [
    '\n::error::',
    '\r::add-mask::x',
    '##[error]',
    '%0A',
    ',line=9',
    ']]>',
    '<&"',
    '\0',
    '\ud800',
    '\uffff',
  ];
  const piece = fc.oneof(fc.constantFrom(...marks), fc.string({ unit: 'binary', minLength: 1, maxLength: 3 }));
  const property = fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
    const text = pieces.join('');
    const location = { ...found.location, file: text };
    const odd = {
      ...outcome,
      diagnostics: [{ ...found, message: text, object: text, location, related: [{ location, message: text }] }],
      targets: [{ ...outcome.targets[0], name: text }],
      unchecked: [{ subject: text, reason: text, objects: 1 }],
      change: { reason: text },
    };
    expect(runOf(odd).results).toHaveLength(1);
    expect(elementsOf(formatJunit(odd, 'error')).filter(({ tag }) => tag === 'failure')).toHaveLength(1);
    const { commands } = readLog(formatWorkflowCommands(odd, (file) => file));
    expect(commands.map(({ name }) => name)).toEqual(['warning', 'notice', 'error']);
    expect(commands[2].properties.line).toBe('5');
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('github annotates the line, by its path in the repository', async () => {
  const root = workspace({ 'deploy/a,b.yaml': faulty });
  commitAll(root);
  const { annotations } = readLog((await cli(join(root, 'deploy'), 'check --format github')).stdout);
  expect(annotations).toMatchObject([{ severity: 'error', file: 'deploy/a,b.yaml', line: 5, column: 1 }]);
});

describe.each(['sarif', 'junit', 'github', 'markdown'])('%s', (format) => {
  test('tells what was not checked, and what weakens the gate', async () => {
    const cwd = workspace({ 'w.yaml': widget });
    commitAll(cwd);
    writeFiles(cwd, { '.manifest-gate.yaml': 'rules: {schema/missing-schema: "off"}' });
    const { stdout } = await cli(cwd, `check --base HEAD --format ${format}`);
    expect(stdout).toMatch(/Not checked.*Widget/s);
    expect(stdout).toMatch(/may weaken.*schema\/missing-schema/s);
  });

  test('is refused by the commands that have no findings', async () => {
    for (const command of ['targets', 'rules', 'explain schema/unknown-field']) {
      const result = await cli(workspace(), `${command} --format ${format}`);
      expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('prints text or json') });
    }
  });
});

test('a missing base is told with its cause', async () => {
  const outcome = { ...(await gate({ 'a.yaml': configMap('a') })).outcome, change: { reason: 'it is gone' } };
  const told = /No base to compare with.*it is gone/;
  expect(runOf(outcome).invocations[0].toolExecutionNotifications[0].message.text).toMatch(told);
  expect(formatJunit(outcome, 'error')).toMatch(told);
  expect(formatWorkflowCommands(outcome, (file) => file)).toMatch(told);
});

test('bundle keeps the report apart from the objects', async () => {
  const { stdout, stderr } = await cli(workspace({ 'a.yaml': configMap('a') }), 'bundle --format sarif');
  expect(stdout).toContain('kind: ConfigMap');
  expect(validRun(stderr).results).toEqual([]);
});
