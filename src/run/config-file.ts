import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { LineIndex } from '../locate/lines.ts';
import { isFieldSite } from '../model/finding.ts';
import type { Location } from '../model/outcome.ts';
import type { Span } from '../model/resource.ts';
import { UsageError } from '../model/usage-error.ts';
import { decodeText } from '../yaml/encoding.ts';
import { positionsIn } from '../yaml/positions.ts';
import { readDocuments } from '../yaml/read.ts';
import { Rebaser } from './config-paths.ts';
import { Setting, type SettingSource } from './options-setting.ts';

/** Looked for in the working directory, in this order. */
export const CONFIG_FILES = ['.manifest-gate.yaml', '.manifest-gate.yml'] as const;

export interface ConfigFile {
  readonly file: string;
  /** Absent where it is empty. */
  readonly config?: Setting;
}

/** The named file, or the default one. `elsewhere` leads to its copy in another tree, which need not have one. */
export async function readConfigFile(
  named: string | undefined,
  cwd: string,
  elsewhere?: (file: string) => string,
): Promise<ConfigFile | undefined> {
  for (const file of named === undefined ? CONFIG_FILES : [named]) {
    const path = resolve(cwd, file);
    const bytes = await readIfPresent(elsewhere?.(file) ?? path, file);
    if (bytes) return { file, config: parseConfig(file, decodeText(bytes), new Rebaser(dirname(path), cwd)) };
  }
  if (named !== undefined && !elsewhere) throw new UsageError(`the config file ${named} does not exist`);
  return undefined;
}

async function readIfPresent(path: string, file: string): Promise<Uint8Array | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    throw new UsageError(`cannot read the config file ${file}: ${code === 'EISDIR' ? 'it is a directory' : message}`);
  }
}

function parseConfig(file: string, text: string, rebaser: Rebaser): Setting | undefined {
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
    rebaser,
  };
  return new Setting(document.value ?? null, source);
}
