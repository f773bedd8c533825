import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import type { JsonObject } from '../../model/json.ts';
import { keysLike, kustomizationsIn } from '../../read/kustomization-file.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isInside } from '../../trees/paths.ts';
import { DISK } from '../../trees/storage.ts';
import { writeYaml } from '../../yaml/write.ts';
import { inputBytes, missingProgram, type RenderContext } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import type { BuildInputs, Layer } from './inputs.ts';
import type { RemoteInputs } from './remote.ts';

const HOW_TO_INSTALL = 'Install it or kubectl from https://kubectl.docs.kubernetes.io/installation';
/** Without PATH, Kustomize finds no git, helm or container engine. */
const OFFLINE = { PATH: '' };
/** Before version 5, Kustomize takes the value of such a line in an env file from the environment. */
const KEY_ALONE = /^\s*[^\s#=]+\s*$/m;

/**
 * Builds in a copy that holds only the files of the `BuildInputs`. Each kustomization is written there as we read it,
 * so that no difference between two YAML parsers can show Kustomize a path that the gate did not see.
 */
export class KustomizeBuilder {
  /** Its output follows from committed bytes alone. */
  readonly isCommitted: boolean;
  private readonly program: string;
  private readonly isKubectl: boolean;
  private readonly inputs: BuildInputs;
  private readonly context: RenderContext;
  private readonly root: string;
  /** By their real paths. */
  private readonly files: ReadonlyMap<string, Buffer>;
  private readonly isRepeatable: boolean;
  private remote: RemoteInputs | undefined;

  constructor(unit: KustomizeUnit, build: BuildInputs, context: RenderContext) {
    const { tree, programs, committed, scratch } = context;
    const kustomize = programs.find('kustomize');
    const program = kustomize ?? programs.find('kubectl');
    if (!program) throw missingProgram('kustomize', HOW_TO_INSTALL, unit);
    this.program = program;
    this.isKubectl = !kustomize;
    this.inputs = build;
    this.context = context;
    this.root = join(scratch, 'copy');
    const inputs = build.inputs.filter(({ isDirectory }) => !isDirectory);
    const paths = new Set(inputs.map(({ file }) => tree.pathOf(file)));
    this.files = new Map([...paths].map((path) => [path, inputBytes(path, tree)]));
    const envFiles = inputs.filter(({ at }) => at.some((step) => /^envs?$/i.test(String(step))));
    this.isRepeatable = !build.hasRemote && !envFiles.some(({ file }) => KEY_ALONE.test(tree.peek(file) ?? ''));
    const layers = [...build.layers.values()].filter(({ document }) => document);
    const sources = [...this.files.values(), ...layers.map(({ file }) => Buffer.from(tree.peek(file) ?? ''))];
    this.isCommitted = this.isRepeatable && (committed?.covers(unit, sources) ?? false);
  }

  /** Builds the top kustomization, with other fields in one layer if they are given. */
  async build(changed: Layer = this.inputs.top, value: JsonObject = changed.value): Promise<ProgramResult> {
    const { top, layers, links, boundary, reachesOutsideRoot, hasRemote } = this.inputs;
    const { programs, cache, scratch, host } = this.context;
    const { program } = this;
    const [verb, version] = this.isKubectl ? ['kustomize', ['version', '--client']] : ['build', ['version']];
    const args = [verb, '.', ...(reachesOutsideRoot ? ['--load-restrictor=LoadRestrictionsNone'] : [])];
    if (hasRemote)
      this.remote ??= await new (await import('./remote.ts')).RemoteInputs(this.inputs, host).download(programs);
    const files = new Map<string, Buffer | string>(this.files);
    for (const layer of layers.values()) this.addKustomization(files, layer, layer === changed ? value : layer.value);
    const start = (env: Readonly<Record<string, string>> = OFFLINE): Promise<ProgramResult> => {
      this.writeCopy(files);
      return programs.run(program, args, { cwd: this.copyOf(top.directory), home: scratch, env });
    };
    if (!this.isRepeatable) return this.remote ? this.remote.run(start) : start();
    const inCopy = (path: string): string => relative(boundary, path);
    const inputs = [
      JSON.stringify([args, inCopy(top.directory), [...links].map((link) => link.map(inCopy))]),
      ...[...files].flatMap(([path, content]) => [inCopy(path), content]),
    ];
    const askVersion = (): Promise<ProgramResult> =>
      programs.run(program, version, { cwd: scratch, home: scratch, env: OFFLINE });
    return cache.run({ program, inputs, scratch, isCommitted: this.isCommitted, start, askVersion });
  }

  layerAt(copy: string): Layer | undefined {
    if (!isInside(copy, this.root)) return undefined;
    return this.inputs.layers.get(join(this.inputs.boundary, relative(this.root, copy)));
  }

  /** Paths in the copy become paths from the workspace's root. */
  withoutScratch(text: string): string {
    return text.replaceAll(join(this.root, '/'), '').replaceAll(this.root, '.').replaceAll(this.context.scratch, '');
  }

  private addKustomization(files: Map<string, Buffer | string>, { directory }: Layer, written: JsonObject): void {
    const value = this.remote?.localized(written, (name, bytes) => files.set(join(directory, name), bytes)) ?? written;
    for (const name of KUSTOMIZATION_NAMES) files.delete(join(directory, name));
    // Kustomize refuses a kustomization with no field, and accepts an empty list.
    const hasResources = keysLike(value, 'resources').some((key) => value[key] !== null);
    const text = writeYaml(hasResources ? value : { ...value, resources: [] });
    // The user's own name for the file, which origin annotations show.
    const [own = 'kustomization.yaml'] = kustomizationsIn(directory, this.context.tree);
    files.set(join(directory, own), text);
  }

  private writeCopy(files: ReadonlyMap<string, Buffer | string>): void {
    for (const [path, content] of files) writeFileSync(this.placeFor(path), content);
    for (const [link, target] of this.inputs.links) {
      const place = this.placeFor(link);
      // On a disk that ignores case, a name in another case looks like a link to the file itself.
      if (!DISK.entryAt(place))
        symlinkSync(this.copyOf(target), place, this.context.tree.typeOf(target) === 'directory' ? 'junction' : 'file');
    }
  }

  private copyOf(path: string): string {
    return join(this.root, relative(this.inputs.boundary, path));
  }

  private placeFor(path: string): string {
    const copy = this.copyOf(path);
    mkdirSync(dirname(copy), { recursive: true });
    return copy;
  }
}
