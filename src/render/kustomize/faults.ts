import { withoutCredentials } from '../../model/address-secrets.ts';
import type { Finding } from '../../model/finding.ts';
import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';
import { CHART_FIELD_NAMES } from '../../read/kustomization-charts.ts';

export type BuildFault = Omit<Finding, 'at'>;

export const BUILD_ERROR = 'render/kustomize-error';
export const NOT_BUILT = 'render/kustomize-skipped';

export function buildError(message: string, help: string, reason: BuildFault['reason'] = 'invalid'): BuildFault {
  return { rule: BUILD_ERROR, reason, message, help };
}

export function notBuilt(cause: string, help: string): BuildFault {
  return {
    rule: NOT_BUILT,
    reason: 'unsupported',
    message: `${cause}, so this kustomization was not checked`,
    help,
    cause,
  };
}

export { withoutCredentials };

const RENDER_IT_YOURSELF = 'Build it in an earlier step and check the output, or exclude it.';

export const remoteNotAllowed = (address: string): BuildFault =>
  notBuilt(
    `${quote(withoutCredentials(address))} is remote and remote-bases is off`,
    'Copy it into the repository, or turn remote-bases on to have it fetched.',
  );

export const unknownAddress = (address: string): BuildFault =>
  notBuilt(
    `${quote(withoutCredentials(address))} is no file on the web and no git repository on a server`,
    'Give its https:// address, or copy it into the repository.',
  );

export const NESTED_TOO_DEEPLY = notBuilt('its remote bases are nested too deeply', RENDER_IT_YOURSELF);

export const notInCommit = (directory: string, revision: string | undefined): BuildFault =>
  buildError(
    `the repository has no directory ${quote(directory)}${revision ? ` at ${quote(revision)}` : ''}`,
    'Correct the path or the ref. A file is named by its raw address.',
    'notFound',
  );

export const inSubmodule = (path: string): BuildFault =>
  notBuilt(`${quote(path)} is in a submodule of a remote base`, "Name the submodule's own repository.");

export const leavesRemoteBase = (path: string): BuildFault =>
  buildError(
    `a remote base names ${quote(path)}, which lies outside what Kustomize lets it read`,
    'Use another directory or ref of that repository.',
    'forbidden',
  );

export const noChart = (directory: string): BuildFault =>
  buildError(
    `there is no chart in ${quote(directory)}, and no repo to pull it from`,
    'Set repo, or correct the name or helmGlobals.chartHome.',
    'notFound',
  );

export const outOfBounds = (path: string): BuildFault =>
  notBuilt(
    `${quote(path)} is absolute, or leads out of the workspace or into .git`,
    'Keep the file in the repository, and name it by a relative path.',
  );

export const notCheckedOut = (path: string): BuildFault =>
  notBuilt(`${quote(path)} is not checked out`, 'Check it out before the gate runs, with its submodules.');

export const NEEDS_HELM = notBuilt(
  'the gate cannot render the chart that is configured here',
  'List it under helmCharts, with only the fields that are documented there.',
);
export const HELM_IN_FLUX = buildError(
  'Flux builds this kustomization, and does not let Kustomize run Helm',
  'Deploy the chart with a HelmRelease.',
  'forbidden',
);
export const ignoredBySource = (path: string): BuildFault =>
  buildError(
    `Flux's source leaves out ${quote(path)}, so the build does not find it`,
    "Take it back with a ! line in .sourceignore or in the source's ignore, or remove this entry.",
    'notFound',
  );

export function droppedByFlux(key: string, known: readonly string[]): BuildFault {
  const meant = nearest(key, known);
  const help = meant ? `Did you mean ${quote(meant)}?` : 'Remove it, or check its indentation.';
  const message = `Kustomize has no field ${quote(key)} here, and Flux builds as if it were not written`;
  return { ...buildError(message, help, 'unsupported'), severity: 'warning' };
}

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

/** A build error in our words, with what helps to find its line. */
export interface BuildExplanation extends BuildFault {
  /** The key at fault, somewhere in the entry. */
  readonly key?: string;
  /** The name of the object at fault, in the file that the entry names. */
  readonly object?: string;
  /** The text at fault, in the entry or the file that it names. */
  readonly text?: string;
}

