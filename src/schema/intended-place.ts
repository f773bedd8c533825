import { existsIn } from '../kube/versions.ts';
import { remembered } from '../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../model/json.ts';
import type { Path } from '../model/path.ts';
import { clearlyMeant, nearest } from '../model/spelling.ts';
import { hasShape, type ObjectSchema } from './schema.ts';
import { pathOfPlace, type UnknownField, type ValuePlace } from './walk.ts';

/** What the author of an unknown key most likely meant. */
export interface Intention {
  /** `new-item`: the key should have started the first item of a list. */
  readonly mistake: 'spelling' | 'too-shallow' | 'too-deep' | 'wrong-parent' | 'new-item';
  /** Where the value was meant to be. */
  readonly path: Path;
  /** The key stands where it should. This one above it is indented too little, and so took it in. */
  readonly takenInBy?: Path;
}

type StrayKey = Pick<UnknownField, 'place' | 'key' | 'value'> & Partial<Pick<UnknownField, 'owner' | 'emptyKeyAbove'>>;

/** Enough to get from a CronJob's spec to its Pod's. */
const FARTHEST = 4;
/** Among maps that nobody wrote, a key of the same name further down is a coincidence. */
const FARTHEST_UNWRITTEN = 2;

export function guessIntention(field: UnknownField, minor: number): Intention | undefined {
  const search = new IntentionSearch(field, minor);
  return (
    search.misspelt((name) => name.toLowerCase() === field.key.toLowerCase()) ??
    search.underEmptyKey() ??
    search.misspelt((name) => search.fits(field.place, name)) ??
    search.belowStrayKey() ??
    search.inWrittenPlace() ??
    search.inUnwrittenPlace() ??
    search.inNamesake() ??
    search.misspelt(() => true) ??
    search.inSelectorLabels()
  );
}

/** Where a list or a map was meant to be that is indented into a map of labels or amounts. */
export function placeOfSwallowed({ parent, step, value }: ValuePlace, minor: number): Path | undefined {
  if (parent?.schema.type !== 'map' || typeof value !== 'object') return undefined;
  const search = new IntentionSearch({ place: parent, key: String(step), value }, minor);
  const home = ancestorsOf(parent).find((place) => search.fits(place));
  return home && pathOfPlace(home);
}

/** Whether the key can only be a typo for that name, which is free and takes its value. */
export function isClearTypo(field: UnknownField, name: string, minor: number): boolean {
  const search = new IntentionSearch(field, minor);
  if (clearlyMeant(field.key, fieldNames(field.owner, minor)) !== name || !search.fits(field.place, name)) return false;
  // A key that is right for a map nearby may only be misplaced.
  return name.toLowerCase() === field.key.toLowerCase() || !search.inWrittenPlace();
}

/** The names of the fields that the release has. */
export function fieldNames({ fields }: ObjectSchema, minor: number): string[] {
  return [...fields].filter(([, field]) => existsIn(field, minor)).map(([name]) => name);
}

/** Each step looks at the schema's fields and never at all written keys, so its cost does not grow with the input. */
class IntentionSearch {
  private readonly field: StrayKey;
  private readonly minor: number;

  constructor(field: StrayKey, minor: number) {
    this.field = field;
    this.minor = minor;
  }

  misspelt(isCandidate: (name: string) => boolean): Intention | undefined {
    const { key, owner, place } = this.field;
    const name = owner && nearest(key, fieldNames(owner, this.minor).filter(isCandidate));
    return name === undefined ? undefined : { mistake: 'spelling', path: [...pathOfPlace(place), name] };
  }

  /** Catches `labels:` with nothing under it, followed by `app: web`. */
  underEmptyKey(): Intention | undefined {
    const { emptyKeyAbove, place, value } = this.field;
    const above = emptyKeyAbove === undefined ? undefined : this.child(place, emptyKeyAbove);
    if (!above) return undefined;
    const { schema } = above;
    const fits = schema.type === 'map' ? value !== null && hasShape(value, schema.values) : this.fits(above);
    if (fits) return this.moveTo(above, 'too-shallow');
    const item = itemOf(above);
    return item && this.fits(item) ? this.moveTo(item, 'new-item') : undefined;
  }

  /** Catches a container's `resources:` at the depth of the Pod's, which takes in the container's keys that follow it. */
  belowStrayKey(): Intention | undefined {
    const { place, key } = this.field;
    const { parent, step, value } = place;
    if (!parent || !isJsonObject(value) || typeof step !== 'string') return undefined;
    // Its own lines come first.
    const [first = key] = keysOf(value);
    const siblings = keysOf(parent.value);
    const before = this.child(parent, siblings[siblings.indexOf(step) - 1] ?? '');
    const home = before && (itemOf(before) ?? before);
    if (!home || !isJsonObject(home.value) || !this.child(place, first) || !this.fits(home)) return undefined;
    if (this.child(home, step)?.value !== null) return undefined;
    return { ...this.moveTo(home, 'wrong-parent'), takenInBy: pathOfPlace(place) };
  }

