import type { TextSite } from '../../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../../model/json.ts';
import { append, remembered } from '../../../model/maps.ts';
import { type Path, valueAt } from '../../../model/path.ts';
import { decodeText } from '../../../yaml/encoding.ts';
import { positionsIn } from '../../../yaml/positions.ts';
import { readDocuments, type YamlDocument } from '../../../yaml/read.ts';
import type { ChartFile } from './chart-file.ts';

export interface Dependency {
  readonly name: string;
  readonly alias: string;
  readonly version: string;
  readonly repository: string;
  /** The file that lists it, and its place in that list. */
  readonly file: ChartFile;
  readonly index: number;
}

const documents = new WeakMap<ChartFile, YamlDocument[]>();
const positions = new WeakMap<ChartFile, ReturnType<typeof positionsIn>>();

export function documentsIn(file: ChartFile): YamlDocument[] {
  return remembered(documents, file, () => readDocuments(file.origin, decodeText(file.bytes)));
}

export function valueIn(file: ChartFile | undefined, path: Path): Json | undefined {
  return file && valueAt(documentsIn(file)[0]?.value ?? null, path);
}

/** The key of a path, or of as much of it as is written. */
export function siteIn(file: ChartFile, path: Path): TextSite {
  const [document] = documentsIn(file);
  if (!document || file.isPacked) return { file: file.origin };
  const { key, value } = remembered(positions, file, () => positionsIn(decodeText(file.bytes), document.span))(path);
  return { file: file.origin, span: key ?? value };
}

/** A chart's files, by their paths and by the names that Helm prints for them. */
export class ChartTree {
  readonly files: readonly ChartFile[];
  readonly subcharts: readonly ChartTree[];
  private readonly byPath = new Map<string, ChartFile>();

  constructor(files: readonly ChartFile[], prefix: string = '') {
    this.files = files;
    const below = new Map<string, ChartFile[]>();
    for (const file of files) {
      const path = file.path.slice(prefix.length);
      const directory = /^charts\/[^/_.][^/]*\//.exec(path)?.[0];
      if (directory === undefined) this.byPath.set(path, file);
      else append(below, directory, file);
    }
    this.subcharts = [...below].map(([directory, members]) => new ChartTree(members, prefix + directory));
  }

  at(path: string): ChartFile | undefined {
    return this.byPath.get(path);
  }

  metadata(key: string): string {
    return textOf(valueIn(this.at('Chart.yaml'), [key]));
  }

  /** Charts of `apiVersion: v1` list them in a file of their own. A lock file has the same form. */
  dependencies(extension: 'yaml' | 'lock' = 'yaml'): Dependency[] {
    const file = this.at(`requirements.${extension}`) ?? this.at(`Chart.${extension}`);
    const list = valueIn(file, ['dependencies']);
    if (!file || !isJsonArray(list)) return [];
    return list.flatMap((item, index) => (isJsonObject(item) && item.name ? dependencyOf(item, file, index) : []));
  }

  /** Helm calls a subchart by its alias or its name, whatever its directory is called. */
  subchart(called: string): ChartTree | undefined {
    const listed = this.dependencies().find(({ alias, name }) => (alias || name) === called);
    const named = this.subcharts.filter((chart) => chart.metadata('name') === (listed?.name ?? called));
    return named.find((chart) => chart.metadata('version') === listed?.version) ?? named[0];
  }

  /** The file that Helm calls `web/charts/db/templates/a.yaml`. Early releases of Helm 3 print a CRD's without `web/`. */
  printedAs(name: string): ChartFile | undefined {
    const own = `${this.metadata('name')}/`;
    return this.resolve(name.startsWith(own) ? name.slice(own.length) : name);
  }

  private resolve(path: string): ChartFile | undefined {
    const [, called, rest] = /^charts\/([^/]+)\/(.*)/.exec(path) ?? [];
    return called && rest ? this.subchart(called)?.resolve(rest) : this.at(path);
  }
}

function dependencyOf({ name, alias, version, repository }: JsonObject, file: ChartFile, index: number): Dependency {
  return {
    name: textOf(name),
    alias: textOf(alias),
    version: textOf(version),
    repository: textOf(repository),
    file,
    index,
  };
}

function textOf(value: Json | undefined): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}