const OWN_FIELDS =
  `apiVersion kind metadata resources bases components crds configurations generators transformers validators
  namespace namePrefix nameSuffix labels commonLabels commonAnnotations images replicas replacements vars patches
  patchesJson6902 patchesStrategicMerge configMapGenerator secretGenerator generatorOptions buildMetadata sortOptions
  openapi helmCharts helmGlobals name newName newTag digest count path patch target options literals files envs behavior
  pairs includeSelectors includeTemplates source targets select reject fieldPath fieldPaths labelSelector`.split(/\s+/);
const FIELDS = [...OWN_FIELDS, ...CHART_FIELD_NAMES];

/** `Deployment.v1.apps/web.[noNs]` */
const ID = String.raw`(\w+)\.[^/\s]*/([^\s;'"]+)\.[^.\s;'"]+`;
const LONGEST_CAUSE = 240;

/** A pattern of Kustomize's words, and ours for it. In a message, `$1` is the first group and `"$1"` is it quoted. */
type ErrorPattern =
  readonly [RegExp, message: string, help: string] | readonly [RegExp, (...groups: string[]) => BuildExplanation];

const PATTERNS: readonly ErrorPattern[] = [
  [/external plugins disabled/, () => NEEDS_PLUGIN],
  [/must specify --enable-helm/, () => NEEDS_HELM],
  [/json: unknown field "([\w-]+)"/, unknownField],
  [/json: cannot unmarshal (\w+) into Go struct field [\w.]*?(\w+) of type (\S+)/, wrongType],
  [
    /kind should be Kustomization/,
    () => ({ key: 'kind', ...buildError('kind must be Kustomization or Component', 'Write one of them.') }),
  ],
  [
    /apiVersion for (\w+) should be (\S+)/,
    (kind, version) => ({
      key: 'apiVersion',
      ...buildError(`a ${kind} must have the apiVersion ${quote(version)}`, 'Write that.'),
    }),
  ],
  [new RegExp(`already registered id: ${ID}`), duplicate],
  [new RegExp(`no matches for Id ${ID}`), unmatchedPatch],
  [/\b(\w+) operation does not apply: doc is missing \w+: "?([^\s":]+)/, missingPath],
  [/Unable to (remove) nonexistent key: ([^\s:]+)/, missingPath],
  [
    /testing value (\S+) failed/,
    (text) => ({
      text,
      ...buildError(`this patch's test of ${quote(text)} fails`, 'Correct the value that it expects.'),
    }),
  ],
  [/must specify a target for/, 'this JSON patch has no target', 'Add a `target` with the kind and name to patch.'],
  [
    /unable to parse SM or JSON patch/,
    'this patch is neither a partial object nor a list of JSON patch operations',
    'Check its YAML. A partial object needs a kind and metadata.name.',
  ],
  [
    /missing metadata\.name/,
    'an object here has no metadata.name, which Kustomize needs',
    'Give it a name; generateName is not enough.',
  ],
  [
    /missing (?:kind|Resource metadata)/,
    'a document here is not a Kubernetes object',
    'Give it an apiVersion, a kind and metadata, or remove this entry.',
  ],
  [/invalid literal source/, 'a literal of this generator is not KEY=value', 'Put = between each key and its value.'],
  [/illegally repeats the key `([\w.-]+)`/, 'this generator sets the key "$1" twice', 'Remove one.'],
  [
    /loading KV pairs/,
    "this generator's files do not give keys and values",
    'Write each line of an env file as KEY=value in UTF-8, and each of `files` as PATH or KEY=PATH.',
  ],
  [
    /Kind:"(\w+)".*Name:"([^"]*)".* does not exist; cannot merge/,
    'there is no $1 "$2" to merge with or replace',
    "Use the name and namespace of the base's generator, or remove `behavior`.",
  ],
  [
    /Kind:"(\w+)".*Name:"([^"]*)".* exists; (?:can not use|behavior must)/,
    'there already is a $1 "$2"',
    'Set `behavior` to merge or replace, or choose another name.',
  ],
  [
    /resource with name (\S+) does not match a config/,
    'there is no workload "$1" to set replicas on',
    'Use the name of a Deployment, StatefulSet or ReplicaSet.',
  ],
  [
    /cycle detected/,
    'this includes a directory that includes or holds this one',
    'Move what both need into a base beside them.',
  ],
  [/expected kind != 'Component'/, 'this is a Component, and not a resource', 'List it under `components`.'],
  [/expected kind 'Component'/, 'this is not a Component', 'List it under `resources`.'],
  [/nothing selected by (\S+)/, unmatchedSource],
];

