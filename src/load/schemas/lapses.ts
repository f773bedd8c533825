import type { Finding, TextSite } from '../../model/finding.ts';
import { count, listOf } from '../../model/wording.ts';
import { type FetchFailure, passingFault } from '../fetch/failure.ts';
import { readText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import { shownSource } from './address.ts';
import type { CustomKind } from './kinds.ts';

const MOST_NAMED_KINDS = 5;

interface Lapse extends FetchFailure {
  readonly source: string;
  readonly isCached?: boolean;
  readonly kinds: Set<CustomKind>;
}

interface ConfigText {
  readonly file: string;
  readonly text: string;
}

/** Sources that could not be read, and the kinds that they were asked for. One cause at one source is one finding. */
export class Lapses {
  private readonly lapses = new Map<string, Lapse>();

  get hasRefusal(): boolean {
    return [...this.lapses.values()].some(({ refused }) => refused);
  }

  add(
    source: string,
    cause: string,
    kinds: readonly CustomKind[],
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
  findings(all: readonly CustomKind[], unchecked: readonly CustomKind[], config?: ConfigText): Finding[] {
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

function describe(lapse: Lapse, kinds: readonly CustomKind[]): Pick<Finding, 'rule' | 'message' | 'help'> {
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
