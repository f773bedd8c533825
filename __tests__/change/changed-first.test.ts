import { expect } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { configMap } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';

itWithTools('kustomize')('a finding in a shared file names the changed target first', async () => {
  const overlay = 'resources: [../base]\n';
  const before = {
    'base/kustomization.yaml': 'resources: [a.yaml]\n',
    'base/a.yaml': `${configMap('a')}imutable: true\n`,
    'dev/kustomization.yaml': overlay,
    'prod/kustomization.yaml': overlay,
    'test/kustomization.yaml': overlay,
  };
  const after = { ...before, 'test/kustomization.yaml': `${overlay}commonAnnotations: {a: b}\n` };
  const { diagnostics } = await judgeChange(before, after, { scope: 'all' });
  expect(diagnostics.map(({ targets }) => targets)).toEqual([['test', 'dev', 'prod']]);
});
