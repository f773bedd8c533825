import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** The absolute path of each program. */
export interface Binaries {
  readonly etcd: string;
  readonly apiServer: string;
  readonly kubectl: string;
  /** This and the scheduler are taken from beside the API server, so that they are of its release. */
  readonly controllerManager: string;
  readonly scheduler: string;
}

/** The programs of one release, such as `1.34.3`: those on PATH if they are that release, else conda-forge's. */
export async function findBinaries(release: string): Promise<Binaries> {
  const onPath = binariesIn(process.env.PATH?.split(delimiter) ?? []);
  if (onPath && (await areRelease(onPath, release))) return onPath;

  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), `kube-${release}`);
  const directories = [join(prefix, 'bin')];
  if (!binariesIn(directories)) await install(release, prefix);
  const installed = binariesIn(directories);
  if (!installed) throw new Error(`${prefix} lacks etcd, kube-apiserver or kubectl: delete it and try again`);
  return installed;
}

function binariesIn(directories: readonly string[]): Binaries | undefined {
  const [etcd, apiServer, kubectl] = ['etcd', 'kube-apiserver', 'kubectl'].map((name) =>
    directories.map((directory) => join(directory, name)).find((path) => existsSync(path)),
  );
  if (!etcd || !apiServer || !kubectl) return undefined;
  const beside = (name: string): string => join(dirname(apiServer), name);
  return {
    etcd,
    apiServer,
    kubectl,
    controllerManager: beside('kube-controller-manager'),
    scheduler: beside('kube-scheduler'),
  };
}

async function areRelease({ apiServer, kubectl }: Binaries, release: string): Promise<boolean> {
  const outputs = await Promise.all([run(apiServer, ['--version']), run(kubectl, ['version', '--client'])]);
  return outputs.every(({ stdout }) => /v(\d+\.\d+\.\d+)/.exec(stdout)?.[1] === release);
}

async function install(release: string, prefix: string): Promise<void> {
  const packages = [`kubernetes-server=${release}`, `kubernetes-client=${release}`, 'etcd'];
  try {
    await run('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      ...packages,
    ]);
  } catch (cause) {
    const advice = 'put its etcd, kube-apiserver and kubectl on PATH, or install micromamba';
    throw new Error(`cannot install Kubernetes ${release}: ${advice}`, { cause });
  }
}
