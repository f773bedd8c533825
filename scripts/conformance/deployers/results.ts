import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { groupBy } from '../../../src/model/collections.ts';
import type { Diagnostic } from '../../../src/model/outcome.ts';
import { resolveOptions } from '../../../src/run/options/options.ts';
import { run } from '../../../src/run/run.ts';
import { putRenderersOnPath } from '../../tools.ts';
import { LEAST_CAUGHT } from '../results.ts';
import { type Files, mapConcurrently, withDirectory, writeFiles } from '../trials.ts';
import { type Agreement, agreementOf, type Wanted, wantedFor } from './agreement.ts';
import type { ToleratedFault } from './programs.ts';
import { DEPLOYERS, filesOf } from './repository.ts';
import { type DeployerRound, type DeployerTrial, isChosenEdit } from './round.ts';

const DISAGREEMENTS: readonly Agreement[] = [
  'false error',
  'missed refusal',
  'warning for a refusal',
  'missed warning',
];
const SHOWN_LENGTH = 300;

export interface DeployerResult {
  readonly trial: DeployerTrial;
  readonly wanted: Wanted;
  readonly agreement: Agreement;
  readonly diagnostics: readonly Diagnostic[];
}

/** Runs the whole gate on each repository. With `keep`, they stay there, each with its base as the last commit. */
export function judgeTrials({ plan, trials }: DeployerRound, only: string, keep?: string): Promise<DeployerResult[]> {
  putRenderersOnPath();
  return withDirectory((scratch) => {
    const gate = async (cwd: string, files: Files, base?: Files): Promise<readonly Diagnostic[]> => {
      const env = { PATH: process.env.PATH, HOME: scratch, XDG_CACHE_HOME: scratch };
      await rm(cwd, { recursive: true, force: true });
      if (base) await commitAndRemove(cwd, base, env);
      await writeFiles(cwd, files);
      const host = { cwd, env, readStdin: async () => new Uint8Array() };
      const given = { offline: true, 'kubernetes-version': `1.${plan.minor}`, ...(base && { base: 'HEAD' }) };
      const { outcome } = await run(await resolveOptions(given, host), host, { maySkipUnchanged: true });
      if (base && !outcome.change?.commit) throw new Error(`the gate did not find the base of ${cwd}`);
      return outcome.diagnostics.filter(({ severity }) => severity !== 'notice');
    };
    const judge = async (trial: DeployerTrial): Promise<DeployerResult> => {
      const [before, after] = [filesOf(trial.before, trial.deployer), filesOf(trial.after, trial.deployer)];
      const wanted = wantedFor(trial);
      const diagnostics = await gate(
        join(keep ?? scratch, `edit-${trial.number}`),
        after,
        trial.isChange ? before : undefined,
      );
      const unedited = wanted === 'warning' ? await gate(join(scratch, `unedited-${trial.number}`), before) : [];
      return { trial, wanted, diagnostics, agreement: agreementOf(trial, diagnostics, unedited) };
    };
    return mapConcurrently(
      trials.filter((trial) => isChosenEdit(trial, only)),
      judge,
    );
  });
}

async function commitAndRemove(cwd: string, files: Files, env: NodeJS.ProcessEnv): Promise<void> {
  await writeFiles(cwd, files);
  const identity = [
    '-c',
    'user.name=conformance',
    '-c',
    'user.email=conformance@example.com',
    '-c',
    'maintenance.auto=false',
  ];
  for (const command of ['init --quiet --template=', 'add --all', 'commit --quiet --message=base'])
    await promisify(execFile)('git', [...identity, ...command.split(' ')], { cwd, env });
  for (const file of Object.keys(files)) await rm(join(cwd, file));
}

export function deployersAgree(results: readonly DeployerResult[]): boolean {
  const { refused, caught, falseErrors } = tally(results);
  return results.length > 0 && falseErrors === 0 && caught >= refused * LEAST_CAUGHT;
}

