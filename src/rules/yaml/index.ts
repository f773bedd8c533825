import type { RuleInfo } from '../../model/rule.ts';

const UPSTREAM = 'kubernetes: apimachinery/pkg/util/yaml and sigs.k8s.io/yaml';

export const yamlRules: readonly RuleInfo[] = [
  {
    id: 'yaml/syntax-error',
    severity: 'error',
    summary: 'A document that kubectl cannot read.',
    details:
      'kubectl reads YAML 1.1 and converts it to JSON, so it refuses some text that editors accept: a tab as ' +
      'indentation, a `%YAML` directive, text after `---`, `.inf`, or a `{{ }}` template that was never rendered. ' +
      'The first fault of each document is reported, and the other documents of the file are still checked.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/duplicate-key',
    severity: 'warning',
    summary: 'A key that is written twice in one map.',
    details:
      'kubectl keeps the last value and says nothing, even with strict validation. A map that is repeated, such as ' +
      'a second `labels` or `env`, replaces the first whole. Keys are compared as kubectl converts them, so `yes` ' +
      'and `true` are the same key.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/lost-document',
    severity: 'warning',
    summary: 'Text that kubectl ignores because the document before it has ended.',
    details:
      'kubectl cuts a file at each `---` and reads one document from each part. It silently drops whatever follows ' +
      'that document: text after a `...` line, a second `{ }` object, or lines that are indented less than the ' +
      'first key. The dropped text is not applied, not checked and not bundled.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/merge-override',
    severity: 'warning',
    summary: 'A key whose value is replaced by a `<<` merge below it.',
    details:
      'In standard YAML the keys that a map writes itself win over those that `<<` merges in, wherever they stand. ' +
      'kubectl applies them in order instead, so a merge overrides the keys above it. With `<<` first, every tool ' +
      'reads the same values.',
    upstream: UPSTREAM,
  },
];
