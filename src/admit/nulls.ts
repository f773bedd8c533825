import type { Pair } from '../model/change.ts';
import { type Finding, isFieldSite, pathOfSite } from '../model/finding.ts';
import { type Path, valueAt } from '../model/path.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { erasedOnReapply } from '../rules/builtin/warnings/erased-fields.ts';
import { immutableField } from '../rules/update/builtin/index.ts';
import { compareReadings, withoutNullEntries } from '../verdict/null-entries.ts';
import { checkObject } from './object.ts';

// What a null in a built-in kind does depends on the deployer. `verdict/deployers.ts` settles these findings.

/** What is wrong with a new object only once its null entries are dropped, as a selector that is left empty. */
export function checkDroppedEntries(resource: Resource, minor: number): Finding[] {
  const sent = withoutNullEntries(resource, 'create');
  if (sent === resource) return [];
  const readings = compareReadings(checkObject(resource, minor).findings, checkObject(sent, minor).findings);
  return readings.ifDropped('droppedEntry', resource);
}

/** Judges an update with its null entries as zeros, and as a patch that deletes their keys. */
export function checkWithNulls(pair: Pair, minor: number, check: (pair: Pair) => Finding[]): readonly Finding[] {
  const { resource } = pair.next;
  const asWritten = check(pair);
  const findings = asWritten.length > 0 ? asWritten : checkErasedFields(pair, minor);
  const [previous, next] = [withoutNullEntries(pair.previous.resource, 'patch'), withoutNullEntries(resource, 'patch')];
  const inReplacedLists = checkReplacedLists(next, resource, minor);
  if (previous === pair.previous.resource && next === resource) return [...findings, ...inReplacedLists];
  const patched = check({ previous: checkObject(previous, minor).object, next: checkObject(next, minor).object });
  const readings = compareReadings(asWritten, patched);
  return [
    ...(asWritten.length > 0 ? readings.ifZeroed('zeroedInUpdate') : findings),
    ...readings.ifDropped('droppedInUpdate', resource),
    ...inReplacedLists,
  ];
}

/** The null entries that a patch keeps, though creating the object would drop them. */
function checkReplacedLists(patched: Resource, resource: Resource, minor: number): Finding[] {
  if (withoutNullEntries(patched, 'create') === patched) return [];
  return checkObject(patched, minor).findings.flatMap(({ rule, reason, message, help, at, nullDispute }): Finding[] =>
    nullDispute && isFieldSite(at)
      ? [{ rule, reason, message, help, at: { ...at, resource }, nullDispute: 'zeroedInList' }]
      : [],
  );
}

/** A null erases what the server filled in for the stored Job. */
function checkErasedFields({ previous, next }: Pair, minor: number): Finding[] {
  if (kindKey(next.resource.id) !== 'batch/v1/Job' || !previous.isSet) return [];
  const wasWritten = (path: Path): boolean => (valueAt(previous.resource.written, path) ?? null) !== null;
  return checkObject(next.resource, minor).findings.flatMap(({ rule, reason, help, at }): Finding[] => {
    const path = pathOfSite(at);
    if (rule !== erasedOnReapply.id) return [];
    // Once both are gone, the server fills them in again.
    if (path.at(-1) === 'completions' && wasWritten(['spec', 'parallelism'])) return [];
    const message = `${path.at(-1)} is null, which erases what the server filled in for the stored Job`;
    const nullDispute = path.includes('template') ? 'erasedLabels' : 'erasedField';
    return [{ rule: immutableField.id, reason, message, help, at, nullDispute }];
  });
}
