import { LineIndex } from '../../locate/lines.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonObject } from '../../model/json.ts';
import { isRemoteFile } from '../../model/remote.ts';
import { listOf, quote } from '../../model/wording.ts';
import { readOutput } from '../../read/classify.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, documentsIn, helmError, isEditable, OTHER_VERSION, siteInChartFile } from './chart.ts';
import type { HelmInput, TemplateText } from './command.ts';
import { redacted } from './redaction.ts';
import { type FailingAction, failingActionOf } from './unknowns.ts';
import { ChartValues, hasOwnValues, isDeployed, onValue, type WrittenPart } from './values.ts';

export const MISSING_VALUE = 'render/helm-missing-value';
export const UNKNOWN_INPUT = 'render/helm-unknown-input';

const UNLOADABLE = /cannot load ([\w.]+): |failed to parse (values-\d+\.yaml): /;
const SUBCHART = /error unpacking subchart (?:tar )?(\S+) in |error unpacking (\S+) in /g;
const STATED = /^(execution|parse) error (?:at|in) \((.+?)(?::(\d+))?(?::(\d+))?\): (.*)/s;
/** Helm 3 chains the calls on one line, and Helm 4 starts a line for each. */
const FRAME = /(?:^|template: )([^\s:][^:\n]*):(\d+)(?::(\d+))?(?::|$)/gm;
const KUBE_VERSION = /^chart requires kubeVersion: (.*) which is incompatible with Kubernetes v?(\d+\.\d+)/;
const LAST_STEP = /.*executing "[^"\n]*" at <(.*?)>:\s+(.*)/s;
/** Go's two ways to say that a function was given nil. */
const NIL_ARGUMENT = /(?:invalid value; expected (.+)|wrong type for value; expected (.+); got interface \{\})$/;

const SEE_MORE = 'Run `helm template --debug` on it to see more.';
const WRONG_TYPE = /cannot unmarshal \w+ into Go struct field \S*metadata/;
const REFUSALS: ReadonlySet<string> = new Set(['yaml/syntax-error', 'gate/stray-document', 'gate/missing-type']);

interface Frame {
  readonly file: ChartFile;
  readonly name: string;
  readonly line: number;
  readonly column?: number;
}

/** The name of the template whose output Helm could not read. */
export function unreadableTemplate(error: string): string | undefined {
  return /^YAML parse error on (.+?): error /.exec(error)?.[1];
}

/** The range of releases that a chart asks for, where that is what stopped Helm. */
export function unmetKubeVersion(error: string): string | undefined {
  return KUBE_VERSION.exec(error)?.[1];
}

