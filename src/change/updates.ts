import { withExemptions } from '../admit/exemptions.ts';
import { withLocatableRelated } from '../admit/remedies.ts';
import { failedOnObject } from '../admit/report.ts';
import { inSourceTerms } from '../admit/substituted.ts';
import { checkUpdate } from '../admit/update.ts';
import type { Base, Pair } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import { Catalog } from '../schema/custom/catalog.ts';
import type { Coverage } from './coverage.ts';
import type { Pairing } from './pair.ts';
import { checkRemovals } from './removals.ts';

/** What stands in the way of taking a cluster from `base` to `head`, whose targets have these changes. */
export function checkChanges(pairing: Pairing, minor: number, base: Base, coverage: Coverage): Finding[] {
  const head = coverage.project;
  const catalog = new Catalog(head);
  const findings = pairing.changes.flatMap(({ neighbours: { target }, changed, moved }) => {
    const lookUp = catalog.within(target);
    const check = (pair: Pair): Finding[] => checkUpdate(pair, minor, lookUp(pair.next.resource.id));
    return [...changed, ...moved]
      .flatMap((pair) => {
        try {
          return withExemptions(pair, target, minor, check);
        } catch (error) {
          return failedOnObject(error, pair.next.resource);
        }
      })
      .map((finding) => ({ ...finding, target: target.name }));
  });
  return [
    ...withLocatableRelated(inSourceTerms(findings, head.targets), head),
    ...checkRemovals(pairing, base.project, coverage),
  ];
}
