import { describe, expect, it } from 'vitest';
import { briefly, gate } from '../support/gate.ts';
import {
  annotated,
  configMap,
  definition,
  deployment,
  job,
  mounting,
  namespace,
  object,
  permission,
  plan,
  pod,
  priorityClass,
  service,
  webhook,
  widget,
} from './objects.ts';

const named = ({ id }) =>
  `${id.kind.replace('CustomResourceDefinition', 'CRD').replace(/.*Webhook.*/, 'Webhook')}/${id.name.split('.')[0]}`;

/** Each stage as its waits, in brackets, and its objects. */
function stages(objects, ordering = {}) {
  return plan(objects, ordering).stages.map(({ waits, resources }) =>
    [...waits.map(({ resource, until }) => `[${named(resource)} ${until}]`), ...resources.map(named)].join(' '),
  );
}

const widgets = definition('example.com', 'Widget');
const wave = (number, plain) => annotated({ 'argocd.argoproj.io/sync-wave': String(number) }, plain);
const hook = (hooks, plain, weight = 0) =>
  annotated({ 'helm.sh/hook': hooks, 'helm.sh/hook-weight': String(weight) }, plain);
const preceding = (kinds, plain) => annotated({ 'mia-platform.eu/apply-before-kinds': kinds }, plain);
const dependingOn = (entry, plain) => annotated({ 'config.kubernetes.io/depends-on': entry }, plain);

describe('what the server needs', () => {
  it('cuts for a CRD and not for a class, whatever the kind order says', () => {
    const objects = [
      widget('w'),
      pod('p', { priorityClassName: 'high' }),
      priorityClass('high'),
      widgets,
      namespace('shop'),
    ];
    expect(stages(objects, { kindOrder: ['Widget', 'Pod'] })).toEqual([
      'Namespace/shop PriorityClass/high Pod/p CRD/widgets',
      '[CRD/widgets served] Widget/w',
    ]);
  });

  it('puts a default class before those that name none', () => {
    const claim = (name, spec) => object('v1', 'PersistentVolumeClaim', name, { spec });
    const fast = object('storage.k8s.io/v1', 'StorageClass', 'fast', { provisioner: 'x' }, '');
    const objects = [
      claim('static', { storageClassName: '' }),
      claim('plain', {}),
      annotated({ 'storageclass.kubernetes.io/is-default-class': 'true' }, fast),
    ];
    expect(stages(objects, { kindOrder: ['PersistentVolumeClaim'] })).toEqual([
      'PersistentVolumeClaim/static StorageClass/fast PersistentVolumeClaim/plain',
    ]);
  });

  it('waits for the backend of an API, and then for the API', () => {
    const spec = { group: 'example.com', version: 'v1', service: { namespace: 'shop', name: 'api' } };
    const api = object('apiregistration.k8s.io/v1', 'APIService', 'v1.example.com', { spec }, '');
    expect(stages([widget('w'), api, deployment('api'), service('api')])).toEqual([
      'Service/api Deployment/api',
      '[Deployment/api rolled-out] APIService/v1',
      '[APIService/v1 available] Widget/w',
    ]);
  });

  it('waits for a conversion backend only where an object must be converted', () => {
    const conversion = {
      strategy: 'Webhook',
      webhook: { clientConfig: { service: { namespace: 'shop', name: 'c' } } },
    };
    const objects = [definition('example.com', 'Widget', { conversion }), deployment('c'), service('c')];
    expect(stages([...objects, widget('w')])[1]).toBe('[CRD/widgets served] Widget/w');
    expect(stages([...objects, widget('w', 'v2')])[1]).toBe('[CRD/widgets served] [Deployment/c rolled-out] Widget/w');
  });
});

