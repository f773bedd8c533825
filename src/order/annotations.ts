import { entriesOf } from '../kube/annotations.ts';
import type { Resource } from '../model/resource.ts';

export const APPLY_BEFORE_KINDS = 'mia-platform.eu/apply-before-kinds';

export function kindsToPrecede(resource: Resource): string[] | undefined {
  return entriesOf(resource, APPLY_BEFORE_KINDS);
}
