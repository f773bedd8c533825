import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { onServer } from '../src/kube/server.ts';
import { parseMinor, VERIFIED_MINOR } from '../src/kube/versions.ts';
import { RELEASES } from './cluster/releases.ts';
import { clusterAgrees } from './conformance/cluster/agreement.ts';
import { describeClusterResults, judgeProjects } from './conformance/cluster/results.ts';
import { runClusterRound } from './conformance/cluster/round.ts';
import { compare } from './conformance/compare.ts';
import { prepareGate } from './conformance/custom-kinds.ts';
import { deployersAgree, describeDeployerResults, judgeTrials } from './conformance/deployers/results.ts';
import { runDeployerRound } from './conformance/deployers/round.ts';
import { resourceOf } from './conformance/files.ts';
import { gatesFrom } from './conformance/gates.ts';
import { comparePolicies } from './conformance/policy-results.ts';
import { runPolicyRound } from './conformance/policy-round.ts';
import { comparePrometheus } from './conformance/prometheus/results.ts';
import { runPrometheusRound } from './conformance/prometheus/round.ts';
import { writeRefused } from './conformance/refused.ts';
import { describeResults, hasPassed } from './conformance/results.ts';
import { type Plan, runRound } from './conformance/round.ts';
import { runUpdateRound } from './conformance/update-round.ts';

const HELP = `Compares the gate with a real API server on edited copies of valid objects.

  npm run conformance -- [options]

  --updates        apply each edit over the stored object, instead of creating it
  --policies       install the starter policies and others, and compare what they say of valid objects
  --deployers      edit small repositories, and compare the whole gate with kubectl, Helm and Flux
  --cluster        install small namespaces on a control plane, and compare the whole gate with what is refused
  --prometheus     edit alerts, recording rules and relabelings, and compare with what a real Prometheus loads
  --from DIR       with --prometheus, edit the objects in this folder instead of the specimens
  --seed N         the same seed gives the same edits (default: a fresh one)
  --count N        how many edited objects (default 2000)
  --edits N        edits to each (default 1)
  --release 1.NN   the server's release (default: the newest)
  --gates GATES    feature gates for the server and the gate: NAME=true,... or 1.NN for those that are on by then;
                   not with --deployers or --cluster
  --only REGEX     edit only objects whose "FILE KIND" matches; with --deployers, "#NUMBER DEPLOYER EDIT";
                   with --cluster, "#NUMBER FAULT"
  --show N         disagreements to print of each sort (default 25)
  --save FILE      keep the server's answers
  --replay FILE    judge saved answers again, with no server
  --scripts        with --cluster and --replay, start a server after all, to run each green project's apply.sh
  --refused DIR    write each edited object of a built-in kind that the server refused, to try other tools on
  --keep DIR       with --deployers or --cluster, leave each repository there

Fails on any false error, or if the gate catches less than 99% of what the server refuses.
With --policies, fails on any disagreement. With --cluster, also fails if a green project's apply.sh does.`;

const { values } = parseArgs({
  options: {
    updates: { type: 'boolean' },
    policies: { type: 'boolean' },
    deployers: { type: 'boolean' },
    cluster: { type: 'boolean' },
    prometheus: { type: 'boolean' },
    from: { type: 'string' },
    scripts: { type: 'boolean' },
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
    count: { type: 'string', default: '2000' },
    edits: { type: 'string', default: '1' },
    release: { type: 'string', default: `1.${VERIFIED_MINOR}` },
    gates: { type: 'string', default: '' },
    only: { type: 'string', default: '' },
    show: { type: 'string', default: '25' },
    save: { type: 'string' },
    replay: { type: 'string' },
    refused: { type: 'string' },
    keep: { type: 'string' },
    help: { type: 'boolean' },
  },
});

function planOf(): Plan {
  const minor = parseMinor(values.release);
  const release = RELEASES.find((known) => parseMinor(known) === minor);
  if (!minor || !release) throw new Error(`--release must be one of ${RELEASES.join(', ')}`);
  const { seed, count, edits, only, updates } = values;
  const featureGates = gatesFrom(values.gates, minor);
  return {
    release,
    minor,
    featureGates,
    seed: Number(seed),
    count: Number(count),
    edits: Number(edits),
    only,
    updates,
  };
}

async function obtain<T>(ask: (plan: Plan) => Promise<T>): Promise<T> {
  const answers = values.replay ? deserialize(await readFile(values.replay)) : await ask(planOf());
  // Not as JSON, which cannot hold a `bigint`.
  if (values.save) await writeFile(values.save, serialize(answers));
  return answers;
}

if (values.help) {
  console.log(HELP);
} else if (values.policies) {
  const round = await obtain(async (plan) => ({ plan, trials: await runPolicyRound(plan) }));
  const comparison = await comparePolicies(round.plan, round.trials, Number(values.show));
  console.log(comparison.text);
  process.exitCode = comparison.hasPassed ? 0 : 1;
} else if (values.prometheus) {
  const round = await obtain((plan) => runPrometheusRound(plan, values.from));
  const comparison = await comparePrometheus(round, Number(values.show));
  console.log(comparison.text);
  process.exitCode = comparison.hasPassed ? 0 : 1;
} else if (values.deployers) {
  const round = await obtain(runDeployerRound);
  const results = await judgeTrials(round, values.only, values.keep && resolve(values.keep));
  console.log(describeDeployerResults(round, results, Number(values.show)));
  process.exitCode = deployersAgree(results) && round.failures.length === 0 ? 0 : 1;
} else if (values.cluster) {
  const round = await obtain(runClusterRound);
  const runsScripts = values.scripts || !values.replay;
  const results = await judgeProjects(round, {
    only: values.only,
    keep: values.keep && resolve(values.keep),
    runsScripts,
  });
  console.log(describeClusterResults(round, results, Number(values.show)));
  process.exitCode = clusterAgrees(results) && round.undecided.length === 0 ? 0 : 1;
} else {
  const round = await obtain(values.updates ? runUpdateRound : runRound);
  if (values.refused) await writeRefused(round.trials, values.refused);
  await prepareGate(round.trials.map(({ object }) => resourceOf(object)));
  const results = onServer(round.plan, () => round.trials.map((trial) => compare(trial, round.plan.minor)));
  console.log(describeResults(round.plan, results, Number(values.show)));
  process.exitCode = hasPassed(results) ? 0 : 1;
}
