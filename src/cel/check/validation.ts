import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { childrenOf, type Expression } from '../syntax/tree.ts';
import { checkExpression } from './expression.ts';
import type { CompileFault } from './fault.ts';
import { schemaType } from './schema-types.ts';
import { BOOL, STRING, type Type, typeNamed } from './types.ts';

/** An expression in `x-kubernetes-validations`. */
export interface ValidationExpression {
  readonly role: 'rule' | 'messageExpression';
  readonly text: string;
  /** That of `self`. For a whole resource, it must be marked as an embedded resource. */
  readonly schema: JSONSchemaProps;
  readonly isOldSelfOptional: boolean;
}

export interface CompiledValidation {
  readonly usesOldSelf: boolean;
}

/** Undefined where we cannot tell what the server would say. */
export function checkValidation(
  { role, text, schema, isOldSelfOptional }: ValidationExpression,
  minor: number,
): CompiledValidation | CompileFault | undefined {
  const self = schemaType(schema);
  if (!self) {
    const help = 'Give a type to this schema and to its items or values, or remove the rule.';
    return { problem: 'the value that it checks has no type', help };
  }
  const oldSelf = isOldSelfOptional ? typeNamed('optional', self) : self;
  const variables = new Map<string, Type>(Object.entries({ self, oldSelf }));
  const outcome = checkExpression(text, { minor, variables }, [role === 'rule' ? BOOL : STRING]);
  if (!outcome || 'problem' in outcome) return outcome;
  return { usesOldSelf: mentionsOldSelf(outcome.tree) };
}

/** To the server, even a macro's variable of that name counts. */
function mentionsOldSelf(part: Expression): boolean {
  return part.node === 'identifier' ? part.name === 'oldSelf' : childrenOf(part).some(mentionsOldSelf);
}
