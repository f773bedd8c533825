import { dirname, join, relative } from 'node:path';
import { groupBy, remembered } from '../model/collections.ts';
import { isRemoteFile } from '../model/remote.ts';
import { STDIN } from '../model/resource.ts';
import { decodeText } from '../yaml/encoding.ts';
import type { GitTreeEntry } from './base/snapshot.ts';
import { blobIdsOf, git, treeEntriesIn } from './git.ts';
import type { Host } from './host.ts';
import { withForwardSlashes } from './patterns.ts';
import type { FileTree } from './tree.ts';

/** No chart or manifest holds a larger file. */
const LARGEST_INPUT = 128 * 2 ** 20;
/** More might not fit on a command line, so the whole commit is searched instead. */
const MOST_PATHSPECS = 100;
export const SOPS_VALUE = 'ENC[AES256_GCM,';

/**
 * Compares files with the checked-out commit by their bytes. `git status` would not do: it runs filters such as
 * git-crypt's, and believes `assume-unchanged`.
 */
export class CommitFiles {
  private readonly tree: FileTree;
  private readonly host: Host;
  private readonly root: string | undefined;
  private readonly revisions: readonly string[];
  private readonly verdicts = new Map<string, boolean>();
  private listed: { readonly head: ReadonlyMap<string, string>; readonly all: readonly GitTreeEntry[] } | undefined;
  private ids: ReadonlySet<string> | undefined;

  /** Where the working directory is in no repository, the commit is that of the only one that `files` are in. */
  constructor(tree: FileTree, host: Host, { files = [], base }: { files?: readonly string[]; base?: string }) {
    this.tree = tree;
    this.host = host;
    this.revisions = base ? ['HEAD', base] : ['HEAD'];
    const directories = tree.repositoryOf('.') ? ['.'] : [...new Set(files.map((file) => dirname(file)))];
    const roots = [...new Set(directories.flatMap((directory) => tree.repositoryOf(directory) ?? []))];
    this.root = roots.length === 1 ? roots[0] : undefined;
  }

  /** Whether the commit or the base holds these bytes, under any name. */
  has(bytes: Buffer): boolean {
    this.ids ??= new Set(this.list().all.map(({ id }) => id));
    const [sample = ''] = this.ids;
    return blobIdsOf(bytes, sample).some((id) => this.ids?.has(id));
  }

  /** A download that anyone can have counts as committed, since it holds no secret either. */
  isAsCommitted(file: string): boolean {
    if (this.tree.mounts.isPublic(this.tree.pathOf(file))) return true;
    return remembered(this.verdicts, file, () => {
      const blob = this.blobOf(file);
      const bytes = blob && this.bytesOf(file);
      return !!bytes && blobIdsOf(bytes, blob).includes(blob);
    });
  }

  /** Empty for a file that the commit lacks. */
  committedText(file: string): string {
    if (this.isAsCommitted(file)) return this.currentText(file);
    const blob = this.blobOf(file);
    return (blob && this.root && git(['cat-file', 'blob', blob], this.root, this.host)) ?? '';
  }

  currentText(file: string): string {
    return decodeText(this.bytesOf(file) ?? new Uint8Array());
  }

  private bytesOf(file: string): Buffer | undefined {
    const bytes = file !== STDIN && this.tree.typeOf(file) === 'file' && this.tree.readBytes(file, LARGEST_INPUT);
    return Buffer.isBuffer(bytes) ? bytes : undefined;
  }

  private blobOf(file: string): string | undefined {
    const path = file === STDIN ? undefined : this.tree.realPathOf(file);
    return this.root && path && this.list().head.get(withForwardSlashes(relative(this.root, path)));
  }

  private list(): NonNullable<CommitFiles['listed']> {
    if (this.listed) return this.listed;
    const [head = [], base = []] = this.revisions.map((commit) =>
      treeEntriesIn((this.root && git(['ls-tree', '-r', '-z', commit], this.root, this.host)) ?? ''),
    );
    this.listed = { head: new Map(head.map(({ path, id }) => [path, id])), all: [...head, ...base] };
    return this.listed;
  }
}

/** The files that SOPS encrypted in their repository's checked-out commit, and that are plain text now. */
export function decryptedAmong(files: readonly string[], tree: FileTree, host: Host): Set<string> {
  const directories = [
    ...groupBy(
      files.filter((file) => !isRemoteFile(file)),
      (file) => dirname(file),
    ),
  ];
  const repositories = groupBy(directories, ([directory]) => tree.repositoryOf(directory));
  const encrypted = [...repositories].flatMap(([root, members]) => {
    if (root === undefined) return [];
    const paths = members.flatMap(([, inner]) => inner.map((file) => relative(root, tree.pathOf(file))));
    const pathspecs = paths.length > MOST_PATHSPECS ? [] : paths.map(withForwardSlashes);
    const grep = ['--literal-pathspecs', 'grep', '--no-color', '-lzF', SOPS_VALUE, 'HEAD', '--', ...pathspecs];
    const found = git(grep, root, host)?.match(/(?<=HEAD:)[^\0]+/g) ?? [];
    return found.map((path) => tree.nameOf(join(root, path)));
  });
  return new Set(encrypted.filter((file) => !tree.peek(file)?.includes(SOPS_VALUE)));
}
