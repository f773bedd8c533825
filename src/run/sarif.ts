import { createHash } from 'node:crypto';
import { version } from '../../package.json';
import type { RepositoryPath } from '../format/annotation.ts';
import { formatSarif } from '../format/sarif.ts';
import type { Outcome } from '../model/outcome.ts';
import { ruleInfo } from '../rules/index.ts';

export function sarifReport(outcome: Outcome, repositoryPath: RepositoryPath): string {
  const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');
  return formatSarif(outcome, { version, repositoryPath, ruleInfo, sha256 });
}
