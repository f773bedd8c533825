import { tmpdir } from 'node:os';
import { prepareFor } from '../admit/prepare.ts';
import { buildBundle } from '../bundle/bundle.ts';
import { withPolicies } from '../catalog/policies.ts';
import { withSchemas } from '../catalog/providers.ts';
import { Fetcher } from '../fetch/fetcher.ts';
import type { GuardedHost } from '../fetch/permission.ts';
import { type Judged, judge, mayReachLeftOut } from '../judge/judge.ts';
import { brokenByPlaceholders, withheldTargets } from '../judge/withhold.ts';
import type { Bundle, SecretChoice } from '../model/bundle.ts';
import type { Outcome } from '../model/outcome.ts';
import { type Part, type Project, reportedClusters } from '../model/project.ts';
import { nearest } from '../model/spelling.ts';
import { transientFault } from '../model/transient-fault.ts';
import { UsageError } from '../model/usage-error.ts';
import { count, quote } from '../model/wording.ts';
import { partForChange, partForShard, widened } from '../plan/part.ts';
import { makePlan, type Plan, type SharedRenders, type TargetSelection } from '../plan/plan.ts';
import { projectOf } from '../plan/project.ts';
import { RenderCache } from '../render/cache.ts';
import { withoutDecryptedText } from '../render/decrypted.ts';
import { newestIn } from '../render/helm/versions.ts';
import { Programs } from '../render/programs.ts';
import { SharedOutputs } from '../render/shared-outputs.ts';
import { findUncommitted } from '../render/uncommitted.ts';
import { isPolicy } from '../rules/policy/bindings.ts';
import { isPolicyRule, ruleOfPolicy } from '../rules/policy/index.ts';
import { CommitFiles } from '../trees/commit-files.ts';
import { headCommit } from '../trees/git.ts';
import type { Host } from '../trees/host.ts';
import { sha256 } from '../trees/paths.ts';
import { pathMatcher } from '../trees/patterns.ts';
import { withScratch } from '../trees/scratch.ts';
import type { FileTree } from '../trees/tree.ts';
import { diskTree } from '../trees/tree.ts';
import type { Levels } from '../verdict/levels.ts';
import { loadBase, openBase, planBase, type RunContext } from './base.ts';
import { besideBase } from './edits.ts';
import { CONFIG_FILES, readConfigFile } from './options/config-file.ts';
import { isNarrowedBy, type Options } from './options/options.ts';
import { didYouMean } from './options/setting.ts';
import { tuneV8For } from './tune-v8.ts';
import { withUnknownClusters } from './unknown-clusters.ts';

/** What a run's result is for. */
interface Purpose {
  /** Targets that a change cannot affect may be left out, and a bundle then lacks them. */
  readonly maySkipUnchanged?: boolean;
  /** Charts are searched for the Secrets that they make up. */
  readonly isForBundle?: boolean;
}

interface Run {
  readonly outcome: Outcome;
  /** Built on demand: a plain check needs none. */
  bundle(use?: { readonly isUploaded: boolean }): Bundle;
}

/** The whole gate, for the CLI and the Action alike. */
export function run(asked: Options, host: Host, purpose: Purpose = { isForBundle: true }): Promise<Run> {
  const { base: revision } = asked;
  return withProgressEnded(host, () => {
    if (revision === undefined) return runAgainst({ options: asked, host, tree: diskTree(host) }, purpose);
    host.showProgress?.('Reading the base');
    return withScratch(tmpdir(), async (scratch) =>
      runAgainst(await openBase(revision, asked, host, scratch), purpose),
    );
  });
}

/** No line of progress may stay behind, in the way of a report or an error. */
async function withProgressEnded<T>(host: Host, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } finally {
    host.showProgress?.('');
  }
}

async function runAgainst(context: RunContext, purpose: Purpose): Promise<Run> {
  const { options, host, tree, base } = context;
  const session = {
    ...sessionOn(host, tree, options, base?.snapshot.commit),
    ...purpose,
    isCompared: base !== undefined,
  };
  const basePlan = base && (await planBase(base, session));
  host.showProgress?.('Finding the targets');
  const plan = await makePlan(options, tree, session, basePlan);
  const part = await choosePart(context, purpose, plan, basePlan);

  let judged = await judgePart(context, part, plan, basePlan);
  // Some effects on a target that was left out, such as a changed CRD's, show only in the outcome.
  if (mayReachLeftOut(judged.project, judged.base, judged.outcome))
    judged = await judgePart(context, widened(part), plan, basePlan);
  if (judged.outage) throw transientFault(judged.outage.message);
  return {
    outcome: withoutDecryptedText(judged.outcome, judged.project, tree, host),
    bundle: (use) => bundleOf({ ...judged, options }, context, use?.isUploaded ?? false),
  };
}

