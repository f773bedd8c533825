import type {
  CustomResourceDefinitionSpec,
  CustomResourceDefinitionVersion,
} from '../../kube/generated/apiextensions-v1.ts';
import { versionOf } from '../../kube/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { Finding, Related } from '../../model/finding.ts';
import { recasing } from '../../model/finding.ts';
import type { Resource } from '../../model/resource.ts';
import { listOf, quote } from '../../model/wording.ts';
import { type CustomKind, type Definition, servedVersions } from './definition.ts';
import { authorsText } from './violation.ts';

export function relatedTo({ resource, path }: Field<unknown>, message: string): Related[] {
  return [{ at: { resource, path }, message }];
}

export function unservedVersionFinding(resource: Resource, { spec }: Definition): Finding {
  const { apiVersion, kind } = resource.id;
  const version = versionOf(apiVersion);
  const versions = spec.at('versions');
  const listed = versions.items().find(({ value }) => value?.name === version);
  return {
    rule: 'crd/unserved-version',
    reason: 'unsupported',
    message: `the CRD of ${kind} ${listed ? 'does not serve its' : 'has no'} version ${quote(version)}`,
    help:
      useOneOf(spec, currentVersions(spec)) ??
      useOneOf(spec, servedVersions(spec)) ??
      'Set "served: true" on a version of the CRD.',
    at: { resource, path: ['apiVersion'] },
    related: listed ? relatedTo(listed.at('served'), 'not served') : relatedTo(versions, 'its versions'),
  };
}

export function deprecatedVersionFindings(resource: Resource, { definition }: CustomKind): Finding[] {
  if (!definition?.version.value?.deprecated) return [];
  const { apiVersion, kind } = resource.id;
  const warning = authorsText(definition.version.value.deprecationWarning ?? '');
  return [
    {
      rule: 'crd/deprecated-version',
      reason: 'unsupported',
      message: `${apiVersion} ${kind} is deprecated${warning && `: ${warning}`}`,
      help: useOneOf(definition.spec, currentVersions(definition.spec)) ?? 'Plan to do without it.',
      at: { resource, path: ['apiVersion'] },
      related: relatedTo(definition.version.at('deprecated'), 'deprecated here'),
    },
  ];
}

export function misspeltKindFinding(resource: Resource, meant: Definition, isCertain: boolean): Finding {
  const { kind } = resource.id;
  return {
    rule: isCertain ? 'crd/unknown-kind' : 'crd/misspelt-kind',
    reason: 'unsupported',
    message: `${isCertain ? 'the group' : 'the CRDs at hand for'} ${quote(meant.group)} ${isCertain ? 'has' : 'have'} no kind ${quote(kind)}`,
    help: isCertain
      ? `Write ${quote(meant.kind)}, exactly as the CRD does.`
      : `Did you mean ${quote(meant.kind)}? If not, name the CRD of this kind under crds.`,
    at: { resource, path: ['kind'] },
    related: relatedTo(meant.spec.at('names').at('kind'), 'the kind in the CRD'),
    remedy: recasing(kind, [meant.kind]),
  };
}

function currentVersions(spec: Field<CustomResourceDefinitionSpec>): Field<CustomResourceDefinitionVersion>[] {
  return servedVersions(spec).filter(({ value }) => !value?.deprecated);
}

function useOneOf(
  spec: Field<CustomResourceDefinitionSpec>,
  versions: readonly Field<CustomResourceDefinitionVersion>[],
): string | undefined {
  const names = versions.map(({ value }) => quote(`${spec.value?.group}/${value?.name ?? ''}`));
  return names.length > 0 ? `Use ${listOf(names, 'or')}.` : undefined;
}
