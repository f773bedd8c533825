import type { ClusterRule } from '../../kube/cluster-objects.ts';
import { missingGrant } from './grants.ts';
import { conflictingListeners, listenerSetNotAllowed } from './listeners.ts';
import { missingParent } from './missing-parent.ts';
import { missingListener, routeNotAllowed, unmatchedHostname } from './routes.ts';

export const gatewayRules: readonly ClusterRule[] = [
  missingParent,
  missingListener,
  routeNotAllowed,
  unmatchedHostname,
  missingGrant,
  listenerSetNotAllowed,
  conflictingListeners,
];
