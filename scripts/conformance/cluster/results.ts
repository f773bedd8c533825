import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isBundled } from '../../../src/model/bundle.ts';
import { groupBy } from '../../../src/model/collections.ts';
import type { Diagnostic } from '../../../src/model/outcome.ts';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { withDirectory, writeFiles } from '../trials.ts';
import { agreementOf, type Comparison, tally } from './agreement.ts';
import { filesOf, isChosenProject, type Project } from './projects.ts';
import { type ClusterRound, type ClusterTrial, tenantOf } from './round.ts';
import { runScripts } from './scripts.ts';

const SHOWN_LENGTH = 300;
const COLUMNS = ['projects', 'fail', 'error', 'warning', 'deploy', 'false error', 'warned', 'script fails'];

export interface ClusterResult extends ClusterTrial, Comparison {
  readonly diagnostics: readonly Diagnostic[];
  readonly hasRunScript: boolean;
}

interface Judging {
  readonly only: string;
  /** Where the repositories and their bundles stay. */
  readonly keep: string | undefined;
  /** Whether green projects are applied by their `apply.sh`, which takes a control plane. */
  readonly runsScripts: boolean;
}

const DISAGREEMENTS: Readonly<Record<string, (result: ClusterResult) => boolean>> = {
  'false error': (result) => agreementOf(result) === 'false error',
  missed: (result) => agreementOf(result) === 'missed',
  'green, and apply.sh fails': ({ scriptFailure }) => scriptFailure !== undefined,
  'only a warning, though an object in the files is refused': (result) =>
    agreementOf(result) === 'warning' && !result.scriptFailure && result.failures.some(({ by }) => by === 'server'),
  'a warning, though it deploys': (result) => agreementOf(result) === 'needless warning',
};

/** Runs the whole gate on each project. */
export function judgeProjects({ plan, trials }: ClusterRound, judging: Judging): Promise<ClusterResult[]> {
  return withDirectory(async (scratch) => {
    const scripts = new Map<Project, string[]>();
    const judged: (ClusterTrial & Pick<ClusterResult, 'diagnostics'>)[] = [];
    for (const trial of trials.filter(({ project }) => isChosenProject(project, judging.only))) {
      const { project } = trial;
      const cwd = join(judging.keep ?? scratch, `project-${project.number}`);
      const out = `${cwd}-bundle`;
      for (const directory of [cwd, out]) await rm(directory, { recursive: true, force: true });
      await writeFiles(cwd, filesOf(project), tenantOf(project));
      const env = { PATH: process.env.PATH, HOME: scratch, XDG_CACHE_HOME: scratch };
      const host = { cwd, env, readStdin: async () => new Uint8Array() };
      const options = await resolveOptions({ offline: true, 'kubernetes-version': `1.${plan.minor}` }, host);
      const { outcome, bundle } = await run(options, host);
      const diagnostics = outcome.diagnostics.filter(({ severity }) => severity !== 'notice');
      judged.push({ ...trial, diagnostics });
      if (!judging.runsScripts || diagnostics.some(({ severity }) => severity === 'error')) continue;

      const { files, index } = bundle();
      await writeFiles(out, Object.fromEntries(files));
      const order = Object.keys(project.targets);
      const bundled = index.targets.filter(isBundled).sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
      if (bundled.length !== order.length) throw new Error(`#${project.number} is green, and a target has no bundle`);
      scripts.set(
        project,
        bundled.map(({ script }) => join(out, script.file)),
      );
    }
    const failures = await runScripts(plan.release, scripts, scratch);
    return judged.map((one) => ({
      ...one,
      hasRunScript: scripts.has(one.project),
      scriptFailure: failures.get(one.project),
    }));
  });
}

