import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { configMap } from '../support/gate.ts';
import { startJob } from '../support/runner.ts';
import { workspace } from '../support/workspace.ts';

const audit = { eventName: 'workflow_dispatch' };

test('shards upload under names of their own, and an empty one passes', async () => {
  const job = await startJob(workspace({ 'dev/a.yaml': configMap('a'), 'prod/a.yaml': configMap('a') }), audit);
  for (const index of [1, 2]) {
    const { outputs, summary } = await job.step({ shard: `${index}/3`, 'artifact-name': 'manifests' });
    expect(outputs).toMatchObject({ result: 'pass', objects: '1' });
    expect(summary).toContain(`The bundle is in the artifact "manifests-${index}-of-3"`);
  }
  expect(await job.step({ shard: '3/3' })).toMatchObject({ exitCode: 0, outputs: { objects: '0', 'artifact-id': '' } });
});

test('sarif-path is written when the check fails, and never through a link that leads out', async () => {
  const [directory, outside] = [workspace({ 'deploy/a.yaml': configMap('a', 'dta: {}\n') }), workspace()];
  symlinkSync(join(outside, 'file'), join(directory, 'deploy/gate.sarif'));
  symlinkSync(outside, join(directory, 'deploy/reports'));
  const job = await startJob(directory, audit);
  const step = (path) => job.step({ 'working-directory': 'deploy', paths: 'a.yaml', 'sarif-path': path });

  expect((await step('gate.sarif')).exitCode).toBe(1);
  const [{ results }] = JSON.parse(readFileSync(join(directory, 'deploy/gate.sarif'), 'utf8')).runs;
  expect(results[0].locations[0].physicalLocation.artifactLocation.uri).toBe('deploy/a.yaml');

  const { annotations } = await step('reports/new/gate.sarif');
  expect(annotations.map(({ title }) => title)).toContain('The SARIF report was not written');
  expect(readdirSync(outside)).toEqual([]);
});
