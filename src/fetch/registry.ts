import { createHash } from 'node:crypto';
import { type Json, scalarText } from '../model/json.ts';
import { listAt, type Path, valueAt } from '../model/path.ts';
import { listOf, quote } from '../model/wording.ts';
import type { SourceAccess } from './access.ts';
import { linkedUrl } from './client.ts';
import { downloadChosen, type FetchFailure, failDownload } from './connection.ts';
import { RegistrySession } from './registry-session.ts';
import type { ArtifactSource, ChartSource, SourceContent } from './source.ts';
import { isAnyVersion, isRange, isWholeVersion, versionsInstead } from './versions.ts';

const MANIFESTS = [
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.v2+json',
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
].join(', ');
const CHART_LAYERS = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const DIGEST = /^(?:sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128})$/;
const TAG = /^\w[\w.-]{0,127}$/;
const MOST_PAGES_OF_TAGS = 100;
const MOST_TAGS = 100_000;

export function digestMismatch({ host }: URL): FetchFailure {
  const help = 'Tell whoever publishes it, or name a sound copy of it under mirrors.';
  return { cause: `what ${host} sends does not match its digest`, help };
}

/** One repository of an OCI registry. Its methods throw a `FetchError`. */
export class RegistryRepository {
  private readonly access: SourceAccess;
  private readonly session: RegistrySession;
  private readonly place: string;
  private tags: Promise<string[]> | undefined;

  constructor(url: URL, access: SourceAccess, isInsecure: boolean = false) {
    this.access = access;
    this.session = new RegistrySession(url, access, isInsecure);
    this.place = this.session.place;
  }

  async chart(
    { version: written, isForArgoCd }: Pick<ChartSource, 'version' | 'isForArgoCd'>,
    kept?: SourceContent,
  ): Promise<SourceContent> {
    const [, wanted = '', digest] = /^(.*?)(?:@?(sha\d+:\w+))?$/s.exec(written.trim() || '*') ?? [];
    // A tag cannot hold a plus.
    let reference = digest ?? wanted.replaceAll('+', '_');
    const isPinned = digest !== undefined || isWholeVersion(wanted);
    // `1.2` is a tag if there is one, and otherwise a range.
    let manifest = digest || TAG.test(reference) ? await this.manifest(reference) : undefined;
    if (!manifest && !isPinned && !/^[a-uw-z]\w/i.test(wanted)) {
      const tags = await this.allTags();
      // Helm passes over tags with a `v`. Where only those fit, they are still a better guess than an error.
      const plain = tags.filter((tag) => !tag.startsWith('v'));
      const tag =
        isForArgoCd && isRange(wanted)
          ? await this.newest(wanted, tags, isAnyVersion)
          : ((await this.newest(wanted, plain)) ?? (plain.length < tags.length && (await this.newest(wanted, tags))));
      if (tag) [reference, manifest] = [tag, await downloadChosen({ version: versionOfTag(tag) }, this.manifest(tag))];
    }
    const layer = this.layerOf(manifest ?? (await this.lacks(digest ?? wanted, 'version')), CHART_LAYERS);
    if (!layer) failDownload({ cause: `${this.place}:${reference} is not a chart`, fault: 'content' });
    return { version: versionOfTag(reference), isPinned, ...(await this.blob(layer, kept)) };
  }

  async artifact(
    { digest, range, tagFilter, tag, mediaType, isForArgoCd }: ArtifactSource,
    kept?: SourceContent,
  ): Promise<SourceContent> {
    const inRange = async (wanted: string): Promise<string> =>
      // To Argo CD a tag such as `1.x` is that tag first.
      (isForArgoCd ? (await this.allTags()).find((each) => each === wanted) : undefined) ??
      (await this.newest(
        wanted,
        await filtered(await this.allTags(), tagFilter),
        isForArgoCd ? isAnyVersion : isWholeVersion,
      )) ??
      this.lacks(wanted, tagFilter ? `tag that matches ${quote(tagFilter)} in the range` : 'tag in the range');
    const reference = digest || (range ? await inRange(range) : (tag || 'latest').replaceAll('+', '_'));
    if (digest && !DIGEST.test(digest)) failDownload({ cause: `${quote(digest)} is not a digest`, fault: 'content' });
    // Flux joins the address and the tag, so a tag may end in a digest.
    const [, name = '', pin] = /^(.*?)(?:@(sha\d+:\w+))?$/s.exec(reference) ?? [];
    const chosen = range && !digest ? { version: versionOfTag(name) } : undefined;
    const manifest =
      (await downloadChosen(chosen, this.manifest(pin ?? name))) ??
      (await this.lacks(pin ?? name, pin || digest ? 'digest' : 'tag'));
    const layer = this.layerOf(manifest, mediaType ? [mediaType] : undefined);
    if (!layer) {
      const types = listAt(manifest, 'layers').map((each) => quote(textAt(each, ['mediaType'])));
      const others =
        mediaType && types.length > 0
          ? ` of the type ${quote(mediaType)}, only ${listOf(types.slice(0, 3), 'and')}`
          : '';
      failDownload({ cause: `${this.place}:${name} has no layer${others}`, fault: 'content' });
    }
    const isPinned = DIGEST.test(pin ?? name) || (!range && isWholeVersion(name));
    return { version: versionOfTag(name), isPinned, ...(await this.blob(layer, kept)) };
  }

