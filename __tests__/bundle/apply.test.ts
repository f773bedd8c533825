import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { findBinaries } from '../../scripts/cluster/binaries.ts';
import { type Cluster, startCluster } from '../../scripts/cluster/cluster.ts';
import { RELEASES } from '../../scripts/cluster/releases.ts';
import { writeBundle } from '../../src/run/write-bundle.ts';
import { crd, demandingProject, filesOf, job, object, webhook, widget } from '../support/demanding-project.ts';
import { configMap, gate } from '../support/gate.ts';
import { workspace } from '../support/workspace.ts';

const release = RELEASES.at(-1);
const obstacle = await findBinaries(release).then(() => undefined, String);
const isSkipped = obstacle !== undefined && !process.env.CI;
if (isSkipped) process.stderr.write(`Skipping apply.sh on a real API server: ${obstacle}\n`);

const namespace = (name) => object('v1', 'Namespace', { name });

describe.skipIf(isSkipped)(`apply.sh on Kubernetes ${release}`, () => {
  let cluster: Cluster;
  beforeAll(async () => {
    // No controller makes the default accounts.
    cluster = await startCluster({ release, disabledPlugins: ['ServiceAccount'] });
    return cluster.stop;
  });

  /** Bundles the files, and returns a function that starts their script. */
  async function scriptFor(files) {
    const { outcome, bundle } = await gate(files);
    expect(outcome.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    const [made, home] = [bundle(), workspace()];
    await writeBundle(made, join(home, 'the bundle'));
    const script = join('the bundle', made.index.targets[0].script.file);
    const env = { PATH: `${dirname(cluster.kubectl)}:${process.env.PATH}`, HOME: home };
    return (...args) => {
      const child = spawn('bash', [script, '--kubeconfig', cluster.kubeconfig, '--context=local', ...args], {
        cwd: home,
        env,
      });
      onTestFinished(() => void child.kill());
      let output = '';
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
      return {
        says: (text) => vi.waitFor(() => expect(output).toMatch(text), { timeout: 60_000 }),
        ended: once(child, 'close').then(([status]) => ({ status, output })),
      };
    };
  }

  async function succeeds({ ended }) {
    const { status, output } = await ended;
    expect(status, output).toBe(0);
  }

  async function fails({ ended }, message) {
    expect(await ended).toEqual({ status: 1, output: expect.stringMatching(message) });
  }

  const exists = async (path) => (await cluster.client.send(path)).status === 200;
  const jobsIn = async (id) =>
    (await cluster.client.get(`/apis/batch/v1/namespaces/${id}/jobs`)).items.map(({ metadata }) => metadata);

  async function setStatus(path, status) {
    const call = { method: 'PATCH', contentType: 'application/merge-patch+json', body: JSON.stringify({ status }) };
    const answer = await cluster.client.send(`${path}/status`, call);
    expect(answer.status, answer.body).toBe(200);
  }

  function endJob(id, name, isSuccess) {
    const time = '2024-01-01T00:00:00Z';
    const types = isSuccess ? ['SuccessCriteriaMet', 'Complete'] : ['FailureTarget', 'Failed'];
    const conditions = types.map((type) => ({ type, status: 'True' }));
    const status = { conditions, startTime: time, ...(isSuccess && { completionTime: time }) };
    return setStatus(`/apis/batch/v1/namespaces/${id}/jobs/${name}`, status);
  }

  it.each([1, 2, 3])('applies a project that is shuffled from seed %i at the first try, and again', async (seed) => {
    const id = `seed${seed}`;
    const objects = demandingProject(id);
    const [shuffled] = fc.sample(fc.shuffledSubarray(objects, { minLength: objects.length }), { seed, numRuns: 1 });
    const start = await scriptFor(filesOf(shuffled));
    await succeeds(start('--skip-rollout-wait'));
    expect(await exists(`/apis/${id}.example.com/v1/namespaces/${id}/giants/one`)).toBe(true);
    const [hook] = await jobsIn(id);
    await succeeds(start('--skip-rollout-wait'));
    const jobs = await jobsIn(id);
    expect(jobs.map(({ name, generateName }) => generateName ?? name)).toEqual(['migrate', 'once-', 'once-']);
    expect(jobs[0].uid).not.toBe(hook.uid);
  });

  it('gives --namespace only to objects that name none', async () => {
    const maps = [configMap('a'), configMap('b', '  namespace: own\n'), configMap('c')].join('---\n');
    const start = await scriptFor({ ...filesOf([namespace('own'), namespace('given')]), 'maps.yaml': maps });
    await succeeds(start('--namespace', 'given'));
    for (const path of ['given/configmaps/a', 'own/configmaps/b', 'given/configmaps/c'])
      expect(await exists(`/api/v1/namespaces/${path}`), path).toBe(true);
  });

  it("puts a chart's objects in its release namespace", async () => {
    const start = await scriptFor({
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/all.yaml': `${configMap('a')}---\napiVersion: v1\nkind: Namespace\nmetadata: {name: release}\n`,
      '.manifest-gate.yaml': 'targets: [{name: web, chart: web, namespace: release}]',
    });
    await succeeds(start());
    expect(await exists('/api/v1/namespaces/release/configmaps/a')).toBe(true);
  });

  it('stops at the first failure, and names the stage', async () => {
    const lost = object('v1', 'ConfigMap', { name: 'a', namespace: 'absent' });
    const start = await scriptFor(filesOf([namespace('stop'), lost, job({ generateName: 'a-', namespace: 'stop' })]));
    await fails(start(), /"absent" not found.*stopped at stage 1 of 1 \(stages\/01-/s);
    expect(await jobsIn('stop')).toEqual([]);
  });

  it('waits for a CRD even with --skip-rollout-wait', async () => {
    const rival = crd('clash');
    Object.assign(rival, { metadata: { name: 'rivals.clash.example.com' } }).spec.names.plural = 'rivals';
    await succeeds((await scriptFor(filesOf([rival])))());
    const start = await scriptFor(filesOf([namespace('clash'), crd('clash'), widget('clash')]));
    await fails(start('--skip-rollout-wait', '--timeout=1'), /gave up .* widgets.clash.example.com is served/);
  });

  it('registers a webhook only once its backend has rolled out', async () => {
    const start = await scriptFor(filesOf([namespace('roll'), crd('roll'), widget('roll'), ...webhook('roll')]));
    await fails(start('--timeout', '2s'), /Deployment roll\/hook did not roll out/);
    const registration = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/roll';
    expect(await exists(registration)).toBe(false);
    const running = start();
    await running.says('Waiting for deployment');
    const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
    await setStatus('/apis/apps/v1/namespaces/roll/deployments/hook', { observedGeneration: 9, ...counts });
    await succeeds(running);
    expect(await exists(registration)).toBe(true);
  });

  it.each([
    ['named', { name: 'migrate' }],
    ['generated', { generateName: 'migrate-' }],
  ])('stops at a %s hook Job that fails, and goes on when its next run completes', async (id, name) => {
    const hook = job({ ...name, annotations: { 'argocd.argoproj.io/hook': 'PreSync' } });
    const start = await scriptFor(filesOf([hook, object('v1', 'ConfigMap', { name: 'after' })]));
    await cluster.client.send('/api/v1/namespaces', { method: 'POST', body: JSON.stringify(namespace(id)) });
    let earlier = '';
    for (const isSuccess of [false, true]) {
      const running = start('-n', id);
      await running.says(/Waiting until Job migrate-? is complete/);
      const current = (await jobsIn(id)).find(({ uid }) => uid !== earlier);
      earlier = current.uid;
      await endJob(id, current.name, isSuccess);
      await (isSuccess ? succeeds(running) : fails(running, /Job migrate-? failed/));
      expect(await exists(`/api/v1/namespaces/${id}/configmaps/after`)).toBe(isSuccess);
    }
  });

  // The server sets an APIService's status itself: one with no Service is available, and one whose Service is absent is not.
  it.each([
    ['up', undefined, 0],
    ['down', { namespace: 'default', name: 'absent' }, 1],
  ])('waits for an APIService that is %s', async (id, service, status) => {
    const spec = { group: `${id}.example.com`, version: 'v1', groupPriorityMinimum: 1, versionPriority: 1, service };
    const api = object('apiregistration.k8s.io/v1', 'APIService', { name: `v1.${spec.group}` }, { spec });
    const annotations = { 'argocd.argoproj.io/sync-wave': '1' };
    const user = id === 'up' ? object('v1', 'ConfigMap', { name: id, annotations }) : widget(id);
    const { ended } = (await scriptFor(filesOf([api, user])))(`--timeout=${status ? 1 : 30}`);
    expect(await ended).toEqual({
      status,
      output: expect.stringContaining(`APIService v1.${spec.group} is available`),
    });
  });
});
