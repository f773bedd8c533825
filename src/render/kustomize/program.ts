import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { remembered } from '../../model/collections.ts';
import { DISK } from '../../trees/storage.ts';
import type { RenderContext } from '../context.ts';
import type { ProgramResult, Programs } from '../programs.ts';

/** Without PATH, Kustomize finds no git, helm or container engine. */
const NO_PROGRAMS = { PATH: '' };

const versions = new WeakMap<Programs, Promise<ProgramResult>>();

/** The private copy that one build sees. All its paths are relative to the scratch directory. */
export interface BuildCopy {
  readonly directory: string;
  readonly files: ReadonlyMap<string, Buffer | string>;
  readonly links?: readonly { readonly path: string; readonly target: string; readonly isDirectory: boolean }[];
  readonly reachesOutsideRoot?: boolean;
  /** The output may depend on the environment, so no other build shares it. */
  readonly readsEnvironment?: boolean;
  /** The output follows from committed bytes alone. */
  readonly isCommitted: boolean;
}

/** `kustomize`, or else the one in `kubectl`. */
export class KustomizeProgram {
  private readonly path: string;
  private readonly isKubectl: boolean;
  private readonly context: RenderContext;

  private constructor(path: string, isKubectl: boolean, context: RenderContext) {
    this.path = path;
    this.isKubectl = isKubectl;
    this.context = context;
  }

  static find(context: RenderContext): KustomizeProgram | undefined {
    const kustomize = context.programs.find('kustomize');
    const path = kustomize ?? context.programs.find('kubectl');
    return path ? new KustomizeProgram(path, !kustomize, context) : undefined;
  }

  build(copy: BuildCopy): Promise<ProgramResult> {
    const { directory, files, links = [], reachesOutsideRoot, readsEnvironment, isCommitted } = copy;
    const { programs, cache, scratch } = this.context;
    const program = this.path;
    const verb = this.isKubectl ? 'kustomize' : 'build';
    const args = [verb, '.', ...(reachesOutsideRoot ? ['--load-restrictor=LoadRestrictionsNone'] : [])];
    const start = (): Promise<ProgramResult> => {
      this.write(copy);
      return programs.run(program, args, { cwd: join(scratch, directory), home: scratch, env: NO_PROGRAMS });
    };
    if (readsEnvironment) return start();
    const inputs = [JSON.stringify([args, directory, links]), ...[...files].flat()];
    return cache.run({ program, inputs, scratch, isCommitted, start, askVersion: () => this.askVersion() });
  }

  /** A build that does not tell its release is taken for the latest. */
  async isAtLeast(release: string): Promise<boolean> {
    const answer = await this.askVersion();
    const said = answer.status === 'succeeded' ? answer.stdout : '';
    const own = (this.isKubectl ? /Kustomize Version: v(\d+\.\d+\.\d+)/ : /v?(\d+\.\d+\.\d+)/).exec(said)?.[1];
    return own === undefined || own.localeCompare(release, 'en', { numeric: true }) >= 0;
  }

  private askVersion(): Promise<ProgramResult> {
    const { programs, scratch } = this.context;
    const args = this.isKubectl ? ['version', '--client'] : ['version'];
    return remembered(versions, programs, () =>
      programs.run(this.path, args, { cwd: scratch, home: scratch, env: NO_PROGRAMS }),
    );
  }

  private write({ files, links = [] }: BuildCopy): void {
    const { scratch } = this.context;
    const placeFor = (path: string): string => {
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      return join(scratch, path);
    };
    for (const [path, content] of files) writeFileSync(placeFor(path), content);
    for (const { path, target, isDirectory } of links) {
      const place = placeFor(path);
      // On a disk that ignores case, a name in another case looks like a link to the file itself.
      if (!DISK.entryAt(place)) symlinkSync(join(scratch, target), place, isDirectory ? 'junction' : 'file');
    }
  }
}
