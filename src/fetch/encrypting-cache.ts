import { remembered } from '../model/collections.ts';
import { nodeCrypto } from '../trees/crypto.ts';
import { sha256 } from '../trees/paths.ts';
import { unlessFailed } from '../trees/storage.ts';
import type { CacheDirectory } from './cache-directory.ts';
import type { Credential } from './credentials.ts';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

/**
 * A workflow may hand the cache to pull requests from forks, so what took a credential is encrypted with it. A key has
 * one plain entry, and one for each credential.
 */
export class EncryptingCache {
  private readonly directory: CacheDirectory | undefined;
  private readonly secrets = new Map<Credential, Buffer>();

  constructor(directory: CacheDirectory | undefined) {
    this.directory = directory;
  }

  read(key: string, credential?: Credential): Buffer | undefined {
    const entry = this.directory?.readBytes(this.keyOf(key, credential));
    if (!entry || !credential) return entry;
    return unlessFailed(() => {
      const decipher = nodeCrypto().createDecipheriv(CIPHER, this.secretOf(credential), entry.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(entry.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(entry.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    });
  }

  async write(key: string, entry: Buffer, credential?: Credential): Promise<void> {
    if (!this.directory || !credential) return this.directory?.write(key, entry);
    // An older copy from when the source was public would be found first.
    this.directory.forget(key);
    const nonce = nodeCrypto().randomBytes(NONCE_BYTES);
    const cipher = nodeCrypto().createCipheriv(CIPHER, this.secretOf(credential), nonce);
    const sealed = [cipher.update(entry), cipher.final()];
    await this.directory.write(this.keyOf(key, credential), Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]));
  }

  /** Removes the plain entry, and that of the credential. */
  forget(key: string, credential?: Credential): void {
    this.directory?.forget(key);
    if (credential) this.directory?.forget(this.keyOf(key, credential));
  }

  private keyOf(key: string, credential: Credential | undefined): string {
    return credential ? JSON.stringify([key, sha256(this.secretOf(credential))]) : key;
  }

  /** scrypt makes it slow to guess a password from an entry. */
  private secretOf(credential: Credential): Buffer {
    return remembered(this.secrets, credential, ({ secret, scope }) => nodeCrypto().scryptSync(secret, scope.href, 32));
  }
}
