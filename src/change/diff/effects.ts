import { isInstalledOnce, isSentByAny } from '../../kube/deploy-marks.ts';
import { groupBy } from '../../model/collections.ts';
import { type DiffPlace, EFFECT_TYPES, type Effect } from '../../model/diff.ts';
import { isReported } from '../../model/project.ts';
import { cutShort, someOf } from '../../model/wording.ts';
import type { InventoryEntry } from '../matches.ts';
import { grownAccess } from './access.ts';
import { type Compared, firstTextAt, type Statement } from './compared.ts';
import { newExposure } from './exposure.ts';
import { printable } from './hidden.ts';
import { definitionLosses, type Fate, lossesIn, scalingLosses } from './losses.ts';
import type { Sides } from './objects.ts';
import { restartsIn } from './restarts.ts';
import { chartChanges, imageChanges } from './versions.ts';

const LONGEST_MESSAGE = 500;

/** What the differences mean, the weightiest first. */
export function effectsOf(
  compared: readonly Compared[],
  fates: ReadonlyMap<InventoryEntry, Fate>,
  sides: Sides,
  placeOf: (entry: InventoryEntry) => DiffPlace,
): Effect[] {
  const all = compared.filter(
    (one) => one.action !== 'moved' && isApplied(one.entry) && !isSkippedByUpgrade(one, sides),
  );
  const { pods, hooks } = restartsIn(all, sides);
  const restarts = (entries: readonly InventoryEntry[], label: string): Statement[] =>
    entries
      .filter((entry) => isApplied(entry) && isReported(sides.head.part, [entry.target]))
      .map((entry) => ({ type: 'restart', words: [label, ''], place: placeOf(entry) }));
  const statements = [
    ...lossesIn(all, fates, sides.minor),
    ...all.flatMap(scalingLosses),
    ...all.flatMap(definitionLosses),
    ...newExposure(all),
    ...grownAccess(all),
    ...chartChanges(all, sides),
    ...imageChanges(all),
    ...restarts(pods, 'Restarts: '),
    ...restarts(hooks, 'Runs again: '),
  ].map(deferralIn(sides));
  const rank = ({ type, isRoutine }: Statement): number => 2 * EFFECT_TYPES.indexOf(type) + Number(isRoutine ?? false);
  statements.sort((left, right) => rank(left) - rank(right));
  const { clusters, part } = sides.head;
  const sites = new Set(sides.pairing.head.map(({ name, installation }) => installation.deployment?.cluster ?? name));
  // Where there is only one cluster or target, its name tells nothing.
  const isOneOfSeveral = ({ cluster }: DiffPlace): boolean =>
    clusters.length > 1 || (cluster === undefined && (sites.size > 1 || part.leftOut.size > 0));
  return [...groupBy(statements, ({ type, words }) => [type, ...words].join('\n')).values()].map((same) => {
    const [{ type, words }] = same;
    const subjects = [...new Set(same.map(({ place }) => place.object))];
    const own = new Set(same.flatMap(({ place }) => (isOneOfSeveral(place) ? (place.cluster ?? place.target) : [])));
    const where = [...own].filter((site) => !subjects.includes(site));
    const suffix = where.length > 0 ? ` (${someOf(where, 3)})` : '';
    return {
      type,
      message: cutShort(printable(words[0] + describeSubjects(subjects) + words[1] + suffix), LONGEST_MESSAGE),
    };
  });
}

/** A suspended Kustomization or HelmRelease applies nothing for now. */
function deferralIn({ pairing }: Sides): (statement: Statement) => Statement {
  const bySite = groupBy(pairing.head, ({ name, installation }) => [installation.deployment?.cluster, name].join('\n'));
  const suspended = new Set(
    [...bySite].flatMap(([site, all]) =>
      all.every(({ installation }) => firstTextAt(installation.deployment?.by.written, 'spec.suspend') === 'true')
        ? site
        : [],
    ),
  );
  return (statement) => {
    const { place, words } = statement;
    if (!suspended.has([place.cluster, place.target].join('\n'))) return statement;
    return { ...statement, words: [words[0], `${words[1]}, once Flux is resumed`] };
  };
}

/** Flux leaves a CRD of a chart's `crds/` as it was first installed, unless it is told to replace it. */
export function isSkippedByUpgrade({ action, entry }: Compared, { head }: Sides): boolean {
  const by = entry.installation.deployment?.by;
  return (
    action === 'changed' &&
    by?.id.kind === 'HelmRelease' &&
    isInstalledOnce(entry.object.resource, head) &&
    firstTextAt(by.written, 'spec.upgrade.crds') !== 'CreateReplace'
  );
}

/** `Deployment a, b and StatefulSet c`: a kind is not repeated. */
function describeSubjects(subjects: readonly string[]): string {
  const kindOf = (subject: string = ''): string => /^\w+ /.exec(subject)?.[0] ?? '';
  const short = subjects.map((subject, index) =>
    kindOf(subject) === kindOf(subjects[index - 1]) ? subject.slice(kindOf(subject).length) : subject,
  );
  return someOf(short, 3);
}

export function isApplied({ object, installation: { target } }: InventoryEntry): boolean {
  return isSentByAny(target.deployers, object.resource);
}
