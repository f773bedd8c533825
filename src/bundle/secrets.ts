import { decodeBase64 } from '../kube/base64.ts';
import type { ApplyPlan, Stage, Wait } from '../model/apply-plan.ts';
import { formatPath, type Path } from '../model/path.ts';
import { isSubstitutionDisabled, isUnknownAt, PLACEHOLDER_OR_ESCAPE, placeholdersIn } from '../model/placeholder.ts';
import { kindKey, type Resource } from '../model/resource.ts';
import { secretDataIn } from '../model/secrets.ts';

/** These kinds hold descriptions, or parameters that the cluster itself fills in. */
const WITH_OWN_PLACEHOLDERS: ReadonlySet<string> = new Set(['CustomResourceDefinition', 'Template']);

export function isSecretResource({ id }: Resource): boolean {
  return kindKey(id) === 'v1/Secret';
}

/** Base64 hides nothing, and nor does a placeholder hide its default or the text around it. */
export function isPlainTextSecret(resource: Resource): boolean {
  if (!isSecretResource(resource)) return false;
  return secretDataIn(resource.written).some(({ path, text }) => {
    if (text === '') return false;
    if (!isUnknownAt(resource, path)) return true;
    return placeholdersIn(text).length > 0 && textBesideVariables(text) !== '';
  });
}

function textBesideVariables(value: string): string {
  return value.replace(PLACEHOLDER_OR_ESCAPE, (found) => (/^[${]+\w+\}+$/.test(found) ? '' : found)).trim();
}

/** The server takes any text for a Secret's value or an image, and would store a placeholder over the working one. */
export function hasHarmfulPlaceholder({ id, written, unknowns = [] }: Resource): boolean {
  if (WITH_OWN_PLACEHOLDERS.has(id.kind)) return false;
  const open = unknowns.filter(({ type }) => type === 'placeholder');
  if (open.some(({ path }) => isImage(path))) return true;
  const openPaths = new Set(open.map(({ path }) => formatPath(path)));
  const isLiteral = (placeholder: string): boolean => placeholder.startsWith('$') && isSubstitutionDisabled(written);
  return secretDataIn(written).some(({ path, text, isEncoded }) => {
    const value = isEncoded ? decodeBase64(text) : text;
    if (value !== undefined && isScript(path, value)) return false;
    if (!isEncoded || value === undefined) return openPaths.has(formatPath(path));
    // Reading cannot see into base64. Binary data, such as a keystore, may spell a placeholder by chance.
    return !value.includes('\0') && !placeholdersIn(value).every(isLiteral);
  });
}

/** A script's variables are its own, and the shell fills them in. */
function isScript(path: Path, value: string): boolean {
  return value.startsWith('#!') || String(path.at(-1)).endsWith('.sh');
}

/** `image`, a chart's `image.tag`, or an item of Kustomize's `images`. */
function isImage(path: Path): boolean {
  const keys = path.filter((step) => typeof step === 'string');
  return keys.slice(-2).some((key) => /^image(?:s|Name|Tag)?$|[a-z]Image$/.test(key));
}

/** Leaves out the objects that have a reason. A stage that loses all its objects passes its waits to the next. */
export function leavingOut(
  { stages, dependencies, leftOut }: ApplyPlan,
  reasonFor: (resource: Resource) => string | undefined,
): ApplyPlan {
  const kept: Stage[] = [];
  let waits: readonly Wait[] = [];
  let reasons: readonly string[] = [];
  for (const stage of stages) {
    const resources = stage.resources.filter((resource) => !reasonFor(resource));
    waits = [...waits, ...stage.waits];
    if (resources.length > 0 || stage.waits.length > 0) reasons = [...reasons, stage.reason];
    if (resources.length === 0) continue;
    kept.push({ ...stage, reason: reasons.join(' '), resources, waits });
    [waits, reasons] = [[], []];
  }
  const removed = stages
    .flatMap(({ resources }) => resources)
    .map((resource) => ({ resource, reason: reasonFor(resource) ?? '' }))
    .filter(({ reason }) => reason);
  return {
    stages: kept,
    dependencies: dependencies.filter(({ first, next }) => !reasonFor(first) && !reasonFor(next)),
    leftOut: [...leftOut, ...removed],
  };
}
