import { resolve } from 'node:path';
import { remembered } from '../model/collections.ts';
import { openArchive } from '../trees/archive.ts';
import type { StoredLeaf } from '../trees/memory.ts';
import type { Mounts } from '../trees/mounts.ts';
import type { ChartDownloader } from './charts.ts';
import type { FetchFailure } from './connection.ts';
import type { GuardedHost } from './permission.ts';
import type { MountedSource, RemoteSource } from './source.ts';
import { shownSource } from './urls.ts';

export interface FetchSettings {
  readonly offline?: boolean;
  /** The newest of these versions that is in the range. */
  newestIn(range: string, versions: readonly string[]): Promise<string | FetchFailure>;
}

/** Downloads sources and mounts them, each once in a run. The base and the change share it. */
export class Fetcher {
  private readonly host: GuardedHost;
  private readonly mounts: Mounts;
  private readonly settings: FetchSettings;
  private readonly opened = new Map<string, Promise<MountedSource | FetchFailure>>();
  private charts: Promise<ChartDownloader> | undefined;

  constructor(host: GuardedHost, mounts: Mounts, settings: FetchSettings) {
    this.host = host;
    this.mounts = mounts;
    this.settings = settings;
  }

  open(source: RemoteSource): Promise<MountedSource | FetchFailure> {
    return remembered(this.opened, JSON.stringify(source), async (): Promise<MountedSource | FetchFailure> => {
      if (this.settings.offline) return { cause: 'offline forbids its download' };
      if (source.type !== 'chart') return { cause: 'the gate does not download it' };
      this.charts ??= import('./charts.ts').then(({ ChartDownloader }) => new ChartDownloader(this.host));
      const bytes = await (await this.charts).archiveOf({ ...source, repository: source.url }, (versions) =>
        this.settings.newestIn(source.version, versions),
      );
      if (!Buffer.isBuffer(bytes)) return bytes.cause.includes('no such') ? { ...bytes, fault: 'version' } : bytes;
      const tree = await openArchive(bytes, resolve('/chart'), { bytesLeft: 100 * 2 ** 20, spend: () => undefined });
      if (typeof tree === 'string') return { cause: `its archive ${tree}`, fault: 'content' };
      const below = (directory: string): [string, StoredLeaf][] =>
        tree.entriesIn(directory).flatMap(({ name, type }): [string, StoredLeaf][] => {
          const path = `${directory}/${name}`;
          return type === 'directory'
            ? below(path)
            : [[path, { type: 'file', read: () => tree.readBytes(path) as Buffer }]];
        });
      const label = `${shownSource(source.url).replace(/^\w+:\/\//, '')}/${source.name}@${source.version}`;
      return { path: this.mounts.add(label, new Map(below('.')), { isPublic: true }) };
    });
  }
}
