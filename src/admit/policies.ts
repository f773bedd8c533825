import type { Pair, TargetChange } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type Finding, isFieldSite, SEVERITIES } from '../model/finding.ts';
import { Neighbours } from '../model/neighbours.ts';
import { formatPath } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import { isError } from '../rules/index.ts';
import { Admission, type Arrival } from '../rules/policy/admission.ts';
import { type Bound, boundIn, isOfKind, type Library, POLICY } from '../rules/policy/bindings.ts';
import type { Doubt } from '../rules/policy/evaluate.ts';
import { breachFinding, doubtFinding } from '../rules/policy/findings.ts';
import { verdictsOf } from '../rules/policy/judge.ts';
import { Catalog } from '../schema/custom/catalog.ts';
import { OF_VALIDITY } from './consequences.ts';
import { checkObject } from './object.ts';

/** The first release that serves policies as v1. Those under `policies` need not be ones that the cluster could hold. */
const FIRST_WITH_POLICIES = 30;

interface Unjudged {
  readonly policy: string;
  readonly doubt: Doubt;
  readonly first: Resource;
  readonly objects: Set<Resource>;
}

export function hasPolicies({ policies, targets }: Project): boolean {
  return policies !== undefined || targets.some(({ resources }) => resources.some((one) => isOfKind(one, POLICY)));
}

/** What policies say of the updates that a change makes. `ofObjects` is all that was found without the base. */
export function checkPolicyUpdates(
  changes: readonly TargetChange[],
  project: Project,
  minor: number,
  ofObjects: readonly Finding[],
): Finding[] {
  if (!hasPolicies(project)) return [];
  const policies = new Policies(project, new Catalog(project), minor, ofObjects);
  return [
    ...changes.flatMap(({ neighbours, changed }) => policies.ofUpdating(neighbours, changed)),
    ...policies.notices(),
  ];
}

/** Runs a project's ValidatingAdmissionPolicies on its objects. */
export class Policies {
  /** What is wrong with the files under `policies`. */
  readonly faults: Finding[] = [];
  private readonly project: Pick<Project, 'policies'>;
  private readonly catalog: Catalog;
  private readonly minor: number;
  private readonly libraries: readonly Library[];
  private readonly invalid = new Set<Resource>();
  private readonly unjudged = new Map<string, Unjudged>();
  /** Of updates: the doubts that creating the same objects has raised already. */
  private readonly told = new Map<string, Unjudged>();

  /** `ofObjects` are the findings about the project's objects by themselves. */
  constructor(project: Pick<Project, 'policies'>, catalog: Catalog, minor: number, ofObjects: readonly Finding[]) {
    this.project = project;
    this.catalog = catalog;
    this.minor = Math.max(minor, FIRST_WITH_POLICIES);
    this.takeNote(ofObjects);
    const { resources = [], trusted, isDeferred } = project.policies ?? {};
    const own = this.decode(resources, this.faults);
    this.libraries = [
      ...(trusted ? [{ objects: this.decode(trusted, []), isSealed: true }] : []),
      ...(isDeferred ? [] : [{ objects: own, isSealed: false }]),
    ];
  }

  /** Every object must apply to an empty cluster. */
  ofCreating(target: Neighbours): Finding[] {
    return [
      ...this.judge(
        target,
        target.objects.map((object) => ({ object })),
      ).values(),
    ];
  }

  /** What only the update of a changed object is refused for. */
  ofUpdating(target: Neighbours, changed: readonly Pair[]): Finding[] {
    const said = this.judge(
      target,
      changed.map(({ next }) => ({ object: next })),
      this.told,
    );
    const pairs = changed.filter(({ previous }) => previous.isSet);
    const found = this.judge(
      target,
      pairs.map(({ previous, next }) => ({ object: next, previous })),
    );
    return [...found].flatMap(([key, finding]) => (said.has(key) ? [] : finding));
  }

  /** One for each policy and cause. Ask last. */
  notices(): Finding[] {
    return [...this.unjudged]
      .filter(([key]) => !this.told.has(key))
      .map(([, { policy, objects, first, doubt }]) => this.locatable(doubtFinding(policy, objects, first, doubt)));
  }

  unjudgedObjects(): Resource[] {
    return [...this.unjudged.values()].flatMap(({ objects }) => [...objects]);
  }

  /** By object and expression: of several bindings and params, the first of the gravest speaks. */
  private judge(
    target: Neighbours,
    requests: readonly Omit<Arrival, 'lookup'>[],
    unjudged: Map<string, Unjudged> = this.unjudged,
  ): Map<string, Finding> {
    const findings = new Map<string, Finding>();
    const bound = this.libraries
      .flatMap((library) => boundIn(target, library).map((one) => ({ ...one, library })))
      .sort((left, right) => gravity(left) - gravity(right));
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
          if (verdict.type === 'doubt') addDoubt(unjudged, policy, verdict, resource);
          else {
            const key = [numbers.get(resource), policy, formatPath(verdict.source.path)].join('\n');
            const finding = { ...breachFinding(policy, arrival, verdict), target: target.target.name };
            if (!findings.has(key)) findings.set(key, this.locatable(finding));
          }
        }
      }
    }
    return findings;
  }

  /** The base's policies have no text here. */
  private locatable(finding: Finding): Finding {
    const objects = this.libraries.find(({ isSealed }) => isSealed)?.objects;
    if (!objects) return finding;
    const isOfBase = (resource: Resource): boolean =>
      objects.target.resources.includes(resource) && !this.project.policies?.resources.includes(resource);
    return { ...finding, related: finding.related?.filter(({ at }) => !(isFieldSite(at) && isOfBase(at.resource))) };
  }

  private decode(resources: readonly Resource[], faults: Finding[]): Neighbours {
    const target = { name: '', type: 'plain', reason: '', files: [], resources } as const;
    const lookUp = this.catalog.within(target);
    const objects = resources.map((resource): Field<unknown> => {
      const { object, findings } = checkObject(resource, this.minor, lookUp(resource.id));
      this.takeNote(findings);
      for (const finding of findings) faults.push(finding);
      return object;
    });
    return new Neighbours(target, objects);
  }

  private takeNote(findings: readonly Finding[]): void {
    for (const { rule, at } of findings) {
      if (!isFieldSite(at) || !OF_VALIDITY.test(rule) || !isError({ rule })) continue;
      this.invalid.add(at.resource);
    }
  }
}

function addDoubt(unjudged: Map<string, Unjudged>, policy: string, doubt: Doubt, resource: Resource): void {
  const key = `${policy}\n${doubt.reason}`;
  remembered(unjudged, key, () => ({ policy, doubt, first: resource, objects: new Set<Resource>() })).objects.add(
    resource,
  );
}

function gravity({ severity }: Bound): number {
  return SEVERITIES.indexOf(severity);
}
