import { isDefinition } from '../../kube/definitions.ts';
import { ECOSYSTEMS } from '../../kube/ecosystems/index.ts';
import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { builtinKind, type KindId, parseKindKey, versionOf } from '../../kube/kinds.ts';
import { append, groupBy, highestScoring, remembered } from '../../model/collections.ts';
import type { CatalogueAnswer } from '../../model/external-schemas.ts';
import type { Finding } from '../../model/finding.ts';
import type { Project } from '../../model/project.ts';
import { isRemoteFile } from '../../model/remote.ts';
import { sourceOf } from '../../model/rendering.ts';
import { groupOf, kindKey, type Resource } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { compareText } from '../../model/wording.ts';
import { type CustomKind, DecodedCrd, kindOfSchema, servedVersions } from './definition.ts';
import type { Guess, GuessedSchemas } from './guess.ts';
import { childSchemas } from './node.ts';

/** What the CRDs and schemas at hand say of an `apiVersion` and `kind`. */
export type Lookup = CatalogEntry & { readonly origin?: SchemaOrigin };

type CatalogEntry =
  | { readonly type: 'served'; readonly kind: CustomKind }
  | GuessedSchemas
  | { readonly type: 'unlisted'; readonly answer: Exclude<CatalogueAnswer, { type: 'schemas' }>; readonly guess: Guess }
  | { readonly type: 'unreadable'; readonly source: string }
  | { readonly type: 'misspelt-ecosystem-kind'; readonly meant: KindId }
  /** `misnamed` can only mean that CRD's kind. `similar` may also be the kind of a CRD that is not at hand. */
  | { readonly type: 'unserved' | 'misnamed' | 'similar'; readonly definition: DecodedCrd };

/** Where a schema came from, if not from the object's own target. `source` is a path or a URL that may be shown. */
interface SchemaOrigin {
  readonly type: 'cluster' | 'named' | 'nearby' | 'schema';
  readonly source: string;
}

export type CatalogSources = Pick<Project, 'definitions' | 'schemas'> &
  Partial<Pick<Project, 'renderings' | 'clusters' | 'catalogues'>> & {
    readonly targets: readonly { readonly name?: string; readonly resources: readonly Resource[] }[];
  };

/** CRDs by their group, in order of precedence, and the user's file of each. */
interface CrdsByGroup {
  readonly groups: ReadonlyMap<string, readonly DecodedCrd[]>;
  fileOf(definition: Pick<DecodedCrd, 'spec'>): string;
}

const TEST_DATA = /(?:^|\/)_*(?:tests?|testdata|e2e|fixtures?)_*\//;
const CRDS_OF_A_CHART = /^[^/]+(?:\/charts\/[^/]+)*\/crds\//;

/** Of a kind's versions, the latest comes first. The tilde puts `v1` before `v1beta1`. */
const ECOSYSTEM_KINDS: readonly KindId[] = ECOSYSTEMS.flatMap(({ kinds }) => Object.keys(kinds))
  .map(parseKindKey)
  .sort((left, right) => compareText(`${right.apiVersion}~`, `${left.apiVersion}~`));

/** Finds the schema of a custom kind. */
export class Catalog {
  private readonly schemas: Project['schemas'];
  private readonly catalogues: Project['catalogues'];
  private readonly renderings: Project['renderings'];
  private readonly named: CrdsByGroup;
  /** Those of every target, and of the rest of the repository. */
  private readonly all: CrdsByGroup;
  private readonly clustersOfTarget = new Map<string | undefined, string[]>();
  private readonly clustersOfCrd = new Map<Resource, string[]>();
  private readonly outsideAnswers = new Map<string, Lookup | undefined>();
  private readonly answersWithoutCrd = new Map<string, Lookup | undefined>();

