import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { childrenOf, type Expression } from '../syntax/tree.ts';
import { mostInRequest } from './cost/bounds.ts';
import { Estimator } from './cost/estimator.ts';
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
  /** The server's estimate for one run, at worst. */
  readonly cost: number;
  /** The bounds that the cost depends on and that the schema lacks: `maxItems on self.ports`. */
  readonly lacking: readonly string[];
  /** The cost depends on a computed value for which the server knows no bound. */
  readonly hasUnboundedValue: boolean;
  /** How often the server expects it to run inside a list or a map with no bound. */
  readonly mostInRequest: number;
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
  const estimator = new Estimator(outcome.checker, self, minor);
  const cost = estimator.costOf(outcome.tree);
  return {
    usesOldSelf: mentionsOldSelf(outcome.tree),
    cost,
    lacking: [...estimator.lacking],
    hasUnboundedValue: estimator.hasUnboundedValue,
    mostInRequest: mostInRequest(self),
  };
}

/** To the server, even a macro's variable of that name counts. */
function mentionsOldSelf(part: Expression): boolean {
  return part.node === 'identifier' ? part.name === 'oldSelf' : childrenOf(part).some(mentionsOldSelf);
}
