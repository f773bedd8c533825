import { expect, it } from 'vitest';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { commitAll, git, workspace, writeFiles } from '../support/workspace.ts';

it('a fault in a file that a filter encodes is older, until the file is edited', async () => {
  const directory = workspace({ '.gitattributes': 'a.yaml filter=coded\n', 'a.yaml': configMap('Bad') });
  git(directory, 'init', '--quiet');
  git(directory, 'config', 'filter.coded.clean', 'base64');
  commitAll(directory);
  const findings = async () => briefly((await gateIn(directory, { base: 'HEAD' })).outcome);
  expect(await findings()).toEqual([]);
  writeFiles(directory, { 'a.yaml': configMap('BAD') });
  expect(await findings()).toContain('a.yaml:4 error builtin/invalid-name');
});