  constructor({ targets, definitions, schemas, catalogues, clusters = [], renderings = new Map() }: CatalogSources) {
    this.renderings = renderings;
    this.schemas = schemas;
    this.catalogues = catalogues;
    for (const { name, targets: members } of clusters)
      for (const member of members) append(this.clustersOfTarget, member, name);
    const addCopy = (definition: Resource, target: string | undefined): void => {
      remembered(this.clustersOfCrd, definition, () => []).push(...(this.clustersOfTarget.get(target) ?? []));
    };
    for (const { name, resources } of targets) for (const one of resources.filter(isDefinition)) addCopy(one, name);
    // A target that the run leaves out still brings its CRDs to its cluster.
    for (const one of definitions.found) addCopy(one, renderings.get(one.origin.file)?.target);
    this.named = byGroup(definitions.named, renderings);
    this.all = byGroup([...this.clustersOfCrd.keys()], renderings);
  }

  /** The lookup for the objects of one target. One kind always gets the same object as its answer. */
  within(target: CatalogSources['targets'][number]): (id: KindId) => Lookup | undefined {
    const own = byGroup(target.resources, this.renderings);
    const clusters = this.clustersOfTarget.get(target.name) ?? [];
    const answers = new Map<string, Lookup | undefined>();
    const find = (id: KindId): Lookup | undefined => {
      const copies = copiesOf(own, id);
      const isRival = (copy: DecodedCrd): boolean => !copies.includes(copy) && this.reaches(copy, clusters);
      const mayBeSuperseded = copies.every((copy) => this.mayBeSkipped(copy)) && copiesOf(this.all, id).some(isRival);
      return (
        (mayBeSuperseded ? undefined : lookUp(own, id)) ??
        remembered(this.outsideAnswers, [kindKey(id), ...clusters].join('\n'), () => this.lookUpOutside(id, clusters))
      );
    };
    return (id) => (builtinKind(id) ? undefined : remembered(answers, kindKey(id), () => find(id)));
  }

  private lookUpOutside(id: KindId, clusters: readonly string[]): Lookup | undefined {
    const named = withOrigin(lookUp(this.named, id), 'named', this.named);
    const deployed = this.lookUpInClusters(id, clusters);
    if (deployed?.type === 'served') {
      const isCertain = copiesOf(this.all, id).some((one) => this.reaches(one, clusters) && !this.mayBeSkipped(one));
      return isCertain ? deployed : (named ?? deployed);
    }
    if (named) return named;
    if (deployed) return this.lookUpSchema(id) ?? deployed;

    const isForeign = (copy: DecodedCrd): boolean => clusters.length > 0 && this.isDownloadedForACluster(copy);
    const near = narrowed(this.all, id, (copy) => !isForeign(copy));
    // A CRD that is merely nearby may be out of date, so whatever serves the version goes before its refusal.
    const nearby = withOrigin(likeliest(near, id) ?? lookUp(near, id), 'nearby', near);
    if (nearby?.type === 'served') return nearby;
    return (
      this.lookUpSchema(id) ??
      nearby ??
      guessFrom(narrowed(this.all, id, isForeign), id) ??
      remembered(this.answersWithoutCrd, kindKey(id), () => this.lookUpWithoutCrd(id))
    );
  }

  /** An object must fit each cluster that it goes to, so the one with the oldest CRD decides. */
  private lookUpInClusters(id: KindId, clusters: readonly string[]): Lookup | undefined {
    const answers = clusters.flatMap((cluster) => {
      const crds = narrowed(this.all, id, (copy) => this.reaches(copy, [cluster]));
      return largestServing(copiesOf(crds, id), id) ?? lookUp(crds, id) ?? [];
    });
    const strictness = (answer: CatalogEntry): number => {
      if (answer.type === 'served') return -sizeOf(answer.kind.schema);
      return answer.type === 'unserved' ? 0 : -Number.MAX_SAFE_INTEGER;
    };
    return withOrigin(highestScoring(answers, strictness), 'cluster', this.all);
  }

  private lookUpWithoutCrd(id: KindId): Lookup | undefined {
    const misspelt = misspeltKind(this.named, id) ?? misspeltKind(this.all, id);
    const published = this.lookUpInCatalogues(id);
    if (published?.type === 'guessed' && misspelt?.type !== 'misnamed') return published;
    return misspelt ?? misspeltEcosystemKind(id) ?? published;
  }

