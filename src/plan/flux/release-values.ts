import type { JsonObject } from '../../model/json.ts';
import { mergeValues } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import type { InlineValues } from '../../model/rendering.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { parseValues, setValue, setValuesFrom, valuesPathOf } from '../chart-values.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { NOT_FOLLOWED, Refusal, refusedSetting, SpecField } from '../spec-field.ts';

/** It takes the place of one value that only the cluster has, so that nothing is concluded from it. */
const STAND_IN = `\${VALUE_FROM_CLUSTER}`;

interface ReleaseValues extends Pick<HelmUnit, 'set' | 'inline' | 'unknownValues' | 'hasStandIns'> {
  /** The files that Kustomize made its first ConfigMaps from. */
  readonly files: readonly string[];
}

/** An entry of `valuesFrom`. A Secret is never read, so that no message can show what it holds. */
interface ValuesSource {
  readonly from: SpecField;
  /** Where its text is written. */
  readonly at: SpecField;
  readonly text: string | undefined;
  readonly file: string | undefined;
}

/** Merges `valuesFrom` in order, then `values`, then the entries that have a `targetPath`. */
export function releaseValuesOf(by: DeployingObject): ReleaseValues {
  const sources = by.spec.at('valuesFrom').items.flatMap((from) => sourceOf(from, by));
  const targeted = sources.filter(({ from }) => from.at('targetPath').text);
  const whole = sources.filter((source) => !targeted.includes(source));
  const known = whole.filter(({ text }) => text !== undefined);
  // Values files come before all others, so only those at the start can stay files.
  const inFiles = known.filter((_, index) => known.slice(0, index + 1).every(({ file }) => file !== undefined));
  const inTexts = known.slice(inFiles.length);
  const own = by.spec.at('values');
  const merged = [...inTexts.map(({ text = '', at }) => parseValues(text, at)), own.object ?? {}];
  const set = targeted.reduce<JsonObject>(withTargetedValue, merged.reduce(mergeValues));
  const inline: InlineValues[] = [
    ...inTexts.map(({ at }) => ({ under: [], at })),
    ...(own.object ? [{ under: [], at: own }] : []),
    ...targeted.map(({ from, at }) => ({ under: valuesPathOf(from.at('targetPath')), at })),
  ];
  by.caveats.push(...sources.flatMap(({ from, text }) => (text === undefined ? notKnown(from) : [])));
  const unknown = whole.find(({ text }) => text === undefined);
  return {
    files: inFiles.flatMap(({ file }) => file ?? []),
    set,
    inline,
    unknownValues: unknown && holderOf(unknown.from),
    hasStandIns: targeted.some(({ text }) => text === undefined),
  };
}

/** Flux hands the path and the text to Helm as one `--set`, or as `--set-string` if the text is in quotes. */
function withTargetedValue(values: JsonObject, { from, text }: ValuesSource): JsonObject {
  const name = from.at('targetPath');
  if (text === undefined || from.at('literal').isTrue) return setValue(values, name, text ?? STAND_IN, () => ({}));
  const isQuoted = ['"', "'"].some((mark) => text.startsWith(mark) && text.endsWith(mark));
  const set = setValuesFrom(values, name, isQuoted ? text.replace(/^["']+|["']+$/g, '') : text, isQuoted);
  if (set) return set;
  if (mayHoldPlaceholder(text)) return setValue(values, name, STAND_IN, () => ({}));
  throw refusedSetting(
    name,
    `Flux reads the value in ${holderOf(from)} as helm --set does, and fails at a comma or a brace in it`,
    'Set literal to true, or put a backslash before each comma and before a leading brace.',
  );
}

function sourceOf(from: SpecField, by: DeployingObject): ValuesSource[] {
  const map = by.objects.find(from, by);
  const key = from.at('valuesKey').text ?? 'values.yaml';
  const at = map && new SpecField(map.resource, ['data', key]);
  const text = at?.value;
  // A ConfigMap that was not rendered may get more keys from a patch.
  const isWhole = map?.holder !== undefined || !by.repository.context.discoverer.kustomizations.claims(map?.file ?? '');
  if (at && text === undefined && isWhole && !from.at('optional').isTrue && !mayHoldPlaceholder(key)) {
    const help = 'Set valuesKey to one of its keys.';
    throw refusedSetting(from.at('valuesKey').orParent, `${holderOf(from)} has no key ${quote(key)}`, help);
  }
  if (!at || typeof text !== 'string' || text.startsWith('ENC[')) {
    const mayExist = !from.at('optional').isTrue || from.at('kind').text === 'Secret' || text !== undefined;
    return mayExist ? [{ from, at: from.at('name'), text: undefined, file: undefined }] : [];
  }
  const { tree } = by.repository;
  const generated = map.holder?.type === 'kustomize' ? map.holder.files : [];
  const written = valueAt(map.resource.substitution?.before ?? {}, at.path) ?? text;
  const file = text === '' ? undefined : generated.find((one) => tree.peek(one) === written);
  const [document] = file === undefined || written === text || from.at('targetPath').text ? [] : tree.documentsOf(file);
  if (file !== undefined && document) {
    // Helm must get the values with their variables filled in, and the file still has their lines.
    const origin = { file, document: document.span, within: [] };
    const values = new SpecField({ id: map.resource.id, written: parseValues(text, at), origin });
    return [{ from, at: values, text, file: undefined }];
  }
  // A chart's output has no line to show.
  return [
    { from, at: map.holder?.type === 'helm' ? from.at('name') : at, text, file: written === text ? file : undefined },
  ];
}

function holderOf(from: SpecField): string {
  return `the ${from.at('kind').text === 'Secret' ? 'Secret' : 'ConfigMap'} ${quote(from.at('name').text ?? '')}`;
}

function notKnown(from: SpecField): Refusal {
  const why = `its values from ${holderOf(from)} are not known`;
  const message = `this release was not fully checked: ${why}`;
  const help = 'The chart was rendered without them, and gets no bundle.';
  return new Refusal(from, why, { rule: NOT_FOLLOWED, reason: 'unsupported', message, help }, 'remote');
}
