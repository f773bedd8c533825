import type { RuleInfo } from '../../model/rule.ts';

export const missingVersion: RuleInfo = {
  id: 'render/missing-version',
  severity: 'error',
  summary: 'A chart, version, tag or commit that its source does not have.',
  details:
    'The source answered, and has nothing of that name, or nothing that a deployer could use. The cluster accepts the object, and the controller then fails to deploy it.',
};

export const notFetched: RuleInfo = {
  id: 'render/not-fetched',
  severity: 'warning',
  summary: 'A chart, artifact, repository or file that the gate could not download.',
  details:
    'What it gives is counted as not checked. The runner may have no network or no credentials for it, or `offline` is set and the cache does not hold it.',
};
