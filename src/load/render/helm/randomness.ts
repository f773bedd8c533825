import type { ChartFile } from './chart-file.ts';
import type { Assembly } from './directory.ts';
import type { Scene } from './errors/scene.ts';
import { type Printed, splitOutput } from './output.ts';
import { runHelm, writeInto } from './program.ts';

const RANDOM =
  /(?<![\w.$])(?:rand(?:AlphaNum|Alpha|Numeric|Ascii|Bytes|Int)|uuidv4|shuffle|gen(?:CA|SelfSignedCert|SignedCert)(?:WithKey)?|genPrivateKey|htpasswd|bcrypt|encryptAES|now|ago)\b/;
const ACTION = /\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*\}\}/g;
const NOW_OR_STRING = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|(?<![\w.$])now\b/g;
/** Two runs may fall into one second, so the second is told a time that differs in each of its parts. */
const LATER = '((now.AddDate 1 1 1).Add 3661001001001)';
const LOOKUP = /(?<![\w.$])lookup\s+\S+\s+"(\w+)"/g;

/** What a chart prints that its files do not settle. */
export interface Unsettled {
  /** The output of one more run. Empty if the chart has no random function. */
  readonly again: readonly Printed[];
  /** The kinds that it reads from the cluster. */
  readonly lookedUp: readonly string[];
}

/** For a chart that `args` have just rendered. It changes the copy in the scratch directory. */
export async function findUnsettled(args: readonly string[], scene: Scene, assembly: Assembly): Promise<Unsettled> {
  const inChart = scene.tree.files.filter(({ path }) => /(?:^|\/)(?:templates\/|values\.yaml$)/.test(path));
  const files = [...inChart.map((file) => ({ ...file, path: `chart/${file.path}` })), ...scene.values];
  const actions = files.flatMap(({ bytes }) => bytes.toString().match(ACTION) ?? []);
  const lookedUp = [
    ...new Set(actions.flatMap((action) => Array.from(action.matchAll(LOOKUP), ([, kind = '']) => kind))),
  ];
  if (!actions.some((action) => RANDOM.test(action))) return { again: [], lookedUp };
  for (const file of files) await moveClock(file, assembly);
  const ran = await runHelm(args, assembly.scratch, assembly);
  return { again: ran.status === 'succeeded' ? splitOutput(ran.stdout, scene.tree) : [], lookedUp };
}

export function otherText(first: Printed, second: Printed | undefined): string | undefined {
  return second?.name === first.name && second.text !== first.text ? second.text : undefined;
}

async function moveClock({ path, bytes }: ChartFile, { scratch }: Assembly): Promise<void> {
  const text = bytes.toString();
  const moved = text.replace(ACTION, (action) =>
    action.replace(NOW_OR_STRING, (found) => (found === 'now' ? LATER : found)),
  );
  if (moved !== text) await writeInto(scratch, path, moved);
}
