import { LineIndex } from '../../locate/lines.ts';
import { remembered } from '../../model/collections.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { listOf, quote } from '../../model/wording.ts';
import { readOutput } from '../../read/classify.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, documentsIn, helmError, siteInChartFile, valueIn } from './chart.ts';
import type { HelmInput, TemplateText } from './command.ts';
import { unknownBehind } from './unknowns.ts';

export const MISSING_VALUE = 'render/helm-missing-value';
export const UNKNOWN_INPUT = 'render/helm-unknown-input';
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

const UNLOADABLE = /cannot load ([\w.]+): |failed to parse (values-\d+\.yaml): /;
const SUBCHART = /error unpacking subchart (?:tar )?(\S+) in |error unpacking (\S+) in /g;
const STATED = /^(execution|parse) error (?:at|in) \((.+?)(?::(\d+))?(?::(\d+))?\): (.*)/s;
/** Helm 3 chains the calls on one line, and Helm 4 starts a line for each. */
const FRAME = /(?:^|template: )([^\s:][^:\n]*):(\d+)(?::(\d+))?(?::|$)/gm;
const LAST_STEP = /.*executing "[^"\n]*" at <(.*?)>:\s+(.*)/s;

const WRONG_TYPE = /cannot unmarshal \w+ into Go struct field \S*metadata/;
const REFUSALS: ReadonlySet<string> = new Set(['yaml/syntax-error', 'gate/stray-document', 'gate/missing-type']);

interface Frame {
  readonly file: ChartFile;
  readonly name: string;
  readonly line: number;
  readonly column?: number;
}

/** A `Chart.yaml` or a values file that Helm refuses before it reads any template. */
export function chartFault(error: string, input: HelmInput): Finding | undefined {
  let chart = input.tree;
  for (const [, one, other] of error.matchAll(SUBCHART))
    chart = chart.subcharts.find(({ files }) => files[0]?.path.includes(`charts/${one ?? other}/`)) ?? chart;
  const [, own, given] = UNLOADABLE.exec(error) ?? [];
  const unloadable = own ? chart.at(own) : input.values.find(({ path }) => path === given);
  if (unloadable) return fileFault(unloadable, error, input);
  const metadata = chart.at('Chart.yaml');
  if (!metadata) return undefined;
  const [, range, version] =
    /^chart requires kubeVersion: (.*) which is incompatible with Kubernetes v?(\d+\.\d+)/.exec(error) ?? [];
  if (range) {
    const message = `the chart asks for Kubernetes ${quote(range)}, and the gate checks for ${version}`;
    const help = "Widen kubeVersion, or set kubernetes-version to your cluster's.";
    return helmError(siteInChartFile(metadata, ['kubeVersion']), message, help);
  }
  const said = /validation: (.*)/.exec(error)?.[1];
  if (!said) return undefined;
  const key = /chart\.metadata\.(\w+)/.exec(said)?.[1] ?? (/maintainer/.test(said) ? 'maintainers' : 'dependencies');
  const message = `Helm refuses this Chart.yaml: ${said.replace('chart.metadata.', '')}`;
  const help = key === 'version' ? 'Give a semantic version, such as 1.0.0.' : `Correct ${key}.`;
  return helmError(siteInChartFile(metadata, [key]), message, help);
}

function fileFault(file: ChartFile, error: string, input: HelmInput): Finding {
  const documents = documentsIn(file);
  const syntax = documents.flatMap(({ findings }) => findings).find(({ rule }) => rule === 'yaml/syntax-error');
  if (syntax) return file.isPacked ? { ...syntax, at: { file: file.origin } } : syntax;
  if (documents.some(({ value }) => !isJsonObject(value))) {
    return helmError(
      siteInChartFile(file, []),
      'Helm needs a map of keys and values in this file',
      'Start each entry with a key and a colon.',
    );
  }
  const [, found, field = ''] = /cannot unmarshal (\w+) into Go struct field \w*\.([\w.]+)/.exec(error) ?? [];
  const message = found
    ? `Helm cannot read ${field} from a value of type ${found}`
    : `Helm cannot read this file: ${redacted(error.slice(error.lastIndexOf(': ') + 2), input)}`;
  return helmError(siteInChartFile(file, field.split('.')), message, 'Correct the value.');
}

/** The calls that led to a template's failure, from the outermost. */
export function framesIn(error: string, input: HelmInput): Frame[] {
  const [, , name, line, column] = STATED.exec(error) ?? [];
  const places = name ? [[name, line, column]] : [...error.matchAll(FRAME)].map((match) => match.slice(1));
  return places.flatMap(([name = '', line = '0', column]): Frame[] => {
    const file = input.tree.printedAs(name);
    return file ? [{ file, name, line: Number(line), column: column === undefined ? undefined : Number(column) }] : [];
  });
}

