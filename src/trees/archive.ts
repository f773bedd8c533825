import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { MemoryStorage } from './memory.ts';
import { unlessFailed } from './storage.ts';
import { FileTree } from './tree.ts';

const DEEPEST = 40;

/** Limits what an archive may unpack to. `spend` is called for the whole and for each member, and throws past a limit. */
interface UnpackingBudget {
  readonly bytesLeft: number;
  spend(bytes: number): void;
}

/**
 * The regular files of a gzipped tar archive, as a tree at `root`, or a clause that says why there is none. The
 * directory that wraps the members is dropped.
 */
export async function openArchive(bytes: Buffer, root: string, budget: UnpackingBudget): Promise<FileTree | string> {
  const tar = unlessFailed(() => gunzipSync(bytes, { maxOutputLength: budget.bytesLeft }));
  if (!tar) return 'is not a gzip archive, or is too large';
  budget.spend(tar.length);
  const storage = new MemoryStorage();
  storage.add(root);
  for await (const member of membersOf(tar)) {
    if (!member) return 'is not a whole tar archive';
    budget.spend(0);
    const { name, content } = member;
    const steps = name.split(/[\\/]/).slice(1);
    if (!content || steps.length === 0) continue;
    if (steps.includes('..')) return 'holds a path that leads out of it';
    if (steps.length > DEEPEST) return 'is nested too deeply';
    if (!storage.add(join(root, ...steps), { type: 'file', read: () => content }))
      return 'holds a path that is both a file and a directory';
  }
  return new FileTree(storage, root);
}

/** Only a regular file has content. The last item is undefined if the archive is damaged. */
async function* membersOf(tar: Buffer): AsyncGenerator<{ name: string; content?: Buffer } | undefined> {
  const entries = (await import('tar-stream')).default.extract();
  entries.end(tar);
  try {
    for await (const entry of entries) {
      const { name, type } = entry.header;
      // The library waits for ever for the content of a directory that claims to have some.
      const content = type === 'directory' ? undefined : await buffer(entry);
      yield { name, content: type === 'file' ? content : undefined };
    }
  } catch {
    yield undefined;
  }
}
