import { sha256 } from '../load/digest.ts';
import { quote } from '../model/wording.ts';
import type { GivenOptions } from '../run/options.ts';

/** Those that say what is checked. Others, such as `base` and `artifact-name`, may differ on each run. */
const TELLING_INPUTS = ['working-directory', 'paths', 'exclude', 'config', 'kubernetes-version', 'shard'];

/** The same on each run of a step. Only their inputs tell the legs of a matrix apart. */
export function stepKey(given: GivenOptions): string {
  const { GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION } = process.env;
  const identity = JSON.stringify([GITHUB_WORKFLOW, GITHUB_JOB, GITHUB_ACTION, tellingInputs(given)]);
  return sha256(identity).slice(0, 8);
}

/** `the job "check" (shard: 2/4)`. */
export function describeStep(given: GivenOptions, job: string | undefined): string {
  const inputs = tellingInputs(given).map(([name, value]) => `${name}: ${value}`);
  return `${job ? `the job ${quote(job)}` : 'a job'}${inputs.length > 0 ? ` (${inputs.join('; ')})` : ''}`;
}

function tellingInputs(given: GivenOptions): [string, unknown][] {
  return Object.entries(given)
    .filter(([name]) => TELLING_INPUTS.includes(name))
    .sort();
}
