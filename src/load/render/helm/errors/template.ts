import { LineIndex } from '../../../../locate/lines.ts';
import type { Finding, TextSite } from '../../../../model/finding.ts';
import { decodeText } from '../../../../yaml/encoding.ts';
import { type ChartFile, helmError } from '../chart-file.ts';
import { hasOwnValues, inPublic, missingValue, type Scene } from './scene.ts';

interface Frame {
  readonly file: ChartFile;
  readonly name: string;
  readonly line: number;
  readonly column?: number;
}

const STATED = /^(execution|parse) error (?:at|in) \((.+?)(?::(\d+))?(?::(\d+))?\): (.*)/s;
/** Helm 3 chains the calls on one line, and Helm 4 starts a line for each. */
const FRAME = /(?:^|template: )([^\s:][^:\n]*):(\d+)(?::(\d+))?(?::|$)/gm;
const LAST_STEP = /.*executing "[^"\n]*" at <(.*?)>:\s+(.*)/s;

/** A template that does not parse, or that fails while it runs. */
export function templateFault(error: string, scene: Scene): Finding | undefined {
  const [, stage, name, line, column, said = ''] = STATED.exec(error) ?? [];
  const places = name ? [[name, line, column]] : [...error.matchAll(FRAME)].map((match) => match.slice(1));
  const frames = places.flatMap(([name = '', line = '0', column]): Frame[] => {
    const file = scene.tree.printedAs(name);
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
      `${template} does not parse: ${inPublic(said, scene)}`,
      'Correct the action between {{ and }}.',
    );
  }
  if (stage === 'execution') {
    const demand = inPublic(said, scene) || 'a value is required';
    if (!hasOwnValues(scene.unit)) return missingValue(at, demand, scene.unit);
    return helmError(
      at,
      `${template} refuses these values: ${demand}`,
      "Change the target's values to what it asks for.",
    );
  }
  const [outer] = frames;
  const related = outer && outer !== frame ? [{ at: siteOf(outer), message: 'it is included from here' }] : [];
  const [what, help] = explain(error);
  return { ...helmError(at, `${template} fails${inPublic(what, scene).replace(/^at /, ' at ')}`, help), related };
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
