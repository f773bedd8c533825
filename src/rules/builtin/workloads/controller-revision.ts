import type { ControllerRevision } from '../../../kube/generated/apps-v1.ts';
import { isJsonObject } from '../../../model/json.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { kind } from '../../selectors.ts';

const DATA_IS_A_MAP_SINCE = 31;

export const invalidControllerRevision: Rule<ControllerRevision> = defineRule<ControllerRevision>({
  id: 'builtin/invalid-controller-revision',
  severity: 'error',
  summary: 'A ControllerRevision that the API server would refuse.',
  details: 'It needs `data`, which from Kubernetes 1.31 must be a map, and its `revision` cannot be negative.',
  upstream: 'kubernetes: pkg/apis/apps/validation, ValidateControllerRevisionCreate',
  on: kind('apps/v1/ControllerRevision'),
  check(revision, context): void {
    checkAtLeast(revision.at('revision'), 0, context);
    const data = revision.at('data');
    const help = 'Set data to the state that this revision records, as a map.';
    if (!data.isSet) {
      context.report.required(data, 'data is required', help);
    } else if (context.minor >= DATA_IS_A_MAP_SINCE && !isJsonObject(data.value)) {
      context.report.invalid(data, 'data is not a map', help);
    }
  },
});
