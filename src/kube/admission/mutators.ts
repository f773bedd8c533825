import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, type Json, scalarText, stringifyJson } from '../../model/json.ts';
import { memberAt, type Path, valueAt } from '../../model/path.ts';
import { groupKindKey } from '../../model/resource.ts';
import { type ClusterObjects, type Placed, placedIn } from '../cluster-objects.ts';
import { forPodControllers, POD_CONTROLLERS } from '../ecosystems/kyverno/autogen.ts';
import { isForObjects, type MutatingPolicy, verifiesImages } from '../ecosystems/kyverno/kinds.ts';
import type {
  MatchResources,
  MutatingAdmissionPolicy,
  MutatingAdmissionPolicyBinding,
  MutatingWebhookConfiguration,
} from '../generated/admissionregistration-v1.ts';
import { matchRules, matchSelectors, matchWebhook } from './match.ts';
import { type AdmissionRequest, requestFor } from './request.ts';
import { hasKnownNamespace, isSent, namespaceKey } from './stored.ts';

/** An object that may change others as they are admitted. */
interface Mutator {
  readonly object: Field<unknown>;
  readonly mayMatch: (request: AdmissionRequest) => boolean;
  /** The text of its edits, where the files show them. */
  readonly edits?: string;
}

interface Found {
  readonly mutators: readonly Mutator[];
  /** VerticalPodAutoscalers, by the workload whose Pods they resize. */
  readonly resizers: ReadonlyMap<string, Field<unknown>>;
}

type Reader = (placed: Placed, byKind: ReadonlyMap<string, readonly Placed[]>) => Mutator[];

const ADMISSION = 'admissionregistration.k8s.io';
const BINDING = `${ADMISSION}/MutatingAdmissionPolicyBinding`;
const RESIZER = 'autoscaling.k8s.io/VerticalPodAutoscaler';
/** An edit that can change a field without naming it. */
const SWEEPING = /\b(?:remove|replace|move|copy|params|variables)\b/;

/** The edit of a policy that verifies images. */
const ADDS_DIGESTS = 'image';
const AUTOGEN_ANNOTATION: Path = ['metadata', 'annotations', 'pod-policies.kyverno.io/autogen-controllers'];

const READERS: ReadonlyMap<string, Reader> = new Map<string, Reader>([
  [`${ADMISSION}/MutatingWebhookConfiguration`, ofWebhooks],
  [`${ADMISSION}/MutatingAdmissionPolicy`, ofPolicy],
  ['kyverno.io/ClusterPolicy', ofKyverno],
  ['kyverno.io/Policy', ofKyverno],
  ['policies.kyverno.io/MutatingPolicy', ofKyvernoCel],
  ['policies.kyverno.io/NamespacedMutatingPolicy', ofKyvernoCel],
  ['policies.kyverno.io/ImageValidatingPolicy', ofKyvernoCel],
  ['policies.kyverno.io/NamespacedImageValidatingPolicy', ofKyvernoCel],
  ...['Assign', 'AssignImage', 'AssignMetadata', 'ModifySet'].map(
    (kind) => [`mutations.gatekeeper.sh/${kind}`, ofNamedKinds] as const,
  ),
]);

const found = new WeakMap<ClusterObjects, Found>();

/**
 * An object in the cluster's files that may change what one of the requests creates. With `fields`, one whose edits
 * name none of those does not count. `workload` is the owner of a Pod.
 */
export function mutatorOf(
  cluster: ClusterObjects,
  requests: () => readonly AdmissionRequest[],
  fields: readonly string[] = [],
  workload?: Placed,
): Field<unknown> | undefined {
  const { resizers } = remembered(found, cluster, findMutators);
  const { kind, name } = workload?.field.resource.id ?? {};
  const resizer =
    workload && isAtStake('resources', fields) && resizers.get(`${namespaceKey(workload)}/${kind}/${name}`);
  return resizer || mutatorsOf(cluster, requests, fields)[0];
}

/** All the webhook configurations and policies that `mutatorOf` chooses from. */
export function mutatorsOf(
  cluster: ClusterObjects,
  requests: () => readonly AdmissionRequest[],
  fields: readonly string[] = [],
): Field<unknown>[] {
  const able = remembered(found, cluster, findMutators).mutators.filter(({ edits }) => isAtStake(edits, fields));
  const made = able.length > 0 ? requests() : [];
  return able.filter(({ mayMatch }) => made.some(mayMatch)).map(({ object }) => object);
}

function isAtStake(edits: string | undefined, fields: readonly string[]): boolean {
  return (
    edits === undefined || fields.length === 0 || SWEEPING.test(edits) || fields.some((name) => edits.includes(name))
  );
}

/** Whether a policy may edit one of these fields as the object is admitted. A webhook for every kind hardly does. */
export function mayBeEdited({ field, holder }: Placed, fields: readonly string[], cluster: ClusterObjects): boolean {
  const mutators = mutatorsOf(cluster, () => [requestFor(field.object, holder)], fields);
  return mutators.some(({ resource }) => resource.id.kind !== 'MutatingWebhookConfiguration');
}

