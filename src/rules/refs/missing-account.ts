import type { ClusterObjects, ClusterRule } from '../../kube/cluster-objects.ts';
import { placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { builtinKind } from '../../kube/kinds.ts';
import { namespaceAddress } from '../../model/neighbours.ts';
import { mayHoldPlaceholder } from '../../model/placeholder.ts';
import { quote } from '../../model/wording.ts';
import { isInEveryCluster } from '../../order/server-needs.ts';
import { ClusterLinks, landingOf } from './cluster-links.ts';
import { isBuiltIn, missesIn } from './dangling.ts';
import { Links } from './links.ts';

export const missingAccount: ClusterRule = {
  id: 'refs/missing-account',
  severity: 'warning',
  summary: 'Pods run as a ServiceAccount that is absent from a Namespace which the files create.',
  details: `The server refuses a Pod whose account does not exist, and a new Namespace has only \`default\`. It is not reported where
the Namespace comes from elsewhere or holds a custom resource, whose operator may create the account.`,
  upstream: 'kubernetes: plugin/pkg/admission/serviceaccount',
  check(cluster, within): void {
    if (cluster.isPartial) return;
    const presence = Presence.in(cluster);
    let explained: ReadonlySet<unknown> | undefined;
    let tended: ReadonlySet<string> | undefined;
    for (const holder of cluster.members) {
      for (const reference of Links.of(holder).dangling) {
        const { address, field, role } = reference;
        if (role !== 'service account' || isBuiltIn(address) || mayHoldPlaceholder(address.name)) continue;
        const name = landingOf(holder, address);
        const [namespace] = presence.find(namespaceAddress(name));
        if (!namespace || isInEveryCluster(namespace.field.resource)) continue;
        const { report, previousOf } = within(holder);
        const { object } = field;
        // What the cluster already runs has its account, and an account that a change removes has a rule of its own.
        if (previousOf(object) === object || !presence.isShared(placedIn(holder, object))) continue;
        explained ??= new Set(missesIn(cluster).map((miss) => miss.reference));
        tended ??= namespacesWithCustomKinds(cluster);
        if (explained.has(reference) || tended.has(name) || ClusterLinks.of(cluster).mayHave(holder, address)) continue;
        report.notFound(
          field,
          `the files create the Namespace ${quote(name)} and no ServiceAccount ${quote(address.name)} in it, without which no Pod is admitted`,
          'Add the ServiceAccount, unless something else creates it.',
          { field: namespace.field, message: 'the Namespace' },
        );
      }
    }
  },
};

function namespacesWithCustomKinds({ members }: ClusterObjects): Set<string> {
  return new Set(
    members.flatMap((holder) =>
      holder.objects.flatMap((object) => (builtinKind(object.resource.id) ? [] : placedIn(holder, object).namespace)),
    ),
  );
}
