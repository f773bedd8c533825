import { Random } from '../random.ts';
import type { Plan } from '../round.ts';
import { edited } from './edits.ts';
import { withPrometheus } from './server.ts';
import { configurationOf, type Part, partsIn } from './specimens.ts';

const SPECIMENS = '__tests__/conformance-prometheus';

export interface PrometheusTrial {
  readonly part: Part;
  /** None for a part as it was found. */
  readonly edits: readonly string[];
  /** Why the server did not load it. */
  readonly refusal: string | undefined;
}

export interface PrometheusRound {
  readonly seed: number;
  readonly trials: readonly PrometheusTrial[];
}

/** Asks the server about every rule and endpoint in a folder, and then about edits of those that it loads. */
export function runPrometheusRound(plan: Plan, directory: string = SPECIMENS): Promise<PrometheusRound> {
  const random = new Random(plan.seed);
  return withPrometheus(async (load) => {
    const trials: PrometheusTrial[] = [];
    const ask = async (part: Part, edits: readonly string[]): Promise<void> => {
      trials.push({ part, edits, refusal: await load(configurationOf(part)) });
    };
    for (const part of partsIn(directory)) await ask(part, []);
    const valid = trials.flatMap(({ part, refusal }) => (refusal === undefined ? part : []));
    for (let index = 0; index < plan.count; index++) {
      let part = random.pick(valid);
      if (!part) throw new Error(`${directory} has no rule or monitor that Prometheus loads`);
      const edits: string[] = [];
      while (edits.length < plan.edits) {
        const next = edited(part, random);
        edits.push(next.edit);
        part = next.part;
      }
      await ask(part, edits);
    }
    return { seed: plan.seed, trials };
  });
}
