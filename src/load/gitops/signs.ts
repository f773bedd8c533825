import { DEPLOYERS } from './objects.ts';

/** The groups and kinds with which Flux and Argo CD deploy, of those that a text names. */
export type Signs = readonly string[];

// Either may be alone in a file of values. An annotation's prefix is no group, and a word in a sentence no kind.
const PATTERNS: ReadonlyMap<string, RegExp> = new Map(
  [...DEPLOYERS].flatMap(([kind, group]) => [
    [kind, new RegExp(String.raw`[:"'}]\s*${kind}\b`)],
    [group, new RegExp(String.raw`(?<![\w.])${group.replaceAll('.', '\\.')}(?!/(?!v\d)[a-z])`)],
  ]),
);

export function signsIn(text: string): Signs {
  return [...PATTERNS].flatMap(([word, pattern]) => (text.includes(word) && pattern.test(text) ? word : []));
}

/** Whether a chart or kustomization may render an object that deploys, by the signs in all of its files. */
export function mayDeploy(signs: Signs): boolean {
  return [...DEPLOYERS].some(([kind, group]) => signs.includes(kind) && signs.includes(group));
}
