import type { Finding, Reason } from '../../model/finding.ts';
import { ownValue } from '../../model/json.ts';
import { quote } from '../../model/wording.ts';
import type { CustomKind } from './definition.ts';
import { memberNode, type SchemaNode } from './node.ts';
import type { RuleOutcome } from './rules.ts';
import { crdText, labelOf, schemaSite, subjectOf, touchesSecret } from './violation.ts';

/** Beyond this, a rule's own message tells more than its expression. */
const LONGEST_HELPFUL_RULE = 160;

const REASONS: Readonly<Record<string, Reason>> = {
  FieldValueForbidden: 'forbidden',
  FieldValueRequired: 'required',
  FieldValueDuplicate: 'duplicate',
};

const QUOTED = String.raw`'.*?(?<!\\)'`;
/** After a dot the server takes any token for a key, even a bracket or text in quotes. */
const STEP = new RegExp(String.raw`\.(${QUOTED}|'.*|[.[\]]|[^.[\]]+)|\[(?=(${QUOTED}))\2\]`, 'gsy');
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  "'": "'",
  '\\': '\\',
};

export function ruleFinding({ node, rule, index, result }: RuleOutcome, kind: CustomKind): Finding {
  const { resource, path } = node.field;
  const expression = crdText(rule.rule ?? '');
  const stated = crdText(rule.message ?? '');
  const related = schemaSite(kind, path, ['x-kubernetes-validations', index, 'rule'], 'the rule');
  const restsOn = result.restsOn ? [result.restsOn] : [];
  const common = { reason: 'invalid', at: { resource, path }, related, restsOn } as const;
  const nameOf = ({ parent }: SchemaNode, name: string): string => (parent ? name : `this ${resource.id.kind}`);
  const detail = (text: string | undefined): string => (text && !touchesSecret(node) ? crdText(text) : '');

  if (result.type === 'unsupported') {
    const why = detail(result.reason);
    return {
      ...common,
      rule: 'crd/unchecked-rule',
      message: `a rule of ${resource.id.kind} was not checked${why && `: ${why}`}`,
      help: `Make sure yourself that this holds: ${expression}.`,
    };
  }
  if (result.type === 'error') {
    const why = detail(result.message);
    return {
      ...common,
      rule: 'crd/failed-rule',
      message: `a rule cannot be evaluated on ${nameOf(node, labelOf(node.field))}${why && `: ${why}`}`,
      help: `The server refuses the object for that. Give the rule the values that it reads: ${expression}.`,
    };
  }
  const blamed = blamedNode(node, rule.fieldPath);
  const subject = nameOf(blamed, blamed.value === null ? labelOf(blamed.field) : subjectOf(blamed));
  return {
    ...common,
    rule: 'crd/failed-rule',
    reason: ownValue(REASONS, rule.reason ?? '') ?? 'invalid',
    message: `${subject} breaks a rule: ${detail(result.computedMessage) || stated || expression}`,
    help:
      stated && expression.length > LONGEST_HELPFUL_RULE
        ? 'Change it as the rule asks.'
        : `Make this true, where self is ${nameOf(node, labelOf(node.field))}: ${expression}.`,
    at: { resource, path: blamed.field.path },
  };
}

export function blamedNode(node: SchemaNode, fieldPath = ''): SchemaNode {
  const keys = parseFieldPath(fieldPath, true);
  return 'fault' in keys ? node : keys.reduce(memberNode, node);
}

/**
 * The keys in a validation rule's `.limits['example.com/gpu']`, or in a selectable field's path, which has no brackets.
 * A `fault` completes a sentence about the path.
 */
export function parseFieldPath(text: string, allowsBrackets: boolean): readonly string[] | { fault: string } {
  const keys: string[] = [];
  let end = 0;
  for (const [step, plain, quoted = ''] of text.matchAll(STEP)) {
    if (plain === undefined && !allowsBrackets) return { fault: 'has brackets' };
    const key = plain ?? unquote(quoted);
    if (key === undefined) return { fault: 'has an unknown escape' };
    keys.push(key);
    end += step.length;
  }
  if (end === text.length) return keys;
  return { fault: /^[.[]/.test(text) ? `cannot be read from ${quote(text.slice(end))} on` : 'does not start with "."' };
}

function unquote(quoted: string): string | undefined {
  const parts = quoted.slice(1, -1).split(/\\(.)/);
  const decoded = parts.map((part, index) => (index % 2 ? ownValue(ESCAPES, part) : part));
  return decoded.includes(undefined) ? undefined : decoded.join('');
}
