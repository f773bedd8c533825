import { type CompiledValidation, type CompileFault, checkValidation } from '../../../cel/index.ts';
import type { JSONSchemaProps, ValidationRule } from '../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, reportBy } from '../../../model/rule.ts';
import { asResourceRoot } from '../../../schema/custom/node.ts';
import { reportFault } from '../../checks/compile-faults.ts';
import { subschema } from '../crd/schema/keywords.ts';
import { checkRootSchema } from '../crd/schema/structure.ts';

/** An expression in a schema, and what the server makes of it. */
export interface Validation {
  readonly entry: Field<ValidationRule>;
  readonly source: Field<string>;
  readonly outcome: CompiledValidation | CompileFault;
  /** The lists and maps that hold the value, from the outermost in. */
  readonly containers: readonly Field<JSONSchemaProps>[];
}

/** None for a schema with a fault of its own: the server compiles nothing then, and what we found might only follow. */
export function validationsIn(root: Field<JSONSchemaProps>, minor: number): Validation[] {
  const found: Validation[] = [];

  function visit(field: Field<JSONSchemaProps>, containers: Validation['containers']): void {
    const schema = field.value;
    if (!schema) return;
    for (const entry of field.at('x-kubernetes-validations').items()) {
      const isOldSelfOptional = entry.value?.optionalOldSelf === true;
      for (const role of ['rule', 'messageExpression'] as const) {
        const source = entry.at(role);
        const outcome = source.value && checkValidation({ role, text: source.value, schema, isOldSelfOptional }, minor);
        if (outcome) found.push({ entry, source, outcome, containers });
      }
    }
    for (const property of field.at('properties').entries()) visit(property, containers);
    for (const keyword of ['items', 'additionalProperties'] as const) {
      if (schema[keyword]) visit(subschema(field, keyword), [...containers, field]);
    }
  }

  visit(root.with(root.value && asResourceRoot(root.value)), []);
  return found.length > 0 && isSound(root, minor) ? found : [];
}

function isSound(root: Field<JSONSchemaProps>, minor: number): boolean {
  let faults = 0;
  checkRootSchema(root, root.with(undefined), { minor, report: reportBy(() => () => faults++) });
  return faults === 0;
}

export function checkCompiles({ entry, source, outcome, containers }: Validation, context: Context): void {
  if ('problem' in outcome) {
    reportFault(source, outcome, context);
    return;
  }
  if (source.key !== 'rule') return;
  const optional = entry.at('optionalOldSelf');
  if (optional.isSet && !outcome.usesOldSelf) {
    const related = { field: source, message: 'the rule' };
    context.report.invalid(
      optional,
      'optionalOldSelf is set on a rule that does not use oldSelf',
      'Remove it.',
      related,
    );
  }
  const list = containers.find(({ value }) => value?.type === 'array' && value['x-kubernetes-list-type'] !== 'map');
  if (list && outcome.usesOldSelf) {
    context.report.invalid(
      source,
      'rule uses oldSelf inside a list whose old and new items cannot be matched',
      'Move the rule up to the list, or give the list "x-kubernetes-list-type: map" and x-kubernetes-list-map-keys.',
      { field: list, message: 'the list' },
    );
  }
}
