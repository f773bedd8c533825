import type { Gap } from '../../cel/index.ts';
import type { FieldSite } from '../../model/finding.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import { mayBecomeNull } from '../../model/placeholder.ts';
import type { Node } from './node.ts';

const REASON = 'it reads a value that is only known at deployment';

/**
 * What a rule cannot know of a node, each with the field that holds the placeholder or the ciphertext. In an update
 * the two versions were made to agree on which keys are there, so only the values are open.
 */
export function gapsIn({ field, value }: Node, isUpdate: boolean): Map<Gap, FieldSite> {
  const { resource, path: start } = field;
  const gaps = new Map<Gap, FieldSite>();
  for (const { path, isKey } of resource.unknowns ?? []) {
    // SOPS takes its own key out as it decrypts.
    if (!startsWith(path, start) || path[0] === 'sops') continue;
    const inner = path.slice(start.length);
    const site = { resource, path, isKey };
    if (isKey) {
      if (!isUpdate && inner.length > 0)
        gaps.set({ path: inner.slice(0, -1), extent: 'members', reason: REASON }, site);
    } else if (valueAt(value, inner) !== undefined) {
      const extent = !isUpdate && mayBecomeNull(valueAt(value, inner)) ? 'presence' : 'value';
      gaps.set({ path: inner, extent, reason: REASON }, site);
      if (start.length === 0 && isGenerateName(path) && !resource.id.name)
        gaps.set({ path: ['metadata', 'name'], extent: 'value', reason: REASON }, site);
    }
  }
  return gaps;
}

/** The same for the stored version of `node`, which has taken over the unknown values that the new one has. */
export function storedGapsIn(stored: Node, node: Node): Map<Gap, FieldSite> {
  const taken = [...gapsIn(node, true)].filter(
    ([{ path }]) => valueAt(stored.value, path) === valueAt(node.value, path),
  );
  return new Map([...gapsIn(stored, true), ...taken]);
}

function isGenerateName(path: Path): boolean {
  return path.length === 2 && startsWith(path, ['metadata', 'generateName']);
}
