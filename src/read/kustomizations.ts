import { dirname, join, posix, resolve } from 'node:path';
import { isKustomizationName, KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { append, remembered } from '../model/collections.ts';
import { isJsonObject, type Json, objectOrEmpty } from '../model/json.ts';
import { STDIN } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { directoriesOf, lineage } from '../trees/paths.ts';
import { FileSearch } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import { readDocuments } from '../yaml/read.ts';
import { chartEntriesIn } from './kustomization-charts.ts';
import {
  isForKustomize,
  kustomizationsIn,
  type PathReference,
  pathReferencesIn,
  referencesInPlugin,
} from './kustomization-file.ts';
import { type KustomizeUnit, kustomizeUnit } from './unit.ts';
import { isPatch, patchIdentityOf } from './unused-patches.ts';

interface Kustomization {
  readonly directory: string;
  readonly file: string;
  readonly isComponent: boolean;
  /** The files that it names. A directory is given by its kustomization file. */
  readonly uses: readonly string[];
  /** It does not parse, so any file below it may be one of its patches. */
  readonly isBroken: boolean;
}

/** Which kustomization uses which file. */
export class Kustomizations {
  private readonly tree: FileTree;
  private readonly isExcluded: (file: string) => boolean;
  private readonly byFile = new Map<string, Kustomization>();
  private readonly users = new Map<string, Kustomization[]>();
  private readonly broken = new Map<string, Kustomization>();
  private readonly objects = new Map<Kustomization, ReadonlyMap<string, Json>>();
  private readonly searched = new Set<string>();
  private readonly tried = new Set<string>();

  constructor(tree: FileTree, isExcluded: (file: string) => boolean) {
    this.tree = tree;
    this.isExcluded = isExcluded;
  }

  /**
   * Learns of the kustomizations that may use these files. An overlay can lie anywhere, so one kustomization above any of
   * the files has the whole workspace searched; a project without Kustomize pays for no search.
   */
  loadAround(files: readonly string[]): void {
    const starts = [...new Set(files.map((file) => dirname(this.tree.pathOf(file))))];
    for (const directory of starts.flatMap((start) => lineage(start, this.tree.repositoryOf(start)))) {
      if (this.tried.has(directory)) continue;
      this.tried.add(directory);
      const file = this.fileIn(directory);
      if (file === undefined) continue;
      this.load(file);
      this.searchAll(this.tree.boundaryOf(directory));
    }
  }

  claims(file: string): boolean {
    return this.nearestUsers(file).length > 0;
  }

  /** Whether a file that none claims lies beside or below a kustomization, and holds nothing but patches. */
  isUnusedPatch(file: string): boolean {
    if (this.byFile.size === 0 || file === STDIN) return false;
    const [nearest] = directoriesOf(file).flatMap((directory) =>
      KUSTOMIZATION_NAMES.flatMap((name) => this.byFile.get(posix.join(directory, name)) ?? []),
    );
    if (!nearest) return false;
    const path = posix.relative(nearest.directory, file);
    const values = this.tree.documentsOf(file).map(({ value }) => value ?? null);
    const original = (value: Json): Json | undefined => this.objectsOf(nearest).get(patchIdentityOf(value));
    return values.length > 0 && values.every((value) => isPatch(value, path, () => original(value)));
  }

  /** A directory's own kustomization, whether or not another includes it. */
  unitIn(directory: string): KustomizeUnit | undefined {
    const file = this.fileIn(this.tree.pathOf(directory));
    if (file !== undefined) this.load(file);
    const found = this.byFile.get(file ?? '');
    return found && this.unitOf(found);
  }

  /** The kustomizations that no other includes, and that use one of these files. */
  topsUsing(files: readonly string[]): KustomizeUnit[] {
    const reached = new Set(files.flatMap((file) => this.nearestUsers(file)));
    for (const { file } of reached) {
      for (const user of this.users.get(file) ?? []) reached.add(user);
    }
    const all = [...reached].sort((left, right) => compareText(left.file, right.file));
    const tops = all.filter(({ file }) => !this.users.has(file));
    const covered = this.includedBy(tops);
    // Kustomizations that include one another have no top, and must not vanish for that.
    for (const member of all) {
      if (covered.has(member)) continue;
      tops.push(member);
      for (const included of this.includedBy([member])) covered.add(included);
    }
    return tops.map((top) => this.unitOf(top));
  }

  /** Where documents share a kind and a name, the longest is taken for the object, and the others for its patches. */
  private objectsOf(kustomization: Kustomization): ReadonlyMap<string, Json> {
    return remembered(this.objects, kustomization, () => {
      const documents = this.filesOf(kustomization)
        .flatMap((file) => this.tree.documentsOf(file))
        .sort((left, right) => left.span.end - left.span.start - (right.span.end - right.span.start));
      return new Map(documents.map(({ value = null }) => [patchIdentityOf(value), value]));
    });
  }

  private unitOf(top: Kustomization): KustomizeUnit {
    return { ...kustomizeUnit(top.directory, top.file, this.filesOf(top)), isComponent: top.isComponent };
  }

  private filesOf(top: Kustomization): string[] {
    const members = [...this.includedBy([top])];
    return [...new Set(members.flatMap(({ file, uses }) => [file, ...uses]))].sort(compareText);
  }

  private includedBy(tops: readonly Kustomization[]): Set<Kustomization> {
    const members = new Set(tops);
    for (const { uses } of members) {
      for (const included of uses.flatMap((file) => this.byFile.get(file) ?? [])) members.add(included);
    }
    return members;
  }

  private nearestUsers(file: string): readonly Kustomization[] {
    const itself = this.byFile.get(file);
    if (itself) return [itself];
    const users = this.users.get(file) ?? [];
    if (users.length > 0 || this.broken.size === 0 || file === STDIN) return users;
    return directoriesOf(file).flatMap((directory) => this.broken.get(directory) ?? []);
  }

  private searchAll(boundary: string): void {
    if (this.searched.has(boundary)) return;
    this.searched.add(boundary);
    const search = new FileSearch(this.tree, this.isExcluded);
    search.add(boundary, { mayHoldMatches: () => true, accepts: isKustomizationName });
    for (const file of search.files) this.load(file);
  }

  private load(first: string): void {
    const queue = [first];
    for (const file of queue) {
      if (this.byFile.has(file) || this.isExcluded(file)) continue;
      const kustomization = this.parse(file);
      if (!kustomization) continue;
      this.byFile.set(file, kustomization);
      if (kustomization.isBroken) this.broken.set(kustomization.directory, kustomization);
      for (const used of kustomization.uses) {
        append(this.users, used, kustomization);
        if (isKustomizationName(used)) queue.push(used);
      }
    }
  }

  private parse(file: string): Kustomization | undefined {
    const [document] = this.tree.documentsOf(file);
    const value = document?.value ?? {};
    if (isJsonObject(value) && !isForKustomize(value)) return undefined;
    const directory = posix.dirname(file);
    return {
      isComponent: isJsonObject(value) && value.kind === 'Component',
      directory,
      file,
      uses: this.filesUsedBy(value, directory),
      isBroken: document !== undefined && !isJsonObject(document.value),
    };
  }

  private filesUsedBy(kustomization: Json, directory: string): string[] {
    const boundary = this.tree.boundaryOf(directory);
    const filesAt = (references: readonly Pick<PathReference, 'written'>[]): string[] =>
      references.flatMap(({ written }) => this.fileAt(resolve(this.tree.pathOf(directory), written), boundary) ?? []);
    const own = pathReferencesIn(kustomization);
    const plugins = own.filter(({ use }) => use === 'plugin');
    const configurations = [
      ...filesAt(plugins).flatMap((file) => this.tree.documentsOf(file)),
      ...plugins.flatMap(({ written }) => readDocuments('', written)),
    ];
    const charts = (chartEntriesIn(objectOrEmpty(kustomization)) ?? []).map((entry) => ({
      written: `${entry.directory}/Chart.yaml`,
    }));
    return filesAt([...own, ...charts, ...configurations.flatMap(({ value }) => referencesInPlugin(value ?? null))]);
  }

  private fileAt(path: string, boundary: string): string | undefined {
    const real = this.tree.resolveWithin(path, boundary);
    if (real === undefined) return undefined;
    return this.tree.typeOf(real) === 'file' ? this.tree.nameOf(real) : this.fileIn(real);
  }

  private fileIn(directory: string): string | undefined {
    const [name] = kustomizationsIn(directory, this.tree);
    return name === undefined ? undefined : this.tree.nameOf(join(directory, name));
  }
}
