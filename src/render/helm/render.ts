import { type Finding, fileOf } from '../../model/finding.ts';
import { compareText } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { inputBytes, missingProgram, NOT_RENDERED, type RenderContext, type Rendered } from '../context.ts';
import type { ProgramResult } from '../programs.ts';
import type { ChartContext } from './chart.ts';
import { ChartFault, type ChartFile, ChartTree, helmError } from './chart.ts';
import {
  filesForHelm,
  type HelmInput,
  helmErrorIn,
  runHelm,
  runHelmOn,
  splitOutput,
  type TemplateText,
  templateArguments,
} from './command.ts';
import { gather } from './dependencies.ts';
import {
  chartFault,
  framesIn,
  MISSING_VALUE,
  mayDependOnValues,
  redacted,
  showsFault,
  templateFault,
  UNKNOWN_INPUT,
  unlessGuessed,
} from './errors.ts';
import { findRandomOutput, isRepeatable } from './randomness.ts';
import { silenced } from './unknowns.ts';
import { schemaFaults, withoutForeignSchemas } from './values-schema.ts';

/** The files that a chart's output is made from. A README or an example is not among them. */
const SOURCE =
  /^(?:charts\/[^/]+\/)*(?:(?:Chart|requirements)\.(?:yaml|lock)$|values\.(?:yaml|schema\.json)$|(?:templates|crds|files)\/)/;
/** Names the template whose output Helm could not read. */
const UNREADABLE_OUTPUT = /^YAML parse error on (.+?): error /;
const SEE_MORE = 'Run `helm template --debug` on it to see more.';
const NEEDS_UNKNOWN = 'it needs what only a deployment has';
const FAILURES: ReadonlyMap<string | undefined, string> = new Map([
  [MISSING_VALUE, 'it needs values'],
  [UNKNOWN_INPUT, NEEDS_UNKNOWN],
]);
/** Each costs a run of Helm. */
const MOST_SILENCED = 20;

interface TemplateResult {
  readonly printed?: readonly TemplateText[];
  readonly findings?: readonly Finding[];
  readonly failure?: string;
  readonly isCommitted?: boolean;
}

export async function renderChart(unit: HelmUnit, shared: RenderContext): Promise<Rendered> {
  const helm = shared.programs.find('helm');
  if (!helm) throw missingProgram('helm', 'Install it from https://helm.sh', unit);
  try {
    const { files, values, context } = await gather(unit, { ...shared, helm });
    const input = { unit, values, tree: new ChartTree(withoutForeignSchemas(files, context.findings)) };
    const { printed = [], findings = [], failure, isCommitted } = await template(input, files, context);
    const needsRandom = !failure && (context.isCompared || context.isForBundle);
    const random = needsRandom ? await findRandomOutput(printed, input, context) : undefined;
    const valuesFiles = values.map(({ origin }) => origin);
    const sources = [...files.flatMap(({ path, origin }) => (SOURCE.test(path) ? origin : [])), ...valuesFiles];
    const { name: target, directory: chart, release, set } = unit;
    const rendering = { type: 'helm', target, chart, release, set, values: valuesFiles } as const;
    return {
      pieces: printed.map(({ name, file, text }, index) => {
        const other = random?.again[index];
        const again = other?.name === name && other.text !== text ? other.text : undefined;
        return { rendering: { ...rendering, source: file.origin, printedAs: name }, text, again };
      }),
      lookedUp: context.isCompared ? random?.lookedUp : undefined,
      samples: random?.samples,
      otherInputs: files.filter(({ path }) => !SOURCE.test(path)).map(({ origin }) => origin),
      files: [...new Set(sources)].sort(compareText),
      findings: [...context.findings, ...findings],
      isCommitted,
      failure,
    };
  } catch (error) {
    if (!(error instanceof ChartFault)) throw error;
    const { at } = error.finding;
    const files = [...new Set([unit.file, ...('span' in at ? [at.file] : [])])];
    return { pieces: [], files, findings: [error.finding], failure: NOT_RENDERED };
  }
}

