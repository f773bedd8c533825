import { type BundledObject, type BundledTarget, type BundleIndex, isBundled } from '../model/bundle.ts';
import { describeResource } from '../model/resource.ts';
import { count, quote, someOf } from '../model/wording.ts';

const MOST_NAMED = 3;

/** Whoever stores or publishes the bundle must know that it holds Secrets. */
export function secretsNotice({ targets }: BundleIndex): string | undefined {
  const objects = targets.filter(isBundled).flatMap((target) => target.objects);
  const secrets = objects.filter(({ plainTextSecret }) => plainTextSecret);
  if (secrets.length === 0) return undefined;
  return `The bundle holds ${count(secrets.length, 'Secret')} in plain text (${named(secrets)}), for anyone who can read it. To leave Secrets out, set bundle-secrets to omit.`;
}

/** A reader expects the bundle to hold every object. Secrets that `omit` leaves out were asked for, and get no notice. */
export function leftOutNotice({ targets, secrets }: BundleIndex): string | undefined {
  const objects = targets.flatMap(({ leftOut = [] }) => leftOut).filter(({ uncommitted }) => uncommitted);
  if (objects.length === 0) return undefined;
  const remedy = secrets === 'committed' ? ' To bundle them all the same, set bundle-secrets to include.' : '';
  return `The bundle leaves out ${named(objects)}, for secret values that the commit does not hold. index.json gives each reason.${remedy}`;
}

/** Why `kubectl apply` of a target's `bundle.yaml` would do harm, as a phrase, if it would. */
export function overwriteRisk({ objects }: BundledTarget): string | undefined {
  const madeUp = objects.filter((object) => object.madeUp);
  const unfilled = objects.filter(
    ({ kind, placeholders, unfinished }) => kind === 'Secret' && placeholders && unfinished,
  );
  if (unfilled.length > 0)
    return `kubectl apply would store the placeholders of ${named(unfilled)} in place of the real values`;
  if (madeUp.length === 0) return undefined;
  return `its chart makes up values for ${named(madeUp)}, and kubectl apply would put them in place of those that the cluster has`;
}

export function scriptOnlyNotice(target: BundledTarget): string | undefined {
  const risk = overwriteRisk(target);
  return risk && `Apply the target ${quote(target.name)} only with its apply.sh: ${risk}.`;
}

/** Why one `kubectl apply` of a target's `bundle.yaml` will not do, if it will not. */
export function oneFileNotice({ stages, objects }: BundledTarget): string | undefined {
  const groups: [readonly BundledObject[], string][] = [
    [stages.flatMap(({ waits }) => waits), 'later objects must wait for'],
    [
      objects.filter(({ method }) => method === 'server-side' || method === 'replace'),
      'client-side apply has no room for',
    ],
    [objects.filter(({ method }) => method === 'create'), 'only kubectl create takes the generateName of'],
    [objects.filter(({ unfinished }) => unfinished), 'placeholders or ciphertext remain in'],
  ];
  const causes = groups.flatMap(([members, cause]) => (members.length > 0 ? `${cause} ${named(members)}` : []));
  if (causes.length === 0) return undefined;
  return `This file cannot be applied in one go: ${causes.join('; ')}. Pass --out DIR, and run the apply.sh that it writes.`;
}

function named(objects: readonly BundledObject[]): string {
  const names = [...new Set(objects.map((object) => describeResource({ name: '', namespace: '', ...object })))];
  return someOf(names, MOST_NAMED);
}
