import type { JsonObject } from '../../../src/model/json.ts';
import { COMPUTE, type Compute, quantity, type Requirements, stepOf, USUAL_AMOUNTS } from './amounts.ts';
import type { Choices } from './choices.ts';
import { namespaced } from './manifests.ts';
import { allClaims, isStatedByAll, podAmount, type Sketch, withDefaults } from './sketch.ts';

const RATIO = 'maxLimitRequestRatio';

/** One value of a LimitRange. A ratio is in thousandths. */
interface Setting {
  readonly type: 'Container' | 'Pod' | 'PersistentVolumeClaim';
  readonly key: 'default' | 'defaultRequest' | 'max' | 'min' | typeof RATIO;
  readonly resource: Compute | 'storage';
  readonly amount: number;
}

/** The LimitRanges, and the sketch with their defaults. */
export function drawLimitRanges(sketch: Sketch, choices: Choices): { objects: JsonObject[]; admitted: Sketch } {
  const bare = withDefaults(sketch, { requests: {}, limits: {} });
  if (!choices.needs('limit') && choices.chance(50)) return { objects: [], admitted: bare };
  const resources = choices.shuffled(COMPUTE.filter((name) => choices.chance(name === 'ephemeral-storage' ? 15 : 85)));
  const forContainers = resources.flatMap((resource) => containerSettings(bare, resource, choices));
  const admitted = withDefaults(sketch, defaultsOf(forContainers));
  const settings = [
    ...forContainers,
    ...resources.flatMap((resource) => containerRatio(admitted, resource, choices)),
    ...resources.flatMap((resource) => podSettings(admitted, resource, choices)),
    ...claimSettings(sketch, choices),
  ];
  // Where two ranges give one value different defaults, chance decides. So they share a resource only if none is needed.
  const apart = choices.chance(25) ? choices.oneOf(['Pod', 'PersistentVolumeClaim', 'memory']) : undefined;
  const isApart = ({ type, resource }: Setting): boolean => type === apart || resource === apart;
  const ranges = {
    limits: settings.filter((setting) => !isApart(setting)),
    'more-limits': settings.filter(isApart),
    ceiling: secondCeiling(bare, choices),
  };
  const objects = Object.entries(ranges).flatMap(([name, some]) =>
    some.length > 0 ? [namespaced('v1', 'LimitRange', name, { spec: { limits: itemsOf(some, choices) } })] : [],
  );
  return { objects, admitted };
}

function containerSettings({ workloads }: Sketch, resource: Compute, choices: Choices): Setting[] {
  const containers = workloads.flatMap((workload) => workload.containers);
  const stated = containers.flatMap(({ requests, limits }) =>
    [requests[resource] ?? [], limits[resource] ?? []].flat(),
  );
  const unlimited = containers.flatMap(({ requests, limits }) =>
    resource in limits ? [] : (requests[resource] ?? []),
  );
  const [usual, step] = [choices.oneOf(USUAL_AMOUNTS[resource]), stepOf(resource, choices)];
  const amounts: Partial<Record<Setting['key'], number>> = {};
  const chosen = (): number[] => [...stated, ...Object.values(amounts)];
  if (choices.needs('limit: value')) return [];

  if (choices.needs('limit: default') || (!choices.needs('limit: container m') && choices.chance(55))) {
    const highest = Math.max(...unlimited);
    amounts.default = unlimited.length > 0 ? choices.ceiling(highest, step, 'limit: default below request') : usual;
  }
  if (!choices.needs('limit: container min') && choices.chance(45))
    amounts.defaultRequest = Math.min(usual, amounts.default ?? usual) / (amounts.default ? 1 : 2);
  if (chosen().length > 0 && (choices.needs('limit: container max') || choices.chance(40)))
    amounts.max = choices.ceiling(Math.max(...chosen()), step, 'limit: container max');
  if (chosen().length > 0 && (choices.needs('limit: container min') || choices.chance(30)))
    amounts.min = choices.floor(Math.min(...chosen()), step, 'limit: container min');
  return (['default', 'defaultRequest', 'max', 'min'] as const).flatMap((key) => {
    const amount = amounts[key];
    return amount === undefined ? [] : { type: 'Container', key, resource, amount };
  });
}

