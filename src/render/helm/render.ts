import type { Finding } from '../../model/finding.ts';
import { compareText } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import type { RenderContext, Rendered } from '../job.ts';
import { inputBytes, missingProgram, NOT_RENDERED, notRendered } from '../job.ts';
import type { ProgramResult } from '../programs.ts';
import { ChartFault, type ChartFile, ChartTree, helmError } from './chart-file.ts';
import {
  filesForHelm,
  helmErrorIn,
  runHelm,
  splitOutput,
  type TemplateText,
  templateArguments,
  writeFiles,
} from './command.ts';
import { chartContextFor, gather } from './dependencies.ts';
import type { ChartContext } from './directory.ts';
import { type FailedRender, inPublic, MISSING_VALUE } from './failure.ts';
import { findRandomOutput, isRepeatable, otherText, type RandomOutput } from './randomness.ts';
import { brokenTemplate, chartFault, showsFault, templateFault } from './template-errors.ts';
import { schemaFaults, withoutForeignSchemas } from './values-schema.ts';

/** What output is made from, where a README or an example only lies beside it. */
const SOURCE =
  /^(?:charts\/[^/]+\/)*(?:(?:Chart|requirements)\.(?:yaml|lock)$|values\.(?:yaml|schema\.json)$|(?:templates|crds|files)\/)/;
const SEE_MORE = 'Run `helm template --debug` on it to see more.';

interface Result {
  readonly printed?: readonly TemplateText[];
  readonly findings?: readonly Finding[];
  readonly failure?: string;
  readonly unsettled?: RandomOutput;
}

export async function renderChart(unit: HelmUnit, workshop: RenderContext): Promise<Rendered> {
  const helm = workshop.programs.find('helm');
  if (!helm) throw missingProgram('helm', 'Install it from https://helm.sh', unit);
  const assembly = chartContextFor(unit, helm, workshop);
  try {
    const { files, values } = await gather(unit, assembly);
    const scene = { unit, values, tree: new ChartTree(withoutForeignSchemas(files, assembly.findings)) };
    const isCommitted = assembly.committed?.covers(unit, sourceBytes([...files, ...values], assembly)) ?? false;
    const repeatable = isRepeatable(scene);
    const run = runnerFor(scene, assembly, repeatable, isCommitted);
    const { printed = [], findings = [], failure, unsettled } = await template(scene, assembly, run);
    const sources = [...files.filter(({ path }) => SOURCE.test(path)), ...values].map(({ origin }) => origin);
    const rendering = {
      type: 'helm',
      target: unit.name,
      chart: unit.directory,
      release: unit.release,
      set: unit.set,
      values: values.map(({ origin }) => origin),
    } as const;
    return {
      pieces: printed.map(({ name, file, text }, index) => ({
        rendering: { ...rendering, source: file.origin, printedAs: name },
        text,
        again: otherText({ name, file, text }, unsettled?.again[index]),
      })),
      lookedUp: workshop.isCompared ? unsettled?.lookedUp : undefined,
      samples: unsettled?.samples,
      otherInputs: files.filter(({ path }) => !SOURCE.test(path)).map(({ origin }) => origin),
      files: [...new Set(sources)].sort(compareText),
      findings: [...assembly.findings, ...findings],
      isCommitted: isCommitted && repeatable,
      failure,
    };
  } catch (error) {
    if (!(error instanceof ChartFault)) throw error;
    const { at } = error.finding;
    return notRendered([...new Set([unit.file, ...('span' in at ? [at.file] : [])])], error.finding);
  }
}

/** The bytes that the commit would hold: for a member of a subchart's archive, those of the archive. */
function sourceBytes(files: readonly ChartFile[], { tree }: ChartContext): Buffer[] {
  const isArchived = ({ isPacked, origin }: ChartFile): boolean => !!isPacked && /\.tgz$/i.test(origin);
  const archives = new Set(files.filter(isArchived).map(({ origin }) => origin));
  return [
    ...files.filter((file) => !isArchived(file)).map(({ bytes }) => bytes),
    ...[...archives].map((archive) => inputBytes(archive, tree)),
  ];
}

type HelmRunner = (args: readonly string[]) => Promise<ProgramResult>;

/** A chart that makes values up is run anew each time, so that no two releases get the same password. */
function runnerFor(scene: FailedRender, assembly: ChartContext, repeatable: boolean, isCommitted: boolean): HelmRunner {
  const { helm, scratch, cache } = assembly;
  const files = filesForHelm(scene);
  return (args) => {
    const start = async (): Promise<ProgramResult> => {
      await writeFiles(files, scratch);
      return runHelm(args, scratch, assembly);
    };
    if (!repeatable) return start();
    const inputs = [JSON.stringify(args), ...files.flatMap(({ path, bytes }) => [path, bytes])];
    const askVersion = (): Promise<ProgramResult> => runHelm(['version'], scratch, assembly);
    return cache.run({ program: helm, inputs, scratch, isCommitted, start, askVersion });
  };
}

async function template(scene: FailedRender, assembly: ChartContext, run: HelmRunner): Promise<Result> {
  const args = templateArguments(scene, assembly.minor);
  const ran = await run(args);
  if (ran.status === 'succeeded') {
    const printed = splitOutput(ran.stdout, scene.tree);
    if (!assembly.isCompared && !assembly.isForBundle) return { printed };
    return { printed, unsettled: await findRandomOutput(args, printed, scene, assembly) };
  }
  if (ran.status === 'stopped') return failed([unexplained(ran.why, scene)]);
  const error = helmErrorIn(ran.stderr).replaceAll(assembly.scratch, '.');
  const broken = brokenTemplate(error);
  if (broken === undefined) return failed(explain(error, scene));
  // Only with --debug does Helm print output that it could not read.
  const again = await run([...args, '--debug']);
  const output = again.status === 'stopped' ? [] : splitOutput(again.stdout, scene.tree);
  const printed = output.filter((piece) => piece.name === broken && showsFault(piece, error));
  if (printed.length > 0) return { printed, failure: NOT_RENDERED };
  const file = scene.tree.printedAs(broken)?.origin ?? scene.unit.file;
  return failed([helmError({ file }, `Helm cannot read what ${broken} prints as Kubernetes objects`, SEE_MORE)]);
}

function explain(error: string, scene: FailedRender): Finding[] {
  const violations = schemaFaults(error, scene);
  if (violations.length > 0) return violations;
  return [templateFault(error, scene) ?? chartFault(error, scene) ?? unexplained(error, scene)];
}

function unexplained(said: string, scene: FailedRender): Finding {
  return helmError({ file: scene.unit.file }, `Helm could not render this chart: ${inPublic(said, scene)}`, SEE_MORE);
}

function failed(findings: readonly Finding[]): Result {
  return { findings, failure: findings[0]?.rule === MISSING_VALUE ? 'it needs values' : NOT_RENDERED };
}
