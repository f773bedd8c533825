import { type ChildProcess, spawn } from 'node:child_process';
import native, { type PlatformPath } from 'node:path';
import { statOf } from '../files/workspace.ts';
import type { Host } from '../host.ts';
import { undoneOnInterrupt } from '../interrupt.ts';

export interface Limits {
  readonly seconds: number;
  readonly bytes: number;
}

export interface Invocation {
  readonly cwd: string;
  /** The program's home, so that it finds none of the user's credentials, plugins or clusters. */
  readonly home: string;
  readonly env?: Readonly<Record<string, string>>;
}

export type Ran =
  | { readonly status: 'succeeded' | 'failed'; readonly stdout: string; readonly stderr: string }
  | { readonly status: 'stopped'; readonly why: string };

const HAS_GROUPS = process.platform !== 'win32';
const LIMITS: Limits = { seconds: 120, bytes: 64 * 2 ** 20 };

/** What a program needs to start and to reach a chart repository. Tokens are not among them. */
const PASSED_ON = /^(?:PATH|PATHEXT|SYSTEMROOT|(?:HTTPS?|NO)_PROXY|SSL_CERT_(?:FILE|DIR))$/i;

/** Runs helm and kustomize on files that a pull request controls. */
export class Programs {
  private readonly env: Readonly<Record<string, string | undefined>>;
  private readonly limits: Limits;

  constructor({ env }: Pick<Host, 'env'>, limits: Limits = LIMITS) {
    this.env = Object.fromEntries(Object.entries(env).filter(([name]) => PASSED_ON.test(name)));
    this.limits = limits;
  }

  find(name: string): string | undefined {
    const searchPath = Object.entries(this.env).find(([key]) => key.toUpperCase() === 'PATH')?.[1] ?? '';
    return placesOf(name, searchPath).find(isProgram);
  }

  async run(program: string, args: readonly string[], invocation: Invocation): Promise<Ran> {
    try {
      return await this.start(program, args, invocation);
    } catch (error) {
      // Node throws at once for an argument that is too long or holds a NUL.
      if (!(error instanceof Error && 'code' in error)) throw error;
      return { status: 'stopped', why: `it could not be started: ${error.code}` };
    }
  }

  private start(program: string, args: readonly string[], { cwd, home, env }: Invocation): Promise<Ran> {
    const homes = { HOME: home, USERPROFILE: home, APPDATA: home, TMPDIR: home, TEMP: home, TMP: home };
    const child = spawn(program, args, {
      cwd,
      env: { ...this.env, ...homes, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own, so that it can be ended with all that it starts.
      detached: HAS_GROUPS,
    });
    const { seconds, bytes } = this.limits;
    const ended = new Promise<Ran>((settle) => {
      const finish = (ran: Ran): void => {
        clearTimeout(timer);
        settle(ran);
      };
      const stop = (why: string): void => {
        endWithChildren(child);
        child.stdout.destroy();
        child.stderr.destroy();
        finish({ status: 'stopped', why });
      };
      const timer = setTimeout(() => stop(`it took more than ${seconds} seconds`), seconds * 1000);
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
      const textOf = (chunks: readonly Buffer[] = []): string => Buffer.concat(chunks).toString();
      child.on('error', ({ code }: NodeJS.ErrnoException) => stop(`it could not be started: ${code}`));
      child.on('close', (code) =>
        finish({ status: code === 0 ? 'succeeded' : 'failed', stdout: textOf(stdout), stderr: textOf(stderr) }),
      );
    });
    // In its own group, it gets no Ctrl-C from the terminal.
    return undoneOnInterrupt(
      () => endWithChildren(child),
      () => ended,
    );
  }
}

/** A relative entry of PATH is passed over, since it would lead into the files under check. */
export function placesOf(name: string, searchPath: string, path: PlatformPath = native): string[] {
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

function endWithChildren(child: ChildProcess): void {
  try {
    if (HAS_GROUPS && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // The whole group has ended by itself.
  }
}
