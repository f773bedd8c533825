import { declarationOf } from '../kube/definitions.ts';
import type { Method } from '../model/bundle.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Stage, Wait } from '../model/plan.ts';
import type { Resource } from '../model/resource.ts';
import { isHookRun } from './method.ts';
import { preflightLines } from './preflight.ts';
import { MADE_UP_FUNCTIONS, PREFLIGHT_FUNCTIONS, SCRIPT_FUNCTIONS } from './script-functions.ts';
import {
  inert,
  label,
  type NamespaceScope,
  namespaceScopeOf,
  objectWords,
  type Positions,
  word,
} from './script-words.ts';

interface ScriptInput {
  readonly neighbours: Neighbours;
  readonly namespace: string | undefined;
  /** `file` is relative to the script. */
  readonly stages: readonly (Stage & { readonly file: string })[];
  readonly unfinished: readonly Resource[];
  /** The objects that are left out for their secrets. */
  readonly removed: readonly Resource[];
  methodOf(resource: Resource): Method;
  madeUpLines(positions: Positions): string[];
}

/** Neighbouring objects that one kubectl command can take. */
interface ApplyBatch {
  readonly method: Method;
  readonly first: number;
  last: number;
  scope: NamespaceScope | undefined;
}

const BATCHED: ReadonlySet<Method> = new Set(['apply', 'server-side']);

/** The text of `apply.sh`. */
export function applyScript(input: ScriptInput): string {
  const { neighbours, namespace = '', stages, unfinished, removed, methodOf } = input;
  const places = new Map(
    stages.flatMap(({ resources }, stage) => resources.map((one, index) => [one, `${stage + 1} ${index + 1}`])),
  );
  const positions = new Map([...places, ...removed.map((one, index) => [one, `0 ${index + 1}`] as const)]);
  const madeUp = input.madeUpLines(positions);
  const waitLines = (waits: readonly Wait[]): string[] => waits.flatMap((wait) => waitLine(wait, places));
  const awaited = new Set(stages.flatMap(({ waits }) => waits.map(({ resource }) => resource)));
  const lastHooks = [...places.keys()].filter((resource) => isHookRun(resource) && !awaited.has(resource));
  return [
    '#!/usr/bin/env bash',
    '# Written by manifest-gate. Run it with --help; the steps are at the end.',
    '# shellcheck disable=SC2317,SC2329 # A target may not need every function.',
    'set -euo pipefail',
    '',
    `target=${word(neighbours.target.name)}`,
    `namespace=${word(namespace)}`,
    SCRIPT_FUNCTIONS + PREFLIGHT_FUNCTIONS + (madeUp.length > 0 ? MADE_UP_FUNCTIONS : ''),
    'read_options "$@"',
    ...(unfinished.length > 0 ? [['check_unfinished', ...unfinished.map(label)].join(' \\\n  ')] : []),
    ...stages.map(({ file, resources }, index) => `declare_stage ${index + 1} ${word(file)} ${resources.length}`),
    ...removed.map(({ id }, index) =>
      ['declare_left_out', index + 1, ...[id.apiVersion, id.kind, id.name, id.namespace].map(word)].join(' '),
    ),
    ...preflightLines(neighbours, [...places.keys()], removed, positions),
    'end_preflight',
    ...madeUp,
    ...stages.flatMap(({ reason, resources, waits }, index) => [
      '',
      `# Why: ${inert(reason)}`,
      `begin_stage ${index + 1}`,
      ...waitLines(waits),
      ...batchesOf(resources, methodOf).map(
        ({ method, scope = 'own', first, last }) => `send ${method} ${scope} ${first} ${last}`,
      ),
    ]),
    ...waitLines(lastHooks.map((resource) => ({ until: 'complete', resource }))),
    '',
    'say "==> $target: applied"',
    '',
  ].join('\n');
}

function batchesOf(resources: readonly Resource[], methodOf: ScriptInput['methodOf']): ApplyBatch[] {
  const batches: ApplyBatch[] = [];
  for (const [index, resource] of resources.entries()) {
    const [method, scope, batch] = [methodOf(resource), namespaceScopeOf(resource), batches.at(-1)];
    if (batch?.method === method && BATCHED.has(method) && (!scope || !batch.scope || scope === batch.scope)) {
      batch.last = index + 1;
      batch.scope ??= scope;
    } else {
      batches.push({ method, scope, first: index + 1, last: index + 1 });
    }
  }
  return batches;
}

/** An object is found by its place in a stage, so that its name may be generated, or substituted later. */
function waitLine(wait: Wait, places: Positions): string[] {
  const { until, resource } = wait;
  const versions = until === 'served' && !isUnknownAt(resource, ['metadata', 'name']) && servedVersions(resource);
  if (versions && versions.length > 0) return [['wait_served', ...[resource.id.name, ...versions].map(word)].join(' ')];
  return places.has(resource) ? [`wait_for ${stateOf(wait)} ${objectWords(resource, places)}`] : [];
}

function servedVersions(resource: Resource): string[] {
  return declarationOf(resource).versions.flatMap(({ name, isServed }, index) =>
    name && isServed && !isUnknownAt(resource, ['spec', 'versions', index, 'name']) ? name : [],
  );
}

function stateOf({ until, resource }: Wait): string {
  if (until === 'served') return 'established';
  const expires = typeof valueAt(resource.written, ['spec', 'ttlSecondsAfterFinished']) === 'number';
  return until === 'complete' && expires ? 'complete-or-expired' : until;
}
