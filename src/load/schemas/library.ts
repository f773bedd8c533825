import { UsageError } from '../../model/usage-error.ts';
import type { Answer, Downloader, Parser } from '../fetch/downloader.ts';
import { selectFiles } from '../files/select.ts';
import { readText } from '../files/text.ts';
import type { Workspace } from '../files/workspace.ts';
import type { CustomKind } from './kinds.ts';
import { Lapses } from './lapses.ts';

/** Reads the files and URLs that the options name, and keeps track of those that failed. */
export class Library {
  readonly workspace: Workspace;
  readonly lapses: Lapses = new Lapses();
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
  async download<T>(url: string, parse: Parser<T>, source: string, kinds: readonly CustomKind[]): Promise<Answer<T>> {
    const answer: Answer<T> = this.isOffline
      ? { cause: 'offline forbids downloads' }
      : await this.get(url, parse, source);
    const { value, cause, ...failure } = answer;
    if (cause) this.lapses.add(source, cause, kinds, { ...failure, isCached: value !== undefined });
    return answer;
  }

  private async get<T>(url: string, parse: Parser<T>, source: string): Promise<Answer<T>> {
    this.downloader ??= import('../fetch/downloader.ts').then(
      ({ Downloader }) => new Downloader(this.workspace.host.env),
    );
    const { permission } = this.workspace.host;
    return (await this.downloader).get(url, parse, permission?.namesSource(source) ? undefined : permission);
  }
}
