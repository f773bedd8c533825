import type { Match } from '../../kube/admission/match.ts';
import type { Field } from '../../model/field.ts';
import type { Admission } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import { type Allowed, PolicyRun, type Verdict } from './evaluate.ts';
import type { Exception } from './kyverno.ts';

const NOTHING: Allowed = { allowedImages: [], allowedValues: [] };

/** What a policy of Kyverno's says of a request, once its PolicyExceptions have had their say. */
export function verdictsWithExceptions(bound: BoundPolicy, admission: Admission, minor: number): Verdict[] {
  const runOn = (one: Admission, allowed: Allowed): PolicyRun => new PolicyRun(bound, one, undefined, minor, allowed);
  const plain = runOn(admission, NOTHING);
  const { exceptions = [] } = bound.kyverno ?? {};
  if (exceptions.length === 0) return plain.verdicts();

  // In a rule for the files, an exception for a workload is one for its Pods too.
  const owner = bound.isNamed ? admission.ofOwner : undefined;
  const runs = owner ? [plain, runOn(owner, NOTHING)] : [plain];
  const matching = exceptions.flatMap((exception) => {
    const matches = runs.map((run) => run.meets(conditionsOf(exception)));
    const match = (['yes', 'unknown'] as const).find((one) => matches.includes(one));
    return match ? { ...exception, match } : [];
  });
  const possible = matching.filter(({ isHeeded }) => isHeeded !== 'no');
  const certain = possible.filter((one) => doubtAbout(one, one.match) === undefined);
  const under = (some: readonly Exception[]): Verdict[] => {
    if (some.length === 0) return plain.verdicts();
    const specs = some.map(({ field }) => field.value?.spec ?? {});
    if (specs.some(({ images = [], allowedValues = [] }) => images.length + allowedValues.length === 0)) return [];
    const allowedImages = specs.flatMap(({ images = [] }) => images);
    const allowedValues = specs.flatMap(({ allowedValues = [] }) => allowedValues);
    return runOn(admission, { allowedImages, allowedValues }).verdicts();
  };

  const verdicts = under(certain);
  if (verdicts.length === 0) return matching.length > 0 ? [] : plain.ofFailing(heededConditions(bound, exceptions));
  const open = possible.find((one) => !certain.includes(one));
  if (open) {
    const left = under(possible);
    const doubt: Verdict = { type: 'doubt', source: open.field.at('spec'), reason: doubtAbout(open, open.match) ?? '' };
    return left.length > 0 ? left : [doubt];
  }
  const ignored = matching.find(({ isHeeded }) => isHeeded === 'no');
  const advice = ignored && adviceOn(ignored);
  return verdicts.map((verdict) =>
    verdict.type === 'breach' ? { ...verdict, advice: advice ?? verdict.advice } : verdict,
  );
}

/** Kyverno holds an error in one of these against the object. */
function heededConditions({ isNamed }: BoundPolicy, exceptions: readonly Exception[]): Field<string>[][] {
  return exceptions.filter((one) => !isNamed && doubtAbout(one, 'yes') === undefined).map(conditionsOf);
}

function conditionsOf({ field }: Exception): Field<string>[] {
  const conditions = field.at('spec').at('matchConditions').items();
  return conditions.map((condition) => condition.at('expression'));
}

function doubtAbout(exception: Exception, match: Match): string | undefined {
  const { field, isHeeded } = exception;
  if (match !== 'yes') return `${nameOf(exception)} may apply, by something that only the cluster knows`;
  if (isHeeded !== 'yes') return `${nameOf(exception)} applies if Kyverno has exceptions enabled`;
  return field.value?.spec?.expiresAt ? `${nameOf(exception)} applies until it expires` : undefined;
}

function adviceOn(ignored: Exception): string {
  return ignored.isDeferred
    ? `For a policy under policies, ${nameOf(ignored)} counts once it is merged.`
    : `Kyverno ignores ${nameOf(ignored)}, since it runs with --enablePolicyException=false.`;
}

function nameOf({ field }: Exception): string {
  return `the PolicyException ${field.resource.id.name}`;
}
