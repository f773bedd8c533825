import type { Field } from '../../model/field.ts';
import { keysAt } from '../../model/field-search.ts';

/** Controllers that copy a Secret or ConfigMap to other namespaces, or add keys to it. */
const COPIED_OR_FILLED = /replicat|reflect|kubed\.|secret-generator|secretgen|inject-ca|service-account\.name/;

export function isTendedByController(object: Field<unknown>): boolean {
  return keysAt(object.with(object.resource.written), 'metadata.annotations').some((key) => COPIED_OR_FILLED.test(key));
}