/** Agreement by deployer and by sort of edit, each disagreement, and the totals. */
export function describeDeployerResults(
  { plan, failures }: DeployerRound,
  results: readonly DeployerResult[],
  show: number,
): string {
  const row = (name: string, cells: readonly (string | number)[]): string =>
    name.padEnd(22) + cells.map((cell) => String(cell).padStart(14)).join('');
  const table = (title: string, names: readonly string[], key: 'deployer' | 'sort'): string[] => [
    row(title, ['edits', 'refused', 'caught', 'by some only', 'accepted', 'false errors']),
    ...names.map((name) => row(name, Object.values(tally(results.filter(({ trial }) => trial[key] === name))))),
    '',
  ];
  const { edits, refused, caught, accepted, falseErrors } = tally(results);
  const tolerating = (fault: ToleratedFault): number =>
    results.filter(
      ({ trial, wanted, agreement }) =>
        wanted === 'error by design' && agreement === 'agrees' && trial.tolerated === fault,
    ).length;
  const again = `npm run conformance -- --deployers --seed ${plan.seed} --count ${plan.count} --release 1.${plan.minor}`;
  const disagreements = DISAGREEMENTS.flatMap((agreement) => describeDisagreements(agreement, results, show));
  return [
    ...table('Edit', [...new Set(results.map(({ trial }) => trial.sort))].sort(), 'sort'),
    ...table('Deployer', DEPLOYERS, 'deployer'),
    ...failures.map((failure) => `No verdict on ${failure}`),
    ...disagreements,
    ...(disagreements.length > 0
      ? [`To try one again and keep its repository: ${again} --only '#N ' --keep DIR`, '']
      : []),
    `Kubernetes ${plan.release}, seed ${plan.seed}, ${edits} edits, of which ${results.filter(({ trial }) => trial.isChange).length} change what is installed.`,
    `Caught ${caught} of ${refused} refusals (${((100 * caught) / (refused || 1)).toFixed(2)}%). False errors: ${falseErrors} of ${accepted} that some program accepts.`,
    `Errors by design, in neither figure: ${tolerating('unknown field')} unknown fields, ${tolerating('dropped by Flux')} objects or labels that Flux drops, and ${tolerating('refused anew')} changes that cannot be installed anew.`,
    `Left out because the verdict depends on the cluster or on Flux's controller: ${results.filter(({ wanted }) => wanted === 'unknown').length}.`,
  ].join('\n');
}

/** What only some versions refuse is both a refusal to catch and a chance for a false error. */
function tally(
  results: readonly DeployerResult[],
): Record<'edits' | 'refused' | 'caught' | 'bySome' | 'accepted' | 'falseErrors', number> {
  const wanting = (...wanted: Wanted[]): DeployerResult[] => results.filter((result) => wanted.includes(result.wanted));
  const refused = wanting('error', 'warning');
  const disagreeing = (some: readonly DeployerResult[]): number =>
    some.filter(({ agreement }) => agreement !== 'agrees').length;
  // An error by design that goes unreported is a miss too, though a reported one earns nothing.
  const unreported = disagreeing(wanting('error by design'));
  return {
    edits: results.length,
    refused: refused.length + unreported,
    caught: refused.length - disagreeing(refused),
    bySome: wanting('warning').length,
    accepted: wanting('no error', 'warning').length,
    falseErrors: results.filter(({ agreement }) => agreement === 'false error').length,
  };
}

/** Those of one deployer, sort of edit and set of rules are shown once, the commonest first. */
function describeDisagreements(agreement: Agreement, results: readonly DeployerResult[], show: number): string[] {
  const matching = results.filter((result) => result.agreement === agreement);
  const groups = groupBy(matching, ({ trial, diagnostics }) => {
    const reason = trial.replies.map(({ refusal }) => refusal?.replace(/"(\\.|[^"\\])*"|\S*\d\S*/g, '').slice(-40));
    return [trial.deployer, trial.sort, reason, diagnostics.map(({ rule }) => rule)].join();
  });
  const shown = [...groups.values()].sort((left, right) => right.length - left.length).slice(0, show);
  const lines = shown.flatMap(({ 0: { trial, diagnostics }, length }) => [
    `  ${length}x #${trial.number} ${trial.deployer}, ${trial.isChange ? 'change' : 'new'}, ${trial.description}`,
    ...trial.replies.map(({ program, refusal }) => `      ${program}: ${refusal?.slice(-SHOWN_LENGTH) ?? 'accepts'}`),
    ...diagnostics
      .slice(0, 2)
      .map(({ severity, rule, message }) => `      ${severity} ${rule}: ${message.slice(0, SHOWN_LENGTH)}`),
  ]);
  return matching.length > 0 ? [`${agreement}: ${matching.length}`, ...lines, ''] : [];
}
