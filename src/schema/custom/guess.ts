import type { Pair } from '../../model/change.ts';
import { type Finding, pathOfSite } from '../../model/finding.ts';
import type { JsonObject } from '../../model/json.ts';
import { formatPath, prefixesOf } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { type CustomKind, kindOfSchema } from './definition.ts';
import { type JudgedCustomObject, judgeCustom } from './judge.ts';
import { hasRules } from './rules.ts';
import { checkNulls, checkTransitions } from './updates.ts';
import { validateObject } from './validate.ts';

/** Where a schema is from that may not be the cluster's. */
export interface Guess {
  /** A phrase such as `the catalogue datreeio/CRDs-catalog`. */
  readonly source: string;
  readonly severity: 'error' | 'warning';
  readonly isCatalogue?: boolean;
}

/** The schemas that a cluster may have for a kind. */
export interface GuessedSchemas {
  readonly type: 'guessed';
  /** The most recent. */
  readonly kind: CustomKind;
  /** Older ones. They excuse what they allow, and find nothing themselves. */
  readonly alternatives: readonly JsonObject[];
  readonly guess: Guess;
}

/** Judges a new object. `metadata` is already decoded. */
export function judgeByGuess(
  resource: Resource,
  metadata: JsonObject,
  { kind, alternatives, guess }: GuessedSchemas,
  minor: number,
): Pick<JudgedCustomObject, 'findings' | 'unrun'> {
  const { findings, unrun } = judgeCustom(resource, metadata, kind, minor);
  if (findings.length === 0) return { findings, unrun };
  const refusals = alternatives
    .flatMap((schema) => kindOfSchema(schema) ?? [])
    .map((other) => validateObject({ ...resource.written, metadata }, resource, other, minor).violations)
    .map((violations) => new Set(violations.map(({ field }) => formatPath(field.path))));
  // An old schema without a CEL rule does not show that the value works: the controller used to refuse it.
  const isAgreed = ({ rule, at }: Finding): boolean =>
    rule === 'crd/failed-rule' ||
    refusals.every((paths) => prefixesOf(pathOfSite(at)).some((prefix) => paths.has(formatPath(prefix))));
  return { findings: findings.filter(isAgreed).map((finding) => asGuess(finding, guess)), unrun };
}

/** The rules with `oldSelf` that an update breaks. */
export function transitionsByGuess(
  { previous, next }: Pair,
  { kind, guess }: GuessedSchemas,
  minor: number,
): Finding[] {
  if (!hasRules(kind.schema)) return [];
  const { resource } = previous;
  const stored = previous.with(validateObject(resource.written, resource, kind, minor).root.value);
  return checkTransitions({ previous: stored, next }, kind, minor).map((finding) => asGuess(finding, guess));
}

/** The nulls that none of the schemas allows. */
export function nullsByGuess(resource: Resource, { kind, alternatives, guess }: GuessedSchemas): Finding[] {
  const placeOf = ({ at }: Finding): string => formatPath(pathOfSite(at));
  const isAgreed = (finding: Finding): boolean =>
    alternatives
      .flatMap((schema) => kindOfSchema(schema) ?? [])
      .every((other) => checkNulls(resource, other).map(placeOf).includes(placeOf(finding)));
  return checkNulls(resource, kind)
    .filter(isAgreed)
    .map((finding) => asGuess(finding, guess));
}

/** A near miss proves nothing where the field may be new, so the finding gets no fix and hides no other. */
export function asGuess({ remedy: _, intended: __, ...finding }: Finding, { source, severity }: Guess): Finding {
  return {
    ...finding,
    severity,
    isFromGuessedSchema: true,
    message: `${finding.message}, according to ${source}`,
    help: `${finding.help} If the cluster's CRD allows it as it is, name that CRD under crds.`,
  };
}