  /** Catches `fsGroup` in a container's `securityContext`, and `capabilities` in a Pod's. */
  inNamesake(): Intention | undefined {
    const { parent, step } = this.field.place;
    if (!parent || typeof step !== 'string') return undefined;
    const holders = [...ancestorsOf(parent).slice(0, 1), ...this.writtenChildren(parent)];
    return this.firstFit(
      holders.flatMap((holder) => this.child(holder, step) ?? []),
      'wrong-parent',
    );
  }

  /** The nearest written map that lacks such a field: below, above, or beside. */
  inWrittenPlace(): Intention | undefined {
    const { place } = this.field;
    const ancestors = ancestorsOf(place);
    let below = [place];
    for (let distance = 0; distance < FARTHEST; distance++) {
      below = below.flatMap((parent) => this.writtenChildren(parent));
      const found = this.firstFit(below, 'too-shallow') ?? this.firstFit(ancestors.slice(0, distance + 1), 'too-deep');
      if (found) return found;
    }
    const beside = ancestors[0] ? this.writtenChildren(ancestors[0]) : [];
    return this.firstFit(ancestors, 'too-deep') ?? this.firstFit(beside, 'wrong-parent');
  }

  /** Catches `runAsUser` in a container that has no `securityContext`, provided that only one map could take it. */
  inUnwrittenPlace(): Intention | undefined {
    let below = [this.field.place];
    for (let distance = 0; distance < FARTHEST_UNWRITTEN; distance++) {
      below = below.flatMap((parent) => this.children(parent)).filter(({ step }) => step !== 'status');
      const fitting = below.filter((place) => this.fits(place));
      if (fitting.length > 0) return fitting.length === 1 ? this.firstFit(fitting, 'too-shallow') : undefined;
    }
    return undefined;
  }

  /** A Service's selector holds labels directly, so people write other selectors that way too. */
  inSelectorLabels(): Intention | undefined {
    const labels = this.child(this.field.place, 'matchLabels');
    return labels && typeof this.field.value === 'string' ? this.moveTo(labels, 'too-shallow') : undefined;
  }

  /** Whether the place has a field of that name, still unset, that takes the unknown key's value. */
  fits(place: ValuePlace, name: string = this.field.key): boolean {
    const { value } = this.field;
    const target = this.child(place, name);
    return target?.value === null && (value === null || hasShape(value, target.schema));
  }

  private firstFit(places: readonly ValuePlace[], mistake: Intention['mistake']): Intention | undefined {
    const place = places.find((candidate) => this.fits(candidate));
    return place && this.moveTo(place, mistake);
  }

  private moveTo(place: ValuePlace, mistake: Intention['mistake']): Intention {
    return { mistake, path: [...pathOfPlace(place), this.field.key] };
  }

  private writtenChildren(parent: ValuePlace): ValuePlace[] {
    return this.children(parent)
      .map((child) => itemOf(child) ?? child)
      .filter(({ value, schema }) => schema.type === 'object' && isJsonObject(value));
  }

  private children(parent: ValuePlace): ValuePlace[] {
    const { schema } = parent;
    return schema.type === 'object' ? [...schema.fields.keys()].flatMap((name) => this.child(parent, name) ?? []) : [];
  }

  /** A field that was not written has the value null. */
  private child(parent: ValuePlace, step: string): ValuePlace | undefined {
    const field = parent.schema.type === 'object' ? parent.schema.fields.get(step) : undefined;
    if (!field || !existsIn(field, this.minor)) return undefined;
    const value = isJsonObject(parent.value) ? ownValue(parent.value, step) : undefined;
    return { value: value ?? null, schema: field.schema, parent, step };
  }
}

const writtenKeys = new WeakMap<JsonObject, readonly string[]>();

/** Remembered, since each of a map's unknown keys asks for them. */
function keysOf(value: Json): readonly string[] {
  return isJsonObject(value) ? remembered(writtenKeys, value, () => Object.keys(value)) : [];
}

/** A list's last item, which is the one that a key after the list would have continued. */
function itemOf(list: ValuePlace): ValuePlace | undefined {
  if (list.schema.type !== 'list') return undefined;
  const items = isJsonArray(list.value) ? list.value : [];
  return { value: items.at(-1) ?? null, schema: list.schema.items, parent: list, step: Math.max(0, items.length - 1) };
}

/** The enclosing objects, nearest first. */
function ancestorsOf({ parent }: ValuePlace): ValuePlace[] {
  if (!parent) return [];
  return parent.schema.type === 'object' ? [parent, ...ancestorsOf(parent)] : ancestorsOf(parent);
}
