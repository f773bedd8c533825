import type { Finding } from '../../model/finding.ts';
import { compareText } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import type { RenderContext, Rendered } from '../job.ts';
import { missingProgram, NOT_RENDERED, notRendered } from '../job.ts';
import { ChartFault, ChartTree, helmError } from './chart-file.ts';
import { helmErrorIn, prepareCommand, runHelm, splitOutput, type TemplateText } from './command.ts';
import { chartContextFor, gather } from './dependencies.ts';
import type { ChartContext } from './directory.ts';
import { type FailedRender, inPublic, MISSING_VALUE } from './failure.ts';
import { findRandomOutput, otherText, type RandomOutput } from './randomness.ts';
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
    const { printed = [], findings = [], failure, unsettled } = await template(scene, assembly);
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
      failure,
    };
  } catch (error) {
    if (!(error instanceof ChartFault)) throw error;
    const { at } = error.finding;
    return notRendered([...new Set([unit.file, ...('span' in at ? [at.file] : [])])], error.finding);
  }
}

async function template(scene: FailedRender, assembly: ChartContext): Promise<Result> {
  const args = await prepareCommand(scene, assembly);
  const ran = await runHelm(args, assembly.scratch, assembly);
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
  const again = await runHelm([...args, '--debug'], assembly.scratch, assembly);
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
