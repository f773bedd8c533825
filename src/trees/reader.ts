import { dirname } from 'node:path';
import { STDIN } from '../model/resource.ts';
import { readDocuments, type YamlDocument } from '../yaml/read.ts';
import { type ReadFailure, readText, textWithinLimit } from './text.ts';
import { isWithinBounds, realPathOf, statOf, type Workspace } from './workspace.ts';

/** Gives the text of a file by the name that reports use. */
export class Reader {
  private readonly workspace: Workspace;
  private readonly stdin: Uint8Array;

  constructor(workspace: Workspace, stdin: Uint8Array) {
    this.workspace = workspace;
    this.stdin = stdin;
  }

  /** For a file that a search found, and so has held to the workspace's bounds. */
  read(file: string): string | ReadFailure {
    return file === STDIN ? textWithinLimit(this.stdin) : readText(this.workspace.pathOf(file));
  }

  /** For a file that only tells about others. Undefined where it cannot be read, or is a link that leads out. */
  peek(file: string): string | undefined {
    const path = this.workspace.pathOf(file);
    const real = realPathOf(path);
    if (real === undefined || !statOf(real)?.isFile()) return undefined;
    if (real !== path && !isWithinBounds(real, this.workspace.boundaryOf(dirname(path)))) return undefined;
    const text = readText(real);
    return typeof text === 'string' ? text : undefined;
  }

  documentsOf(file: string): YamlDocument[] {
    return readDocuments(file, this.peek(file) ?? '');
  }
}
