import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, it } from 'vitest';

/** `spec` is the package on conda-forge. `accepts` matches what the program prints of its version. */
const TOOLS = {
  act: { program: 'act', spec: 'act=0.2.87' },
  actionlint: { program: 'actionlint', spec: 'actionlint=1.7.12' },
  helm: { program: 'helm', spec: 'kubernetes-helm=4.2.0' },
  kustomize: { program: 'kustomize', spec: 'kustomize=5.8.1' },
  node24: { program: 'node', spec: 'nodejs=24.16.0', accepts: /^v24\./ },
  shellcheck: { program: 'shellcheck', spec: 'shellcheck=0.11.0' },
};

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'manifest-gate', 'tools');

/**
 * A suite that needs outside programs; `body` gets the path of each by its name in `TOOLS`.
 * Where one cannot be had, the suite is skipped and says why, except in CI, where it fails.
 */
export function describeWithTools(title, names, body) {
  const found = names.map((name) => ({ name, ...findTool(TOOLS[name]) }));
  const missing = found.flatMap(({ name, why }) => (why ? [`${name} ${why}`] : [])).join('; ');
  const paths = Object.fromEntries(found.map(({ name, path }) => [name, path]));
  if (!missing) {
    describe(title, () => body(paths));
  } else if (process.env.CI) {
    it(title, () => {
      throw new Error(`CI skips no test, and ${missing}`);
    });
  } else {
    process.stderr.write(`Skipping "${title}": ${missing}\n`);
    describe.skip(`${title} (${missing})`, () => body(paths));
  }
}

function findTool({ program, spec, accepts }) {
  const prefix = join(cache, spec.replace('=', '-'));
  const installed = join(prefix, 'bin', program);
  const path = [...onPath(program), installed].find((file) => existsSync(file) && hasVersion(file, accepts));
  if (path) return { path };
  const [micromamba] = onPath('micromamba');
  if (!micromamba) return { why: 'is not on PATH, and there is no micromamba to install it with' };
  const failure = install(micromamba, spec, prefix);
  return failure ? { why: `is not on PATH, and micromamba could not install it: ${failure}` } : { path: installed };
}

function onPath(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => join(directory, program))
    .filter((file) => existsSync(file));
}

function hasVersion(file, accepts) {
  return !accepts || accepts.test(spawnSync(file, ['--version'], { encoding: 'utf8' }).stdout ?? '');
}

/** Installs under a name of its own and then links it, so parallel test files never see half an installation. */
function install(micromamba, spec, prefix) {
  const own = `${prefix}.${randomUUID()}`;
  mkdirSync(cache, { recursive: true });
  const args = ['create', '--yes', '--quiet', '--prefix', own, '--channel', 'conda-forge', spec];
  const { status, stderr, error } = spawnSync(micromamba, args, { encoding: 'utf8' });
  if (status === 0 && linkUnlessTaken(own, prefix)) return undefined;
  rmSync(own, { recursive: true, force: true });
  return existsSync(prefix) ? undefined : String(error ?? stderr).trim() || `remove ${prefix} and try again`;
}

function linkUnlessTaken(target, link) {
  try {
    symlinkSync(target, link);
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}
