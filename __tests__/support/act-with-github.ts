// A program: `node act-with-github.ts ACT ARG...` runs act beside a fake GitHub, and prints what happened as JSON.
// The two must be one process tree, to share a network namespace.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { startFakeGitHub } from './fake-github.ts';
import { startInternet } from './internet.ts';

const [act, ...args] = process.argv.slice(2);
const github = await startFakeGitHub();
// The tests' own proxy may be in another network namespace.
const internet = await startInternet();
const certificate = join(process.env.HOME, 'certificate.pem');
writeFileSync(certificate, internet.certificate);
const forSteps = {
  GITHUB_API_URL: github.url,
  HTTP_PROXY: internet.url,
  HTTPS_PROXY: internet.url,
  NO_PROXY: '127.0.0.1,localhost',
  SSL_CERT_FILE: certificate,
};
const flags = Object.entries(forSteps).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
const child = spawn(act, [...args, ...flags], {
  // act's own artifact server cannot take an upload from the current library.
  env: { ...process.env, ACTIONS_RUNTIME_URL: `${github.url}/` },
  stdio: ['ignore', 'pipe', 'pipe'],
});
const [stdout, stderr, [exitCode]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
github.close();
internet.stop();
process.stdout.write(JSON.stringify({ exitCode, output: stdout + stderr, artifacts: github.artifacts }));
