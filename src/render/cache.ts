import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { CacheDirectory } from '../fetch/cache-directory.ts';
import { remembered } from '../model/collections.ts';
import { stringifyJson } from '../model/json.ts';
import type { PlaceholderValues } from '../read/substitute.ts';
import type { ProgramUnit } from '../read/unit.ts';
import type { CommitFiles } from '../trees/commit-files.ts';
import { repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { sha256 } from '../trees/paths.ts';
import { statOf, unlessFailed } from '../trees/storage.ts';
import type { ProgramResult } from './programs.ts';

/** A larger program is no wrapper script, and hashing it would take as long as a render. */
const LARGEST_SCRIPT = 2 ** 20;
const JSON_ESCAPE = /\\+(?:u[0-9a-f]{4}|[nrt])/g;
/** The gate itself writes these into a kustomization, for the settings of Flux and Argo CD. */
const OWN_WORDS = `absent annotations AnnotationsTransformer apiVersion builtin common commonAnnotations components copy
  create digest false fieldSpecs flux images includeSelectors includeTemplates kind labels LabelTransformer metadata name
  namePrefix nameSuffix newName newTag null objects op pairs patch patches PatchTransformer path replicas count target test
  transformers true value 0 1 2 3 4 5 6 7 8 9`;

/** A run of Helm or Kustomize whose output follows from its inputs alone. */
export interface RepeatableRun {
  readonly program: string;
  /** All that the program gets: its arguments, and each file's name and content. */
  readonly inputs: readonly (string | Uint8Array)[];
  /** Where the files are written. The program's errors name it. */
  readonly scratch: string;
  /** The commit holds all of the inputs, so the output may be kept on disk. */
  readonly isCommitted: boolean;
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
    const result = await run.start();
    // A failure may be the machine's, such as a full disk.
    if (result.status === 'succeeded' && run.isCommitted) await this.disk.write(key, result.stdout);
    return result;
  }
}

export function digestOf(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${Buffer.byteLength(part)} `).update(part);
  return hash.digest('hex');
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

/**
 * Tells, for one tree, whether a render follows from committed bytes alone. A unit's settings come by many ways, such
 * as a ConfigMap, a generator's file or a flag, so each of their words must be found in what is known to be committed.
 */
export class CommittedInputs {
  private readonly commits: CommitFiles;
  private readonly variables: readonly string[];
  /** Files and output that are yet to be read. A run with plain manifests alone never reads them. */
  private readonly pending: { name: string; content: Buffer | string; isOutput: boolean }[] = [];
  private readonly names = new Set<string>();
  private words: Set<string> | undefined;

  constructor(commits: CommitFiles, variables: PlaceholderValues = {}) {
    this.commits = commits;
    this.variables = Object.values(variables).filter(Boolean);
  }

  /** Takes note of a file that may give a unit its settings, or of the output of a render from committed bytes. */
  add(name: string, content: Buffer | string, { isOutput = false } = {}): void {
    this.pending.push({ name, content, isOutput });
  }

  covers(unit: ProgramUnit, files: readonly Buffer[]): boolean {
    if (!files.every((bytes) => this.commits.has(bytes))) return false;
    const own = unit.type === 'helm' ? [unit.set, unit.release, unit.apiVersions] : [unit.fields, unit.resources];
    const settings = stringifyJson([unit.namespace, ...own].flatMap((setting) => (setting ? [setting] : [])));
    if (settings === '[]') return true;
    const known = this.knownWords();
    const words = wordsInJson(settings);
    // A variable's value may come from the environment, and be a common word.
    const holds = (value: string): boolean => wordsInJson(stringifyJson(value)).every((word) => words.includes(word));
    return (
      (unit.inline ?? []).every(({ at }) => this.names.has(at.resource.origin.file)) &&
      words.every((word) => known.has(word)) &&
      !this.variables.some(holds)
    );
  }

  private knownWords(): ReadonlySet<string> {
    this.words ??= new Set(wordsInJson(`${OWN_WORDS} ${this.commits.paths.join()}`));
    for (const { name, content, isOutput } of this.pending.splice(0)) {
      if (!isOutput && !this.commits.has(Buffer.from(content))) continue;
      this.names.add(name);
      for (const word of wordsInJson(content.toString())) this.words.add(word);
    }
    return this.words;
  }
}

function wordsInJson(text: string): string[] {
  return text.replace(JSON_ESCAPE, ' ').match(/[\p{L}\p{N}]+/gu) ?? [];
}
