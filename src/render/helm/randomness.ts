import { isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isSecretObject, secretDataIn } from '../../model/secrets.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RepeatedRenders } from '../context.ts';
import type { ChartContext, ChartFile } from './chart.ts';
import {
  filesForHelm,
  type HelmInput,
  runHelmOn,
  SET_FILE,
  splitOutput,
  type TemplateText,
  templateArguments,
} from './command.ts';

const RANDOM =
  /(?<![\w.$])(?:rand(?:AlphaNum|Alpha|Numeric|Ascii|Bytes|Int)|uuidv4|shuffle|gen(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?|genPrivateKey|htpasswd|bcrypt|encryptAES|now|ago)\b/;
const SURELY_RANDOM = /\b(?:rand(?:Alpha|Numeric|Ascii|Bytes)|uuidv4|gen(?:CA|SelfSignedCert|PrivateKey))/;
/** These use the present time unless they are given another. */
const DATE = /(?<![\w.$])(?:date(?:InZone|_in_zone)?|htmlDate(?:InZone)?|durationRound)\b/;
/** A call as prose would not write it, which shows also where braces in a string hide its action. */
const RANDOM_CALL = new RegExp(`${RANDOM.source}(?:\\s*(?:[|)"$(]|-?\\}\\})|\\.[A-Z]| [\\d.]\\w)`);
const ACTION = /\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*\}\}/g;
const COMMENT = /^\{\{-?\s*\/\*/;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|(?:\s-)?\}\}$|[\w.$]+|[()|]/g;
/** Two runs may fall into one second, so the second is told a time that differs in each of its parts. */
const LATER = '((now.AddDate 1 1 1).Add 3661001001001)';
const LOOKUP = /(?<![\w.$])lookup\s+\S+\s+"(\w+)"/g;
/** These print something new each time, even for the same input. */
const SALTED = ['htpasswd', 'bcrypt', 'encryptAES'];
const STORED = 'manifest-gate.lookup';

type ActionRewrite = (action: string) => string;

/** What a chart prints that does not follow from its files. */
export interface RandomOutput {
  /** The output of one more run. Empty without a base, and if the chart has no random function. */
  readonly again: readonly TemplateText[];
  /** The kinds that it reads from the cluster. */
  readonly lookedUp: readonly string[];
  /** Only for a bundle. */
  readonly samples?: RepeatedRenders<readonly TemplateText[]>;
}

/** Whether neither chance nor the time can change what the chart prints. */
export function isRepeatable(input: HelmInput): boolean {
  // A stale result costs more than a render, so a README and a CRD count too.
  const texts = filesForHelm(input).flatMap(({ bytes }) => (bytes.includes('{{') ? bytes.toString() : []));
  const { isRandom, actions } = actionsIn(texts);
  return !isRandom && !actions.some((action) => DATE.test(action)) && !texts.some((text) => RANDOM_CALL.test(text));
}

/** Renders a chart again, with edited templates, to find what is random in the output that it has `printed`. */
export async function findRandomOutput(
  printed: readonly TemplateText[],
  input: HelmInput,
  context: ChartContext,
): Promise<RandomOutput> {
  const files = filesForHelm(input);
  const { actions, isRandom } = actionsIn(files.filter(mayBeTemplate).map(({ bytes }) => bytes.toString()));
  const calls = (name: string): boolean =>
    actions.some((action) => action.includes(name) && action.match(TOKEN)?.includes(name));
  const renderWith = async (...edits: ActionRewrite[]): Promise<readonly TemplateText[]> => {
    const edited = files.map((file) => withEdits(file, edits));
    const ran = await runHelmOn(edited, templateArguments(input, context.minor), context);
    return ran.status === 'succeeded' ? splitOutput(ran.stdout, input.tree) : [];
  };

  const again = isRandom && context.isCompared ? await renderWith(moveClock) : [];
  const lookedUp = [
    ...new Set(actions.flatMap((action) => Array.from(action.matchAll(LOOKUP), ([, kind = '']) => kind))),
  ];
  if (!context.isForBundle || !(isRandom || calls('lookup'))) return { again, lookedUp };

  const unsalted = SALTED.some(calls) ? await renderWith(removeSalt) : [];
  const [first, edits] = unsalted.length > 0 ? [unsalted, [removeSalt]] : [printed, []];
  const known = isRandom ? again : first;
  const second = known.length > 0 && edits.length === 0 ? known : await renderWith(...edits, moveClock);
  const stored = calls('lookup') ? storedSecrets(first) : [];
  if (stored.length === 0) return { again, lookedUp, samples: { first, second, upgrade: second } };
  files.push({
    path: `chart/templates/_${STORED}.tpl`,
    origin: input.unit.file,
    bytes: Buffer.from(lookupTemplate(stored)),
  });
  return { again, lookedUp, samples: { first, second, upgrade: await renderWith(...edits, answerLookups) } };
}

