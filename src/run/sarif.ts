import { version } from '../../package.json';
import type { RepositoryPath } from '../format/annotation.ts';
import { formatSarif } from '../format/sarif.ts';
import { sha256 } from '../load/digest.ts';
import type { Outcome } from '../model/outcome.ts';
import { ruleInfo } from '../rules/index.ts';

export function sarifReport(outcome: Outcome, repositoryPath: RepositoryPath): string {
  return formatSarif(outcome, { version, repositoryPath, ruleInfo, sha256 });
}
