import { type Json, objectOrEmpty, scalarText, stringifyJson } from '../../../src/model/json.ts';
import { formatPath, type Path, valueAt } from '../../../src/model/path.ts';
import { withValueAt } from '../places.ts';
import type { Random } from '../random.ts';
import { mapsAt, type Part } from './specimens.ts';

/** A new value for a place, or none to remove it. */
type Edit = readonly [path: Path, value: Json | undefined];

const RULE: Path = ['rules', 0];
const TOKEN = /"(?:[^"\\]|\\.)*"|\{\{|\}\}|[$.]?[\w:]+|[=!<>][=~]|\S/g;
const CHARACTERS = [...'()[]{}"\'`,.:;=!~<>+-*/%^@#$|&\\?_ \n019aemsx\u00a0\u201c'];

const words = (text: string): string[] => text.trim().split(/\s+/);

const PROMQL = words(`
  sum count topk quantile count_values rate increase abs absent scalar vector time round clamp_max label_replace
  histogram_quantile avg_over_time predict_linear hour holt_winters sort_by_label Rate SUM median
  by without on ignoring group_left group_right bool offset and or unless atan2 by(job) on(job) on() group_left(job)
  == != > <= = =~ !~ + - * / ^ @ , ( ) [ ] { } [5m] [1h:5m] [5m:] [0s] [1.5h] [5min] [1m1h] [$__range] {} {job=""} {job=~".*"}
  0 1 0.5 1e3 1. 0x1F 1.2.3 Inf NaN up up[5m] __name__ start() time() "text" "" "(" "a{2,1}" "(?!a)" "\\d" "\\\\d" "[z-a]" '.+'`);
const TEMPLATE = words(`
  {{ }} {{- -}} {{end}} {{else}} {{range}} {{if} {{/*note*/}} {{.}} {{$x:=1}} {{break}} if else end with range define template
  $labels $value $label $labels.job $labels.app-name $externalURL $x .Labels .Value . | ( ) := = , - + / 1 1.5 5m nil true
  humanize humanizeDuration humanise default printf index query first toUpper upper eq "text" 'text' 'a' "\\d" \`raw\``);
const PATTERN = words(
  '( ) [ ] * + ? | \\ {2,1} (?i) (?!a) (?<=a) (?P<n>a) \\1 \\d \\h \\pL \\Z [[:word:]] [z-a] a{1001} .*',
);
const DURATIONS = ['', ...words('0 0s 5 30s 5m 1h30m 30m1h 1.5h 5min 5M 1d 2w 1y 500ms -5m 300y 5m5m')];
const VALID_DURATIONS = words('1s 10s 30s 31s 1m 90s 1m30s 500ms 1h');
const NAMES = ['', ...words('team job:rate5m _a a-b a.b 5xx __name__ a{b="c"} \u00e9 a_$1 $1')];
/** The server is too old for the other four. */
const ACTIONS = words('replace Replace keep drop Drop hashmod labelmap labeldrop LabelKeep remove');

/** One random edit, with words for it. */
export function edited(part: Part, random: Random): { readonly part: Part; readonly edit: string } {
  const [path, value] = part.type === 'group' ? editOfGroup(part, random) : editOfEndpoint(part, random);
  const edit = `${formatPath(path)} ${value === undefined ? 'removed' : `= ${stringifyJson(value)}`}`;
  return { part: { ...part, value: withValueAt(part.value, path, value) }, edit };
}

function editOfGroup({ value: group }: Part, random: Random): Edit {
  const inText = (path: Path, vocabulary: readonly string[]): Edit => [
    path,
    editedText(scalarText(valueAt(group, path)), vocabulary, random),
  ];
  const templates = ['labels', 'annotations'].flatMap((block) =>
    Object.entries(objectOrEmpty(valueAt(group, [...RULE, block]))).flatMap(([key, text]): Path[] =>
      scalarText(text).includes('{{') ? [[...RULE, block, key]] : [],
    ),
  );
  const [roll, template] = [random.below(100), random.pick(templates)];
  if (roll < 30 && template) return inText(template, TEMPLATE);
  if (roll < 85) return inText([...RULE, 'expr'], PROMQL);
  const [name = '', duration] = [random.pick(NAMES), random.pick(DURATIONS)];
  const edits: Edit[] = [
    [['interval'], duration],
    [['name'], name],
    [[...RULE, 'for'], duration],
    [[...RULE, 'record'], name],
    [[...RULE, 'alert'], name],
    [[...RULE, 'labels', name], 'value'],
    [[...RULE, 'annotations', name], 'text'],
    [[...RULE, random.pick(['record', 'alert', 'expr']) ?? ''], undefined],
  ];
  return random.pick(edits) ?? [['name'], undefined];
}

function editOfEndpoint({ value: endpoint }: Part, random: Random): Edit {
  const relabelings = ['relabelings', 'metricRelabelings'].flatMap((list) =>
    mapsAt(endpoint, list).map((_, index): Path => [list, index]),
  );
  const timing: Edit = [[random.pick(['interval', 'scrapeTimeout']) ?? ''], random.pick(VALID_DURATIONS)];
  const at = random.pick(relabelings);
  if (!at) return timing;
  const regex: Edit = [[...at, 'regex'], editedText(scalarText(valueAt(endpoint, [...at, 'regex'])), PATTERN, random)];
  const edits: Edit[] = [
    timing,
    regex,
    regex,
    [[...at, 'action'], random.pick(ACTIONS)],
    [[...at, 'targetLabel'], random.pick(NAMES)],
    [[...at, 'replacement'], random.pick(NAMES)],
    [[...at, 'modulus'], random.below(3)],
    [[...at, 'separator'], random.pick([';', ','])],
    [[...at, 'sourceLabels'], ['job']],
    [[...at, random.pick(['action', 'targetLabel', 'regex', 'modulus']) ?? ''], undefined],
  ];
  return random.pick(edits) ?? timing;
}

/** Changes one character or one token. In a template, that is one inside the braces. */
function editedText(text: string, vocabulary: readonly string[], random: Random): string {
  const isProse = (offset: number): boolean =>
    vocabulary === TEMPLATE && text.lastIndexOf('{{', offset) <= text.lastIndexOf('}}', offset - 1);
  const tokens = [...text.matchAll(TOKEN)].filter(({ index }) => !isProse(index));
  const { 0: token = '', index = 0 } = random.pick(tokens) ?? {};
  const [word = '', character = ''] = [random.pick(vocabulary), random.pick(CHARACTERS)];
  const cut = random.below(token.length || 1);
  const [head, tail] = [token.slice(0, cut), token.slice(cut + 1)];
  const choices = [
    '',
    word,
    word,
    `${word} ${token}`,
    `${token} ${word}`,
    token + word,
    `${token} ${token}`,
    random.pick(tokens)?.[0],
    head + tail,
    head + character + tail,
    head + character + token.slice(cut),
  ];
  return text.slice(0, index) + (random.pick(choices) ?? '') + text.slice(index + token.length);
}
