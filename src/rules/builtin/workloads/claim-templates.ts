import type { StatefulSet } from '../../../kube/generated/apps-v1.ts';
import type { PersistentVolumeClaim } from '../../../kube/generated/core-v1.ts';
import { dnsLabel } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkAnnotations, checkLabels } from '../../checks/labels.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkFormat, checkRequired } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkClaimSpec } from '../storage/claim-spec.ts';

export const CLAIM_TEMPLATES_CHECKED_SINCE = 34;

const NOUN = 'claim template name';

export const unusableClaimTemplate: Rule<StatefulSet> = defineRule<StatefulSet>({
  id: 'builtin/unusable-claim-template',
  severity: 'warning',
  summary: 'A claim template that the API server accepts in a StatefulSet, and from which no claim can be created.',
  details: `The StatefulSet applies, but its controller is refused the claim, so no Pod starts. The templates cannot be edited
afterwards. Before Kubernetes 1.34 the server checks nothing in \`volumeClaimTemplates\`. From then on it still passes over
their labels and annotations, and over two templates with one name, of which only the last is used.`,
  on: kind('apps/v1/StatefulSet'),
  check(statefulSet, context): void {
    const claims = statefulSet.at('spec').at('volumeClaimTemplates');
    if (context.minor < CLAIM_TEMPLATES_CHECKED_SINCE) checkClaimTemplates(claims, context);
    const metas = claims.items().map((claim) => claim.at('metadata'));
    for (const meta of metas) {
      checkLabels(meta.at('labels'), context);
      checkAnnotations(meta.at('annotations'), context);
    }
    const names = metas.map((meta) => meta.at('name'));
    checkUnique(names, context, NOUN);
  },
});

export function checkClaimTemplates(claims: Field<readonly PersistentVolumeClaim[]>, context: Context): void {
  for (const claim of claims.items()) {
    const name = claim.at('metadata').at('name');
    checkRequired(name, context, 'Set metadata.name to the name by which containers mount the volume.');
    checkFormat(name, dnsLabel, context, NOUN);
    checkClaimSpec(claim.at('spec'), context);
  }
}
