import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import { briefly, configMap, gate } from '../../support/gate.ts';
import { describeWithTools } from '../../support/tools.ts';
import { base, deployment, patchFor } from './fixtures.ts';

const overlays = (...names) =>
  Object.fromEntries(names.map((name) => [`${name}/kustomization.yaml`, 'resources: [../base]\n']));
const inBase = (fields, files = {}) => ({
  ...base,
  ...overlays('dev'),
  'base/kustomization.yaml': `resources:\n  - web.yaml\n${fields}\n`,
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`base/${name}`, text])),
});
const OPS = '- op: add\n  path: /spec/replicas\n  value: 2\n- op: replace\n  path: /spec/a/b\n  value: 1\n';

describeWithTools('a build error', ['kustomize'], () => {
  it.each([
    ['a missing file', '  - wbe.yaml', {}, 'kustomization.yaml:3', /"wbe.yaml" does not exist Did you mean "web.yaml"/],
    ['a bare directory', '  - more', { 'more/a.txt': '' }, 'kustomization.yaml:3', /has no kustomization.yaml/],
    ['an unknown field', 'namespace: a\npatchs: []', {}, 'kustomization.yaml:4', /no field "patchs".*"patches"/],
    [
      'a nested unknown field',
      'images:\n  - name: a\n  - name: b\n    newtg: c',
      {},
      'kustomization.yaml:6',
      /"newTag"/,
    ],
    ['a wrong type', 'images:\n  - name: a\n    newTag: 1.2', {}, 'kustomization.yaml:5', /number.*string.*quotes/],
    [
      'a duplicate',
      '  - again.yaml\n  - c.yaml',
      { 'again.yaml': deployment, 'c.yaml': configMap('c') },
      'kustomization.yaml:3',
      /Deployment "web" a second time/,
    ],
    [
      'a patch that matches nothing',
      'patches:\n  - path: a.yaml\n  - path: b.yaml',
      { 'a.yaml': patchFor('web'), 'b.yaml': patchFor('wbe') },
      'b.yaml:4',
      /Deployment "wbe"/,
    ],
    [
      'an inline patch that matches nothing',
      `patches:\n  - patch: |\n${patchFor('wbe').replace(/^/gm, '      ')}`,
      {},
      'kustomization.yaml:8',
      /Deployment "wbe"/,
    ],
    [
      'a JSON patch with no target',
      'patches:\n  - path: p.yaml',
      { 'p.yaml': OPS },
      'kustomization.yaml:4',
      /has no target/,
    ],
    [
      'a JSON patch with a wrong path',
      'patches:\n  - {path: p.yaml, target: {kind: Deployment}}',
      { 'p.yaml': OPS },
      'p.yaml:5',
      /cannot replace "\/spec\/a\/b"/,
    ],
    ['bad YAML in a resource', '  - c.yaml', { 'c.yaml': configMap('c', 'data:\n\ta: b\n') }, 'c.yaml:6', /tab/],
    ['bad YAML in a patch', 'patches: [{path: p.yaml}]', { 'p.yaml': `${patchFor('web')}\ta: b\n` }, 'p.yaml:7', /tab/],
    ['bad YAML in the kustomization', '\ta: b', {}, 'kustomization.yaml:3', /tab/],
    [
      'a repeated key',
      '  - c.yaml',
      { 'c.yaml': configMap('c', 'data:\n  a: b\n  a: c\n') },
      'c.yaml:7',
      /written twice/,
    ],
    [
      'a merge with nothing',
      'configMapGenerator:\n  - name: a\n  - {name: b, behavior: merge}',
      {},
      'kustomization.yaml:5',
      /no ConfigMap "b"/,
    ],
    [
      'replicas of nothing',
      'replicas:\n  - {name: web, count: 1}\n  - {name: x, count: 1}',
      {},
      'kustomization.yaml:5',
      /no workload "x"/,
    ],
    ['a cycle', '  - .', {}, 'kustomization.yaml:3', /includes/],
    [
      'a cause that has no words of ours',
      'replacements:\n  - source: {kind: Deployment}\n    targets: [{select: {kind: Deployment}, fieldPaths: [a.b]}]',
      {},
      'kustomization.yaml:4',
      /unable to find field "a.b"/,
    ],
  ])('for %s is on its line', async (_, fields, files, place, words) => {
    const { outcome } = await gate(inBase(fields, files), { paths: ['dev'] });
    const { diagnostics } = outcome;
    const said = diagnostics.map(({ message, help }) => `${message} ${help}`).join('\n');
    expect(briefly(outcome), said).toEqual([expect.stringContaining(`base/${place} error`)]);
    expect(said).toMatch(words);
    expect(said).not.toContain(tmpdir());
  });

  it('in a shared base is one finding', async () => {
    const { outcome } = await gate({
      ...inBase('patches: [{path: p.yaml}]', { 'p.yaml': patchFor('x') }),
      ...overlays('prod', 'test'),
    });
    expect(outcome.diagnostics.map(({ targets }) => targets)).toEqual([['dev', 'prod', 'test']]);
    expect(outcome.unchecked).toHaveLength(3);
  });

  it('is not made of a kustomization that is itself a template', async () => {
    const { outcome } = await gate(inBase('namespace: {{ .team }}-apps'));
    expect(briefly(outcome)).toEqual(['base/kustomization.yaml:3 warning gate/unrendered-template']);
    expect(outcome.unchecked).toHaveLength(1);
  });

  const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {a: hunter2}\n';
  it.each([
    ['a literal with no key', 'secretGenerator:\n  - name: s\n    literals:\n    - hunter2\n    - a=hunter2', {}],
    ['literals in one line', 'secretGenerator: [{name: s, literals: [a=hunter2], typ: x}]', {}],
    ['misspelt literals', 'secretGenerator:\n  - name: s\n    literal:\n      - a=hunter2', {}],
    [
      'a literal of many lines',
      'secretGenerator:\n  - literals:\n      - |\n        a=b\n        hunter2\n    nam: s',
      {},
    ],
    [
      'an env file',
      'secretGenerator: [{name: s, envs: [s.env]}]',
      { 's.env': Buffer.from('A=hunter2\xff\n', 'latin1') },
    ],
    [
      'a key that the server refuses',
      'secretGenerator: [{name: s, envs: [s.env]}]',
      { 's.env': 'A=hunter2\nb/c=hunter2\n' },
    ],
    [
      'an inline patch',
      'patches:\n  - patch: |\n      stringData: {a: hunter2}\n      metadata: {name: x}\n      kind: Secret',
      {},
    ],
    [
      'a JSON patch',
      '  - s.yaml\npatches:\n  - target: {kind: Secret}\n    patch: |\n      - {op: frob, path: /a, value: hunter2}',
      { 's.yaml': secret },
    ],
    [
      'a JSON patch file',
      '  - s.yaml\npatches: [{path: p.yaml, target: {kind: Secret}}]',
      { 's.yaml': secret, 'p.yaml': '- op: replace\n  path: /data/a\n  value: hunter2\n' },
    ],
    ['a Secret with a wrong shape', '  - s.yaml', { 's.yaml': secret.replace('{name: s}', 'hunter2') }],
  ])('shows no secret from %s', async (_, fields, files) => {
    const { outcome } = await gate(inBase(`${fields}\nkind: Kustomization`, files));
    expect(outcome.summary.errors).toBe(1);
    expect(JSON.stringify(outcome.diagnostics)).not.toContain('hunter2');
  });
});
