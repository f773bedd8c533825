import { dirname, resolve } from 'node:path';
import { LineIndex } from '../../locate/lines.ts';
import { isFieldSite } from '../../model/finding.ts';
import type { Location } from '../../model/outcome.ts';
import type { Span } from '../../model/resource.ts';
import { UsageError } from '../../model/usage-error.ts';
import type { Host } from '../../trees/host.ts';
import { GlobBudget } from '../../trees/patterns.ts';
import type { FileTree } from '../../trees/tree.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { readDocuments } from '../../yaml/read.ts';
import { Bounds, Rebaser, Setting, type SettingSource } from './setting.ts';

/** Looked for in the working directory, in this order. */
export const CONFIG_FILES = ['.manifest-gate.yaml', '.manifest-gate.yml'] as const;

export interface ConfigFile {
  readonly file: string;
  readonly text: string;
  /** Absent where it is empty. */
  readonly config?: Setting;
}

/** The named file, or the default one. The `tree` may be a commit, which need not have the named one. */
export function readConfigFile(named: string | undefined, host: Host, tree: FileTree): ConfigFile | undefined {
  const checkout = tree.checkout ?? tree;
  const bounds = new Bounds(checkout);
  for (const file of named === undefined ? CONFIG_FILES : [named]) {
    const path = resolve(host.cwd, file);
    const name = tree.checkout && bounds.nameWithin(file);
    if (name === undefined ? bounds.isLinkedOut(file) : tree.isLinkedOutOf(name, tree.root))
      throw new UsageError(`the config file ${file} leads outside the workspace, and was not read`);
    // A file outside the repository serves the base too.
    const text = name === undefined ? readIfPresent(path, checkout, file) : readIfPresent(name, tree, file);
    if (text === undefined) continue;
    const paths = { rebaser: new Rebaser(dirname(path), host.cwd), bounds: bounds.holds(file) ? bounds : undefined };
    return { file, text, config: parseConfig(file, text, paths) };
  }
  if (named !== undefined && !tree.checkout) throw new UsageError(`the config file ${named} does not exist`);
  return undefined;
}

function readIfPresent(path: string, tree: FileTree, file: string): string | undefined {
  if (!tree.entryAt(path)) return undefined;
  const text = tree.typeOf(path) === 'directory' ? { cause: 'it is a directory' } : tree.read(path);
  if (typeof text === 'string') return text;
  throw new UsageError(`cannot read the config file ${file}: ${text.cause}`);
}

function parseConfig(
  file: string,
  text: string,
  paths: Pick<SettingSource, 'rebaser' | 'bounds'>,
): Setting | undefined {
  const lines = new LineIndex(text);
  const prefixAt = (span: Span | undefined): string => {
    const { line, column } = lines.positionOf(span?.start ?? 0);
    return `${file}:${line}:${column}: `;
  };

  const documents = readDocuments(file, text);
  const [fault] = documents.flatMap(({ findings }) => findings);
  if (fault) throw new UsageError(prefixAt(isFieldSite(fault.at) ? undefined : fault.at.span) + fault.message);
  const [document, second] = documents;
  if (second) throw new UsageError(`${prefixAt(second.span)}a config file holds one document, and this is a second`);
  if (!document) return undefined;

  const positionOf = positionsIn(text, document.span);
  const source: SettingSource = {
    prefix: (path, part) => prefixAt(positionOf(path)[part] ?? positionOf(path).value),
    spelling: (path) => text.slice(positionOf(path).value.start, positionOf(path).value.end),
    locate(path): Location {
      const { start, end } = positionOf(path).key ?? positionOf(path).value;
      const { line, column } = lines.positionOf(start);
      const length = Math.min(end, lines.spanOf(line).end) - start;
      return { file, line, column, endColumn: column + Math.max(1, length), precision: 'exact' };
    },
    ...paths,
    budget: new GlobBudget(),
  };
  return new Setting(document.value ?? null, source);
}
