import { intermediateOf, type MadeObject, madeClaimsOf } from '../kube/admission/made-objects.ts';
import { podOf } from '../kube/admission/made-pods.ts';
import { hasRunAsItIs } from '../kube/admission/past-runs.ts';
import { type AskedPod, podsAskedIn } from '../kube/admission/workload-pods.ts';
import type { ClusterObjects } from '../kube/cluster-objects.ts';
import { Presence } from '../kube/cluster-presence.ts';
import { builtinKind } from '../kube/kinds.ts';
import type { Pair } from '../model/change.ts';
import { remembered } from '../model/collections.ts';
import type { Field } from '../model/field.ts';
import { type Finding, pathOfSite, SEVERITIES } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { formatPath } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { Admission, type Arrival } from '../rules/policy/admission.ts';
import { type BoundPolicy, boundIn, isInForceFor, type PolicyLibrary } from '../rules/policy/bindings.ts';
import { afterDeployers, afterMutators, type Caveat } from '../rules/policy/caveats.ts';
import type { Breach, Doubt, Verdict } from '../rules/policy/evaluate.ts';
import { breachFinding } from '../rules/policy/findings.ts';
import { verdictsOf } from '../rules/policy/judge.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { applyFilters, CLUSTER_FILTERS } from '../verdict/filters.ts';

export interface PolicySettings {
  readonly catalog: Catalog;
  readonly minor: number;
  readonly libraries: readonly PolicyLibrary[];
  /** False for an API server by itself, with no controllers and none of the plugins that complete a Pod. */
  readonly makesPods: boolean;
  /** The objects that the server would refuse. */
  readonly invalid: ReadonlySet<Resource>;
}

/** Takes note that a policy could not judge an object. */
export type NoteDoubt = (policy: string, doubt: Doubt, resource: Resource) => void;

/** One request in each form that it may take, after those that lead to it. */
interface Step {
  readonly arrivals: readonly [Arrival, ...Arrival[]];
  readonly after: readonly Arrival[];
}

/** The findings on one object, by policy and expression. */
type FindingsByCheck = Map<string, Finding>;

const MADE_RESOURCES = /^(?:\*|pods|replicasets|jobs|persistentvolumeclaims)(?:\/\*)?$/;
const HELD_BACK: Caveat = { type: 'caveat', text: 'once it makes any' };
const HAS_RUN: Caveat = { type: 'caveat', text: 'if it is ever created anew: the cluster already holds it' };
const APPLIED_FIRST: Caveat = { type: 'caveat', text: 'if it is ever created anew: the policy is applied after it' };

/** The policies in force in one cluster. */
export class ClusterPolicies {
  private readonly cluster: ClusterObjects;
  private readonly settings: PolicySettings;
  private readonly bound: readonly BoundPolicy[];
  private readonly admissions = new WeakMap<Arrival, Map<PolicyLibrary, Admission>>();
  private workloads: ReadonlyMap<Neighbours, ReadonlyMap<Field<unknown>, AskedPod>> | undefined;

  constructor(cluster: ClusterObjects, settings: PolicySettings) {
    this.cluster = cluster;
    this.settings = settings;
    this.bound = settings.libraries.flatMap((library) => boundIn(cluster, library));
  }

  /** Judges a member's objects, and what controllers make of them. `added` are the objects that the base lacks. */
  ofCreating(holder: Neighbours, added: ReadonlySet<Resource>, note: NoteDoubt): Finding[] {
    if (this.bound.length === 0) return [];
    const lookUp = this.settings.catalog.within(holder.target);
    return holder.objects.flatMap((object) => {
      if (!object.isSet) return [];
      const told: FindingsByCheck = new Map();
      for (const step of this.stepsOf({ object, lookup: lookUp(object.resource.id) }, holder))
        this.judge(step, holder, told, note, added);
      return [...told.values()];
    });
  }

  /** The breaches that only the update of a changed object has, and not its creation. */
  ofUpdating(holder: Neighbours, changed: readonly Pair[], note: NoteDoubt, noteOfCreating: NoteDoubt): Finding[] {
    if (this.bound.length === 0) return [];
    const lookUp = this.settings.catalog.within(holder.target);
    return changed.flatMap(({ previous, next: object }) => {
      if (!previous.isSet || !object.isSet) return [];
      const lookup = lookUp(object.resource.id);
      const [known, told]: [FindingsByCheck, FindingsByCheck] = [new Map(), new Map()];
      this.judge({ arrivals: [{ object, lookup }], after: [] }, holder, known, noteOfCreating);
      this.judge({ arrivals: [{ object, previous, lookup }], after: [] }, holder, told, note);
      return [...told].flatMap(([key, finding]) => (isAsSevere(known.get(key), finding) ? [] : finding));
    });
  }

