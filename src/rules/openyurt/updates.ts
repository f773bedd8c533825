import { POOL_LABEL } from '../../kube/ecosystems/openyurt/keys.ts';
import {
  APP_SET,
  NODE_POOLS,
  TEMPLATE_KEYS,
  UNITED_DEPLOYMENTS,
  type WorkloadTemplate,
} from '../../kube/ecosystems/openyurt/kinds.ts';
import { defineUpdateRule, type UpdateRule } from '../../model/change.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { type ChangedValue, changedValues, describeChange } from '../checks/webhook-changes.ts';
import { kind } from '../selectors.ts';

const NEW_NAME = 'Put the old value back, or give the object a new name.';
/** OpenYurt overwrites the template's selector with the set's own. */
const FREE_FIELDS: ReadonlySet<unknown> = new Set(['replicas', 'selector', 'strategy', 'template', 'updateStrategy']);
const WORKLOAD_DEFAULTS: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ['podManagementPolicy', 'OrderedReady'],
  ['progressDeadlineSeconds', 600],
  ['revisionHistoryLimit', 10],
  ['volumeMode', 'Filesystem'],
]);

const changedNodePool: UpdateRule = defineUpdateRule({
  id: 'openyurt/changed-node-pool',
  severity: 'error',
  summary: "A change to a NodePool's `type`, `hostNetwork` or `interConnectivity`.",
  details: 'These are fixed when the pool is created. A pool without a `type` is an `Edge` pool.',
  upstream: 'openyurt: pkg/yurtmanager/webhook/nodepool',
  on: kind(...NODE_POOLS),
  check(next, previous, context): void {
    const [after, before] = [next.at('spec'), previous.at('spec')];
    const typeOf = (spec: typeof after): Field<string> => spec.at('type').with(spec.value?.type || 'Edge');
    checkKept(changedValues(typeOf(after), typeOf(before)), 'in a NodePool', NEW_NAME, context);
    // Not every version has these, and a conversion fills them in.
    if (next.resource.id.apiVersion !== previous.resource.id.apiVersion) return;
    for (const key of ['hostNetwork', 'interConnectivity'] as const) {
      checkKept(changedValues(after.at(key), before.at(key)), 'in a NodePool', NEW_NAME, context);
    }
  },
});

const changedAppSet: UpdateRule = defineUpdateRule({
  id: 'openyurt/changed-app-set',
  severity: 'error',
  summary: 'A `v1beta1` YurtAppSet that switches between Deployments and StatefulSets.',
  details: 'The kind of its workloads is fixed when the set is created.',
  upstream: 'openyurt: pkg/yurtmanager/webhook/yurtappset/v1beta1',
  on: kind(APP_SET),
  check(next, previous, { report }): void {
    const templatesOf = (set: typeof next): Field<WorkloadTemplate> =>
      set.at('spec').at('workload').at('workloadTemplate');
    const [after, before] = [next, previous].map((set) => onlyKeyOf(templatesOf(set)));
    if (!after || !before || after === before) return;
    const message = `the template changes from ${before} to ${after}, and a YurtAppSet keeps the kind of its workloads`;
    report.invalid(templatesOf(next).at(after).asKey(), message, 'Give the YurtAppSet a new name.');
  },
});

const changedUnitedDeployment: UpdateRule = defineUpdateRule({
  id: 'openyurt/changed-united-deployment',
  severity: 'error',
  summary: 'A change that OpenYurt refuses in a UnitedDeployment, or in a `v1alpha1` YurtAppSet.',
  details: `A pool keeps its \`nodeSelectorTerm\` and \`tolerations\`. Of the workload, only the Pod template and the strategy can change,
and the selector cannot. These are the checks of OpenYurt up to 1.4.`,
  upstream: 'openyurt 1.4: pkg/yurtmanager/webhook/yurtappset/v1alpha1',
  on: kind(...UNITED_DEPLOYMENTS),
  check(next, previous, context): void {
    const [after, before] = [next.at('spec'), previous.at('spec')];
    const oldPools = new Map(
      before
        .at('topology')
        .at('pools')
        .items()
        .map((pool) => [pool.value?.name, pool]),
    );
    for (const pool of after.at('topology').at('pools').items()) {
      const old = oldPools.get(pool.value?.name);
      if (!old) continue;
      for (const key of ['nodeSelectorTerm', 'tolerations'] as const) {
        const help = 'Put the old value back, or give the pool a new name.';
        checkKept(changedValues(pool.at(key), old.at(key)), `in a pool's ${key}`, help, context);
      }
    }
    const key = onlyKeyOf(after.at('workloadTemplate'));
    if (!key || key !== onlyKeyOf(before.at('workloadTemplate'))) return;
    checkKept(changedValues(after.at('selector'), before.at('selector')), 'in the selector', NEW_NAME, context);
    const spec = after.at('workloadTemplate').at(key).at('spec');
    const changes = changedValues(spec, before.at('workloadTemplate').at(key).at('spec')).filter(
      (change) => !FREE_FIELDS.has(change.next.path[spec.path.length]) && !isDefault(change),
    );
    checkKept(changes, 'in the workload template', NEW_NAME, context);
  },
});

const changedNode: UpdateRule = defineUpdateRule({
  id: 'openyurt/changed-node',
  severity: 'error',
  summary: "A change to a Node's pool label, or to its `nodepool.openyurt.io/hostnetwork` label.",
  details: `Since 1.4, OpenYurt refuses another value for either label once it is set. Removing the pool label is not reported, since 1.7
allows that.`,
  upstream: 'openyurt: pkg/yurtmanager/webhook/node',
  on: kind('v1/Node'),
  check(next, previous, context): void {
    const [after, before] = [next.at('metadata').at('labels'), previous.at('metadata').at('labels')];
    for (const key of [POOL_LABEL.key, 'nodepool.openyurt.io/hostnetwork']) {
      if (!before.at(key).value || !after.at(key).value) continue;
      const help = 'Put the old value back, or remove the Node and join it again.';
      checkKept(changedValues(after.at(key), before.at(key)), 'on a Node', help, context);
    }
  },
});

export const openYurtUpdateRules: readonly UpdateRule[] = [
  changedNodePool,
  changedAppSet,
  changedUnitedDeployment,
  changedNode,
];

function checkKept([change]: readonly ChangedValue[], where: string, help: string, { report }: Context): void {
  if (change) report.invalid(change.next, `${describeChange(change)}, and OpenYurt refuses that ${where}`, help);
}

function onlyKeyOf(templates: Field<WorkloadTemplate>): (typeof TEMPLATE_KEYS)[number] | undefined {
  const keys = TEMPLATE_KEYS.filter((key) => templates.at(key).isSet);
  return keys.length === 1 ? keys[0] : undefined;
}

function isDefault({ next, previous }: ChangedValue): boolean {
  return next.isSet !== previous.isSet && (next.value ?? previous.value) === WORKLOAD_DEFAULTS.get(next.key);
}
