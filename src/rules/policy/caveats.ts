import { requirementsOf } from '../../kube/admission/match.ts';
import { mutatorOf } from '../../kube/admission/mutators.ts';
import type { AdmissionRequest } from '../../kube/admission/request.ts';
import type { ClusterObjects } from '../../kube/cluster-objects.ts';
import { keysAddedBy } from '../../kube/deploy-marks.ts';
import type { Field } from '../../model/field.ts';
import { stringifyJson } from '../../model/json.ts';
import { formatPath, type Path, valueAt } from '../../model/path.ts';
import { describeResource } from '../../model/resource.ts';
import type { Admission } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import type { Breach, Doubt } from './evaluate.ts';

/** Why a breach may not come to a refusal. */
export interface Caveat {
  readonly type: 'caveat';
  readonly text: string;
  readonly cause?: Field<unknown>;
}

/** No mutator can change these. */
const FIXED = new Set(['apiVersion', 'kind', 'metadata.namespace']);
const KEYED_FREELY = new Set<unknown>(['labels', 'annotations']);

/**
 * What a mutator in the cluster's files leaves of a breach. A webhook may do anything. A policy whose edits name the
 * field most likely exists to mend it. `requests` are those that the object and its makers come by.
 */
export function afterMutators(
  breach: Breach,
  bound: BoundPolicy,
  { arrival: { object, made } }: Admission,
  cluster: ClusterObjects,
  requests: () => readonly AdmissionRequest[],
): Caveat | Doubt | undefined {
  const names = namesAtStake([...breach.reads, ...selectedLabels(bound)]);
  const workload = object.resource.id.kind === 'Pod' ? made?.owner : undefined;
  const mutator = names.length > 0 ? mutatorOf(cluster, requests, names, workload) : undefined;
  if (!mutator) return undefined;
  const { id } = mutator.resource;
  return id.kind === 'MutatingWebhookConfiguration'
    ? { type: 'caveat', text: `unless the ${describeResource(id)} changes that`, cause: mutator }
    : { type: 'doubt', source: breach.source, reason: `the ${describeResource(id)} may change what it reads` };
}

/** A doubt where the policy misses a label or an annotation that the object's deployer may add. */
export function afterDeployers(
  breach: Breach,
  bound: BoundPolicy,
  { arrival, holder, view }: Admission,
): Doubt | undefined {
  if (arrival.made?.controller) return undefined;
  const missed = [...breach.reads, ...selectedLabels(bound)].filter(
    (path) => path[0] === 'metadata' && KEYED_FREELY.has(path[1]) && valueAt(view.json, path) === undefined,
  );
  // Where the whole map is absent, the expression never got to the key.
  const isWanted = (key: string): boolean =>
    missed.some(([, , read]) =>
      read === undefined ? stringifyJson(bound.policy.resource.written).includes(key) : read === key,
    );
  const key = holder.target.deployers.flatMap(keysAddedBy).find(isWanted);
  return key
    ? { type: 'doubt', source: breach.source, reason: `it reads ${key}, which the deployer may add` }
    : undefined;
}

function selectedLabels({ policy, binding }: BoundPolicy): Path[] {
  return [policy.value?.spec?.matchConstraints, binding?.value?.spec?.matchResources]
    .flatMap((criteria) => requirementsOf(criteria?.objectSelector ?? {}))
    .map(({ key = '' }) => ['metadata', 'labels', key]);
}

/** The words that an edit must hold to change one of the fields. A field that was only stepped through does not count. */
function namesAtStake(reads: readonly Path[]): string[] {
  const parents = new Set(reads.map((path) => formatPath(path.slice(0, -1))));
  const ends = reads.filter((path) => !parents.has(formatPath(path)) && !FIXED.has(formatPath(path)));
  const names = ends.flatMap((path) => {
    const [parent, name] = ['', ...path.filter((step) => typeof step === 'string')].slice(-2);
    // A JSON patch escapes the "/" in a key, and an edit that reads a map may copy keys that it does not name.
    return name ? [name.slice(name.lastIndexOf('/') + 1), ...(KEYED_FREELY.has(parent) ? [`.${parent}`] : [])] : [];
  });
  return [...new Set(names)];
}
