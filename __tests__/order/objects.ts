import { checkObject } from '../../src/admit/object.ts';
import { Neighbours } from '../../src/model/neighbours.ts';
import { planOf } from '../../src/order/plan.ts';

const RBAC = 'rbac.authorization.k8s.io';

export function object(apiVersion, kind, name, rest = {}, namespace = 'shop') {
  return { apiVersion, kind, metadata: { name, ...(namespace && { namespace }) }, ...rest };
}

export function annotated(annotations, plain) {
  return { ...plain, metadata: { ...plain.metadata, annotations } };
}

const podSpec = (more) => ({ containers: [{ name: 'main', image: 'main:1' }], ...more });

export const namespace = (name) => object('v1', 'Namespace', name, {}, '');
export const configMap = (name) => object('v1', 'ConfigMap', name);
const account = (name) => object('v1', 'ServiceAccount', name);
export const priorityClass = (name) => object('scheduling.k8s.io/v1', 'PriorityClass', name, { value: 1 }, '');
export const pod = (name, more = {}) => object('v1', 'Pod', name, { spec: podSpec(more) });
export const widget = (name, version = 'v1') => object(`example.com/${version}`, 'Widget', name);
export const mounting = (name) => ({ volumes: [{ name: 'data', configMap: { name } }] });
export const service = (name) =>
  object('v1', 'Service', name, { spec: { selector: { app: name }, ports: [{ port: 443 }] } });

export function job(name, more = {}) {
  return object('batch/v1', 'Job', name, {
    spec: { template: { spec: podSpec({ restartPolicy: 'Never', ...more }) } },
  });
}

export function deployment(name, more = {}, namespace = 'shop') {
  const labels = { app: name };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: podSpec(more) } };
  return object('apps/v1', 'Deployment', name, { spec }, namespace);
}

export function definition(group, kind, more = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = ['v1', 'v2'].map((name) => ({ name, served: true, storage: name === 'v1', schema }));
  const spec = { group, scope: 'Namespaced', names: { kind, plural }, versions, ...more };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${plural}.${group}`, { spec }, '');
}

export function webhook(name, resource, type = 'Validating') {
  const hook = {
    name: 'guard.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { service: { namespace: 'shop', name } },
    rules: [{ apiGroups: ['*'], apiVersions: ['*'], operations: ['CREATE'], resources: [resource] }],
  };
  return object('admissionregistration.k8s.io/v1', `${type}WebhookConfiguration`, name, { webhooks: [hook] }, '');
}

export function permission(name, resource) {
  const rules = [{ apiGroups: ['*'], resources: [resource], verbs: ['update'] }];
  const roleRef = { apiGroup: RBAC, kind: 'ClusterRole', name };
  const subjects = [{ kind: 'ServiceAccount', name, namespace: 'shop' }];
  return [
    object(`${RBAC}/v1`, 'ClusterRoleBinding', name, { roleRef, subjects }, ''),
    object(`${RBAC}/v1`, 'ClusterRole', name, { rules }, ''),
    account(name),
  ];
}

export function neighboursOf(objects) {
  const resources = objects.map((written, start) => {
    const { apiVersion, kind, metadata } = written;
    const id = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace ?? '' };
    return { id, written, origin: { file: 'all.yaml', document: { start, end: start }, within: [] } };
  });
  const deployers = [{ methods: ['kubectl'], isGuessed: true }];
  const target = { name: 'all', type: 'plain', reason: '', files: ['all.yaml'], resources, deployers };
  return new Neighbours(
    target,
    resources.map((resource) => checkObject(resource, 34).object),
  );
}

export function plan(objects, ordering = {}) {
  return planOf(neighboursOf(objects), { order: 'safe', ...ordering });
}
