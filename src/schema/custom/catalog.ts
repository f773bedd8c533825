import { isDefinition } from '../../kube/definitions.ts';
import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { builtinKind, type KindId, versionOf } from '../../kube/kinds.ts';
import { groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import type { Project } from '../../model/project.ts';
import { groupOf, kindKey, type Resource } from '../../model/resource.ts';
import { nearest } from '../../model/wording.ts';
import { type CustomKind, Definition, kindOfSchema, servedVersions } from './definition.ts';
import { meantEcosystemKind } from './ecosystem-slips.ts';
import { childSchemas } from './node.ts';

/** What the CRDs and schemas at hand say of an `apiVersion` and `kind`. */
export type Lookup = CatalogEntry & { readonly lender?: SchemaOrigin };

type CatalogEntry =
  | { readonly type: 'served'; readonly kind: CustomKind }
  | { readonly type: 'unreadable'; readonly source: string }
  | { readonly type: 'ecosystem-slip'; readonly meant: KindId }
  /** `misnamed` can only mean that CRD's kind. `similar` may also be the kind of a CRD that is not at hand. */
  | { readonly type: 'unserved' | 'misnamed' | 'similar'; readonly definition: Definition };

export type CatalogSources = Pick<Project, 'definitions' | 'schemas'> & {
  readonly targets: readonly { readonly resources: readonly Resource[] }[];
};

type Member = CatalogSources['targets'][number];

/** CRDs by their group, in order of precedence. */
type Shelf = ReadonlyMap<string, readonly Definition[]>;

/** Finds the schema of a custom kind. */
export class Catalog {
  private readonly schemas: Project['schemas'];
  private readonly named: Shelf;
  private readonly elsewhere: Shelf;
  private readonly foreign = new Map<string, Lookup | undefined>();

  constructor({ targets, definitions, schemas }: CatalogSources) {
    this.schemas = schemas;
    this.named = shelve(definitions.named);
    this.elsewhere = shelve([
      ...new Set(targets.flatMap(({ resources }) => resources.filter(isDefinition))),
      ...definitions.found,
    ]);
  }

  /** The lookup for the objects of one target. One kind always gets the same object as its answer. */
  within(target: Member): (id: KindId) => Lookup | undefined {
    const own = shelve(target.resources);
    const answers = new Map<string, Lookup | undefined>();
    return (id) =>
      builtinKind(id) ? undefined : answerOnce(answers, id, () => lookUp(own, id) ?? this.lookUpOutside(id));
  }

  private lookUpOutside(id: KindId): Lookup | undefined {
    return answerOnce(this.foreign, id, () => {
      const named = lookUp(this.named, id);
      if (named) return lent(named, 'named');
      // A CRD that is merely nearby may be out of date, so whatever serves the version goes before its refusal.
      const nearby = lent(likeliest(this.elsewhere, id) ?? lookUp(this.elsewhere, id), 'nearby');
      if (nearby?.type === 'served') return nearby;
      return (
        this.lookUpSchema(id) ?? nearby ?? misspelt(this.named, id) ?? misspelt(this.elsewhere, id) ?? ecosystemSlip(id)
      );
    });
  }

  private lookUpSchema(id: KindId): Lookup | undefined {
    const external = this.schemas.get(kindKey(id));
    if (!external) return undefined;
    const { schema, source } = external;
    const kind = kindOfSchema(schema);
    return kind ? { type: 'served', kind, lender: { type: 'schema', source } } : { type: 'unreadable', source };
  }
}

function answerOnce(
  answers: Map<string, Lookup | undefined>,
  id: KindId,
  find: () => Lookup | undefined,
): Lookup | undefined {
  const key = kindKey(id);
  if (!answers.has(key)) answers.set(key, find());
  return answers.get(key);
}

function shelve(resources: readonly Resource[]): Shelf {
  const definitions = resources.filter(isDefinition).map(Definition.of);
  // A group without a dot is the CRD's own fault, and must not claim the kinds of the core group.
  const named = definitions.filter(({ group, kind }) => group.includes('.') && kind);
  return groupBy(named, ({ group }) => group);
}

function lent(answer: CatalogEntry | undefined, type: SchemaOrigin['type']): Lookup | undefined {
  if (!answer || answer.type === 'unreadable' || answer.type === 'ecosystem-slip') return answer;
  const definition = answer.type === 'served' ? answer.kind.definition : answer.definition;
  return { ...answer, lender: definition && { type, source: definition.spec.resource.origin.file } };
}

function copiesOn(shelf: Shelf, { apiVersion, kind }: KindId): Definition[] {
  return shelf.get(groupOf(apiVersion))?.filter((definition) => definition.kind === kind) ?? [];
}

function likeliest(shelf: Shelf, id: KindId): CatalogEntry | undefined {
  const kind = likeliestKind(copiesOn(shelf, id), versionOf(id.apiVersion));
  return kind && { type: 'served', kind };
}

function lookUp(shelf: Shelf, id: KindId): Lookup | undefined {
  const version = versionOf(id.apiVersion);
  const definitions = copiesOn(shelf, id);
  for (const definition of definitions) {
    const served = definition.servedKind(version);
    if (served) return { type: 'served', kind: served };
  }
  const unreadable = definitions.find(
    ({ spec }) => !spec.value?.versions?.length || servedVersions(spec).some(({ value }) => value?.name === version),
  );
  if (unreadable) return { type: 'unreadable', source: unreadable.resource.origin.file };
  return definitions[0] && { type: 'unserved', definition: definitions[0] };
}

function ecosystemSlip(id: KindId): CatalogEntry | undefined {
  const meant = meantEcosystemKind(id);
  return meant && { type: 'ecosystem-slip', meant };
}

function misspelt(shelf: Shelf, { apiVersion, kind }: KindId): Lookup | undefined {
  const siblings = shelf.get(groupOf(apiVersion)) ?? [];
  const lower = kind.toLowerCase();
  const named = siblings.find((other) => other.kind.toLowerCase() === lower || other.plural === lower);
  if (named) return { type: 'misnamed', definition: named };
  // Kinds of one group often differ only in their capitals and digits, as TCPRoute and HTTPRoute do.
  const outline = (name: string): string => name.replaceAll(/[a-z]/g, '');
  const alike = siblings.filter((other) => outline(other.kind) === outline(kind));
  const meant = nearest(kind, new Set(alike.map((other) => other.kind)));
  const definition = alike.find((other) => other.kind === meant);
  return definition && { type: 'similar', definition };
}

const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|e2e|fixtures?)_*\//;

