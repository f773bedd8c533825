import { remembered } from '../../model/collections.ts';
import { isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isSecretObject, secretDataIn } from '../../model/secrets.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RenderContext, RepeatedRenders } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import { type ChartFile, ChartTree } from './chart.ts';
import { filesForHelm, type HelmInput, SET_FILE, splitOutput, type TemplateText } from './command.ts';
import { ACTION as WHOLE_ACTION } from './unknowns.ts';

const RANDOM =
  /(?<![\w.$])(?:rand(?:AlphaNum|Alpha|Numeric|Ascii|Bytes|Int)|uuidv4|shuffle|gen(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?|genPrivateKey|htpasswd|bcrypt|encryptAES|now|ago)\b/;
const SURELY_RANDOM = /\b(?:rand(?:Alpha|Numeric|Ascii|Bytes)|uuidv4|gen(?:CA|SelfSignedCert|PrivateKey))/;
/** These use the present time unless they are given another. */
const DATE = /(?<![\w.$])(?:date(?:InZone|_in_zone)?|htmlDate(?:InZone)?|durationRound)\b/;
/** A call as prose would not write it, which shows also where braces in a string hide its action. */
const RANDOM_CALL = new RegExp(`${RANDOM.source}(?:\\s*(?:[|)"$(]|-?\\}\\})|\\.[A-Z]| [\\d.]\\w)`);
const ACTION = /\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*\}\}/g;
/** Grafana's dashboards name their time range in this way. */
const DASHBOARD_TIME = /"now(?:[-+/]\w+)*"/g;
const TEMPLATE = /^(?:charts\/[^/]+\/)*templates\//;
const COMMENT = /^\{\{-?\s*\/\*/;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|(?:\s-)?\}\}$|[\w.$]+|[()|]/g;
/** Two runs may fall into one second, so the second is told a time that differs in each of its parts. */
const LATER = '((now.AddDate 1 1 1).Add 3661001001001)';
const TPL = /(?<![\w.$])tpl\b/;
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

/** What one file may call, if it is run as a template. */
interface TemplateCalls {
  readonly actions: readonly string[];
  readonly isRandom: boolean;
  readonly isRepeatable: boolean;
  readonly namesTpl: boolean;
}

// The releases of one chart share these.
const callsByContent = new WeakMap<Buffer, TemplateCalls>();
const disarmedTrees = new WeakMap<ChartTree, ChartTree>();

/** Whether neither chance nor the time can change what Helm prints for these files. */
export function isRepeatable(files: readonly ChartFile[]): boolean {
  const templates = files.filter(({ path }) => path.includes('templates/'));
  // Only `tpl` runs other text. A stale result costs more than a render, so a README and a CRD then count too.
  const run = templates.some((file) => callsIn(file).namesTpl) ? files : templates;
  return run.every((file) => callsIn(file).isRepeatable);
}

/**
 * The same chart, in which each call for chance or the time fails. If that renders, the values reach no such call, and
 * the output is the chart's own.
 */
export function withoutRandomCalls(input: HelmInput): HelmInput {
  const isRandomCall = (token: string): boolean =>
    /^\w/.test(token) && [RANDOM, DATE].some((names) => names.test(token));
  const disarm = (file: ChartFile): ChartFile => {
    if (!TEMPLATE.test(file.path) || callsIn(file).isRepeatable) return file;
    const text = file.bytes
      .toString()
      .replace(WHOLE_ACTION, (action) =>
        COMMENT.test(action)
          ? action.replace(/\w+/g, 'x')
          : action.replace(TOKEN, (token) => (isRandomCall(token) ? 'fail' : token)),
      );
    return { ...file, bytes: Buffer.from(text) };
  };
  return { ...input, tree: remembered(disarmedTrees, input.tree, ({ files }) => new ChartTree(files.map(disarm))) };
}

/**
 * Renders a chart again, with edited templates, to find what is random in the output that it has `printed`. With
 * `isSteady`, that is known to be nothing but what a lookup finds.
 */
export async function findRandomOutput(
  { printed, isSteady }: { readonly printed: readonly TemplateText[]; readonly isSteady: boolean },
  input: HelmInput,
  run: (files: readonly ChartFile[]) => Promise<ProgramResult>,
  context: RenderContext,
): Promise<RandomOutput> {
  const files = filesForHelm(input);
  const templates = files.filter(mayBeTemplate).map(callsIn);
  const actions = templates.flatMap((one) => one.actions);
  const isRandom = !isSteady && templates.some((one) => one.isRandom);
  const calls = (name: string): boolean =>
    actions.some((action) => action.includes(name) && action.match(TOKEN)?.includes(name));
  const renderWith = async (...edits: ActionRewrite[]): Promise<readonly TemplateText[]> => {
    const ran = await run(files.map((file) => withEdits(file, edits)));
    return ran.status === 'succeeded' ? splitOutput(ran.stdout, input.tree) : [];
  };

  const again = isRandom && context.isCompared ? await renderWith(moveClock) : [];
  const lookedUp = [
    ...new Set(actions.flatMap((action) => Array.from(action.matchAll(LOOKUP), ([, kind = '']) => kind))),
  ];
  if (!context.isForBundle || !(isRandom || calls('lookup'))) return { again, lookedUp };

  const unsalted = isRandom && SALTED.some(calls) ? await renderWith(removeSalt) : [];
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

function callsIn({ bytes }: ChartFile): TemplateCalls {
  return remembered(callsByContent, bytes, () => {
    const text = bytes.includes('{{') ? bytes.toString().replace(DASHBOARD_TIME, '""') : '';
    const actions = (text.match(ACTION) ?? []).filter((action) => !COMMENT.test(action));
    // Braces in a string can hide an action, so the names that prose never has are sought in all the text.
    const isRandom = actions.some((action) => RANDOM.test(action)) || SURELY_RANDOM.test(text);
    const isRepeatable = !isRandom && !actions.some((action) => DATE.test(action)) && !RANDOM_CALL.test(text);
    return { actions, isRandom, isRepeatable, namesTpl: TPL.test(text) };
  });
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
