import { isJsonObject, type Json, stringifyJson } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isSecretObject, secretDataIn } from '../../model/secrecy.ts';
import { readDocuments } from '../../yaml/read.ts';
import type { RepeatedRenders } from '../job.ts';
import { filesForHelm, runHelm, splitOutput, type TemplateText, writeFiles, writeInto } from './command.ts';
import type { ChartContext } from './directory.ts';
import type { FailedRender } from './failure.ts';

const RANDOM =
  /(?<![\w.$])(?:rand(?:AlphaNum|Alpha|Numeric|Ascii|Bytes|Int)|uuidv4|shuffle|gen(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?|genPrivateKey|htpasswd|bcrypt|encryptAES|now|ago)\b/;
const SURELY_RANDOM = /\b(?:rand(?:Alpha|Numeric|Ascii|Bytes)|uuidv4|gen(?:CA|SelfSignedCert|PrivateKey))/;
/** Given anything but a time or a number, these take the present. */
const DATE = /(?<![\w.$])(?:date(?:InZone|_in_zone)?|htmlDate(?:InZone)?|durationRound)\b/;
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

/** What a chart prints that its files do not settle. */
export interface RandomOutput {
  /** The output of one more run. Empty without a base, and if the chart has no random function. */
  readonly again: readonly TemplateText[];
  /** The kinds that it reads from the cluster. */
  readonly lookedUp: readonly string[];
  /** Only for a bundle. */
  readonly samples?: RepeatedRenders<readonly TemplateText[]>;
}

/** Whether neither chance nor the time can change what the chart prints. */
export function isRepeatable(scene: FailedRender): boolean {
  const { isRandom, actions } = templatesOf(scene);
  return !isRandom && !actions.some((action) => DATE.test(action));
}

/** For a chart that `args` have just rendered as `printed`. It changes the copy in the scratch directory. */
export async function findRandomOutput(
  args: readonly string[],
  printed: readonly TemplateText[],
  scene: FailedRender,
  assembly: ChartContext,
): Promise<RandomOutput> {
  const { files, actions, isRandom } = templatesOf(scene);
  let written: Promise<void> | undefined;
  const calls = (name: string): boolean =>
    actions.some((action) => action.includes(name) && action.match(TOKEN)?.includes(name));
  const renderWith = async (...edits: ActionRewrite[]): Promise<readonly TemplateText[]> => {
    // The first render may have come from the cache, and then nothing was written.
    written ??= writeFiles(filesForHelm(scene), assembly.scratch);
    await written;
    for (const file of files) {
      const text = file.text.replace(ACTION, (action) =>
        COMMENT.test(action) ? action : edits.reduce((edited, edit) => edit(edited), action),
      );
      if (text !== file.written) await writeInto(assembly.scratch, file.path, text);
      file.written = text;
    }
    const ran = await runHelm(args, assembly.scratch, assembly);
    return ran.status === 'succeeded' ? splitOutput(ran.stdout, scene.tree) : [];
  };

  const again = isRandom && assembly.isCompared ? await renderWith(moveClock) : [];
  const lookedUp = [
    ...new Set(actions.flatMap((action) => Array.from(action.matchAll(LOOKUP), ([, kind = '']) => kind))),
  ];
  if (!assembly.isForBundle || !(isRandom || calls('lookup'))) return { again, lookedUp };

  const unsalted = SALTED.some(calls) ? await renderWith(removeSalt) : [];
  const [first, edits] = unsalted.length > 0 ? [unsalted, [removeSalt]] : [printed, []];
  const known = isRandom ? again : first;
  const second = known.length > 0 && edits.length === 0 ? known : await renderWith(...edits, moveClock);
  const stored = calls('lookup') ? storedSecrets(first) : [];
  if (stored.length === 0) return { again, lookedUp, samples: { first, second, upgrade: second } };
  await writeInto(assembly.scratch, `chart/templates/_${STORED}.tpl`, lookupTemplate(stored));
  return { again, lookedUp, samples: { first, second, upgrade: await renderWith(...edits, answerLookups) } };
}

function templatesOf({ unit, tree, values }: FailedRender): {
  files: { path: string; text: string; written: string }[];
  actions: string[];
  isRandom: boolean;
} {
  // `tpl` can run any file or value as a template.
  const inChart = tree.files.filter(({ path }) => !/(?:^|\/)crds\/|\.md$/.test(path));
  const files = [...inChart.map((file) => ({ ...file, path: `chart/${file.path}` })), ...values]
    .map(({ path, bytes }) => ({ path, text: bytes.toString(), written: bytes.toString() }))
    .filter(({ text }) => text.includes('{{'));
  const texts = [...files.map(({ text }) => text), stringifyJson(unit.set ?? {})];
  const actions = texts.flatMap((text) => text.match(ACTION) ?? []).filter((action) => !COMMENT.test(action));
  // Braces in a string can hide an action, so the names that prose never has are sought in all the text.
  const isRandom = actions.some((action) => RANDOM.test(action)) || texts.some((text) => SURELY_RANDOM.test(text));
  return { files, actions, isRandom };
}

export function otherText(first: TemplateText, second: TemplateText | undefined): string | undefined {
  return second?.name === first.name && second.text !== first.text ? second.text : undefined;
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

/** By name. A digit at the end leaves a number, a password and a PEM block what they are. */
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
