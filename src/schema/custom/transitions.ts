import { compile, newBudget } from '../../cel/index.ts';
import type { Pair } from '../../model/change.ts';
import { Field } from '../../model/field.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import type { Resource } from '../../model/resource.ts';
import { type Correlated, correlatedChildren } from './correlation.ts';
import { type CustomKind, subresourcesOf } from './definition.ts';
import { ruleFinding } from './rule-findings.ts';
import { hasRules, runRule } from './rules.ts';
import { metByApply } from './stored.ts';
import { transitionFinding } from './transition-findings.ts';
import { type Validated, validateObject } from './validate.ts';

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
  const before = metByApply(previous.resource.written, previous.value, resource.written);
  const now = read(resource.written, resource, kind, minor);
  const then = read({ ...before, apiVersion: resource.id.apiVersion }, previous.resource, kind, minor);
  const isWhole = [now, then].every(({ violations }) => violations.length === 0) && !resource.unknowns;
  const budget = newBudget();

  return [...ruledPairs({ node: now.root, old: then.root })].flatMap(({ node, old }) =>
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

function read(written: JsonObject, resource: Resource, kind: CustomKind, minor: number): Validated {
  return validateObject(new Field<Json>(resource, written), kind.schema, minor, subresourcesOf(kind));
}

function* ruledPairs(pair: Correlated): Generator<Correlated> {
  if (pair.node.value === null || !hasRules(pair.node.schema)) return;
  yield pair;
  for (const child of correlatedChildren(pair)) yield* ruledPairs(child);
}
