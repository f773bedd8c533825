import { expect, test } from 'vitest';
import { judgeChange, ofUpdates } from '../support/change.ts';
import { configMap } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const frozen = (value) => configMap('frozen', `immutable: true\ndata: {k: ${value}}\n`);

function move(from, to, value) {
  const targets = [from, to].map((name) => ({ name, paths: [name] }));
  const both = {
    '.manifest-gate.yaml': JSON.stringify({ targets }),
    [`${from}/own.yaml`]: configMap(from),
    [`${to}/own.yaml`]: configMap(to),
  };
  return judgeChange({ ...both, [`${from}/a.yaml`]: frozen('one') }, { ...both, [`${to}/a.yaml`]: frozen(value) });
}

test('warns of a refused change to an object that moves between two lasting targets', async () => {
  const outcome = await move('web', 'shop', 'two');
  expect(ofUpdates(outcome)).toMatchObject([
    {
      rule: 'update/may-be-refused',
      location: { file: 'shop/a.yaml', line: 6 },
      help: expect.stringContaining('"web"'),
    },
  ]);
  expect(outcome.passed).toBe(true);
});

test.each([
  ['web', 'shop', 'one'],
  ['dev', 'prod', 'two'],
])('says nothing of a move from %s to %s with the value %s', async (from, to, value) => {
  expect(ofUpdates(await move(from, to, value))).toEqual([]);
});

test.each([
  ['type: Cloud', ['openyurt/changed-node-pool']],
  ['type: Edge, interConnectivity: true', []],
])('compares the type of a NodePool that moves to another version with %s', async (spec, rules) => {
  const pool = (version, fields) => ({
    'a.yaml': `apiVersion: apps.openyurt.io/${version}\nkind: NodePool\nmetadata: {name: plant}\nspec: {${fields}}\n`,
  });
  const outcome = await judgeChange(pool('v1beta1', ''), pool('v1beta2', spec));
  expect(outcome.diagnostics.map(({ rule }) => rule).filter((rule) => rule.startsWith('openyurt/'))).toEqual(rules);
});

describeWithTools("a chart's first test values", ['helm'], () => {
  test('do not block as an update, and are named as a weakening', { timeout: 30_000 }, async () => {
    const chart = {
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/values.yaml': 'k: one\n',
      'web/templates/a.yaml': frozen('"{{ .Values.k }}"'),
    };
    const outcome = await judgeChange(chart, { ...chart, 'web/ci/a-values.yaml': 'k: two\n' });
    expect(ofUpdates(outcome)).toMatchObject([{ rule: 'update/may-be-refused' }]);
    expect(outcome.change.weakenings).toMatchObject([{ kind: 'hidden', location: { file: 'web/ci/a-values.yaml' } }]);
  });
});
