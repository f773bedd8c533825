import { storageDefinedBy } from '../kube/admission/api-resources.ts';
import { definitionFinder } from '../kube/definitions.ts';
import { POD_KINDS } from '../kube/pod-templates.ts';
import { groupBy } from '../model/collections.ts';
import { objectOrEmpty } from '../model/json.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { groupOf, kindKey, type Resource } from '../model/resource.ts';
import { linksAcross, type OrderLink } from './link.ts';

const QUOTA = 'v1/ResourceQuota';

/** What keeps a quota from refusing an object that it has room for. */
export function quotaLinks({ target }: Neighbours): OrderLink[] {
  const { resources, namespace = '' } = target;
  if (!resources.some(({ id }) => kindKey(id) === QUOTA)) return [];
  const definitionOf = definitionFinder(resources);
  return [...groupBy(resources, ({ id }) => id.namespace || namespace).values()].flatMap((all) => {
    const ofKinds = (...kinds: readonly string[]): Resource[] => all.filter(({ id }) => kinds.includes(kindKey(id)));
    const quotas = ofKinds(QUOTA);
    if (quotas.length === 0) return [];
    const counting = (...names: readonly string[]): Resource[] =>
      quotas.filter(({ written }) => names.some((name) => name in objectOrEmpty(valueAt(written, ['spec', 'hard']))));
    // A new quota on a new kind refuses all its objects until the controller next counts them, minutes later.
    const ofNewKinds = [...groupBy(all, ({ id }) => definitionOf(id))].flatMap(([definition, objects]) => {
      const resource = definition && `${storageDefinedBy(definition).resource}.${groupOf(objects[0].id.apiVersion)}`;
      return resource ? before(objects, counting(`count/${resource}`), 'an object of a new kind that it counts') : [];
    });
    const ofQuotas = counting('resourcequotas', 'count/resourcequotas');
    const workloads = ofKinds(...POD_KINDS.filter((kind) => kind !== 'v1/Pod' && kind !== 'v1/PodTemplate'));
    return [
      ...before(ofKinds('v1/LimitRange'), ofKinds('v1/Pod'), 'the defaults that its quota needs'),
      // A controller tries again when there is room, and kubectl does not.
      ...before(ofKinds('v1/Pod', 'v1/PersistentVolumeClaim'), workloads, 'first in line for its quota'),
      ...before(
        quotas.filter((quota) => !ofQuotas.includes(quota)),
        ofQuotas,
        'a quota that it counts',
      ),
      ...ofNewKinds,
    ];
  });
}

function before(firsts: readonly Resource[], nexts: readonly Resource[], role: string): OrderLink[] {
  return firsts.length > 0 && nexts.length > 0 ? linksAcross(firsts, nexts, role) : [];
}