  private lookUpInCatalogues(id: KindId): Lookup | undefined {
    const answer = this.catalogues?.answers.get(kindKey(id));
    if (!answer || !this.catalogues) return undefined;
    const { severity } = this.catalogues;
    const guessOf = (name: string): Guess => ({ source: `the catalogue ${name}`, severity, isCatalogue: true });
    if (answer.type !== 'schemas') return { type: 'unlisted', answer, guess: guessOf(answer.source) };
    const [{ schema, source }, ...older] = answer.schemas;
    const kind = kindOfSchema(schema);
    return kind && { type: 'guessed', kind, alternatives: older.map((one) => one.schema), guess: guessOf(source) };
  }

  private reaches({ resource }: DecodedCrd, clusters: readonly string[]): boolean {
    return this.clustersOfCrd.get(resource)?.some((cluster) => clusters.includes(cluster)) ?? false;
  }

  /** Helm installs what is in a chart's `crds/` only where the cluster lacks it, and can be told not to. */
  private mayBeSkipped({ resource }: DecodedCrd): boolean {
    const rendering = this.renderings.get(resource.origin.file);
    return rendering?.type === 'helm' && CRDS_OF_A_CHART.test(rendering.printedAs);
  }

  private isDownloadedForACluster(copy: DecodedCrd): boolean {
    return Boolean(this.clustersOfCrd.get(copy.resource)?.length) && isRemoteFile(this.all.fileOf(copy));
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
    cluster: `The cluster gets the CRD from ${source}.`,
    named: `The CRD is from ${source}.`,
    nearby: `The CRD was found in ${source}: ${advice}`,
    schema: `The schema is from ${source}: ${advice}`,
  }[origin.type];
  return findings.map((one) => (one.rule.startsWith('crd/') ? { ...one, help: `${one.help} ${note}` } : one));
}

/** A download's name holds its address, where such words mean nothing. */
export function isTestData(file: string): boolean {
  return !isRemoteFile(file) && TEST_DATA.test(file);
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
  if (!answer || !(answer.type === 'served' || 'definition' in answer)) return answer;
  const definition = answer.type === 'served' ? answer.kind.definition : answer.definition;
  return { ...answer, origin: definition && { type, source: crds.fileOf(definition) } };
}

function copiesOf(crds: CrdsByGroup, { apiVersion, kind }: KindId): DecodedCrd[] {
  return crds.groups.get(groupOf(apiVersion))?.filter(({ declared }) => declared.kind === kind) ?? [];
}

/** Only those copies of one kind's CRD that pass a test. */
function narrowed(crds: CrdsByGroup, id: KindId, keeps: (copy: DecodedCrd) => boolean): CrdsByGroup {
  return { ...crds, groups: new Map([[groupOf(id.apiVersion), copiesOf(crds, id).filter(keeps)]]) };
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
  return largestServing(real.length > 0 ? real : serving, id);
}

function largestServing(copies: readonly DecodedCrd[], id: KindId): CatalogEntry | undefined {
  const kinds = copies.flatMap((copy) => copy.servedKind(versionOf(id.apiVersion)) ?? []);
  const kind = highestScoring(kinds, ({ schema }) => sizeOf(schema));
  return kind && { type: 'served', kind };
}

/** The version that another cluster downloads tells no more of this cluster than a catalogue does. */
function guessFrom(foreign: CrdsByGroup, id: KindId): Lookup | undefined {
  const found = likeliest(foreign, id);
  if (found?.type !== 'served' || !found.kind.definition) return undefined;
  const source = `another cluster's CRD in ${JSON.stringify(foreign.fileOf(found.kind.definition))}`;
  return { type: 'guessed', kind: found.kind, alternatives: [], guess: { source, severity: 'warning' } };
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
  const meant = similarKind(
    kind,
    siblings.map((other) => other.declared.kind),
  );
  const definition = siblings.find((other) => other.declared.kind === meant);
  return definition && { type: 'similar', definition };
}

/** The kind of a group that this one may be a typo for. Many differ only in capitals and digits, as TCPRoute and HTTPRoute do. */
export function similarKind(kind: string, siblings: readonly string[]): string | undefined {
  const outline = (name: string): string => name.replaceAll(/[a-z]/g, '');
  return nearest(kind, new Set(siblings.filter((other) => outline(other) === outline(kind))));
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
