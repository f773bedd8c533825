import { NODE_POOLS, type NodePool } from '../../kube/ecosystems/openyurt/kinds.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { checkAnnotations, checkLabels } from '../checks/labels.ts';
import { checkEnum } from '../checks/strings.ts';
import { checkTaints } from '../checks/taints.ts';
import { kind } from '../selectors.ts';

export const invalidNodePool: Rule<NodePool> = defineRule<NodePool>({
  id: 'openyurt/invalid-node-pool',
  severity: 'error',
  summary: 'A NodePool that OpenYurt would refuse.',
  details: `\`type\` is \`Edge\`, the default, or \`Cloud\`, and only an edge pool can have \`hostNetwork\`. \`leaderElectionStrategy\` is
\`Random\`, the default, or \`Mark\`. \`spec.annotations\` must be valid annotations.`,
  upstream: 'openyurt: pkg/yurtmanager/webhook/nodepool',
  on: kind(...NODE_POOLS),
  check(pool, context): void {
    const spec = pool.at('spec');
    const type = spec.at('type');
    const strategy = spec.at('leaderElectionStrategy');
    checkAnnotations(spec.at('annotations'), context);
    if (type.value) checkEnum(type, ['Edge', 'Cloud'], context);
    if (strategy.value) checkEnum(strategy, ['Random', 'Mark'], context);
    if (type.value !== 'Cloud' || !spec.value?.hostNetwork) return;
    const message = 'a pool of the type "Cloud" cannot have hostNetwork';
    const help = 'Remove it, or set type to "Edge".';
    context.report.forbidden(spec.at('hostNetwork'), message, help, { field: type, message: 'the type' });
  },
});

export const unusableNodePool: Rule<NodePool> = defineRule<NodePool>({
  id: 'openyurt/unusable-node-pool',
  severity: 'warning',
  summary: 'A NodePool with labels or taints that no Node can have.',
  details: `OpenYurt accepts the pool, and then copies its \`spec.labels\` and \`spec.taints\` to each of its Nodes. The API server refuses
that update, so the Nodes get none of the pool's labels, annotations and taints.`,
  on: kind(...NODE_POOLS),
  check(pool, context): void {
    checkLabels(pool.at('spec').at('labels'), context);
    checkTaints(pool.at('spec').at('taints').items(), context);
  },
});
