import { tmpdir } from 'node:os';
import { nearest } from '../model/spelling.ts';
import { quote } from '../model/wording.ts';
import { withScratch } from '../trees/scratch.ts';
import type { SourceAccess } from './access.ts';
import { BareClone } from './bare-clone.ts';
import { basicAuthorization, downloadChosen, failDownload } from './connection.ts';
import { basicHeader, isInScope } from './credentials.ts';
import type { GitSource, SourceContent } from './source.ts';
import { Turns } from './turns.ts';
import { placeOf, urlBelow } from './urls.ts';
import { isAnyVersion, isRange, isWholeVersion, versionsInstead } from './versions.ts';

const [TAGS, HEADS] = ['refs/tags/', 'refs/heads/'];
const COMMIT = /^[0-9a-f]{4,64}$/i;
const WHOLE_COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/i;

const clones = new Turns(6);

/** A commit's files from the git repository at `url`. Throws a `FetchError`. */
export async function commitFromServer(
  source: GitSource,
  url: URL,
  access: SourceAccess,
  kept: SourceContent | undefined,
): Promise<SourceContent> {
  const place = placeOf(url.href);
  // The gate's own client goes first. It follows the redirects, so that git need not, and tells the failures apart.
  const greeting = urlBelow(url, 'info/refs');
  greeting.search = 'service=git-upload-pack';
  const reply = await access.get(greeting, {
    headers: { 'git-protocol': 'version=2', 'user-agent': 'git/manifest-gate' },
  });
  const missing = `${url.host} has no git repository at ${url.pathname}`;
  const capabilities = access.bodyOf(reply, missing).toString('latin1', 0, 4096);
  if (!/^[0-9a-f]{4}(?:# service=git-upload-pack|version 2)/.test(capabilities))
    failDownload({ cause: missing, fault: 'address' });

  const remote = new URL(reply.url.origin + reply.url.pathname.replace(/\/info\/refs$/, ''));
  const credential = access.credentialAt(url);
  const written = remote.origin === url.origin ? basicAuthorization(url) : undefined;
  const authorization = credential && isInScope(remote, credential) ? basicHeader(credential) : written;
  const server = { remote, authorization, isSha256: capabilities.includes('object-format=sha256') };
  return clones.take(() =>
    withScratch(tmpdir(), (scratch) =>
      BareClone.use(scratch, server, access, async (clone) => {
        const found = await new Revisions(clone, place, access).find(source);
        if (found.id === kept?.id) return { ...kept, version: found.version, isPinned: found.isPinned };
        const { version, isPinned, id } = found;
        const files = found.fetch().then((commit) => clone.filesOf(commit));
        return { version, isPinned, id, ...(await downloadChosen({ id }, files)) };
      }),
    ),
  );
}

interface FoundRevision {
  readonly version: string;
  readonly isPinned: boolean;
  readonly id: string;
  /** Gives a name of the commit, once the clone has it. */
  fetch(): Promise<string>;
}

/** Finds what a source names among a repository's commits and refs. */
class Revisions {
  private readonly clone: BareClone;
  private readonly place: string;
  private readonly access: SourceAccess;
  private refs: ReadonlyMap<string, string> = new Map();

  constructor(clone: BareClone, place: string, access: SourceAccess) {
    this.clone = clone;
    this.place = place;
    this.access = access;
  }

  async find(source: GitSource): Promise<FoundRevision> {
    const { commit, revision, range, tag, branch } = source;
    const id = commit || (revision && WHOLE_COMMIT.test(revision) ? revision : undefined);
    if (id) return (COMMIT.test(id) && (await this.commit(id))) || this.lacks('commit', id, []);
    if (revision) return this.revision(revision, source);
    this.refs = await this.clone.refs(
      range || tag ? ['--tags'] : branch ? ['--heads'] : [],
      range || tag || branch ? [] : ['HEAD'],
    );
    if (range) return (await this.inRange(range, isWholeVersion)) ?? this.lacks('tag in the range', range, [TAGS]);
    if (tag) return this.ref(TAGS + tag) ?? this.lacks('tag', tag, [TAGS]);
    return branch ? (this.ref(HEADS + branch) ?? this.lacks('branch', branch, [HEADS])) : this.head();
  }

  private async revision(written: string, { tagPrefix = '', isForArgoCd }: GitSource): Promise<FoundRevision> {
    // `^{}` asks for the commit behind a tag, which is what any tag gives here.
    const name = isAnyVersion(written) ? tagPrefix + written : written.replace(/(?<=^refs\/tags\/.+)\^\{\}$/, '');
    this.refs = name === 'HEAD' ? new Map() : await this.clone.refs(['--tags', '--heads']);
    // This is git's own order.
    const known = (): FoundRevision | undefined =>
      ['', 'refs/', TAGS, HEADS].map((prefix) => this.ref(prefix + name)).find(Boolean);
    // To Argo CD a branch such as `1.x` is a range first.
    if (isRange(name) && (isForArgoCd || !known())) {
      const what = tagPrefix ? `tag with the prefix ${quote(tagPrefix)} in the range` : 'tag in the range';
      return (
        (await this.inRange(name, isAnyVersion, tagPrefix)) ?? known() ?? this.lacks(what, name, [TAGS + tagPrefix])
      );
    }
    if (!known() && /^HEAD$|^\w.*\//.test(name))
      this.refs = new Map([...this.refs, ...(await this.clone.refs([], [name]))]);
    if (name === 'HEAD') return this.head();
    const found = known() ?? (COMMIT.test(name) ? await this.commit(name) : undefined);
    return found ?? this.lacks('branch, tag or commit', name, [TAGS, HEADS]);
  }

  private head(): FoundRevision {
    return this.ref('HEAD') ?? failDownload({ cause: `${this.place} has no default branch`, fault: 'address' });
  }

  private async inRange(
    range: string,
    isVersion: (tag: string) => boolean,
    prefix: string = '',
  ): Promise<FoundRevision | undefined> {
    const version = await this.access.pick(range, this.namesBelow(TAGS + prefix).filter(isVersion));
    const found = version === undefined ? undefined : this.ref(TAGS + prefix + version);
    return found && { ...found, isPinned: false };
  }

  private ref(name: string): FoundRevision | undefined {
    const id = this.refs.get(name);
    if (id === undefined) return undefined;
    const version = name.replace(/^refs\/(?:tags|heads)\//, '');
    return {
      id,
      version,
      isPinned: name.startsWith(TAGS) && isWholeVersion(version.replace(/.*\//, '')),
      fetch: () => this.clone.fetchRef(name),
    };
  }

  private async commit(written: string): Promise<FoundRevision | undefined> {
    const version = written.toLowerCase();
    const id = await this.clone.fetchCommit(version, WHOLE_COMMIT.test(version));
    return id === undefined ? undefined : { id, version, isPinned: true, fetch: async () => id };
  }

  private namesBelow(prefix: string): string[] {
    return [...this.refs.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  }

  private lacks(what: string, wanted: string, prefixes: readonly string[]): never {
    const names = prefixes.flatMap((prefix) => this.namesBelow(prefix));
    const meant = isWholeVersion(wanted) || isRange(wanted) ? undefined : nearest(wanted, names);
    const instead = meant ? `; the nearest is ${quote(meant)}` : versionsInstead(wanted, names);
    return failDownload({ cause: `${this.place} has no ${what} ${quote(wanted)}${instead}`, fault: 'version' });
  }
}
