import { remembered } from '../model/collections.ts';
import type { Mounts } from '../trees/mounts.ts';
import { sha256 } from '../trees/paths.ts';
import type { FetchFailure } from './connection.ts';
import { credentialFor } from './credentials.ts';
import { type Mirrors, mirrored } from './mirrors.ts';
import type { SourceNetwork } from './network.ts';
import type { GuardedHost } from './permission.ts';
import type { FetchSettings, MountedSource, RemoteSource, SourceCopy } from './source.ts';
import { SourceCache, sourceKey } from './source-cache.ts';
import { mountContent } from './unpack.ts';
import { gitAddress, placeOf, shownSource, urlOfSource } from './urls.ts';
import { isPinnedFile } from './versions.ts';

type Opened = Promise<MountedSource | FetchFailure>;

const SCHEMES = { chart: /^(?:https?|oci):/i, artifact: /^(?:https?|oci):/i, git: /^https?:/i, file: /^https?:/i };
const NOT_CACHED: FetchFailure = {
  cause: 'offline forbids its download, and the cache has no copy',
  help: 'Run once without offline, and keep the cache.',
};

/** Downloads sources and mounts them, each once in a run. The base and the change share it. */
export class Fetcher {
  private readonly host: GuardedHost;
  private readonly mounts: Mounts;
  private readonly settings: FetchSettings;
  private readonly opened = new Map<string, Opened>();
  private readonly mounted = new Map<string, Opened>();
  private cache: SourceCache | undefined;
  private network: Promise<SourceNetwork> | undefined;

  constructor(host: GuardedHost, mounts: Mounts, settings: FetchSettings) {
    this.host = host;
    this.mounts = mounts;
    this.settings = settings;
  }

  open(written: RemoteSource): Opened {
    const source = withPlainAddress(written);
    return remembered(this.opened, sourceKey(source), () => this.obtain(source));
  }

  private async obtain(source: RemoteSource): Opened {
    const asked = throughMirror(source, this.settings.mirrors);
    const url = SCHEMES[asked.type].test(asked.url) ? urlOfAsked(asked) : undefined;
    if (!url) return { cause: `"${shownSource(asked.url)}" is not an address that the gate can ask`, fault: 'address' };
    const credential = credentialFor(url, this.settings.credentials ?? []);
    this.cache ??= new SourceCache(this.host);
    const kept = this.cache.read(asked, url, credential);
    // A mirror's address does not show where the ref stands in it.
    const isPinned = source.type === 'file' ? isPinnedFile(source.url) : kept?.isPinned;
    if (kept && (isPinned || this.settings.offline)) return this.mount(source, kept);
    if (this.settings.offline) return NOT_CACHED;

    this.host.showProgress?.(`Downloading from ${url.host}`);
    this.network ??= import('./network.ts').then(({ SourceNetwork }) => new SourceNetwork(this.host, this.settings));
    const copy = await (await this.network).download(asked, url, kept);
    if ('cause' in copy) {
      const isOutdated = copy.fault !== undefined || (kept !== undefined && hasMovedOn(kept, copy));
      if (isOutdated) this.cache.forget(asked, credential);
      const isOutage = (copy.isTransient || copy.isUnreachable) && !copy.refused && !copy.isTooLarge;
      return kept && isOutage && !isOutdated ? this.mount(source, kept) : copy;
    }
    const mounted = await this.mount(source, copy);
    const isNew = copy.bytes !== kept?.bytes || copy.version !== kept.version;
    if (isNew && 'path' in mounted) await this.cache.write(asked, credential, copy);
    return mounted;
  }

  private async mount(source: RemoteSource, copy: SourceCopy): Opened {
    // A query is never shown, so the content tells two files apart that differ only in theirs.
    const label = labelOf(
      source,
      copy.version ?? (source.url.includes('?') ? sha256(copy.bytes).slice(0, 8) : undefined),
    );
    // A password or a query in the address is a credential too.
    const isPublic = !copy.credentials && shownSource(source.url) === source.url;
    // A chart in a registry is an artifact as well, so the two are laid out alike.
    const layout = source.type === 'chart' && /^oci:/i.test(source.url) ? 'artifact' : source.type;
    const key = JSON.stringify([label, layout, isPublic, copy.entries ? copy.id : sha256(copy.bytes)]);
    const top = await remembered(this.mounted, key, () => mountContent(copy, layout, this.mounts, { label, isPublic }));
    if (source.type !== 'chart' || 'cause' in top) return top;
    const path = this.mounts.directoryWith('Chart.yaml', top.path);
    return path ? { path } : { cause: 'its archive holds no Chart.yaml', fault: 'content' };
  }
}

function hasMovedOn(kept: SourceCopy, { chosen = {} }: FetchFailure): boolean {
  const { version = kept.version, id = kept.id } = chosen;
  return version !== kept.version || id !== kept.id;
}

function withPlainAddress(source: RemoteSource): RemoteSource {
  if (source.type === 'file') return source;
  const url = source.type === 'git' ? gitAddress(source.url.trim()) : source.url.trim();
  return { ...source, url: url.includes('?') ? url : url.replace(/\/+$/, '') };
}

/** A registry's mirror may be written as http or https, and may stand in for a single chart. */
function throughMirror(source: RemoteSource, mirrors: Mirrors | undefined): RemoteSource {
  const isInRegistry = /^oci:/i.test(source.url) && (source.type === 'chart' || source.type === 'artifact');
  if (!isInRegistry) return { ...source, url: mirrored(source.url, mirrors) };
  const whole = source.type === 'chart' ? `${source.url}/${source.name}` : source.url;
  const address = mirrored(whole, mirrors);
  if (address === whole) return source;
  const [url, isInsecure] = [address.replace(/^https?:/i, 'oci:'), /^http:/i.test(address)];
  if (source.type === 'artifact') return { ...source, url, isInsecure };
  const cut = url.lastIndexOf('/');
  return { ...source, url: url.slice(0, cut), name: url.slice(cut + 1), isInsecure };
}

/** For a registry, this is the repository's address without the API's `/v2`. */
function urlOfAsked(source: RemoteSource): URL | undefined {
  const isChartInRegistry = source.type === 'chart' && /^oci:/i.test(source.url);
  return urlOfSource(isChartInRegistry ? `${source.url}/${source.name}` : source.url);
}

function labelOf(source: RemoteSource, version: string | undefined): string {
  const address = placeOf(source.url);
  const path = source.type === 'chart' ? `${address}/${source.name}` : address;
  const name = source.type === 'git' ? path.replace(/\.git$/, '') : path;
  return version === undefined ? name : `${name}@${version.replaceAll('/', '_')}`;
}
