import { groupBy } from '../../model/collections.ts';
import { isJsonObject, type Json, type JsonObject, scalarText } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { keyInAnyCase } from '../../model/rendering.ts';
import { compareText, quote } from '../../model/wording.ts';
import type { KustomizeUnit } from '../../read/unit.ts';
import { BUILD_ERROR } from '../../render/kustomize/faults.ts';
import { componentsOf, filesOf, type ListItem, memberInAnyCase, nameOfItem, Overrides } from '../overrides.ts';
import type { RepositoryView } from '../repository.ts';
import { Refusal, type SpecField, withoutEmpty } from '../spec-field.ts';
import type { BuildVariables } from './build-variables.ts';

/** `[OLD=]NAME[:TAG][@DIGEST]`. A colon before the last slash starts a registry's port. */
const IMAGE = /^(?:([^=]+)=)?([^@]*?)(?::([^:/@]*))?(?:@(.+))?$/;

/** Argo CD applies its options with `kustomize edit`, so each changes the kustomization as that command does. */
export function argoKustomization(
  options: SpecField,
  own: KustomizeUnit,
  repository: RepositoryView,
  variables: BuildVariables,
): KustomizeUnit {
  const components = componentsOf(options, own.directory, repository);
  const patches = options.at('patches').items;
  const patchFiles = patches.flatMap((patch) => {
    const at = patch.at('path');
    return at.text ? repository.require(own.directory, `./${at.text}`, at) : [];
  });
  const overrides = new Overrides(own, repository);
  for (const field of ['namePrefix', 'nameSuffix']) overrides.setText(field, options.at(field));
  setImages(overrides, options.at('images'), variables);
  setByName(overrides, 'replicas', overrides.ownItems('replicas'), options.at('replicas').items.flatMap(replicaOf));
  addLabels(overrides, options, variables);
  addAnnotations(overrides, options, variables);
  overrides.addItems('patches', patches.map(patchOf));
  const listed = groupBy([...overrides.ownItems('components'), ...components.items], ({ value }) => value);
  overrides.addItems(
    'components',
    components.items.filter((item) => listed.get(item.value)?.[0] === item),
  );
  const namespace = options.at('namespace');
  if (namespace.text) overrides.trace(['namespace'], namespace);

  const files = [...filesOf([own, ...components.units]), ...patchFiles];
  const { fields, inline } = overrides;
  return { ...own, files, namespace: namespace.text, fields, inline };
}

function refused(at: SpecField, why: string, help: string): Refusal {
  return new Refusal(at, why, { rule: BUILD_ERROR, reason: 'invalid', help }, 'unreadable');
}

function patchOf(at: SpecField): ListItem {
  const path = at.at('path').text;
  return { at, value: { ...at.pick('patch', 'target', 'options'), ...(path && { path: `./${path}` }) } };
}

/** One item of each name is left, and they are sorted, which decides the result where one renames what another matches. */
function setByName(overrides: Overrides, field: string, own: readonly ListItem[], given: readonly ListItem[]): void {
  const byName = new Map([...own.toReversed(), ...given].map((item) => [nameOfItem(item), item]));
  overrides.setItems(
    field,
    [...byName].sort(([left], [right]) => compareText(left, right)).map(([, item]) => item),
  );
}

function setImages(overrides: Overrides, images: SpecField, variables: BuildVariables): void {
  const deprecated = overrides.ownItems('imageTags');
  const own = [...overrides.ownItems('images'), ...deprecated];
  const given = images.items.flatMap((at) => (at.text ? { at, value: imageOf(at, variables(at.text), own) } : []));
  setByName(overrides, 'images', own, given);
  if (given.length > 0 && deprecated.length > 0) overrides.set('imageTags', []);
}

