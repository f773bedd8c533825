import { remembered } from '../../model/collections.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { valueIn } from './chart.ts';
import type { HelmInput } from './command.ts';

const LONGEST_MESSAGE = 400;

/** The values of a chart that Helm's messages must not show. */
interface SecretValues {
  /** The values under a key such as `password`. */
  readonly certain: readonly string[];
  /** All values, if the chart can print a Secret: a render that failed does not tell which go into it. */
  readonly possible: readonly string[];
  /** The text of the templates and schemas. What stands there is no secret, though a value may repeat it. */
  readonly chartText: string;
}

const SECRET_KEY = /pass|pwd|secret|token|key|cert|credential|auth|dsn|stringData/i;
const TEMPLATE_OR_SCHEMA = /(?:^|\/)(?:templates\/|values\.schema\.json$)/;
const SHORTEST_SECRET = 4;
const WORD = /[\p{L}\p{N}]{6,}/gu;
/** Helm's own messages are made of such words, so they are not hidden. */
const PROSE = /^[A-Z]?[a-z]+$|^(?:u?int|float)\d+$/;
const HIDDEN = '***';

const secretValues = new WeakMap<HelmInput, SecretValues>();

/** Puts Helm's message on one line, and hides the values in it that may be secret. */
export function redacted(said: string, input: HelmInput): string {
  const secrets = remembered(secretValues, input, secretValuesOf);
  const line = withoutSecretValues(said, secrets).replace(/\s+/g, ' ').trim().replace(/\.$/, '');
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE).toWellFormed()}…` : line;
}

function secretValuesOf({ tree, values: given, unit: { set } }: HelmInput): SecretValues {
  const files = [...given, ...tree.files.filter(({ path }) => /(?:^|\/)values\.yaml$/.test(path))];
  const values = [set ?? null, ...files.map((file) => valueIn(file, []) ?? null)];
  const chartText = tree.files
    .filter(({ path }) => TEMPLATE_OR_SCHEMA.test(path))
    .map(({ bytes }) => bytes.toString())
    .join('\n');
  const mayPrintSecret = [chartText, stringifyJson(values)].some((text) => /\bSecret\b/.test(text));
  return {
    certain: secretsIn(values, false).flatMap(quotedForms),
    possible: mayPrintSecret ? secretsIn(values, true).flatMap(quotedForms) : [],
    chartText,
  };
}

function withoutSecretValues(said: string, { certain, possible, chartText }: SecretValues): string {
  const isQuoted = (text: string): boolean => said.includes(text);
  const whole = [
    ...certain.filter(isQuoted),
    ...possible.filter((text) => isQuoted(text) && !chartText.includes(text)),
  ];
  // A template may cut a value up first, as to take the password out of an address.
  const isPiece = (word: string): boolean =>
    !PROSE.test(word) && [...certain, ...possible].some((text) => text.includes(word)) && !chartText.includes(word);
  return whole
    .sort((left, right) => right.length - left.length)
    .reduce((text, secret) => text.replaceAll(secret, HIDDEN), said)
    .replace(WORD, (word) => (isPiece(word) ? HIDDEN : word));
}

function quotedForms(secret: string): string[] {
  return [secret, JSON.stringify(secret).slice(1, -1), Buffer.from(secret).toString('base64')];
}

function secretsIn(value: Json | undefined, isSecret: boolean): string[] {
  if (isJsonArray(value)) return value.flatMap((item) => secretsIn(item, isSecret));
  if (isJsonObject(value)) {
    const isSecretHere = isSecret || (typeof value.name === 'string' && SECRET_KEY.test(value.name));
    return Object.entries(value).flatMap(([key, member]) => secretsIn(member, isSecretHere || SECRET_KEY.test(key)));
  }
  const text = value === null || value === undefined || typeof value === 'boolean' ? '' : String(value);
  return isSecret && text.length >= SHORTEST_SECRET ? [text] : [];
}
