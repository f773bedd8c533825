import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../model/json.ts';
import { type Path, valueAt } from '../model/path.ts';
import { mayHoldPlaceholder } from '../model/placeholder.ts';
import { quote } from '../model/wording.ts';
import { readDocuments } from '../yaml/read.ts';
import { notReproducible, refusedSetting, type SpecField } from './spec-field.ts';

/** Helm's own limits. */
const LARGEST_INDEX = 65536;
const DEEPEST_NAME = 30;
const STEP = /((?:\\.|[^.[\\])+)|\[(\d+)\]/g;
const SET_VALUE = /^(?:\{((?:\\.|[^\\}])*)\}|(?!\{)((?:\\.|[^\\,])*)\\?),?/s;
const SET_ITEM = /((?:\\.|[^\\,])*),/gs;
const SET_KEY = /^((?:\\.|[^\\,=])+)=/s;

export function parseValues(text: string, at: SpecField): JsonObject {
  const [document] = readDocuments('', text);
  if (document === undefined) return {};
  if (isJsonObject(document.value)) return document.value;
  if (mayHoldPlaceholder(text)) throw notReproducible(at, 'its values cannot be read without their variables');
  // The parser's words may quote a password.
  const fault = document.findings[0]?.at;
  const line = fault && 'span' in fault && text.slice(0, fault.span?.start).split('\n').length;
  const what = line ? `are not valid YAML, at line ${line} of their text` : 'are not a map';
  throw refusedSetting(at, `these values ${what}`, 'Write them as keys with values, and mind the indentation.');
}

export function valuesPathOf(name: SpecField): Path {
  return stepsIn(name.text ?? '');
}

function stepsIn(name: string): Path {
  return [...name.matchAll(STEP)].map(([, key, index]) => key?.replace(/\\(.)/g, '$1') ?? Number(index));
}

/** Does `helm --set NAME=TEXT`, where a comma in the text starts another assignment. Undefined if Helm refuses it. */
export function setValuesFrom(
  values: JsonObject,
  name: SpecField,
  text: string,
  isString: boolean,
): JsonObject | undefined {
  const typed = (item: string): Json => typedScalar(item.replace(/\\(.)/gs, '$1'), isString);
  let [all, path, rest] = [values, valuesPathOf(name), text];
  for (;;) {
    const [taken, list, scalar = ''] = SET_VALUE.exec(rest) ?? [];
    if (taken === undefined) return undefined;
    const value =
      list === undefined ? typed(scalar) : Array.from(`${list},`.matchAll(SET_ITEM), ([, item = '']) => typed(item));
    all = setValue(all, name, value, () => ({}), path);
    rest = rest.slice(taken.length);
    if (rest === '') return all;
    const [assignment, key = ''] = SET_KEY.exec(rest) ?? [];
    if (assignment === undefined) return undefined;
    [path, rest] = [stepsIn(key), rest.slice(assignment.length)];
  }
}

/** Sets `a.b[0].c` as `helm --set` does. An index changes one item of the list that the values files give. */
export function setValue(
  values: JsonObject,
  name: SpecField,
  value: Json,
  fromFiles: () => JsonObject,
  path: Path = valuesPathOf(name),
): JsonObject {
  const isTooLarge =
    path.length > DEEPEST_NAME || path.some((step) => typeof step === 'number' && step > LARGEST_INDEX);
  if (typeof path[0] !== 'string' || isTooLarge) {
    throw notReproducible(name, `Helm cannot set a value named ${quote(name.text ?? '')}`);
  }
  const set = (old: Json | undefined, depth: number): Json => {
    const step = path[depth];
    if (step === undefined) return value;
    if (typeof step === 'string') {
      const map = isJsonObject(old) ? old : {};
      return { ...map, [step]: set(ownValue(map, step), depth + 1) };
    }
    const given = old ?? valueAt(fromFiles(), path.slice(0, depth));
    const list = isJsonArray(given) ? given : [];
    return Array.from({ length: Math.max(list.length, step + 1) }, (_, index) =>
      index === step ? set(list[index], depth + 1) : (list[index] ?? null),
    );
  };
  return { ...values, [path[0]]: set(ownValue(values, path[0]), 1) };
}

/** The type that `helm --set` gives to a text. It knows no fractions. */
export function typedSetValue(text: string, isString: boolean): Json {
  const list = /^\{(.*)\}$/s.exec(text)?.[1];
  if (list !== undefined) return list.split(',').map((item) => typedScalar(item, isString));
  return typedScalar(text.replace(/\\(.)/g, '$1'), isString);
}

function typedScalar(text: string, isString: boolean): Json {
  if (isString) return text;
  if (/^(?:true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  if (!/^(?:0|-?[1-9]\d{0,17})$/.test(text)) return text;
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}
