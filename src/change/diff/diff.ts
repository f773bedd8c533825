import { isDefinition } from '../../kube/definitions.ts';
import { remembered } from '../../model/collections.ts';
import type { Diff, DiffPlace, FieldDiff, Noise } from '../../model/diff.ts';
import { isJsonArray, isJsonObject, type Json, objectOrEmpty } from '../../model/json.ts';
import { describeResource, type Resource } from '../../model/resource.ts';
import type { InventoryEntry } from '../matches.ts';
import { editsBetween } from './compare.ts';
import type { Compared } from './compared.ts';
import { effectsOf, isApplied, isSkippedByUpgrade } from './effects.ts';
import { entriesOf, type ObjectDiff } from './entries.ts';
import { printable } from './hidden.ts';
import { fieldDiffOf } from './lines.ts';
import { FATE_NOTES, fatesOf } from './losses.ts';
import { Mask } from './mask.ts';
import { differingNoise, type Folded, isUnedited, withoutNameHash, withoutNoise } from './noise.ts';
import { changedObjectsIn, type ObjectChange, type Sides } from './objects.ts';
import { changesTemplate } from './restarts.ts';
import { SecretValues } from './secret-values.ts';
import { shapeOf } from './shape.ts';

/** One side of an object, as it may be shown. */
interface View {
  readonly value: Json;
  readonly folded: Folded;
}

interface Differences {
  readonly fields: readonly FieldDiff[];
  readonly noise: readonly Noise[];
}

const NO_DIFFERENCES: Differences = { fields: [], noise: [] };

/** What the change does to each object, and what that means. */
export function diffOf(sides: Sides): Diff {
  const { changes, notCompared } = changedObjectsIn(sides);
  const totals = { added: 0, changed: 0, removed: 0, moved: 0 };
  const folded: Partial<Record<Noise, number>> = {};
  if (changes.length === 0) return { effects: [], entries: [], totals, folded, notCompared };

  const viewer = new Viewer(sides, changes);
  const found = changes.flatMap((change) => {
    const { before, after, entry } = change;
    const { fields, noise } = viewer.differencesOf(change);
    const isSame = before && after && fields.length + noise.length === 0 && !isRestartedBy(before, after);
    const hasMoved = before !== undefined && before.target !== entry.target;
    if (isSame && !hasMoved) return [];
    const action = isSame ? 'moved' : change.action;
    totals[action]++;
    for (const sort of noise) folded[sort] = (folded[sort] ?? 0) + 1;
    const place = { ...viewer.placeOf(entry), ...(hasMoved && { formerTarget: before.target }) };
    const [old, next] = [before, after].map((side) => (side && !isSame ? viewer.viewOf(side).value : undefined));
    const compared: Compared = { ...change, action, place, old, next };
    return [{ ...compared, fields }];
  });
  const fates = fatesOf(found, sides);
  const objects = found.map((one): ObjectDiff => {
    const fate = fates.get(one.entry);
    const goesLast = one.action !== 'removed' && isDefinition(one.entry.object.resource);
    return { ...one, goesLast, note: fate ? FATE_NOTES[fate] : noteOn(one, one.fields, sides) };
  });
  const effects = effectsOf(found, fates, sides, (entry) => viewer.placeOf(entry));
  return { effects, entries: entriesOf(objects), totals, folded, notCompared };
}

function isRestartedBy(before: InventoryEntry, after: InventoryEntry): boolean {
  return !isUnedited(before.object.resource, after.object.resource) && changesTemplate(before, after);
}

function noteOn(compared: Compared, fields: readonly FieldDiff[], sides: Sides): string | undefined {
  const { action, entry } = compared;
  if (action === 'moved') return undefined;
  if (!isApplied(entry) && (action !== 'changed' || fields.length > 0)) return 'no install or upgrade applies this';
  if (isSkippedByUpgrade(compared, sides))
    return 'not applied, since the HelmRelease does not set upgrade.crds to CreateReplace';
  return action === 'added' && isDefinition(entry.object.resource) ? 'its schemas are not shown' : undefined;
}

/** Prepares each object once, however many clusters get it. */
class Viewer {
  private readonly mask: Mask;
  private readonly hashedNames: ReadonlySet<string>;
  private readonly views = new Map<Resource, View>();
  private readonly differences = new Map<Resource, Map<Resource | undefined, Differences>>();

  constructor(sides: Sides, changes: readonly ObjectChange[]) {
    const shown = changes.flatMap(({ before, after }) => [before, after].flatMap((one) => one?.object.resource ?? []));
    this.mask = new Mask(new SecretValues(sides, [...new Set(shown)]));
    this.hashedNames = new Set(
      [...sides.base.targets, ...sides.head.targets]
        .flatMap(({ type, resources }) => (type === 'plain' ? [] : resources))
        .filter(({ id }) => (id.kind === 'ConfigMap' || id.kind === 'Secret') && withoutNameHash(id.name) !== id.name)
        .map(({ id }) => id.name),
    );
  }

  placeOf({ object, target, installation: { deployment } }: InventoryEntry): DiffPlace {
    const { id } = object.resource;
    const [name = '', namespace = ''] = [id.name, id.namespace].map((text) =>
      printable(this.mask.text(this.hashedNames.has(text) ? withoutNameHash(text) : text)),
    );
    return {
      object: describeResource({ ...id, name, namespace }),
      target,
      ...(deployment && { cluster: deployment.cluster }),
    };
  }

  viewOf({ object: { resource } }: InventoryEntry): View {
    return remembered(this.views, resource, () => {
      const { value, folded } = withoutNoise(resource, this.hashedNames);
      return { value: this.mask.object(resource, value), folded };
    });
  }

  differencesOf({ action, before, after }: ObjectChange): Differences {
    if (!after || action === 'moved') return NO_DIFFERENCES;
    const known = remembered(
      this.differences,
      after.object.resource,
      () => new Map<Resource | undefined, Differences>(),
    );
    return remembered(known, before?.object.resource, () => (before ? this.between(before, after) : this.whole(after)));
  }

  private between(before: InventoryEntry, after: InventoryEntry): Differences {
    if (isUnedited(before.object.resource, after.object.resource)) return NO_DIFFERENCES;
    const [old, next] = [this.viewOf(before), this.viewOf(after)];
    const edits = editsBetween(old.value, next.value, shapeOf(after)).filter(({ order }) => order !== 'means-nothing');
    return { fields: edits.map(fieldDiffOf), noise: differingNoise(old.folded, next.folded) };
  }

  private whole(entry: InventoryEntry): Differences {
    const { value, folded } = this.viewOf(entry);
    const after = isDefinition(entry.object.resource) ? withoutSchemas(value) : value;
    const noise = differingNoise(new Map(), folded).filter((sort) => sort !== 'descriptions');
    return { fields: [fieldDiffOf({ path: '', after })], noise };
  }
}

function withoutSchemas(definition: Json): Json {
  const spec = objectOrEmpty(objectOrEmpty(definition).spec);
  if (!isJsonArray(spec.versions)) return definition;
  const versions = spec.versions.map((version) =>
    isJsonObject(version) ? Object.fromEntries(Object.entries(version).filter(([key]) => key !== 'schema')) : version,
  );
  return { ...objectOrEmpty(definition), spec: { ...spec, versions } };
}
