import { join } from 'node:path';
import { environmentNamed } from '../model/path-hints.ts';
import { compareText } from '../model/wording.ts';
import type { FileTree } from '../trees/tree.ts';

const COMMON = /^(?:common|base|global|shared)$/;
/** Such a file is for reading, is filled in first, or is one part of an environment. */
const NOT_DEPLOYED_ALONE =
  /^(?:examples?|samples?|templates?|tpl|tmpl|dist|schema|secrets?|enc|encrypted|sops|vault|overrides?|patch|old|bak|backup)$/;
const VALUES_NAME = /^(?:values[-._/](.+)|([a-z\d]+)[-._]values)\.ya?ml$/i;

/**
 * The values of each environment that a chart's files name, as lists in which a later file wins. `values-prod-eu.yaml`
 * goes on top of `values-prod.yaml`, which then may not be whole, and `values-common.yaml` goes below all.
 */
export function environmentsOf(root: string, tree: FileTree): string[][] {
  const files = ['', 'values/']
    .flatMap((folder) => tree.entriesIn(join(root, folder)).map(({ name, type }) => ({ path: folder + name, type })))
    .flatMap(({ path, type }) => {
      const [, after, before] = VALUES_NAME.exec(path) ?? [];
      const label = (after ?? before)?.toLowerCase();
      const words = label?.split(/[-._]/) ?? [];
      if (type !== 'file' || !label || words.some((word) => NOT_DEPLOYED_ALONE.test(word))) return [];
      return { file: tree.nameOf(join(root, path)), label: words.join('-'), words };
    })
    .sort((left, right) => left.words.length - right.words.length || compareText(left.file, right.file));
  const common = files.filter(({ label }) => COMMON.test(label));
  const named = files.filter(({ words }) => words.some(environmentNamed));
  return named
    .filter((one) => !named.some(({ label }) => label.startsWith(`${one.label}-`)))
    .map((one) => [...common, ...named.filter(({ label }) => one.label.startsWith(`${label}-`)), one])
    .map((layers) => layers.map(({ file }) => file))
    .filter((layers) => layers.every((file) => holdsValues(tree.peek(file))));
}

function holdsValues(text: string | undefined): boolean {
  return text !== undefined && ![/^apiVersion:/m, /^kind:/m, /^metadata:/m].every((key) => key.test(text));
}
