import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Json } from '../../../../model/json.ts';
import type { Path } from '../../../../model/path.ts';
import type { Context } from '../../../../model/rule.ts';
import { asResourceRoot } from '../../../../schema/custom/node.ts';
import { type Validated, validateDefault } from '../../../../schema/custom/validate.ts';
import { checkEmbeddedMetadata } from '../../metadata/embedded.ts';
import type { CrdSchemaPosition } from './position.ts';
import { intercepted } from './reports.ts';

const ANY_RESOURCE: JSONSchemaProps = asResourceRoot({ type: 'object' });

export function checkDefault(schema: Field<JSONSchemaProps>, position: CrdSchemaPosition, context: Context): void {
  const value = schema.at('default');
  if (!schema.value || !value.isSet) return;
  if (position.barsDefaults) {
    context.report.forbidden(value, `${position.barsDefaults} cannot have a default`, 'Remove it.');
    return;
  }
  // The server does not look at a default in a map's values until an object uses it.
  if (position.isInMap) return;
  if (position.metaPath) {
    checkMetaDefault(value, schema.value, position.metaPath, context);
  } else {
    const own = position.isRoot ? asResourceRoot(schema.value) : schema.value;
    reportAll(validateDefault(value, own, context.minor), context);
  }
}

/** A default for a part of an embedded resource's metadata must also make a valid resource. It is not pruned. */
function checkMetaDefault(value: Field<Json>, schema: JSONSchemaProps, path: Path, context: Context): void {
  const violations = validateDefault(value, schema, context.minor).violations.filter(
    ({ type }) => type !== 'unknown-field',
  );
  reportAll({ violations, metadata: [] }, context);
  if (violations.length > 0) return;
  const [key = '', ...steps] = path;
  const part = steps.reduceRight<Json>(
    (inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }),
    value.value ?? null,
  );
  const resource = value.with<Json>({ apiVersion: 'v1', kind: 'Any', [key]: part });
  reportAll(
    validateDefault(resource, ANY_RESOURCE, context.minor),
    intercepted(context, () => value),
  );
}

function reportAll({ violations, metadata }: Omit<Validated, 'root'>, context: Context): void {
  for (const { reason, field, message, help, related, remedy } of violations)
    context.report[reason](field, message, help, related, remedy);
  for (const meta of metadata) checkEmbeddedMetadata(meta, context);
}
