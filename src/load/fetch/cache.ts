import { randomUUID } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { isJsonObject } from '../../model/json.ts';
import { sha256 } from '../digest.ts';
import type { Host } from '../host.ts';
import { uninterrupted } from '../interrupt.ts';

export interface Copy {
  readonly text: string;
  readonly etag?: string;
  readonly modified?: string;
}

/** Earlier downloads, in the user's cache directory. It only ever helps: where it cannot be used, nothing fails. */
export class Cache {
  private readonly directory: string | undefined;

  constructor({ XDG_CACHE_HOME, LOCALAPPDATA, HOME }: Host['env']) {
    const base = [XDG_CACHE_HOME, LOCALAPPDATA, HOME && join(HOME, '.cache')].find((path) => path && isAbsolute(path));
    this.directory = base && join(base, 'manifest-gate', 'schemas');
  }

  async read(url: string): Promise<Copy | undefined> {
    if (!this.directory) return undefined;
    try {
      const entry: unknown = JSON.parse(await readFile(join(this.directory, nameOf(url)), 'utf8'));
      if (!isJsonObject(entry) || typeof entry.text !== 'string') return undefined;
      return { text: entry.text, etag: headerValue(entry.etag), modified: headerValue(entry.modified) };
    } catch {
      return undefined;
    }
  }

  async write(url: string, copy: Copy): Promise<void> {
    if (!this.directory) return;
    // Another run may be reading, so the file appears whole or not at all.
    const draft = join(this.directory, randomUUID());
    const place = join(this.directory, nameOf(url));
    try {
      await mkdir(this.directory, { recursive: true, mode: 0o700 });
      // An interrupt, or the end of a run that has failed elsewhere, would otherwise leave the draft behind.
      await uninterrupted(() => {
        writeFileSync(draft, JSON.stringify(copy), { mode: 0o600 });
        renameSync(draft, place);
      });
    } catch {
      await remove(draft);
    }
  }

  async forget(url: string): Promise<void> {
    if (this.directory) await remove(join(this.directory, nameOf(url)));
  }
}

/** A hash, because the URL may hold credentials. */
function nameOf(url: string): string {
  return sha256(url);
}

function headerValue(value: unknown): string | undefined {
  return typeof value === 'string' && /^[ -~]+$/.test(value) ? value : undefined;
}

function remove(path: string): Promise<void> {
  return rm(path, { force: true }).catch(() => undefined);
}