  private async newest(
    range: string,
    tags: readonly string[],
    isVersion: (tag: string) => boolean = isWholeVersion,
  ): Promise<string | undefined> {
    const versions = tags.filter(isVersion).map((tag) => tag.replaceAll('_', '+'));
    return (await this.access.pick(range, versions))?.replaceAll('+', '_');
  }

  /** A registry answers alike for a missing tag and a missing repository, so only its list of tags tells them apart. */
  private async lacks(wanted: string, what: string): Promise<never> {
    const tags = await this.allTags();
    if (tags.includes(wanted.replaceAll('+', '_')))
      failDownload({ cause: `${this.place} lists ${quote(wanted)}, but does not give it`, fault: 'address' });
    const instead = DIGEST.test(wanted) ? '' : versionsInstead(wanted, tags.map(versionOfTag));
    return failDownload({ cause: `${this.place} has no ${what} ${quote(wanted)}${instead}`, fault: 'version' });
  }

  /** Undefined if the registry has none under the tag or digest. */
  private async manifest(reference: string, isInIndex: boolean = false): Promise<Json | undefined> {
    if (!TAG.test(reference) && !DIGEST.test(reference)) return undefined;
    const reply = await this.session.ask(`manifests/${reference}`, { headers: { accept: MANIFESTS } });
    if (reply.status === 404) return undefined;
    const manifest = this.session.jsonOf(reply);
    if (valueAt(manifest, ['schemaVersion']) === 1) failDownload({ cause: `${this.place} has a manifest of schema 1` });
    const digest = DIGEST.test(reference) ? reference : (reply.headers['docker-content-digest'] ?? '');
    if (DIGEST.test(digest)) this.verify(reply.body, digest);
    const members = isInIndex ? [] : listAt(manifest, 'manifests');
    const member = members.find((each) => textAt(each, ['platform', 'architecture']) === 'amd64') ?? members[0];
    if (member) return (await this.manifest(textAt(member, ['digest']), true)) ?? this.session.isNoRegistry();
    return valueAt(manifest, ['layers']) === undefined ? this.session.isNoRegistry() : manifest;
  }

  private layerOf(manifest: Json, types: readonly string[] | undefined): Json | undefined {
    return listAt(manifest, 'layers').find((layer) => types?.includes(textAt(layer, ['mediaType'])) ?? true);
  }

  private async blob(layer: Json, kept: SourceContent | undefined): Promise<{ id: string; bytes: Buffer }> {
    const id = textAt(layer, ['digest']);
    if (!DIGEST.test(id)) this.session.isNoRegistry();
    if (kept?.id === id) return { id, bytes: kept.bytes };
    const missing = `${this.place} lacks a layer that its manifest names`;
    const body = this.session
      .ask(`blobs/${id}`, { isArchive: true })
      .then((reply) => this.access.bodyOf(reply, missing));
    const bytes = await downloadChosen({ id }, body);
    this.verify(bytes, id);
    return { id, bytes };
  }

  private verify(bytes: Buffer, digest: string): void {
    const [algorithm = '', hash] = digest.split(':');
    if (createHash(algorithm).update(bytes).digest('hex') !== hash) failDownload(digestMismatch(this.session.url));
  }

  private allTags(): Promise<string[]> {
    this.tags ??= (async () => {
      let tags: string[] = [];
      let page: string | undefined = 'tags/list?n=1000';
      for (let pages = 1; page; pages++) {
        const reply = await this.session.ask(page);
        tags = tags.concat(listAt(this.session.jsonOf(reply), 'tags').map(scalarText));
        const next = linkedUrl(/<([^>]*)>\s*;\s*rel="?next/.exec(reply.headers.link ?? '')?.[1], reply.url);
        // Behind a proxy a registry may not know its own name, and the token is for this server alone.
        page = next && `tags/list${next.search}`;
        if (tags.length > MOST_TAGS || (page && pages === MOST_PAGES_OF_TAGS))
          failDownload({ cause: `${this.place} lists too many tags` });
      }
      return tags.length > 0 ? tags : failDownload({ cause: this.session.noRepository(), fault: 'address' });
    })();
    return this.tags;
  }
}

function versionOfTag(tag: string): string {
  return isWholeVersion(tag) ? tag.replaceAll('_', '+') : tag;
}

/** Flux reads the pattern with Go's engine, whose time is linear whatever a pull request writes. */
async function filtered(tags: readonly string[], pattern: string | undefined): Promise<readonly string[]> {
  if (!pattern) return tags;
  const { RE2JS } = await import('re2js');
  try {
    const compiled = RE2JS.compile(pattern);
    return tags.filter((tag) => compiled.matcher(tag).find());
  } catch {
    return failDownload({ cause: `the filter ${quote(pattern)} is not a valid pattern`, fault: 'content' });
  }
}

function textAt(value: Json, path: Path): string {
  return scalarText(valueAt(value, path));
}
