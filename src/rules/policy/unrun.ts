import { groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonArray } from '../../model/json.ts';
import { memberAt, valueAt } from '../../model/path.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { count, someOf } from '../../model/wording.ts';
import { notChecked } from './index.ts';

const MOST_NAMED = 5;

interface Engine {
  readonly nouns: readonly [one: string, many: string];
  readonly help: string;
}

const OLDER_KYVERNO: Engine = {
  nouns: ['older Kyverno policy', 'older Kyverno policies'],
  help: 'The cluster decides. The gate runs a ValidatingPolicy of policies.kyverno.io, and no ClusterPolicy or Policy.',
};

const GATEKEEPER: Engine = {
  nouns: ['Gatekeeper constraint', 'Gatekeeper constraints'],
  help: 'The cluster decides. The gate runs a ValidatingAdmissionPolicy, and no constraint.',
};

/** One notice for each engine whose policies may refuse objects, and that the gate cannot run. */
export function unrunPolicies(resources: readonly Resource[]): Finding[] {
  return [...groupBy(resources.filter(engineOf), engineOf)].flatMap(([engine, policies]) => {
    if (!engine) return [];
    const names = [...new Set(policies.map(({ id }) => id.name))];
    return {
      rule: notChecked.id,
      reason: 'unsupported',
      message: `no object was checked against ${count(names.length, ...engine.nouns)}: ${someOf(names, MOST_NAMED)}`,
      help: engine.help,
      at: { resource: policies[0], path: ['kind'] },
      toldOnceFor: engine.nouns[0],
      isAboutAll: true,
    };
  });
}

function engineOf({ id, written }: Resource): Engine | undefined {
  const group = groupOf(id.apiVersion);
  if (group === 'constraints.gatekeeper.sh') return GATEKEEPER;
  const rules = group === 'kyverno.io' ? valueAt(written, ['spec', 'rules']) : undefined;
  const judges =
    isJsonArray(rules) && rules.some((rule) => memberAt(rule, 'validate') ?? memberAt(rule, 'verifyImages'));
  return judges ? OLDER_KYVERNO : undefined;
}
