import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { sha256 } from '../../src/trees/paths.ts';
import { gateIn } from '../support/manual.ts';
import { describeWithTools } from '../support/tools.ts';
import { writeFiles } from '../support/workspace.ts';
import { publicNames } from './names.ts';
import { jsonOf, RUNS, STORED, storedProject } from './runs.ts';

/** Fields whose values programs compare. The others hold prose, counts or the user's own names. */
const CHOICES = /\.(?:generator|version|rule|severity|precision|type|status|scope|trust|method|until|order|secrets)$/;

const textOf = (name) => readFileSync(join(STORED, name), 'utf8');
const stored = (name) => JSON.parse(textOf(name));

/** Every field by its path, with its type or, for a choice, its value. */
function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (typeof value !== 'object' || value === null) {
    const isChoice = CHOICES.test(path) || /(?:findings\[\]\.reason|weakenings\[\]\.kind)$/.test(path);
    return [`${path}: ${isChoice ? value : typeof value}`];
  }
  return Object.entries(value).flatMap(([key, member]) => fieldsOf(member, `${path}.${key}`));
}

function lostFields(before, after) {
  const kept = new Set(fieldsOf(after));
  return [...new Set(fieldsOf(before))].filter((field) => !kept.has(field));
}

test('a field that is renamed or retyped, or has another choice, is lost; a new one is not', () => {
  const before = { version: 1, findings: [{ line: 1, help: 'a' }] };
  expect(lostFields(before, { version: 1, findings: [{ line: 2, help: 'b', more: true }] })).toEqual([]);
  expect(lostFields(before, { version: 2, findings: [{ line: '1', advice: 'a' }] })).toEqual([
    '.version: 1',
    '.findings[].line: number',
    '.findings[].help: string',
  ]);
});

test('the stored config file has every key', () => {
  const keys = Object.keys(parse(textOf('project/.manifest-gate.yaml')));
  expect(publicNames().filter((name) => name.startsWith('key ') && !keys.includes(name.slice(4)))).toEqual([]);
});

describeWithTools('what release 1.0 stored', ['helm', 'kustomize'], () => {
  test.each(Object.keys(RUNS))('%s has lost no field', async (name) => {
    expect(lostFields(stored(name), await RUNS[name](storedProject()))).toEqual([]);
  });

  test('the config file and the ignore comments mean the same', async () => {
    const meaning = ({ kubernetesVersion, summary, findings, older, targets }) => ({
      kubernetesVersion,
      ignored: summary.ignored,
      // A later release may add a rule.
      findings: [...findings, ...older]
        .filter(({ rule }) => !['gate/unchecked-change', 'gate/unknown-cluster'].includes(rule))
        .map(({ file, line, severity, rule }) => `${file}:${line} ${severity} ${rule}`),
      targets: targets.map(({ name, files }) => [name, files]),
    });
    expect(meaning(await RUNS['report.json'](storedProject()))).toEqual(meaning(stored('report.json')));
  });

  test('a bundle is passed over by a search, and replaced by one of the same layout', async () => {
    const cwd = storedProject();
    const { targets } = stored('index.json');
    const files = targets
      .filter(({ bundle }) => bundle)
      .flatMap(({ bundle, script, stages }) => [bundle, script.file, ...stages.map(({ file }) => file)]);
    writeFiles(join(cwd, 'out'), {
      ...Object.fromEntries(files.map((file) => [file, 'earlier'])),
      'index.json': textOf('index.json').replace(/(?<="sha256": ")\w+/g, sha256('earlier')),
    });
    expect((await jsonOf(cwd, 'targets --format json')).skipped).toContainEqual(
      expect.objectContaining({ file: 'out' }),
    );

    const index = await RUNS['index.json'](cwd);
    expect(index.targets[0].objects).toEqual(targets[0].objects);
    expect(files.filter((file) => !existsSync(join(cwd, 'out', file)))).toEqual([]);
    expect(readFileSync(join(cwd, 'out/plain/bundle.yaml'), 'utf8')).toContain('mode: fast');
  });

  test('apply.sh takes the same options', async () => {
    const cwd = storedProject();
    await gateIn(cwd, ['bundle', '--out', 'out']);
    // It reads them from the left, and --help ends it before it calls kubectl.
    const statusOf = (line) => spawnSync('bash', ['out/plain/apply.sh', ...line.split(' '), '--help'], { cwd }).status;
    const released =
      '--context a --kubeconfig b -n c --namespace d --timeout 90s --skip-rollout-wait --allow-unresolved';
    expect([statusOf(released), statusOf('--skip-wait')]).toEqual([0, 2]);
  });

  test('a finding keeps its fingerprint', async () => {
    const { runs } = await jsonOf(storedProject(), 'check --format sarif');
    const fingerprints = runs[0].results.map(({ partialFingerprints }) => partialFingerprints['manifestGate/v1']);
    expect(fingerprints).toEqual(expect.arrayContaining(stored('fingerprints.json').flatMap(Object.values)));
  });
});