/** The targets as a run with no base finds them, unjudged. */
export async function loadProject(selection: TargetSelection & Pick<Options, 'shard'>, host: Host): Promise<Project> {
  const tree = diskTree(host);
  return withProgressEnded(host, async () => {
    const plan = await makePlan(selection, tree, sessionOn(host, tree, selection));
    return projectOf(
      plan,
      selection.shard ? partForShard(selection.shard, plan, undefined) : widened(),
      selection.minor,
    );
  });
}

function sessionOn(host: GuardedHost, tree: FileTree, options: Partial<Options>, base?: string): SharedRenders {
  const { config } = options;
  const programs = new Programs(host);
  return {
    host,
    onSearched: tuneV8For,
    programs,
    fetcher: new Fetcher(host, tree.mounts, {
      ...options,
      newestIn: (range, versions) => newestIn(range, versions, programs),
    }),
    readings: new Map(),
    cache: new RenderCache(host),
    outputs: new SharedOutputs(),
    commits: new CommitFiles(tree, host, { base }),
    configFiles: config === undefined ? CONFIG_FILES : [config],
  };
}

async function choosePart({ options, base }: RunContext, purpose: Purpose, plan: Plan, basePlan?: Plan): Promise<Part> {
  if (options.shard) return partForShard(options.shard, plan, basePlan);
  // SARIF must hold every older finding.
  const wantsAll = options.scope === 'all' || options.format === 'sarif' || options.sarifPath !== undefined;
  return purpose.maySkipUnchanged && !wantsAll && basePlan && base?.hasSameConfig
    ? partForChange(plan, basePlan, options)
    : widened();
}

async function judgePart(context: RunContext, part: Part, plan: Plan, basePlan?: Plan): Promise<Judged> {
  const { options, floor, host, tree, base, missing } = context;
  const baseProject = base && basePlan && (await loadBase(base, basePlan, part, host));
  const rendered = await projectOf(plan, part, options.minor);
  host.showProgress?.('Finding schemas');
  const typed = await withSchemas(rendered, options, tree, host);
  const policed = withPolicies(typed, options, tree);
  checkPolicyNames(options, policed);
  const own = withUnknownClusters(policed, options, tree, host);
  const { project, against } =
    base && baseProject ? besideBase(own, baseProject, base, context) : { project: own, against: missing };
  host.showProgress?.(`Checking ${count(project.targets.length, 'target')}`);
  for (const one of baseProject ? [project, baseProject] : [project]) await prepareFor(one);
  return judge(project, { ...options, levels: [options, ...(floor ? [floor] : [])].map(levelsOf) }, against);
}

function levelsOf({ rules, overrides }: Options): Levels {
  return {
    rules,
    overrides: overrides.map(({ paths, ...rest }) => ({ ...rest, matchesFile: paths && pathMatcher(paths) })),
  };
}

function bundleOf(
  { options, project, outcome, decoded, findings }: Judged & { options: Options },
  { host, tree }: RunContext,
  isUploaded: boolean,
): Bundle {
  const secrets = isUploaded ? choiceForUpload(options) : options.bundleSecrets;
  const isHeldToCommit = secrets === 'committed' || (secrets === 'omit' && isUploaded);
  return buildBundle(decoded, project, {
    ordering: options,
    secrets,
    uncommitted: isHeldToCommit
      ? findUncommitted(project, readConfigFile(options.config, host, tree)?.file, tree, host)
      : undefined,
    broken: brokenByPlaceholders(findings),
    kubernetesVersion: outcome.kubernetesVersion,
    commit: headCommit(host),
    clusters: reportedClusters(project),
    withheld: withheldTargets(project, outcome),
    sha256,
  });
}

/** Only the workflow's own input can publish what the commit does not hold. */
function choiceForUpload({ bundleSecrets, given }: Options): SecretChoice {
  return bundleSecrets === 'include' && given['bundle-secrets'] === undefined ? 'committed' : bundleSecrets;
}

/** A name in the config file is known to be wrong only when everything that the file speaks of was read. */
function checkPolicyNames(options: Options, project: Project): void {
  const { rules, overrides, shard, trust } = options;
  const named = [rules, ...overrides.map((override) => override.rules)].flatMap(Object.keys).filter(isPolicyRule);
  const isNarrowed = isNarrowedBy(options, 'paths', 'exclude', 'policies');
  const isWhole =
    !isNarrowed && !shard && trust !== 'base' && project.findings.length === 0 && project.unchecked.length === 0;
  if (named.length === 0 || !isWhole || project.part.leftOut.size > 0) return;
  const resources = [...project.targets.flatMap((target) => target.resources), ...(project.policies?.resources ?? [])];
  const known = resources.filter(isPolicy).map(({ id }) => ruleOfPolicy(id.name));
  const unknown = named.find((rule) => !known.includes(rule));
  if (unknown === undefined) return;
  const hint = didYouMean(nearest(unknown, known)) ?? 'no policy has that name';
  throw new UsageError(`the config file names the unknown rule ${quote(unknown)}; ${hint}`);
}
