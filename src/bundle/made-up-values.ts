import { groupBy } from '../model/collections.ts';
import { isJsonArray, type Json, stringifyJson } from '../model/json.ts';
import { formatPath, memberAt, type Path } from '../model/path.ts';
import type { MadeUpValue, Resource, TiedValue } from '../model/resource.ts';
import { textLeavesOf } from '../model/secrecy.ts';
import type { MadeUpAnchor } from './document-text.ts';
import { objectWords, type Positions, word } from './script-words.ts';

const PLAIN_KEY = /^[\w./-]+$/;

/** A made-up field, with the number by which the stages and the script know it. */
interface MadeUpField<Value extends MadeUpValue = MadeUpValue> {
  readonly number: number;
  readonly resource: Resource;
  readonly value: Value;
  readonly isBundled: boolean;
}

/** What `apply.sh` takes from the cluster, so that it keeps a target's stored Secrets and all that goes with them. */
export class MadeUpValues {
  private readonly groups: readonly (readonly MadeUpField<TiedValue>[])[];
  private readonly checksums: readonly MadeUpField[];
  private readonly marks: ReadonlyMap<Resource, readonly (MadeUpAnchor & { readonly resource: Resource })[]>;

  constructor(bundled: readonly Resource[], removed: readonly Resource[]) {
    const slots = [...bundled, ...removed]
      .flatMap((resource, index) =>
        (resource.madeUp ?? []).map((value) => ({ resource, value, isBundled: index < bundled.length })),
      )
      .map((slot, index): MadeUpField => ({ ...slot, number: index + 1 }));
    const tied = slots.filter((slot): slot is MadeUpField<TiedValue> => 'group' in slot.value);
    const groups = [...groupBy(tied, ({ value }) => value.group).values()].filter((group) => group.some(isKey));
    this.checksums = groups.length > 0 ? slots.filter((one) => one.isBundled && one.value.role === 'checksum') : [];
    this.groups = groups.filter((group) => this.checksums.length > 0 || group.some(({ isBundled }) => isBundled));
    const blank = new Set<MadeUpField>(this.groups.filter(lacksKey).flat());
    const marks = [...this.groups.flat(), ...this.checksums]
      .filter(({ isBundled }) => isBundled)
      .map((slot) => ({ ...slot, path: slot.value.path, isBlank: blank.has(slot) }));
    this.marks = groupBy(marks, ({ resource }) => resource);
  }

  marksOf(resource: Resource): readonly MadeUpAnchor[] {
    return this.marks.get(resource) ?? [];
  }

  /** Whether applying its text as it stands could overwrite a stored value, or disagree with one. */
  needsScript(resource: Resource): boolean {
    return this.marksOf(resource).some(({ number }) => !this.checksums.some((slot) => slot.number === number));
  }

  /** `digest` gives the hash of what is fixed in the target's Secrets and ConfigMaps. */
  scriptLines(positions: Positions, digest: () => string): string[] {
    const fixed = this.checksums.length > 0 ? digest().slice(0, 16) : '';
    return [
      ...this.groups.flatMap((group) => groupLines(group, positions)),
      ...this.checksums.map(({ number }) => `fill_checksum ${number} ${fixed}`),
    ];
  }
}

/** What is the same in an object for every run of its chart. */
export function fixedPartOf({ written, madeUp = [] }: Resource): string {
  const paths = new Set(madeUp.map(({ path }) => formatPath(path)));
  const fixed = textLeavesOf(written).map(({ path, text }) => [path, paths.has(formatPath(path)) ? '' : text]);
  const inputs = madeUp.flatMap((value) => (value.role === 'salted' ? value.inputDigest : []));
  return stringifyJson([fixed, inputs]);
}

function isKey({ value }: MadeUpField): boolean {
  return value.role === 'key';
}

/** Without one of its Secrets, the values that a group has in this bundle can never be the cluster's. */
function lacksKey(group: readonly MadeUpField<TiedValue>[]): boolean {
  return group.some((slot) => isKey(slot) && !slot.isBundled && slot.value.isRandom);
}

function groupLines(group: readonly MadeUpField<TiedValue>[], positions: Positions): string[] {
  const keys = group.filter(isKey);
  const copies = group.filter((slot) => !isKey(slot) && slot.resource.id.name);
  const read = ({ number, resource, value }: MadeUpField<TiedValue>): string => {
    const form = value.isEncoded ? 'encoded' : 'plain';
    return `${number} ${objectWords(resource, positions)} ${form} '${jsonPathOf(resource.written, value.path)}'`;
  };
  const alike = (base64: string): MadeUpField<TiedValue>[] =>
    [...keys, ...copies].filter(({ value }) => value.base64 === base64);
  const fills = group
    // A value is settled before those that it is a part of, which are longer.
    .toSorted((left, right) => left.value.base64.length - right.value.base64.length)
    .flatMap((slot) => {
      const { number, value, resource, isBundled } = slot;
      // A stored key keeps its own value, and any other field follows the Secret.
      const sources = [...(isKey(slot) ? [slot] : []), ...alike(value.base64)].map((one) => one.number);
      const parts = value.parts?.map(
        ({ type, base64 }) => `${type}:${type === 'fixed' ? base64 : alike(base64)[0]?.number}`,
      );
      const form = value.isEncoded ? 'encoded' : 'plain';
      return [
        `settle ${number} ${[...new Set(sources)].join(' ')}`,
        ...(parts && isBundled ? [`compose ${number} ${value.role} ${parts.join(' ')}`] : []),
        ...(isBundled
          ? [`fill ${number} ${objectWords(resource, positions)} ${form} ${word(value.path.join('.'))}`]
          : []),
      ];
    });
  return [
    `begin_group ${lacksKey(group)}`,
    ...keys.map((slot) => `read_key ${read(slot)}`),
    'if is_group_stored; then',
    ...[...copies.map((slot) => `read_copy ${read(slot)}`), ...fills].map((line) => `  ${line}`),
    'fi',
  ];
}

/** An item of a list goes by its name where it has one, since the stored list may be in another order. */
function jsonPathOf(root: Json, path: Path): string {
  let parent: Json | undefined = root;
  const steps = path.map((step) => {
    const list = parent;
    parent = memberAt(parent, step);
    if (typeof step === 'string') return `.${step.replace(/[^\w./-]/g, '_').replaceAll('.', '\\.')}`;
    const name = memberAt(parent, 'name');
    const isUnique = isJsonArray(list) && list.filter((item) => memberAt(item, 'name') === name).length === 1;
    return typeof name === 'string' && PLAIN_KEY.test(name) && isUnique
      ? `[?(@.name==${stringifyJson(name)})]`
      : `[${step}]`;
  });
  return steps.join('');
}
