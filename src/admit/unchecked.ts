import { ecosystemKind } from '../kube/ecosystems/index.ts';
import { describeRelease, NEWEST_MINOR, VERIFIED_MINOR } from '../kube/versions.ts';
import type { TargetChange } from '../model/change.ts';
import { touchedIn } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import type { CatalogueFailure } from '../model/external-schemas.ts';
import type { Finding } from '../model/finding.ts';
import type { Project, Unchecked } from '../model/project.ts';
import { describeKind, kindKey, type Resource } from '../model/resource.ts';
import { count, listOf, quote } from '../model/wording.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { unknownsReason } from '../verdict/unknowns.ts';
import type { CheckedObject } from './object.ts';

interface UncheckedKind {
  readonly subject: string;
  readonly reason: string;
  readonly first: Resource;
  readonly lookup: Lookup | undefined;
  readonly hasSchema: boolean;
  objects: number;
}

/** What could not be checked, told once for each kind and not for each object. */
export class UncheckedKinds {
  /** The objects whose kind has no schema. */
  readonly schemaless: Set<Resource> = new Set();
  /** The objects in which a rule could not read a value, each with the reason. */
  readonly partlyRead: Map<Resource, string> = new Map();
  private readonly ofCatalogues = new Set<Resource>();
  private readonly kinds = new Map<string, UncheckedKind>();
  private readonly counted = new Set<Resource>();
  private readonly unrun = new Map<string, Finding>();

  add(resource: Resource, { hasSchema, unrun, findings }: CheckedObject, lookup: Lookup | undefined): void {
    const unknowns = resource.unknowns && unknownsReason(findings);
    if (hasSchema && lookup?.type === 'guessed' && lookup.guess.isCatalogue) this.ofCatalogues.add(resource);
    if (hasSchema && unrun.length === 0 && !unknowns) return;
    if (!hasSchema) this.schemaless.add(resource);
    for (const notice of unrun) {
      const identity = [describeKind(resource), notice.help].join('\n');
      if (!this.unrun.has(identity)) this.unrun.set(identity, { ...notice, toldOnceFor: identity });
    }
    const reason = hasSchema ? (unknowns ?? 'a rule in its schema could not be run') : 'no schema for this kind';
    this.count(resource, { reason, lookup, hasSchema });
  }

  /** Counts an object that a policy could not judge. The policy gives the notice. */
  addUnjudged(resource: Resource): void {
    this.count(resource, { reason: 'a policy could not be evaluated', lookup: undefined, hasSchema: true });
  }

  addPartlyRead(resource: Resource, reason: string): void {
    this.partlyRead.set(resource, reason);
    this.count(resource, { reason, lookup: undefined, hasSchema: true });
  }

  notices(): Finding[] {
    // A kind that looks misspelt has a warning of its own.
    const isMisspelt = ({ lookup }: UncheckedKind): boolean =>
      lookup?.type === 'similar' || lookup?.type === 'misspelt-ecosystem-kind';
    const schemaless = [...this.kinds.values()].filter((kind) => !kind.hasSchema && !isMisspelt(kind));
    return [...schemaless.map(describeMissingSchema), ...this.unrun.values()];
  }

  /** How many of the objects that were checked had only a public catalogue's schema. */
  get byCatalogue(): number {
    return [...this.ofCatalogues].filter((resource) => !this.counted.has(resource)).length;
  }

  list(): Unchecked[] {
    return [...this.kinds.values()].map(({ subject, reason, objects }) => ({ subject, reason, objects }));
  }

  /** An object counts once, for its first cause. */
  private count(resource: Resource, cause: Pick<UncheckedKind, 'reason' | 'lookup' | 'hasSchema'>): void {
    if (this.counted.has(resource)) return;
    this.counted.add(resource);
    const subject = describeKind(resource);
    const identity = [subject, cause.reason].join('\n');
    remembered(this.kinds, identity, () => ({ ...cause, subject, first: resource, objects: 0 })).objects++;
  }
}

function describeMissingSchema({ subject, first, lookup, objects }: UncheckedKind): Finding {
  const isKnown = ecosystemKind(first.id) !== undefined;
  const checked = isKnown
    ? `in its ${count(objects, 'object')}, only the metadata and the fields that rules read were checked`
    : `only the metadata of its ${count(objects, 'object')} was checked`;
  const remedy = 'the CRD under crds, or a catalogue of schemas under schema-location.';
  const help = isKnown
    ? `Name ${remedy}`
    : `Check the spelling of apiVersion and kind. If they are right, name ${remedy}`;
  return {
    rule: 'schema/missing-schema',
    reason: 'notFound',
    message: `no schema for ${subject}: ${checked}`,
    help:
      lookup?.type === 'unreadable'
        ? `Correct its definition in ${quote(lookup.source)}, which gives no schema as it stands.`
        : help,
    at: { resource: first, path: ['kind'] },
    toldOnceFor: subject,
  };
}

/**
 * One finding for all the catalogues that failed, and all the objects that are left without a schema. The failure is
 * worth another run only if it leaves an object of the change unchecked. Without `changes`, that is any object.
 */
export function unavailableCatalogues(
  { catalogues, targets }: Project,
  schemaless: ReadonlySet<Resource>,
  changes: readonly TargetChange[] | undefined,
): Finding[] {
  const failuresOf = ({ id }: Resource): readonly CatalogueFailure[] => catalogues?.failures.get(kindKey(id)) ?? [];
  const objects = [...schemaless].filter((resource) => failuresOf(resource).length > 0);
  if (!objects[0]) return [];
  const touched = touchedIn(changes);
  const deployed = new Set(targets.flatMap(({ resources, isUndeployed }) => (isUndeployed ? [] : resources)));
  const relevant = objects.filter((resource) => deployed.has(resource) && (!changes || touched.has(resource)));
  const awaited = relevant.find((resource) => failuresOf(resource).some(({ isTransient }) => isTransient));
  const causes = new Map(objects.flatMap(failuresOf).map(({ source, cause }) => [source, `${source} (${cause})`]));
  const kinds = count(new Set(objects.map(({ id }) => kindKey(id))).size, 'kind');
  return [
    {
      rule: 'gate/unavailable-schema',
      reason: 'notFound',
      message: `${count(objects.length, 'object')} of ${kinds} went unchecked, because the ${causes.size > 1 ? 'catalogues' : 'catalogue'} ${listOf([...causes.values()], 'and')} could not be used`,
      help: 'Let the runner reach them, or name copies under mirrors. To do without, set catalogues to off.',
      at: { resource: awaited ?? relevant[0] ?? objects[0], path: ['kind'] },
      outage: awaited ? 'transient' : 'lasting',
      toldOnceFor: 'catalogues',
    },
  ];
}

/** A release that no server vouches for gets one notice, on the project's first object. */
export function unverifiedRelease({ targets }: Project, minor: number): Finding[] {
  const resource = targets.find(({ resources }) => resources.length > 0)?.resources[0];
  if (minor <= VERIFIED_MINOR || !resource) return [];
  const message =
    minor > NEWEST_MINOR
      ? `${describeRelease(minor)} is newer than the gate knows: it judges as for 1.${NEWEST_MINOR}, and only warns of unknown fields and kinds`
      : `the checks for ${describeRelease(minor)} were only partly verified against a server`;
  const help = `There is nothing to change. The newest release that was verified is 1.${VERIFIED_MINOR}.`;
  const at = { resource, path: ['apiVersion'] };
  return [
    {
      rule: 'schema/unverified-release',
      reason: 'unsupported',
      message,
      help,
      at,
      toldOnceFor: describeRelease(minor),
    },
  ];
}