  /** The object's own creation, and then each that follows from it. */
  private stepsOf(own: Arrival, holder: Neighbours): Step[] {
    const asked = this.workloadsIn(holder)?.get(own.object);
    if (!asked) return [{ arrivals: [own], after: [] }];
    const { minor } = this.settings;
    const stepOf = (made: MadeObject, after: readonly Arrival[]): Step => {
      const [first, ...others] = made.forms;
      const arrivalOf = (object: Field<unknown>): Arrival => ({ object, made, lookup: undefined });
      return { arrivals: [arrivalOf(first), ...others.map(arrivalOf)], after };
    };
    const intermediate = intermediateOf(asked, minor);
    const makers: Step[] = asked.isBare ? [] : [{ arrivals: [own], after: [] }];
    if (intermediate) makers.push(stepOf(intermediate, [own]));
    const after = makers.flatMap(({ arrivals }) => arrivals);
    return [
      ...makers,
      ...[podOf(asked, this.cluster), ...madeClaimsOf(asked, minor)].map((made) => stepOf(made, after)),
    ];
  }

  /** None, unless a policy may match what they make. */
  private workloadsIn(holder: Neighbours): ReadonlyMap<Field<unknown>, AskedPod> | undefined {
    if (!this.workloads) {
      const isWanted =
        this.settings.makesPods && this.bound.some((one) => resourcesOf(one).some((name) => MADE_RESOURCES.test(name)));
      const byHolder = new Map<Neighbours, Map<Field<unknown>, AskedPod>>();
      for (const asked of isWanted ? podsAskedIn(this.cluster, this.settings.minor) : [])
        remembered(byHolder, asked.owner.holder, () => new Map()).set(asked.owner.field, asked);
      this.workloads = byHolder;
    }
    return this.workloads.get(holder);
  }

  /** Of several bindings and params, the first most severe one gives the finding. */
  private judge(
    step: Step,
    holder: Neighbours,
    told: FindingsByCheck,
    note: NoteDoubt,
    added?: ReadonlySet<Resource>,
  ): void {
    const [arrival] = step.arrivals;
    const { resource } = arrival.made?.owner.field ?? arrival.object;
    const ofMakers = [...told.values()];
    for (const bound of this.bound) {
      if (!isInForceFor(bound, this.cluster, holder, resource)) continue;
      const policy = bound.policy.resource.id.name;
      for (const verdict of this.verdictsOnAll(step, bound, holder)) {
        const caveat = verdict.type === 'doubt' ? verdict : this.caveatOf(verdict, bound, step, holder, added);
        if (caveat?.type === 'doubt') note(policy, caveat, resource);
        if (caveat?.type === 'doubt' || verdict.type === 'doubt') continue;
        const found = [{ ...breachFinding(policy, arrival, verdict, caveat), target: holder.target.name }];
        // What `policies` names is in force wherever its file is.
        const [finding] = bound.isNamed
          ? found
          : applyFilters(CLUSTER_FILTERS, found, { cluster: this.cluster, holder });
        if (!finding) continue;
        const key = `${policy}\n${formatPath(verdict.source.path)}`;
        // A policy may have one expression for workloads and another for Pods, and both find the same fault.
        const twins = [told.get(key), ...ofMakers.filter((other) => isSameFault(other, finding))];
        if (!twins.some((twin) => isAsSevere(twin, finding))) told.set(key, finding);
      }
    }
  }

  /** A breach counts if every form of the object has it. */
  private verdictsOnAll({ arrivals }: Step, bound: BoundPolicy, holder: Neighbours): Verdict[] {
    const [{ object, made }] = arrivals;
    if (made?.controller && !reachesMade(bound, object)) return [];
    const [own = [], ...others] = arrivals.map((arrival) => this.verdictsOn(arrival, bound, holder));
    if (others.length === 0) return own;
    const isShared = ({ source }: Verdict): boolean =>
      [own, ...others].every((some) =>
        some.some((one) => one.type === 'breach' && formatPath(one.source.path) === formatPath(source.path)),
      );
    const reason = 'it depends on what a ServiceAccount that is not here, or one of several LimitRanges, adds to a Pod';
    const settled = (verdict: Verdict): Verdict =>
      verdict.type === 'doubt' || isShared(verdict) ? verdict : { type: 'doubt', source: verdict.source, reason };
    return [
      ...own.map(settled),
      ...others
        .flat()
        .map(settled)
        .filter(({ type }) => type === 'doubt'),
    ];
  }

  private verdictsOn(arrival: Arrival, bound: BoundPolicy, holder: Neighbours): Verdict[] {
    return verdictsOf(bound, this.admissionOf(arrival, bound, holder), this.settings.minor, this.settings.invalid);
  }

