import { isUnnamed } from '../kube/deploy-methods.ts';
import { isDeployingObject } from '../kube/deployers.ts';
import { isExpiringJob } from '../kube/helm-releases.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Pair } from '../model/change.ts';
import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite, pathOfSite } from '../model/finding.ts';
import { isJsonObject } from '../model/json.ts';
import { formatPath, type Path, prefixesOf, valueAt, valuesInAnyItem } from '../model/path.ts';
import { areSurelyDifferent, mayBecomeNull, unresolvedIn } from '../model/placeholder.ts';
import type { Project } from '../model/project.ts';
import type { Resource, UnknownValue } from '../model/resource.ts';
import { quote } from '../model/wording.ts';
import { isError } from '../rules/index.ts';
import { mayBeRefused } from '../rules/update/doubts.ts';
import { schemaBelow, schemaOfKind } from '../schema/builtin-schemas.ts';
import type { Schema } from '../schema/schema.ts';
import { severityOf } from './levels.ts';
import type { UpdateScope } from './scopes.ts';

export function withoutUncertainFields(findings: readonly Finding[], { uncertain }: UpdateScope): Finding[] {
  const places = new Set(uncertain.map(formatPath));
  return findings.filter(({ at }) => !prefixesOf(pathOfSite(at)).some((prefix) => places.has(formatPath(prefix))));
}

/** Turns errors into warnings where the stored object is in doubt. */
export function softenDoubtfulUpdates(findings: readonly Finding[], scope: UpdateScope): readonly Finding[] {
  const doubt = findings.length > 0 && doubtAbout(scope);
  if (!doubt) return findings;
  return findings.map((finding) => doubted(finding, doubt));
}

/** Where Flux or Argo CD keeps the cluster up to date, a Job that neither deploys is likely to be run once, as at set-up. */
export function softenJobsRunOnce(findings: readonly Finding[], { targets }: Project): readonly Finding[] {
  const isOnLooseJob = ({ rule, at, target }: Finding): boolean =>
    rule.startsWith('update/') &&
    isFieldSite(at) &&
    at.resource.id.apiVersion === 'batch/v1' &&
    at.resource.id.kind === 'Job' &&
    targets.some(({ name, type, deployers }) => name === target && type === 'plain' && deployers.every(isUnnamed));
  const loose = new Set(findings.filter(isOnLooseJob));
  if (loose.size === 0 || !targets.some(({ resources }) => resources.some(isDeployingObject))) return findings;
  const doubt = 'Neither Flux nor Argo CD is known to deploy this Job, so it may never be applied over the old one.';
  return findings.map((finding) => (loose.has(finding) ? doubted(finding, doubt) : finding));
}

function doubted(finding: Finding, doubt: string): Finding {
  if (severityOf(finding) !== 'error') return finding;
  return { ...finding, rule: mayBeRefused.id, severity: undefined, help: `${doubt} ${finding.help}` };
}

/** Why the cluster may not hold what the base says, as a sentence. */
function doubtAbout({ pair, target, recheck }: UpdateScope): string | undefined {
  if ('from' in pair) return `The object was in the target ${quote(pair.from)}, which may be on the same cluster.`;
  if (pair.next.resource.isLookedUp) return 'The chart calls lookup for this kind, so it may keep the stored value.';
  // Flux and Argo CD try again, so they get through once the old Job has expired.
  if (target.deployments && isExpiringJob(pair.previous.resource))
    return 'The Job has ttlSecondsAfterFinished, so the old one may be gone.';
  // Helm and lenient clients drop an unknown field and store the rest.
  const isRefused = (finding: Finding): boolean =>
    isError(finding) && finding.rule !== 'schema/unknown-field' && !finding.rule.startsWith('pod-security/');
  return recheck(pair.previous.resource).some(isRefused)
    ? 'The object is invalid in the base, so the cluster may never have stored it.'
    : undefined;
}

/** The places where two versions of an object may hold the same on a cluster, whatever their files say. */
export function uncertainPaths({ previous, next }: Pair): Path[] {
  const sides = [
    [previous, next],
    [next, previous],
  ] as const;
  return sides.flatMap(([{ resource }, other]) => [
    ...(resource.random ?? []),
    ...(resource.unknowns ?? []).flatMap((unknown) => {
      const { path, isKey } = unknown;
      if (!isKey) return surelyDiffers(resource, unknown, other) ? [] : [path];
      return valueAt(other.resource.written, path) === undefined ? [path.slice(0, -1)] : [];
    }),
  ]);
}

/** Whether the other version cannot have this unknown value, whatever it turns out to be. */
function surelyDiffers(resource: Resource, { type, path }: UnknownValue, other: Field<unknown>): boolean {
  const text = valueAt(resource.written, path);
  // An item of a list may repeat another, or be one that the server lets the list gain.
  if (typeof text !== 'string' || typeof path.at(-1) === 'number' || !isJsonObject(other.value)) return false;
  const rivals = [other.resource.written, other.value].flatMap((object) =>
    aliasesOf(resource, path).flatMap((alias) => valuesInAnyItem(object, alias)),
  );
  const isText = schemaAt(resource, path)?.type === 'string';
  const hasFixedText = type === 'placeholder' && !mayBecomeNull(text);
  if (rivals.length > 0) {
    const isComparable = isText && hasFixedText && !hidesText(other.resource);
    return isComparable && rivals.every((rival) => typeof rival === 'string' && areSurelyDifferent(text, rival));
  }
  // The key of a map counts even with an empty value. An empty field is the same as none.
  if (schemaAt(resource, path.slice(0, -1))?.type === 'map') return true;
  return (isText || !builtinKind(resource.id)) && hasFixedText;
}

/** Ciphertext, and base64 in a Secret, cannot be held against plain text. */
function hidesText(resource: Resource): boolean {
  return resource.id.kind === 'Secret' || unresolvedIn(resource).ciphertext;
}

/** A Secret's key is the same one in `data` and in `stringData`. */
function aliasesOf({ id }: Resource, path: Path): Path[] {
  const isSecretKey = id.kind === 'Secret' && (path[0] === 'data' || path[0] === 'stringData');
  return isSecretKey ? ['data', 'stringData'].map((map) => path.with(0, map)) : [path];
}

/** A custom kind has no built-in schema, and gives undefined. */
function schemaAt({ id }: Resource, path: Path): Schema | undefined {
  return path.reduce(schemaBelow, schemaOfKind(id));
}
