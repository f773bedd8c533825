import type { FetchFailure } from '../../fetch/connection.ts';
import type { FileSource, GitSource, MountedSource } from '../../fetch/source.ts';
import { quote } from '../../model/wording.ts';
import type { PathReference } from '../../read/kustomization-file.ts';
import type { RenderContext } from '../context.ts';

const URL_SCHEME = /^(?:git::|https?:|[a-z][a-z0-9+.-]*:\/\/)/i;
/** Kustomize takes such a name for a repository unless a file has it, even where a directory has. */
const GIT_SHORTHAND = /^(?:github\.com[/:]|[a-z][a-z0-9-]*@)/i;
const WITH_SCHEME = /^((?:https?|ssh):\/\/[^/]+\/)(.+)/i;
const LIKE_SCP = /^(?:([a-z][a-z0-9-]*@)([^/:]+)|github\.com)[/:](.+)/i;
/** Each parts a path into a repository and a directory in it. The first that matches counts. */
const PATH_FORMS = [/^(.*?_git\/[^/]*)(.*)/, /^(.*?)\/\/(.*)/, /^(.*?\.git)(.*)/, /^([^/]+\/[^/]+)(.*)/];
const NAMES_REPOSITORY = /[^:]\/\/|\.git(?:\/|$)|\/_git\//;
const NAMES_FILE = /\.(?:ya?ml|json)$/i;
const GITHUB_PAGE = /^https:\/\/github\.com\/(?![^/]+\/[^/]+\/(?:raw|releases)\/)/i;
const SHORT_COMMIT_OR_RANGE = /^[\da-f]{4,39}$|[*^~<>=|, ]|^(?:v?[\d.]+\.)?x(?:\.|$)/i;
const HOLDS_OBJECT = /^[ \t]*"?kind"?[ \t]*:|^\s*\{.*\bkind"?[ \t]*:/m;

/** One way to read an address: as a file, or as a directory in a commit. */
export interface RemoteReading {
  readonly source: FileSource | GitSource;
  /** From the top of the commit. Empty for a file. */
  readonly directory: string;
}

export interface OpenedRemote extends RemoteReading {
  /** The name in the tree of the file, or of the commit's top. */
  readonly path: string;
}

export function isRemoteReference({ use, written }: PathReference, isFile: boolean): boolean {
  const mayBeDirectory = use === 'manifest' || use === 'plugin';
  return URL_SCHEME.test(written) || (mayBeDirectory && GIT_SHORTHAND.test(written) && !isFile);
}

/**
 * Kustomize asks for every address as a file, and then as a repository. Most addresses tell which they are, so the
 * likelier reading comes first here, and one that cannot be is left out.
 */
export function remoteReadingsOf({ use, written, at }: PathReference): RemoteReading[] {
  const isComponent = /^components$/i.test(String(at[0]));
  const file: RemoteReading[] =
    /^https?:\/\//i.test(written) && !isComponent ? [{ source: { type: 'file', url: written }, directory: '' }] : [];
  const repository = use === 'manifest' ? repositoryAt(written) : undefined;
  if (!repository) return file;
  const [address = ''] = written.split('?', 1);
  const isMarked = NAMES_REPOSITORY.test(address);
  // Git's own server answers a request for such a file with status 500.
  if (NAMES_FILE.test(address) && address.includes('.git//')) return [repository, ...file];
  if (NAMES_FILE.test(address) && file.length > 0) return isMarked ? [...file, repository] : file;
  if (isMarked || GITHUB_PAGE.test(address)) return [repository];
  return repository.source.revision ? [repository, ...file] : [...file, repository];
}

function repositoryAt(written: string): (RemoteReading & { readonly source: GitSource }) | undefined {
  const [, address = '', query] = /^(?:git::)?([^?]*)(.*)/is.exec(written) ?? [];
  const [host, path] = hostAndPathOf(address) ?? [];
  const [, repository, directory = ''] = PATH_FORMS.map((form) => form.exec(path ?? '')).find(Boolean) ?? [];
  if (!host || !repository) return undefined;
  const parameters = new URLSearchParams(query);
  const revision = parameters.get('ref') || parameters.get('version');
  return {
    source: { type: 'git', url: host + repository, ...(revision && { revision }) },
    directory: directory.replace(/^\/+/, ''),
  };
}

function hostAndPathOf(address: string): readonly string[] | undefined {
  const [, user, host, path] = LIKE_SCP.exec(address) ?? [];
  if (path) return [user ? `ssh://${user}${host}/` : 'https://github.com/', path];
  return WITH_SCHEME.exec(address)?.slice(1);
}

/** Tries the readings in turn. Where none gives anything, the likeliest tells why. */
export async function openRemote(
  [reading, ...others]: readonly [RemoteReading, ...RemoteReading[]],
  context: Pick<RenderContext, 'fetcher' | 'tree'>,
): Promise<OpenedRemote | FetchFailure> {
  const opened = await openAsKustomize(reading.source, context);
  const isFile = reading.source.type === 'file';
  const [next] = others;
  if (!('cause' in opened)) {
    const isPage = isFile && isWebPage(context.tree.peek(opened.path) ?? '');
    return isPage && next ? openRemote([next], context) : { ...reading, path: opened.path };
  }
  // Kustomize sends no credentials for a file, so it would not find this one either.
  if (!next) return isFile && opened.fault === 'address' ? { ...opened, fault: 'version' } : opened;
  if (opened.isTransient || opened.refused || opened.fault === 'version') return opened;
  const second = await openRemote([next], context);
  // A private repository's page is "not found" too, and git then tells more.
  return !('cause' in second) || (isFile && opened.fault && !second.fault) ? second : opened;
}

/** Kustomize hands its `ref` to `git fetch`, which takes neither a short commit nor a range. The fetcher takes both. */
async function openAsKustomize(
  source: RemoteReading['source'],
  { fetcher }: Pick<RenderContext, 'fetcher'>,
): Promise<MountedSource | FetchFailure> {
  const opened = await fetcher.open(source);
  const name = source.type === 'git' ? source.revision : undefined;
  if (!name || 'cause' in opened || !SHORT_COMMIT_OR_RANGE.test(name)) return opened;
  // A tag or a branch may have such a name.
  for (const ref of [{ tag: name }, { branch: name }]) {
    const named = await fetcher.open({ type: 'git', url: source.url, ...ref });
    if (!('cause' in named) || named.fault !== 'version') return opened;
  }
  const cause = `it has no branch or tag ${quote(name)}, and Kustomize takes neither a range nor a short commit`;
  return { cause, fault: 'version' };
}

/** A repository's address may answer with its web page. */
function isWebPage(text: string): boolean {
  return /^\s*</.test(text) || !HOLDS_OBJECT.test(text);
}
