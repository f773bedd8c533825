import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

interface Tool {
  readonly program: string;
  /** The package on conda-forge. */
  readonly spec: string;
  /** Where the version matters: the argument that prints it, and what it must match. */
  readonly version?: readonly [argument: string, accepted: RegExp];
}

export type Found =
  { readonly path: string; readonly why?: undefined } | { readonly path?: undefined; readonly why: string };

const TOOLS = {
  act: { program: 'act', spec: 'act=0.2.87' },
  actionlint: { program: 'actionlint', spec: 'actionlint=1.7.12' },
  helm: { program: 'helm', spec: 'kubernetes-helm=4.2.0', version: ['version', /Version:"v4\./] },
  helm3: { program: 'helm', spec: 'kubernetes-helm=3.19.0', version: ['version', /Version:"v3\./] },
  kubectl: { program: 'kubectl', spec: 'kubernetes-client=1.34.3' },
  kustomize: { program: 'kustomize', spec: 'kustomize=5.8.1' },
  node24: { program: 'node', spec: 'nodejs=24.16.0', version: ['--version', /^v24\./] },
  shellcheck: { program: 'shellcheck', spec: 'shellcheck=0.11.0' },
} as const satisfies Record<string, Tool>;

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'manifest-gate', 'tools');

/** A program from PATH or, failing that, from conda-forge. */
export function findTool(name: keyof typeof TOOLS): Found {
  const { program, spec, version }: Tool = TOOLS[name];
  const prefix = join(CACHE, spec.replace('=', '-'));
  const installed = join(prefix, 'bin', program);
  const path = [...onPath(program), installed].find((file) => existsSync(file) && hasVersion(file, version));
  if (path) return { path };
  const [micromamba] = onPath('micromamba');
  if (!micromamba) return { why: 'is not on PATH, and there is no micromamba to install it with' };
  const failure = install(micromamba, spec, prefix);
  return failure ? { why: `is not on PATH, and micromamba could not install it: ${failure}` } : { path: installed };
}

/** The gate looks for helm and kustomize on PATH, so tests and examples that render need them there. */
export function putRenderersOnPath(): void {
  for (const name of ['helm', 'kustomize'] as const) {
    const { path } = findTool(name);
    if (path && path !== onPath(name)[0]) process.env.PATH = dirname(path) + delimiter + process.env.PATH;
  }
}

function onPath(program: string): string[] {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => join(directory, program))
    .filter((file) => existsSync(file));
}

function hasVersion(file: string, version: Tool['version']): boolean {
  return !version || version[1].test(spawnSync(file, [version[0]], { encoding: 'utf8' }).stdout ?? '');
}

/** Installs under a name of its own and then links it, so parallel test files never see half an installation. */
function install(micromamba: string, spec: string, prefix: string): string | undefined {
  const own = `${prefix}.${randomUUID()}`;
  mkdirSync(CACHE, { recursive: true });
  const args = ['create', '--yes', '--quiet', '--prefix', own, '--channel', 'conda-forge', spec];
  const { status, stderr, error } = spawnSync(micromamba, args, { encoding: 'utf8' });
  if (status === 0 && linkUnlessTaken(own, prefix)) return undefined;
  rmSync(own, { recursive: true, force: true });
  return existsSync(prefix) ? undefined : String(error ?? stderr).trim() || `remove ${prefix} and try again`;
}

function linkUnlessTaken(target: string, link: string): boolean {
  try {
    symlinkSync(target, link);
    return true;
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EEXIST') return false;
    throw error;
  }
}
