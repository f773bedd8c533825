import { withoutCredentials } from '../model/address-secrets.ts';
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
 * one entry for strangers, and one for each credential.
 */
export class EncryptingCache {
  private readonly directory: CacheDirectory | undefined;
  private readonly secrets = new Map<Credential | string, Buffer>();

  constructor(directory: CacheDirectory | undefined) {
    this.directory = directory;
  }

  read(key: string, credential?: Credential): Buffer | undefined {
    const entry = this.directory?.readBytes(this.keyOf(key, credential));
    const secret = entry && this.secretOf(key, credential);
    if (!entry || !secret) return entry;
    return unlessFailed(() => {
      const decipher = nodeCrypto().createDecipheriv(CIPHER, secret, entry.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(entry.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([decipher.update(entry.subarray(NONCE_BYTES + TAG_BYTES)), decipher.final()]);
    });
  }

  async write(key: string, entry: Buffer, credential?: Credential): Promise<void> {
    const secret = this.directory && this.secretOf(key, credential);
    if (!secret) return this.directory?.write(key, entry);
    // An older copy from when the source was public would be found first.
    this.forget(key);
    const nonce = nodeCrypto().randomBytes(NONCE_BYTES);
    const cipher = nodeCrypto().createCipheriv(CIPHER, secret, nonce);
    const sealed = [cipher.update(entry), cipher.final()];
    await this.directory?.write(this.keyOf(key, credential), Buffer.concat([nonce, cipher.getAuthTag(), ...sealed]));
  }

  /** Removes the entry for strangers, and that of the credential. */
  forget(key: string, credential?: Credential): void {
    this.directory?.forget(this.keyOf(key, undefined));
    if (credential) this.directory?.forget(this.keyOf(key, credential));
  }

  private keyOf(key: string, credential: Credential | undefined): string {
    const secret = this.secretOf(key, credential);
    return secret ? JSON.stringify([key, sha256(secret)]) : key;
  }

  /** A password or a query in the key's address is a credential too. scrypt makes it slow to guess one from an entry. */
  private secretOf(key: string, credential: Credential | undefined): Buffer | undefined {
    if (credential)
      return remembered(this.secrets, credential, () =>
        nodeCrypto().scryptSync(credential.secret, credential.scope.href, 32),
      );
    const bare = withoutCredentials(key);
    return bare === key ? undefined : remembered(this.secrets, key, () => nodeCrypto().scryptSync(key, bare, 32));
  }
}
