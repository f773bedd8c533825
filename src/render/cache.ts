import { readFileSync } from 'node:fs';
import { CacheDirectory } from '../fetch/cache-directory.ts';
import { remembered } from '../model/collections.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { PlaceholderValues } from '../read/substitute.ts';
import type { ProgramUnit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import { repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { sha256 } from '../trees/paths.ts';
import { statOf, unlessFailed } from '../trees/storage.ts';
import type { FileTree } from '../trees/tree.ts';
import type { ProgramResult } from './programs.ts';

/** A larger program is no wrapper script, and hashing it would take as long as a render. */
const LARGEST_SCRIPT = 2 ** 20;

/** The releases of one chart share them. */
const digests = new WeakMap<Buffer, string>();

/** A run of Helm or Kustomize whose output follows from its inputs alone. */
export interface RepeatableRun {
  readonly program: string;
  /** All that the program gets: its arguments, and each file's name and content. */
  readonly inputs: readonly (string | Uint8Array)[];
  /** Where the files are written. The program's errors name it. */
  readonly scratch: string;
  /** Each input is committed or is a public download, so the output may be kept on disk. */
  readonly isCommitted: boolean;
  /** Whether the run's log tells something that its output does not. Only the output is kept on disk. */
  readonly needsLog?: (stderr: string) => boolean;
  /** Whether a failed run's log shows that the inputs are at fault, and not the machine. */
  readonly blamesInputs?: (stderr: string) => boolean;
  start(): Promise<ProgramResult>;
  askVersion(): Promise<ProgramResult>;
}

/** What programs printed, by the digest of their inputs. The base and the change share it. It holds no verdict. */
export class RenderCache {
  readonly disk: CacheDirectory | undefined;
  private readonly runs = new Map<string, Promise<{ result: ProgramResult; scratch: string }>>();
  private readonly versions = new Map<string, Promise<string | undefined>>();

  /** Outside a repository nothing is committed, so nothing is kept on disk. */
  constructor(host: Host) {
    this.disk = repositoryRoot(host.cwd) ? CacheDirectory.of('renders', host) : undefined;
  }

  async run(run: RepeatableRun): Promise<ProgramResult> {
    const digest = digestOf(run.inputs);
    const key = `${run.program} ${digest}`;
    const isFirst = !this.runs.has(key);
    const shared = remembered(this.runs, key, async () => ({
      result: await this.readOrStart(digest, run),
      scratch: run.scratch,
    }));
    // An error may name a file of the unit that came first, so another unit finds its own.
    const { result, scratch } = await shared.catch(async (error: unknown) => {
      if (isFirst) throw error;
      return { result: await run.start(), scratch: run.scratch };
    });
    if (result.status === 'stopped') return result;
    return { ...result, stderr: result.stderr.replaceAll(scratch, () => run.scratch) };
  }

  private async readOrStart(digest: string, run: RepeatableRun): Promise<ProgramResult> {
    const version = this.disk && (await remembered(this.versions, run.program, () => versionOf(run)));
    if (!this.disk || !version) return run.start();
    const key = `${version} ${digest}`;
    const stdout = this.disk.read(key);
    if (stdout !== undefined) return { status: 'succeeded', stdout, stderr: '' };
    const stderr = run.blamesInputs && this.disk.read(`${key} failed`);
    if (stderr) return { status: 'failed', stdout: '', stderr };
    const result = await run.start();
    if (result.status === 'stopped' || !run.isCommitted) return result;
    if (result.status === 'succeeded' && !run.needsLog?.(result.stderr)) await this.disk.write(key, result.stdout);
    if (result.status === 'failed' && result.stdout === '' && run.blamesInputs?.(result.stderr))
      await this.disk.write(`${key} failed`, result.stderr.replaceAll(run.scratch, '.'));
    return result;
  }
}

export function digestOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = nodeCrypto().createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)} `).update(part);
  return hash.digest('hex');
}

export function digestOfFile(bytes: Buffer): string {
  return remembered(digests, bytes, () => digestOf([bytes]));
}

/** The program is asked in every run, because a wrapper or a version manager's shim stays the same through an upgrade. */
async function versionOf({ program, askVersion }: RepeatableRun): Promise<string | undefined> {
  const answer = await askVersion();
  const size = statOf(program)?.size;
  if (answer.status !== 'succeeded' || answer.stdout.trim() === '' || size === undefined) return undefined;
  // A program can be executable and not readable.
  return unlessFailed(() =>
    JSON.stringify([answer.stdout, size > LARGEST_SCRIPT ? size : sha256(readFileSync(program))]),
  );
}

/** What may give a unit its settings, besides the objects that it names. */
export interface SettingSources {
  readonly tree: FileTree;
  readonly variables?: PlaceholderValues;
  /** Where the config file may be. It gives the listed targets their settings. */
  readonly configFiles?: readonly string[];
}

/** Tells, for one tree, whether a render follows from committed bytes and public downloads alone. */
export class CommittedInputs {
  /** The pieces that such renders gave. */
  readonly pieces: Set<string> = new Set();
  private readonly answers = new Map<string, boolean>();
  private readonly commits: CommitFiles;
  private readonly sources: SettingSources;

  constructor(commits: CommitFiles, sources: SettingSources) {
    this.commits = commits;
    this.sources = sources;
  }

  covers({ settingsFrom, files: named }: ProgramUnit, files: readonly Buffer[]): boolean {
    const { tree, configFiles = [], variables = {} } = this.sources;
    const isCommitted = (name: string): boolean =>
      this.pieces.has(name) ||
      (isRemoteFile(name) && tree.mounts.isPublic(tree.pathOf(name))) ||
      remembered(this.answers, name, () => {
        const bytes = !isRemoteFile(name) && tree.typeOf(name) === 'file' && tree.readBytes(name);
        return Buffer.isBuffer(bytes) && this.commits.has(bytes);
      });
    if (!files.every((bytes) => this.commits.has(bytes))) return false;
    if (!settingsFrom) return configFiles.every((file) => !tree.entryAt(file) || isCommitted(file));
    // A variable may come from the environment, and be filled into any object.
    return Object.keys(variables).length === 0 && [...settingsFrom, ...named].every(isCommitted);
  }
}
