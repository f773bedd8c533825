import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';

interface Tool {
  readonly program: string;
  /** The package on conda-forge, or else in Debian. */
  readonly spec: string;
  readonly isFromDebian?: boolean;
  /** Where the version matters: the argument that prints it, and what it must match. */
  readonly version?: readonly [argument: string, accepted: RegExp];
}

export type Found =
  { readonly path: string; readonly why?: undefined } | { readonly path?: undefined; readonly why: string };

const TOOLS = {
  act: { program: 'act', spec: 'act=0.2.87' },
  actionlint: { program: 'actionlint', spec: 'actionlint=1.7.12' },
  flux: { program: 'flux', spec: 'flux=2.8.8', version: ['--version', /version v?2\.8\./] },
  helm: { program: 'helm', spec: 'kubernetes-helm=4.2.0', version: ['version', /Version:"v4\./] },
  helm3: { program: 'helm', spec: 'kubernetes-helm=3.19.0', version: ['version', /Version:"v3\./] },
  kubectl: { program: 'kubectl', spec: 'kubernetes-client=1.34.3' },
  kustomize: { program: 'kustomize', spec: 'kustomize=5.8.1' },
  node24: { program: 'node', spec: 'nodejs=24.16.0', version: ['--version', /^v24\./] },
  prometheus: { program: 'prometheus', spec: 'prometheus=2.34.0', version: ['--version', /version 2\.34\./] },
  registry: { program: 'docker-registry', spec: 'docker-registry', isFromDebian: true },
  shellcheck: { program: 'shellcheck', spec: 'shellcheck=0.11.0' },
} as const satisfies Record<string, Tool>;

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'manifest-gate', 'tools');

/** A program from PATH or, failing that, from conda-forge or Debian. */
export function findTool(name: keyof typeof TOOLS): Found {
  const { program, spec, version, isFromDebian }: Tool = TOOLS[name];
  const prefix = join(CACHE, spec.replace('=', '-'));
  const installed = join(prefix, isFromDebian ? 'usr/bin' : 'bin', program);
  const path = [...onPath(program), installed].find((file) => existsSync(file) && hasVersion(file, version));
  if (path) return { path };
  const installer = isFromDebian ? 'apt-get' : 'micromamba';
  if (onPath(installer).length === 0) return { why: `is not on PATH, and there is no ${installer} to install it with` };
  const failure = install(prefix, (own) => (isFromDebian ? unpackFromDebian : createFromCondaForge)(spec, own));
  return failure ? { why: `is not on PATH, and ${installer} could not install it: ${failure}` } : { path: installed };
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
function install(prefix: string, into: (directory: string) => string | undefined): string | undefined {
  const own = `${prefix}.${randomUUID()}`;
  mkdirSync(CACHE, { recursive: true });
  const failure = into(own);
  if (failure === undefined && linkUnlessTaken(own, prefix)) return undefined;
  rmSync(own, { recursive: true, force: true });
  return existsSync(prefix) ? undefined : failure || `remove ${prefix} and try again`;
}

function createFromCondaForge(spec: string, prefix: string): string | undefined {
  return failureOf('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', spec]);
}

/** The package is only unpacked, which takes no root and starts no service. */
function unpackFromDebian(name: string, prefix: string): string | undefined {
  const lists = join(prefix, 'lists');
  mkdirSync(join(lists, 'partial'), { recursive: true });
  const ownLists = ['-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${lists}`];
  // The machine's own lists of packages may be absent or stale.
  const failure =
    failureOf('apt-get', ['download', name], prefix) &&
    (failureOf('apt-get', [...ownLists, 'update'], prefix) ??
      failureOf('apt-get', [...ownLists, 'download', name], prefix));
  rmSync(lists, { recursive: true, force: true });
  const archive = readdirSync(prefix).find((file) => file.endsWith('.deb')) ?? name;
  return failure ?? failureOf('dpkg', ['-x', archive, '.'], prefix);
}

function failureOf(program: string, args: readonly string[], cwd?: string): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  return status === 0 ? undefined : String(error ?? stderr).trim() || `${program} failed`;
}

function linkUnlessTaken(target: string, link: string): boolean {
  try {
    // Tests reach the cache through a temporary directory, so an absolute link would not outlast them.
    symlinkSync(basename(target), link);
    return true;
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EEXIST') return false;
    throw error;
  }
}
