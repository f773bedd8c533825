import type { Resource } from '../model/resource.ts';
import { annotationOf } from './annotations.ts';

/** What `spec.ingressClassName` replaces. */
export const INGRESS_CLASS_ANNOTATION = 'kubernetes.io/ingress.class';

/** The AWS Load Balancer Controller's word for the port of a backend that an annotation describes. */
export const ANNOTATED_BACKEND = 'use-annotation';

export function isDefaultIngressClass(resource: Resource): boolean {
  return annotationOf(resource, 'ingressclass.kubernetes.io/is-default-class') === 'true';
}
