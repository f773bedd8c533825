import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { needing } from '../fetch/servers.ts';
import { builtCli } from '../support/built.ts';
import { configMap } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

const LIST_LOADED = "process.on('exit', () => console.log(JSON.stringify(Object.keys(require.cache))));";

function filesLoadedFor(files) {
  const cwd = workspace({ ...files, 'list.cjs': LIST_LOADED });
  const args = ['--require', join(cwd, 'list.cjs'), builtCli, 'check', '--offline'];
  const loaded = JSON.parse(execFileSync(process.execPath, args, { cwd }).toString().trim().split('\n').at(-1));
  return loaded.filter((file) => basename(file) !== 'list.cjs');
}

it("a plain check loads neither the Action's libraries nor the HTTP client", () => {
  const files = filesLoadedFor({ 'app.yaml': configMap('a') });
  expect(files.map((file) => basename(file)).sort()).toEqual(['cli.js', 'gate.js', 'rolldown-runtime.js']);
  const code = files.map((file) => readFileSync(file, 'utf8')).join('');
  // Strings of @actions/core, Octokit, @actions/artifact and undici.
  const marks = ['Input required and not supplied', 'octokit', 'ACTIONS_RESULTS_URL', 'UND_ERR_HEADERS_OVERFLOW'];
  expect(marks.filter((mark) => code.includes(mark))).toEqual([]);
});

itWithTools('helm')('an offline check of a chart from elsewhere loads no HTTP client', () => {
  const files = filesLoadedFor(needing('https://a.example'));
  expect(files.map((file) => basename(file)).filter((name) => /undici|client|network/.test(name))).toEqual([]);
});

it('the names of the chunks hold no hash', () => {
  const names = readdirSync(join(dirname(builtCli), 'chunks'));
  expect(names).toContain('actions-artifact.js');
  expect(names.filter((name) => !/^[a-z][a-z\d-]*\.js$/.test(name))).toEqual([]);
});
