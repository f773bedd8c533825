import { readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { parseMinor, VERIFIED_MINOR } from '../src/kube/versions.ts';
import { RELEASES } from './cluster/releases.ts';
import { compare } from './conformance/compare.ts';
import { prepareGate } from './conformance/custom-kinds.ts';
import { resourceOf } from './conformance/files.ts';
import { describeResults, hasPassed } from './conformance/results.ts';
import { type Round, runRound } from './conformance/round.ts';
import { runUpdateRound } from './conformance/update-round.ts';

const HELP = `Compares the gate with a real API server on edited copies of valid objects.

  npm run conformance -- [options]

  --updates        apply each edit over the stored object, instead of creating it
  --seed N         the same seed gives the same edits (default: a fresh one)
  --count N        how many edited objects (default 2000)
  --edits N        edits to each (default 1)
  --release 1.NN   the server's release (default: the newest)
  --only REGEX     edit only objects whose "FILE KIND" matches
  --show N         disagreements to print of each sort (default 25)
  --save FILE      keep the server's answers
  --replay FILE    judge saved answers again, with no server

Fails on any false error, or if the gate catches less than 99% of what the server refuses.`;

const { values } = parseArgs({
  options: {
    updates: { type: 'boolean' },
    seed: { type: 'string', default: String(Date.now() % 1_000_000) },
    count: { type: 'string', default: '2000' },
    edits: { type: 'string', default: '1' },
    release: { type: 'string', default: `1.${VERIFIED_MINOR}` },
    only: { type: 'string', default: '' },
    show: { type: 'string', default: '25' },
    save: { type: 'string' },
    replay: { type: 'string' },
    help: { type: 'boolean' },
  },
});

async function obtainRound(): Promise<Round> {
  if (values.replay) return JSON.parse(await readFile(values.replay, 'utf8'));
  const minor = parseMinor(values.release);
  const release = RELEASES.find((known) => parseMinor(known) === minor);
  if (!minor || !release) throw new Error(`--release must be one of ${RELEASES.join(', ')}`);
  const { seed, count, edits, only, updates } = values;
  const plan = { release, minor, seed: Number(seed), count: Number(count), edits: Number(edits), only, updates };
  return updates ? runUpdateRound(plan) : runRound(plan);
}

if (values.help) {
  console.log(HELP);
} else {
  const round = await obtainRound();
  if (values.save) await writeFile(values.save, JSON.stringify(round));
  await prepareGate(round.trials.map(({ object }) => resourceOf(object)));
  const results = round.trials.map((trial) => compare(trial, round.plan.minor));
  console.log(describeResults(round.plan, results, Number(values.show)));
  process.exitCode = hasPassed(results) ? 0 : 1;
}
