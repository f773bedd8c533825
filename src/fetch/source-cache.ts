import { CacheDirectory } from './cache-directory.ts';
import type { Credential } from './credentials.ts';
import { EncryptingCache } from './encrypting-cache.ts';
import type { GuardedHost } from './permission.ts';
import type { RemoteSource, SourceCopy } from './source.ts';

/** Changes with the layout of an entry. */
const FORMAT = 1;

/** Keeps downloads between runs. */
export class SourceCache {
  private readonly host: GuardedHost;
  private readonly entries: EncryptingCache;

  constructor(host: GuardedHost) {
    this.host = host;
    this.entries = new EncryptingCache(CacheDirectory.of('sources', host));
  }

  /** Gives only a copy that this run could have downloaded. `source` has the address that is really asked. */
  read(source: RemoteSource, url: URL, credential: Credential | undefined): SourceCopy | undefined {
    const key = entryKey(source);
    const entry = this.entries.read(key) ?? (credential && this.entries.read(key, credential));
    if (!entry) return undefined;
    const end = entry.indexOf('\n');
    // The directory checks each entry against its checksum, so this is what `write` wrote.
    const copy: SourceCopy = { ...JSON.parse(entry.toString('utf8', 0, end)), bytes: entry.subarray(end + 1) };
    return (this.host.permission?.allowsRoute(source.url, url, copy.privateServers) ?? true) ? copy : undefined;
  }

  async write(source: RemoteSource, credential: Credential | undefined, copy: SourceCopy): Promise<void> {
    if (copy.credentials === 'others' || (copy.credentials && !credential)) return;
    const { bytes, ...facts } = copy;
    const entry = Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), bytes]);
    await this.entries.write(entryKey(source), entry, copy.credentials && credential);
  }

  forget(source: RemoteSource, credential: Credential | undefined): void {
    this.entries.forget(entryKey(source), credential);
  }
}

function entryKey(source: RemoteSource): string {
  return JSON.stringify([FORMAT, sourceKey(source)]);
}

/** The same for two sources that differ only in the order of their fields, or in fields that are not set. */
export function sourceKey(source: RemoteSource): string {
  return JSON.stringify(
    Object.entries(source)
      .filter(([, value]) => value)
      .sort(),
  );
}
