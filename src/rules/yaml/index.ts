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
      'and `true` are the same key. Flux refuses a repeated key, in what a HelmRelease renders too, so there it is an error.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/lost-object',
    severity: 'error',
    summary: 'An object that kubectl never applies, because no `---` that it can see parts it from another.',
    details:
      'Without `---`, two objects are one map in which the later keys win, and kubectl reports success. The same ' +
      'happens to two items of a `List` without a dash, and to two JSON objects in one pair of braces. kubectl also ' +
      'sees a `---` only between LF or CRLF line ends, so of a file with CR, NEL, LS or PS it applies the first object ' +
      'alone. The target gets no bundle, even with the rule turned off.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/invisible-character',
    severity: 'warning',
    summary: 'A no-break space or another invisible character where YAML needs a space.',
    details:
      'Text that is copied from a web page or a chat often has these as indentation, or after a colon or a dash. ' +
      'YAML reads them as letters, so keys and values end up in other places than they seem to. Where the document ' +
      'does not parse for that reason, `yaml/syntax-error` names the character. Those between quotes, in a block of ' +
      'text, in a comment or further into a value are left alone.',
    upstream: UPSTREAM,
  },
  {
    id: 'yaml/lost-document',
    severity: 'warning',
    summary: 'Text that kubectl ignores because the document before it has ended.',
    details:
      'kubectl cuts a file at each `---` and reads one document from each part. It silently drops whatever follows ' +
      'that document: text after a `...` line, or lines that are indented less than the first key. The dropped text ' +
      'is not applied, not checked and not bundled. A whole object that is dropped with no `...` before it is the ' +
      'error `yaml/lost-object`.',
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
