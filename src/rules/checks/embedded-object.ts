import { applyDefaults } from '../../kube/defaults/index.ts';
import { parseKindKey } from '../../kube/kinds.ts';
import { Field } from '../../model/field.ts';
import type { Reason } from '../../model/finding.ts';
import type { JsonObject } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { type Context, type RelatedField, type Rule, reportBy } from '../../model/rule.ts';
import { decode } from '../../schema/decode.ts';

/** One field of a built-in kind, such as a Deployment's `spec`, that a custom resource holds. */
export interface Embedded {
  /** `apps/v1/Deployment`. */
  readonly kind: string;
  readonly key: string;
  readonly field: Field<unknown>;
}

export interface EmbeddedFault {
  readonly reason: Reason;
  /** In the custom resource. */
  readonly field: Field<unknown>;
  readonly message: string;
  readonly help: string;
  readonly related?: RelatedField;
}

/** An object of the built-in kind that has nothing but the embedded field, as it was written. */
export function standIn({ kind, key, field }: Embedded): JsonObject {
  return { ...parseKindKey(kind), [key]: field.written ?? {} };
}

/** The errors that the kind's own rules find in the embedded field, or in a changed copy of its stand-in. */
export function embeddedErrors(
  embedded: Embedded,
  rules: readonly Rule[],
  minor: number,
  written: JsonObject = standIn(embedded),
): EmbeddedFault[] {
  const resource = resourceOf(embedded, written);
  const decoded = decode(resource, minor);
  if (decoded.status !== 'decoded') return [];
  const object = new Field<unknown>(resource, decoded.value);
  applyDefaults(object, minor);

  const faults: EmbeddedFault[] = [];
  const report = reportBy((reason) => ({ path, isKey }, message, help, other) => {
    if (path[0] !== embedded.key) return;
    const related = other && { ...other, field: fieldAt(embedded, other.field.path, other.field.isKey) };
    faults.push({ reason, field: fieldAt(embedded, path, isKey), message, help, related });
  });
  for (const rule of rules) {
    if (rule.severity !== 'error' || !rule.on.kinds?.includes(embedded.kind)) continue;
    for (const subject of rule.on.select(object)) rule.check(subject, { report, minor });
  }
  return faults;
}

/** The fields that the built-in kind does not have. */
export function embeddedUnknownFields(embedded: Embedded, minor: number): EmbeddedFault[] {
  const { findings } = decode(resourceOf(embedded, standIn(embedded)), minor);
  return findings.flatMap(({ rule, reason, message, help, at }) =>
    rule === 'schema/unknown-field' && 'path' in at
      ? [{ reason, field: fieldAt(embedded, at.path, true), message, help }]
      : [],
  );
}

export function reportFaults(faults: readonly EmbeddedFault[], { report }: Context): void {
  for (const { reason, field, message, help, related } of faults) report[reason](field, message, help, related);
}

function resourceOf({ kind, field: { resource } }: Embedded, written: JsonObject): Resource {
  return { ...resource, id: { ...resource.id, ...parseKindKey(kind) }, written };
}

function fieldAt({ field }: Embedded, [, ...steps]: Path, isKey: boolean): Field<unknown> {
  const found = steps.reduce((parent, step) => new Field<unknown>(field.resource, undefined, parent, step), field);
  return isKey ? found.asKey() : found;
}
