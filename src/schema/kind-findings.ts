import { builtinKinds, type KindId, parseKindKey } from '../kube/kinds.ts';
import { RETIRED_KINDS, type RetiredKind } from '../kube/retired-kinds.ts';
import type { Deprecation, KindEntry } from '../kube/table-entries.ts';
import { describeRelease, existsIn, NEWEST_MINOR } from '../kube/versions.ts';
import { type Finding, recasing, replacing } from '../model/finding.ts';
import { groupOf, type Resource, type ResourceId } from '../model/resource.ts';
import { nearest } from '../model/spelling.ts';
import { compareText, quote } from '../model/wording.ts';

type ListedKind = KindId & KindEntry;

/** A finding about the `apiVersion` or the `kind`, before it has its object. */
interface KindFault extends Pick<Finding, 'rule' | 'message' | 'help' | 'remedy'> {
  readonly key: 'apiVersion' | 'kind';
}

/** Where a kind has several versions, the one to recommend comes first. */
const KINDS: readonly ListedKind[] = builtinKinds().sort(
  (left, right) =>
    Number(left.needsFlags ?? false) - Number(right.needsFlags ?? false) ||
    Number(/alpha|beta/.test(left.apiVersion)) - Number(/alpha|beta/.test(right.apiVersion)) ||
    compareText(right.apiVersion, left.apiVersion),
);
const BUILTIN_GROUPS: ReadonlySet<string> = new Set(KINDS.map(({ apiVersion }) => groupOf(apiVersion)));

/** The warning or notice for a built-in kind that the release serves, if it needs one. */
export function servedKindFinding(resource: Resource, entry: KindEntry, minor: number): Finding | undefined {
  const { id } = resource;
  const { deprecation } = entry;
  if (entry.access === 'request') return toFinding(notStored(id), resource);
  if (entry.needsFlags) return toFinding(needsFlags(id, minor), resource);
  if (deprecation && deprecation.deprecatedIn <= minor) return toFinding(deprecatedApi(id, deprecation), resource);
  return undefined;
}

/** Why the release cannot take this kind, or undefined if it may well be a custom one. */
export function unservedKindFinding(
  resource: Resource,
  entry: KindEntry | undefined,
  minor: number,
): Finding | undefined {
  const fault = entry ? knownKindFault(resource.id, entry, minor) : unknownKindFault(resource.id, minor);
  return fault && toFinding(fault, resource);
}

function toFinding({ key, ...fault }: KindFault, resource: Resource): Finding {
  return { ...fault, reason: 'unsupported', at: { resource, path: [key] } };
}

function knownKindFault(id: ResourceId, { addedIn = 0, removedIn }: KindEntry, minor: number): KindFault {
  if (minor < addedIn) return notYetAdded(id, addedIn, minor);
  if (removedIn !== undefined && removedIn <= minor) return removedApi({ ...id, removedIn }, minor);
  return unknownKind('kind', `${id.kind} is read-only, so it cannot be applied`, 'Remove this object.');
}

function unknownKindFault(id: ResourceId, minor: number): KindFault | undefined {
  const { apiVersion, kind } = id;
  const retired = RETIRED_KINDS.find((other) => other.apiVersion === apiVersion && other.kind === kind);
  if (retired) return removedApi(retired, minor);
  if (mayBeCustom(id)) return undefined;

  const served = servedKinds(minor);
  if (minor > NEWEST_MINOR && isBuiltinApi(apiVersion)) return unverifiedKind(id, served, minor);
  const namesake = bestVersion(id, served);
  if (namesake) {
    const message = `${describeRelease(minor)} does not serve ${kind} in ${quote(apiVersion)}`;
    const remedy = replacing(apiVersion, namesake.apiVersion);
    return { ...unknownKind('apiVersion', message, `Use ${namesake.apiVersion}.`), remedy };
  }
  const siblings = served.filter((other) => other.apiVersion === apiVersion);
  const help = spellingHelp(id, siblings) ?? spellingHelp(id, served);
  const customHelp = 'For a custom resource, write the group and the version of its CustomResourceDefinition.';
  if (siblings.length === 0)
    return unknownKind('apiVersion', `${describeRelease(minor)} has no API ${quote(apiVersion)}`, help ?? customHelp);
  const message = `${describeRelease(minor)} serves no kind ${quote(kind)} in ${apiVersion}`;
  const names = siblings.map((other) => other.kind);
  return { ...unknownKind('kind', message, help ?? customHelp), remedy: recasing(kind, names) };
}

function isBuiltinApi(apiVersion: string): boolean {
  return BUILTIN_GROUPS.has(groupOf(apiVersion)) && /(^|\/)v\d+((alpha|beta)\d+)?$/.test(apiVersion);
}

/** A custom kind's group has a dot, and is neither a built-in group nor a typo for the group of a built-in namesake. */
function mayBeCustom({ apiVersion, kind }: KindId): boolean {
  // kubectl takes this odd spelling of the core group, so it is no error; but no rule knows it.
  if (apiVersion === '/v1') return true;
  const group = groupOf(apiVersion);
  if (!group.includes('.') || group.includes('/') || BUILTIN_GROUPS.has(group)) return false;
  const homes = KINDS.filter((other) => other.kind === kind).map((other) => groupOf(other.apiVersion));
  return !homes.some((home) => isTypoFor(group, home));
}

