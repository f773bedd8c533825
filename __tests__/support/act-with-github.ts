// A program: `node act-with-github.ts ACT ARG...` runs act beside a fake GitHub, and prints what happened as JSON.
// The two must be one process tree, to share a network namespace.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { startFakeGitHub } from './fake-github.ts';

const [act, ...args] = process.argv.slice(2);
const github = await startFakeGitHub();
const child = spawn(act, [...args, '--env', `GITHUB_API_URL=${github.url}`], {
  // act's own artifact server cannot take an upload from the current library.
  env: { ...process.env, ACTIONS_RUNTIME_URL: `${github.url}/` },
  stdio: ['ignore', 'pipe', 'pipe'],
});
const [stdout, stderr, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
github.close();
process.stdout.write(JSON.stringify({ exitCode, output: stdout + stderr, artifacts: github.artifacts }));
