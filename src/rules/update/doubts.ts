import type { RuleInfo } from '../../model/rule.ts';

/** It has no `check`: it takes the place of another rule's error. */
export const mayBeRefused: RuleInfo = {
  id: 'update/may-be-refused',
  severity: 'warning',
  summary: 'A change that is refused only if the cluster holds the object as the base has it, which is in doubt.',
  details: `A chart that calls \`lookup\` may keep the stored value. An object
that is invalid in the base may never have been stored. One that moves between two targets may go to another cluster.
A plain Job that lies beside what Flux or Argo CD deploys, and that neither does, may be run only once.
A Job that they do deploy may have expired, if it has \`ttlSecondsAfterFinished\`.
In these cases this warning stands in for the error, and says why.`,
};
