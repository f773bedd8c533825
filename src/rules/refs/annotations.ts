import type { Field } from '../../model/field.ts';
import { keysAt } from '../../model/field-search.ts';

const HOOK = /^(?:helm\.sh|argocd\.argoproj\.io)\/hook$/;
/** Controllers that copy a Secret or ConfigMap to other namespaces, or add keys to it. */
const COPIED_OR_FILLED = /replicat|reflect|kubed\.|secret-generator|secretgen|inject-ca|service-account\.name/;

/** A hook lives at another time than the objects around it. */
export function isHook(object: Field<unknown>): boolean {
  return hasAnnotation(object, HOOK);
}

export function isTendedByController(object: Field<unknown>): boolean {
  return hasAnnotation(object, COPIED_OR_FILLED);
}

function hasAnnotation(object: Field<unknown>, pattern: RegExp): boolean {
  return keysAt(object.with(object.resource.written), 'metadata.annotations').some((key) => pattern.test(key));
}
