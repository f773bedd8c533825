import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkAnnotations, checkLabels } from '../../checks/labels.ts';
import { metadata } from '../../selectors.ts';

export const invalidLabel: Rule<ObjectMeta> = defineRule({
  id: 'builtin/invalid-label',
  severity: 'error',
  summary: 'A label whose key or value the API server would refuse.',
  details: `A value is empty, or at most 63 letters, digits, \`-\`, \`_\` and \`.\` with a letter or digit at each end. A key has the
same form, and may follow a DNS subdomain and a \`/\`. Versions with a \`+\`, branch names with a \`/\` and stray quotes are the usual faults.`,
  upstream: 'apimachinery: pkg/apis/meta/v1/validation, ValidateLabels',
  on: metadata(),
  check: (meta, context) => checkLabels(meta.at('labels'), context),
});

export const invalidAnnotation: Rule<ObjectMeta> = defineRule({
  id: 'builtin/invalid-annotation',
  severity: 'error',
  summary: 'An annotation key that the API server would refuse, or annotations that are too large.',
  details: `A key has the form of a label's key, in any letter case. Values are free, but all keys and values of one object
together may take 256 KiB.`,
  upstream: 'apimachinery: pkg/api/validation, ValidateAnnotations',
  on: metadata(),
  check: (meta, context) => checkAnnotations(meta.at('annotations'), context),
});
