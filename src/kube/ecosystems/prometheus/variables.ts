/**
 * `$NAME` for envsubst, `$(NAME)` for Kustomize, and `<NAME>`, `@NAME@` or `__NAME__` for sed. Reading knows only the
 * placeholders that have braces.
 */
const VARIABLE = /\$\(?[A-Z][A-Z\d_]+\b\)?|<[A-Z][A-Z\d_]+>|@[A-Z][A-Z\d_]+@|__[A-Z][A-Z\d_]*__/;
/** For the Vault plugin of Argo CD, and for a pipeline that replaces tokens. PromQL reads their `#` as a comment, so the fault may show anywhere. */
const WITH_HASH = /<path:[^>\n]+>|#\{[\w.]+\}#/;

/** What a script or a program is likely to replace before a value is applied. `part` is the text at fault in it. */
export function scriptVariableIn(value: string, part: string = value): string | undefined {
  return (VARIABLE.exec(part) ?? WITH_HASH.exec(value))?.[0];
}
