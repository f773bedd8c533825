import type { Download, Downloader, DownloadParser } from '../fetch/downloader.ts';
import { type FetchFailure, passingFault } from '../fetch/failure.ts';
import { shownSource } from '../fetch/permission.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, listOf } from '../model/wording.ts';
import { selectFiles } from '../trees/search.ts';
import { readText } from '../trees/text.ts';
import type { Workspace } from '../trees/workspace.ts';
import type { UsedKind } from './kinds.ts';

/** Reads the files and URLs that the options name, and keeps track of those that failed. */
export class SchemaReader {
  readonly workspace: Workspace;
  readonly lapses: SchemaFailures = new SchemaFailures();
  private readonly isOffline: boolean;
  private downloader: Promise<Downloader> | undefined;

  constructor(workspace: Workspace, isOffline: boolean = false) {
    this.workspace = workspace;
    this.isOffline = isOffline;
  }

  /** The texts in a file, directory or glob. The user named them, so any failure is theirs to correct. */
  textsIn(option: string, entry: string): { readonly file: string; readonly text: string }[] {
    try {
      const search = selectFiles([entry], [], this.workspace);
      const [link] = search.refusedLinks;
      if (link && search.files.size === 0) throw new UsageError(`${link.file} leads outside the workspace`);
      return [...search.files].map((file) => {
        const text = readText(this.workspace.pathOf(file));
        if (typeof text !== 'string') throw new UsageError(`${file}: ${text.message}`);
        return { file, text };
      });
    } catch (error) {
      throw error instanceof UsageError ? new UsageError(`${option}: ${error.message}`) : error;
    }
  }

  /** `source` is the option's entry that led to the URL, and `kinds` what it is needed for. */
  async download<T>(
    url: string,
    parse: DownloadParser<T>,
    source: string,
    kinds: readonly UsedKind[],
  ): Promise<Download<T>> {
    const answer: Download<T> = this.isOffline
      ? { cause: 'offline forbids downloads' }
      : await this.get(url, parse, source);
    const { value, cause, ...failure } = answer;
    if (cause) this.lapses.add(source, cause, kinds, { ...failure, isCached: value !== undefined });
    return answer;
  }

  private async get<T>(url: string, parse: DownloadParser<T>, source: string): Promise<Download<T>> {
    this.downloader ??= import('../fetch/downloader.ts').then(
      ({ Downloader }) => new Downloader(this.workspace.host.env),
    );
    const { permission } = this.workspace.host;
    return (await this.downloader).get(url, parse, permission?.namesSource(source) ? undefined : permission);
  }
}

const MOST_NAMED_KINDS = 5;

interface Lapse extends FetchFailure {
  readonly source: string;
  readonly isCached?: boolean;
  readonly kinds: Set<UsedKind>;
}

interface ConfigText {
  readonly file: string;
  readonly text: string;
}

/** Sources that could not be read, and the kinds that they were asked for. One cause at one source is one finding. */
class SchemaFailures {
  private readonly lapses = new Map<string, Lapse>();

  get hasRefusal(): boolean {
    return [...this.lapses.values()].some(({ refused }) => refused);
  }

  add(
    source: string,
    cause: string,
    kinds: readonly UsedKind[],
    details: Omit<Lapse, 'source' | 'cause' | 'kinds'> = {},
  ): void {
    const key = JSON.stringify([source, cause, details.isCached]);
    const lapse = this.lapses.get(key) ?? { ...details, source: shownSource(source), cause, kinds: new Set() };
    for (const kind of kinds) lapse.kinds.add(kind);
    this.lapses.set(key, lapse);
  }

  /**
   * A lapse costs nothing where another source had the schema. Otherwise a passing one throws a `PassingFault`. Kinds
   * keep their order, whichever answer came first.
   */
  findings(all: readonly UsedKind[], unchecked: readonly UsedKind[], config?: ConfigText): Finding[] {
    return [...this.lapses.values()].flatMap((lapse): Finding[] => {
      const kinds = (lapse.isCached ? all : unchecked).filter((kind) => lapse.kinds.has(kind));
      const resource = kinds[0]?.objects[0];
      if (!resource) return [];
      const description = describe(lapse, kinds);
      if (lapse.isPassing && !lapse.isCached) throw passingFault(description.message);
      const at = { resource, path: ['kind'] };
      if (!lapse.refused) return [{ ...description, reason: 'notFound', at }];
      return [{ ...description, reason: 'forbidden', at: (config && siteOf(lapse.source, config)) ?? at }];
    });
  }
}

/** The config file for an excerpt, with the credentials and the query of each URL hidden. */
export function maskedConfig(workspace: Workspace): ConfigText | undefined {
  const { configFile } = workspace.host;
  const path = workspace.pathOf(configFile ?? '');
  const text = configFile && readText(path);
  if (typeof text !== 'string') return undefined;
  const hide = (secret: string): string => '*'.repeat(secret.length);
  const masked = text.replace(/:\/\/\S+/g, (url) => url.replace(/(?<=^:\/\/)[^/]*(?=@)|(?<=\?).*/g, hide));
  return { file: workspace.nameOf(path), text: masked };
}

function siteOf(source: string, { file, text }: ConfigText): TextSite | undefined {
  const address = source.replace(/^\w+:\/\//, '');
  const start = text.replace(/(?<!\S)#.*/g, (comment) => ' '.repeat(comment.length)).indexOf(address);
  return start === -1 ? undefined : { file, span: { start, end: start + address.length } };
}

function describe(lapse: Lapse, kinds: readonly UsedKind[]): Pick<Finding, 'rule' | 'message' | 'help'> {
  const failure = `${lapse.source} could not be used (${lapse.cause})`;
  if (lapse.isCached) {
    return {
      rule: 'gate/stale-schema',
      message: `${failure}, so the copy from an earlier run stood in for it`,
      help: 'If this lasts, correct the address or the proxy settings.',
    };
  }
  const names = kinds.slice(0, MOST_NAMED_KINDS).map(({ group, version, kind }) => `${kind} (${group}/${version})`);
  if (kinds.length > names.length) names.push(count(kinds.length - names.length, 'other kind'));
  return {
    rule: 'gate/unavailable-schema',
    message: `${listOf(names, 'and')} went unchecked, because ${failure}`,
    help: lapse.refused
      ? 'It is used once this is merged. To use it now, name it in the workflow, or commit the CustomResourceDefinitions.'
      : 'Run again once the source is in order, or put the CustomResourceDefinitions in the repository.',
  };
}