/** Kustomize quotes whole patches and objects, so only a message that we know may show what it quotes. */
export function explainBuildError(error: string, hasSecrets: boolean): BuildExplanation {
  for (const [pattern, ours, help = ''] of PATTERNS) {
    const match = pattern.exec(error);
    if (!match) continue;
    if (typeof ours === 'function') return ours(...match.slice(1));
    const fill = (_: string, mark: string, group: string): string =>
      (mark ? quote : String)(match[Number(group)] ?? '');
    return buildError(ours.replace(/("?)\$(\d)\1/g, fill), help);
  }
  return buildError(`Kustomize fails here: ${causeIn(error, hasSecrets)}`, 'Run `kustomize build` on it to see more.');
}

function causeIn(error: string, hasSecrets: boolean): string {
  const inner = error
    .replace(/^.*(?:accumulation of|make target for) path '.*?': /s, '')
    .replace(/^(?:accumulating \w+: |accumulation err=')+/, '')
    .replace(/': must build at directory.*/s, '')
    .replace(/ with config: `.*`:/s, ':');
  const [line = ''] = withoutCredentials(inner).split('\n');
  // A value can stand unquoted after any colon, so with Secrets about only the opening words are safe.
  const shown = hasSecrets ? (/^[A-Za-z ,-]*/.exec(line)?.[0] ?? '') : line.slice(0, LONGEST_CAUSE);
  return shown.trim() || 'its message may hold a Secret';
}

function unknownField(key: string): BuildExplanation {
  const meant = FIELDS.includes(key) ? undefined : nearest(key, FIELDS);
  const help = meant ? `Did you mean ${quote(meant)}?` : 'Remove it, or check its indentation.';
  return { key, ...buildError(`Kustomize has no field ${quote(key)} here`, help, 'unsupported') };
}

function wrongType(found: string, key: string, type: string): BuildExplanation {
  if (key === 'patches' && found === 'string')
    return { key, ...buildError('an item of patches is a string, not a map', 'Write `- path: FILE`.') };
  const words: Readonly<Record<string, string>> = { string: 'a string', bool: 'a boolean', int64: 'a whole number' };
  const wanted = words[type] ?? (type.startsWith('[]') ? 'a list' : 'a map');
  const given = words[found] ?? { array: 'a list', object: 'a map' }[found] ?? `a ${found}`;
  const help = type === 'string' && found !== 'array' && found !== 'object' ? 'Put it in quotes.' : `Write ${wanted}.`;
  return { key, ...buildError(`${key} has ${given} where Kustomize needs ${wanted}`, help) };
}

function duplicate(kind: string, name: string): BuildExplanation {
  const help = 'Include it once. To change it, list the second file under `patches`.';
  return { object: name, ...buildError(`this adds ${kind} ${quote(name)} a second time`, help, 'duplicate') };
}

function unmatchedPatch(kind: string, name: string): BuildExplanation {
  const message = `this patch is for ${kind} ${quote(name)}, and there is no such object`;
  const help = 'Give it the apiVersion, kind, name and namespace of an object that it applies to.';
  return { object: name, ...buildError(message, help, 'notFound') };
}

function missingPath(operation: string, path: string): BuildExplanation {
  const message = `this patch cannot ${operation} ${quote(path)}: the object has no such path`;
  return { text: path, ...buildError(message, 'Correct the path, or add its parent first.', 'notFound') };
}

function unmatchedSource(selector: string): BuildExplanation {
  const source = quote(selector.replace(/\.?\[no\w+\]/g, '').replace(/\/$/, ''));
  const help = 'Correct its kind, name or namespace.';
  return buildError(`the source of this replacement, ${source}, matches no object`, help);
}
