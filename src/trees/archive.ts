import { join } from 'node:path';
import { MemoryStorage, type StoredLeaf } from './memory.ts';
import type { MountedFiles } from './mounts.ts';
import { unlessFailed } from './storage.ts';

const DEEPEST = 40;

/** Limits what an archive may unpack to. `spend` is called for the whole and for each member, and throws past a limit. */
interface UnpackingBudget {
  readonly bytesLeft: number;
  spend(bytes: number): void;
}

export interface ArchiveFault {
  /** A clause whose subject is the archive. */
  readonly why: string;
  /** It is whole and within the limits, and Helm and Flux would refuse it too. */
  readonly isMalformed?: boolean;
}

/** The regular files of a tar archive. With `isWrapped` it is a chart: gzipped, and in a directory that is dropped. */
export async function filesInArchive(
  bytes: Buffer,
  budget: UnpackingBudget,
  { isWrapped }: { readonly isWrapped: boolean },
): Promise<MountedFiles | ArchiveFault> {
  const { gunzipSync } = await import('node:zlib');
  const isPlain = !isWrapped && bytes.toString('latin1', 257, 262) === 'ustar' && bytes.length <= budget.bytesLeft;
  const tar = isPlain ? bytes : unlessFailed(() => gunzipSync(bytes, { maxOutputLength: budget.bytesLeft }));
  if (!tar) return { why: 'is not a gzip archive, or is too large' };
  budget.spend(tar.length);
  const files = new Map<string, StoredLeaf>();
  const layout = new MemoryStorage();
  for await (const member of membersOf(tar)) {
    if (!member) return { why: 'is not a whole tar archive' };
    budget.spend(0);
    const { name, content } = member;
    const written = name.split(/[\\/]/).slice(isWrapped ? 1 : 0);
    const steps = written.filter((step) => step !== '' && step !== '.');
    if (!content || steps.length === 0) continue;
    if (steps.includes('..')) return { why: 'holds a path that leads out of it', isMalformed: true };
    if (steps.length > DEEPEST) return { why: 'is nested too deeply' };
    const leaf: StoredLeaf = { type: 'file', read: () => content };
    if (!layout.add(join(...steps), leaf))
      return { why: 'holds a path that is both a file and a directory', isMalformed: true };
    files.set(steps.join('/'), leaf);
  }
  return files;
}

/** Only a regular file has content. The last item is undefined if the archive is damaged. */
async function* membersOf(tar: Buffer): AsyncGenerator<{ name: string; content?: Buffer } | undefined> {
  const entries = (await import('tar-stream')).default.extract();
  entries.end(tar);
  try {
    for await (const entry of entries) {
      const { name, type } = entry.header;
      const chunks: Buffer[] = [];
      // The library waits for ever for the content of a directory that claims to have some.
      if (type !== 'directory') for await (const chunk of entry) chunks.push(chunk as Buffer);
      // One chunk is a view of the archive, which saves a copy.
      const content = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
      yield { name, content: type === 'file' ? content : undefined };
    }
  } catch {
    yield undefined;
  }
}
