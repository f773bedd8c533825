import { checkObject } from '../../src/admit/object.ts';
import { Policies } from '../../src/admit/policies.ts';
import { prepareFor } from '../../src/admit/prepare.ts';
import { ClusterObjects } from '../../src/kube/cluster-objects.ts';
import type { Finding } from '../../src/model/finding.ts';
import { Neighbours } from '../../src/model/neighbours.ts';
import { describeResource } from '../../src/model/resource.ts';
import { ruleOfPolicy } from '../../src/rules/policy/index.ts';
import { Catalog } from '../../src/schema/custom/catalog.ts';
import { resourceOf } from './files.ts';
import { installedObjects, type PolicyTrial } from './policy-round.ts';
import type { Plan } from './round.ts';

/** Judges the trials as the gate does. They agree if the verdict, the failing policies and the messages are the same. */
export async function comparePolicies(
  plan: Plan,
  trials: readonly PolicyTrial[],
  show: number,
): Promise<{ text: string; hasPassed: boolean }> {
  const resources = installedObjects().map(resourceOf);
  const project = { targets: [], definitions: { named: [], found: [] }, schemas: new Map(), policies: { resources } };
  await prepareFor(project);
  const policies = new Policies(project, new Catalog(project), plan.minor, [], { makesPods: false });
  const differences = trials.flatMap((trial) => {
    const difference = differenceIn(trial, findingsOn(trial, policies, plan.minor));
    return difference ? [`${describeResource(resourceOf(trial.object).id)}: ${difference}`] : [];
  });
  const names = resources.filter(({ id }) => id.kind === 'ValidatingAdmissionPolicy').map(({ id }) => id.name);
  const failing = (name: string): number =>
    trials.filter(({ failures }) => failures.some(([policy]) => policy === name)).length;
  const problems = [...policies.faults, ...policies.notices()].map(({ message }) => message).concat(differences);
  const updates = trials.filter(({ previous }) => previous).length;
  const denied = trials.filter(({ isDenied }) => isDenied).length;
  const lines = [
    `${'Policy'.padEnd(36)}failing objects`,
    ...names.map((name) => `${name.padEnd(36)}${String(failing(name)).padStart(15)}`),
    '',
    ...problems.slice(0, show),
    `Kubernetes ${plan.release}, seed ${plan.seed}, ${names.length} policies, ${trials.length} objects of which ${updates} are updates.`,
    `The server denied ${denied}. The gate agrees on ${trials.length - differences.length} of ${trials.length}.`,
  ];
  return { text: lines.join('\n'), hasPassed: problems.length === 0 && denied > 0 && denied < trials.length };
}

function findingsOn({ object, previous }: PolicyTrial, policies: Policies, minor: number): Finding[] {
  const next = checkObject(resourceOf(object), minor).object;
  const target = new Neighbours(
    { name: '', type: 'plain', reason: '', deployers: [], files: [], resources: [next.resource] },
    [next],
  );
  const changed = previous ? [{ previous: checkObject(resourceOf(previous), minor).object, next }] : [];
  const cluster = new ClusterObjects([target]);
  return [
    ...policies.ofCreating(cluster, new Set()),
    ...policies.ofUpdating([cluster], [{ neighbours: target, changed }]),
  ];
}

function differenceIn({ object, isDenied, failures }: PolicyTrial, findings: readonly Finding[]): string | undefined {
  const said = (rule: string): string[] =>
    failures.flatMap(([policy, message]) => (ruleOfPolicy(policy) === rule ? wording(message) : []));
  const missed = failures.find(([policy]) => !findings.some(({ rule }) => rule === ruleOfPolicy(policy)));
  if (missed) return `only the server has ${missed.join(': ')}`;
  // The gate evaluates no message expression on a Secret.
  const extra = findings.find(({ rule, message }) =>
    object.kind === 'Secret' ? said(rule).length === 0 : !said(rule).includes(wording(message)),
  );
  if (extra)
    return `the gate has ${extra.rule}: ${extra.message}; the server has ${said(extra.rule).join(' | ') || 'nothing'}`;
  return findings.some(({ severity }) => severity === 'error') === isDenied
    ? undefined
    : `the server ${isDenied ? 'denies' : 'admits'} it`;
}

/** Each side has its own words for an expression that ends in an error. */
function wording(message: string): string {
  return /resulted in error|ends in an error/.test(message)
    ? 'an error'
    : message.replace(/\s+/g, ' ').replace(/\.$/, '');
}
