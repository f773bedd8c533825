import { KUSTOMIZATION_NAMES } from '../../kube/kustomization.ts';
import { remembered } from '../../model/maps.ts';
import type { Sources } from '../../model/resource.ts';
import { resolve } from '../paths.ts';
import { documentsOfFile, type Written } from './written.ts';

/** The files that kustomizations name, each read once. */
export class Files {
  private readonly sources: Sources;
  private readonly parsed = new Map<string, readonly Written[]>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  textOf(file: string): string {
    return this.sources.get(file) ?? '';
  }

  documentsOf(file: string): readonly Written[] {
    return remembered(this.parsed, file, () => documentsOfFile(file, this.textOf(file)));
  }

  fileNamedBy(path: Written): string | undefined {
    const file = resolve(path.directory, path.text);
    return this.sources.has(file) ? file : undefined;
  }

  kustomizationNamedBy(directory: Written): string | undefined {
    const files = KUSTOMIZATION_NAMES.map((name) => resolve(directory.directory, `${directory.text}/${name}`));
    return files.find((file) => this.sources.has(file));
  }

  /** For the fields that take either a path or the YAML itself. */
  documentsNamedBy(pathOrText: Written): readonly Written[] {
    const file = this.fileNamedBy(pathOrText);
    return file === undefined ? pathOrText.inlineDocuments() : this.documentsOf(file);
  }
}
