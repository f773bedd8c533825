import { annotationField, annotationOf } from '../../kube/annotations.ts';
import { withHooksReadBy } from '../../kube/deploy-marks.ts';
import { HOOK_WEIGHT, SYNC_WAVE } from '../../kube/hooks.ts';
import { parseInt64 } from '../../kube/integer.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { quote } from '../../model/wording.ts';

const NOUNS = [
  [SYNC_WAVE, 'sync wave'],
  [HOOK_WEIGHT, 'hook weight'],
] as const;

export const invalidWave: TargetRule = {
  id: 'order/invalid-wave',
  severity: 'warning',
  summary: 'A sync wave or a hook weight that is not a whole number.',
  details: `Argo CD ignores a \`${SYNC_WAVE}\` that it cannot read, and Helm such a \`${HOOK_WEIGHT}\`. The bundle counts it as 0.`,
  check({ annotated, target }, { report }): void {
    for (const { resource, isSet } of annotated) {
      const read = withHooksReadBy(target.deployers, resource);
      for (const [key, noun] of NOUNS) {
        const text = isSet ? annotationOf(read, key) : undefined;
        if (text === undefined || parseInt64(text) !== undefined) continue;
        const message = `the ${noun} ${quote(text)} is not a whole number, so it counts as 0`;
        report.invalid(annotationField(resource, key), message, 'Write a whole number in quotes, such as "-1" or "5".');
      }
    }
  },
};