describe('a webhook', () => {
  it('follows its backend with all that it needs, and precedes what else it sees', () => {
    const backend = deployment('g', { serviceAccountName: 'g', ...mounting('own') });
    const objects = [
      webhook('g', '*'),
      configMap('other'),
      configMap('own'),
      backend,
      service('g'),
      ...permission('g', 'pods'),
      namespace('shop'),
    ];
    expect(stages(objects)).toEqual([
      'Namespace/shop ServiceAccount/g ClusterRole/g ClusterRoleBinding/g ConfigMap/own Service/g Deployment/g',
      '[Deployment/g rolled-out] Webhook/g ConfigMap/other',
    ]);
  });

  it('does not hold back the Certificate that feeds its backend, nor that issuer', () => {
    const certificate = (name) =>
      object('cert-manager.io/v1', 'Certificate', name, { spec: { secretName: name, issuerRef: { name: 'ca' } } });
    const backend = deployment('g', { volumes: [{ name: 'tls', secret: { secretName: 'own' } }] });
    const objects = [
      webhook('g', '*'),
      certificate('other'),
      certificate('own'),
      object('cert-manager.io/v1', 'Issuer', 'ca'),
      backend,
      service('g'),
    ];
    expect(stages(objects)).toEqual([
      'Service/g Issuer/ca Certificate/own Deployment/g',
      '[Deployment/g rolled-out] Webhook/g Certificate/other',
    ]);
  });

  it('precedes the workloads whose Pods it changes, except beside its backend', () => {
    const objects = [
      webhook('g', 'pods', 'Mutating'),
      deployment('web', {}, 'other'),
      deployment('db'),
      deployment('g'),
      service('g'),
    ];
    expect(stages(objects)[1]).toBe('[Deployment/g rolled-out] Webhook/g Deployment/web');
  });

  it('does not wait for a backend that cannot start without it', () => {
    const objects = [
      webhook('g', 'configmaps'),
      configMap('c'),
      deployment('g', { serviceAccountName: 'g' }),
      service('g'),
    ];
    expect(stages([...objects, ...permission('g', 'validatingwebhookconfigurations')]).slice(1)).toEqual([
      'Webhook/g',
      '[Deployment/g rolled-out] ConfigMap/c',
    ]);
  });

  it('precedes any wait for such a backend', () => {
    const objects = [
      webhook('g', 'secrets'),
      wave(1, configMap('c')),
      deployment('g', { serviceAccountName: 'g' }),
      service('g'),
    ];
    expect(stages([...objects, ...permission('g', 'validatingwebhookconfigurations')]).slice(1)).toEqual([
      'Webhook/g',
      '[Deployment/g rolled-out] ConfigMap/c',
    ]);
  });

  it('comes last if its backend is elsewhere', () => {
    expect(stages([webhook('g', '*'), widget('w'), widgets])).toEqual([
      'CRD/widgets',
      '[CRD/widgets served] Widget/w Webhook/g',
    ]);
  });

  it('is one of many that an object follows', () => {
    const names = Array.from({ length: 20 }, (_, index) => `g${index}`);
    const result = stages([
      configMap('c'),
      ...names.flatMap((name) => [webhook(name, '*'), deployment(name), service(name)]),
    ]);
    expect(result).toHaveLength(2);
    expect(result[1]).toMatch(/Webhook\/g19 ConfigMap\/c$/);
  });
});

describe('annotations', () => {
  it('order waves by number, and cut only where there is something to wait for', () => {
    const objects = [
      wave(10, configMap('last')),
      wave(2, deployment('db')),
      configMap('plain'),
      wave(-1, service('s')),
    ];
    expect(stages(objects)).toEqual([
      'Service/s ConfigMap/plain Deployment/db',
      '[Deployment/db rolled-out] ConfigMap/last',
    ]);
  });

  it("wait for Helm's hook Jobs and not for its workloads", () => {
    const objects = [
      hook('post-install', job('after')),
      deployment('web'),
      hook('pre-install', job('second'), 1),
      hook('post-upgrade, pre-install', job('first'), -1),
    ];
    expect(stages(objects)).toEqual([
      'Job/first',
      '[Job/first complete] Job/second',
      '[Job/second complete] Deployment/web Job/after',
    ]);
  });

  it('give way to what an object needs', () => {
    const objects = [
      wave(5, namespace('shop')),
      wave(3, configMap('c')),
      wave(-1, job('j', mounting('c'))),
      service('s'),
    ];
    expect(stages(objects)).toEqual(['Namespace/shop ConfigMap/c Job/j', '[Job/j complete] Service/s']);
  });

  it('leave out the hooks that no installation or upgrade runs', () => {
    const objects = ['test', 'pre-delete', 'post-rollback', 'test,post-install'].map((hooks, index) =>
      hook(hooks, job(`j${index}`)),
    );
    expect(plan(objects).leftOut.map(({ reason }) => reason)).toEqual([
      'It is a test hook.',
      'It is a delete hook.',
      'It is a rollback hook.',
    ]);
    expect(stages(objects)).toEqual(['Job/j3']);
  });

  it('wait for a dependency, unless it would never be ready', () => {
    const dependent = dependingOn('apps/namespaces/shop/Deployment/db', configMap('c'));
    const db = deployment('db');
    expect(stages([dependent, db])).toEqual(['Deployment/db', '[Deployment/db rolled-out] ConfigMap/c']);
    expect(stages([dependent, { ...db, spec: { ...db.spec, paused: true } }])).toEqual(['Deployment/db ConfigMap/c']);
  });

  it('keep an object before a kind across stages', () => {
    expect(stages([deployment('web'), preceding('Deployment', widget('w')), widgets])).toEqual([
      'CRD/widgets',
      '[CRD/widgets served] Widget/w Deployment/web',
    ]);
  });

  it('sort a chain of any length', () => {
    const chain = Array.from({ length: 12_000 }, (_, index) =>
      dependingOn(`/namespaces/shop/ConfigMap/c${index + 1}`, configMap(`c${index}`)),
    );
    expect(plan(chain).stages[0].resources[0].id.name).toBe('c11999');
  });
});

