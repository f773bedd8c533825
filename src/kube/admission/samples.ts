import { remembered } from '../../model/collections.ts';
import { isJsonArray, objectOrEmpty, scalarText, stringifyJson } from '../../model/json.ts';
import { memberAt } from '../../model/path.ts';
import { groupKindKey, type Resource } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';

/** Two files that say the same thing may be a slip. So many are alternatives. */
const FEWEST_ALTERNATIVES = 3;

const known = new WeakMap<Target, boolean>();

/**
 * Whether plain files are a collection to pick from, which nobody applies as a whole: several of them define one
 * object, or set one bound for a namespace that they do not name.
 */
export function holdsSamples(target: Target): boolean {
  if (target.type !== 'plain' || target.deployers.some(({ by }) => by)) return false;
  return remembered(known, target, ({ resources }) => {
    const files = new Map<string, Set<string>>();
    const hasAlternatives = (subject: string, { origin }: Resource): boolean =>
      remembered(files, subject, () => new Set<string>()).add(origin.file).size >= FEWEST_ALTERNATIVES;
    return resources.some((resource) => subjectsOf(resource).some((subject) => hasAlternatives(subject, resource)));
  });
}

function subjectsOf({ id, written }: Resource): string[] {
  // Each file of an application often brings its Namespace along.
  const own = id.name && id.kind !== 'Namespace' ? [`${groupKindKey(id)}/${id.namespace}/${id.name}`] : [];
  if (id.namespace || (id.kind !== 'ResourceQuota' && id.kind !== 'LimitRange')) return own;
  const { hard, scopes = null, scopeSelector = null, limits } = objectOrEmpty(written.spec);
  const ofQuota = Object.keys(objectOrEmpty(hard)).map((name) => stringifyJson([name, scopes, scopeSelector]));
  const ofRange = (isJsonArray(limits) ? limits : []).map((item) => scalarText(memberAt(item, 'type')));
  return [...own, ...ofQuota, ...ofRange];
}
