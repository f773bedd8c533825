import type { Finding } from '../../model/finding.ts';
import { isJsonArray, isJsonObject, isSameJson } from '../../model/json.ts';
import { formatPath } from '../../model/path.ts';
import { type Correlated, correlatedChildren } from './correlation.ts';
import type { CustomKind } from './definition.ts';
import { itemsOf, memberOf, type Node } from './node.ts';
import { blamedNode, ruleFinding } from './rule-findings.ts';
import type { RuleOutcome } from './rules.ts';
import { touchesSecret } from './secrecy.ts';
import { authorsText, labelOf, show } from './violation.ts';

/** A failed transition rule, on the changed value that it most likely objects to. */
export function transitionFinding(outcome: RuleOutcome, old: Node, kind: CustomKind): Finding {
  const { node, rule, result } = outcome;
  const plain = ruleFinding(outcome, kind);
  const expression = authorsText(rule.rule ?? '');
  const start = { node: blamedNode(node, rule.fieldPath), old: blamedNode(old, rule.fieldPath) };
  const change = narrowed(start, new Set(rule.rule?.split(/\W+/)));
  const computed = result.type === 'false' && !touchesSecret(node) && !touchesSecret(old) && result.computedMessage;
  const said = authorsText(computed || (rule.message ?? '')) || expression;
  const verdict = result.type === 'false' ? `breaks a rule: ${said}` : `leaves a rule without a value that it reads`;
  const subject = node.parent ? labelOf(node.field) : 'the object';
  return {
    ...plain,
    rule: 'update/failed-transition-rule',
    message: `${describe(change)}, which ${verdict}`,
    help: `Keep this true, where self is ${subject} and oldSelf its stored value: ${expression}. Otherwise give the object a new name, or delete it before this is applied.`,
    at: { resource: node.field.resource, path: change.node.field.path },
  };
}

/** Follows the change down, by the keys that the rule names where it names any. */
function narrowed(pair: Correlated, words: ReadonlySet<string>): Correlated {
  const changed = childrenOf(pair).filter(({ node, old }) => !isSameJson(node.value, old.value));
  const child = changed.find(({ node }) => words.has(node.field.key)) ?? changed[0];
  return child ? narrowed(child, words) : pair;
}

function childrenOf(pair: Correlated): Correlated[] {
  const { node, old } = pair;
  if (isJsonObject(node.value) && isJsonObject(old.value)) {
    const keys = new Set([...Object.keys(node.value), ...Object.keys(old.value)]);
    if (!node.parent) keys.delete('metadata');
    return [...keys].map((key) => ({ node: memberOf(node, key), old: memberOf(old, key) }));
  }
  if (!isJsonArray(node.value) || !isJsonArray(old.value) || node.value.length !== old.value.length) return [];
  const byKey = correlatedChildren(pair);
  if (byKey.length === node.value.length) return byKey;
  const olds = itemsOf(old);
  return itemsOf(node).map((item, index) => ({ node: item, old: olds[index] ?? item }));
}

function describe({ node, old }: Correlated): string {
  const name = node.parent ? labelOf(node.field) : formatPath([node.field.resource.id.kind]);
  const isSame = isSameJson(node.value, old.value);
  if (touchesSecret(node) || touchesSecret(old)) return `${name} ${isSame ? 'stays as it is' : 'changes'}`;
  const [before, after] = [old, node].map(({ value }) => (value === null ? 'not set' : show(value)));
  return isSame ? `${name} stays ${after}` : `${name} changes from ${before} to ${after}`;
}
