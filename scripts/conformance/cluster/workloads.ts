import { type JsonObject, mergeValues } from '../../../src/model/json.ts';
import { NODE_LABELS } from '../../cluster/control-plane.ts';
import { quantities, SIDES } from './amounts.ts';
import type { Choices } from './choices.ts';
import { ACCOUNT, claimSpec, className, namespaced, OWN_REGISTRY, PRIORITIES, RUNTIME_SELECTOR } from './manifests.ts';
import { type Container, podAmount, type Sketch, type Workload } from './sketch.ts';

const DAY_SECONDS = 86_400;
const HARDENED = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};
const AWAY_FROM_OTHERS = {
  preferredDuringSchedulingIgnoredDuringExecution: [
    {
      weight: 1,
      podAffinityTerm: {
        topologyKey: 'kubernetes.io/hostname',
        labelSelector: { matchLabels: { app: 'other' } },
        namespaceSelector: {},
      },
    },
  ],
};

export type SecurityLevel = 'privileged' | 'baseline' | 'restricted';

export function workloadManifest(
  workload: Workload,
  sketch: Sketch,
  level: SecurityLevel,
  choices: Choices,
): JsonObject {
  const { kind, name, pods, claimTemplate } = workload;
  const labels = { app: name, ...(workload.hasTeamLabel && { team: 'shop' }) };
  const template = { metadata: { labels }, spec: podSpec(workload, sketch, level, choices) };
  const selected = { selector: { matchLabels: { app: name } }, template };
  const replicated = { ...((pods !== 1 || choices.chance(50)) && { replicas: pods }), ...selected };
  const suspended = pods === 0 && { suspend: true };
  switch (kind) {
    case 'Pod': {
      const pod = namespaced('v1', kind, name, { spec: template.spec });
      return mergeValues(pod, { metadata: { labels } });
    }
    case 'Deployment':
    case 'ReplicaSet':
      return namespaced('apps/v1', kind, name, { spec: replicated });
    case 'DaemonSet':
      return namespaced('apps/v1', kind, name, { spec: selected });
    case 'StatefulSet': {
      const claims = claimTemplate && [{ metadata: { name: 'data' }, spec: claimSpec(claimTemplate, choices) }];
      const spec = {
        serviceName: name,
        ...(choices.chance(40) && { podManagementPolicy: 'Parallel' }),
        ...replicated,
        ...(claims && { volumeClaimTemplates: claims }),
      };
      return namespaced('apps/v1', kind, name, { spec });
    }
    case 'Job':
      return namespaced('batch/v1', kind, name, { spec: { ...suspended, ...jobSpec(pods, template, choices) } });
    case 'CronJob': {
      const jobTemplate = { spec: jobSpec(pods, template, choices) };
      const spec = { schedule: '0 3 * * *', concurrencyPolicy: 'Forbid', ...suspended, jobTemplate };
      return namespaced('batch/v1', kind, name, { spec });
    }
  }
}

/** A Job runs the lesser of `parallelism` and `completions` at once. Its own deadline is not its Pods'. */
function jobSpec(pods: number, template: JsonObject, choices: Choices): JsonObject {
  const width = Math.max(pods, 1);
  const counts = choices.oneOf<JsonObject>([
    width === 1 ? {} : { parallelism: width },
    { parallelism: width, completions: width + 3 },
    { parallelism: width + 2, completions: width },
  ]);
  return { ...counts, ...(choices.chance(20) && { activeDeadlineSeconds: DAY_SECONDS }), template };
}

function podSpec(workload: Workload, sketch: Sketch, level: SecurityLevel, choices: Choices): JsonObject {
  const { kind, containers, hasAccount, hasDeadline, hasPodResources, mountsToken } = workload;
  const breach = choices.plants('Pod Security') ? choices.below(containers.length + 1) : undefined;
  const written = containers.map((container, index) => {
    const unsafe = level === 'restricted' ? { ...HARDENED, allowPrivilegeEscalation: true } : { privileged: true };
    const securityContext = index === breach ? unsafe : level === 'restricted' && HARDENED;
    return { ...containerOf(container, index, choices), ...(securityContext && { securityContext }) };
  });
  const firstApp = containers.findIndex(({ role }) => role === 'app');
  return {
    ...(kind.endsWith('Job') && { restartPolicy: 'Never' }),
    ...(hasAccount && { serviceAccountName: choices.plants('account: missing') ? 'deployer' : ACCOUNT }),
    ...(!mountsToken && { automountServiceAccountToken: false }),
    ...(hasDeadline && { activeDeadlineSeconds: DAY_SECONDS }),
    ...(breach === containers.length && { hostPID: true }),
    ...(hasPodResources && { resources: podResources(workload, choices) }),
    ...priorityFields(workload, choices),
    ...runtimeFields(workload, sketch, choices),
    ...placementFields(workload, choices),
    ...(firstApp > 0 && { initContainers: written.slice(0, firstApp) }),
    containers: written.slice(firstApp),
  };
}

