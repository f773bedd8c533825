import { describe, expect, it } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { object } from '../support/flux-objects.ts';
import { briefly, gate } from '../support/gate.ts';

const TIER = { type: 'string', default: 'edge', 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] };
const SPEC = {
  type: 'object',
  properties: { type: { type: 'string' }, tier: TIER, note: { type: 'string' } },
};
const CRD = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'nodepools.apps.openyurt.io', {
  spec: {
    group: 'apps.openyurt.io',
    scope: 'Cluster',
    names: { kind: 'NodePool', plural: 'nodepools' },
    versions: [
      {
        name: 'v1beta1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties: { spec: SPEC } } },
      },
    ],
  },
});
const POLICY = object('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', 'tier', {
  spec: {
    matchConstraints: {
      resourceRules: [{ apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['nodepools'] }],
    },
    validations: [{ expression: "has(object.spec.tier) && object.spec.tier == 'edge'" }],
  },
});
const pool = (spec) => object('apps.openyurt.io/v1beta1', 'NodePool', 'east', { spec: { type: 'Edge', ...spec } });
const errorsIn = (outcome) => briefly(outcome).filter((line) => line.includes(' error '));

describe("a field that an ecosystem's type leaves out", () => {
  it.each([
    ['as it is written', pool({ tier: 'edge' }), 0],
    ['with another value', pool({ tier: 'core' }), 1],
    ["with its CRD's default", CRD + pool({}), 0],
  ])('reaches a policy %s', async (_, app, errors) => {
    const given = { paths: 'app.yaml', policies: 'policies', offline: true };
    const { outcome } = await gate({ 'policies/tier.yaml': POLICY, 'app.yaml': app }, given);
    expect(errorsIn(outcome)).toHaveLength(errors);
  });

  it.each([
    [{ tier: 'core', note: 'new' }, 0],
    [{ tier: 'edge' }, 1],
  ])('reaches a transition rule: %j', async (spec, errors) => {
    const [before, after] = [{ tier: 'core' }, spec].map((one) => ({ 'app.yaml': CRD + pool(one) }));
    expect(errorsIn(await judgeChange(before, after, { offline: true }))).toHaveLength(errors);
  });
});
