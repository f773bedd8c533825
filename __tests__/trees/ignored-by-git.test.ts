import { expect, it } from 'vitest';
import { configMap, gateIn } from '../support/gate.ts';
import { commitAll, workspace } from '../support/workspace.ts';

it('a line of .gitignore with many wildcards hides what git hides', async () => {
  const directory = workspace({
    '.gitignore': '**/envs/*/**/*.dec.*\n',
    'envs/prod/a.yaml': configMap('a'),
    'envs/prod/b.dec.yaml': configMap('b'),
    'envs/dev/c.dec.yaml': configMap('c'),
  });
  commitAll(directory);
  const { targets } = (await gateIn(directory)).outcome;
  expect(targets.flatMap(({ files }) => files)).toEqual(['envs/prod/a.yaml']);
});
