import { tmpdir } from 'node:os';
import { NOT_FETCHED } from '../../fetch/source.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import { remembered } from '../../model/collections.ts';
import { type Finding, fileOf, sitesOf } from '../../model/finding.ts';
import { isRemoteFile } from '../../model/remote.ts';
import { compareText } from '../../model/wording.ts';
import type { HelmUnit } from '../../read/unit.ts';
import { withScratch } from '../../trees/scratch.ts';
import { missingProgram, NOT_RENDERED, type RenderContext, type Rendered, type RenderedVariant } from '../context.ts';
import { type ChartContext, ChartFault, type ChartFile, ChartTree, isEditable } from './chart.ts';
import { type HelmInput, helmErrorIn, splitOutput, type TemplateText } from './command.ts';
import { gather } from './dependencies.ts';
import {
  chartFault,
  forWantOfValues,
  framesIn,
  MISSING_VALUE,
  mayDependOnValues,
  otherKubeVersion,
  outputFault,
  showsFault,
  templateFault,
  UNKNOWN_INPUT,
  unexplained,
  unlessGuessed,
  unmetKubeVersion,
  unreadableTemplate,
} from './errors.ts';
import { failsWithAnyValues, hasStandIns, withoutMarkers } from './guesses.ts';
import { withNewestRelease } from './later-release.ts';
import { withMissingApis } from './missing-apis.ts';
import { findRandomOutput } from './randomness.ts';
import { oversizedRelease, unknownHooks } from './release.ts';
import { hasUnknownName } from './release-name.ts';
import { HelmRuns } from './runs.ts';
import { isValuesSchema, withWholeSchemas } from './schema-references.ts';
import { silenced } from './unknowns.ts';
import { settingsOfChart } from './unread/unread.ts';
import { isDeployed } from './values.ts';
import { isSchemaFailure, schemaFaults } from './values-schema.ts';
import {
  atSecondRevision,
  callsLookup,
  mayBreakOnSuffix,
  readsUpgrade,
  withoutDefaultValues,
  withoutVersionSuffix,
  withVersionSuffix,
} from './variants.ts';
import { newestIn } from './versions.ts';

/** The files that a chart's output is made from. A README or an example is not among them. */
const SOURCE =
  /^(?:charts\/[^/]+\/)*(?:(?:Chart|requirements)\.(?:yaml|lock)$|values\.(?:yaml|schema\.json)$|(?:templates|crds|files)\/)/;
