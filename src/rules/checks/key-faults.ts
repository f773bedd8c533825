import { type KeyEntry, type KeyTable, NODE_SELECTOR, spellingIn } from '../../kube/ecosystems/keys.ts';
import { builtinKind } from '../../kube/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Reason, type Remedy, replacing } from '../../model/finding.ts';
import { kindKey } from '../../model/resource.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from './describe.ts';
import { isIn, isOwned, type KeyUse } from './key-uses.ts';

export type KeyDefect = 'unknown' | 'misplaced' | 'managed' | 'shadowed' | 'deprecated' | 'refused' | 'ineffective';

export interface KeyFault {
  readonly defect: KeyDefect;
  readonly reason: Reason;
  readonly field: Field<unknown>;
  readonly message: string;
  readonly help: string;
  readonly remedy?: Remedy;
}

/** A table's entries by each of their spellings. */
export type Spellings = ReadonlyMap<string, KeyEntry>;

const NOUNS = { labels: 'label', annotations: 'annotation' } as const;

/** What is wrong with one use of a key: only the first of its faults, or each of its bad values. */
export function keyFaults(use: KeyUse, table: KeyTable, spellings: Spellings): KeyFault[] {
  const { id } = use.key.resource;
  const isOwnKind = table.kinds.includes(kindKey(id));
  const entry = spellings.get(use.key.value ?? '');
  if (!entry) return unknownKey(use, table, spellings, isOwnKind);
  if (!isOwnKind && !builtinKind(id)) return [];
  const stages = [wrongOwner, wrongPlace, shadowedAlias, badValues, deprecatedKey];
  for (const stage of stages) {
    const faults = stage(use, entry, table.name);
    if (faults.length > 0) return faults;
  }
  return [];
}

function unknownKey(use: KeyUse, table: KeyTable, spellings: Spellings, isOwnKind: boolean): KeyFault[] {
  const key = use.key.value ?? '';
  const isClosed = isOwnKind && table.closedPrefixes.includes(prefixOf(key));
  const meant = meantEntry(key, spellings, isClosed);
  if (!meant && !isClosed) return [];
  const message = withConsequence(`${table.name} does not know the ${NOUNS[use.block]} ${quote(key)}`, meant);
  const help = meant ? `Did you mean ${quote(meant.key)}?` : 'Remove it, or give it a prefix of your own.';
  return [{ defect: 'unknown', reason: 'unsupported', field: use.key, message, help }];
}

/** The name is compared apart from the prefix, whose length would make all short names look alike. */
function meantEntry(key: string, spellings: Spellings, anyPrefix: boolean): KeyEntry | undefined {
  const all = [...spellings.keys()];
  const prefix = nearest(prefixOf(key), all.map(prefixOf));
  const among = (candidates: readonly string[]): string | undefined => {
    const name = nearest(nameOf(key), candidates.map(nameOf));
    return candidates.find((candidate) => nameOf(candidate) === name);
  };
  const meant = among(all.filter((other) => prefixOf(other) === prefix)) ?? (anyPrefix ? among(all) : undefined);
  return spellings.get(meant ?? (prefixOf(key) ? '' : (nearest(key, all) ?? '')));
}

function wrongOwner(use: KeyUse, entry: KeyEntry, ecosystem: string): KeyFault[] {
  if (entry.owner === 'user' || isOwned(use.key.resource)) return [];
  if (entry.owner === 'nobody') {
    const help = entry.successor ? `Use ${entry.successor}.` : 'Remove it.';
    return warning('deprecated', use, entry, `is no longer read by ${ecosystem}`, help);
  }
  if (!use.map || (entry.places && !isIn(use, entry.places))) return [];
  return warning('managed', use, entry, `is for ${ecosystem} to set`, 'Remove it.');
}

function wrongPlace(use: KeyUse, entry: KeyEntry): KeyFault[] {
  const { block, places, owner } = entry;
  if (owner !== 'user') return [];
  const where = places && `on ${listOf([...new Set(places.map(({ name }) => name))], 'or')}`;
  // A controller copies its parent's keys to the objects that it makes.
  const isElsewhere = places !== undefined && !isIn(use, places) && !isOwned(use.key.resource);
  if (block !== use.block) {
    const help = `Move it to ${block}${isElsewhere ? `, ${where}` : ''}.`;
    return warning('misplaced', use, entry, `is read only from ${block}`, help);
  }
  return isElsewhere ? warning('misplaced', use, entry, 'has no effect here', `Set it ${where}.`) : [];
}

function shadowedAlias(use: KeyUse, entry: KeyEntry): KeyFault[] {
  const winner = spellingIn(entry, use.map?.value);
  if (winner === undefined || winner === use.key.value) return [];
  const message = `${subjectOf(use)} is not read, because ${quote(winner)} is set too`;
  return [{ defect: 'shadowed', reason: 'duplicate', field: use.key, message, help: `Keep only ${quote(winner)}.` }];
}

function badValues(use: KeyUse, entry: KeyEntry): KeyFault[] {
  const { grammar, enforcedIn = [] } = entry;
  const isRefused = isIn(use, enforcedIn);
  return use.values.flatMap((field): KeyFault[] => {
    const fault = grammar?.faultOf(field.value ?? '');
    if (!grammar || !fault) return [];
    const said = `the value ${shown(field)} of ${quote(use.key.value ?? '')} ${fault}`;
    const message = isRefused ? said : withConsequence(said, entry);
    return [{ defect: isRefused ? 'refused' : 'ineffective', reason: 'invalid', field, message, help: grammar.help }];
  });
}

function deprecatedKey(use: KeyUse, { key, successor }: KeyEntry): KeyFault[] {
  if (!successor && use.key.value === key) return [];
  const message = `${subjectOf(use)} is ${successor ? 'deprecated' : 'an older spelling'}`;
  const help = `Use ${successor ?? quote(key)}.`;
  // A selector matches by the spelling that the nodes have, whatever the controller reads.
  const isAlias = !successor && use.map !== undefined && !isIn(use, [NODE_SELECTOR]);
  const remedy = isAlias ? replacing(use.key.value ?? '', key) : undefined;
  return [{ defect: 'deprecated', reason: 'unsupported', field: use.key, message, help, remedy }];
}

function warning(defect: KeyDefect, use: KeyUse, entry: KeyEntry, predicate: string, help: string): KeyFault[] {
  const message = withConsequence(`${subjectOf(use)} ${predicate}`, entry);
  return [{ defect, reason: defect === 'deprecated' ? 'unsupported' : 'forbidden', field: use.key, message, help }];
}

function withConsequence(message: string, entry: KeyEntry | undefined): string {
  return entry?.consequence ? `${message}, so ${entry.consequence}` : message;
}

function subjectOf({ block, key }: KeyUse): string {
  return `the ${NOUNS[block]} ${quote(key.value ?? '')}`;
}

function prefixOf(key: string): string {
  return key.slice(0, Math.max(key.indexOf('/'), 0));
}

function nameOf(key: string): string {
  return key.slice(key.indexOf('/') + 1);
}
