import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import native, { join, type PlatformPath } from 'node:path';
import { fullDiskFault, transientFault } from '../model/transient-fault.ts';
import type { Host } from '../trees/host.ts';
import { undoneOnInterrupt } from '../trees/scratch.ts';
import { statOf, unlessFailed } from '../trees/storage.ts';
import { decodeText } from '../yaml/encoding.ts';

interface Limits {
  readonly seconds: number;
  readonly bytes: number;
  readonly memoryMib: number;
}

interface Invocation {
  readonly cwd: string;
  /** The program's home, so that it finds none of the user's credentials, plugins or clusters. */
  readonly home: string;
  readonly env?: Readonly<Record<string, string>>;
}

export type ProgramResult =
  | { readonly status: 'succeeded' | 'failed'; readonly stdout: string; readonly stderr: string }
  | { readonly status: 'stopped'; readonly why: string };

const HAS_GROUPS = process.platform !== 'win32';
const LIMITS: Limits = { seconds: 120, bytes: 64 * 2 ** 20, memoryMib: 1024 };
/** A script around the program reports SIGHUP, SIGINT, SIGKILL and SIGTERM with these exit codes. */
const SIGNAL_CODES: readonly unknown[] = [129, 130, 137, 143];

/** What a program needs to start and to reach a remote base. Tokens are not among them. */
const PASSED_ON = /^(?:PATH|PATHEXT|SYSTEMROOT|(?:HTTPS?|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|GIT_SSL_CAINFO)$/i;

/** How often a program's memory is measured. Asking another program for it costs far more than reading /proc. */
const INTERVAL_MS = { linux: 20, win32: 1000 }[process.platform as string] ?? 200;

/** Runs helm and kustomize on files that a pull request controls. */
export class Programs {
  private readonly env: Readonly<Record<string, string | undefined>>;
  private readonly limits: Limits;

  constructor({ env }: Pick<Host, 'env'>, limits: Partial<Limits> = {}) {
    this.env = Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name)));
    this.limits = { ...LIMITS, ...limits };
  }

  find(name: string): string | undefined {
    const searchPath = Object.entries(this.env).find(([key]) => key.toUpperCase() === 'PATH')?.[1] ?? '';
    return programPaths(name, searchPath).find(isProgram);
  }

  /** Throws a `TransientError` if something else, such as a runner short of memory, ends the program. */
  async run(program: string, args: readonly string[], invocation: Invocation): Promise<ProgramResult> {
    try {
      return await this.start(program, args, invocation);
    } catch (error) {
      // Node throws at once for an argument that is too long or holds a NUL.
      if (!(error instanceof Error && 'code' in error)) throw error;
      return { status: 'stopped', why: `it could not be started: ${error.code}` };
    }
  }

  private start(program: string, args: readonly string[], { cwd, home, env }: Invocation): Promise<ProgramResult> {
    const homes = { HOME: home, USERPROFILE: home, APPDATA: home, TMPDIR: home, TEMP: home, TMP: home };
    const { seconds, bytes, memoryMib } = this.limits;
    const child = spawn(program, args, {
      cwd,
      // Go then collects its garbage seldom, which saves a seventh of its time, but before that alone passes the limit.
      env: { ...this.env, ...homes, GOGC: '400', GOMEMLIMIT: `${Math.floor(memoryMib * 0.75)}MiB`, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own, so that it can be ended with all that it starts.
      detached: HAS_GROUPS,
    });
    const ended = new Promise<ProgramResult>((settle, fail) => {
      const finish = (result: ProgramResult | Error): void => {
        clearTimeout(timer);
        endWatch?.();
        if (result instanceof Error) fail(result);
        else settle(result);
      };
      const abandon = (result: ProgramResult | Error): void => {
        endWithChildren(child);
        child.stdout.destroy();
        child.stderr.destroy();
        finish(result);
      };
      const stop = (why: string): void => abandon({ status: 'stopped', why });
      const timer = setTimeout(() => stop(`it took more than ${seconds} seconds`), seconds * 1000);
      const onExcess = (): void => stop(`it needed more than ${memoryMib} MiB of memory`);
      const endWatch = child.pid === undefined ? undefined : watchMemory(child.pid, memoryMib * 2 ** 20, onExcess);
      let size = 0;
      const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
        const chunks: Buffer[] = [];
        stream.on('data', (chunk: Buffer) => {
          size += chunk.length;
          if (size > bytes) stop(`it printed more than ${bytes / 2 ** 20} MiB`);
          else chunks.push(chunk);
        });
        return chunks;
      });
      const textOf = (chunks: readonly Buffer[] = []): string => decodeText(Buffer.concat(chunks));
      child.on('error', ({ code }: NodeJS.ErrnoException) => stop(`it could not be started: ${code}`));
      // After the gate's own signal the promise is settled already.
      child.on('exit', (code, signal) => {
        if (signal || SIGNAL_CODES.includes(code))
          abandon(transientFault(`${native.basename(program)} was ended from outside, by ${signal ?? 'a signal'}`));
      });
      child.on('close', (code) => {
        const printed = { stdout: textOf(stdout), stderr: textOf(stderr) };
        if (code === 0) finish({ status: 'succeeded', ...printed });
        else finish(fullDiskFault(native.basename(program), printed.stderr) ?? { status: 'failed', ...printed });
      });
    });
    // In its own group, it gets no Ctrl-C from the terminal.
    return undoneOnInterrupt(
      () => endWithChildren(child),
      () => ended,
    );
  }
}

