import { posix } from 'node:path';
import { remoteUrls } from '../git.ts';
import type { Host } from '../host.ts';
import type { Held } from './objects.ts';

/** Whether a source is this repository. `perhaps` leaves it to whether its path exists here. */
export type Whereabouts = 'here' | 'perhaps' | 'elsewhere';

/** The name that `flux bootstrap` gives to the source and the directory that it writes. */
export const BOOTSTRAP = 'flux-system';

const MAIN_LINE = /^(?:refs\/heads\/)?(?:HEAD|main|master|trunk)$/;
const ADDRESS = /^(?:(?!file:)[a-z+]+:\/\/[^/]+\/|[^/:]{2,}:(?!\/\/))(.+)$/i;

/** The names that this repository goes by, as `owner/name`. */
export function namesFromGit(directory: string, host: Host): string[] {
  const root = host.copyOf ?? directory;
  const { GITHUB_REPOSITORY, GITHUB_WORKSPACE } = host.env;
  const remotes = remoteUrls(root, host).flatMap((url) => repositoryName(url) ?? []);
  // A workflow may check out another repository beside its own.
  const isOwnCheckout = remotes.length === 0 || GITHUB_WORKSPACE === undefined || GITHUB_WORKSPACE === root;
  return GITHUB_REPOSITORY && isOwnCheckout ? [...remotes, GITHUB_REPOSITORY.toLowerCase()] : remotes;
}

/** Bootstrapping commits the source to the repository that it names, so it holds in a fork or a mirror too. */
export function namesFromBootstrap(sources: readonly Held[]): string[] {
  return sources
    .filter(({ file }) => posix.basename(posix.dirname(file)) === BOOTSTRAP)
    .flatMap(({ spec }) => repositoryName(spec.at('url').text ?? '') ?? []);
}

export function isMainLine(revision: string): boolean {
  return MAIN_LINE.test(revision);
}

export function whereaboutsOf(url: string | undefined, ownNames: readonly string[], revision?: string): Whereabouts {
  const name = repositoryName(url ?? '');
  if (name === undefined || ownNames.length === 0 || /[${<]/.test(name)) return 'perhaps';
  // Another branch or a tag may hold paths that the checked-out files lack.
  if (ownNames.includes(name)) return revision === undefined || isMainLine(revision) ? 'here' : 'perhaps';
  // A fork keeps the name and changes the owner.
  return ownNames.some((own) => posix.basename(own) === posix.basename(name)) ? 'perhaps' : 'elsewhere';
}

/** The host is left out, since SSH aliases and mirrors change it. So are credentials. */
function repositoryName(url: string): string | undefined {
  const steps = ADDRESS.exec(url.trim().toLowerCase())?.[1]?.split('/');
  // Azure DevOps and Bitbucket add steps that differ between HTTPS and SSH.
  const kept = steps?.filter((step) => !['', '_git', 'v3', 'scm'].includes(step));
  return kept?.join('/').replace(/\.git$/, '');
}
