import type { RuleInfo } from '../../model/rule.ts';

export const unknownCluster: RuleInfo = {
  id: 'gate/unknown-cluster',
  severity: 'warning',
  summary: 'A name under `clusters` in the config file that no cluster has.',
  details: `Its release and feature gates count for nothing, so the cluster that was meant is judged by those of the run. It is a notice
where a Flux or Argo CD object was not followed, and is not reported where a flag or an input narrows the run.`,
};
