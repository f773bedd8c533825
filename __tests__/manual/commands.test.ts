import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scripts } from '../../package.json';
import { builtCli } from '../support/built.ts';
import { blocksOf, gateIn, tokensOf, writtenPages } from '../support/manual.ts';
import { commitAll, git, NO_NETWORK, repositoryRoot, workspace, writeFiles } from '../support/workspace.ts';

const linesOf = (page) => [
  ...blocksOf(page, 'sh').flatMap((block) => block.replaceAll('\\\n', '').split('\n')),
  ...tokensOf(page, 'codespan').map(({ text }) => text),
];
const matchesOf = (pattern) =>
  writtenPages.flatMap((page) =>
    linesOf(page).flatMap((line) => [...line.matchAll(pattern)].map(([, match]) => [page, match.trim()])),
  );

/** The gate's own part of a line, up to a pipe, a redirection or a comment. */
const commands = matchesOf(/(?:^|[|&] |npx )manifest-gate ([^|&<>#]+)/g);
const wordsOf = (command) => command.match(/'[^']*'|"[^"]*"|\S+/g).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));

const WIDGETS = {
  openapi: '3.0.0',
  components: {
    schemas: {
      Widget: {
        type: 'object',
        'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Widget' }],
      },
    },
  },
};

/** A repository with the paths and revisions that the manual's commands name. */
function project() {
  const cwd = workspace({ 'openapi/widgets.json': JSON.stringify(WIDGETS) });
  cpSync(join(repositoryRoot, 'examples/clean'), join(cwd, 'k8s'), { recursive: true });
  cpSync(join(repositoryRoot, 'examples/policies/pinned-images.yaml'), join(cwd, 'policies/pinned-images.yaml'));
  git(cwd, 'update-ref', 'refs/remotes/origin/main', commitAll(cwd));
  return cwd;
}

test("the README's output is what its command prints", () => {
  const [, command] = blocksOf('README.md', 'sh')[0].match(/^node dist\/cli\.js ([^#\n]+)/);
  const options = { cwd: repositoryRoot, env: { PATH: process.env.PATH, ...NO_NETWORK }, encoding: 'utf8' };
  const { status, stdout } = spawnSync(process.execPath, [builtCli, ...wordsOf(command)], options);
  const [shown] = blocksOf('README.md', 'text');
  expect([status, stdout.slice(0, shown.length + 1)]).toEqual([1, `${shown}\n`]);
});

test("the README's summary is what an image bump gets", async () => {
  const cwd = workspace();
  cpSync(join(repositoryRoot, 'examples/clean'), join(cwd, 'shop'), { recursive: true });
  const base = commitAll(cwd);
  const file = 'shop/shop.yaml';
  writeFiles(cwd, { [file]: readFileSync(join(cwd, file), 'utf8').replace('web:1.4.0', 'web:1.5.0') });
  const { output } = await gateIn(cwd, ['check', '--base', 'HEAD', '--format', 'markdown']);
  const [{ text }] = tokensOf('README.md', 'blockquote');
  expect(output.replace(base.slice(0, 7), '3f2a9c1').trim()).toBe(text.trim());
});

test('commands are found in blocks, after pipes and in sentences', () => {
  expect(commands).toContainEqual(['docs/bundle.md', 'bundle k8s']);
  expect(commands).toContainEqual(['docs/rendering.md', 'check -']);
  expect(commands).toContainEqual(['docs/cli.md', 'check --fix']);
});

/** A sentence may name `diff` by itself, and it takes a base to run. */
const runnable = (command) => command.replace('RULE', 'yaml/syntax-error').replace(/^diff$/, 'diff --base HEAD');

test.each([...new Set(commands.map(([, command]) => runnable(command)))])('manifest-gate %s runs', async (command) => {
  const stdin = readFileSync(join(repositoryRoot, 'examples/clean/namespace.yaml'), 'utf8');
  const { code, output } = await gateIn(project(), wordsOf(command), stdin);
  expect(code, output).toBeLessThan(2);
});

test('a command with a wrong flag would not run', async () => {
  expect((await gateIn(project(), ['check', '--strict'])).code).toBe(2);
});

test('every npm script that the manual names exists', () => {
  const named = matchesOf(/npm run (?:-s |--silent )?([\w:-]+)/g);
  expect(named).toContainEqual(['CONTRIBUTING.md', 'check']);
  expect(named.filter(([, name]) => !(name in scripts))).toEqual([]);
});
