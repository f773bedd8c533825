export const object = (apiVersion, kind, metadata, rest = {}) => ({ apiVersion, kind, metadata, ...rest });

/** One file for each object, named so that they are read in this order. */
export function filesOf(objects) {
  return Object.fromEntries(objects.map((one, index) => [`${100 + index}.json`, JSON.stringify(one)]));
}

const BULK = 'x'.repeat(300_000);
const containers = (rest) => [{ name: 'main', image: 'example.com/app:1', ...rest }];

export function crd(id, kind = 'Widget', description = 'A thing.') {
  const [group, plural] = [`${id}.example.com`, `${kind.toLowerCase()}s`];
  const versions = [
    { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object', description } } },
  ];
  const spec = { group, scope: 'Namespaced', names: { kind, plural }, versions };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', { name: `${plural}.${group}` }, { spec });
}

export const widget = (id, kind = 'Widget') => object(`${id}.example.com/v1`, kind, { name: 'one', namespace: id });

export function job(metadata) {
  return object('batch/v1', 'Job', metadata, {
    spec: { template: { spec: { restartPolicy: 'Never', containers: containers() } } },
  });
}

function deployment(metadata, container) {
  const labels = { app: metadata.name };
  const template = { metadata: { labels }, spec: { containers: containers(container) } };
  return object('apps/v1', 'Deployment', metadata, { spec: { selector: { matchLabels: labels }, template } });
}

/** A webhook for Widgets, with its backend. It fails open, since no Pod ever runs. */
export function webhook(id) {
  const hook = {
    name: `${id}.example.com`,
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    failurePolicy: 'Ignore',
    clientConfig: { service: { namespace: id, name: 'hook' } },
    rules: [{ apiGroups: [`${id}.example.com`], apiVersions: ['v1'], resources: ['widgets'], operations: ['CREATE'] }],
  };
  return [
    deployment({ name: 'hook', namespace: id }),
    object(
      'v1',
      'Service',
      { name: 'hook', namespace: id },
      { spec: { selector: { app: 'hook' }, ports: [{ port: 443 }] } },
    ),
    object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', { name: id }, { webhooks: [hook] }),
  ];
}

/** What no single kubectl command can install. Projects with different ids share no object. */
export function demandingProject(id) {
  const named = (name) => ({ name, namespace: id });
  const env = (value) => ['1', value].map((text) => ({ name: 'TWICE', value: text }));
  return [
    object('v1', 'Namespace', { name: id }),
    crd(id),
    widget(id),
    crd(id, 'Giant', BULK),
    widget(id, 'Giant'),
    object('scheduling.k8s.io/v1', 'PriorityClass', { name: id }, { value: 1 }),
    object('node.k8s.io/v1', 'RuntimeClass', { name: id }, { handler: 'runc' }),
    object('v1', 'Pod', named('classy'), {
      spec: { priorityClassName: id, runtimeClassName: id, containers: containers() },
    }),
    ...webhook(id),
    deployment(named('twice'), { env: env('2') }),
    deployment(named('twice-and-huge'), { env: env(BULK) }),
    job({ generateName: 'once-', namespace: id }),
    job({ ...named('migrate'), annotations: { 'argocd.argoproj.io/hook': 'PreSync' } }),
  ];
}
