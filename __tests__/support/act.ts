import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { builtAction } from './built.ts';
import { commitAll, git, NO_NETWORK, repositoryRoot, workspace } from './workspace.ts';

export const PUBLISHED_ACTION = 'manifest-gate/manifest-gate@v1';

const WITHOUT_NETWORK = ['unshare', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Copies what GitHub downloads when a workflow uses the Action. */
export function installAction(directory) {
  cpSync(join(repositoryRoot, 'action.yml'), join(directory, 'action.yml'));
  cpSync(dirname(builtAction), join(directory, 'dist'), { recursive: true });
}

/** Commits `project` and runs `workflow` on it as a pull request, under act with no Docker and a fake GitHub. */
export function runUnderAct({ act, node24 }, project, workflow) {
  git(project, 'init', '--quiet', '--initial-branch=main');
  git(project, 'commit', '--quiet', '--allow-empty', '--message', 'base');
  const base = git(project, 'rev-parse', 'HEAD');
  const sha = commitAll(project);
  const home = workspace({ 'event.json': JSON.stringify(pullRequestEvent(sha, base)) });
  installAction(join(home, 'action'));
  // act runs the `node` on PATH, whatever action.yml says.
  mkdirSync(join(home, 'bin'));
  symlinkSync(node24, join(home, 'bin', 'node'));

  const [program, ...args] = [
    ...(canLeaveNetwork() ? WITHOUT_NETWORK : []),
    ...[node24, fileURLToPath(new URL('./act-with-github.ts', import.meta.url))],
    ...[act, 'pull_request', '-W', workflow, '-e', join(home, 'event.json'), '--json'],
    ...['--local-repository', `${PUBLISHED_ACTION}=${join(home, 'action')}`, '--env', 'GITHUB_REPOSITORY=acme/shop'],
    // Without these, act would look for Docker, listen on the outbound address, or ask `gh` for a real token.
    ...['-P', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-'],
    ...['--artifact-server-path', join(home, 'artifacts'), '--artifact-server-addr', '127.0.0.1'],
    ...['--artifact-server-port', '0', '--no-cache-server', '--action-offline-mode', '-s', 'GITHUB_TOKEN=fake-token'],
  ];
  const env = {
    ...NO_NETWORK,
    HOME: home,
    PATH: join(home, 'bin') + delimiter + process.env.PATH,
    ACT_DISABLE_VERSION_CHECK: '1',
  };
  const result = JSON.parse(execFileSync(program, args, { cwd: project, env, encoding: 'utf8', maxBuffer: 2 ** 28 }));
  return { ...result, ...readRecords(result.output) };
}

function canLeaveNetwork() {
  const [program, ...args] = WITHOUT_NETWORK;
  return spawnSync(program, [...args, 'true']).status === 0;
}

function pullRequestEvent(sha, base) {
  return {
    number: 1,
    pull_request: { number: 1, head: { ref: 'change', sha }, base: { ref: 'main', sha: base } },
    repository: { name: 'shop', full_name: 'acme/shop', owner: { login: 'acme' }, default_branch: 'main' },
  };
}

function readRecords(output) {
  const records = output.split('\n').flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));
  const commands = (...names) => records.filter(({ command }) => names.includes(command));
  return {
    annotations: commands('error', 'warning', 'notice').map(({ command, kvPairs, arg }) => ({
      severity: command,
      file: kvPairs.file,
      line: Number(kvPairs.line),
      message: arg,
    })),
    outputs: Object.fromEntries(commands('set-output').map(({ name, arg }) => [name, arg])),
    summary: commands('summary')
      .map(({ content }) => content)
      .join(''),
  };
}
