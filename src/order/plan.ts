import type { Neighbours } from '../model/neighbours.ts';
import type { Ordering, Plan } from '../model/plan.ts';
import { sortResources } from './kind-order.ts';

export function planOf({ target }: Neighbours, { order }: Ordering): Plan {
  const resources = sortResources(target.resources, order);
  const stage = { name: 'objects', reason: 'It is the first stage.', resources, waits: [] };
  return { stages: [stage], dependencies: [], leftOut: [] };
}
