import type { Diagnostic, Outcome } from '../model/outcome.ts';
import type { Checkout } from './checkout.ts';
import { type Difference, differenceByGit } from './difference.ts';
import { oldLine } from './patch.ts';
import type { Surroundings } from './surroundings.ts';

/** Lower is more likely the change's own doing. */
export type Distance = (diagnostic: Diagnostic) => number;

const ON_CHANGED_LINE = 0;
const IN_CHANGED_FILE = 1;
const ELSEWHERE = 2;

export function distanceFromChange({ change }: Outcome, { checkouts, storeOf }: Surroundings): Distance {
  const base = change?.commit;
  const differences = new Map<Checkout, Difference | undefined>();
  return ({ rule, location }) => {
    if (rule.startsWith('update/')) return ON_CHANGED_LINE;
    const found = checkouts.find(location.file);
    const judged = found?.checkout.commit?.sha;
    if (!base || !judged) return ELSEWHERE;
    const { checkout, path } = found;
    if (!differences.has(checkout)) differences.set(checkout, differenceByGit(base, judged, storeOf(checkout)));
    const differing = differences.get(checkout)?.get(path);
    if (!differing) return ELSEWHERE;
    const patch = differing.oldPath === undefined ? undefined : differing.patch();
    return patch && oldLine(patch, location.line).isSame ? IN_CHANGED_FILE : ON_CHANGED_LINE;
  };
}