describe('the mlp order', () => {
  it('is cut where it must be, and nothing moves', () => {
    const objects = [
      widget('w'),
      webhook('g', 'secrets'),
      object('v1', 'Zebra', 'z'),
      widgets,
      deployment('g'),
      service('g'),
    ];
    expect(stages(objects, { order: 'mlp' })).toEqual([
      'CRD/widgets Service/g Deployment/g',
      '[CRD/widgets served] [Deployment/g rolled-out] Webhook/g Widget/w Zebra/z',
    ]);
  });

  it('gets a warning where the server would refuse it', async () => {
    const files = {
      'a.json': JSON.stringify(pod('p', { priorityClassName: 'high' })),
      'b.json': JSON.stringify(priorityClass('high')),
    };
    expect(briefly((await gate(files, { order: 'mlp' })).outcome)).toEqual([
      'a.json:1 warning order/before-prerequisite',
    ]);
    expect(briefly((await gate(files)).outcome)).toEqual([]);
  });
});

describe('the whole gate', () => {
  const text = (objects) => objects.map((one) => `---\n${JSON.stringify(one)}\n`).join('');

  it('takes a kind order from the config file', async () => {
    const { bundle } = await gate({
      'a.yaml': text([configMap('c'), service('s'), deployment('s')]),
      '.manifest-gate.yaml': 'kind-order: [Deployment, "*", ConfigMap]',
    });
    expect(bundle().index.targets[0].objects.map(({ kind }) => kind)).toEqual(['Deployment', 'Service', 'ConfigMap']);
  });

  it('shows a cycle as its chain', async () => {
    const cycle = ['ab', 'bc', 'ca'].map(([name, needed]) =>
      dependingOn(`/namespaces/shop/ConfigMap/${needed}`, configMap(name)),
    );
    const { outcome } = await gate({ 'a.yaml': text(cycle) });
    expect(outcome.diagnostics.map(({ message }) => message)).toEqual([
      'this object depends on itself: ConfigMap shop/a → ConfigMap shop/b → ConfigMap shop/c → ConfigMap shop/a',
    ]);
  });
});

describe('a namespace with a quota', () => {
  const quota = (hard) => object('v1', 'ResourceQuota', 'team', { spec: { hard } });

  it('gets its bare Pods before a controller can take their room', () => {
    const objects = [{ ...deployment('agent'), kind: 'DaemonSet' }, pod('p'), quota({ pods: '2' })];
    expect(stages(objects)).toEqual(['ResourceQuota/team Pod/p DaemonSet/agent']);
  });

  it('gets the objects of a new kind before the quota that counts them', () => {
    expect(stages([quota({ 'count/widgets.example.com': '2' }), widgets, widget('w')])).toEqual([
      'CRD/widgets',
      '[CRD/widgets served] Widget/w ResourceQuota/team',
    ]);
  });
});
