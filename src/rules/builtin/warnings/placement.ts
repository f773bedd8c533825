import type { PodAffinityTerm, PodSpec, PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { selects } from '../../../kube/label-selector.ts';
import type { Field } from '../../../model/field.ts';
import { isSameJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { requiredPodTerms } from '../../checks/affinity-terms.ts';
import { contradictionIn, demandOf, demandsOfLabels, obstacleToNodes } from '../../checks/label-demands.ts';
import { podTemplates } from '../../selectors.ts';

export const unschedulablePod: Rule<PodTemplateSpec> = defineRule({
  id: 'builtin/unschedulable-pod',
  severity: 'warning',
  summary: 'A Pod whose demands on its node contradict each other.',
  details: `Whatever nodes the cluster has, none can take the Pod:

- \`nodeSelector\`, \`nodeName\`, \`os.name\` and the required node affinity must all hold, and so must all the requirements of one term.
  Terms are alternatives, so the Pod is reported only if no term can match. An empty term matches no node, and neither does one
  that compares with \`Gt\` or \`Lt\` to something other than an integer.
- A required affinity to Pods has a selector that no Pod can match, or is also a required anti-affinity.`,
  upstream: 'kubernetes: k8s.io/component-helpers/scheduling/corev1/nodeaffinity; pkg/kubelet/lifecycle',
  on: podTemplates(),
  check(template, context): void {
    const spec = template.at('spec');
    if (!spec.value?.affinity && !spec.value?.os) return;
    checkNodeDemands(spec, context);
    for (const term of requiredPodTerms(spec, 'podAffinity')) checkPodAffinity(term, template, context);
  },
});

function checkNodeDemands(spec: Field<PodSpec>, { report }: Context): void {
  const first = obstacleToNodes(spec);
  if (!first) return;
  report.invalid(
    first.field,
    `no node can take this Pod: ${first.fault}`,
    first.other
      ? 'Change or remove one of the two. To offer alternatives, list them in one "values", or give each a term of its own.'
      : 'Correct the term, or remove the required node affinity.',
    first.other && { field: first.other, message: 'the other demand' },
  );
}

function checkPodAffinity(term: Field<PodAffinityTerm>, template: Field<PodTemplateSpec>, { report }: Context): void {
  const selector = term.at('labelSelector');
  if (!selector.value) return;
  const contradiction = contradictionIn([
    ...demandsOfLabels(selector.at('matchLabels')),
    ...selector.at('matchExpressions').items().map(demandOf),
  ]);
  if (contradiction?.other) {
    const message = `no node can take this Pod: it must be near a Pod on which ${contradiction.fault}`;
    const related = { field: contradiction.other, message: 'the other demand' };
    report.invalid(contradiction.field, message, 'Change or remove one of the two.', related);
    return;
  }
  const opposite = requiredPodTerms(template.at('spec'), 'podAntiAffinity').find(({ value }) =>
    isSameJson(value, term.value),
  );
  if (!opposite) return;
  // The first Pod of a group that seeks its own kind is placed anywhere.
  const seeksItself = selects(selector.value, template.value?.metadata?.labels ?? {});
  report.invalid(
    opposite,
    `${seeksItself ? 'only one such Pod can ever be placed' : 'no node can take this Pod'}: it must both be near these Pods and away from them`,
    'Remove one of the two terms, or give them different topology keys.',
    { field: term, message: 'the affinity' },
  );
}