/** The server fills in a range's missing defaults from its bounds. */
function defaultsOf(settings: readonly Setting[]): Requirements {
  const lastOf = (...keys: Setting['key'][]): Requirements['limits'] =>
    Object.fromEntries(
      keys.flatMap((key) => settings.filter((one) => one.key === key)).map((one) => [one.resource, one.amount]),
    );
  return { limits: lastOf('max', 'default'), requests: lastOf('min', 'max', 'default', 'defaultRequest') };
}

function containerRatio({ workloads }: Sketch, resource: Compute, choices: Choices): Setting[] {
  const setting = { type: 'Container', key: RATIO, resource } as const;
  if (!isStatedByAll(workloads, 'limits', resource))
    return choices.chance(40) && choices.plants('limit: value not stated') ? [{ ...setting, amount: 4000 }] : [];
  if (!choices.needs('limit: container ratio') && choices.chance(80)) return [];
  const containers = workloads.flatMap((workload) => workload.containers);
  const ratio = highestRatio(containers.map(({ requests, limits }) => [limits[resource], requests[resource]]));
  return [{ ...setting, amount: ratio > 1000 && choices.plants('limit: container ratio') ? ratio - 1 : ratio }];
}

function podSettings({ workloads }: Sketch, resource: Compute, choices: Choices): Setting[] {
  const setting = (key: Setting['key'], amount: number): Setting => ({ type: 'Pod', key, resource, amount });
  const requests = workloads.map((workload) => podAmount(workload, 'requests', resource));
  const limits = workloads.map((workload) => podAmount(workload, 'limits', resource));
  const [lowest, highest] = [Math.min(...requests, ...limits), Math.max(...requests, ...limits)];
  const [usual, step] = [choices.oneOf(USUAL_AMOUNTS[resource]), stepOf(resource, choices)];
  if (lowest === 0) return choices.plants('limit: value not stated') ? [setting('max', highest + usual)] : [];

  const settings: Setting[] = [];
  if (choices.needs('limit: Pod max') || choices.chance(25))
    settings.push(setting('max', choices.ceiling(highest, step, 'limit: Pod max')));
  if (choices.needs('limit: Pod min') || choices.chance(12))
    settings.push(setting('min', choices.floor(lowest, step, 'limit: Pod min')));
  if (choices.needs('limit: Pod ratio') || choices.chance(10)) {
    const ratio = highestRatio(limits.map((limit, index) => [limit, requests[index]]));
    settings.push(setting(RATIO, ratio > 1000 && choices.plants('limit: Pod ratio') ? ratio - 1 : ratio));
  }
  return settings;
}

function highestRatio(pairs: readonly (readonly (number | undefined)[])[]): number {
  return Math.max(1000, ...pairs.map(([limit = 0, request]) => Math.ceil((1000 * limit) / (request || 1))));
}

function claimSettings(sketch: Sketch, choices: Choices): Setting[] {
  const sizes = allClaims(sketch).map(({ size }) => size);
  if (sizes.length === 0 || (!choices.needs('limit: claim') && choices.chance(50))) return [];
  const step = stepOf('storage', choices);
  const keys = choices.shuffled(['max', 'min'] as const).slice(choices.below(2));
  return keys.map((key) => ({
    type: 'PersistentVolumeClaim',
    key,
    resource: 'storage',
    amount:
      key === 'max'
        ? choices.ceiling(Math.max(...sizes), step, 'limit: claim size')
        : choices.floor(Math.min(...sizes), step, 'limit: claim size'),
  }));
}

function secondCeiling({ workloads }: Sketch, choices: Choices): Setting[] {
  const resource = choices.oneOf(['cpu', 'memory'] as const);
  if (!isStatedByAll(workloads, 'limits', resource)) return [];
  if (!choices.needs('limit: second') && choices.chance(85)) return [];
  const limits = workloads.flatMap(({ containers }) => containers.map((one) => one.limits[resource] ?? 0));
  const amount = choices.ceiling(Math.max(...limits), stepOf(resource, choices), 'limit: second range');
  return [{ type: 'Container', key: 'max', resource, amount }];
}

function itemsOf(settings: readonly Setting[], choices: Choices): JsonObject[] {
  const items = new Map<string, Record<string, JsonObject>>();
  for (const { type, key, resource, amount } of settings) {
    const item = items.get(type) ?? {};
    const written = key === RATIO ? String(amount / 1000) : quantity(resource, amount, choices);
    items.set(type, { ...item, [key]: { ...item[key], [resource]: written } });
  }
  return [...items].map(([type, item]) => ({ type, ...item }));
}