/** Agreement by the fault that was planted, each disagreement, and the totals. */
export function describeClusterResults(
  { plan, undecided }: ClusterRound,
  results: readonly ClusterResult[],
  show: number,
): string {
  const row = (name: string, cells: readonly (string | number)[]): string =>
    name.padEnd(30) + cells.map((cell, index) => String(cell).padStart((COLUMNS[index]?.length ?? 0) + 3)).join('');
  const byFault = [...groupBy(results, ({ project }) => project.fault)].sort(([left], [right]) =>
    left.localeCompare(right),
  );
  const disagreements = Object.entries(DISAGREEMENTS).flatMap(([title, holds]) =>
    describe(title, results.filter(holds), show),
  );
  const again = `npm run conformance -- --cluster --seed ${plan.seed} --count ${plan.count} --release 1.${plan.minor}`;
  const { projects, failing, errors, warnings, sound, falseErrors, needlessWarnings, failedScripts } = tally(results);
  const scripts = results.filter(({ hasRunScript }) => hasRunScript).length;
  const share = ((100 * (errors + warnings)) / (failing || 1)).toFixed(2);
  return [
    row('Planted fault', COLUMNS),
    ...byFault.map(([fault, some]) => row(fault, Object.values(tally(some)))),
    '',
    `Warnings that are a failing project's only report: ${creditedRules(results) || 'none'}.`,
    '',
    ...undecided.map((reason) => `No verdict on ${reason}`),
    ...disagreements,
    ...(disagreements.length > 0
      ? [`To try one again and keep its repository: ${again} --only '#N ' --keep DIR`, '']
      : []),
    `Kubernetes ${plan.release}, seed ${plan.seed}, ${projects} projects.`,
    `Reported ${errors + warnings} of ${failing} that fail (${share}%): ${errors} with an error, and ${warnings} with only a warning.`,
    `False errors: ${falseErrors} of ${sound} that deploy. Another ${needlessWarnings} of those get a warning.`,
    scripts > 0 ? `apply.sh fails for ${failedScripts} of ${scripts} green projects.` : 'No apply.sh was run.',
  ].join('\n');
}

/** The round does not check that a warning is for the cluster's own reason, so it names their rules. */
function creditedRules(results: readonly ClusterResult[]): string {
  const rules = results
    .filter((result) => agreementOf(result) === 'warning')
    .map(({ diagnostics }) => [...new Set(diagnostics.map(({ rule }) => rule))].sort().join(' + '));
  return [...groupBy(rules, (rule) => rule)].map(([rule, { length }]) => `${length} ${rule}`).join(', ');
}

/** Those with the same reason and rules are shown once, by the smallest project, and the commonest first. */
function describe(title: string, results: readonly ClusterResult[], show: number): string[] {
  const sizeOf = ({ project }: ClusterResult): number => JSON.stringify(project.targets).length;
  const groups = groupBy(
    results.toSorted((left, right) => sizeOf(left) - sizeOf(right)),
    ({ failures: [first], diagnostics }) => {
      const reason = first?.message.replace(/.* is (forbidden|invalid): /, '').replace(/"[^"]*"|\S*\d\S*/g, '');
      return [first?.by, reason?.slice(0, 40), ...new Set(diagnostics.map(({ rule }) => rule))].join();
    },
  );
  const shown = [...groups.values()].sort((left, right) => right.length - left.length).slice(0, show);
  const lines = shown.flatMap(({ 0: { project, failures, diagnostics, scriptFailure }, length }) => [
    `  ${length}x #${project.number} ${project.fault}, in ${Object.keys(project.targets).join(' + ')}`,
    ...[
      ...failures.slice(0, 2).map(({ by, message }) => `${by}: ${message}`),
      ...(scriptFailure ? [`apply.sh: ${scriptFailure.replaceAll('\n', ' ')}`] : []),
      ...diagnostics.slice(0, 2).map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`),
    ].map((line) => `      ${line.slice(0, SHOWN_LENGTH)}`),
  ]);
  return results.length > 0 ? [`${title}: ${results.length}`, ...lines, ''] : [];
}