/** A template that does not parse, or that fails while it runs. */
export function templateFault(error: string, input: HelmInput): Finding | undefined {
  const [, stage, , , , said = ''] = STATED.exec(error) ?? [];
  const frames = framesIn(error, input);
  // The deepest call is where it went wrong, unless that is in a dependency that the user cannot edit.
  const frame = frames.findLast(({ file }) => !file.isPacked) ?? frames.at(-1);
  if (!frame) return undefined;
  const at = siteOf(frame);
  const template = frame.file.isPacked ? `the template ${frame.name}` : 'the template';
  if (stage === 'parse') {
    return helmError(
      at,
      `${template} does not parse: ${redacted(said, input)}`,
      'Correct the action between {{ and }}.',
    );
  }
  const how = stage ? { demand: said } : { field: /nil pointer evaluating .*\.(\w+)$/.exec(error)?.[1] };
  const unknown = mayDependOnValues(error) && unknownBehind({ ...(frames.at(-1) ?? frame), ...how }, input);
  if (unknown) return unknownInput(at, `${template} needs ${unknown}`);
  if (stage === 'execution') {
    const demand = redacted(said, input) || 'a value is required';
    if (!hasOwnValues(input.unit)) return missingValue(at, demand, input.unit);
    return helmError(
      at,
      `${template} refuses these values: ${demand}`,
      "Change the target's values to what it asks for.",
    );
  }
  const [outer] = frames;
  const related = outer && outer !== frame ? [{ at: siteOf(outer), message: 'it is included from here' }] : [];
  const [what, help] = explain(error);
  return { ...helmError(at, `${template} fails${redacted(what, input).replace(/^at /, ' at ')}`, help), related };
}

function explain(error: string): readonly [what: string, help: string] {
  const [, action, rest = error] = LAST_STEP.exec(error) ?? [];
  const where = action === undefined ? '' : `at ${action}`;
  const cause = rest
    .replace(/^error calling (?:include|tpl):\s+/, '')
    .replace(/(?<=iterate over) .*/s, ' a single value');
  const field = /^nil pointer evaluating .*\.(\w+)$/.exec(cause)?.[1];
  if (field) {
    return [
      `${where}: what should hold "${field}" is not set`,
      'Correct the name, give it a value in values.yaml or ci/test-values.yaml, or guard it with `with`.',
    ];
  }
  const absent = /no template (".*?") associated/.exec(cause)?.[1];
  if (absent) return [`${where}: no template is defined as ${absent}`, 'Correct the name, or define it.'];
  // What `tpl` was given is a value, and Helm quotes all of it.
  return [
    `${where}: ${cause.replace(/"(?:[^"\\]|\\.)*": (?=template: )/, 'its text: ')}`,
    'Correct the action, or the value that it is given.',
  ];
}

/** Go counts a column in bytes, from 0. */
function siteOf({ file, line, column }: Frame): TextSite {
  if (file.isPacked || line === 0) return { file: file.origin };
  const text = decodeText(file.bytes);
  const lines = new LineIndex(text);
  // An action that is never closed is reported after the last line.
  const number = Math.min(line, text.trimEnd().split('\n').length);
  const { start, end } = lines.spanOf(number);
  const written = lines.textOf(number);
  const offset =
    column === undefined ? written.search(/\S|$/) : Buffer.from(written).subarray(0, column).toString().length;
  return { file: file.origin, span: { start: start + offset, end } };
}

/** Whether the usual checks will find what Helm found, and so put it on the template's own line. */
export function showsFault({ text }: TemplateText, error: string): boolean {
  const { findings, resources } = readOutput('', text, {});
  return findings.some(({ rule }) => REFUSALS.has(rule)) || (resources.length > 0 && WRONG_TYPE.test(error));
}

export function hasOwnValues({ values, set = {} }: HelmUnit): boolean {
  return values.length > 0 || Object.keys(set).length > 0;
}

export function missingValue(at: Finding['at'], what: string, { directory }: HelmUnit): Finding {
  return {
    rule: MISSING_VALUE,
    reason: 'required',
    message: `the chart was not checked, because its default values are not enough: ${what}`,
    help: `Put values in ci/test-values.yaml in the chart, or list a target with chart: ${quote(directory)} and its values in the config file.`,
    at,
  };
}

export function unknownInput(at: Finding['at'], what: string): Finding {
  return {
    rule: UNKNOWN_INPUT,
    reason: 'unsupported',
    message: `the chart was not fully checked, because ${what}`,
    help: 'To have it checked, give the template a fallback for an empty lookup, or list a target with plain values in the config file.',
    at,
  };
}

/** Whether other values might avoid a template's failure. None mend a syntax error, an undefined template or a bad call. */
export function mayDependOnValues(error: string): boolean {
  return (
    STATED.exec(error)?.[1] !== 'parse' &&
    !/no template ".*?" associated|wrong number of args|expected \w+; found ["\d]/.test(error)
  );
}

/** A fault that values bring about is only a warning where those values are a guess. */
export function unlessGuessed(fault: Finding, { hasGuessedValues, values, directory }: HelmUnit): Finding {
  if (!hasGuessedValues || [MISSING_VALUE, UNKNOWN_INPUT].includes(fault.rule)) return fault;
  const given = listOf(values.map(quote), 'and') || 'its default values';
  return {
    ...fault,
    rule: MISSING_VALUE,
    message: `the chart was not checked with ${given}: ${fault.message}`,
    help: `${fault.help} If it is deployed with other values, list a target with chart: ${quote(directory)} and those values in the config file.`,
  };
}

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