function containerOf(container: Container, index: number, choices: Choices): JsonObject {
  const { role, isFromOwnRegistry } = container;
  const sides = SIDES.filter((side) => Object.keys(container[side]).length > 0);
  const resources = Object.fromEntries(sides.map((side) => [side, quantities(container[side], choices)]));
  return {
    name: `${role}${index + 1}`,
    image: `${isFromOwnRegistry ? OWN_REGISTRY : 'mirror.example.org'}/${role}:1.0`,
    ...(role === 'sidecar' && { restartPolicy: 'Always' }),
    ...(sides.length > 0 && { resources }),
  };
}

/** What the containers add up to, or a little more, which then counts in their place. */
function podResources(workload: Workload, choices: Choices): JsonObject {
  const more = choices.oneOf([0, 0, 100]);
  const cpu = podAmount(workload, 'limits', 'cpu') + more;
  return { limits: quantities({ cpu, memory: podAmount(workload, 'limits', 'memory') }, choices) };
}

function priorityFields({ priorityClass }: Workload, choices: Choices): JsonObject {
  if (!priorityClass) return {};
  const [priorityClassName, priority] = [className(priorityClass), PRIORITIES[priorityClass]];
  if (choices.plants('priority: misspelt')) return { priorityClassName: priorityClassName.slice(0, -1) };
  const stated = choices.plants('priority: differs')
    ? choices.oneOf<JsonObject>([{ priority: priority - 1 }, { priority: 0 }, { preemptionPolicy: 'Never' }])
    : choices.oneOf<JsonObject>([{}, {}, {}, { priority }, { preemptionPolicy: 'PreemptLowerPriority' }]);
  return { priorityClassName, ...stated };
}

function runtimeFields({ hasRuntimeClass }: Workload, { overhead }: Sketch, choices: Choices): JsonObject {
  if (!hasRuntimeClass) return {};
  const runtimeClassName = className(choices.plants('runtime: misspelt') ? 'sandbx' : 'sandbox');
  if (choices.plants('runtime: overhead')) {
    const wrong = quantities({ ...overhead, cpu: (overhead.cpu ?? 0) + 1 }, choices);
    return { ...(choices.chance(75) && { runtimeClassName }), overhead: wrong };
  }
  const isRepeated = overhead.cpu !== undefined && choices.chance(20);
  return { runtimeClassName, ...(isRepeated && { overhead: quantities(overhead, choices) }) };
}

/** Selectors ask for what the Node has, unless they contradict each other. So a Pod that fits no Node here fits none anywhere. */
function placementFields(workload: Workload, choices: Choices): JsonObject {
  const [key, value] = choices.oneOf(Object.entries(NODE_LABELS));
  const other = { 'kubernetes.io/os': 'windows', 'kubernetes.io/arch': 'arm64' }[key] ?? 'batch';
  const fitting: JsonObject[] = [
    { key, operator: 'In', values: [other, value] },
    { key, operator: 'NotIn', values: [other] },
    { key, operator: 'Exists' },
  ];
  const contrary = choices.oneOf<JsonObject>([
    { key, operator: 'In', values: [other] },
    { key, operator: 'NotIn', values: [value] },
    { key, operator: 'DoesNotExist' },
  ]);
  const placed = (nodeSelector: JsonObject | undefined, ...terms: JsonObject[][]): JsonObject => {
    const nodeSelectorTerms = terms.map((matchExpressions) => ({ matchExpressions }));
    const affinity = {
      ...(terms.length > 0 && {
        nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } },
      }),
      ...(workload.avoidsOtherNamespaces && { podAntiAffinity: AWAY_FROM_OTHERS }),
    };
    return { ...(nodeSelector && { nodeSelector }), ...(Object.keys(affinity).length > 0 && { affinity }) };
  };
  const selector = { [key]: value };
  if (workload.hasRuntimeClass && choices.plants('runtime: selector')) return placed({ [RUNTIME_SELECTOR]: 'batch' });
  if (choices.plants('selectors')) {
    if (workload.hasRuntimeClass && key === RUNTIME_SELECTOR) return placed(undefined, [contrary]);
    return choices.chance(65)
      ? placed(selector, [contrary])
      : placed(undefined, [{ key, operator: 'In', values: [value] }, contrary]);
  }
  if (choices.chance(80)) return placed(undefined);
  const fits = [choices.oneOf(fitting)];
  return choices.oneOf([placed(selector), placed(selector, fits), placed(selector, [contrary], fits)]);
}
