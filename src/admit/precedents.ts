import { groupBy } from '../model/collections.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import { isSameJson, type Json } from '../model/json.ts';
import { memberAt, valueAt, valuesInAnyItem } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import { kindKey } from '../model/resource.ts';
import type { ValidatedProject } from './chain.ts';

/** Drops what a guessed schema says of something that the base already does, since the cluster has evidently taken it. */
export function withoutPrecedents(validated: ValidatedProject, base: Project): ValidatedProject {
  const { findings } = validated;
  if (!findings.some(({ isFromGuessedSchema }) => isFromGuessedSchema)) return validated;
  const earlier = groupBy(new Set(base.targets.flatMap(({ resources }) => resources)), ({ id }) => kindKey(id));
  const hasPrecedent = ({ at, isFromGuessedSchema, rule }: Finding): boolean => {
    if (!isFromGuessedSchema || !isFieldSite(at)) return false;
    const objects = earlier.get(kindKey(at.resource.id)) ?? [];
    return objects.some(({ written }) => doesTheSame(written, at, rule === 'crd/unknown-field'));
  };
  return { ...validated, findings: findings.filter((finding) => !hasPrecedent(finding)) };
}

/** Whether an object has the field too, or with `anyValue` false has the same value there or lacks it likewise. */
function doesTheSame(object: Json, { resource, path }: FieldSite, anyValue: boolean): boolean {
  const own = valueAt(resource.written, path);
  if (own !== undefined) return valuesInAnyItem(object, path).some((value) => anyValue || isSameJson(value, own));
  const key = path.at(-1) ?? '';
  return valuesInAnyItem(object, path.slice(0, -1)).some((parent) => memberAt(parent, key) === undefined);
}
