import { verifiesImages } from '../../kube/ecosystems/kyverno/kinds.ts';
import type { Field } from '../../model/field.ts';
import type { Resource } from '../../model/resource.ts';
import type { Admission } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import { type Doubt, PolicyRun, type Verdict } from './evaluate.ts';
import { verdictsWithExceptions } from './exceptions.ts';
import { reachOf } from './matching.ts';
import { paramsFor } from './params.ts';

/** What one bound policy says of one request. `invalid` are the objects that the server would refuse. */
export function verdictsOf(
  bound: BoundPolicy,
  admission: Admission,
  minor: number,
  invalid: ReadonlySet<Resource>,
): Verdict[] {
  const reach = reachOf(bound, admission);
  if (!reach) return [];
  const { policy, binding } = bound;
  const doubt = (reason: string): Doubt[] => [{ type: 'doubt', source: policy.at('metadata').at('name'), reason }];
  const subject = bound.kyverno ? 'it' : 'it or its binding';
  const parts = binding ? [policy.resource, binding.resource] : [policy.resource];
  if (parts.some((part) => invalid.has(part))) return doubt(`${subject} is invalid`);
  if (parts.some(({ unknowns }) => unknowns?.some(({ path }) => path[0] === 'spec')))
    return doubt(`${subject} holds a placeholder`);
  if (reach.isConverted) return doubt(`it sees a ${admission.request.kind} converted to another version`);
  if (verifiesImages(policy.resource.id)) return doubt('it asks a registry about images');
  if (bound.kyverno && !policy.value?.spec?.validations?.length) return doubt('it has no validations');

  const params = paramsFor(bound, admission);
  if (params.type === 'unknown') return doubt(params.reason);
  const runWith = (object: Field<unknown> | undefined): Verdict[] =>
    bound.kyverno
      ? verdictsWithExceptions(bound, admission, minor)
      : new PolicyRun(bound, admission, object, minor).verdicts();
  const verdicts = params.type === 'found' ? params.objects.flatMap(runWith) : misconfigured(bound, params.reason);
  if (bound.isContested && verdicts.length > 0) return doubt(`two targets define ${subject} differently`);
  if (reach.isUnlessExempt)
    return verdicts.map((verdict) => (verdict.type === 'breach' ? { ...verdict, isUnlessExempt: true } : verdict));
  // An object that passes does so whether or not the policy applies.
  return reach.doubt && verdicts.length > 0 ? doubt(reach.doubt) : verdicts;
}

/** The server then denies, whatever the binding's actions. */
function misconfigured({ policy, binding }: BoundPolicy, reason: string): Verdict[] {
  if (!binding || policy.value?.spec?.failurePolicy === 'Ignore') return [];
  const message = `the binding ${binding.resource.id.name} cannot be used: ${reason}`;
  return [
    {
      type: 'breach',
      source: binding.at('spec').at('paramRef'),
      path: [],
      reads: [],
      severity: 'error',
      message,
      isError: true,
    },
  ];
}
