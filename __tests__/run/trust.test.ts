import { describe, expect, test } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { briefly, configMap } from '../support/gate.ts';

const CONFIG = '.manifest-gate.yaml';
const controller = (replicas, comment = '') =>
  `apiVersion: v1\nkind: ReplicationController\nmetadata:\n  name: web\nspec:\n  replicas: ${replicas}${comment}\n  template:\n    metadata: {labels: {app: web}}\n    spec: {containers: [{name: web, image: web}]}\n`;
const policy = (expression) =>
  `apiVersion: admissionregistration.k8s.io/v1\nkind: ValidatingAdmissionPolicy\nmetadata: {name: small}\nspec:\n  matchConstraints:\n    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [replicationcontrollers]}]\n  validations: [{expression: "${expression}"}]\n`;
const BASE = { 'k8s/web.yaml': controller(1), 'other/a.yaml': configMap('a') };
const FAULT = { 'k8s/web.yaml': controller(-1) };
const judge = (before, after, trust = 'facts') =>
  judgeChange({ ...BASE, ...before }, { ...BASE, ...before, ...after }, { trust });

describe('with trust set to facts', () => {
  test.each([
    ['rules', 'rules: {"builtin/*": "off"}'],
    ['overrides', 'overrides: [{paths: [k8s], rules: {"builtin/*": notice}}]'],
    ['exclude', 'exclude: [k8s]'],
    ['paths', 'paths: [other]'],
    ['fail-on', 'fail-on: never'],
  ])('looser %s count only once they are merged', async (kind, config) => {
    const loosened = { [CONFIG]: config };
    const outcome = await judge({}, { ...loosened, ...FAULT });
    expect(outcome.passed).toBe(false);
    expect(outcome.change.weakenings).toContainEqual(expect.objectContaining({ kind, deferred: true }));
    expect((await judge(loosened, FAULT)).passed).toBe(true);
    expect((await judge({}, { ...loosened, ...FAULT }, 'head')).passed).toBe(true);
  });

  test.each([
    ['rules', 'rules: {"builtin/*": "off"}'],
    ['exclude', 'exclude: [k8s]'],
    ['fail-on', 'fail-on: never'],
  ])('stricter %s count at once', async (_, config) => {
    expect((await judge({ [CONFIG]: config }, { [CONFIG]: '', ...FAULT })).passed).toBe(false);
  });

  test('an exclude that is narrowed or widened keeps what both leave out', async () => {
    for (const [was, is] of [
      ['k8s', 'k8s/web.*'],
      ['k8s/web.yaml', 'k8s/**'],
    ])
      expect(
        (await judge({ [CONFIG]: `exclude: ["${was}"]` }, { [CONFIG]: `exclude: ["${is}"]`, ...FAULT })).passed,
      ).toBe(true);
  });

  const junk = controller(-1).replace('name: web', 'name: junk');
  test.each([
    ['is spelt in another way', 'exclude: [junk]', { [CONFIG]: 'exclude: ["junk/"]' }],
    ['becomes a glob', 'exclude: [junk]', { [CONFIG]: 'exclude: ["**/[[]z*"]' }],
    ['takes the place of paths', 'paths: [k8s]', { [CONFIG]: 'exclude: [junk]' }],
    [
      'moves with its files',
      'exclude: [junk]',
      { [CONFIG]: 'exclude: [old]', 'junk/[z].yaml': null, 'old/[z].yaml': junk },
    ],
  ])('a file stays out when its exclude %s', async (_, config, after) => {
    const before = { [CONFIG]: config, 'junk/[z].yaml': junk };
    expect(briefly(await judge(before, after))).toEqual([]);
    expect((await judge(before, { ...after, ...FAULT })).passed).toBe(false);
  });

  test('a file that moves out of the paths is still checked', async () => {
    const after = { [CONFIG]: 'paths: [other]', 'k8s/web.yaml': null, 'moved/web.yaml': controller(-1) };
    expect(briefly(await judge({ [CONFIG]: 'paths: [k8s, other]' }, after))).toEqual([
      'moved/web.yaml:6 error builtin/invalid-replication-controller',
    ]);
  });

  test('a list of targets counts at once, and cannot take an edited file from the check', async () => {
    const listed = { [CONFIG]: 'targets: [{name: other, paths: [other]}]' };
    const alone = await judge({}, listed);
    expect([alone.passed, alone.targets.map(({ name }) => name)]).toEqual([true, ['other']]);
    expect(briefly(await judge({}, { ...listed, ...FAULT }))).toEqual(['k8s/web.yaml:1 error gate/no-longer-checked']);
  });

  test('variables and the release count at once, and are named', async () => {
    const config = { [CONFIG]: 'variables: {COUNT: -1}\nkubernetes-version: "1.31"' };
    const outcome = await judge({}, { ...config, 'k8s/web.yaml': controller('$'.concat('{COUNT}')) });
    expect([outcome.passed, outcome.kubernetesVersion]).toEqual([false, '1.31']);
    expect(outcome.change.weakenings.map(({ kind, deferred }) => [kind, deferred])).toEqual([
      ['config', undefined],
      ['kubernetes-version', undefined],
      ['variables', undefined],
    ]);
  });

  test.each([
    [' -- scaled by hand', true],
    [' -- ', false],
    ['', false],
  ])('a new ignore comment that ends in "%s" silences: %s', async (reason, silences) => {
    const outcome = await judge({}, { 'k8s/web.yaml': controller(-1, ` # manifest-gate: ignore builtin/*${reason}`) });
    expect(outcome.passed).toBe(silences);
    expect(outcome.change.weakenings.map(({ kind, deferred = false }) => [kind, deferred])).toEqual([
      ['ignore-comment', !silences],
    ]);
  });

  test('a policy holds in the stricter of its two versions', async () => {
    const limit = (most) => ({
      [CONFIG]: 'policies: [policies]\nexclude: [policies]',
      'policies/small.yaml': policy(`object.spec.replicas <= ${most}`),
    });
    const five = { 'k8s/web.yaml': controller(5) };
    for (const [was, is] of [
      [3, 9],
      [9, 3],
      [3, 4],
    ])
      expect(briefly(await judge(limit(was), { ...limit(is), ...five }))).toEqual([
        'k8s/web.yaml:6 error policy/small',
      ]);
    expect((await judge(limit(3), { [CONFIG]: 'exclude: [policies]', ...five })).passed).toBe(false);
    expect((await judge(limit(9), { ...limit(8), ...five })).passed).toBe(true);
  });
});
