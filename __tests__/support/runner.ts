import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { builtAction } from './built.ts';
import { startFakeGitHub } from './fake-github.ts';
import { readLog } from './runner-log.ts';
import { NO_NETWORK, workspace } from './workspace.ts';

const SUMMARY_LIMIT = 1024 * 1024;
const RUNTIME_TOKEN = [{ alg: 'none' }, { scp: 'Actions.Results:run:job' }, 'unsigned']
  .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
  .join('.');

/**
 * A job on a model of GitHub's runner, whose workspace is `directory`. Each call of `step` runs the built Action.
 * The legs of a matrix are jobs that share a `github`.
 */
export async function startJob(
  directory,
  { eventName = 'push', event = {}, sha = 'f'.repeat(40), github = undefined } = {},
) {
  const server = github ?? (await startFakeGitHub());
  if (!github) onTestFinished(() => server.close());
  const temp = workspace({ 'event.json': JSON.stringify(event) });
  const jobEnv = {
    PATH: process.env.PATH,
    ...NO_NETWORK,
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_API_URL: server.url,
    GITHUB_EVENT_NAME: eventName,
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_JOB: 'check',
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_SERVER_URL: 'https://github.com',
    GITHUB_SHA: sha,
    GITHUB_WORKSPACE: directory,
    RUNNER_TEMP: temp,
    ACTIONS_RESULTS_URL: server.url,
    ACTIONS_RUNTIME_TOKEN: RUNTIME_TOKEN,
  };
  const step = (inputs = {}, env = {}) => runStep(directory, { ...jobEnv, ...inputVariables(inputs), ...env });
  return { github: server, temp, step };
}

function inputVariables(inputs) {
  return Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]));
}

async function runStep(cwd, env) {
  const files = workspace({ output: '', summary: '' });
  const child = spawn(process.execPath, [builtAction], {
    cwd,
    env: { GITHUB_OUTPUT: join(files, 'output'), GITHUB_STEP_SUMMARY: join(files, 'summary'), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const { lines, ...commands } = readLog(stdout + stderr);
  const summary = readFileSync(join(files, 'summary'));
  return {
    exitCode,
    log: lines.join('\n'),
    ...commands,
    outputs: readOutputs(readFileSync(join(files, 'output'), 'utf8')),
    summary: summary.length > SUMMARY_LIMIT ? undefined : summary.toString(),
  };
}

function readOutputs(content) {
  const entries = content.matchAll(/^(?<name>[^=\n]+?)(?:=(?<line>.*)|<<(?<end>.+)\n(?<block>[\s\S]*?)\n\k<end>)$/gm);
  return Object.fromEntries([...entries].map(({ groups }) => [groups.name, groups.line ?? groups.block]));
}
