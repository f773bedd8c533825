import {
  type Budget,
  compile,
  type Evaluation,
  evaluate,
  type Gap,
  newBudget,
  optionalValue,
  type Program,
  typedValue,
  type Variables,
} from '../../cel/index.ts';
import { computedMessage } from '../../cel/message.ts';
import { isFeatureOn } from '../../kube/features.ts';
import type { JSONSchemaProps, ValidationRule } from '../../kube/generated/apiextensions-v1.ts';
import { remembered } from '../../model/collections.ts';
import type { FieldSite } from '../../model/finding.ts';
import { formatPath, startsWith, valueAt } from '../../model/path.ts';
import { mayBecomeNull } from '../../model/placeholder.ts';
import { childNodes, childSchemas, type SchemaNode } from './node.ts';

// `loadCel` must have finished before anything here but `hasRules` is called.

/** A rule of `x-kubernetes-validations` that did not come out true. */
export interface RuleOutcome {
  /** The rule's `self`. */
  readonly node: SchemaNode;
  readonly rule: ValidationRule;
  /** Its place among the rules of its schema. */
  readonly index: number;
  readonly result: (
    | { readonly type: 'false'; readonly computedMessage?: string }
    | Exclude<Evaluation, { type: 'value' }>
  ) & {
    /** A placeholder or ciphertext that decides the rule. Without one, the rule fails whatever they hold. */
    readonly restsOn?: FieldSite;
  };
}

const schemasWithRules = new WeakMap<JSONSchemaProps, boolean>();

const GAP_REASON = 'it reads a value that is only known at deployment';

/** Whether the schema, or any below it, has rules. */
export function hasRules(schema: JSONSchemaProps): boolean {
  return remembered(
    schemasWithRules,
    schema,
    () => Boolean(schema['x-kubernetes-validations']?.length) || childSchemas(schema).some(hasRules),
  );
}

/** Runs the rules on a pruned and defaulted object that is being created. */
export function runRules(root: SchemaNode, minor: number): RuleOutcome[] {
  const budget = newBudget();
  return [...ruledNodes(root)].flatMap((node) =>
    (node.schema['x-kubernetes-validations'] ?? []).flatMap((rule, index) => {
      const result = runRule(rule, node, minor, budget);
      return result ? [{ node, rule, index, result }] : [];
    }),
  );
}

/** Undefined if the rule holds or is skipped. `stored` is the value that an update replaces. */
export function runRule(
  rule: ValidationRule,
  node: SchemaNode,
  minor: number,
  budget: Budget,
  stored?: SchemaNode,
): RuleOutcome['result'] | undefined {
  const program = compile(rule.rule ?? '', minor);
  if ('fault' in program) return { type: 'unsupported', reason: 'it does not compile' };
  const self = typedValue(node.value, node.schema);
  const old = program.names.has('oldSelf') ? oldVariables(rule, minor, stored) : {};
  if (!old) return undefined;
  const evaluation = evaluate(program, { self, ...old }, budget);
  if (evaluation.type === 'unsupported') return evaluation;
  if (evaluation.type === 'value' && evaluation.value === true) return undefined;
  if (evaluation.type === 'value' && evaluation.value !== false)
    return { type: 'unsupported', reason: 'it gives no true or false' };
  const restsOn = decidingUnknown(program, rule, node, budget, stored);
  if (evaluation.type === 'error') return { ...evaluation, restsOn };
  const message = rule.messageExpression ? compile(rule.messageExpression, minor) : undefined;
  if (!message || 'fault' in message) return { type: 'false', restsOn };
  const computed = computedMessage(evaluate(message, { self, ...(stored && old) }, budget));
  return { type: 'false', computedMessage: computed, restsOn };
}

/** The server runs no rule on a null. */
function* ruledNodes(node: SchemaNode): Generator<SchemaNode> {
  if (node.value === null || !hasRules(node.schema)) return;
  yield node;
  for (const child of childNodes(node)) yield* ruledNodes(child);
}

/** Runs a failed rule again without the values that are only known at deployment, to see whether it needs one. */
function decidingUnknown(
  program: Program,
  rule: ValidationRule,
  node: SchemaNode,
  budget: Budget,
  stored?: SchemaNode,
): FieldSite | undefined {
  const own = gapsIn(node, stored !== undefined);
  const ofStored = stored ? storedGapsIn(stored, node) : new Map<Gap, FieldSite>();
  const sites = new Map([...own, ...ofStored]);
  if (sites.size === 0) return undefined;
  const self = typedValue(node.value, node.schema, [...own.keys()]);
  const old = oldVariables(rule, program.minor, stored, [...ofStored.keys()]);
  const evaluation = evaluate(program, { self, ...old }, budget);
  if (evaluation.type !== 'unsupported') return undefined;
  const [first] = sites.values();
  return (evaluation.gap && sites.get(evaluation.gap)) ?? first;
}

/** What a transition rule sees of the old value; undefined where the rule is skipped for want of one. */
function oldVariables(
  { optionalOldSelf }: ValidationRule,
  minor: number,
  stored?: SchemaNode,
  gaps?: readonly Gap[],
): Variables | undefined {
  const isOptional = optionalOldSelf && isFeatureOn('CRDValidationRatcheting', minor);
  const oldSelf = stored && typedValue(stored.value, stored.schema, gaps);
  if (isOptional) return { oldSelf: optionalValue(oldSelf) };
  return oldSelf === undefined ? undefined : { oldSelf };
}

/**
 * What a rule cannot know of a node, each with the field that holds the placeholder or the ciphertext. In an update
 * the two versions were made to agree on which keys are there, so only the values are open.
 */
function gapsIn({ field, value }: SchemaNode, isUpdate: boolean): Map<Gap, FieldSite> {
  const { resource, path: start } = field;
  const gaps = new Map<Gap, FieldSite>();
  for (const { path, isKey } of resource.unknowns ?? []) {
    // SOPS takes its own key out as it decrypts.
    if (!startsWith(path, start) || path[0] === 'sops') continue;
    const inner = path.slice(start.length);
    const site = { resource, path, isKey };
    if (isKey) {
      if (!isUpdate && inner.length > 0)
        gaps.set({ path: inner.slice(0, -1), extent: 'members', reason: GAP_REASON }, site);
    } else if (valueAt(value, inner) !== undefined) {
      const extent = !isUpdate && mayBecomeNull(valueAt(value, inner)) ? 'presence' : 'value';
      gaps.set({ path: inner, extent, reason: GAP_REASON }, site);
      if (start.length === 0 && formatPath(path) === 'metadata.generateName' && !resource.id.name)
        gaps.set({ path: ['metadata', 'name'], extent: 'value', reason: GAP_REASON }, site);
    }
  }
  return gaps;
}

/** The gaps in the stored version of `node`. It has taken over the unknown values of the new version. */
function storedGapsIn(stored: SchemaNode, node: SchemaNode): Map<Gap, FieldSite> {
  const taken = [...gapsIn(node, true)].filter(
    ([{ path }]) => valueAt(stored.value, path) === valueAt(node.value, path),
  );
  return new Map([...gapsIn(stored, true), ...taken]);
}
