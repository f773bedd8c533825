import type { FetchFailure } from '../fetch/connection.ts';
import { type Download, Downloader, type DownloadParser } from '../fetch/downloader.ts';
import type { GuardedHost } from '../fetch/permission.ts';
import { shownSource, withoutScheme } from '../fetch/urls.ts';
import { starCredentials } from '../model/address-secrets.ts';
import type { Finding, TextSite } from '../model/finding.ts';
import { transientFault } from '../model/transient-fault.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, listOf } from '../model/wording.ts';
import { isInside } from '../trees/paths.ts';
import { leadsToSomething, selectFiles } from '../trees/search.ts';
import type { FileTree } from '../trees/tree.ts';
import type { UsedKind } from './kinds.ts';

const MOST_NAMED_KINDS = 5;

interface SourceFailure extends FetchFailure {
  readonly source: string;
  readonly isCached?: boolean;
  readonly kinds: Set<UsedKind>;
}

interface NamedText {
  readonly file: string;
  readonly text: string;
}

/** Reads the files and URLs that the options name, and keeps track of those that failed. */
export class SchemaReader {
  readonly tree: FileTree;
  private readonly host: GuardedHost;
  private readonly isOffline: boolean;
  private readonly failures = new Map<string, SourceFailure>();
  private downloader: Downloader | undefined;

  constructor(tree: FileTree, host: GuardedHost, isOffline: boolean = false) {
    this.host = host;
    this.tree = tree;
    this.isOffline = isOffline;
  }

  /** `source` is the option's entry that led to the URL, and `kinds` what it is needed for. */
  async download<T>(
    url: string,
    parse: DownloadParser<T>,
    source: string,
    kinds: readonly UsedKind[],
  ): Promise<Download<T>> {
    const { cwd, env, permission } = this.host;
    this.downloader ??= new Downloader(env, { cwd, isOffline: this.isOffline });
    const answer = await this.downloader.get(url, parse, permission?.namesSource(source) ? undefined : permission);
    const { value, cause, ...failure } = answer;
    if (cause) this.addFailure(source, cause, kinds, { ...failure, isCached: value !== undefined });
    return answer;
  }

  get hasRefusal(): boolean {
    return [...this.failures.values()].some(({ refused }) => refused);
  }

  /** One cause at one source is one finding. */
  addFailure(
    source: string,
    cause: string,
    kinds: readonly UsedKind[],
    details: Omit<SourceFailure, 'source' | 'cause' | 'kinds'> = {},
  ): void {
    const key = JSON.stringify([source, cause, details.isCached]);
    const failure = this.failures.get(key) ?? { ...details, source: shownSource(source), cause, kinds: new Set() };
    for (const kind of kinds) failure.kinds.add(kind);
    this.failures.set(key, failure);
  }

  /**
   * A failure costs nothing where another source had the schema. Otherwise a transient one throws a `TransientError`. Kinds
   * keep their order, whichever answer came first.
   */
  findings(all: readonly UsedKind[], unchecked: readonly UsedKind[], config?: NamedText): Finding[] {
    return [...this.failures.values()].flatMap((failure): Finding[] => {
      const kinds = (failure.isCached ? all : unchecked).filter((kind) => failure.kinds.has(kind));
      const resource = kinds[0]?.objects[0];
      if (!resource) return [];
      const description = describe(failure, kinds);
      if (failure.isTransient && !failure.isCached) throw transientFault(description.message);
      const at = { resource, path: ['kind'] };
      if (!failure.refused) return [{ ...description, reason: 'notFound', at, toldOnceFor: failure.source }];
      return [{ ...description, reason: 'forbidden', at: (config && siteOf(failure.source, config)) ?? at }];
    });
  }
}

/** The texts in a file, directory or glob that an option names. The user named them, so any failure is theirs to correct. */
export function textsNamedBy(option: string, entry: string, own: FileTree): NamedText[] {
  const tree = treeWithSource(entry, own);
  try {
    const search = selectFiles([entry], [], tree);
    const [link] = search.refusedLinks;
    if (link && search.files.size === 0) throw new UsageError(`${link.file} leads outside the workspace`);
    return [...search.files].map((file) => {
      const text = tree.read(file);
      if (typeof text !== 'string') throw new UsageError(`${file}: ${text.finding.message}`);
      return { file, text };
    });
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${option}: ${error.message}`) : error;
  }
}

/** A source that is not committed, as when the workflow downloads it, serves the base too. */
export function treeWithSource(path: string, tree: FileTree): FileTree {
  const { checkout } = tree;
  if (!checkout) return tree;
  return isInside(checkout.pathOf(path), checkout.root) && leadsToSomething(path, tree) ? tree : checkout;
}

/** The config file for an excerpt, with the credentials and the query of each URL hidden. */
export function maskedConfig(tree: FileTree, { configFile }: GuardedHost): NamedText | undefined {
  const path = tree.pathOf(configFile ?? '');
  const text = configFile && tree.read(path);
  if (typeof text !== 'string') return undefined;
  return { file: tree.nameOf(path), text: starCredentials(text) };
}

function siteOf(source: string, { file, text }: NamedText): TextSite | undefined {
  const address = withoutScheme(source);
  const start = text.replace(/(?<!\S)#.*/g, (comment) => ' '.repeat(comment.length)).indexOf(address);
  return start === -1 ? undefined : { file, span: { start, end: start + address.length } };
}

function describe(failure: SourceFailure, kinds: readonly UsedKind[]): Pick<Finding, 'rule' | 'message' | 'help'> {
  const why = `${failure.source} could not be used (${failure.cause})`;
  if (failure.isCached) {
    return {
      rule: 'gate/stale-schema',
      message: `${why}, so the copy from an earlier run stood in for it`,
      help: 'If this lasts, correct the address or the proxy settings.',
    };
  }
  const names = kinds.slice(0, MOST_NAMED_KINDS).map(({ group, version, kind }) => `${kind} (${group}/${version})`);
  if (kinds.length > names.length) names.push(count(kinds.length - names.length, 'other kind'));
  return {
    rule: 'gate/unavailable-schema',
    message: `${listOf(names, 'and')} went unchecked, because ${why}`,
    help: failure.refused
      ? 'It is used once this is merged. To use it now, name it in the workflow, or commit the CustomResourceDefinitions.'
      : 'Run again once the source is in order, or put the CustomResourceDefinitions in the repository.',
  };
}
