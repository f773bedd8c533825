import type { CustomResourceDefinitionSpec } from '../../kube/generated/apiextensions-v1.ts';
import { type KindId, versionOf } from '../../kube/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Finding, recasing } from '../../model/finding.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { listOf, quote } from '../../model/wording.ts';
import type { Lookup } from './catalog.ts';
import { type CustomKind, type DecodedCrd, servedVersions } from './definition.ts';
import { asGuess } from './guess.ts';
import { crdText, relatedTo } from './violation.ts';

/** Why no schema was found for an object's `apiVersion` and `kind`, where the object may be to blame. */
export function lookupFinding(resource: Resource, lookup: Lookup): Finding | undefined {
  if (lookup.type === 'served' || lookup.type === 'guessed' || lookup.type === 'unreadable') return undefined;
  if (lookup.type === 'unlisted') return unlistedFinding(resource, lookup);
  if (lookup.type === 'misspelt-ecosystem-kind') return misspeltEcosystemFinding(resource, lookup.meant);
  if (lookup.type === 'unserved') return unservedVersionFinding(resource, lookup.definition);
  return misspeltKindFinding(resource, lookup.definition, lookup.type === 'misnamed');
}

export function deprecatedVersionFindings(resource: Resource, { definition }: CustomKind): Finding[] {
  if (!definition?.version.value?.deprecated) return [];
  const { apiVersion, kind } = resource.id;
  const warning = crdText(definition.version.value.deprecationWarning ?? '');
  return [
    {
      rule: 'crd/deprecated-version',
      reason: 'unsupported',
      message: `${apiVersion} ${kind} is deprecated${warning && `: ${warning}`}`,
      help: useServedVersion(definition.spec) ?? 'Plan to do without it.',
      at: { resource, path: ['apiVersion'] },
      related: relatedTo(definition.version.at('deprecated'), 'deprecated here'),
    },
  ];
}

function unservedVersionFinding(resource: Resource, { spec }: DecodedCrd): Finding {
  const { apiVersion, kind } = resource.id;
  const version = versionOf(apiVersion);
  const versions = spec.at('versions');
  const listed = versions.items().find(({ value }) => value?.name === version);
  return {
    rule: 'crd/unserved-version',
    reason: 'unsupported',
    message: `the CRD of ${kind} ${listed ? 'does not serve its' : 'has no'} version ${quote(version)}`,
    help: useServedVersion(spec) ?? useServedVersion(spec, true) ?? 'Set "served: true" on a version of the CRD.',
    at: { resource, path: ['apiVersion'] },
    related: listed ? relatedTo(listed.at('served'), 'not served') : relatedTo(versions, 'its versions'),
  };
}

function misspeltKindFinding(resource: Resource, { declared, spec }: DecodedCrd, isCertain: boolean): Finding {
  const [kind, group, meant] = [quote(resource.id.kind), quote(declared.group), quote(declared.kind)];
  return {
    rule: isCertain ? 'crd/unknown-kind' : 'crd/misspelt-kind',
    reason: 'unsupported',
    message: `${isCertain ? `the group ${group} has` : `the CRDs at hand for ${group} have`} no kind ${kind}`,
    help: isCertain
      ? `Write ${meant}, exactly as the CRD does.`
      : `Did you mean ${meant}? If not, name the CRD of this kind under crds.`,
    at: { resource, path: ['kind'] },
    related: relatedTo(spec.at('names').at('kind'), 'the kind in the CRD'),
    remedy: recasing(resource.id.kind, [declared.kind]),
  };
}

function misspeltEcosystemFinding(resource: Resource, meant: KindId): Finding {
  const { apiVersion, kind } = resource.id;
  const isOtherVersion = kind === meant.kind;
  const unknown = isOtherVersion
    ? `version ${quote(versionOf(apiVersion))} of ${kind}`
    : `kind ${quote(kind)} in ${quote(apiVersion)}`;
  return {
    rule: 'crd/misspelt-kind',
    reason: 'unsupported',
    message: `the gate knows no ${unknown}, so only its metadata was checked`,
    help: isOtherVersion
      ? `Move to ${meant.apiVersion} ${kind}, whose fields may differ. If the cluster does serve this version, name its CRD under crds.`
      : `Did you mean ${meant.apiVersion} ${meant.kind}? If not, name the CRD of this kind under crds.`,
    at: { resource, path: [isOtherVersion ? 'apiVersion' : 'kind'] },
  };
}

function unlistedFinding(resource: Resource, { answer, guess }: Extract<Lookup, { type: 'unlisted' }>): Finding {
  const { apiVersion, kind } = resource.id;
  const group = groupOf(apiVersion);
  if (answer.type === 'other-versions') {
    const names = answer.versions.map((version) => quote(`${group}/${version}`));
    const message = `${kind} has no version ${quote(versionOf(apiVersion))}`;
    const at = { resource, path: ['apiVersion'] };
    const help = `Use ${listOf(names, 'or')}.`;
    return asGuess({ rule: 'crd/unserved-version', reason: 'unsupported', message, help, at }, guess);
  }
  const isRecased = answer.kind.toLowerCase() === kind.toLowerCase();
  return asGuess(
    {
      rule: isRecased ? 'crd/unknown-kind' : 'crd/misspelt-kind',
      reason: 'unsupported',
      message: `the group ${quote(group)} has no kind ${quote(kind)}`,
      help: `Did you mean ${quote(answer.kind)}?`,
      at: { resource, path: ['kind'] },
    },
    guess,
  );
}

function useServedVersion(spec: Field<CustomResourceDefinitionSpec>, allowsDeprecated = false): string | undefined {
  const versions = servedVersions(spec).filter(({ value }) => allowsDeprecated || !value?.deprecated);
  const names = versions.map(({ value }) => quote(`${spec.value?.group}/${value?.name ?? ''}`));
  return names.length > 0 ? `Use ${listOf(names, 'or')}.` : undefined;
}
