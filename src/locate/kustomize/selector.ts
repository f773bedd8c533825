import type { LabelSelectorRequirement } from '../../kube/generated/meta-v1.ts';
import { versionOf } from '../../kube/kinds.ts';
import { meetsRequirement } from '../../kube/label-selector.ts';
import { compilePattern } from '../../kube/regex.ts';
import { groupOf } from '../../model/resource.ts';
import { type Draft, idOf } from './draft.ts';
import { fieldAt, textAt } from './traced.ts';
import type { Written } from './written.ts';

const LITERAL = /^[\w-]*$/;
const TERM = /(?:[^,(]|\([^)]*\)?)+/g;

/** Whether the `target` of a patch, or the `select` or `reject` of a replacement, takes in an object. */
export function isSelected(selector: Written, draft: Draft): boolean {
  const { apiVersion, kind } = idOf(draft.root);
  const accepts = (key: string, texts: readonly string[]): boolean => {
    const pattern = selector.at(key).text;
    return pattern === '' || texts.some((text) => matchesWhole(pattern, text));
  };
  const names = draft.ids.map(({ name }) => name);
  const namespaces = draft.ids.map(({ namespace }) => namespace || 'default');
  return (
    accepts('kind', [kind]) &&
    accepts('group', [groupOf(apiVersion)]) &&
    accepts('version', [versionOf(apiVersion)]) &&
    accepts('name', names) &&
    accepts('namespace', namespaces) &&
    hasPairs(selector.at('labelSelector').text, draft, 'labels') &&
    hasPairs(selector.at('annotationSelector').text, draft, 'annotations')
  );
}

export function matchesWhole(pattern: string, text: string): boolean {
  if (pattern === text || LITERAL.test(pattern)) return pattern === text;
  const compiled = compilePattern(`^(?:${pattern})$`);
  return 'test' in compiled && compiled.test(text);
}

function hasPairs(selector: string, { root }: Draft, field: string): boolean {
  if (selector.trim() === '') return true;
  const map = fieldAt(root, 'metadata', field);
  const pairs = Object.fromEntries([...(map?.fields?.keys() ?? [])].map((key) => [key, textAt(map, key)]));
  return (selector.match(TERM) ?? []).every((term) => meetsRequirement(requirementOf(term), pairs));
}

function requirementOf(term: string): LabelSelectorRequirement {
  const [key, ...words] = term.split(/[\s!=(),]+/).filter((word) => word !== '');
  if (term.includes('(')) return { key, operator: words[0] === 'in' ? 'In' : 'NotIn', values: words.slice(1) };
  if (term.includes('=')) return { key, operator: term.includes('!') ? 'NotIn' : 'In', values: [words[0] ?? ''] };
  return { key, operator: term.includes('!') ? 'DoesNotExist' : 'Exists' };
}
