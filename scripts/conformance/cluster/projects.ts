import { type JsonObject, mergeValues } from '../../../src/model/json.ts';
import { Random } from '../random.ts';
import { type Files, TENANT, yamlOf } from '../trials.ts';
import { Choices } from './choices.ts';
import { drawLimitRanges } from './limit-ranges.ts';
import { ACCOUNT, classesOf, clusterScoped, namespaced, plainObjectsOf } from './manifests.ts';
import { drawPolicy } from './policies.ts';
import { drawQuotas } from './quotas.ts';
import { drawSketch, type Sketch } from './sketch.ts';
import { type SecurityLevel, workloadManifest } from './workloads.ts';

/** One namespace and what it needs, under the name `TENANT`. */
export interface Project {
  readonly number: number;
  /** What it was given to make it fail, or `none`. No verdict rests on this. */
  readonly fault: string;
  /** The objects of each target in the order of its files. A target needs only those before it. */
  readonly targets: Readonly<Record<string, readonly JsonObject[]>>;
  /** What the cluster holds already, and the repository does not. */
  readonly outside: readonly JsonObject[];
  /** How many Pods each workload should have, by its name. */
  readonly pods: Readonly<Record<string, number>>;
  /** The kind of which it has the whole cluster's default. No other project can be installed beside it. */
  readonly defaultClass: Sketch['defaultClass'];
}

export function drawProjects({ seed, count }: { readonly seed: number; readonly count: number }): Project[] {
  const seeds = new Random(seed);
  return Array.from({ length: count }, (_, index) => drawProject(index + 1, new Choices(seeds.below(2 ** 32))));
}

function drawProject(number: number, choices: Choices): Project {
  const sketch = drawSketch(choices);
  const { workloads, defaultClass } = sketch;
  const isGuarded = choices.needs('Pod Security') || choices.chance(20);
  const level = isGuarded ? choices.oneOf(['baseline', 'restricted'] as const) : 'privileged';
  const account = workloads.some(({ hasAccount }) => hasAccount) ? [namespaced('v1', 'ServiceAccount', ACCOUNT)] : [];
  const ground = [namespaceOf(level, choices), ...account];
  const classes = classesOf(sketch, choices);
  // The files cannot show a fault in what they lack, so only a project with no fault leaves something out.
  const isPartial = choices.fault === 'none' && !defaultClass && choices.chance(20);
  const outside = isPartial ? choices.oneOf([ground, classes]) : [];

  const { objects: limitRanges, admitted } = drawLimitRanges(sketch, choices);
  const rules = [...limitRanges, ...drawQuotas(admitted, choices), ...drawPolicy(admitted, choices)];
  const platform = [...ground, ...classes, ...rules].filter((object) => !outside.includes(object));
  const running = workloads.map((workload) => workloadManifest(workload, sketch, level, choices));
  return {
    number,
    fault: choices.fault,
    targets: targetsOf(platform, plainObjectsOf(sketch, choices), running, choices),
    outside,
    pods: Object.fromEntries(workloads.map(({ name, pods }) => [name, pods])),
    defaultClass,
  };
}

function namespaceOf(level: SecurityLevel, choices: Choices): JsonObject {
  const namespace = clusterScoped('v1', 'Namespace', TENANT);
  if (level === 'privileged') return namespace;
  const labels = {
    'pod-security.kubernetes.io/enforce': level,
    ...(choices.chance(30) && { 'pod-security.kubernetes.io/enforce-version': 'v1.29' }),
  };
  return mergeValues(namespace, { metadata: { labels } });
}

function targetsOf(
  platform: readonly JsonObject[],
  plain: readonly JsonObject[],
  running: readonly JsonObject[],
  choices: Choices,
): Project['targets'] {
  const app = [...plain, ...running];
  const layouts = [
    { app: [...platform, ...app] },
    { platform, app },
    { platform, app: app.slice(0, -1), extra: app.slice(-1) },
  ];
  const layout = Object.entries(layouts[choices.oneOf([0, 0, 0, 0, 0, 1, 1, 2])] ?? {});
  return Object.fromEntries(
    layout.flatMap(([name, some]) => (some.length > 0 ? [[name, choices.shuffled(some)]] : [])),
  );
}

/** `only` is a regular expression for text such as `#12 quota: compute`. */
export function isChosenProject({ number, fault }: Project, only: string): boolean {
  return new RegExp(only).test(`#${number} ${fault}`);
}

/** A directory for each target, and a file for each object. One target needs no config file. */
export function filesOf({ targets }: Project): Files {
  const manifests = Object.entries(targets).flatMap(([name, objects]) =>
    objects.map((object, index) => [`${name}/${index}-${object.kind}.yaml`, yamlOf(object)]),
  );
  const listed = Object.keys(targets).map((name) => ({ name, paths: [name], cluster: 'live' }));
  const config = listed.length > 1 && { '.manifest-gate.yaml': yamlOf({ version: 1, targets: listed }) };
  return { ...Object.fromEntries(manifests), ...config };
}
