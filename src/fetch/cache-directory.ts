import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { parseJson } from '../model/json.ts';
import { memberAt } from '../model/path.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import { repositoryRoot } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { isInside, lineage, sha256 } from '../trees/paths.ts';
import { uninterrupted } from '../trees/scratch.ts';
import { DISK, linkStatOf, unlessFailed } from '../trees/storage.ts';
import { decodeText } from '../yaml/encoding.ts';

const CAPACITIES = { schemas: 256 * 2 ** 20, renders: 256 * 2 ** 20, sources: 2 * 2 ** 30 };
/** A file takes at least this much room on a disk. */
const BLOCK = 4096;
/** An entry, or the draft of one that a killed run left behind. */
const OWN_FILE = /^[0-9a-f]{64}(?:\.[0-9a-f-]{36})?$/;

/** Texts and bytes that are kept between runs, by key. It only saves time: where it cannot be used, nothing fails. */
export class CacheDirectory {
  private readonly path: string;
  private readonly capacity: number;
  /** The bytes that may be written before the directory is measured again. */
  private room = 0;

  constructor(path: string, capacity: number = CAPACITIES.schemas) {
    this.path = path;
    this.capacity = capacity;
  }

  /** Undefined where the user has no cache directory, or where a change could commit files into it. */
  static of(
    name: keyof typeof CAPACITIES,
    { env, cwd }: Pick<Host, 'env'> & Partial<Host>,
  ): CacheDirectory | undefined {
    const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = env;
    const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, '.cache')].find((path) => path && isAbsolute(path));
    if (!base) return undefined;
    const path = join(base, 'manifest-gate', name);
    const checked = cwd && DISK.realPathOf(repositoryRoot(cwd) ?? cwd);
    // A repository at the home directory holds the user's dotfiles, and no pull request is checked out there.
    const home = HOME && DISK.realPathOf(HOME);
    const isCommittable = (place: string): boolean =>
      (!!checked && isInside(place, checked)) || ![undefined, home].includes(repositoryRoot(place));
    return lineage(path).some((step) => isCommittable(DISK.realPathOf(step) ?? step))
      ? undefined
      : new CacheDirectory(path, CAPACITIES[name]);
  }

  read(key: string): string | undefined {
    const bytes = this.readBytes(key);
    return bytes && decodeText(bytes);
  }

  readBytes(key: string): Buffer | undefined {
    const file = this.fileOf(key);
    const entry = this.isPrivate() ? unlessFailed(() => readFileSync(file)) : undefined;
    if (entry && basename(this.path) === 'schemas' && isSchemaOfFirstRelease(entry)) return entry;
    const start = (entry?.indexOf('\n') ?? 0) + 1;
    const content = entry?.subarray(start);
    if (!content || entry?.toString('latin1', 0, start) !== checksumLine(key, content)) return undefined;
    unlessFailed(() => utimesSync(file, new Date(), new Date()));
    return content;
  }

  async write(key: string, content: string | Buffer): Promise<void> {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const entry = Buffer.concat([Buffer.from(checksumLine(key, bytes)), bytes]);
    const spare = this.capacity / 8;
    if (entry.length > spare) return;
    // Another run may be reading, so the file appears whole or not at all.
    const draft = `${this.fileOf(key)}.${nodeCrypto().randomUUID()}`;
    // An interrupt would otherwise leave the draft behind.
    await uninterrupted(() => {
      try {
        mkdirSync(this.path, { recursive: true, mode: 0o700 });
        if (!this.isPrivate()) return;
        const size = Math.max(entry.length, BLOCK);
        if (size > this.room) this.room = this.capacity - this.evictDownTo(this.capacity - spare);
        this.room = Math.min(this.room, spare) - size;
        writeFileSync(draft, entry, { mode: 0o600 });
        renameSync(draft, this.fileOf(key));
      } catch {
        remove(draft);
      }
    });
  }

  forget(key: string): void {
    remove(this.fileOf(key));
  }

  /** The name is a hash, because a key may be a URL with credentials. */
  private fileOf(key: string): string {
    return join(this.path, sha256(key));
  }

  /** Whoever else can write here could forge an entry. Windows has no such owners and modes. */
  private isPrivate(): boolean {
    const stats = linkStatOf(this.path);
    if (!stats?.isDirectory()) return false;
    return !process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o077) === 0);
  }

  /** Removes the least recently used entries, and returns the size of the rest. */
  private evictDownTo(limit: number): number {
    const files = readdirSync(this.path).flatMap((name) => {
      const stats = OWN_FILE.test(name) && linkStatOf(join(this.path, name));
      return stats ? { name, size: Math.max(stats.size, BLOCK), used: stats.mtimeMs } : [];
    });
    let total = files.reduce((sum, { size }) => sum + size, 0);
    for (const { name, size } of files.sort((left, right) => left.used - right.used)) {
      if (total <= limit) break;
      remove(join(this.path, name));
      total -= size;
    }
    return total;
  }
}

/** The checksum covers the key too, so that a file under the wrong name counts as damaged. */
function checksumLine(key: string, content: Buffer): string {
  return `${nodeCrypto().createHash('sha256').update(`${key}\0`).update(content).digest('hex')}\n`;
}

/** Release 1.0 wrote its copy of a schema as bare JSON. Without that copy, an outage would leave the kind unchecked. */
function isSchemaOfFirstRelease(entry: Buffer): boolean {
  return entry.toString('latin1', 0, 1) === '{' && typeof memberAt(parseJson(entry.toString()), 'text') === 'string';
}

function remove(path: string): void {
  unlessFailed(() => rmSync(path, { force: true }));
}
