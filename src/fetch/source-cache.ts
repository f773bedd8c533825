import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto';
import { remembered } from '../model/collections.ts';
import { sha256 } from '../trees/paths.ts';
import { unlessFailed } from '../trees/storage.ts';
import { CacheDirectory } from './cache-directory.ts';
import type { Credential } from './credentials.ts';
import type { GuardedHost } from './permission.ts';
import type { RemoteSource, SourceCopy } from './source.ts';

/** Changes with the layout of an entry. */
const FORMAT = 1;
const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/**
 * Keeps downloads between runs. A workflow may hand the cache to pull requests from forks, so what took a credential is
 * encrypted with it.
 */
export class SourceCache {
  private readonly host: GuardedHost;
  private readonly directory: CacheDirectory | undefined;
  private readonly secrets = new Map<Credential, Buffer>();

  constructor(host: GuardedHost) {
    this.host = host;
    this.directory = CacheDirectory.of('sources', host);
  }

  /** Gives only a copy that this run could have downloaded. `source` has the address that is really asked. */
  read(source: RemoteSource, url: URL, credential: Credential | undefined): SourceCopy | undefined {
    const entry = this.directory?.readBytes(this.keyOf(source)) ?? (credential && this.decrypted(source, credential));
    if (!entry) return undefined;
    const end = entry.indexOf('\n');
    // The directory checks each entry against its checksum, so this is what `write` wrote.
    const copy: SourceCopy = { ...JSON.parse(entry.toString('utf8', 0, end)), bytes: entry.subarray(end + 1) };
    return (this.host.permission?.allowsRoute(source.url, url, copy.privateServers) ?? true) ? copy : undefined;
  }

  async write(source: RemoteSource, credential: Credential | undefined, copy: SourceCopy): Promise<void> {
    if (!this.directory || copy.credentials === 'others') return;
    const { bytes, ...facts } = copy;
    const entry = Buffer.concat([Buffer.from(`${JSON.stringify(facts)}\n`), bytes]);
    if (!copy.credentials) return this.directory.write(this.keyOf(source), entry);
    if (!credential) return;
    // An older copy from when the source was public would be found first.
    this.directory.forget(this.keyOf(source));
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.secretOf(credential), nonce);
    const sealed = [cipher.update(entry), cipher.final()];
    await this.directory.write(this.keyOf(source, credential), Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]));
  }

  forget(source: RemoteSource, credential: Credential | undefined): void {
    this.directory?.forget(this.keyOf(source));
    if (credential) this.directory?.forget(this.keyOf(source, credential));
  }

  private decrypted(source: RemoteSource, credential: Credential): Buffer | undefined {
    const entry = this.directory?.readBytes(this.keyOf(source, credential));
    if (!entry) return undefined;
    return unlessFailed(() => {
      const decipher = createDecipheriv(CIPHER, this.secretOf(credential), entry.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(entry.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(entry.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    });
  }

  private keyOf(source: RemoteSource, credential?: Credential): string {
    return JSON.stringify([FORMAT, sourceKey(source), credential && sha256(this.secretOf(credential))]);
  }

  /** scrypt makes it slow to guess a password from an entry. */
  private secretOf(credential: Credential): Buffer {
    return remembered(this.secrets, credential, ({ secret, scope }) => scryptSync(secret, scope.href, 32));
  }
}

/** The same for two sources that differ only in the order of their fields, or in fields that are not set. */
export function sourceKey(source: RemoteSource): string {
  return JSON.stringify(
    Object.entries(source)
      .filter(([, value]) => value)
      .sort(),
  );
}
