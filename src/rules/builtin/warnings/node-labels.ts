import type { NodeSelectorTerm, PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { STABLE_NODE_LABELS } from '../../../kube/node-labels.ts';
import type { Field } from '../../../model/field.ts';
import { replacing } from '../../../model/finding.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { podAffinityTerms, preferredNodeTerms, requiredNodeTerms } from '../../checks/affinity-terms.ts';
import { named } from '../../checks/describe.ts';
import type { StringMap } from '../../checks/labels.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

/** Each deprecated label, with its successor if it has one. */
const SUCCESSORS: ReadonlyMap<string, string | undefined> = new Map([
  ...STABLE_NODE_LABELS,
  ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane'],
  ['app.kubernetes.io/created-by', undefined],
]);

export const deprecatedNodeLabel: Rule = defineRule({
  id: 'builtin/deprecated-node-label',
  severity: 'warning',
  summary: 'Nodes are chosen by a deprecated label, such as `beta.kubernetes.io/os`.',
  details: `Nodes may stop carrying such a label, and then nothing matches. The rule reads the node selector, affinities and
spread constraints of Pods, and the topologies of volumes, storage classes and runtime classes.`,
  upstream: 'kubernetes: pkg/api/node, GetNodeLabelDeprecatedMessage',
  ...combine(
    part(podTemplates(), checkPod),
    part(kind('v1/PersistentVolume'), (volume, context) =>
      checkTerms(volume.at('spec').at('nodeAffinity').at('required').at('nodeSelectorTerms').items(), context),
    ),
    part(kind('node.k8s.io/v1/RuntimeClass'), (runtime, context) =>
      checkKeys(runtime.at('scheduling').at('nodeSelector'), context),
    ),
    part(kind('storage.k8s.io/v1/StorageClass'), (storage, context) => {
      for (const term of storage.at('allowedTopologies').items())
        checkExpressions(term.at('matchLabelExpressions'), context);
    }),
    part(kind('storage.k8s.io/v1/CSIStorageCapacity'), (capacity, context) => {
      checkKeys(capacity.at('nodeTopology').at('matchLabels'), context);
      checkExpressions(capacity.at('nodeTopology').at('matchExpressions'), context);
    }),
  ),
});

function checkPod(template: Field<PodTemplateSpec>, context: Context): void {
  const spec = template.at('spec');
  checkKeys(spec.at('nodeSelector'), context);
  if (!spec.value?.affinity && !spec.value?.topologySpreadConstraints) return;
  checkTerms([...requiredNodeTerms(spec), ...preferredNodeTerms(spec)], context);
  for (const term of podAffinityTerms(spec)) checkLabel(term.at('topologyKey'), context);
  const spread = spec
    .at('topologySpreadConstraints')
    .items()
    .map((constraint) => constraint.at('topologyKey'));
  const taken = new Set(spread.map(({ value }) => value));
  for (const key of spread) checkLabel(key, context, taken);
}

function checkTerms(terms: readonly Field<NodeSelectorTerm>[], context: Context): void {
  for (const term of terms) checkExpressions(term.at('matchExpressions'), context);
}

function checkExpressions(expressions: Field<readonly { readonly key?: string }[]>, context: Context): void {
  for (const expression of expressions.items()) checkLabel(expression.at('key'), context);
}

function checkKeys(labels: Field<StringMap>, context: Context): void {
  for (const entry of labels.entries()) checkLabel(entry.asKey(), context);
}

/** `taken` has the labels that may not be named a second time. */
function checkLabel(label: Field<string>, { report }: Context, taken?: ReadonlySet<string | undefined>): void {
  const name = label.value ?? '';
  if (!SUCCESSORS.has(name)) return;
  const successor = SUCCESSORS.get(name);
  const help = successor ? `Use "${successor}".` : 'Choose the nodes by another label.';
  const remedy = taken?.has(successor) ? undefined : replacing(name, STABLE_NODE_LABELS.get(name));
  report.unsupported(label, `${named(label, 'the node label')} is deprecated`, help, undefined, remedy);
}
