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
import { isFeatureOn } from '../../kube/features.ts';
import type { JSONSchemaProps, ValidationRule } from '../../kube/generated/apiextensions-v1.ts';
import { isJsonArray } from '../../model/json.ts';
import { itemsOf, membersOf, type Node } from './node.ts';
import { isSchema } from './props.ts';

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

const LONGEST_COMPUTED_MESSAGE = 5 * 1024;
const ruleHolders = new WeakMap<JSONSchemaProps, boolean>();

/** Whether the schema, or any below it, has rules. */
export function hasRules(schema: JSONSchemaProps): boolean {
  let has = ruleHolders.get(schema);
  if (has === undefined) {
    const children = [schema.items, schema.additionalProperties, ...Object.values(schema.properties ?? {})];
    has = Boolean(schema['x-kubernetes-validations']?.length) || children.filter(isSchema).some(hasRules);
    ruleHolders.set(schema, has);
  }
  return has;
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

/** The server falls back on the plain message unless this gives one line of text. */
function computeMessage(rule: ValidationRule, variables: Variables, minor: number, budget: Budget): string | undefined {
  if (!rule.messageExpression) return undefined;
  const program = compile(rule.messageExpression, minor);
  const evaluation = 'fault' in program ? undefined : evaluate(program, variables, budget);
  const text = evaluation?.type === 'value' && typeof evaluation.value === 'string' ? evaluation.value.trim() : '';
  return text && text.length <= LONGEST_COMPUTED_MESSAGE && !text.includes('\n') ? text : undefined;
}