/** For a chart that leaves out the release which the gate assumes, and that was told `version`. */
export function otherKubeVersion(range: string, version: string, minor: number, { tree, unit }: HelmInput): Finding {
  const metadata = tree.at('Chart.yaml');
  return {
    rule: 'render/helm-kube-version',
    reason: 'unsupported',
    message: `the chart asks for Kubernetes ${quote(range)}, and the gate assumes 1.${minor}, so it was rendered for ${version}`,
    help: "Set kubernetes-version to your cluster's. If that is outside the range, choose another version of the chart.",
    at: metadata ? siteInChartFile(metadata, ['kubeVersion']) : { file: unit.file },
  };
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
  const [, range, version] = KUBE_VERSION.exec(error) ?? [];
  if (range) {
    const message = `the chart asks for Kubernetes ${quote(range)}, and the gate checks for ${version}`;
    const help = "Widen kubeVersion, or set kubernetes-version to your cluster's.";
    return helmError(
      siteInChartFile(metadata, ['kubeVersion']),
      message,
      help,
      'Choose a version of the chart that fits your cluster.',
    );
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
  if (syntax) return isEditable(file) ? syntax : { ...syntax, help: OTHER_VERSION };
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
  const { unit } = input;
  const [, stage, , , , said = ''] = STATED.exec(error) ?? [];
  const frames = framesIn(error, input);
  const [outer, deepest] = [frames[0], frames.at(-1)];
  if (!outer || !deepest) return undefined;
  // The deepest call is where it went wrong, unless that is in a dependency that the user cannot edit.
  const frame = frames.findLast(({ file }) => isEditable(file)) ?? deepest;
  const template = isEditable(frame.file) ? 'the template' : `the template ${frame.name}`;
  if (stage === 'parse') {
    const message = `${template} does not parse: ${redacted(said, input)}`;
    return helmError(siteOf(frame), message, 'Correct the action between {{ and }}.');
  }
  const action = actionBehind(error, input);
  const demand = redacted(said, input) || 'a value is required';
  const [what, help] = stage
    ? [` refuses these values: ${demand}`, "Change the target's values to what it asks for."]
    : explain(error);
  const message = `${template}${stage ? what : ` fails${redacted(what, input).replace(/^at /, ' at ')}`}`;
  const helpWithValues = stage
    ? 'Change the values to what the chart asks for.'
    : 'Give the value that it reads, in the form that the chart takes.';
  const related = outer === frame ? [] : [{ at: siteOf(outer), message: 'it is included from here' }];
  const lacksValue = NIL_ARGUMENT.test(error) || error.includes('nil pointer evaluating') || isRequired(deepest, stage);
  let fault: Finding = { ...helmError(siteOf(frame), message, help, action && helpWithValues), related };

  if (action && !isEditable(action.file)) {
    const values = new ChartValues(input, input.tree.scopesOf(outer.name));
    const value = valueBehind(action, said, values);
    const moved = { ...fault, at: siteOf(action), help: helpWithValues };
    if (value ?? !isEditable(frame.file))
      fault = onValue(moved, value ?? values.placeFor(values.keys, true), 'the template fails here');
  }
  if (action?.unknown) return unknownInput(fault, `${template} needs ${action.unknown}`, unit);
  if (action && unit.unknownValues) return forWantOfValues(fault, unit);
  if (stage && !hasOwnValues(unit)) return missingValue(fault, demand, unit);
  if (action?.apiTest) return { ...fault, asksForApi: true };
  return lacksValue ? { ...fault, lacksValue } : fault;
}

function isRequired({ file, line }: Frame, stage: string | undefined): boolean {
  return stage !== undefined && /\brequired\b/.test(decodeText(file.bytes).split('\n')[line - 1] ?? '');
}

/** Undefined where no template failed, or where it would fail whatever it is given. */
export function actionBehind(error: string, input: HelmInput): FailingAction | undefined {
  const [, stage, , , , demand = ''] = STATED.exec(error) ?? [];
  const frames = framesIn(error, input);
  const [outer, deepest] = [frames[0], frames.at(-1)];
  if (!outer || !deepest || !mayDependOnValues(error)) return undefined;
  const step = LAST_STEP.exec(error)?.[1];
  const how = stage ? { demand } : { step, field: /nil pointer evaluating .*\.(\w+)$/.exec(error)?.[1] };
  return failingActionOf({ ...deepest, ...how, outer }, input);
}

/** The value of the user's that an action fails on, or else the nearest one above it. */
function valueBehind({ reads, conditions }: FailingAction, said: string, values: ChartValues): WrittenPart | undefined {
  const partsOf = (all: FailingAction['reads']): WrittenPart[] =>
    all
      .flatMap((steps) => values.placeFor(values.stepsOf(steps), true) ?? [])
      .filter(({ layer, path }) => path[0] === 'global' || layer.keys.length + path.length > values.keys.length);
  const own = partsOf(reads);
  // A condition only leads to an action that has a value of its own to fail on.
  const around = reads.length > 0 ? [] : partsOf(conditions);
  const isSingle = ({ isWhole, value }: WrittenPart): boolean => isWhole && !isJsonObject(value);
  return (
    own.find(isSingle) ??
    values.namedIn(said) ??
    own[0] ??
    around.find(isSingle) ??
    around.find(({ isWhole }) => isWhole) ??
    around[0]
  );
}

/** A template whose output Helm cannot read. */
export function outputFault(name: string, input: HelmInput): Finding {
  const at = { file: input.tree.printedAs(name)?.origin ?? input.unit.file };
  const message = `Helm cannot read what ${name} prints as Kubernetes objects`;
  const fault = helmError(at, message, SEE_MORE, 'Look for a value that is not in the form that the chart takes.');
  if (!isRemoteFile(at.file)) return fault;
  const values = new ChartValues(input, input.tree.scopesOf(name));
  return onValue(fault, values.placeFor(values.keys, true), 'the template is here');
}

export function unexplained(said: string, input: HelmInput): Finding {
  const message = `Helm could not render this chart: ${redacted(said, input)}`;
  return helmError({ file: input.unit.file }, message, SEE_MORE, SEE_MORE);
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
  const [, expected, alsoExpected] = NIL_ARGUMENT.exec(cause) ?? [];
  if (expected ?? alsoExpected) {
    return [
      `${where}: it is not set, and a value of type ${expected ?? alsoExpected} is needed`,
      'Correct the name, give it a value, or give it a fallback with `default`.',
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
function siteOf({ file, line, column }: Omit<Frame, 'name'>): TextSite {
  if (line === 0) return { file: file.origin };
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

/** A fault of a chart's defaults, as the warning that it needs values. */
export function missingValue(fault: Finding, what: string, { directory }: HelmUnit): Finding {
  return {
    ...fault,
    rule: MISSING_VALUE,
    reason: 'required',
    message: `the chart was not checked, because its default values are not enough: ${what}`,
    help: `Put values in ci/test-values.yaml in the chart, or list a target with chart: ${quote(directory)} and its values in the config file.`,
  };
}

/** A fault that the deployment may not have, as a notice. */
export function unknownInput(fault: Pick<Finding, 'at'> & Partial<Finding>, what: string, unit: HelmUnit): Finding {
  return {
    ...fault,
    rule: UNKNOWN_INPUT,
    reason: 'unsupported',
    message: `the chart was not fully checked, because ${what}`,
    help: isDeployed(unit)
      ? 'There is nothing to change. To check it too, render it in an earlier step and give the output to the gate.'
      : 'To have it checked, give the template a fallback for an empty lookup, or list a target with plain values in the config file.',
  };
}

/** `unfetched` is something that reaches a cluster and could not be downloaded, so that its CRDs are not known. */
export function unlessUnfetched(fault: Finding, unfetched: string | undefined): Finding {
  if (unfetched === undefined) return fault;
  if (fault.assumedGroups) return { ...fault, help: `It may come with ${unfetched}, which could not be downloaded.` };
  if (!fault.asksForApi) return fault;
  return {
    ...fault,
    rule: UNKNOWN_INPUT,
    reason: 'unsupported',
    message: `the chart was not fully checked, because a template needs an API that may come with ${unfetched}`,
    help: 'It is checked once that can be downloaded.',
  };
}

/** For a unit that has `unknownValues`. */
export function forWantOfValues(fault: Finding, unit: HelmUnit): Finding {
  return unknownInput(fault, `a template needs more values, which may be in ${unit.unknownValues}`, unit);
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
