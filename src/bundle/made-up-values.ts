import { groupBy } from '../model/collections.ts';
import { isJsonArray, type Json, stringifyJson } from '../model/json.ts';
import { formatPath, memberAt, type Path } from '../model/path.ts';
import type { MadeUpValue, Resource, TiedValue } from '../model/resource.ts';
import { PLAIN_KEY, textLeavesOf } from '../model/secrets.ts';
import type { MadeUpAnchor } from './document-text.ts';
import { objectWords, type Positions, word } from './script-words.ts';
import { isSecretResource } from './secrets.ts';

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
  /** The Secrets and ConfigMaps that a checksum stands for. */
  private readonly settings: readonly Resource[];
  private readonly checksums: readonly MadeUpField[];
  private readonly anchors: ReadonlyMap<Resource, readonly (MadeUpAnchor & { readonly resource: Resource })[]>;

  constructor(bundled: readonly Resource[], removed: readonly Resource[]) {
    this.settings = bundled.filter((one) => isSecretResource(one) || one.id.kind === 'ConfigMap');
    const fields = [...bundled, ...removed]
      .flatMap((resource, index) =>
        (resource.madeUp ?? []).map((value) => ({ resource, value, isBundled: index < bundled.length })),
      )
      .map((field, index): MadeUpField => ({ ...field, number: index + 1 }));
    const tied = fields.filter((field): field is MadeUpField<TiedValue> => 'group' in field.value);
    const groups = [...groupBy(tied, ({ value }) => value.group).values()].filter((group) => group.some(isKey));
    this.checksums = groups.length > 0 ? fields.filter((one) => one.isBundled && one.value.role === 'checksum') : [];
    this.groups = groups.filter((group) => this.checksums.length > 0 || group.some(({ isBundled }) => isBundled));
    const blank = new Set<MadeUpField>(this.groups.filter(lacksKey).flat());
    const anchors = [...this.groups.flat(), ...this.checksums]
      .filter(({ isBundled }) => isBundled)
      .map((field) => ({ ...field, path: field.value.path, isBlank: blank.has(field) }));
    this.anchors = groupBy(anchors, ({ resource }) => resource);
  }

  anchorsOf(resource: Resource): readonly MadeUpAnchor[] {
    return this.anchors.get(resource) ?? [];
  }

  /** Whether applying its text as it stands could overwrite a stored value, or disagree with one. */
  needsScript(resource: Resource): boolean {
    return this.anchorsOf(resource).some(({ number }) => !this.checksums.some((field) => field.number === number));
  }

  scriptLines(positions: Positions, sha256: (text: string) => string): string[] {
    const fixed = this.checksums.length > 0 ? sha256(this.settings.map(fixedPartOf).join('')).slice(0, 16) : '';
    return [
      ...this.groups.flatMap((group) => groupLines(group, positions)),
      ...this.checksums.map(({ number }) => `fill_checksum ${number} ${fixed}`),
    ];
  }
}

/** What is the same in an object for every run of its chart. */
function fixedPartOf({ written, madeUp = [] }: Resource): string {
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
  return group.some((field) => isKey(field) && !field.isBundled && field.value.isRandom);
}

function groupLines(group: readonly MadeUpField<TiedValue>[], positions: Positions): string[] {
  const keys = group.filter(isKey);
  const copies = group.filter((field) => !isKey(field) && field.resource.id.name);
  const fieldWords = ({ number, resource, value }: MadeUpField<TiedValue>): string =>
    `${number} ${objectWords(resource, positions)} ${value.isEncoded ? 'encoded' : 'plain'}`;
  const read = (field: MadeUpField<TiedValue>): string =>
    `${fieldWords(field)} '${jsonPathOf(field.resource.written, field.value.path)}'`;
  const alike = (base64: string): MadeUpField<TiedValue>[] =>
    [...keys, ...copies].filter(({ value }) => value.base64 === base64);
  const fills = group
    // A value is settled before those that it is a part of, which are longer.
    .toSorted((left, right) => left.value.base64.length - right.value.base64.length)
    .flatMap((field) => {
      const { number, value, isBundled } = field;
      // A stored key keeps its own value, and any other field follows the Secret.
      const sources = [...(isKey(field) ? [field] : []), ...alike(value.base64)].map((one) => one.number);
      const parts = value.parts?.map(
        ({ type, base64 }) => `${type}:${type === 'fixed' ? base64 : alike(base64)[0]?.number}`,
      );
      return [
        `settle ${number} ${[...new Set(sources)].join(' ')}`,
        ...(parts && isBundled ? [`compose ${number} ${value.role} ${parts.join(' ')}`] : []),
        ...(isBundled ? [`fill ${fieldWords(field)} ${word(value.path.join('.'))}`] : []),
      ];
    });
  return [
    `begin_group ${lacksKey(group)}`,
    ...keys.map((field) => `read_key ${read(field)}`),
    'if is_group_stored; then',
    ...[...copies.map((field) => `read_copy ${read(field)}`), ...fills].map((line) => `  ${line}`),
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
