import type { Pair } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite, SEVERITIES } from '../model/finding.ts';
import { Neighbours } from '../model/neighbours.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { Admission, type Arrival } from '../rules/policy/admission.ts';
import { boundIn, type Library } from '../rules/policy/bindings.ts';
import type { Doubt } from '../rules/policy/evaluate.ts';
import { breachFinding, doubtFinding } from '../rules/policy/findings.ts';
import { verdictsOf } from '../rules/policy/judge.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { isValidityError } from '../verdict/consequences.ts';
import { checkObject } from './object.ts';
import { failedOnTarget } from './report.ts';

/** The first release that serves policies as v1. Those under `policies` need not be ones that the cluster could hold. */
const FIRST_WITH_POLICIES = 30;

/** By policy and cause: the objects that the policy could not judge. */
type Doubts = Map<string, { policy: string; doubt: Doubt; first: Resource; objects: Set<Resource> }>;

/** Runs a project's ValidatingAdmissionPolicies on its objects. */
export class Policies {
  /** What is wrong with the files under `policies`. */
  readonly faults: Finding[] = [];
  private readonly catalog: Catalog;
  private readonly minor: number;
  private readonly libraries: readonly Library[];
  private readonly invalid = new Set<Resource>();
  private readonly onCreate: Doubts = new Map();
  private readonly onUpdate: Doubts = new Map();
  /** The doubts that creating the changed objects raises too, which an update need not repeat. */
  private readonly repeated: Doubts = new Map();

  /** `ofObjects` are the findings about the project's objects by themselves. */
  constructor(project: Pick<Project, 'policies'>, catalog: Catalog, minor: number, ofObjects: readonly Finding[]) {
    this.catalog = catalog;
    this.minor = Math.max(minor, FIRST_WITH_POLICIES);
    this.noteInvalid(ofObjects);
    const { resources = [], trusted, isDeferred } = project.policies ?? {};
    const own = this.decode(resources, this.faults);
    this.libraries = [
      ...(trusted ? [{ objects: this.decode(trusted, []), isSealed: true }] : []),
      ...(isDeferred ? [] : [{ objects: own, isSealed: false }]),
    ];
  }

  ofCreating(target: Neighbours): Finding[] {
    try {
      const requests = target.objects.map((object) => ({ object }));
      return [...this.breaches(target, requests, this.onCreate).values()];
    } catch (error) {
      return [failedOnTarget(error, 'a policy', target.target)];
    }
  }

  /** The breaches that only the update of a changed object has, and not its creation. */
  ofUpdating(target: Neighbours, changed: readonly Pair[]): Finding[] {
    if (changed.length === 0) return [];
    const creates = changed.map(({ next }) => ({ object: next }));
    const updates = changed.flatMap(({ previous, next }) => (previous.isSet ? { object: next, previous } : []));
    const known = this.breaches(target, creates, this.repeated);
    return [...this.breaches(target, updates, this.onUpdate)].flatMap(([key, found]) => (known.has(key) ? [] : found));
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

  /** One finding for each object and expression. Of several bindings and params, the first most severe one gives it. */
  private breaches(
    target: Neighbours,
    requests: readonly Omit<Arrival, 'lookup'>[],
    doubts: Doubts,
  ): Map<string, Finding> {
    const findings = new Map<string, Finding>();
    const bound = this.libraries
      .flatMap((library) => boundIn(target, library).map((one) => ({ ...one, library })))
      .sort((left, right) => SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity));
    if (bound.length === 0) return findings;
    const lookUp = this.catalog.within(target.target);
    const numbers = new Map(target.objects.map(({ resource }, index) => [resource, index]));
    for (const request of requests.filter(({ object }) => object.isSet)) {
      const { resource } = request.object;
      const arrival = { ...request, lookup: lookUp(resource.id) };
      const admissions = new Map<Library, Admission>();
      for (const one of bound) {
        const admission = remembered(
          admissions,
          one.library,
          ({ objects }) => new Admission(arrival, target, [target, objects]),
        );
        const policy = one.policy.resource.id.name;
        for (const verdict of verdictsOf(one, admission, this.minor, this.invalid)) {
          if (verdict.type === 'doubt') {
            const fresh = { policy, doubt: verdict, first: resource, objects: new Set<Resource>() };
            remembered(doubts, `${policy}\n${verdict.reason}`, () => fresh).objects.add(resource);
          } else {
            const key = [numbers.get(resource), policy, formatPath(verdict.source.path)].join('\n');
            const finding = { ...breachFinding(policy, arrival, verdict), target: target.target.name };
            if (!findings.has(key)) findings.set(key, finding);
          }
        }
      }
    }
    return findings;
  }

  private decode(resources: readonly Resource[], faults: Finding[]): Neighbours {
    const target = { name: '', type: 'plain', reason: '', deployers: [], files: [], resources } as const;
    const lookUp = this.catalog.within(target);
    const objects = resources.map((resource): Field<unknown> => {
      const { object, findings } = checkObject(resource, this.minor, lookUp(resource.id));
      this.noteInvalid(findings);
      for (const finding of findings) faults.push(finding);
      return object;
    });
    return new Neighbours(target, objects);
  }

  private noteInvalid(findings: readonly Finding[]): void {
    // Some deployers drop the null, and then the object does reach the policies.
    const certain = findings.filter((finding) => isValidityError(finding) && !finding.nullDispute);
    for (const { at } of certain) if (isFieldSite(at)) this.invalid.add(at.resource);
  }
}
