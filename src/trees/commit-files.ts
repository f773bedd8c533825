import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { remembered } from '../model/collections.ts';
import { STDIN } from '../model/resource.ts';
import { decodeText } from '../yaml/encoding.ts';
import { git, repositoryRoot } from './git.ts';
import type { Host } from './host.ts';
import { withForwardSlashes } from './patterns.ts';
import { realPathOf, statOf, Workspace } from './workspace.ts';

/**
 * Compares files with the checked-out commit by their bytes. `git status` would not do: it runs filters such as
 * git-crypt's, and believes `assume-unchanged`.
 */
export class CommitFiles {
  private readonly workspace: Workspace;
  private readonly root: string | undefined;
  private readonly verdicts = new Map<string, boolean>();
  private blobs: ReadonlyMap<string, string> | undefined;

  /** Where the working directory is in no repository, the commit is that of the only one that `files` are in. */
  constructor(host: Host, files: readonly string[]) {
    this.workspace = new Workspace(host);
    const rootsOf = (): (string | undefined)[] => [
      ...new Set([...new Set(files.map((file) => dirname(this.workspace.pathOf(file))))].map(repositoryRoot)),
    ];
    const own = repositoryRoot(this.workspace.pathOf('.'));
    const roots = own ? [own] : rootsOf().filter(Boolean);
    this.root = roots.length === 1 ? roots[0] : undefined;
  }

  isAsCommitted(file: string): boolean {
    return remembered(this.verdicts, file, () => {
      const blob = this.blobOf(file);
      const bytes = blob === undefined ? undefined : this.bytesOf(file);
      if (blob === undefined || bytes === undefined) return false;
      const hashOf = (content: Buffer): string =>
        createHash(blob.length === 40 ? 'sha1' : 'sha256')
          .update(`blob ${content.length}\0`)
          .update(content)
          .digest('hex');
      if (hashOf(bytes) === blob) return true;
      // A checkout may have turned LF into CRLF.
      return hashOf(Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')) === blob;
    });
  }

  /** Empty for a file that the commit lacks. */
  committedText(file: string): string {
    if (this.isAsCommitted(file)) return this.currentText(file);
    const blob = this.blobOf(file);
    return (blob && this.root && git(['cat-file', 'blob', blob], this.root, this.workspace.host)) ?? '';
  }

  currentText(file: string): string {
    return decodeText(this.bytesOf(file) ?? new Uint8Array());
  }

  private bytesOf(file: string): Buffer | undefined {
    const path = this.workspace.pathOf(file);
    try {
      return file !== STDIN && statOf(path)?.isFile() ? readFileSync(path) : undefined;
    } catch {
      return undefined;
    }
  }

  private blobOf(file: string): string | undefined {
    const path = file === STDIN ? undefined : realPathOf(this.workspace.pathOf(file));
    if (!this.root || !path) return undefined;
    this.blobs ??= listBlobs(this.root, this.workspace.host);
    return this.blobs.get(withForwardSlashes(relative(this.root, path)));
  }
}

function listBlobs(root: string, host: Host): Map<string, string> {
  const entries = (git(['ls-tree', '-r', '-z', 'HEAD'], root, host) ?? '').matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g);
  return new Map(Array.from(entries, ([, blob = '', path = '']) => [path, blob]));
}
