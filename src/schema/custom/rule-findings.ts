import type { Finding, Reason } from '../../model/finding.ts';
import { ownValue } from '../../model/json.ts';
import type { CustomKind } from './definition.ts';
import { parseFieldPath } from './field-path.ts';
import { memberOf, type Node } from './node.ts';
import type { RuleOutcome } from './rules.ts';
import { schemaSite } from './schema-site.ts';
import { touchesSecret } from './secrecy.ts';
import { authorsText, labelOf, subjectOf } from './violation.ts';

const REASONS: Readonly<Record<string, Reason>> = {
  FieldValueForbidden: 'forbidden',
  FieldValueRequired: 'required',
  FieldValueDuplicate: 'duplicate',
};

export function ruleFinding({ node, rule, index, result }: RuleOutcome, kind: CustomKind): Finding {
  const { resource, path } = node.field;
  const expression = authorsText(rule.rule ?? '');
  const stated = authorsText(rule.message ?? '');
  const related = schemaSite(kind, path, ['x-kubernetes-validations', index, 'rule'], 'the rule');
  const restsOn = result.restsOn ? [result.restsOn] : [];
  const common = { reason: 'invalid', at: { resource, path }, related, restsOn } as const;
  const detail = (text: string | undefined): string => (text && !touchesSecret(node) ? authorsText(text) : '');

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
    help: `Make this true, where self is ${nameOf(node, labelOf(node.field))}: ${expression}.`,
    at: { resource, path: blamed.field.path },
  };
}

export function blamedNode(node: Node, fieldPath = ''): Node {
  const keys = parseFieldPath(fieldPath, true);
  return 'fault' in keys ? node : keys.reduce(memberOf, node);
}

function nameOf({ parent, field }: Node, name: string): string {
  return parent ? name : `this ${field.resource.id.kind}`;
}
