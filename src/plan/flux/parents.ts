import { posix } from 'node:path';
import { isDeployingObject, KUSTOMIZE_GROUP } from '../../kube/deployers.ts';
import { isManifestFile } from '../../read/classify.ts';
import type { Unit } from '../../read/unit.ts';
import { workspaceFiles } from '../../trees/search.ts';
import type { PlanContext } from '../repository.ts';
import { SpecField } from '../spec-field.ts';

/** A patch's target, or the head of a strategic merge patch, is indented where an object's own kind is not. */
const PATCHES_KUSTOMIZATIONS = /^patches\w*:|^ {2}patches\w*:/m;
const TARGETS_KUSTOMIZATIONS =
  /(?:^ {4,}|[{,] *)(?:kind: *["']?Kustomization\b|group: *["']?kustomize\.toolkit\.fluxcd\.io)/m;
const MUTATES = /^kind: *["']?(?:Mutating\w+|Assign)\b|^[ -]+mutate:/m;
const CLUSTER_ROOT = /(?:^|\/)(?:clusters?|flux-system)(?:\/|$)/;

interface PossibleParent {
  readonly file: string;
  /** From the top of its source. */
  readonly path: string;
}

/** Tells whether something that a root does not lead to may change the settings of its Flux objects. */
export class UnrenderedParents {
  private readonly parents: PossibleParent[] = [];
  /** The files that patch Flux Kustomizations. */
  private readonly patchers = new Set<string>();
  /** A webhook or a policy may change any Flux Kustomization. */
  private hasMutator = false;

  /** It reads the whole workspace, since a parent may lie outside the run's paths. */
  constructor({ tree, exclude, discoverer }: PlanContext) {
    for (const file of workspaceFiles(tree, exclude)) {
      const text = tree.peek(file) ?? '';
      if (!text.includes('Kustomization') && !text.includes(KUSTOMIZE_GROUP)) continue;
      if (PATCHES_KUSTOMIZATIONS.test(text) && TARGETS_KUSTOMIZATIONS.test(text)) this.patchers.add(file);
      if (!text.includes(KUSTOMIZE_GROUP)) continue;
      this.hasMutator ||= text.split(/^---/m).some((one) => MUTATES.test(one) && one.includes(KUSTOMIZE_GROUP));
      const read = discoverer.classify(file);
      for (const resource of isManifestFile(read) ? read.resources.filter(isDeployingObject) : []) {
        const path = posix.resolve('/', new SpecField(resource, ['spec', 'path']).text ?? '');
        // The top may be that of any repository.
        if (resource.id.kind === 'Kustomization' && path !== '/') this.parents.push({ file, path });
      }
    }
  }

  /** Whether a Flux Kustomization has this very directory for its path, from the top of the repository or an artifact. */
  names(directory: string): boolean {
    return this.parents.some(({ path }) => `/${directory}/`.endsWith(posix.join(path, '/')));
  }

  /** `reached` are the files that the root is known to deploy. */
  mayPatch(root: Unit, reached: readonly string[] = []): boolean {
    const own = new Set([...root.files, ...reached]);
    // An artifact may be rooted in any directory of the repository.
    const above = this.parents.filter(({ path }) => `/${root.directory}/`.includes(`${path}/`));
    if (this.hasMutator || above.some(({ file }) => !own.has(file))) return true;
    const isStart =
      above.length > 0 || CLUSTER_ROOT.test(root.directory) || [...this.patchers].some((file) => own.has(file));
    return !isStart && this.patchers.size > 0;
  }
}
