import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import type { JsonObject } from '../../model/json.ts';
import { keysLike, kustomizationsIn } from '../../read/kustomization-file.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { isInside } from '../../trees/paths.ts';
import { linkStatOf, statOf } from '../../trees/workspace.ts';
import { writeYaml } from '../../yaml/write.ts';
import type { RenderContext } from '../job.ts';
import { missingProgram } from '../job.ts';
import type { ProgramResult, Programs } from '../programs.ts';
import type { Layer } from './layer.ts';
import type { RemoteInputs } from './remote.ts';
import type { BuildInputs } from './survey.ts';

export interface KustomizeCommand {
  readonly program: string;
  readonly verb: string;
}

/** Without PATH, Kustomize finds no git, helm or container engine. */
const OFFLINE = { PATH: '' };

export function findKustomize(programs: Programs, unit: KustomizeUnit): KustomizeCommand {
  const kustomize = programs.find('kustomize');
  if (kustomize) return { program: kustomize, verb: 'build' };
  const kubectl = programs.find('kubectl');
  if (kubectl) return { program: kubectl, verb: 'kustomize' };
  throw missingProgram('kustomize', 'Install it or kubectl from https://kubectl.docs.kubernetes.io/installation', unit);
}

/**
 * Builds in a copy that holds only the surveyed files. Each kustomization is written there as we read it, so that no
 * difference between two YAML parsers can show Kustomize a path that the survey did not see.
 */
export class KustomizeBuilder {
  private readonly command: KustomizeCommand;
  private readonly survey: BuildInputs;
  private readonly workshop: RenderContext;
  private readonly root: string;
  private remote: RemoteInputs | undefined;

  constructor(command: KustomizeCommand, survey: BuildInputs, workshop: RenderContext) {
    this.command = command;
    this.survey = survey;
    this.workshop = workshop;
    this.root = join(workshop.scratch, 'copy');
    for (const file of new Set(survey.inputs.flatMap((input) => (input.isDirectory ? [] : input.file)))) {
      const path = workshop.workspace.pathOf(file);
      copyFileSync(path, this.placeFor(path));
    }
    for (const layer of survey.layers.values()) this.write(layer, layer.value);
    for (const [link, target] of survey.links) {
      const place = this.placeFor(link);
      // On a disk that ignores case, a name in another case looks like a link to the file itself.
      if (!linkStatOf(place))
        symlinkSync(this.copyOf(target), place, statOf(target)?.isDirectory() ? 'junction' : 'file');
    }
  }

  /** Builds the top kustomization, with other fields in one layer if they are given. */
  async build(layer: Layer = this.survey.top, value: JsonObject = layer.value): Promise<ProgramResult> {
    const { top, reachesOutsideRoot, hasRemote } = this.survey;
    const { programs, scratch } = this.workshop;
    const args = [this.command.verb, '.', ...(reachesOutsideRoot ? ['--load-restrictor=LoadRestrictionsNone'] : [])];
    if (hasRemote && !this.remote) await this.download();
    this.write(layer, value);
    const start = (env: Readonly<Record<string, string>>): Promise<ProgramResult> =>
      programs.run(this.command.program, args, { cwd: this.copyOf(top.directory), home: scratch, env });
    const ran = await (this.remote ? this.remote.run(start) : start(OFFLINE));
    this.write(layer, layer.value);
    return ran;
  }

  layerAt(copy: string): Layer | undefined {
    if (!isInside(copy, this.root)) return undefined;
    return this.survey.layers.get(join(this.survey.boundary, relative(this.root, copy)));
  }

  /** Paths in the copy become paths from the workspace's root. */
  withoutScratch(text: string): string {
    return text.replaceAll(join(this.root, '/'), '').replaceAll(this.root, '.').replaceAll(this.workshop.scratch, '');
  }

  private async download(): Promise<void> {
    const { RemoteInputs } = await import('./remote.ts');
    this.remote = new RemoteInputs(this.survey, this.workshop.workspace.host);
    await this.remote.download(this.workshop.programs);
    for (const layer of this.survey.layers.values()) this.write(layer, layer.value);
  }

  private write({ directory }: Layer, written: JsonObject): void {
    const value =
      this.remote?.localized(written, (name, bytes) => writeFileSync(this.placeFor(join(directory, name)), bytes)) ??
      written;
    for (const name of KUSTOMIZATION_NAMES) rmSync(this.copyOf(join(directory, name)), { force: true });
    // Kustomize refuses a kustomization with no field, and accepts an empty list.
    const hasResources = keysLike(value, 'resources').some((key) => value[key] !== null);
    const text = writeYaml(hasResources ? value : { ...value, resources: [] });
    // The user's own name for the file, which origin annotations show.
    const [own = 'kustomization.yaml'] = kustomizationsIn(directory);
    writeFileSync(this.placeFor(join(directory, own)), text);
  }

  private copyOf(path: string): string {
    return join(this.root, relative(this.survey.boundary, path));
  }

  private placeFor(path: string): string {
    const copy = this.copyOf(path);
    mkdirSync(dirname(copy), { recursive: true });
    return copy;
  }
}
