import { isJsonObject, scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isSample } from '../../model/path-hints.ts';
import { isUnknownAt, mayHoldPlaceholder, placeholdersIn, variableOf } from '../../model/placeholder.ts';
import { quote } from '../../model/wording.ts';
import { isVariableName } from '../../read/envsubst.ts';
import type { PostBuild } from '../../read/substitute.ts';
import type { DeployingObject, KnownObject } from '../deploying-object.ts';
import { refusedSetting, SpecField } from '../spec-field.ts';

/** This webhook adds variables to every Kustomization of its cluster. */
const INJECTS_VARIABLES = /kustomize-mutating-webhook/;
const FILLS_IN = /\/(?:replicate-from|reflects)=|^kustomize\.toolkit\.fluxcd\.io\/ssa=(?:IfNotPresent|Ignore)$/i;
const CLUSTER_DIRECTORY = /(?:^|\/)clusters\/([^/]+)\//;

/** By name. The value is undefined where only the cluster has it. */
type Variables = Map<string, string | undefined>;

/** What Flux substitutes in a Kustomization's objects. Undefined where it may get a `postBuild` that the files lack. */
export function postBuildOf(by: DeployingObject): PostBuild | undefined {
  const { spec, repository } = by;
  const settings = spec.at('postBuild');
  const mayGainVariables = by.isGuessed || repository.mentions(INJECTS_VARIABLES) || hasUnknownSettings(settings);
  const sources = settings.at('substituteFrom').items.map((from) => ({ from, holder: holderFor(from, by) }));
  const variables: Variables = new Map([
    ...sources.flatMap(({ from, holder }, index) => {
      // An empty value only keeps a place for one that a later source gives.
      const isOverridden = sources.slice(index + 1).some((later) => !later.holder);
      const own = holder ? variablesIn(holder, from) : [];
      return own.map(([name, value]) => [name, isOverridden && value === '' ? undefined : value] as const);
    }),
    ...variablesAt(settings.at('substitute')),
  ]);
  const unknown = sources.filter(({ holder }) => !holder || mayHaveMoreKeys(holder, by));
  // Flux leaves the text alone unless it has at least one variable.
  const isSure =
    variables.size > 0 ||
    settings.at('substituteStrategy').text === 'Always' ||
    unknown.some(({ from }) => !from.at('optional').isTrue);
  const runs = isSure || unknown.length > 0;
  if (!runs && mayGainVariables) return undefined;
  const known = [...variables].flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const]));
  const hidden = [...variables].flatMap(([name, value]) => (value === undefined ? name : []));
  return {
    variables: runs ? Object.fromEntries(known) : undefined,
    elsewhere: [...new Set([...hidden, ...variablesOfParent(by)])].sort(),
    isOpen: mayGainVariables || unknown.length > 0,
    isInDoubt: runs && (!isSure || Boolean(by.isGuessed)),
    isPreprocessed: ['OCIRepository', 'Bucket'].includes(spec.at('sourceRef', 'kind').text ?? ''),
    setLater: ['labels', 'annotations'].flatMap((field) => {
      const pairs = spec.at('commonMetadata', field);
      return Object.keys(pairs.object ?? {})
        .filter((key) => pairs.at(key).text?.includes('$'))
        .map((key) => ['metadata', field, key]);
    }),
  };
}

/** A placeholder stands for a whole map or list, or for the name of a variable. */
function hasUnknownSettings({ resource }: SpecField): boolean {
  return (resource.unknowns ?? []).some(
    ({ path, isKey }) => path[0] === 'spec' && path[1] === 'postBuild' && (isKey || path.length < 4),
  );
}

/** What the parent has yet to fill in reaches the objects through a patch, an image or a namespace. */
function variablesOfParent({ resource: { unknowns = [], written } }: DeployingObject): string[] {
  return unknowns
    .filter(({ path }) => path[0] === 'spec' && path[1] !== 'postBuild')
    .flatMap(({ path }) => placeholdersIn(scalarText(valueAt(written, path))).map(variableOf));
}

/** One that the cluster's own targets do not give counts only if no other file could be meant. */
function holderFor(from: SpecField, by: DeployingObject): KnownObject | undefined {
  const { own, written } = by.objects.variableHolders(from, by);
  if (own) return isFilledInCluster(own) ? undefined : own;
  const clusterOf = (path: string): string | undefined => CLUSTER_DIRECTORY.exec(path)?.[1];
  const cluster = clusterOf(`${by.rootDirectory}/`);
  const [only, other] = written.filter(
    ({ file }) => !isSample(file) && (!cluster || (clusterOf(file) ?? cluster) === cluster),
  );
  return other || (only && isFilledInCluster(only)) ? undefined : only;
}

/** A stub, whose keys a controller copies from elsewhere, or a person sets by hand. */
function isFilledInCluster({ resource }: KnownObject): boolean {
  const object = new SpecField(resource);
  const marks = Object.entries(object.at('metadata', 'annotations').object ?? {});
  const isEmpty = ['data', 'stringData'].every((field) => !object.at(field).object);
  return isEmpty || marks.some(([key, value]) => FILLS_IN.test(`${key}=${scalarText(value)}`));
}

/** A kustomization that was not rendered may patch it. */
function mayHaveMoreKeys({ holder, file, resource }: KnownObject, { repository }: DeployingObject): boolean {
  if (resource.unknowns?.some(({ path, isKey }) => path[0] !== 'sops' && (isKey || path.length < 2))) return true;
  return !holder && resource.id.kind === 'ConfigMap' && repository.context.discoverer.kustomizations.claims(file);
}

/** A Secret's values are never read, so that no message and no bundle can show them. */
function variablesIn({ resource }: KnownObject, from: SpecField): [string, string | undefined][] {
  if (resource.id.kind === 'ConfigMap') return variablesAt(new SpecField(resource, ['data']), from);
  const names = ['data', 'stringData'].flatMap((field) => Object.keys(new SpecField(resource, [field]).object ?? {}));
  if (names.some(isRefusedName)) throw invalidName(from.at('name'), `a key of the Secret ${quote(resource.id.name)}`);
  return names.map((name) => [name, undefined]);
}

function variablesAt(map: SpecField, from?: SpecField): [string, string | undefined][] {
  return Object.entries(map.object ?? {}).map(([name, value]) => {
    const at = map.at(name);
    if (isRefusedName(name))
      throw from
        ? invalidName(from.at('name'), `the key ${quote(name)} of the ConfigMap ${quote(map.resource.id.name)}`)
        : invalidName(at, quote(name));
    const isKnown = !isUnknownAt(map.resource, at.path) && !isJsonObject(value);
    return [name, isKnown ? scalarText(value).replaceAll('\n', '') : undefined];
  });
}

function isRefusedName(name: string): boolean {
  return !isVariableName(name) && !mayHoldPlaceholder(name);
}

function invalidName(at: SpecField, what: string): unknown {
  const help = 'Use only letters, digits and underscores, and do not start with a digit.';
  return refusedSetting(at, `${what} is no valid name for a variable, so Flux builds nothing`, help);
}
