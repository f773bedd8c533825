import { isDefinition } from '../../kube/definitions.ts';
import { ECOSYSTEMS } from '../../kube/ecosystems/index.ts';
import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { builtinKind, type KindId, parseKindKey, versionOf } from '../../kube/kinds.ts';
import { groupBy, highestScoring, remembered } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import type { Project } from '../../model/project.ts';
import { sourceOf } from '../../model/rendering.ts';
import { groupOf, kindKey, type Resource } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { compareText } from '../../model/wording.ts';
import { type CustomKind, DecodedCrd, kindOfSchema, servedVersions } from './definition.ts';
import { childSchemas } from './node.ts';

/** What the CRDs and schemas at hand say of an `apiVersion` and `kind`. */
export type Lookup = CatalogEntry & { readonly origin?: SchemaOrigin };

type CatalogEntry =
  | { readonly type: 'served'; readonly kind: CustomKind }
  | { readonly type: 'unreadable'; readonly source: string }
  | { readonly type: 'misspelt-ecosystem-kind'; readonly meant: KindId }
  /** `misnamed` can only mean that CRD's kind. `similar` may also be the kind of a CRD that is not at hand. */
  | { readonly type: 'unserved' | 'misnamed' | 'similar'; readonly definition: DecodedCrd };

/** Where a schema came from, if not from the object's own target. `source` is a path or a URL that may be shown. */
interface SchemaOrigin {
  readonly type: 'named' | 'nearby' | 'schema';
  readonly source: string;
}

export type CatalogSources = Pick<Project, 'definitions' | 'schemas'> &
  Partial<Pick<Project, 'renderings'>> & {
    readonly targets: readonly { readonly resources: readonly Resource[] }[];
  };

/** CRDs by their group, in order of precedence, and the user's file of each. */
interface CrdsByGroup {
  readonly groups: ReadonlyMap<string, readonly DecodedCrd[]>;
  fileOf(definition: Pick<DecodedCrd, 'spec'>): string;
}

const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|e2e|fixtures?)_*\//;

/** Of a kind's versions, the latest comes first. */
const ECOSYSTEM_KINDS: readonly KindId[] = ECOSYSTEMS.flatMap(({ kinds }) => Object.keys(kinds))
  .map(parseKindKey)
  .sort((left, right) => compareText(right.apiVersion, left.apiVersion));

/** Finds the schema of a custom kind. */
export class Catalog {
  private readonly schemas: Project['schemas'];
  private readonly renderings: Project['renderings'];
  private readonly named: CrdsByGroup;
  private readonly elsewhere: CrdsByGroup;
  private readonly outsideAnswers = new Map<string, Lookup | undefined>();

  constructor({ targets, definitions, schemas, renderings = new Map() }: CatalogSources) {
    this.renderings = renderings;
    this.schemas = schemas;
    this.named = byGroup(definitions.named, renderings);
    this.elsewhere = byGroup(
      [...new Set(targets.flatMap(({ resources }) => resources.filter(isDefinition))), ...definitions.found],
      renderings,
    );
  }

  /** The lookup for the objects of one target. One kind always gets the same object as its answer. */
  within(target: CatalogSources['targets'][number]): (id: KindId) => Lookup | undefined {
    const own = byGroup(target.resources, this.renderings);
    const answers = new Map<string, Lookup | undefined>();
    return (id) =>
      builtinKind(id) ? undefined : remembered(answers, kindKey(id), () => lookUp(own, id) ?? this.lookUpOutside(id));
  }

  private lookUpOutside(id: KindId): Lookup | undefined {
    return remembered(this.outsideAnswers, kindKey(id), () => {
      const named = lookUp(this.named, id);
      if (named) return withOrigin(named, 'named', this.named);
      // A CRD that is merely nearby may be out of date, so whatever serves the version goes before its refusal.
      const nearby = withOrigin(likeliest(this.elsewhere, id) ?? lookUp(this.elsewhere, id), 'nearby', this.elsewhere);
      if (nearby?.type === 'served') return nearby;
      return (
        this.lookUpSchema(id) ??
        nearby ??
        misspeltKind(this.named, id) ??
        misspeltKind(this.elsewhere, id) ??
        misspeltEcosystemKind(id)
      );
    });
  }

  private lookUpSchema(id: KindId): Lookup | undefined {
    const external = this.schemas.get(kindKey(id));
    if (!external) return undefined;
    const { schema, source } = external;
    const kind = kindOfSchema(schema);
    return kind ? { type: 'served', kind, origin: { type: 'schema', source } } : { type: 'unreadable', source };
  }
}

