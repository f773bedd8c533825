import { expect, it } from 'vitest';
import { decodeAs } from '../support/decoding.ts';

function verdict(type, minor) {
  const { status, findings } = decodeAs(type, {}, minor);
  expect(findings).toHaveLength(1);
  const [{ rule, at, message, help }] = findings;
  return { status, rule, key: at.path[0], text: `${message}. ${help}` };
}

it.each([
  ['apps/v1 Deploymnet', 34, 'kind', 'Did you mean "Deployment"?'],
  ['v1 service', 34, 'kind', 'Did you mean "Service"?'],
  ['v1 Deploymnet', 34, 'kind', 'Did you mean "Deployment" in apps/v1?'],
  ['v1 Widget', 34, 'kind', 'For a custom resource'],
  ['v1 ComponentStatus', 34, 'kind', 'read-only'],
  ['policy/v1 Eviction', 34, 'kind', 'serves no kind'],
  ['v1 Deployment', 34, 'apiVersion', 'Use apps/v1.'],
  ['app/v1 Deployment', 34, 'apiVersion', 'Use apps/v1.'],
  ['apps.k8s.io/v1 Deployment', 34, 'apiVersion', 'Use apps/v1.'],
  ['core/v1 Event', 34, 'apiVersion', 'Use v1.'],
  ['events.k8s.io/v2 Event', 34, 'apiVersion', 'Use events.k8s.io/v1.'],
  ['netwroking.k8s.io/v1 Ingress', 34, 'apiVersion', 'Use networking.k8s.io/v1.'],
  ['networking.k8.io/v1 Ingress', 34, 'apiVersion', 'Use networking.k8s.io/v1.'],
  ['rbac.k8s.io/v1 Role', 34, 'apiVersion', 'Use rbac.authorization.k8s.io/v1.'],
  ['autoscaling/v3 HorizontalPodAutoscaler', 34, 'apiVersion', 'Use autoscaling/v2.'],
  ['widgets/v1 Widget', 34, 'apiVersion', 'has no API "widgets/v1"'],
  ['example.com Widget', 34, 'apiVersion', 'the group and the version'],
  ['networking.k8s.io/v1 ServiceCIDR', 32, 'apiVersion', 'added in 1.33'],
])('refuses %s in 1.%i', (type, minor, key, text) => {
  const expected = { status: 'undecodable', rule: 'schema/unknown-kind', key, text: expect.stringContaining(text) };
  expect(verdict(type, minor)).toEqual(expected);
});

it.each([
  ['extensions/v1beta1 Deployment', /removed in Kubernetes 1\.16\. Use apps\/v1\./],
  ['extensions/v1beta1 Ingress', /1\.22\. Use networking\.k8s\.io\/v1\. Each path needs a pathType/],
  ['events.k8s.io/v1beta1 Event', /1\.25\. Use events\.k8s\.io\/v1\./],
  ['policy/v1beta1 PodSecurityPolicy', /1\.25\. No other version .* Pod Security admission/],
  ['flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema', /1\.32\. Use flowcontrol\.apiserver\.k8s\.io\/v1\./],
])('says when %s was removed', (type, text) => {
  expect(verdict(type, 32)).toMatchObject({ rule: 'schema/removed-api', text: expect.stringMatching(text) });
});

it.each([
  ['flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema', 31, 'schema/deprecated-api', '1.32 removes it'],
  ['v1 Endpoints', 33, 'schema/deprecated-api', 'Use discovery.k8s.io/v1 EndpointSlice.'],
  ['networking.k8s.io/v1beta1 ServiceCIDR', 32, 'schema/disabled-api', '--runtime-config'],
  ['networking.k8s.io/v1beta1 ServiceCIDR', 33, 'schema/disabled-api', 'Use networking.k8s.io/v1,'],
  ['authentication.k8s.io/v1 TokenReview', 34, 'schema/unstored-kind', 'kubectl create'],
])('warns of %s in 1.%i, and still decodes it', (type, minor, rule, text) => {
  expect(verdict(type, minor)).toMatchObject({ status: 'decoded', rule, text: expect.stringContaining(text) });
});

it.each([
  'gateway.networking.k8s.io/v1 Gateway',
  'snapshot.storage.k8s.io/v1 VolumeSnapshot',
  'autoscaling.k8s.io/v1 VerticalPodAutoscaler',
  'serving.example.dev/v1 Service',
  'apps.kruise.io/v1beta1 StatefulSet',
  'batch.volcano.sh/v1alpha1 Job',
  'networking.gke.io/v1 Ingress',
  'networking.x-k8s.io/v1alpha1 NetworkPolicy',
  'apiextensions.crossplane.io/v1 Composition',
  '/v1 ConfigMap',
])('has nothing against %s', (type) => {
  expect(decodeAs(type)).toMatchObject({ status: 'no-schema', findings: [] });
});
