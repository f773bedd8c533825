import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { diskTree } from '../../src/trees/tree.ts';
import { chart } from '../render/helm/charts.ts';
import { briefly, configMap, gateIn } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

/** A workspace in which `link` leads to `target`, beside a directory `there`. */
function linking(link, target, files = {}) {
  const inside = Object.entries({ 'a.yaml': configMap('a'), ...files }).map(([path, text]) => [`repo/${path}`, text]);
  const repo = join(workspace({ 'there/a.yaml': '{}', ...Object.fromEntries(inside) }), 'repo');
  mkdirSync(join(repo, '.git'));
  symlinkSync(target, join(repo, link));
  return repo;
}

it.each([
  ['../there/a.yaml', true],
  ['../absent/a.yaml', true],
  ['../there/../repo/a.yaml', true],
  ['../absent/../repo/a.yaml', true],
  ['.git/absent', true],
  ['../repo/a.yaml', false],
  ['absent.yaml', false],
  ['link', false],
])('a link to %s leads out: %s', (target, expected) => {
  const repo = linking('link', target);
  expect(diskTree({ cwd: repo }).isLinkedOutOf(join(repo, 'link'), repo)).toBe(expected);
});

it.each(['there', 'absent'])('a config file that is a link gets one answer, with its target %s', async (directory) => {
  const repo = linking('.manifest-gate.yaml', `../${directory}/a.yaml`);
  await expect(gateIn(repo)).rejects.toThrow('leads outside the workspace');
});

itWithTools('helm', 'kustomize').each([
  ['b.yaml', '..', {}],
  ['web/templates/b.yaml', '../../..', chart('web')],
  ['app/b.yaml', '../..', { 'app/kustomization.yaml': 'resources: [b.yaml]' }],
])('the link %s gets the same findings whether or not its target exists', async (link, up, files) => {
  const findingsFor = async (directory) =>
    briefly((await gateIn(linking(link, `${up}/${directory}/a.yaml`, files))).outcome);
  const findings = await findingsFor('there');
  expect(findings.join()).toContain('gate/link-outside-workspace');
  expect(await findingsFor('absent')).toEqual(findings);
});
