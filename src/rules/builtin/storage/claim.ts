import type { PersistentVolumeClaim } from '../../../kube/generated/core-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { checkClaimSpec } from './claim-spec.ts';

export const invalidVolumeClaim: Rule<PersistentVolumeClaim> = defineRule<PersistentVolumeClaim>({
  id: 'builtin/invalid-volume-claim',
  severity: 'error',
  summary: 'A PersistentVolumeClaim that the API server would refuse.',
  details: `A claim needs access modes and a request for more than zero \`storage\`. \`ReadWriteOncePod\` stands alone. Where both
\`dataSource\` and \`dataSourceRef\` are set, they must name the same object. Whether the class, the volume or the data source exists
is not checked.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidatePersistentVolumeClaim',
  on: kind('v1/PersistentVolumeClaim'),
  check(claim, context): void {
    checkClaimSpec(claim.at('spec'), context);
  },
});