/** `tpl` can run any file or value as a template. */
function mayBeTemplate({ path, bytes }: ChartFile): boolean {
  return !/(?:^|\/)crds\/|\.md$/.test(path) && bytes.includes('{{');
}

function actionsIn(texts: readonly string[]): { actions: string[]; isRandom: boolean } {
  const actions = texts.flatMap((text) => text.match(ACTION) ?? []).filter((action) => !COMMENT.test(action));
  // Braces in a string can hide an action, so the names that prose never has are sought in all the text.
  const isRandom = actions.some((action) => RANDOM.test(action)) || texts.some((text) => SURELY_RANDOM.test(text));
  return { actions, isRandom };
}

/** The values of `set` stay as they are, because an edit could break their JSON. */
function withEdits(file: ChartFile, edits: readonly ActionRewrite[]): ChartFile {
  if (file.path === SET_FILE || !mayBeTemplate(file)) return file;
  const text = file.bytes.toString();
  const edited = text.replace(ACTION, (action) =>
    COMMENT.test(action) ? action : edits.reduce((result, edit) => edit(result), action),
  );
  return edited === text ? file : { ...file, bytes: Buffer.from(edited) };
}

function moveClock(action: string): string {
  return action.replace(TOKEN, (token) => token.replace(/^now(?=\.|$)/, LATER));
}

function removeSalt(action: string): string {
  return action.replace(TOKEN, (token) => (SALTED.includes(token) ? 'cat' : token));
}

/** A chart cannot define a function, so each `lookup ARGUMENTS` becomes a list that is piped to a template. */
function answerLookups(action: string): string {
  const open: number[] = [];
  let depth = 0;
  return action.replace(TOKEN, (token) => {
    const endsCall = open.at(-1) === depth && (token === ')' || token === '|' || token.endsWith('}}'));
    if (endsCall) open.pop();
    if (token === '(') depth++;
    if (token === ')') depth--;
    if (token === 'lookup') open.push(depth);
    if (endsCall) return ` | include \`${STORED}\` | fromJson ${token}`;
    return token === 'lookup' ? 'list' : token;
  });
}

/** The Secrets by name, with a digit added to each value. That keeps a number, a password or a PEM block valid. */
function storedSecrets(printed: readonly TemplateText[]): [string, Json][] {
  const objects = printed
    .filter(({ text }) => text.includes('Secret'))
    .flatMap(({ text }) => readDocuments('', text).map(({ value }) => value));
  return objects.filter(isSecretObject).map((secret) => {
    const data = secretDataIn(secret).map(({ path, text, isEncoded }) => {
      const bytes = Buffer.from(text, isEncoded ? 'base64' : 'utf8');
      return [path.at(-1), Buffer.concat([bytes, Buffer.from('0')]).toString('base64')];
    });
    const metadata = { annotations: {}, labels: {}, ...(isJsonObject(secret.metadata) && secret.metadata) };
    return [String(valueAt(secret, ['metadata', 'name'])), { ...secret, metadata, data: Object.fromEntries(data) }];
  });
}

function lookupTemplate(stored: readonly [string, Json][]): string {
  const encoded = Buffer.from(stringifyJson(Object.fromEntries(stored))).toString('base64');
  const found = `get ("${encoded}" | b64dec | fromJson) (index . 3 | toString) | default dict | toJson`;
  return `{{ define "${STORED}" }}{{ if eq (index . 1) "Secret" }}{{ ${found} }}{{ else }}{}{{ end }}{{ end }}`;
}