  private admissionOf(arrival: Arrival, { library }: BoundPolicy, holder: Neighbours): Admission {
    const byLibrary = remembered(this.admissions, arrival, () => new Map<PolicyLibrary, Admission>());
    return remembered(byLibrary, library, () => new Admission(arrival, holder, [this.cluster, library.objects]));
  }

  private caveatOf(
    breach: Breach,
    bound: BoundPolicy,
    { arrivals: [arrival], after }: Step,
    holder: Neighbours,
    added: ReadonlySet<Resource> | undefined,
  ): Caveat | Doubt | undefined {
    const admissionOf = (one: Arrival): Admission => this.admissionOf(one, bound, holder);
    const requests = (): Admission['request'][] => [arrival, ...after].map((one) => admissionOf(one).request);
    // A change must not get past the rules under `policies` by adding a webhook.
    const ofEdits =
      !bound.isNamed &&
      (afterDeployers(breach, bound, admissionOf(arrival)) ??
        afterMutators(breach, bound, admissionOf(arrival), this.cluster, requests));
    if (ofEdits) return ofEdits;
    const others = bound.parts.filter((part) => part.holder !== holder);
    const absence = others.map((part) => Presence.in(this.cluster).doubtAbout(part.holder)).find(Boolean);
    if (absence) return { type: 'caveat', text: `if the policy is in force: ${absence}` };
    const exemption = bound.kyverno?.installation?.doubt;
    if (exemption) return { type: 'caveat', text: exemption };
    if (arrival.made?.isHeldBack) return HELD_BACK;
    if (added && this.hasEscaped(breach, bound, arrival, holder)) return HAS_RUN;
    return added && this.escapesByOrder(breach, bound, arrival, holder, added) ? APPLIED_FIRST : undefined;
  }

  /** Whether the object is there before the policy, and neither applying it again nor its next Pod meets the policy. */
  private escapesByOrder(
    breach: Breach,
    bound: BoundPolicy,
    arrival: Arrival,
    holder: Neighbours,
    added: ReadonlySet<Resource>,
  ): boolean {
    if (bound.isNamed || !bound.parts.some((part) => this.cluster.isAppliedBefore(holder, part.holder))) return false;
    const { object, made } = arrival;
    const { resource } = made?.owner.field ?? object;
    const isInForce = ![bound.policy, bound.binding].some((part) => part && added.has(part.resource));
    if (added.has(resource) && isInForce) return false;
    if (made?.controller) return resource.id.kind === 'Job' || object.resource.id.kind === 'PersistentVolumeClaim';
    return this.passesAgain(breach, bound, arrival, holder);
  }

  /** Whether it is a Pod or a Job that the cluster holds, and applying it again does not meet the policy. */
  private hasEscaped(breach: Breach, bound: BoundPolicy, arrival: Arrival, holder: Neighbours): boolean {
    const { made } = arrival;
    if (bound.isNamed || !made || !hasRunAsItIs(made.owner, this.cluster)) return false;
    return !!made.controller || this.passesAgain(breach, bound, arrival, holder);
  }

  private passesAgain({ source }: Breach, bound: BoundPolicy, arrival: Arrival, holder: Neighbours): boolean {
    return !this.verdictsOn({ ...arrival, previous: arrival.object }, bound, holder).some(
      (verdict) => verdict.type === 'breach' && formatPath(verdict.source.path) === formatPath(source.path),
    );
  }
}

/** A rule under `policies` that no cluster enforces means the files when it says `*`, and not what controllers make. */
function reachesMade(bound: BoundPolicy, object: Field<unknown>): boolean {
  if (bound.binding !== undefined || !bound.isNamed) return true;
  if (bound.kyverno?.isDerived) return false;
  const plural = builtinKind(object.resource.id)?.plural;
  return !forbidsKinds(bound) && resourcesOf(bound).some((name) => name.split('/')[0] === plural);
}

/** Whether it denies all that it matches. For Pods, it then means bare ones. */
function forbidsKinds({ policy }: BoundPolicy): boolean {
  const { matchConditions = [], validations = [] } = policy.value?.spec ?? {};
  return matchConditions.length === 0 && validations.some(({ expression }) => expression?.trim() === 'false');
}

function resourcesOf({ policy }: BoundPolicy): string[] {
  return policy.value?.spec?.matchConstraints?.resourceRules?.flatMap(({ resources = [] }) => resources) ?? [];
}

function isSameFault(one: Finding, other: Finding): boolean {
  return one.rule === other.rule && formatPath(pathOfSite(one.at)) === formatPath(pathOfSite(other.at));
}

function isAsSevere(known: Finding | undefined, { severity = 'error' }: Finding): boolean {
  return known !== undefined && SEVERITIES.indexOf(known.severity ?? 'error') <= SEVERITIES.indexOf(severity);
}
