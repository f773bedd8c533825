import { expect, it } from 'vitest';
import { builtinKind } from '../../src/kube/kinds.ts';
import { RETIRED_KINDS } from '../../src/kube/retired-kinds.ts';

it.each([
  ['v1', 'Namespace', { plural: 'namespaces', namespaced: false }],
  ['networking.k8s.io/v1', 'Ingress', { plural: 'ingresses', namespaced: true }],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', { plural: 'customresourcedefinitions', namespaced: false }],
])('knows %s %s', (apiVersion, kind, entry) => expect(builtinKind({ apiVersion, kind })).toMatchObject(entry));

it.each([
  ['example.com/v1', 'Service'],
  ['autoscaling/v1', 'Scale'],
  ['apps', 'v1/Deployment'],
])('does not know %s %s', (apiVersion, kind) => expect(builtinKind({ apiVersion, kind })).toBeUndefined());

it('lists no kind as retired that a known release serves', () => {
  expect(RETIRED_KINDS.filter(builtinKind)).toEqual([]);
});
