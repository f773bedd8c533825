import type { JsonObject } from '../../model/json.ts';
import { mergeValues } from '../../model/json.ts';
import type { InlineValues } from '../../model/rendering.ts';
import { quote } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { parseValues, setValue, typedSetValue, valuesPathOf } from '../chart-values.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { NOT_FOLLOWED, Refusal, SpecField } from '../spec-field.ts';

/** It takes the place of one value that only the cluster has, so that nothing is concluded from it. */
const STAND_IN = `\${VALUE_FROM_CLUSTER}`;

interface ReleaseValues extends Pick<HelmUnit, 'set' | 'inline' | 'unknownValues' | 'hasStandIns'> {
  /** The files that Kustomize made its first ConfigMaps from. */
  readonly files: readonly string[];
  /** One for each source of values that is not known. */
  readonly refusals: readonly Refusal[];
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
  const merged = [...inTexts.map(({ text = '', from }) => parseValues(text, from)), own.object ?? {}];
  const set = targeted.reduce<JsonObject>(
    (all, { from, text }) =>
      setValue(all, from.at('targetPath'), text === undefined ? STAND_IN : typedSetValue(text, false), () => ({})),
    merged.reduce(mergeValues),
  );
  const inline: InlineValues[] = [
    ...inTexts.map(({ at }) => ({ under: [], at })),
    ...(own.object ? [{ under: [], at: own }] : []),
    ...targeted.map(({ from, at }) => ({ under: valuesPathOf(from.at('targetPath')), at })),
  ];
  const unknown = whole.find(({ text }) => text === undefined);
  return {
    files: inFiles.flatMap(({ file }) => file ?? []),
    set,
    inline,
    unknownValues: unknown && holderOf(unknown.from),
    hasStandIns: targeted.some(({ text }) => text === undefined),
    refusals: sources.flatMap(({ from, text }) => (text === undefined ? notKnown(from) : [])),
  };
}

function sourceOf(from: SpecField, by: DeployingObject): ValuesSource[] {
  const map = by.objects.find(from, by);
  const at = map && new SpecField(map.resource, ['data', from.at('valuesKey').text ?? 'values.yaml']);
  const text = at?.value;
  if (!at || typeof text !== 'string' || text.startsWith('ENC[')) {
    const mayExist = !from.at('optional').isTrue || from.at('kind').text === 'Secret' || text !== undefined;
    return mayExist ? [{ from, at: from.at('name'), text: undefined, file: undefined }] : [];
  }
  const { tree } = by.repository;
  const generated = map.holder?.type === 'kustomize' ? map.holder.files : [];
  const file = text === '' ? undefined : generated.find((one) => tree.peek(one) === text);
  // A chart's output has no line to show.
  return [{ from, at: map.holder?.type === 'helm' ? from.at('name') : at, text, file }];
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
