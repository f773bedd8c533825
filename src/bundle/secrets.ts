import { isJsonObject } from '../model/json.ts';
import { isUnknownAt, PLACEHOLDER_OR_ESCAPE, placeholdersIn } from '../model/placeholder.ts';
import type { Plan, Stage, Wait } from '../model/plan.ts';
import { kindKey, type Resource } from '../model/resource.ts';

const LEFT_OUT = 'It is a Secret, and bundle-secrets is omit.';

function isSecret({ id }: Resource): boolean {
  return kindKey(id) === 'v1/Secret';
}

/** Base64 hides nothing, and nor does a placeholder hide its default or the text around it. */
export function isPlainTextSecret(resource: Resource): boolean {
  if (!isSecret(resource)) return false;
  return ['data', 'stringData'].some((field) => {
    const values = resource.written[field];
    return Object.entries(isJsonObject(values) ? values : {}).some(([key, value]) => {
      if (typeof value !== 'string' || value === '') return false;
      if (!isUnknownAt(resource, [field, key])) return true;
      return placeholdersIn(value).length > 0 && textBesideVariables(value) !== '';
    });
  });
}

function textBesideVariables(value: string): string {
  return value.replace(PLACEHOLDER_OR_ESCAPE, (found) => (/^[${]+\w+\}+$/.test(found) ? '' : found)).trim();
}

/** A stage that loses all its objects hands its waits, and the reason for them, to the next. */
export function withoutSecrets({ stages, dependencies, leftOut }: Plan): Plan {
  const kept: Stage[] = [];
  let waits: readonly Wait[] = [];
  let reasons: readonly string[] = [];
  for (const stage of stages) {
    const resources = stage.resources.filter((resource) => !isSecret(resource));
    waits = [...waits, ...stage.waits];
    if (resources.length > 0 || stage.waits.length > 0) reasons = [...reasons, stage.reason];
    if (resources.length === 0) continue;
    kept.push({ ...stage, reason: reasons.join(' '), resources, waits });
    [waits, reasons] = [[], []];
  }
  const secrets = stages.flatMap(({ resources }) => resources.filter(isSecret));
  return {
    stages: kept,
    dependencies: dependencies.filter(({ first, next }) => !isSecret(first) && !isSecret(next)),
    leftOut: [...leftOut, ...secrets.map((resource) => ({ resource, reason: LEFT_OUT }))],
  };
}