/** `netwroking.k8s.io`, `networking.k8.io` and `apps.k8s.io` are typos. `networking.gke.io` is not. */
function isTypoFor(group: string, home: string): boolean {
  const domain = group.split('.').slice(1);
  const hasOwnDomain = domain.length > 1 && nearest('k8s', domain) === undefined;
  return !hasOwnDomain && (group === `${home.split('.')[0]}.k8s.io` || nearest(group, [home]) !== undefined);
}

function servedKinds(minor: number): ListedKind[] {
  return KINDS.filter((kind) => existsIn(kind, minor) && kind.access !== 'read-only');
}

/** The kind of that name, in the same group if possible. */
function bestVersion({ apiVersion, kind }: KindId, served: readonly ListedKind[]): ListedKind | undefined {
  const namesakes = served.filter((other) => other.kind === kind);
  return namesakes.find((other) => groupOf(other.apiVersion) === groupOf(apiVersion)) ?? namesakes[0];
}

function spellingHelp({ apiVersion, kind }: KindId, candidates: readonly ListedKind[]): string | undefined {
  const name = nearest(kind, new Set(candidates.map((candidate) => candidate.kind)));
  const meant = name && bestVersion({ apiVersion, kind: name }, candidates);
  if (!meant) return undefined;
  return `Did you mean ${quote(meant.kind)}${meant.apiVersion === apiVersion ? '' : ` in ${meant.apiVersion}`}?`;
}

function unknownKind(key: KindFault['key'], message: string, help: string): KindFault {
  return { rule: 'schema/unknown-kind', key, message, help };
}

function unverifiedKind(id: KindId, served: readonly ListedKind[], minor: number): KindFault {
  const namesake = bestVersion(id, served);
  const otherwise = namesake ? `Use ${namesake.apiVersion}.` : (spellingHelp(id, served) ?? 'Check its spelling.');
  return {
    rule: 'schema/unverified-kind',
    key: namesake ? 'apiVersion' : 'kind',
    message: `no release up to ${describeRelease(NEWEST_MINOR)} serves ${quote(id.kind)} in ${id.apiVersion}`,
    help: `If 1.${minor} does, there is nothing to change. Otherwise: ${otherwise}`,
  };
}

function notYetAdded(id: KindId, addedIn: number, minor: number): KindFault {
  const older = bestVersion(id, servedKinds(minor));
  const upgrade = `kubernetes-version to 1.${addedIn} or later if the cluster runs that.`;
  return unknownKind(
    'apiVersion',
    `${describeRelease(minor)} does not serve ${describeKind(id)}: it was added in 1.${addedIn}`,
    older ? `Use ${older.apiVersion}, or set ${upgrade}` : `Set ${upgrade}`,
  );
}

function removedApi(retired: RetiredKind, minor: number): KindFault {
  const successor = bestVersion(retired, servedKinds(minor));
  const steps = [successor ? `Use ${successor.apiVersion}.` : 'No other version has this kind.', retired.advice];
  return {
    rule: 'schema/removed-api',
    key: 'apiVersion',
    message: `${describeKind(retired)} was removed in ${describeRelease(retired.removedIn)}`,
    help: steps.filter(Boolean).join(' '),
    remedy: replacing(retired.apiVersion, successor?.apiVersion),
  };
}

function deprecatedApi(id: KindId, { deprecatedIn, removalIn, successor }: Deprecation): KindFault {
  const removal = removalIn === undefined ? '' : `, and 1.${removalIn} removes it`;
  const next = successor ? parseKindKey(successor) : undefined;
  return {
    rule: 'schema/deprecated-api',
    key: 'apiVersion',
    message: `${describeKind(id)} is deprecated since ${describeRelease(deprecatedIn)}${removal}`,
    help: next ? `Use ${describeKind(next)}.` : 'Plan to do without it.',
    remedy: next?.kind === id.kind ? replacing(id.apiVersion, next.apiVersion) : undefined,
  };
}

function needsFlags(id: KindId, minor: number): KindFault {
  const best = bestVersion(id, servedKinds(minor));
  return {
    rule: 'schema/disabled-api',
    key: 'apiVersion',
    message: `${describeRelease(minor)} serves ${describeKind(id)} only where the API server's flags turn it on`,
    help:
      best && !best.needsFlags
        ? `Use ${best.apiVersion}, which needs no flag.`
        : `Make sure that the cluster has ${id.apiVersion} in --runtime-config, and the feature's gate on.`,
  };
}

function notStored({ kind }: KindId): KindFault {
  return {
    rule: 'schema/unstored-kind',
    key: 'kind',
    message: `${kind} is a request that the server answers and does not store`,
    help: 'Keep it apart from the manifests that are deployed, and send it with kubectl create.',
  };
}

function describeKind({ apiVersion, kind }: KindId): string {
  return `${apiVersion} ${kind}`;
}