export function isTestData({ origin }: Resource): boolean {
  return TEST_DATA.test(origin.file);
}

/** Of several copies of a CRD, the likeliest to be in the cluster. A test's may be cut down, and an old one has fewer fields. */
function likeliestKind(copies: readonly Definition[], version: string): CustomKind | undefined {
  const serving = copies.filter((copy) => copy.servedKind(version));
  const real = serving.filter(({ resource }) => !isTestData(resource));
  const kinds = (real.length > 0 ? real : serving).flatMap((copy) => copy.servedKind(version) ?? []);
  if (kinds.length < 2) return kinds[0];
  const sized = kinds.map((kind) => ({ kind, size: sizeOf(kind.schema) }));
  return sized.reduce((best, next) => (next.size > best.size ? next : best)).kind;
}

function sizeOf(schema: JSONSchemaProps): number {
  return childSchemas(schema).reduce((sum, child) => sum + sizeOf(child), 1 + (schema.enum?.length ?? 0));
}

/** Where a schema came from, if not from the object's own target. `source` is a path or a URL that may be shown. */
interface SchemaOrigin {
  readonly type: 'named' | 'nearby' | 'schema';
  readonly source: string;
}

/** A borrowed schema may not be the cluster's, so the help of each fault says which it is. */
export function namingSchemaOrigin(findings: readonly Finding[], lender: SchemaOrigin | undefined): readonly Finding[] {
  if (!lender) return findings;
  return findings.map((finding) =>
    finding.rule.startsWith('crd/') ? { ...finding, help: `${finding.help} ${describe(lender)}` } : finding,
  );
}

function describe({ type, source }: SchemaOrigin): string {
  // Not `quote`, which would cut a long path before the file's name.
  const shown = JSON.stringify(source);
  if (type === 'named') return `The CRD is from ${shown}.`;
  const origin = type === 'nearby' ? `The CRD was found in ${shown}` : `The schema is from ${shown}`;
  return `${origin}: if the cluster's differs, name its CRD under crds.`;
}
