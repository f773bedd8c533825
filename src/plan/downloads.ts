import { posix } from 'node:path';
import { fetchFinding, MISSING_VERSION, NOT_FETCHED, type RemoteSource } from '../fetch/source.ts';
import { shownSource } from '../fetch/urls.ts';
import { scalarText } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { mayHoldPlaceholder } from '../model/placeholder.ts';
import type { RemoteInput } from '../model/remote.ts';
import { quote } from '../model/wording.ts';
import type { DeployingObject } from './deploying-object.ts';
import type { RepositoryView } from './repository.ts';
import { notFollowed, notReproducible, Refusal, type SpecField, writtenSite } from './spec-field.ts';

/** A source, and the fields that name it. */
export interface SourceRequest {
  readonly source: RemoteSource;
  readonly url: SpecField;
  /** The version, tag or revision. It need not be written. */
  readonly version: SpecField;
  /** The cluster reads it with credentials, so a server that denies having it may be hiding it. */
  readonly isPrivate?: boolean;
}

/** The files that a source gives, in this repository or downloaded. */
export interface SourceFiles {
  readonly repository: RepositoryView;
  readonly remotes?: readonly RemoteInput[];
}

/** Throws a `Refusal` on the field that the user must look at. */
export async function download(request: SourceRequest, by: DeployingObject): Promise<SourceFiles> {
  const { source, url, version } = request;
  const { fetcher, programs, offline } = by.repository.context;
  const address = quote(shownSource(source.url));
  const what = source.type === 'chart' ? `the chart ${quote(source.name)} of ${address}` : address;
  if (Object.values(source).some((part) => mayHoldPlaceholder(String(part)))) {
    const at = mayHoldPlaceholder(source.url) ? url : version.orParent;
    throw notReproducible(at, `the address or version of ${what} holds a placeholder`);
  }
  // A repository that has no chart of its own need not have helm.
  if (source.type === 'chart' && !programs.find('helm')) throw withoutProgram('helm', version.orParent);
  const opened = await fetcher.open(source);
  if ('path' in opened) {
    const remotes = [{ path: opened.path, askedBy: writtenSite(version.orParent) }];
    return { repository: by.repository.rootedAt(opened.path), remotes };
  }
  const unpublished = opened.fault === 'version' && ownChartFor(source, by.repository);
  if (unpublished) return { repository: by.repository.rootedAt(unpublished) };
  const failure = request.isPrivate && opened.fault === 'address' ? { ...opened, fault: undefined } : opened;
  const at = failure.fault === 'address' || failure.refused ? url : version.orParent;
  const finding = fetchFinding(what, failure, at);
  // Whoever sets `offline` expects this, and needs no warning for each release.
  const kind = offline && finding.outage ? ({ ...finding, severity: 'notice' } as const) : finding;
  const refusal = new Refusal(at, finding.message, kind, finding.outage ? 'remote' : 'unreadable');
  throw Object.assign(refusal, { isProved: true });
}

export function withoutProgram(program: string, at: SpecField): Refusal {
  return notFollowed(at, `${program} is not on PATH`, `Install ${program} before the gate runs.`, 'remote');
}

/** A change may raise a chart's version and deploy that version, which is published only after the merge. */
function ownChartFor(source: RemoteSource, { context, tree }: RepositoryView): string | undefined {
  const wanted =
    source.type === 'chart'
      ? [source.name, source.version]
      : source.type === 'artifact' && [posix.basename(source.url), source.tag];
  return context.selected.units.find(({ type, file }) => {
    const metadata = (wanted && type === 'helm' && tree.documentsOf(file)[0]?.value) || null;
    return wanted && ['name', 'version'].every((key, index) => scalarText(valueAt(metadata, [key])) === wanted[index]);
  })?.directory;
}

/** The directory of the chart in an artifact. Helm packs it in a directory of the chart's name. */
export function chartPathIn({ root, tree }: RepositoryView): string {
  const [only, other] = tree.entriesIn(root);
  return only?.type === 'directory' && !other ? only.name : '.';
}

/**
 * This repository at a tag or a commit, which the checked-out files may differ from. They stand in where it cannot be
 * had, as a private repository cannot without credentials, or a tag that is only set after the merge.
 */
export async function ownRevision(request: SourceRequest, by: DeployingObject): Promise<SourceFiles> {
  try {
    return await download(request, by);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const [cause] = error.gap.causes;
    const why = `the checked-out files stand in for its revision, since ${error.gap.reason}`;
    const severity = cause?.rule === MISSING_VERSION ? 'warning' : 'notice';
    const kind = { rule: NOT_FETCHED, reason: 'notFound', help: '', ...cause, message: why, severity } as const;
    by.caveats.push(new Refusal(request.version.orParent, why, kind, 'remote'));
    return { repository: by.repository };
  }
}
