import { storageOf } from '../kube/admission/api-resources.ts';
import { declarationOf } from '../kube/definitions.ts';
import { builtinKind } from '../kube/kinds.ts';
import { referencesOf } from '../kube/references.ts';
import type { Stage, Wait } from '../model/apply-plan.ts';
import type { ScriptMethod } from '../model/bundle.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { valueAt } from '../model/path.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Resource } from '../model/resource.ts';
import { USUAL_NAMESPACES } from '../order/server-needs.ts';
import { isHookRun } from './method.ts';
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
import { isSecretResource } from './secrets.ts';

interface ScriptInput {
  readonly neighbours: Neighbours;
  readonly namespace: string | undefined;
  /** `file` is relative to the script. */
  readonly stages: readonly (Stage & { readonly file: string })[];
  readonly unfinished: readonly Resource[];
  /** The objects that are left out for their secrets. */
  readonly removed: readonly Resource[];
  methodOf(resource: Resource): ScriptMethod;
  madeUpLines(positions: Positions): string[];
}

/** Neighbouring objects that one kubectl command can take. */
interface ApplyBatch {
  readonly method: ScriptMethod;
  readonly first: number;
  last: number;
  scope: NamespaceScope | undefined;
}

const BATCHED: ReadonlySet<ScriptMethod> = new Set(['apply', 'server-side']);
/** For an object of these kinds, the cluster makes a namespace of the same name. */
const MAKES_NAMESPACE: ReadonlySet<string> = new Set(['Namespace', 'Project', 'ProjectRequest', 'SubnamespaceAnchor']);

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
  const lastHooks = [...places.keys()].filter(
    (resource) => isHookRun(resource, neighbours.target) && !awaited.has(resource),
  );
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

/** The lines of `apply.sh` that look for what the bundled objects need and the bundle lacks. */
function preflightLines(
  neighbours: Neighbours,
  bundled: readonly Resource[],
  removed: readonly Resource[],
  positions: Positions,
): string[] {
  const made = bundled.filter(({ id }) => MAKES_NAMESPACE.has(id.kind)).map(({ id }) => id.name);
  const present = [...new Set([...USUAL_NAMESPACES, ...made])];
  const needed = neededSecrets(neighbours, new Set(bundled));
  return [
    `present_namespaces=${word(` ${present.join(' ')} `)}`,
    ...[...usersByNamespace(neighbours, bundled)]
      .filter(([namespace]) => !present.includes(namespace))
      .map(([namespace, user]) => {
        const customObject = builtinKind(user.id) ? '' : ` ${objectWords(user, positions)}`;
        return `need_namespace ${word(namespace)}${customObject}`;
      }),
    ...removed.map((resource) => {
      const isNeeded = (!isSecretResource(resource) || needed.has(resource)) && hasFixedName(resource);
      return `${isNeeded ? 'need_object' : 'note_left_out'} ${objectWords(resource, positions)}`;
    }),
  ];
}

function hasFixedName(resource: Resource): boolean {
  return resource.id.name !== '' && !['name', 'namespace'].some((key) => isUnknownAt(resource, ['metadata', key]));
}

/** Picks one object in each namespace, a built-in one if there is any: only the cluster knows every custom kind's scope. */
function usersByNamespace(neighbours: Neighbours, bundled: readonly Resource[]): Map<string, Resource> {
  const users = new Map<string, Resource>();
  for (const resource of bundled) {
    const { id } = resource;
    if (storageOf(id, neighbours).isNamespaced === false || isUnknownAt(resource, ['metadata', 'namespace'])) continue;
    if (!users.has(id.namespace) || builtinKind(id)) users.set(id.namespace, resource);
  }
  return users;
}

function neededSecrets(neighbours: Neighbours, bundled: ReadonlySet<Resource>): Set<Resource | undefined> {
  const references = neighbours.objects.filter(({ resource }) => bundled.has(resource)).flatMap(referencesOf);
  return new Set(
    references
      .filter(({ address, isOptional }) => address.kind === 'Secret' && !isOptional)
      .map(({ address }) => neighbours.find(address)?.resource),
  );
}
