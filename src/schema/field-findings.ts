import { successorOf } from '../kube/former-fields.ts';
import { describeRelease, NEWEST_MINOR, VERIFIED_MINOR } from '../kube/versions.ts';
import type { Finding } from '../model/finding.ts';
import { formatPath, valueAt } from '../model/path.ts';
import { replacing } from '../model/remedy.ts';
import type { Resource } from '../model/resource.ts';
import { listOf, quote } from '../model/wording.ts';
import { fieldNames, guessIntention, type Intention, isClearSlip } from './intended-place.ts';
import { pathOf } from './place.ts';
import type { UnknownField } from './walk.ts';

type Explanation = Pick<Finding, 'message' | 'help' | 'intended' | 'remedy'>;

const MOST_LISTED_FIELDS = 8;

export function unknownFieldFinding(field: UnknownField, resource: Resource, minor: number): Finding {
  const { message, help, intended, remedy } =
    explainFormer(field, minor) ?? explainOtherRelease(field, minor) ?? explainUnknown(field, minor);
  const at = { resource, path: [...pathOf(field.place), field.key], isKey: true };
  const finding = { reason: 'unsupported', help, at } as const;
  // `intended` silences other findings, which neither a warning may do nor a slip for a field that is written too.
  if (field.isIgnored)
    return { ...finding, rule: 'schema/ignored-field', message: `${message}, so the server drops it`, remedy };
  if (minor > NEWEST_MINOR && !field.owner.fields.has(field.key)) {
    // It may be a new choice among its siblings, so that their parent lacks nothing.
    const hedged = `${message} up to ${describeRelease(NEWEST_MINOR)}`;
    const advice = `If 1.${minor} has it, there is nothing to change. Otherwise: ${help}`;
    return { ...finding, rule: 'schema/unverified-field', message: hedged, help: advice, intended: at.path };
  }
  const isAbsent = intended && (valueAt(resource.written, intended) ?? null) === null;
  return { ...finding, rule: 'schema/unknown-field', message, intended: isAbsent ? intended : undefined, remedy };
}

function explainFormer({ owner, key, place }: UnknownField, minor: number): Explanation | undefined {
  const successor = successorOf(owner.name, key);
  if (!successor || !fieldNames(owner, minor).includes(String(successor.path[0]))) return undefined;
  const removedIn = owner.fields.get(key)?.removedIn;
  const origin = removedIn ? `it was removed in 1.${removedIn}` : 'it is from an older API version';
  return {
    message: `${owner.name} has no field ${quote(key)}: ${origin}`,
    help: `Replace it with ${successor.phrase ?? formatPath(successor.path)}.`,
    intended: [...pathOf(place), ...successor.path],
  };
}

function explainOtherRelease({ owner, key }: UnknownField, minor: number): Explanation | undefined {
  const { addedIn, removedIn } = owner.fields.get(key) ?? {};
  // The package that describes the unverified releases does not say which of them added a field.
  if (addedIn !== undefined && minor < addedIn && addedIn > VERIFIED_MINOR) {
    return {
      message: `${owner.name} has no field ${quote(key)} in ${describeRelease(minor)}: it comes in a release after 1.${VERIFIED_MINOR}`,
      help: 'Remove it, or set kubernetes-version to the later release that the cluster runs.',
    };
  }
  if (addedIn !== undefined && minor < addedIn) {
    return {
      message: `${owner.name} has no field ${quote(key)} in ${describeRelease(minor)}: it was added in 1.${addedIn}`,
      help: `Remove it, or set kubernetes-version to 1.${addedIn} or later if the cluster runs that.`,
    };
  }
  if (removedIn === undefined) return undefined;
  return {
    message: `${owner.name} has no field ${quote(key)} in ${describeRelease(minor)}: it was removed in 1.${removedIn}`,
    help: `Remove it, or set kubernetes-version to 1.${removedIn - 1} or earlier if the cluster runs that.`,
  };
}

function explainUnknown(field: UnknownField, minor: number): Explanation {
  const message = `${field.owner.name} has no field ${quote(field.key)}`;
  const intention = guessIntention(field, minor);
  if (intention) {
    const name = String(intention.path.at(-1));
    const isClear = intention.slip === 'spelling' && isClearSlip(field, name, minor);
    const remedy = isClear ? replacing(field.key, name) : undefined;
    return { message, help: correction(field.key, intention), intended: intention.path, remedy };
  }
  const names = fieldNames(field.owner, minor);
  const isShort = names.length > 0 && names.length <= MOST_LISTED_FIELDS;
  return { message, help: isShort ? `Remove it: only ${listOf(names, 'and')} can go here.` : 'Remove it.' };
}

function correction(key: string, { slip, path }: Intention): string {
  const name = String(path.at(-1));
  const parent = formatPath(path.slice(0, -1));
  switch (slip) {
    case 'spelling':
      return name.toLowerCase() === key.toLowerCase()
        ? `Write ${quote(name)}: letter case counts.`
        : `Did you mean ${quote(name)}?`;
    case 'too-shallow':
      return `Indent it so that it is under ${parent}.`;
    case 'too-deep':
      return `Indent it less: it belongs ${parent ? `directly under ${parent}` : 'at the top level'}.`;
    case 'wrong-parent':
      return `Move it under ${parent}.`;
    case 'new-item':
      return `It belongs in an item of ${formatPath(path.slice(0, -2))}: start the item with "- ".`;
  }
}