function findMutators(cluster: ClusterObjects): Found {
  const keyOf = (object: Field<unknown>): string => groupKindKey(object.resource.id);
  const isWanted = (key: string): boolean => READERS.has(key) || key === BINDING || key === RESIZER;
  const objects = cluster.members
    .flatMap((holder) => holder.objects.filter((one) => isWanted(keyOf(one))).map((one) => placedIn(holder, one)))
    .filter(isSent);
  const byKind = groupBy(objects, ({ field }) => keyOf(field));
  const resizers = (byKind.get(RESIZER) ?? []).flatMap((placed) => {
    const setting = (...path: string[]): string => scalarText(valueAt(specOf(placed), path));
    const key = `${namespaceKey(placed)}/${setting('targetRef', 'kind')}/${setting('targetRef', 'name')}`;
    return setting('updatePolicy', 'updateMode') === 'Off' ? [] : [[key, placed.field] as const];
  });
  return {
    mutators: objects.flatMap((placed) => READERS.get(keyOf(placed.field))?.(placed, byKind) ?? []),
    resizers: new Map(resizers),
  };
}

function ofWebhooks({ field }: Placed): Mutator[] {
  const { webhooks = [] } = (field as Field<MutatingWebhookConfiguration>).value ?? {};
  return [{ object: field, mayMatch: (request) => webhooks.some((one) => matchWebhook(one, request) !== 'no') }];
}

/** Where the files bind a policy nowhere, a binding outside them may. */
function ofPolicy(placed: Placed, byKind: ReadonlyMap<string, readonly Placed[]>): Mutator[] {
  const { field } = placed;
  const constraints = (field as Field<MutatingAdmissionPolicy>).value?.spec?.matchConstraints;
  const bindings = (byKind.get(BINDING) ?? [])
    .map((binding) => (binding.field as Field<MutatingAdmissionPolicyBinding>).value?.spec)
    .filter((binding) => binding?.policyName === field.resource.id.name);
  const mayMatch = (request: AdmissionRequest): boolean =>
    mayCover(constraints, request) &&
    (bindings.length === 0 || bindings.some((binding) => mayCover(binding?.matchResources, request)));
  return [{ object: field, mayMatch, edits: stringifyJson(memberAt(specOf(placed), 'mutations') ?? null) }];
}

function mayCover(match: MatchResources = {}, request: AdmissionRequest): boolean {
  const { resourceRules = [], excludeResourceRules = [], matchPolicy } = match;
  return (
    (resourceRules.length === 0 || matchRules(resourceRules, matchPolicy, request) !== 'no') &&
    matchRules(excludeResourceRules, matchPolicy, request) !== 'yes' &&
    matchSelectors(match, request) !== 'no'
  );
}

/** A rule goes by the kinds that its `match` names. Its other conditions are taken to hold. */
function ofKyverno(placed: Placed): Mutator[] {
  const rules = memberAt(specOf(placed), 'rules');
  const home = placed.field.resource.id.kind === 'Policy' ? placed.namespace : '';
  const hasAutogen = valueAt(placed.field.resource.written, AUTOGEN_ANNOTATION) !== 'none';
  return (isJsonArray(rules) ? rules : []).flatMap((rule) => {
    const mutate = memberAt(rule, 'mutate') ?? (memberAt(rule, 'verifyImages') && ADDS_DIGESTS);
    if (!mutate) return [];
    const match = stringifyJson(memberAt(rule, 'match') ?? null);
    const isNamed = (kind: string): boolean =>
      match.includes(`${kind}"`) ||
      (hasAutogen && match.includes('Pod"') && POD_CONTROLLERS.some((one) => one.kind === kind));
    const mayMatch = ({ kind, namespace }: AdmissionRequest): boolean =>
      (!home || !namespace || home === namespace) &&
      (!match.includes('"kinds"') || isNamed(kind) || /"kinds":\[[^\]]*[*?]/.test(match));
    return { object: placed.field, mayMatch, edits: stringifyJson(mutate) };
  });
}

/** One for Pods also changes the templates of Pod controllers. */
function ofKyvernoCel(placed: Placed): Mutator[] {
  const { field } = placed;
  const { spec } = (field as Field<MutatingPolicy>).value ?? {};
  if (!spec) return ofNamedKinds(placed);
  if (!isForObjects(spec) || spec.evaluation?.admission?.enabled === false) return [];
  const home = field.resource.id.kind.startsWith('Namespaced') && hasKnownNamespace(placed) ? placed.namespace : '';
  const variants = [spec, ...forPodControllers(spec)];
  const mayMatch = (request: AdmissionRequest): boolean =>
    (!home || !request.namespace || home === request.namespace) &&
    variants.some(({ matchConstraints }) => mayCover(matchConstraints, request));
  const edits = verifiesImages(field.resource.id) ? ADDS_DIGESTS : stringifyJson(specOf(placed));
  return [{ object: field, mayMatch, edits }];
}

/** Gatekeeper's mutators name the kind or the resource that they change. */
function ofNamedKinds(placed: Placed): Mutator[] {
  const own = placed.field.resource.id.kind;
  const text = stringifyJson(specOf(placed));
  const mayMatch = ({ kind, resource }: AdmissionRequest): boolean =>
    own === 'AssignMetadata' || [kind, resource, '*'].some((name) => text.includes(`"${name}"`));
  return [{ object: placed.field, mayMatch, edits: text }];
}

function specOf({ field }: Placed): Json {
  return field.resource.written.spec ?? null;
}
