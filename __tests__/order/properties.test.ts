import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sortResources } from '../../src/order/kind-order.ts';
import { planOf } from '../../src/order/plan.ts';
import { gate } from '../support/gate.ts';
import {
  annotated,
  configMap,
  definition,
  deployment,
  job,
  mounting,
  namespace,
  neighboursOf,
  permission,
  pod,
  priorityClass,
  service,
  webhook,
  widget,
} from './objects.ts';

const SEEDED = { seed: 6, numRuns: 100 };

/** Objects that name one another, with two webhooks that each see the other's backend. */
const POOL = [
  namespace('shop'),
  definition('example.com', 'Widget'),
  ...['a', 'b'].flatMap((name) => [
    configMap(name),
    priorityClass(name),
    pod(name, { priorityClassName: name }),
    job(name, mounting(name)),
    deployment(name, { serviceAccountName: name, ...mounting(name) }),
    service(name),
    widget(name),
    webhook(name, '*'),
    ...permission(name, 'pods'),
  ]),
];

const addressOf = ({ apiVersion, kind, metadata: { namespace, name } }) =>
  `${apiVersion.replace(/\/?[^/]+$/, '')}/${namespace ? `namespaces/${namespace}/` : ''}${kind}/${name}`;

const WAVE = 'argocd.argoproj.io/sync-wave';
const DEPENDS_ON = 'config.kubernetes.io/depends-on';

const anyAnnotations = fc.record(
  {
    [WAVE]: fc.constantFrom('-1', '0', '2', 'x'),
    [DEPENDS_ON]: fc.constantFrom(...POOL.map(addressOf)),
    'helm.sh/hook': fc.constantFrom('pre-install', 'post-install', 'test'),
    'mia-platform.eu/apply-before-kinds': fc.constantFrom('', ...POOL.map(({ kind }) => kind)),
  },
  { requiredKeys: [], noNullPrototype: true },
);

const projects = (annotations) =>
  fc.shuffledSubarray(POOL, { minLength: 12 }).chain((objects) =>
    fc.tuple(
      ...objects.map((one) =>
        fc.oneof(
          fc.constant(one),
          annotations.map((some) => annotated(some, one)),
        ),
      ),
    ),
  );

const anyProject = projects(anyAnnotations);
const anyKindOrder = fc.shuffledSubarray([...new Set(POOL.map(({ kind }) => kind))]);

function placed(objects, ordering) {
  const neighbours = neighboursOf(objects);
  const plan = planOf(neighbours, ordering);
  const order = plan.stages.flatMap(({ resources }) => resources);
  const find = (kind, name) => order.find(({ id }) => id.kind === kind && (!name || id.name === name));
  const stageOf = (resource) => plan.stages.findIndex(({ resources }) => resources.includes(resource));
  const waitOf = (resource) => plan.stages.findIndex(({ waits }) => waits.some((wait) => wait.resource === resource));
  return { ...plan, resources: neighbours.target.resources, order, find, stageOf, waitOf };
}

describe.each(['safe', 'mlp'])('any project in the %s order', (name) => {
  it('loses and changes no object, and keeps every edge', () => {
    const property = fc.property(anyProject, anyKindOrder, (objects, kindOrder) => {
      const text = JSON.stringify(objects);
      const { stages, order, leftOut, dependencies, resources, stageOf } = placed(objects, { order: name, kindOrder });
      const all = [...order, ...leftOut.map(({ resource }) => resource)];
      all.sort((left, right) => resources.indexOf(left) - resources.indexOf(right));
      expect(JSON.stringify(all.map(({ written }) => written))).toBe(text);
      for (const { first, next } of dependencies) expect(order.indexOf(first)).toBeLessThan(order.indexOf(next));
      for (const [index, stage] of stages.entries()) {
        expect(stage.resources.length).toBeGreaterThan(0);
        expect(stage.waits.length > 0).toBe(index > 0);
        for (const { resource } of stage.waits) expect(stageOf(resource)).toBeLessThan(index);
      }
      if (name === 'mlp')
        expect(order).toEqual(
          sortResources(
            all.filter((one) => order.includes(one)),
            { order: name },
          ),
        );
    });
    fc.assert(property, SEEDED);
  });

  it('gives the same bytes in whatever order its files are found', async () => {
    const shuffle = fc.shuffledSubarray([...POOL.keys()], { minLength: POOL.length });
    const property = fc.asyncProperty(anyProject, shuffle, async (objects, indexes) => {
      const bundleOf = async (order) => {
        const entries = order
          .filter((index) => objects[index])
          .map((index) => [`f${index}.json`, JSON.stringify(objects[index])]);
        const files = { ...Object.fromEntries(entries), '.manifest-gate.yaml': 'rules: {order/*: off}' };
        return (await gate(files, { order: name, paths: entries.map(([file]) => file) })).bundle();
      };
      const bundle = await bundleOf([...POOL.keys()]);
      expect(bundle.files.size).toBeGreaterThan(1);
      expect((await bundleOf(indexes)).files).toEqual(bundle.files);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 4 });
  });
});

describe('the safe order', () => {
  it('meets what the cluster needs, whatever the annotations and the kind order ask', () => {
    const property = fc.property(anyProject, anyKindOrder, (objects, kindOrder) => {
      const { order, find, stageOf, waitOf } = placed(objects, { order: 'safe', kindOrder });
      const precedes = (first, next) => first && next && expect(order.indexOf(first)).toBeLessThan(order.indexOf(next));
      const isAwaited = (first, next) => {
        if (!first || !next) return;
        expect(waitOf(first)).toBeGreaterThan(stageOf(first));
        expect(waitOf(first)).toBeLessThanOrEqual(stageOf(next));
      };
      for (const resource of order) if (resource.id.namespace) precedes(find('Namespace'), resource);
      for (const name of ['a', 'b']) {
        precedes(find('PriorityClass', name), find('Pod', name));
        precedes(find('ClusterRole', name), find('ClusterRoleBinding', name));
        precedes(find('ConfigMap', name), find('Job', name));
        precedes(find('ConfigMap', name), find('Deployment', name));
        precedes(find('ServiceAccount', name), find('Deployment', name));
        isAwaited(find('CustomResourceDefinition'), find('Widget', name));
        if (find('Service', name)) isAwaited(find('Deployment', name), find('ValidatingWebhookConfiguration', name));
      }
    });
    fc.assert(property, SEEDED);
  });

  it('puts an object before an earlier wave only for the sake of one that needs it', () => {
    const waves = fc.integer({ min: -2, max: 2 }).map((number) => ({ [WAVE]: String(number) }));
    const waveOf = ({ written }) => Number(written.metadata.annotations?.[WAVE] ?? 0);
    const property = fc.property(projects(waves), (objects) => {
      const { order } = placed(objects, { order: 'safe' });
      const unneeded = order.filter(({ id }) => /^(Pod|Job|Widget|ClusterRoleBinding|Validating.*)$/.test(id.kind));
      expect(unneeded.map(waveOf)).toEqual(unneeded.map(waveOf).sort((left, right) => left - right));
    });
    fc.assert(property, SEEDED);
  });
});