/** A schema from outside the target may not be the cluster's, so the help of each finding says where it is from. */
export function namingSchemaOrigin(findings: readonly Finding[], origin: SchemaOrigin | undefined): readonly Finding[] {
  if (!origin) return findings;
  // Not `quote`, which would cut a long path before the file's name.
  const source = JSON.stringify(origin.source);
  const advice = "if the cluster's differs, name its CRD under crds.";
  const note = {
    named: `The CRD is from ${source}.`,
    nearby: `The CRD was found in ${source}: ${advice}`,
    schema: `The schema is from ${source}: ${advice}`,
  }[origin.type];
  return findings.map((one) => (one.rule.startsWith('crd/') ? { ...one, help: `${one.help} ${note}` } : one));
}

export function isTestData(file: string): boolean {
  return TEST_DATA.test(file);
}

function byGroup(resources: readonly Resource[], renderings: Project['renderings']): CrdsByGroup {
  const definitions = resources.filter(isDefinition).map(DecodedCrd.of);
  // A group without a dot is the CRD's own fault, and must not claim the kinds of the core group.
  const named = definitions.filter(({ declared }) => declared.group.includes('.') && declared.kind);
  return {
    groups: groupBy(named, ({ declared }) => declared.group),
    fileOf: ({ spec }) => sourceOf(spec.resource, renderings),
  };
}

function withOrigin(
  answer: CatalogEntry | undefined,
  type: SchemaOrigin['type'],
  crds: CrdsByGroup,
): Lookup | undefined {
  if (!answer || answer.type === 'unreadable' || answer.type === 'misspelt-ecosystem-kind') return answer;
  const definition = answer.type === 'served' ? answer.kind.definition : answer.definition;
  return { ...answer, origin: definition && { type, source: crds.fileOf(definition) } };
}

function copiesOf(crds: CrdsByGroup, { apiVersion, kind }: KindId): DecodedCrd[] {
  return crds.groups.get(groupOf(apiVersion))?.filter(({ declared }) => declared.kind === kind) ?? [];
}

function lookUp(crds: CrdsByGroup, id: KindId): Lookup | undefined {
  const version = versionOf(id.apiVersion);
  const definitions = copiesOf(crds, id);
  for (const definition of definitions) {
    const served = definition.servedKind(version);
    if (served) return { type: 'served', kind: served };
  }
  const unreadable = definitions.find(
    ({ spec }) => !spec.value?.versions?.length || servedVersions(spec).some(({ value }) => value?.name === version),
  );
  if (unreadable) return { type: 'unreadable', source: crds.fileOf(unreadable) };
  return definitions[0] && { type: 'unserved', definition: definitions[0] };
}

/** Picks the likeliest of several copies of a CRD. A test's may be cut down, and an old one has fewer fields. */
function likeliest(crds: CrdsByGroup, id: KindId): CatalogEntry | undefined {
  const version = versionOf(id.apiVersion);
  const serving = copiesOf(crds, id).filter((copy) => copy.servedKind(version));
  const real = serving.filter((copy) => !isTestData(crds.fileOf(copy)));
  const kinds = (real.length > 0 ? real : serving).flatMap((copy) => copy.servedKind(version) ?? []);
  const kind = highestScoring(kinds, ({ schema }) => sizeOf(schema));
  return kind && { type: 'served', kind };
}

function sizeOf(schema: JSONSchemaProps): number {
  return childSchemas(schema).reduce((sum, child) => sum + sizeOf(child), 1 + (schema.enum?.length ?? 0));
}

function misspeltKind(crds: CrdsByGroup, { apiVersion, kind }: KindId): Lookup | undefined {
  const siblings = crds.groups.get(groupOf(apiVersion)) ?? [];
  const lower = kind.toLowerCase();
  const named = siblings.find(
    (other) => other.declared.kind.toLowerCase() === lower || other.declared.plural === lower,
  );
  if (named) return { type: 'misnamed', definition: named };
  // Kinds of one group often differ only in their capitals and digits, as TCPRoute and HTTPRoute do.
  const outline = (name: string): string => name.replaceAll(/[a-z]/g, '');
  const alike = siblings.filter((other) => outline(other.declared.kind) === outline(kind));
  const meant = nearest(kind, new Set(alike.map((other) => other.declared.kind)));
  const definition = alike.find((other) => other.declared.kind === meant);
  return definition && { type: 'similar', definition };
}

/** Finds the ecosystem's kind that this one misses by its version or its spelling. */
function misspeltEcosystemKind({ apiVersion, kind }: KindId): CatalogEntry | undefined {
  const siblings = ECOSYSTEM_KINDS.filter((other) => groupOf(other.apiVersion) === groupOf(apiVersion));
  const names = new Set(siblings.map((other) => other.kind));
  const name = names.has(kind) ? kind : nearest(kind, names);
  const versions = siblings.filter((other) => other.kind === name);
  const meant = versions.find((other) => other.apiVersion === apiVersion) ?? versions[0];
  if (!meant || (meant.kind === kind && meant.apiVersion === apiVersion)) return undefined;
  return { type: 'misspelt-ecosystem-kind', meant };
}
