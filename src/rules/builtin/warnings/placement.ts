import type { NodeSelectorTerm, PodAffinityTerm, PodSpec, PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { parseInt64 } from '../../../kube/integer.ts';
import { meetsRequirement, selects } from '../../../kube/label-selector.ts';
import { OS_LABEL } from '../../../kube/node-labels.ts';
import { groupBy } from '../../../model/collections.ts';
import type { Field } from '../../../model/field.ts';
import { isSameJson } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { podTemplates } from '../../selectors.ts';
import { requiredNodeTerms, requiredPodTerms } from './affinity-terms.ts';

/** What one field asks of one label. A node's name counts as a label that no other can be called. */
interface Demand {
  readonly field: Field<unknown>;
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

interface Obstacle {
  readonly field: Field<unknown>;
  readonly fault: string;
  readonly other?: Field<unknown>;
}

const NODE_NAME = "the node's name";
const PLACING_FIELDS = new Set<unknown>(['nodeName', 'nodeSelector', 'nodeAffinity', 'os']);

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
  const equal = (field: Field<string>, key: string): Demand[] =>
    field.value === undefined ? [] : [{ field, key, operator: 'In', values: [field.value] }];
  const always = [
    ...equal(spec.at('os').at('name'), OS_LABEL),
    ...(spec.value?.nodeName ? equal(spec.at('nodeName'), NODE_NAME) : []),
    ...spec
      .at('nodeSelector')
      .entries()
      .flatMap((entry) => equal(entry, entry.key)),
  ];
  const terms = requiredNodeTerms(spec);
  const outright = contradictionIn(always);
  const obstacles = outright ? [outright] : terms.map((term) => obstacleIn(term, always));
  const [first] = obstacles;
  if (!first || obstacles.includes(undefined)) return;
  if (hasUnknownIn(spec)) return;
  report.invalid(
    first.field,
    `no node can take this Pod: ${first.fault}${obstacles.length > 1 ? ', and no other term can match either' : ''}`,
    first.other
      ? 'Change or remove one of the two. To offer alternatives, list them in one "values", or give each a term of its own.'
      : 'Correct the term, or remove the required node affinity.',
    first.other && { field: first.other, message: 'the other demand' },
  );
}

/** An unknown value in any term may let that term match. */
function hasUnknownIn({ resource }: Field<PodSpec>): boolean {
  return resource.unknowns?.some(({ path }) => path.some((step) => PLACING_FIELDS.has(step))) ?? false;
}

function obstacleIn(term: Field<NodeSelectorTerm>, always: readonly Demand[]): Obstacle | undefined {
  const demands = [
    ...term.at('matchExpressions').items().map(demandOf),
    ...term
      .at('matchFields')
      .items()
      .map((field) => ({ ...demandOf(field), key: NODE_NAME })),
  ];
  if (demands.length === 0) return { field: term, fault: 'an empty term matches no node' };
  const odd = demands.find(
    (demand) => isComparison(demand) && demand.values.length === 1 && Number.isNaN(boundOf(demand)),
  );
  if (odd) return { field: odd.field, fault: `${odd.operator} needs an integer, and has ${quote(odd.values.join())}` };
  return contradictionIn([...always, ...demands]);
}

function demandOf(field: Field<Partial<Omit<Demand, 'field'>>>): Demand {
  const { key = '', operator = '', values = [] } = field.value ?? {};
  return { field, key, operator, values };
}

/** The first demand that cannot hold together with the earlier ones on its label. */
function contradictionIn(all: readonly Demand[]): Obstacle | undefined {
  for (const demands of groupBy(all.filter(isWellFormed), ({ key }) => key).values()) {
    if (canHold(demands)) continue;
    const index = demands.findIndex((_, last) => !canHold(demands.slice(0, last + 1)));
    const [last, earlier] = [demands[index], demands.slice(0, index)];
    const rival = last && earlier.find((one) => !canHold([one, last]));
    const rivals = rival ? [rival] : earlier;
    if (!last || !rivals[0]) continue;
    const subject = last.key === NODE_NAME ? NODE_NAME : `the label ${quote(last.key)}`;
    const fault = `${subject} must ${[...rivals, last].map(wordingOf).join(', and must also ')}`;
    return { field: last.field, fault, other: rivals[0].field };
  }
  return undefined;
}

/** The server refuses the others. */
function isWellFormed({ operator, values }: Demand): boolean {
  if (operator === 'Gt' || operator === 'Lt') return values.length === 1;
  return (values.length > 0 ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist']).includes(operator);
}

/** Whether some value of one label, or its absence, meets all of these. */
function canHold(demands: readonly Demand[]): boolean {
  if (demands.length < 2 || demands.every((demand) => meetsRequirement(demand, {}))) return true;
  if (demands.some(({ operator }) => operator === 'DoesNotExist')) return false;
  const bounds = (operator: string): number[] => demands.filter((one) => one.operator === operator).map(boundOf);
  const listed = demands.find(({ operator }) => operator === 'In')?.values;
  if (!listed) return Math.min(...bounds('Lt')) - Math.max(...bounds('Gt')) > 1;
  return listed.some((value) => demands.every((demand) => isMetBy(demand, value)));
}

function isMetBy(demand: Demand, value: string): boolean {
  if (!isComparison(demand)) return meetsRequirement(demand, { [demand.key]: value });
  const number = parseInt64(value) ?? Number.NaN;
  return demand.operator === 'Gt' ? number > boundOf(demand) : number < boundOf(demand);
}

function isComparison({ operator }: Demand): boolean {
  return operator === 'Gt' || operator === 'Lt';
}

function boundOf({ values: [value = ''] }: Demand): number {
  return parseInt64(value) ?? Number.NaN;
}

function wordingOf({ operator, values }: Demand): string {
  if (operator === 'Exists') return 'exist';
  if (operator === 'DoesNotExist') return 'not exist';
  if (operator === 'Gt' || operator === 'Lt') return `be ${operator === 'Gt' ? 'above' : 'below'} ${values.join()}`;
  return `${operator === 'In' ? 'be' : 'not be'} ${values.map(quote).join(' or ')}`;
}

function checkPodAffinity(term: Field<PodAffinityTerm>, template: Field<PodTemplateSpec>, { report }: Context): void {
  const selector = term.at('labelSelector');
  if (!selector.value) return;
  const labels = selector.at('matchLabels').entries();
  const contradiction = contradictionIn([
    ...labels.map((field) => ({ field, key: field.key, operator: 'In', values: [field.value ?? ''] })),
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
