import { ClusterObjects } from '../kube/cluster-objects.ts';
import { POLICIES_GROUP } from '../kube/ecosystems/kyverno/kinds.ts';
import { onServer } from '../kube/server.ts';
import type { TargetChange } from '../model/change.ts';
import { groupBy, remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite } from '../model/finding.ts';
import { Neighbours } from '../model/neighbours.ts';
import type { Project } from '../model/project.ts';
import { groupOf, type Resource } from '../model/resource.ts';
import type { Server } from '../model/server.ts';
import { invalidKyvernoPolicy } from '../rules/kyverno/index.ts';
import type { Doubt } from '../rules/policy/evaluate.ts';
import { doubtFinding } from '../rules/policy/findings.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { isValidityError } from '../verdict/consequences.ts';
import { ClusterPolicies, type NoteDoubt, type PolicySettings } from './cluster-policies.ts';
import { checkObject } from './object.ts';
import { failedOnTarget } from './report.ts';

/** The first release that serves policies as v1. Those under `policies` need not be ones that the cluster could hold. */
const FIRST_WITH_POLICIES = 30;

/** By policy and cause: the objects that the policy could not judge. */
type Doubts = Map<string, { policy: string; doubt: Doubt; first: Resource; objects: Set<Resource> }>;

interface Surroundings extends Partial<Pick<PolicySettings, 'makesPods'>> {
  readonly serverOf?: (cluster: ClusterObjects) => Server;
}

/** Runs a project's ValidatingAdmissionPolicies and Kyverno's ValidatingPolicies on its objects. */
export class Policies {
  /** What is wrong with the files under `policies`. */
  readonly faults: Finding[] = [];
  private readonly catalog: Catalog;
  private readonly minor: number;
  private readonly serverOf: (cluster: ClusterObjects) => Server;
  private readonly settings: Omit<PolicySettings, 'minor'>;
  private readonly byCluster = new Map<ClusterObjects, ClusterPolicies>();
  private readonly invalid = new Set<Resource>();
  private readonly onCreate: Doubts = new Map();
  private readonly onUpdate: Doubts = new Map();
  /** The doubts that creating the changed objects raises too, which an update need not repeat. */
  private readonly repeated: Doubts = new Map();

  /** `ofObjects` are the findings about the project's objects by themselves. */
  constructor(
    project: Pick<Project, 'policies'>,
    catalog: Catalog,
    minor: number,
    ofObjects: readonly Finding[],
    { makesPods = true, serverOf = (): Server => ({ minor }) }: Surroundings = {},
  ) {
    this.catalog = catalog;
    this.serverOf = serverOf;
    this.minor = Math.max(minor, FIRST_WITH_POLICIES);
    this.noteInvalid(ofObjects);
    const { resources = [], trusted, isDeferred } = project.policies ?? {};
    const own = this.decode(resources, this.faults);
    const libraries = [
      ...(trusted ? [{ objects: this.decode(trusted, []), isSealed: true }] : []),
      ...(isDeferred ? [] : [{ objects: own, isSealed: false }]),
    ];
    this.settings = { catalog, libraries, makesPods, invalid: this.invalid };
  }

  /** `added` are the objects that the base lacks. */
  ofCreating(cluster: ClusterObjects, added: ReadonlySet<Resource>): Finding[] {
    return cluster.members.flatMap((holder) => {
      try {
        const policies = this.inForceIn(cluster);
        return onServer(this.serverOf(cluster), () => policies.ofCreating(holder, added, noting(this.onCreate)));
      } catch (error) {
        return [failedOnTarget(error, 'a policy', holder.target)];
      }
    });
  }

  /** The breaches that only the update of a changed object has, and not its creation. */
  ofUpdating(
    clusters: readonly ClusterObjects[],
    changes: readonly Pick<TargetChange, 'neighbours' | 'changed'>[],
  ): Finding[] {
    const byTarget = groupBy(changes, ({ neighbours }) => neighbours.target.name);
    return clusters.flatMap((cluster) =>
      cluster.members.flatMap((holder) =>
        (byTarget.get(holder.target.name) ?? []).flatMap(({ changed }) =>
          this.inForceIn(cluster).ofUpdating(holder, changed, noting(this.onUpdate), noting(this.repeated)),
        ),
      ),
    );
  }

  /** One notice for each policy and cause of doubt. Call it after all objects are judged. */
  notices(): Finding[] {
    return [...this.onCreate, ...[...this.onUpdate].filter(([key]) => !this.repeated.has(key))].map(
      ([, { policy, objects, first, doubt }]) => doubtFinding(policy, objects, first, doubt),
    );
  }

  unjudgedObjects(): Resource[] {
    return [...this.onCreate.values()].flatMap(({ objects }) => [...objects]);
  }

  private inForceIn(cluster: ClusterObjects): ClusterPolicies {
    return remembered(this.byCluster, cluster, () => {
      const minor = Math.max(this.serverOf(cluster).minor, FIRST_WITH_POLICIES);
      return new ClusterPolicies(cluster, { ...this.settings, minor });
    });
  }

  private decode(resources: readonly Resource[], faults: Finding[]): ClusterObjects {
    const target = { name: '', type: 'plain', reason: '', deployers: [], files: [], resources } as const;
    const lookUp = this.catalog.within(target);
    const objects = resources.map((resource): Field<unknown> => {
      const checked = checkObject(resource, this.minor, lookUp(resource.id));
      // A change must not disable a policy of Kyverno's by adding a CRD that refuses or prunes it.
      const isOfKyverno = groupOf(resource.id.apiVersion) === POLICIES_GROUP;
      const { object, findings } = isOfKyverno ? checkObject(resource, this.minor) : checked;
      this.noteInvalid(findings);
      for (const finding of checked.findings) faults.push(finding);
      return object;
    });
    return new ClusterObjects([new Neighbours(target, objects)]);
  }

  private noteInvalid(findings: readonly Finding[]): void {
    // Some deployers drop the null, and then the object does reach the policies.
    const certain = findings.filter(
      (finding) => (isValidityError(finding) || finding.rule === invalidKyvernoPolicy.id) && !finding.nullDispute,
    );
    for (const { at } of certain) if (isFieldSite(at)) this.invalid.add(at.resource);
  }
}

function noting(doubts: Doubts): NoteDoubt {
  return (policy, doubt, resource) => {
    const fresh = { policy, doubt, first: resource, objects: new Set<Resource>() };
    remembered(doubts, `${policy}\n${doubt.reason}`, () => fresh).objects.add(resource);
  };
}
