import {
  type Budget,
  compile,
  type Evaluation,
  evaluate,
  newBudget,
  optionalValue,
  typedValue,
  type Variables,
} from '../../cel/index.ts';
import { computedMessage } from '../../cel/message.ts';
import { isFeatureOn } from '../../kube/features.ts';
import type { JSONSchemaProps, ValidationRule } from '../../kube/generated/apiextensions-v1.ts';
import { isJsonArray } from '../../model/json.ts';
import { remembered } from '../../model/maps.ts';
import { itemsOf, membersOf, type Node } from './node.ts';
import { childSchemas } from './props.ts';

// Needs `loadCel` to have finished, unless `hasRules` is false.

/** A rule of `x-kubernetes-validations` that did not come out true. */
export interface RuleOutcome {
  /** The rule's `self`. */
  readonly node: Node;
  readonly rule: ValidationRule;
  /** Its place among the rules of its schema. */
  readonly index: number;
  readonly result:
    | { readonly type: 'false'; readonly computedMessage?: string }
    | Exclude<Evaluation, { type: 'value' }>;
}

const ruleHolders = new WeakMap<JSONSchemaProps, boolean>();

/** Whether the schema, or any below it, has rules. */
export function hasRules(schema: JSONSchemaProps): boolean {
  return remembered(
    ruleHolders,
    schema,
    () => Boolean(schema['x-kubernetes-validations']?.length) || childSchemas(schema).some(hasRules),
  );
}

/** Runs the rules on a pruned and defaulted object that is being created. */
export function runRules(root: Node, minor: number): RuleOutcome[] {
  const budget = newBudget();
  return [...ruledNodes(root)].flatMap((node) =>
    (node.schema['x-kubernetes-validations'] ?? []).flatMap((rule, index) => {
      const result = runRule(rule, node, minor, budget);
      return result ? [{ node, rule, index, result }] : [];
    }),
  );
}

/** The server runs no rule on a null. */
function* ruledNodes(node: Node): Generator<Node> {
  if (node.value === null || !hasRules(node.schema)) return;
  yield node;
  for (const child of isJsonArray(node.value) ? itemsOf(node) : membersOf(node)) yield* ruledNodes(child);
}

/** Undefined if the rule holds or is skipped. `stored` is the value that an update replaces. */
export function runRule(
  rule: ValidationRule,
  node: Node,
  minor: number,
  budget: Budget,
  stored?: Node,
): RuleOutcome['result'] | undefined {
  const program = compile(rule.rule ?? '', minor);
  if ('fault' in program) return { type: 'unsupported', reason: 'it does not compile' };
  const self = typedValue(node.value, node.schema);
  const old = program.names.has('oldSelf') ? oldVariables(rule, minor, stored) : {};
  if (!old) return undefined;
  const evaluation = evaluate(program, { self, ...old }, budget);
  if (evaluation.type !== 'value') return evaluation;
  if (typeof evaluation.value !== 'boolean') return { type: 'unsupported', reason: 'it gives no true or false' };
  return evaluation.value
    ? undefined
    : { type: 'false', computedMessage: computeMessage(rule, { self, ...(stored && old) }, minor, budget) };
}

/** What a transition rule sees of the old value; undefined where the rule is skipped for want of one. */
function oldVariables({ optionalOldSelf }: ValidationRule, minor: number, stored?: Node): Variables | undefined {
  const isOptional = optionalOldSelf && isFeatureOn('CRDValidationRatcheting', minor);
  const oldSelf = stored && typedValue(stored.value, stored.schema);
  if (isOptional) return { oldSelf: optionalValue(oldSelf) };
  return oldSelf === undefined ? undefined : { oldSelf };
}

function computeMessage(rule: ValidationRule, variables: Variables, minor: number, budget: Budget): string | undefined {
  if (!rule.messageExpression) return undefined;
  const program = compile(rule.messageExpression, minor);
  return 'fault' in program ? undefined : computedMessage(evaluate(program, variables, budget));
}
