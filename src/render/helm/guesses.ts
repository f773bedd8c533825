import { posix } from 'node:path';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json } from '../../model/json.ts';
import { FileSearch } from '../../trees/search.ts';
import type { FileTree } from '../../trees/tree.ts';
import { decodeText } from '../../yaml/encoding.ts';
import type { ProgramResult } from '../programs.ts';
import { type ChartContext, type ChartFile, documentsIn } from './chart.ts';
import { type HelmInput, helmErrorIn, splitOutput } from './command.ts';
import { readValues } from './dependencies.ts';
import { unknownInput, unreadableTemplate } from './errors.ts';

const COMMENT = /(?:^|\s)#(?!\{).*/gm;
/**
 * What makes a file no YAML until another program has run, and an encrypted switch, which Helm would take for true.
 * Actions for Helm's `tpl` or for Prometheus, and the keywords of an AWS load balancer's redirect, are ordinary values.
 */
const NOT_YET_VALUES =
  /GITCRYPT|^\$ANSIBLE_VAULT|^version https:\/\/git-lfs|\{%|<%|#\{(?!(?:protocol|host|port|path|query)\})|:\s+\{\{|ENC\[[^\]]*type:bool\]/m;
/** A value, or a part of one, that another program replaces. */
const MARKER = /\bref\+\w+:\/\/\S*|^<[^<>\n]+>$|^\$[A-Z_]\w*$|\b__[A-Z]\w*__|\b(?:CHANGE|REPLACE)_?ME\b/g;
const NIL_POINTER = /at <([^<>]*)>:\s+nil pointer evaluating .*\.(\w+)$/;
/** What an empty value leaves of a line such as `image: {{ .repository }}:{{ .tag }}`. */
const LACKS_A_VALUE = /: .*:\s*$|^\s*(?:- )?:(?: |$)|: @|%!|<nil>|[[,]\s*,/;
const BLOCK_ON_ITS_LINE = /([\w./-]+: )\{\{[^{}]*\btoYaml\b/g;
const MAY_GIVE_VALUES = /\.(?:ya?ml|json|gotmpl|tpl|tf|sh)$|(?:^|\/)(?:Makefile|Jenkinsfile)$/;

type RunHelm = (input: HelmInput, ...flags: string[]) => Promise<ProgramResult>;

/**
 * Makes a guessed environment fit to render: a variable stands for each marker such as `CHANGEME`, so that no finding
 * rests on it. Gives a notice for a file that holds no values yet.
 */
export function withoutMarkers(input: HelmInput): HelmInput | Finding {
  const { unit, values } = input;
  if (!unit.hasGuessedValues) return input;
  const filled = values.map(withVariables);
  // Between braces, a variable is no plain value.
  const isBroken = (file: ChartFile): boolean =>
    !values.includes(file) && documentsIn(file).some(({ value }) => !isJsonObject(value));
  const unfinished = filled.find(
    (file) => NOT_YET_VALUES.test(decodeText(file.bytes).replace(COMMENT, '')) || isBroken(file),
  );
  if (!unfinished) return { ...input, values: filled };
  const notice = unknownInput(
    { at: { file: unfinished.origin } },
    'another program decrypts this file or fills it in',
    unit,
  );
  return { ...notice, help: 'To have it checked, list a target with plain values in the config file.' };
}

export function hasStandIns(file: ChartFile): boolean {
  return file.bytes.includes('ENC[') || withVariables(file) !== file;
}

/** The edit is made within each line, so that a finding on the file keeps its own. */
function withVariables(file: ChartFile): ChartFile {
  const markers = new Set(
    documentsIn(file).flatMap(({ value }) => textsIn(value).flatMap((text) => text.match(MARKER) ?? [])),
  );
  // SOPS takes its own key out as it decrypts.
  const text = [...markers]
    .reduce((all, marker) => all.replaceAll(marker, () => variableFor(marker)), decodeText(file.bytes))
    .replace(/^sops:.*\n(?:[ \t].*\n?)*/m, (block) => block.replace(/[^\n]/g, ''));
  return text === decodeText(file.bytes) ? file : { ...file, bytes: Buffer.from(text) };
}

function variableFor(marker: string): string {
  return `\${${marker.startsWith('ref+') ? 'SECRET' : marker.replace(/\W+/g, '_').replace(/^(?=\d)|^_+|_+$/g, '') || 'VALUE'}}`;
}

function textsIn(value: Json | undefined): string[] {
  if (isJsonArray(value) || isJsonObject(value)) return Object.values(value).flatMap(textsIn);
  return typeof value === 'string' ? [value] : [];
}

/**
 * Whether a failure with guessed values is the chart's own. No other set of values beside the chart may render, and
 * nothing may show that a deployment gives what is lacking.
 */
export async function failsWithAnyValues(
  error: string,
  input: HelmInput,
  run: RunHelm,
  context: ChartContext,
): Promise<boolean> {
  const { unit } = input;
  const broken = unreadableTemplate(error);
  const [, chain = '', field = ''] = NIL_POINTER.exec(error) ?? [];
  const holder = new RegExp(`\\.(\\w+)\\.${field}\\b`).exec(chain)?.[1];
  if (broken === undefined && (!holder || holder === 'Values')) return false;

  const alike = new Set([posix.join(unit.directory, 'values.yaml'), ...unit.values]);
  const variants = [[], ...(unit.environments ?? []), ...(unit.testValues ?? []).map((file) => [file])];
  for (const files of variants.filter((one) => !isSameJson(one, unit.values))) {
    const other = withoutMarkers({ ...input, values: files.map((file, index) => readValues(file, index, context)) });
    if ('rule' in other) continue;
    const ran = await run(other);
    if (ran.status !== 'failed') return false;
    const theirs = helmErrorIn(ran.stderr);
    if (broken !== undefined && unreadableTemplate(theirs) !== broken) return false;
    if (theirs === error) for (const file of files) alike.add(file);
  }
  if (holder) return !someFileNames([holder, field], alike, unit.directory, context.tree);
  const ran = await run(input, '--debug');
  const printed =
    ran.status === 'stopped' ? [] : splitOutput(ran.stdout, input.tree).filter(({ name }) => name === broken);
  // A map that is printed on its key's line looks like a lacking value, and is none.
  const template = decodeText(input.tree.printedAs(broken ?? '')?.bytes ?? Buffer.of());
  const keys = Array.from(template.matchAll(BLOCK_ON_ITS_LINE), ([, key = '']) => key);
  const lines = printed
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => !keys.some((key) => line.includes(key)));
  return printed.length > 0 && !lines.some((line) => LACKS_A_VALUE.test(line));
}

/** Whether a file that may give a chart values, such as a Helmfile or a script, has all of these keys. */
function someFileNames(keys: readonly string[], tried: ReadonlySet<string>, chart: string, tree: FileTree): boolean {
  const search = new FileSearch(tree, () => false);
  search.add(tree.root, { mayHoldMatches: () => true, accepts: (file) => MAY_GIVE_VALUES.test(file) });
  const isOfAnotherChart = (file: string): boolean =>
    posix.dirname(file) !== chart && tree.typeOf(posix.join(posix.dirname(file), 'Chart.yaml')) !== undefined;
  return [...search.files]
    .filter(
      (file) =>
        !tried.has(file) && !/(?:^|\/)(?:templates\/|values\.schema\.json$)/.test(file) && !isOfAnotherChart(file),
    )
    .some((file) => {
      const words = new Set(tree.peek(file)?.match(/\w+/g));
      return keys.every((key) => words.has(key));
    });
}
