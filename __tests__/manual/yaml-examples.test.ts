import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { resolveOptions } from '../../src/run/options/options.ts';
import { installAction, PUBLISHED_ACTION } from '../support/act.ts';
import { blocksOf, writtenPages } from '../support/manual.ts';
import { describeWithTools } from '../support/tools.ts';
import { git, hostIn, repositoryRoot, workspace } from '../support/workspace.ts';

/** Whatever is nothing else counts as a config file, so that a misspelt key cannot hide an example. */
function sortOf(text) {
  if (/^(?:apiVersion:|containers:|\{\{)/m.test(text)) return 'manifest';
  if (/^(?:jobs:|steps:|with:|- uses:)/m.test(text)) return 'workflow';
  return /^repos:/m.test(text) ? 'pre-commit' : 'config';
}

const examples = (sort) =>
  writtenPages.flatMap((page) =>
    blocksOf(page, 'yaml').flatMap((text, index) => (sortOf(text) === sort ? [[page, index + 1, text]] : [])),
  );

describe('a config file', () => {
  const load = (text) => resolveOptions({}, hostIn(workspace({ '.manifest-gate.yaml': text })));

  test.each(examples('config'))('%s, YAML block %i, loads', async (_page, _number, text) => {
    await expect(load(text)).resolves.toHaveProperty('failOn');
  });

  test('would not load with a wrong rule', async () => {
    await expect(load('rules: { yaml/duplicate-keys: error }')).rejects.toThrow('yaml/duplicate-key');
  });
});

/** The whole workflow that an excerpt stands for. */
function completed(text) {
  const excerpt = parse(text);
  if (excerpt.jobs) return excerpt.on ? text : `on: pull_request\n${text}`;
  const steps = Array.isArray(excerpt) ? excerpt : [{ uses: PUBLISHED_ACTION, ...excerpt }];
  const job = excerpt.steps ? excerpt : { steps };
  return stringify({ on: 'pull_request', jobs: { example: { 'runs-on': 'ubuntu-latest', ...job } } });
}

describeWithTools('a workflow', ['actionlint', 'shellcheck'], ({ actionlint, shellcheck }) => {
  /** As `uses: ./`, so that actionlint checks inputs and outputs against action.yml. */
  function lint(text) {
    const cwd = workspace({ '.github/workflows/example.yml': completed(text).replaceAll(PUBLISHED_ACTION, './') });
    git(cwd, 'init', '--quiet');
    installAction(cwd);
    const { status, stdout, stderr } = spawnSync(actionlint, ['-shellcheck', shellcheck], { cwd, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }

  test.each(examples('workflow'))('%s, YAML block %i, passes actionlint', (_page, _number, text) => {
    expect(completed(text)).toContain(`uses: ${PUBLISHED_ACTION}\n`);
    expect(lint(text)).toEqual({ status: 0, output: '' });
  });

  test('would not pass with a wrong input', () => {
    expect(lint('with: { fail_on: never }').output).toContain('input "fail_on" is not defined');
  });
});

test.each(examples('pre-commit'))('%s, YAML block %i, names the pre-commit hook', (_page, _number, text) => {
  const [{ id }] = parse(readFileSync(join(repositoryRoot, '.pre-commit-hooks.yaml'), 'utf8'));
  expect(parse(text).repos).toMatchObject([{ hooks: [{ id }] }]);
});