const FAILURES: ReadonlyMap<string | undefined, string> = new Map([
  [MISSING_VALUE, 'it needs values'],
  [UNKNOWN_INPUT, 'it needs what only a deployment has'],
]);
/** Each costs a run of Helm. */
const MOST_SILENCED = 20;
const MOST_VERSIONS = 12;
/** Such a hook is sound if its name is new each time, which only a second run shows. */
const KEPT_HOOK = /helm\.sh\/hook-delete-policy["']?:(?!.*(?:before-hook-creation|hook-succeeded))/;

interface TemplateResult {
  /** What Helm was last given. */
  readonly input?: HelmInput;
  readonly printed?: readonly TemplateText[];
  /** Neither chance nor the time has a part in the output. */
  readonly isSteady?: boolean;
  readonly findings?: readonly Finding[];
  /** What Helm logged as it succeeded. */
  readonly log?: string;
  readonly failure?: string;
}

/** A chart as Helm gets it. */
interface PreparedChart {
  readonly tree: ChartTree;
  readonly findings: readonly Finding[];
}

/** The releases of one chart share it. */
const preparedCharts = new WeakMap<readonly ChartFile[], Promise<PreparedChart>>();

export async function renderChart(unit: HelmUnit, shared: RenderContext): Promise<Rendered> {
  const helm = shared.programs.find('helm');
  if (!helm) throw missingProgram('helm', 'Install it from https://helm.sh', unit);
  try {
    const { files, values, context } = await gather(unit, { ...shared, helm });
    const prepared = unit.skipsSchema
      ? { tree: new ChartTree(files.filter((file) => !isValuesSchema(file))), findings: [] }
      : await remembered(preparedCharts, files, async () => {
          const whole = await withWholeSchemas(files, context);
          return { tree: new ChartTree(whole.files), findings: whole.findings };
        });
    const withValues = unit.skipsDefaults ? withoutDefaultValues(prepared.tree) : prepared.tree;
    const tree = unit.isUpgrade ? atSecondRevision(withValues) : withValues;
    const runs = new HelmRuns([...files, ...values], context);
    const start = withoutMarkers({ unit, values, tree });
    const {
      input,
      printed = [],
      findings = [],
      isSteady = false,
      log = '',
      failure,
    }: TemplateResult = 'rule' in start ? failed([start]) : await templateWithSuffix(start, runs, context);
    const isReleased = input && !failure && !unit.isUpgrade && !unit.isInflated;
    // Argo CD renders each revision as the first.
    const isUpgraded = isReleased && (unit.isHelmRelease || !isDeployed(unit)) && readsUpgrade(tree.files);
    const isCompared = context.isCompared || printed.some(({ text }) => KEPT_HOOK.test(text));
    const needsRandom = input && !failure && (isCompared || context.isForBundle);
    const random = needsRandom
      ? await findRandomOutput({ printed, isSteady }, input, (edited) => runs.runOn(edited, input), {
          ...context,
          isCompared,
        })
      : undefined;
    const valuesFiles = values.map(({ origin }) => origin);
    // A schema can be large, and no line of a downloaded one is ever shown.
    const isSource = (file: ChartFile): boolean =>
      SOURCE.test(file.path) &&
      (isEditable(file) || !isValuesSchema(file)) &&
      !(unit.skipsDefaults && file.path === 'values.yaml');
    const sources = files.filter(isSource).flatMap(({ origin, archive }) => [origin, archive ?? origin]);
    const { name: target, directory: chart, release, set } = unit;
    const subcharts = tree
      .members()
      .slice(1)
      .map(({ directory }) => directory);
    const rendering = { type: 'helm', target, chart, subcharts, release, set, values: valuesFiles } as const;
    const pieces = printed.map(({ name, file, text }, index) => {
      const other = random?.again[index];
      const again = other?.name === name && other.text !== text ? other.text : undefined;
      const within = tree
        .scopesOf(name)
        .slice(1)
        .map((scope) => scope.chart.directory);
      return { rendering: { ...rendering, source: file.origin, printedAs: name, within }, text, again };
    });
    const suffix = unit.versionSuffix;
    const plain = (text: string): string => withoutVersionSuffix(text, suffix);
    const plainSample = (sample: readonly TemplateText[]): TemplateText[] =>
      sample.map((one) => ({ ...one, text: plain(one.text) }));
    const samples = random?.samples;
    const variants: RenderedVariant[] = [];
    if (isReleased && suffix && pieces.some(({ text }) => mayBreakOnSuffix(text, suffix)))
      variants.push({ type: suffix, rendered: { pieces, files: [], findings: [] } });
    if (isUpgraded) {
      // It is compared with the install, so what is random in it must be known.
      const comparing = { ...shared, isCompared: true, isForBundle: false };
      const rendered = await withScratch(tmpdir(), (scratch) =>
        renderChart({ ...unit, isUpgrade: true }, { ...comparing, scratch }),
      );
      variants.push({ type: 'upgrade', rendered, readsCluster: callsLookup(tree.files) });
    }
    // A key that the schema refuses has its finding already.
    const isJudged = !failure && !unit.isUpgrade && !findings.some(({ rule }) => rule === 'render/helm-error');
    return {
      pieces: pieces.map(({ rendering, text, again }) => ({
        rendering,
        text: plain(text),
        again: again && plain(again),
      })),
      variants,
      chartSettings: [settingsOfChart(unit, prepared.tree, values, isJudged)],
      releaseFaults: isReleased ? [...unknownHooks(log, input), ...oversizedRelease(input, printed)] : undefined,
      lookedUp: context.isCompared ? random?.lookedUp : undefined,
      samples: samples && {
        first: plainSample(samples.first),
        second: plainSample(samples.second),
        upgrade: plainSample(samples.upgrade),
      },
      otherInputs: files.filter((file) => !isSource(file) && isEditable(file)).map(({ origin }) => origin),
      files: [...new Set([...sources, ...valuesFiles])].sort(compareText),
      remotes: context.remotes,
      hasStandIns: hasUnknownName(unit) || (unit.hasGuessedValues && values.some(hasStandIns)),
      findings: [...context.findings, ...prepared.findings, ...findings],
      isCommitted: input && !failure && isSteady && runs.isCommitted(input),
      failure,
    };
  } catch (error) {
    if (!(error instanceof ChartFault)) throw error;
    const { findings, remotes } = error;
    const sites = [...findings.flatMap(sitesOf), ...remotes.map(({ askedBy }) => askedBy)];
    const files = [...new Set([unit.file, ...sites.flatMap((at) => ('span' in at ? at.file : []))])];
    const isUnfetched = findings.every(({ rule }) => rule === NOT_FETCHED);
    return {
      pieces: [],
      files,
      remotes,
      findings,
      failure: isUnfetched ? 'a dependency could not be downloaded' : NOT_RENDERED,
    };
  }
}

/** A failure is explained without the suffix, so that no message quotes its stand-in. */
async function templateWithSuffix(input: HelmInput, runs: HelmRuns, context: ChartContext): Promise<TemplateResult> {
  const { versionSuffix } = input.unit;
  const suffixed =
    versionSuffix && (await template({ ...input, tree: withVersionSuffix(input.tree, versionSuffix) }, runs, context));
  return suffixed && !suffixed.failure ? suffixed : template(input, runs, context);
}

/** Renders as much of a chart as can be, and explains what fails. */
async function template(
  given: HelmInput,
  runs: HelmRuns,
  context: ChartContext,
  silences: number = 0,
): Promise<TemplateResult> {
  const { ran, isSteady } = await runs.runFirst(given);
  if (ran.status === 'succeeded')
    return { input: given, printed: splitOutput(ran.stdout, given.tree), isSteady, log: ran.stderr };
  if (ran.status === 'stopped') return failed([unexplained(ran.why, given)]);
  const error = helmErrorIn(ran.stderr).replaceAll(context.scratch, '.');
  const range = given.unit.kubeVersion ? undefined : unmetKubeVersion(error);
  const kubeVersion = range && (await versionIn(range, given.unit, context));
  if (kubeVersion) {
    const result = await template({ ...given, unit: { ...given.unit, kubeVersion } }, runs, context, silences);
    const isOnlyPatch = kubeVersion.startsWith(`v1.${context.minor}.`);
    return isOnlyPatch ? result : withWarning(result, otherKubeVersion(range, kubeVersion, context.minor, given));
  }
  const assumed =
    silences < MOST_SILENCED &&
    ((await withMissingApis(error, ran.stderr, given, runs)) ?? (await withNewestRelease(error, given, runs, context)));
  if (assumed) return withWarning(await template(assumed.input, runs, context, silences + 1), assumed.warning);

  const isSure =
    given.unit.hasGuessedValues && (await failsWithAnyValues(error, given, (...args) => runs.run(...args), context));
  const input = isSure ? { ...given, unit: { ...given.unit, hasGuessedValues: false } } : given;
  const { unit } = input;
  const broken = unreadableTemplate(error);
  if (broken !== undefined && !unit.hasGuessedValues && !unit.unknownValues) {
    // Only with --debug does Helm print output that it could not read.
    const again = await runs.run(input, '--debug');
    const output = again.status === 'stopped' ? [] : splitOutput(again.stdout, input.tree);
    const printed = output.filter((piece) => piece.name === broken && showsFault(piece, error));
    if (printed.length > 0) return { printed, failure: NOT_RENDERED };
  }
  const faults = faultsIn(error, input);
  const unchecked = unit.maySkipSchema && isSchemaFailure(error) && withoutFailing(error, input);
  if (unchecked) {
    const result = await template({ ...unchecked, unit: { ...unit, maySkipSchema: false } }, runs, context, silences);
    const doubt = 'The HelmRelease sets disableSchemaValidation for only one of install and upgrade.';
    const warnings = faults.map(
      (fault): Finding =>
        fault.rule === UNKNOWN_INPUT ? fault : { ...fault, severity: 'warning', help: `${fault.help} ${doubt}` },
    );
    return warnings.reduce(withWarning, result);
  }
  const mayPass = faults[0]?.rule === UNKNOWN_INPUT || faults[0]?.asksForApi;
  const rest = mayPass && silences < MOST_SILENCED && withoutFailing(error, input);
  if (!rest) return failed(faults);
  // Helm stops at the first failure, which must not hide a real one in another template.
  const others = await template(rest, runs, context, silences + 1);
  const findings = [...faults, ...(others.findings ?? [])];
  return { findings, printed: others.printed, failure: others.failure ?? failed(faults).failure };
}

/**
 * A version of Kubernetes that a chart takes, and that the cluster may have. Its patch number is never known. Unless
 * the user states the release, neither is that, though a chart of the user's own should take a current one.
 */
async function versionIn(range: string, unit: HelmUnit, context: ChartContext): Promise<string | undefined> {
  const { minor, isMinorStated, programs } = context;
  const takesAnyMinor = isRemoteFile(unit.file) && !isMinorStated;
  const newest = isMinorStated ? minor : NEWEST_MINOR;
  const nearBounds = [...range.matchAll(/\b1\.(\d+)(?:\.(\d+))?/g)].flatMap(
    ([, bound, patch = 0]): [number, number][] => [
      [Number(bound), Number(patch)],
      [Number(bound), Number(patch) + 1],
      [Number(bound) + 1, 0],
      [Number(bound) - 1, 0],
    ],
  );
  const versions = nearBounds
    .filter(([other]) => takesAnyMinor || (other >= minor && other <= newest))
    .sort(([left], [right]) => Math.abs(left - minor) - Math.abs(right - minor))
    .map(([other, patch]) => `v1.${other}.${patch}`);
  for (const version of [...new Set(versions)].slice(0, MOST_VERSIONS))
    if (typeof (await newestIn(range, [version], programs)) === 'string') return version;
  return undefined;
}

/** The same chart with no values schema, or in which the template that failed prints nothing. */
function withoutFailing(error: string, input: HelmInput): HelmInput | undefined {
  const { tree } = input;
  const broken = unreadableTemplate(error);
  const frame = framesIn(error, input).findLast(({ file }) => !/\/_[^/]*$/.test(file.path));
  const failing = broken === undefined ? frame?.file : tree.printedAs(broken);
  const silent = failing && silenced(failing);
  // The copy that Helm renders is not emptied between runs, so each schema is replaced and not removed.
  if (isSchemaFailure(error))
    return {
      ...input,
      tree: new ChartTree(tree.files.map((one) => (isValuesSchema(one) ? { ...one, bytes: Buffer.from('{}') } : one))),
    };
  return silent && { ...input, tree: new ChartTree(tree.files.map((one) => (one === failing ? silent : one))) };
}

function faultsIn(error: string, input: HelmInput): Finding[] {
  const { unit } = input;
  const broken = unreadableTemplate(error);
  if (broken !== undefined) {
    const fault = outputFault(broken, input);
    return [unit.unknownValues ? forWantOfValues(fault, unit) : unlessGuessed(fault, unit)];
  }
  const violations = isSchemaFailure(error) ? schemaFaults(error, input) : [];
  if (violations.length > 0) return violations;
  const inTemplate = templateFault(error, input);
  if (inTemplate) return [mayDependOnValues(error) ? unlessGuessed(inTemplate, unit) : inTemplate];
  const fault = chartFault(error, input) ?? unexplained(error, input);
  return [unit.values.includes(fileOf(fault.at)) ? unlessGuessed(fault, unit) : fault];
}

function withWarning(result: TemplateResult, warning: Finding): TemplateResult {
  return { ...result, findings: [...(result.findings ?? []), warning] };
}

function failed(findings: readonly Finding[]): TemplateResult {
  return { findings, failure: FAILURES.get(findings[0]?.rule) ?? NOT_RENDERED };
}