/** A relative entry of PATH is passed over, since it would lead into the files under check. */
export function programPaths(name: string, searchPath: string, path: PlatformPath = native): string[] {
  const isWindows = path.sep !== '/';
  return searchPath
    .split(path.delimiter)
    .map((directory) => (isWindows ? directory.replaceAll('"', '') : directory))
    .filter((directory) => path.isAbsolute(directory))
    .map((directory) => path.join(directory, isWindows ? `${name}.exe` : name));
}

function isProgram(path: string): boolean {
  const stats = statOf(path);
  return stats?.isFile() === true && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
}

/** The whole group may have ended by itself. */
function endWithChildren(child: ChildProcess): void {
  unlessFailed(() => (HAS_GROUPS && child.pid ? process.kill(-child.pid, 'SIGKILL') : child.kill('SIGKILL')));
}

/**
 * Calls `onExcess` once a process holds more than `bytes`, and gives a function that ends the watch. Node cannot set a
 * limit on a child process, and macOS would not enforce one.
 */
function watchMemory(pid: number, bytes: number, onExcess: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const look = async (): Promise<void> => {
    const kib = await (process.platform === 'linux' ? kibInProc(String(pid)) : kibFromProgram(String(pid)));
    if (timer && kib * 1024 > bytes) onExcess();
    else timer?.refresh();
  };
  timer = setTimeout(look, INTERVAL_MS);
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** Counts the children too, since the program on PATH may be a script that starts the real one. */
function kibInProc(pid: string): number {
  const sizes = procText(`${pid}/status`).match(/(?<=^Vm(?:RSS|Swap):\s+)\d+/gm) ?? [];
  const children = procText(`${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  return [...sizes.map(Number), ...children.map(kibInProc)].reduce((sum, size) => sum + size, 0);
}

/** Empty once the process has ended. */
function procText(path: string): string {
  return unlessFailed(() => readFileSync(`/proc/${path}`, 'latin1')) ?? '';
}

function kibFromProgram(pid: string): Promise<number> {
  const tasklist = join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'tasklist.exe');
  const [program, ...args]: [string, ...string[]] =
    process.platform === 'win32'
      ? [tasklist, '/FI', `PID eq ${pid}`, '/FO', 'CSV', '/NH']
      : ['/bin/ps', '-o', 'rss=', '-p', pid];
  return new Promise((resolve) => {
    // The size is the last column. Windows groups its digits as the user's language does.
    execFile(program, args, { windowsHide: true }, (_, stdout) =>
      resolve(Number(stdout.split('","').at(-1)?.replace(/\D/g, ''))),
    );
  });
}
