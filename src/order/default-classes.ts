import { annotationOf } from '../kube/annotations.ts';
import { INGRESS_CLASS_ANNOTATION, isDefaultIngressClass } from '../kube/ingress.ts';
import { podTemplateOf } from '../kube/pod-templates.ts';
import { isGlobalDefault } from '../kube/priority.ts';
import { isDefaultStorageClass } from '../kube/storage-names.ts';
import type { Field } from '../model/field.ts';
import { fieldsAt } from '../model/field-search.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { linksAcross, type OrderLink } from './link.ts';

interface DefaultClass {
  readonly kind: string;
  readonly role: string;
  isDefault(resource: Resource): boolean;
  namesNone(object: Field<unknown>): boolean;
}

const CLAIMS: ReadonlyMap<string, string> = new Map([
  ['v1/PersistentVolumeClaim', 'spec'],
  ['apps/v1/StatefulSet', 'spec.volumeClaimTemplates.*.spec'],
]);

const CLASSES: readonly DefaultClass[] = [
  {
    kind: 'networking.k8s.io/v1/IngressClass',
    role: 'the default ingress class',
    isDefault: isDefaultIngressClass,
    namesNone: (object) =>
      kindKey(object.resource.id) === 'networking.k8s.io/v1/Ingress' &&
      lacks(object, 'spec.ingressClassName') &&
      annotationOf(object.resource, INGRESS_CLASS_ANNOTATION) === undefined,
  },
  {
    kind: 'storage.k8s.io/v1/StorageClass',
    role: 'the default storage class',
    isDefault: isDefaultStorageClass,
    namesNone(object): boolean {
      const path = CLAIMS.get(kindKey(object.resource.id));
      return path !== undefined && fieldsAt(object, path).some((claim) => lacks(claim, 'storageClassName'));
    },
  },
  {
    kind: 'scheduling.k8s.io/v1/PriorityClass',
    role: 'the default priority class',
    isDefault: isGlobalDefault,
    namesNone(object): boolean {
      const spec = podTemplateOf(object)?.value?.spec;
      return spec !== undefined && !spec.priorityClassName;
    },
  },
];

/** An object that names no class gets the default one as it is created, if that exists by then. */
export function defaultClassLinks({ objects, target }: Neighbours): OrderLink[] {
  return CLASSES.flatMap(({ kind, role, isDefault, namesNone }): OrderLink[] => {
    const defaults = target.resources.filter((resource) => isDefault(resource) && kindKey(resource.id) === kind);
    if (defaults.length === 0) return [];
    const users = objects.filter((object) => object.isSet && namesNone(object)).map(({ resource }) => resource);
    return linksAcross(defaults, users, role);
  });
}

function lacks(object: Field<unknown>, path: string): boolean {
  return fieldsAt(object, path).length === 0;
}