/** Runs `helm template`. `gathered` are the chart's files before the gate has changed any. */
async function template(
  input: HelmInput,
  gathered: readonly ChartFile[],
  context: ChartContext,
  silences: number = 0,
): Promise<TemplateResult> {
  const { helm: program, scratch, cache, committed, minor } = context;
  const files = filesForHelm(input);
  // A chart that makes values up is run anew each time, so that no two releases get the same password.
  const isShared = isRepeatable(input);
  const isCommitted = isShared && !!committed?.covers(input.unit, asCommitted([...gathered, ...input.values], context));
  const run = (...flags: string[]): Promise<ProgramResult> => {
    const args = [...templateArguments(input, minor), ...flags];
    const start = (): Promise<ProgramResult> => runHelmOn(files, args, context);
    const askVersion = (): Promise<ProgramResult> => runHelm(['version'], scratch, context);
    const inputs = [JSON.stringify(args), ...files.flatMap(({ path, bytes }) => [path, bytes])];
    return isShared ? cache.run({ program, inputs, scratch, isCommitted, start, askVersion }) : start();
  };

  const ran = await run();
  if (ran.status === 'succeeded') return { printed: splitOutput(ran.stdout, input.tree), isCommitted };
  if (ran.status === 'stopped') return failed([unexplained(ran.why, input)]);
  const error = helmErrorIn(ran.stderr).replaceAll(scratch, '.');
  const broken = UNREADABLE_OUTPUT.exec(error)?.[1];
  if (broken === undefined) {
    const faults = faultsIn(error, input);
    const rest = faults[0]?.rule === UNKNOWN_INPUT && silences < MOST_SILENCED && withoutFailing(error, input);
    if (!rest) return failed(faults);
    // Helm stops at the first failure, which must not hide a real one in another template.
    const others = await template(rest, gathered, context, silences + 1);
    const findings = [...faults, ...(others.findings ?? [])];
    return { findings, printed: others.printed, failure: others.failure ?? NEEDS_UNKNOWN };
  }
  const file = input.tree.printedAs(broken)?.origin ?? input.unit.file;
  const unreadable = helmError({ file }, `Helm cannot read what ${broken} prints as Kubernetes objects`, SEE_MORE);
  if (input.unit.hasGuessedValues) return failed([unlessGuessed(unreadable, input.unit)]);
  // Only with --debug does Helm print output that it could not read.
  const again = await run('--debug');
  const output = again.status === 'stopped' ? [] : splitOutput(again.stdout, input.tree);
  const printed = output.filter((piece) => piece.name === broken && showsFault(piece, error));
  if (printed.length > 0) return { printed, failure: NOT_RENDERED };
  return failed([unreadable]);
}

/** The same chart, in which the template that failed prints nothing. */
function withoutFailing(error: string, input: HelmInput): HelmInput | undefined {
  const failing = framesIn(error, input).findLast(({ file }) => !/\/_[^/]*$/.test(file.path))?.file;
  const silent = failing && silenced(failing);
  return silent && { ...input, tree: new ChartTree(input.tree.files.map((one) => (one === failing ? silent : one))) };
}

function faultsIn(error: string, input: HelmInput): Finding[] {
  const { unit } = input;
  const violations = schemaFaults(error, input);
  if (violations.length > 0) return violations;
  const inTemplate = templateFault(error, input);
  if (inTemplate) return [mayDependOnValues(error) ? unlessGuessed(inTemplate, unit) : inTemplate];
  const fault = chartFault(error, input) ?? unexplained(error, input);
  return [unit.values.includes(fileOf(fault.at)) ? unlessGuessed(fault, unit) : fault];
}

/** The bytes that a commit would hold. For the members of a subchart's archive, they are the archive's. */
function asCommitted(files: readonly ChartFile[], { tree }: ChartContext): Buffer[] {
  const archives = new Set(files.flatMap(({ isPacked, origin }) => (isPacked && /\.tgz$/i.test(origin) ? origin : [])));
  const loose = files.filter(({ origin }) => !archives.has(origin)).map(({ bytes }) => bytes);
  return [...loose, ...[...archives].map((archive) => inputBytes(archive, tree))];
}

function unexplained(said: string, input: HelmInput): Finding {
  return helmError({ file: input.unit.file }, `Helm could not render this chart: ${redacted(said, input)}`, SEE_MORE);
}

function failed(findings: readonly Finding[]): TemplateResult {
  return { findings, failure: FAILURES.get(findings[0]?.rule) ?? NOT_RENDERED };
}
