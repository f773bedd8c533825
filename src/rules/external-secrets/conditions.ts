import { isSent } from '../../kube/admission/stored.ts';
import { type ClusterRule, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { CLUSTER_STORES, type StoreCondition } from '../../kube/ecosystems/external-secrets/kinds.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { maySelectNamespace } from '../../kube/namespace-selection.ts';
import { secretSourcesOf } from '../../kube/references.ts';
import { compilePattern } from '../../kube/regex.ts';
import { groupBy } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { fieldsAt, textAt } from '../../model/field-search.ts';
import { isUnknown, mayHoldPlaceholder } from '../../model/placeholder.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';

type MaySelect = (selector: LabelSelector) => boolean;

export const excludedNamespace: ClusterRule = {
  id: 'external-secrets/excluded-namespace',
  severity: 'warning',
  summary: 'A ClusterSecretStore is used from a namespace that its conditions shut out.',
  details: `The object is accepted, and never gets its values. A store with \`conditions\` serves only the namespaces that one of them
names, matches or selects. A selector is judged only by the labels of a Namespace that the files define. For a
ClusterExternalSecret, the namespaces that it lists by name are checked.`,
  upstream: 'external-secrets: pkg/controllers/secretstore/client_manager.go',
  check(cluster, within): void {
    const stores = cluster.select(kind(...CLUSTER_STORES)).filter(isSent);
    if (cluster.isPartial || !stores.some(({ field }) => field.value?.spec?.conditions?.length)) return;
    const byName = groupBy(stores, ({ field }) => field.resource.id.name);
    for (const holder of cluster.members) {
      for (const { address, field } of holder.objects.flatMap(secretSourcesOf)) {
        const user = placedIn(holder, field);
        const definitions =
          address.kind === 'ClusterSecretStore' && isSent(user) ? byName.get(address.name) : undefined;
        const all = definitions?.map((store) => store.field.at('spec').at('conditions'));
        if (!all?.[0]) continue;
        for (const namespace of namespacesOf(user)) {
          const { value: name } = namespace;
          if (!name || mayHoldPlaceholder(name)) continue;
          const maySelect: MaySelect = (selector) => maySelectNamespace(selector, name, user, cluster);
          if (!all.every((conditions) => excludes(conditions, name, maySelect))) continue;
          within(holder).report.forbidden(
            namespace,
            `ClusterSecretStore ${quote(address.name)} does not serve the namespace ${quote(name)}, which meets none of its conditions`,
            "Add the namespace to the store's conditions, or use another store.",
            { field: all[0], message: "the store's conditions" },
          );
        }
      }
    }
  },
};

/** The namespaces from which a store is used, each at the field to report on. */
function namespacesOf({ field, namespace }: Placed): Field<string>[] {
  const { id, written } = field.resource;
  if (id.kind !== 'ClusterExternalSecret') return [field.with(namespace)];
  return fieldsAt(field.object.with(written), 'spec.namespaces.*').flatMap((one) => textAt(one, '') ?? []);
}

function excludes(conditions: Field<readonly StoreCondition[]>, name: string, maySelect: MaySelect): boolean {
  const { value = [] } = conditions;
  return !isUnknown(conditions) && value.length > 0 && !value.some((condition) => mayAdmit(condition, name, maySelect));
}

function mayAdmit(condition: StoreCondition, name: string, maySelect: MaySelect): boolean {
  const { namespaces = [], namespaceRegexes = [], namespaceSelector: selector } = condition;
  const mayMatch = namespaceRegexes
    .map(compilePattern)
    .some((pattern) => 'fault' in pattern || ('test' in pattern && pattern.test(name)));
  return namespaces.includes(name) || mayMatch || (selector !== undefined && maySelect(selector));
}
