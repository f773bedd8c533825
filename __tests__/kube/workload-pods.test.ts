import { describe, expect, it } from 'vitest';
import { checkObject } from '../../src/admit/object.ts';
import { podsAskedIn } from '../../src/kube/admission/workload-pods.ts';
import { ClusterObjects } from '../../src/kube/cluster-objects.ts';
import { Neighbours } from '../../src/model/neighbours.ts';

function object(apiVersion, kind, name, rest, namespace = 'shop') {
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }) }, ...rest };
}

function workload(kind, spec = {}, podSpec = {}, namespace = 'shop') {
  const template = { spec: { containers: [{ name: 'web', image: 'web:1' }], ...podSpec } };
  return object(kind === 'Job' ? 'batch/v1' : 'apps/v1', kind, 'web', { spec: { template, ...spec } }, namespace);
}

const range = (name, item, namespace) =>
  object('v1', 'LimitRange', name, { spec: { limits: [{ type: 'Container', ...item }] } }, namespace);

/** The first Pod of a cluster that has one target for each list of objects. */
function podOf(...targets) {
  const members = targets.map((objects, index) => {
    const resources = objects.map((written) => {
      const { apiVersion, kind, metadata } = written;
      return { id: { apiVersion, kind, namespace: '', ...metadata }, written, origin: { within: [] } };
    });
    const decoded = resources.map((resource) => checkObject(resource, 34).object);
    return new Neighbours({ name: `target-${index}`, deployers: [], resources }, decoded);
  });
  return podsAskedIn(new ClusterObjects(members), 34)[0];
}

const specOf = (...targets) => podOf(...targets).outcomes[0].pod.value.spec;

describe('the Pod that admission sees', () => {
  it('takes a request from its own limit before any default', () => {
    const containers = [{ name: 'web', image: 'web:1', resources: { limits: { cpu: '2' } } }];
    const limits = range('limits', { defaultRequest: { cpu: '1' }, max: { memory: '1Gi' } });
    expect(specOf([workload('Deployment', {}, { containers })], [limits]).containers[0].resources).toEqual({
      limits: { cpu: '2', memory: '1Gi' },
      requests: { cpu: '2', memory: '1Gi' },
    });
  });

  it('shares an unwritten namespace only within its target', () => {
    const [web, limits] = [workload('Deployment', {}, {}, ''), range('limits', { max: { cpu: '1' } }, '')];
    expect(specOf([web, limits]).containers[0].resources.limits).toEqual({ cpu: '1' });
    expect(specOf([web], [limits]).containers[0].resources).toBeUndefined();
  });

  it('has an outcome for each order of defaults that differ', () => {
    const ranges = ['1', '2', '2000m'].map((cpu, index) => range(`limits-${index}`, { default: { cpu } }));
    const { outcomes } = podOf([workload('Deployment'), ...ranges]);
    expect(outcomes.map(({ pod }) => pod.value.spec.containers[0].resources.limits.cpu).sort()).toEqual(['1', '2']);
  });

  it('has what its account and its classes give', () => {
    const spec = specOf([
      workload('Deployment', {}, { runtimeClassName: 'kata' }),
      object('v1', 'ServiceAccount', 'default', { imagePullSecrets: [{ name: 'registry' }] }),
      object('scheduling.k8s.io/v1', 'PriorityClass', 'usual', { value: 7, globalDefault: true }, ''),
      object('node.k8s.io/v1', 'RuntimeClass', 'kata', { handler: 'kata', overhead: { podFixed: { cpu: '1' } } }, ''),
    ]);
    expect(spec).toMatchObject({
      serviceAccountName: 'default',
      imagePullSecrets: [{ name: 'registry' }],
      volumes: [{ projected: {} }],
      priorityClassName: 'usual',
      priority: 7,
      overhead: { cpu: '1' },
      tolerations: [{ tolerationSeconds: 300 }, { tolerationSeconds: 300 }],
    });
  });

  it('has a volume for each claim template, after those that are written', () => {
    const claims = { volumeClaimTemplates: [{ metadata: { name: 'data' } }] };
    const volumes = [{ name: 'cache', emptyDir: {} }];
    expect(specOf([workload('StatefulSet', claims, { volumes, automountServiceAccountToken: false })]).volumes).toEqual(
      [...volumes, { name: 'data', persistentVolumeClaim: { claimName: 'data-web-0' } }],
    );
  });

  it('stands in the place of the template', () => {
    const priority = podOf([workload('Deployment')])
      .outcomes[0].pod.at('spec')
      .at('priority');
    expect([priority.path, priority.isWritten]).toEqual([['spec', 'template', 'spec', 'priority'], false]);
  });
});

describe('how many Pods are asked for', () => {
  const scaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {
    spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, minReplicas: 2, maxReplicas: 9 },
  });

  it.each([
    ['replicas', [workload('Deployment', { replicas: 3 })], 3, 3],
    ['an autoscaler', [workload('Deployment', { replicas: 3 }), scaler], 2, 9],
    ['an autoscaler of what is scaled to zero', [workload('Deployment', { replicas: 0 }), scaler], 0, 0],
    ['a paused Deployment', [workload('Deployment', { paused: true })], 0, 1],
    ['fewer completions than parallelism', [workload('Job', { parallelism: 5, completions: 2 })], 2, 2],
    ['a suspended Job', [workload('Job', { suspend: true })], 0, 1],
    ['a DaemonSet', [workload('DaemonSet')], 1, Number.POSITIVE_INFINITY],
  ])('follows from %s', (_, objects, least, most) => {
    expect(podOf(objects).count).toMatchObject({ least, most });
  });
});

describe('what may change a Pod', () => {
  const webhook = (resource) =>
    object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration', 'inject', {
      webhooks: [{ rules: [{ operations: ['CREATE'], apiGroups: ['*'], apiVersions: ['*'], resources: [resource] }] }],
    });
  const kyverno = (kind, spec) =>
    object('kyverno.io/v1', 'ClusterPolicy', 'fill', {
      spec: {
        rules: [{ match: { any: [{ resources: { kinds: [kind] } }] }, mutate: { patchStrategicMerge: { spec } } }],
      },
    });
  const resizer = (updateMode) =>
    object('autoscaling.k8s.io/v1', 'VerticalPodAutoscaler', 'web', {
      spec: { targetRef: { kind: 'Deployment', name: 'web' }, updatePolicy: { updateMode } },
    });

  it.each([
    ['a webhook for Pods', webhook('pods'), true],
    ['a webhook for its workload', webhook('deployments'), true],
    ['a webhook for another kind', webhook('services'), false],
    ['a Kyverno rule that sets the field', kyverno('Pod', { containers: [{ resources: {} }] }), true],
    ['a Kyverno rule that sets another', kyverno('Pod', { dnsPolicy: 'None' }), false],
    ['a Kyverno rule for another kind', kyverno('PersistentVolumeClaim', { resources: {} }), false],
    ['a VerticalPodAutoscaler', resizer('Initial'), true],
    ['one that only recommends', resizer('Off'), false],
  ])('%s', (_, other, mayChange) => {
    expect(podOf([workload('Deployment')], [other]).mutatorOf('resources') !== undefined).toBe(mayChange);
  });
});
