import { compile, newBudget } from '../../cel/index.ts';
import type { Pair } from '../../model/change.ts';
import { groupBy } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import type { Finding } from '../../model/finding.ts';
import {
  holdsNull,
  isJsonArray,
  isJsonObject,
  isSameJson,
  type Json,
  type JsonObject,
  objectOrEmpty,
  ownValue,
  setOwnValue,
  stringifyJson,
} from '../../model/json.ts';
import { formatPath, memberAt, valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import type { CustomKind } from './definition.ts';
import { itemNodes, memberNode, membersOf, nodesIn, rootNode, type SchemaNode } from './node.ts';
import { blamedNode, ruleFinding } from './rule-findings.ts';
import { hasRules, type RuleOutcome, runRule } from './rules.ts';
import { validateObject } from './validate.ts';
import { crdText, labelOf, show, touchesSecret } from './violation.ts';

/** A value of the new object, and the one that it takes the place of. */
interface NodePair {
  readonly node: SchemaNode;
  readonly old: SchemaNode;
}

/**
 * Runs the rules that read `oldSelf`, which the server never ratchets. All other faults are found by judging the new
 * object by itself, as an empty cluster would.
 */
export function checkTransitions({ previous, next }: Pair, kind: CustomKind, minor: number): Finding[] {
  const { resource } = next;
  const isConverted =
    previous.resource.id.apiVersion !== resource.id.apiVersion &&
    (!kind.definition || kind.definition.spec.value?.conversion?.strategy === 'Webhook');
  if (!hasRules(kind.schema) || isConverted || !isJsonObject(previous.value)) return [];
  const before = asSeenByApply(previous.resource.written, previous.value, resource.written);
  const current = validateObject(resource.written, resource, kind, minor);
  const stored = validateObject({ ...before, apiVersion: resource.id.apiVersion }, previous.resource, kind, minor);
  const isWhole = [current, stored].every(({ violations }) => violations.length === 0) && !resource.unknowns;
  const budget = newBudget();

  return [...ruledPairs({ node: current.root, old: stored.root })].flatMap(({ node, old }) =>
    (node.schema['x-kubernetes-validations'] ?? []).flatMap((rule, index) => {
      const program = compile(rule.rule ?? '', minor);
      if ('fault' in program || !program.names.has('oldSelf')) return [];
      const result = runRule(rule, node, minor, budget, old);
      // With optionalOldSelf, a rule may refuse the new object as well, and that is one fault.
      if (!result || result.restsOn || runRule(rule, node, minor, budget)) return [];
      const outcome = { node, rule, index, result };
      if (result.type === 'unsupported') return ruleFinding(outcome, kind);
      // An evaluation error most likely comes from another fault, or from the status, which only a cluster has.
      if (result.type === 'error' && (!isWhole || /\bstatus\b/.test(rule.rule ?? ''))) return [];
      return transitionFinding(outcome, old, kind);
    }),
  );
}

function* ruledPairs(pair: NodePair): Generator<NodePair> {
  if (pair.node.value === null || !hasRules(pair.node.schema)) return;
  yield pair;
  for (const child of correlatedChildren(pair)) yield* ruledPairs(child);
}

/** A failed transition rule, on the changed value that it most likely objects to. */
function transitionFinding(outcome: RuleOutcome, old: SchemaNode, kind: CustomKind): Finding {
  const { node, rule, result } = outcome;
  const plain = ruleFinding(outcome, kind);
  const expression = crdText(rule.rule ?? '');
  const start = { node: blamedNode(node, rule.fieldPath), old: blamedNode(old, rule.fieldPath) };
  const change = innermostChange(start, new Set(rule.rule?.split(/\W+/)));
  const computed = result.type === 'false' && !touchesSecret(node) && !touchesSecret(old) && result.computedMessage;
  const said = crdText(computed || (rule.message ?? '')) || expression;
  const verdict = result.type === 'false' ? `breaks a rule: ${said}` : `leaves a rule without a value that it reads`;
  const subject = node.parent ? labelOf(node.field) : 'the object';
  return {
    ...plain,
    rule: 'update/failed-transition-rule',
    message: `${describeChange(change)}, which ${verdict}`,
    help: `Keep this true, where self is ${subject} and oldSelf its stored value: ${expression}. Otherwise give the object a new name, or delete it before this is applied.`,
    at: { resource: node.field.resource, path: change.node.field.path },
  };
}

/** Follows the change down, by the keys that the rule names where it names any. */
function innermostChange(pair: NodePair, words: ReadonlySet<string>): NodePair {
  const changed = comparableChildren(pair).filter(({ node, old }) => !isSameJson(node.value, old.value));
  const child = changed.find(({ node }) => words.has(node.field.key)) ?? changed[0];
  return child ? innermostChange(child, words) : pair;
}

function comparableChildren(pair: NodePair): NodePair[] {
  const { node, old } = pair;
  if (isJsonObject(node.value) && isJsonObject(old.value)) {
    const keys = new Set([...Object.keys(node.value), ...Object.keys(old.value)]);
    if (!node.parent) keys.delete('metadata');
    return [...keys].map((key) => ({ node: memberNode(node, key), old: memberNode(old, key) }));
  }
  if (!isJsonArray(node.value) || !isJsonArray(old.value) || node.value.length !== old.value.length) return [];
  const byKey = correlatedChildren(pair);
  if (byKey.length === node.value.length) return byKey;
  const olds = itemNodes(old);
  return itemNodes(node).map((item, index) => ({ node: item, old: olds[index] ?? item }));
}

function describeChange({ node, old }: NodePair): string {
  const name = node.parent ? labelOf(node.field) : formatPath([node.field.resource.id.kind]);
  const isSame = isSameJson(node.value, old.value);
  if (touchesSecret(node) || touchesSecret(old)) return `${name} ${isSame ? 'stays as it is' : 'changes'}`;
  const [before, after] = [old, node].map(({ value }) => (value === null ? 'not set' : show(value)));
  return isSame ? `${name} stays ${after}` : `${name} changes from ${before} to ${after}`;
}

/** The children that had a value before. The server pairs a map's by key, and a list's only by its map keys. */
function correlatedChildren({ node, old }: NodePair): NodePair[] {
  if (!isJsonArray(node.value)) {
    return membersOf(node)
      .map((member) => ({ node: member, old: memberNode(old, member.field.key) }))
      .filter((member) => member.old.value !== null);
  }
  const keys = node.schema['x-kubernetes-list-map-keys'];
  if (node.schema['x-kubernetes-list-type'] !== 'map' || !keys?.length) return [];
  const olds = groupBy(itemNodes(old), (item) => identityOf(item.value, keys));
  olds.delete(undefined);
  return itemNodes(node).flatMap((item) => {
    const before = olds.get(identityOf(item.value, keys))?.[0];
    return before ? { node: item, old: before } : [];
  });
}

function identityOf(item: Json, keys: readonly string[]): string | undefined {
  const values = keys.map((key) => memberAt(item, key) ?? null);
  return values.includes(null) ? undefined : stringifyJson(values);
}

/**
 * The old object as an apply sees it: what its file wrote, and the defaults that it got then, wherever the new file
 * writes over them. A default that neither file writes stays as it is, so it is left for the new schema to fill in on
 * both sides.
 */
function asSeenByApply(written: JsonObject, stored: Json | undefined, next: JsonObject): JsonObject {
  if (!isJsonObject(stored)) return written;
  const copy: Record<string, Json> = { ...written };
  for (const [key, after] of Object.entries(next)) {
    const [before, held] = [ownValue(written, key), ownValue(stored, key)];
    if (held === undefined || isSameJson(before, after)) continue;
    setOwnValue(
      copy,
      key,
      isJsonObject(after) && isJsonObject(held) ? asSeenByApply(objectOrEmpty(before), held, after) : held,
    );
  }
  return copy;
}

/** Creating an object prunes the nulls that its schema does not allow. Server-side apply validates them instead. */
export function checkNulled({ previous, next: { resource } }: Pair, { schema }: CustomKind): Finding[] {
  return [...nodesIn(rootNode(new Field<Json>(resource, resource.written), schema))].flatMap((node): Finding[] => {
    const { value, field } = node;
    if ((value !== null && !isEmptyMap(value)) || !refusesNull(node)) return [];
    const { path } = field;
    const old = valueAt(previous.resource.written, path) ?? null;
    if (old === null) return [];
    const common = { reason: 'invalid', at: { resource, path } } as const;
    if (value === null) {
      const message = `${labelOf(field)} changes to null, which its schema does not allow`;
      return [{ ...common, rule: 'update/nulled-field', message, help: 'To unset the field, remove its line.' }];
    }
    if (isReplacedWhole(node)) return [];
    // A stored default keeps the map from becoming null.
    const stored = isJsonObject(previous.value) ? valueAt(previous.value, path) : undefined;
    if (!isJsonObject(old) || isEmptyMap(old) || Object.keys(stored ?? {}).some((key) => !Object.hasOwn(old, key)))
      return [];
    const message = `${labelOf(field)} is emptied, which leaves it null, and its schema allows none`;
    const help = 'Remove its line, or keep one of its fields.';
    return [{ ...common, rule: 'update/server-side-leftover', message, help }];
  });
}

/** The nulls that server-side apply refuses even in a new object. Creating refuses one in a list too, and says so. */
export function checkNulls(resource: Resource, { schema }: CustomKind): Finding[] {
  if (!holdsNull(resource.written)) return [];
  return [...nodesIn(rootNode(new Field<Json>(resource, resource.written), schema))]
    .filter((node) => node.value === null && !isJsonArray(node.parent?.value) && refusesNull(node))
    .map(({ field }) => ({
      rule: 'apply/null-field',
      reason: 'invalid',
      message: `${labelOf(field)} is null, which its schema does not allow`,
      help: 'Remove its line, or give it a value.',
      at: { resource, path: field.path },
    }));
}

/** Server-side apply takes no field out of an atomic map or list, or out of anything within one. */
function isReplacedWhole({ schema, value, parent }: SchemaNode): boolean {
  const isAtomic = isJsonArray(value)
    ? schema['x-kubernetes-list-type'] !== 'map'
    : schema['x-kubernetes-map-type'] === 'atomic';
  return isAtomic || (parent !== undefined && isReplacedWhole(parent));
}

function isEmptyMap(value: Json): boolean {
  return isJsonObject(value) && Object.keys(value).length === 0;
}

function refusesNull(node: SchemaNode): boolean {
  const { schema, field } = node;
  if (schema.nullable || schema.default !== undefined) return false;
  const isTyped = Boolean(schema.type || schema['x-kubernetes-int-or-string']);
  return isTyped && !isInObjectMeta(node) && field.path[0] !== 'status';
}

/** The server decodes the metadata of a resource, embedded or not, and so loses its nulls. */
function isInObjectMeta({ field, parent }: SchemaNode): boolean {
  if (!parent) return false;
  const isResource = !parent.parent || parent.schema['x-kubernetes-embedded-resource'];
  return Boolean(isResource && field.path.at(-1) === 'metadata') || isInObjectMeta(parent);
}
