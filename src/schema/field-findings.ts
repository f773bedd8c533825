import { chosenState, howToEnable } from '../kube/features.ts';
import { successorOf } from '../kube/former-fields.ts';
import { describeRelease, NEWEST_MINOR } from '../kube/versions.ts';
import { type Finding, replacing } from '../model/finding.ts';
import { formatPath, type Path, valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { listOf, quote } from '../model/wording.ts';
import { fieldNames, guessIntention, type Intention, isClearTypo } from './intended-place.ts';
import { type DisabledField, labelOfPlace, pathOfPlace, type UnknownField } from './walk.ts';

type FieldExplanation = Pick<Finding, 'message' | 'help' | 'intended' | 'misplaced' | 'remedy'>;

const MOST_LISTED_FIELDS = 8;

export function unknownFieldFinding(field: UnknownField, resource: Resource, minor: number): Finding {
  const { message, help, intended, misplaced, remedy } =
    explainFormer(field, minor) ?? explainOtherRelease(field, minor) ?? explainUnknown(field, minor);
  const at = { resource, path: [...pathOfPlace(field.place), field.key], isKey: true };
  const finding = { reason: 'unsupported', help, at, ...(misplaced && { misplaced }) } as const;
  // `intended` silences other findings. A warning must not do that, nor a typo for a field that is written too.
  if (field.isIgnored)
    return { ...finding, rule: 'schema/ignored-field', message: `${message}, so the server drops it`, remedy };
  if (minor > NEWEST_MINOR && !field.owner.fields.has(field.key)) {
    // The field may be a new alternative to its siblings, so their parent must not be said to lack one.
    const hedged = `${message} up to ${describeRelease(NEWEST_MINOR)}`;
    const advice = `If 1.${minor} has it, there is nothing to change. Otherwise: ${help}`;
    return { ...finding, rule: 'schema/unverified-field', message: hedged, help: advice, intended: at.path };
  }
  const isAbsent = intended && (valueAt(resource.written, intended) ?? null) === null;
  return { ...finding, rule: 'schema/unknown-field', message, intended: isAbsent ? intended : undefined, remedy };
}

export function disabledFieldFinding({ place, gate }: DisabledField, resource: Resource, minor: number): Finding {
  const state = chosenState(gate.feature, minor) === false ? 'turned off' : 'off by default';
  const lost = labelOfPlace(place) + (gate.takesAlong ? ` with ${gate.takesAlong}` : '');
  const path = pathOfPlace(place);
  const remedy = gate.isChoice ? 'Replace it' : 'Remove it';
  return {
    rule: 'schema/disabled-field',
    reason: 'unsupported',
    message: `${describeRelease(minor)} drops ${lost}, because the feature gate ${gate.feature} is ${state}`,
    help: `${remedy}, or ${howToEnable(gate.feature, minor)}.`,
    at: { resource, path, isKey: true },
    ...(gate.isChoice && { explains: path.slice(0, -1) }),
    ...(place.step === 'restartPolicy' && restartPolicyAdvice(String(place.value), path, resource)),
  };
}

function explainFormer({ owner, key, place }: UnknownField, minor: number): FieldExplanation | undefined {
  const successor = successorOf(owner.name, key);
  if (!successor || !fieldNames(owner, minor).includes(String(successor.path[0]))) return undefined;
  const removedIn = owner.fields.get(key)?.removedIn;
  const origin = removedIn ? `it was removed in 1.${removedIn}` : 'it is from an older API version';
  return {
    message: `${owner.name} has no field ${quote(key)}: ${origin}`,
    help: `Replace it with ${successor.phrase ?? formatPath(successor.path)}.`,
    intended: [...pathOfPlace(place), ...successor.path],
  };
}

function explainOtherRelease({ owner, key }: UnknownField, minor: number): FieldExplanation | undefined {
  const { addedIn, removedIn } = owner.fields.get(key) ?? {};
  const explain = (history: string, release: string): FieldExplanation => ({
    message: `${owner.name} has no field ${quote(key)} in ${describeRelease(minor)}: it ${history}`,
    help: `Remove it, or set kubernetes-version to ${release}.`,
  });
  if (addedIn !== undefined && minor < addedIn)
    return explain(`was added in 1.${addedIn}`, `1.${addedIn} or later if the cluster runs that`);
  if (removedIn === undefined) return undefined;
  return explain(`was removed in 1.${removedIn}`, `1.${removedIn - 1} or earlier if the cluster runs that`);
}

function explainUnknown(field: UnknownField, minor: number): FieldExplanation {
  const message = `${field.owner.name} has no field ${quote(field.key)}`;
  const intention = guessIntention(field, minor);
  if (intention) {
    const name = String(intention.path.at(-1));
    const isClear = intention.mistake === 'spelling' && isClearTypo(field, name, minor);
    const remedy = isClear ? replacing(field.key, name) : undefined;
    return {
      message,
      help: correction(field.key, intention),
      intended: intention.path,
      misplaced: intention.takenInBy,
      remedy,
    };
  }
  const names = fieldNames(field.owner, minor);
  const isShort = names.length > 0 && names.length <= MOST_LISTED_FIELDS;
  return { message, help: isShort ? `Remove it: only ${listOf(names, 'and')} can go here.` : 'Remove it.' };
}

function correction(key: string, { mistake, path, takenInBy }: Intention): string {
  const name = String(path.at(-1));
  const parent = formatPath(path.slice(0, -1));
  if (takenInBy)
    return `Indent ${takenInBy.at(-1)} and its own lines so that they are under ${parent}. As it stands, it takes in ${quote(key)}.`;
  switch (mistake) {
    case 'spelling':
      return name.toLowerCase() === key.toLowerCase()
        ? `Write ${quote(name)}: letter case counts.`
        : `Did you mean ${quote(name)}?`;
    case 'too-shallow':
      return `Indent it so that it is under ${parent}.`;
    case 'too-deep':
      return helpToOutdent(path.slice(0, -1));
    case 'wrong-parent':
      return `Move it under ${parent}.`;
    case 'new-item':
      return `It belongs in an item of ${formatPath(path.slice(0, -2))}: start the item with "- ".`;
  }
}

export function helpToOutdent(home: Path): string {
  return `Indent it less: it belongs ${home.length > 0 ? `directly under ${formatPath(home)}` : 'at the top level'}.`;
}

/** Few users who set a container's restartPolicy want the gated feature, so they get other advice. */
function restartPolicyAdvice(policy: string, path: Path, { written }: Resource): Pick<Finding, 'help' | 'explains'> {
  if (path.at(-3) === 'initContainers') {
    return policy.toLowerCase() === 'always'
      ? { help: 'Write "Always" to make it a sidecar: letter case counts.' }
      : { help: 'Write "Always" to make it a sidecar, or remove it for a container that runs once.' };
  }
  const ofPod = [...path.slice(0, -3), 'restartPolicy'];
  return valueAt(written, ofPod)
    ? { help: "Remove it: the Pod's restartPolicy holds for all its containers." }
    : { help: `Move it from the container to the Pod's spec, beside ${path.at(-3)}.`, explains: ofPod };
}
