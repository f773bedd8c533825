import type { Finding, Site } from '../model/finding.ts';
import type { FetchRules } from './client.ts';
import type { FetchFailure } from './connection.ts';
import type { Credential } from './credentials.ts';
import type { Mirrors } from './mirrors.ts';

interface VersionedSource {
  /** Argo CD's ranges take every tag that reads as a version, such as `v1.2`. Helm's and Flux's take fewer. */
  readonly isForArgoCd?: boolean;
}

/** A chart in a Helm repository, or in a registry if `url` starts with `oci://`. */
export interface ChartSource extends VersionedSource {
  readonly type: 'chart';
  readonly url: string;
  readonly name: string;
  /** A version or a range. */
  readonly version: string;
  /** The registry has no TLS. */
  readonly isInsecure?: boolean;
}

/** One layer of an OCI artifact. Of `digest`, `range` and `tag` the first counts, and without any the tag is `latest`. */
export interface ArtifactSource extends VersionedSource {
  readonly type: 'artifact';
  readonly url: string;
  readonly digest?: string;
  readonly range?: string;
  /** A pattern for the tags that `range` chooses among. */
  readonly tagFilter?: string;
  readonly tag?: string;
  /** Without it, the first layer is taken. */
  readonly mediaType?: string;
  readonly isInsecure?: boolean;
}

/** A commit of a git repository. Of the five ways to name it the first counts, and without any it is `HEAD`. */
export interface GitSource extends VersionedSource {
  readonly type: 'git';
  readonly url: string;
  readonly commit?: string;
  /** Whatever git takes: a commit, a tag, a branch or a full name. A range stands for the newest tag in it. */
  readonly revision?: string;
  /** What stands before the version in a tag, where `revision` is a version or a range. */
  readonly tagPrefix?: string;
  readonly range?: string;
  readonly tag?: string;
  readonly branch?: string;
}

export interface FileSource {
  readonly type: 'file';
  readonly url: string;
}

/** Where files come from that are not in the repository. */
export type RemoteSource = ChartSource | ArtifactSource | GitSource | FileSource;

export interface FetchSettings {
  readonly offline?: boolean;
  readonly mirrors?: Mirrors;
  readonly credentials?: readonly Credential[];
  /** Other limits than the usual ones. */
  readonly fetchRules?: Partial<FetchRules>;
  /** The newest of these versions that is in the range. */
  newestIn(range: string, versions: readonly string[]): Promise<string | FetchFailure>;
}

export interface MountedSource {
  /** Its name in the tree: the file, the directory of a chart's `Chart.yaml`, or the top of an artifact or a commit. */
  readonly path: string;
}

/** A file, link or submodule of a commit. Without a `start`, its content was left out for its size. */
export interface CommitEntry {
  readonly path: string;
  readonly mode: string;
  readonly start?: number;
  readonly size: number;
}

/** What a server gave for a source. */
export interface SourceContent {
  /** The version, tag, branch or commit that the source stands for. A file has none. */
  readonly version?: string;
  /** The source stands for the same content for good. For a file, its address tells that. */
  readonly isPinned?: boolean;
  /** The digest or the commit by which the server knows the content. */
  readonly id?: string;
  /** An archive, a file, or the contents of `entries`. */
  readonly bytes: Buffer;
  readonly entries?: readonly CommitEntry[];
}

/** Content, with what it took to get it. */
export interface SourceCopy extends SourceContent {
  /** The origins on private networks that were contacted. */
  readonly privateServers: readonly string[];
  /** Which of the workflow's credentials it took: only those for its own address, or others too. */
  readonly credentials?: 'own' | 'others';
}

export const MISSING_VERSION = 'render/missing-version';
export const NOT_FETCHED = 'gate/not-fetched';

/** Why a download gave nothing, for the line that asks for it. `what` is a phrase such as `the chart "web"`. */
export function fetchFinding(what: string, failure: FetchFailure, at: Site): Finding {
  const { cause, fault, isTransient, refused } = failure;
  const message = `${what} could not be downloaded: ${cause}`;
  if (fault === 'version' || fault === 'content') {
    const help =
      fault === 'version' ? (failure.help ?? 'Name one that it has.') : 'Correct the address or the version.';
    return { rule: MISSING_VERSION, reason: fault === 'version' ? 'notFound' : 'invalid', message, help, at };
  }
  const unchecked = { rule: NOT_FETCHED, reason: 'notFound', message, at } as const;
  if (refused) return { ...unchecked, help: 'It is downloaded once the base names it.' };
  if (fault === 'address') return { ...unchecked, help: 'Correct the address. If it is private, set credentials.' };
  const help = failure.help ?? 'Let the runner reach it, or name a copy of it under mirrors.';
  return { ...unchecked, help, outage: isTransient ? 'transient' : 'lasting' };
}