function imageOf(at: SpecField, text: string, own: readonly ListItem[]): JsonObject {
  const [, old, name, newTag, digest] = IMAGE.exec(text) ?? [];
  if ((old ?? newTag ?? digest) === undefined && !text.includes('$') && !mayHoldPlaceholder(text)) {
    const help = 'Write it as NAME:TAG, NAME@DIGEST or OLD=NEW.';
    throw refused(at, `Argo CD refuses the image ${quote(text)}, which has no tag, digest or new name`, help);
  }
  const before = own.find((item) => nameOfItem(item) === (old ?? name))?.value;
  // A star keeps what the kustomization has.
  const parts = Object.entries({ newName: old && name, newTag, digest }).map(([key, part]) => [
    key,
    part === '*' ? memberInAnyCase(before, key) : part || undefined,
  ]);
  return withoutEmpty({ name: old ?? name, ...Object.fromEntries(parts) });
}

function replicaOf(at: SpecField): ListItem[] {
  const text = scalarText(at.at('count').value);
  if (/^[+-]?\d+$/.test(text)) return [{ at, value: { ...at.pick('name'), count: Number(text) } }];
  if (text === '' || mayHoldPlaceholder(text)) return [];
  throw refused(at.at('count'), `Argo CD refuses the count ${quote(text)}`, 'Set count to a whole number.');
}

function addLabels(overrides: Overrides, options: SpecField, variables: BuildVariables): void {
  const at = options.at('commonLabels');
  if (!at.object) return;
  const pairs = {
    at,
    force: 'forceCommonLabels',
    isForced: options.at('forceCommonLabels').isTrue,
    variables,
  };
  const templates = options.at('labelIncludeTemplates');
  if (!options.at('labelWithoutSelector').isTrue) {
    if (templates.isTrue) {
      const help = 'Set labelWithoutSelector to true, or remove labelIncludeTemplates.';
      throw refused(templates, 'Argo CD refuses labelIncludeTemplates without labelWithoutSelector', help);
    }
    overrides.set('commonLabels', withPairs(overrides, ['commonLabels'], overrides.ownField('commonLabels'), pairs));
    return;
  }
  // They join the first entry that reaches as far as they do.
  const entries = overrides.ownItems('labels').map(({ value }) => value);
  const isSet = (entry: Json, key: string): boolean => memberInAnyCase(entry, key) === true;
  const found = entries.findIndex(
    (entry) => !isSet(entry, 'includeSelectors') && isSet(entry, 'includeTemplates') === templates.isTrue,
  );
  const index = found < 0 ? entries.length : found;
  const entry = entries[index] ?? { includeTemplates: templates.isTrue };
  if (!isJsonObject(entry)) return;
  const key = keyInAnyCase(entry, 'pairs');
  entries[index] = { ...entry, [key]: withPairs(overrides, ['labels', index, key], entry[key], pairs) };
  overrides.set('labels', entries);
}

function addAnnotations(overrides: Overrides, options: SpecField, variables: BuildVariables): void {
  const [field, force] = ['commonAnnotations', 'forceCommonAnnotations'];
  const at = options.at(field);
  const hasVariables = options.at('commonAnnotationsEnvsubst').isTrue;
  const pairs = { at, force, isForced: options.at(force).isTrue, variables: hasVariables ? variables : undefined };
  if (at.object) overrides.set(field, withPairs(overrides, [field], overrides.ownField(field), pairs));
}

interface GivenPairs {
  readonly at: SpecField;
  /** The option that lets them replace the kustomization's own. */
  readonly force: string;
  readonly isForced: boolean;
  readonly variables: BuildVariables | undefined;
}

function withPairs(overrides: Overrides, under: Path, before: Json | undefined, given: GivenPairs): JsonObject {
  const own = isJsonObject(before) ? before : {};
  const added = Object.entries(given.at.object ?? {}).map(([key, value]) => {
    const at = given.at.at(key);
    if (Object.hasOwn(own, key) && !given.isForced) {
      const help = `Remove it in one of the two places, or set ${given.force} to true.`;
      throw refused(at, `Argo CD refuses to add ${quote(key)}, which the kustomization sets too`, help);
    }
    overrides.trace([...under, key], at);
    if (typeof value !== 'string') return [key, value];
    // The command takes off one pair of quotes.
    return [key, (given.variables?.(value) ?? value).replace(/^"(.*)"$/s, '$1')];
  });
  return { ...own, ...Object.fromEntries(added) };
}
