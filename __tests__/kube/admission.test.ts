import { describe, expect, it } from 'vitest';
import { matchRules, matchWebhook } from '../../src/kube/admission/match.ts';
import { requestFor } from '../../src/kube/admission/request.ts';
import { Field } from '../../src/model/field.ts';
import { Neighbours } from '../../src/model/neighbours.ts';

function object(apiVersion, kind, { name = 'a', namespace = '', labels = {}, spec = {}, unknowns } = {}) {
  const written = { metadata: { name, labels }, spec };
  return new Field({ id: { apiVersion, kind, name, namespace }, written, unknowns }, written);
}

const objects = [
  object('v1', 'Namespace', { name: 'shop', labels: { team: 'a' } }),
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', {
    spec: {
      group: 'example.com',
      scope: 'Cluster',
      names: { kind: 'Mouse', plural: 'mice' },
      versions: [{ name: 'v1' }, { name: 'v2' }],
    },
  }),
];
const neighbours = new Neighbours({ resources: objects.map(({ resource }) => resource) }, objects);

function rule(group, version, resource, rest = {}) {
  return {
    rules: [{ operations: ['CREATE'], apiGroups: [group], apiVersions: [version], resources: [resource], ...rest }],
  };
}

const any = rule('*', '*', '*');
const ofTeam = { ...any, namespaceSelector: { matchLabels: { team: 'a' } } };
const notInShop = {
  ...any,
  namespaceSelector: {
    matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['shop'] }],
  },
};
const pod = (namespace, rest = {}) => object('v1', 'Pod', { namespace, ...rest });
const placeholder = { labels: { app: 'x' }, unknowns: [{ path: ['metadata', 'labels', 'app'] }] };

describe('matchWebhook', () => {
  it.each([
    ['all subresources take in the resource', rule('', 'v1', 'pods/*'), pod('shop'), 'yes'],
    ['one subresource does not', rule('', 'v1', 'pods/exec'), pod('shop'), 'no'],
    ['another operation', rule('', 'v1', 'pods', { operations: ['DELETE'] }), pod('shop'), 'no'],
    ['a Namespace is cluster-scoped', rule('*', '*', '*', { scope: 'Namespaced' }), objects[0], 'no'],
    ['a Namespace is selected by its own labels', notInShop, objects[0], 'no'],
    ['other cluster-scoped objects pass any namespaceSelector', ofTeam, object('v1', 'Node'), 'yes'],
    ['the labels of a Namespace in the target', ofTeam, pod('shop'), 'yes'],
    ['the labels of any other', ofTeam, pod('other'), 'unknown'],
    ['the name of any other', notInShop, pod('other'), 'yes'],
    ['no namespace', notInShop, pod(''), 'unknown'],
    [
      'a placeholder in a label',
      { ...any, objectSelector: { matchLabels: { app: 'web' } } },
      pod('shop', placeholder),
      'unknown',
    ],
    ['conditions', { ...any, matchConditions: [{}] }, pod('shop'), 'unknown'],
    ['an equivalent group', rule('', 'v1', 'events'), object('events.k8s.io/v1', 'Event'), 'yes'],
    ["a CRD's plural and versions", rule('example.com', 'v1', 'mice'), object('example.com/v2', 'Mouse'), 'yes'],
    ['Exact', { ...rule('example.com', 'v1', 'mice'), matchPolicy: 'Exact' }, object('example.com/v2', 'Mouse'), 'no'],
    ['the usual plural', rule('example.com', 'v1', 'policies'), object('example.com/v1', 'Policy'), 'yes'],
    ['versions without a CRD', rule('example.com', 'v1', 'policies'), object('example.com/v2', 'Policy'), 'unknown'],
    ['scope without a CRD', rule('*', '*', '*', { scope: 'Cluster' }), object('example.com/v1', 'Policy'), 'unknown'],
    ['a webhook configuration', any, object('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration'), 'no'],
  ])('%s', (_, webhook, subject, expected) => {
    expect(matchWebhook(webhook, requestFor(subject, neighbours))).toBe(expected);
  });
});

describe('matchRules', () => {
  it('keeps to resourceNames, and leaves subresources out of a lone wildcard', () => {
    const request = requestFor(pod('shop'), neighbours);
    const byName = (name) => matchRules(rule('', 'v1', 'pods', { resourceNames: [name] }).rules, 'Exact', request);
    expect([byName('a'), byName('b')]).toEqual(['yes', 'no']);
    expect(matchRules(any.rules, 'Exact', { ...request, subresource: 'status' })).toBe('no');
  });
});
