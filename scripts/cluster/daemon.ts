import { type ChildProcess, spawn } from 'node:child_process';
import { basename } from 'node:path';

const KEPT_LOG_LENGTH = 4000;

/** A server process that is killed when this one exits, and that keeps the end of its log to explain a failure. */
export class Daemon {
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;
  private log = '';
  private hasEnded = false;

  constructor(program: string, flags: readonly string[]) {
    // An empty environment, so that no proxy setting or ETCD_* variable changes what the flags say.
    this.child = spawn(program, flags, { env: {}, stdio: ['ignore', 'ignore', 'pipe'] });
    this.child.stderr?.on('data', (chunk) => this.record(String(chunk)));
    this.child.on('error', (error) => this.record(error.message));

    const kill = (): boolean => this.child.kill('SIGKILL');
    process.once('exit', kill);
    this.closed = new Promise((resolve) => {
      this.child.once('close', () => {
        this.hasEnded = true;
        process.off('exit', kill);
        resolve();
      });
    });
  }

  assertRunning(): void {
    if (this.hasEnded) throw this.failure('stopped');
  }

  failure(what: string): Error {
    return new Error(`${basename(this.child.spawnfile)} ${what}. The end of its log:\n${this.log}`);
  }

  /** What it has logged since the last call. */
  takeLog(): string {
    const { log } = this;
    this.log = '';
    return log;
  }

  /** Its data is thrown away, so there is nothing to shut down gracefully. */
  stop(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.closed;
  }

  private record(output: string): void {
    this.log = (this.log + output).slice(-KEPT_LOG_LENGTH);
  }
}
