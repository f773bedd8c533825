import { refusalOf } from '../../fetch/permission.ts';
import type { Finding } from '../../model/finding.ts';
import { quote } from '../../model/wording.ts';

export type BuildFault = Omit<Finding, 'at'>;

export const BUILD_ERROR = 'render/kustomize-error';
export const NOT_BUILT = 'render/kustomize-skipped';

export function buildError(message: string, help: string, reason: BuildFault['reason'] = 'invalid'): BuildFault {
  return { rule: BUILD_ERROR, reason, message, help };
}

function notBuilt(cause: string, help: string): BuildFault {
  return { rule: NOT_BUILT, reason: 'unsupported', message: `${cause}, so this kustomization was not checked`, help };
}

/** An address may hold a password before its host, or a token in its query. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, '$1').replace(/(:\/\/[^\s?]*)\?[^\s'"]*/g, '$1');
}

const RENDER_IT_YOURSELF = 'Build it in an earlier step and check the output, or exclude it.';

export const remoteNotAllowed = (address: string): BuildFault =>
  notBuilt(
    `${quote(withoutCredentials(address))} is remote and the gate works offline`,
    'Copy it into the repository, or set remote-bases to have it fetched.',
  );

export const remoteNotHttp = (address: string): BuildFault =>
  notBuilt(
    `${quote(withoutCredentials(address))} is not fetched over HTTP or HTTPS`,
    'Give its https:// address, or copy it into the repository.',
  );

/** Stands in a build's error, before the server that was not contacted. */
export const REFUSAL_MARK = 'manifest-gate-refused-';

export const remoteIsPrivate = (server: string): BuildFault =>
  notBuilt(refusalOf(server), 'It is fetched once the base names it. Until then, copy it into the repository.');

export const REMOTE_OVER_PLAIN_HTTP = notBuilt(
  'this leads Kustomize to a file over plain HTTP, where the gate cannot keep it from private addresses',
  'Name the file in your own kustomization, use its https:// address, or copy it into the repository.',
);

export const outOfBounds = (path: string): BuildFault =>
  notBuilt(
    `${quote(path)} is absolute, or leads out of the workspace or into .git`,
    'Keep the file in the repository, and name it by a relative path.',
  );

export const notCheckedOut = (path: string): BuildFault =>
  notBuilt(`${quote(path)} is not checked out`, 'Check it out before the gate runs, with its submodules.');

export const NEEDS_HELM = notBuilt('the gate does not let Kustomize run Helm', RENDER_IT_YOURSELF);
export const NEEDS_PLUGIN = notBuilt('the gate runs no Kustomize plugin', RENDER_IT_YOURSELF);
export const COMPUTED_PLUGIN = notBuilt(
  'the gate cannot tell which files a generator or transformer reads once this has changed it',
  RENDER_IT_YOURSELF,
);

export const missing = (path: string, similar: string | undefined): BuildFault =>
  buildError(
    `${quote(path)} does not exist`,
    similar ? `Did you mean ${quote(similar)}?` : 'Correct the path, commit the file, or remove this entry.',
    'notFound',
  );

export const notAFile = (path: string): BuildFault => buildError(`${quote(path)} is not a file`, 'Name a file here.');

export const unreadableInput = (path: string): BuildFault =>
  buildError(`${quote(path)} cannot be read`, 'Make it a readable file of at most 64 MiB.');

export const noKustomization = (path: string): BuildFault =>
  buildError(
    `the directory ${quote(path)} has no kustomization.yaml`,
    'Add one there, or list the files of the directory one by one.',
    'notFound',
  );

export const severalKustomizations = (other: string): BuildFault =>
  buildError(`this directory also has ${quote(other)}, and Kustomize allows only one`, 'Remove one.', 'duplicate');

export const NOT_A_MAP = buildError('this kustomization is not a map', 'Write fields such as `resources:` here.');

export const outsideRoot = (path: string): BuildFault => ({
  rule: 'render/file-outside-kustomization',
  reason: 'forbidden',
  message: `${quote(path)} lies outside this kustomization's directory, which Flux allows and kustomize build refuses`,
  help: 'Move it here, or include a directory that has it and a kustomization. Otherwise build with `--load-restrictor LoadRestrictionsNone`.',
});

export const EMPTY_BASE: BuildFault = {
  rule: 'render/empty-base',
  reason: 'required',
  message: 'this kustomization has no field, and kustomize build refuses to include such a one',
  help: 'Add `resources: []`.',
};
