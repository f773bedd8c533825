import { LineIndex } from '../../locate/lines.ts';
import type { Finding, TextSite } from '../../model/finding.ts';
import { isJsonObject } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import { readOutput } from '../../read/classify.ts';
import { decodeText } from '../../yaml/encoding.ts';
import { type ChartFile, type ChartTree, documentsIn, helmError, siteInChartFile } from './chart-file.ts';
import type { HelmInput, TemplateText } from './command.ts';
import { hasOwnValues, missingValue, redacted } from './failure.ts';

const UNLOADABLE = /cannot load ([\w.]+): |failed to parse (values-\d+\.yaml): /;
const SUBCHART = /error unpacking subchart (?:tar )?(\S+) in |error unpacking (\S+) in /g;
const STATED = /^(execution|parse) error (?:at|in) \((.+?)(?::(\d+))?(?::(\d+))?\): (.*)/s;
/** Helm 3 chains the calls on one line, and Helm 4 starts a line for each. */
const FRAME = /(?:^|template: )([^\s:][^:\n]*):(\d+)(?::(\d+))?(?::|$)/gm;
const LAST_STEP = /.*executing "[^"\n]*" at <(.*?)>:\s+(.*)/s;

const BROKEN = /^YAML parse error on (.+?): error /;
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
  const chart = [...error.matchAll(SUBCHART)].reduce(
    (parent, [, one, other]) => inDirectory(parent, one ?? other),
    input.tree,
  );
  const [, own, given] = UNLOADABLE.exec(error) ?? [];
  const unloadable = own ? chart.at(own) : input.values.find(({ path }) => path === given);
  if (unloadable) return fileFault(unloadable, error, input);
  const metadata = chart.at('Chart.yaml');
  if (!metadata) return undefined;
  const [, range, version] =
    /^chart requires kubeVersion: (.*) which is incompatible with Kubernetes v?(\d+\.\d+)/.exec(error) ?? [];
  if (range) {
    const message = `the chart asks for Kubernetes ${quote(range)}, and the gate checks for ${version}`;
    return helmError(
      siteInChartFile(metadata, ['kubeVersion']),
      message,
      "Widen kubeVersion, or set kubernetes-version to your cluster's.",
    );
  }
  const said = /validation: (.*)/.exec(error)?.[1];
  if (!said) return undefined;
  const key = /chart\.metadata\.(\w+)/.exec(said)?.[1] ?? (/maintainer/.test(said) ? 'maintainers' : 'dependencies');
  const message = `Helm refuses this Chart.yaml: ${said.replace('chart.metadata.', '')}`;
  const help = key === 'version' ? 'Give a semantic version, such as 1.0.0.' : `Correct ${key}.`;
  return helmError(siteInChartFile(metadata, [key]), message, help);
}

function inDirectory(parent: ChartTree, directory: string | undefined): ChartTree {
  return parent.subcharts.find(({ files }) => files[0]?.path.includes(`charts/${directory}/`)) ?? parent;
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

/** A template that does not parse, or that fails while it runs. */
export function templateFault(error: string, input: HelmInput): Finding | undefined {
  const [, stage, name, line, column, said = ''] = STATED.exec(error) ?? [];
  const places = name ? [[name, line, column]] : [...error.matchAll(FRAME)].map((match) => match.slice(1));
  const frames = places.flatMap(([name = '', line = '0', column]): Frame[] => {
    const file = input.tree.printedAs(name);
    return file ? [{ file, name, line: Number(line), column: column === undefined ? undefined : Number(column) }] : [];
  });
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

/** The template whose output Helm could not read, by Helm's name for it. */
export function brokenTemplate(error: string): string | undefined {
  return BROKEN.exec(error)?.[1];
}

/** Whether the usual checks will find what Helm found, and so put it on the template's own line. */
export function showsFault({ text }: TemplateText, error: string): boolean {
  const { findings, resources } = readOutput('', text, {});
  return findings.some(({ rule }) => REFUSALS.has(rule)) || (resources.length > 0 && WRONG_TYPE.test(error));
}
