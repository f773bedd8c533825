import { spawn } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { findBinaries } from '../../scripts/cluster/binaries.ts';
import { type Cluster, startCluster } from '../../scripts/cluster/cluster.ts';
import { RELEASES } from '../../scripts/cluster/releases.ts';
import { writeBundle } from '../../src/run/write-bundle.ts';
import { chartOf, MADE_UP_PASSWORD, MADE_UP_WEBHOOK, secretText } from '../support/charts-with-secrets.ts';
import { crd, demandingProject, filesOf, job, object, webhook, widget } from '../support/demanding-project.ts';
import { configMap, gateIn } from '../support/gate.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, workspace } from '../support/workspace.ts';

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
  async function scriptFor(files, given = {}) {
    const directory = workspace(files);
    if (given['bundle-secrets'] === 'committed') commitAll(directory);
    const { outcome, bundle } = await gateIn(directory, given);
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

  it('tries again while a quota has not counted what it holds', async () => {
    const quota = object(
      'v1',
      'ResourceQuota',
      { name: 'team', namespace: 'counted' },
      { spec: { hard: { configmaps: '9' } } },
    );
    await succeeds((await scriptFor(filesOf([namespace('counted'), quota])))());
    const path = '/api/v1/namespaces/counted/resourcequotas/team';
    await setStatus(path, { hard: { configmaps: '9' } });
    const run = (await scriptFor({ 'map.yaml': configMap('late', '  namespace: counted\n') }))();
    await run.says(/Trying again.*status unknown for quota/);
    await setStatus(path, { used: { configmaps: '0' } });
    await succeeds(run);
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
    await fails(start('--skip-preflight'), /"absent" not found.*stopped at stage 1 of 1 \(stages\/01-/s);
    expect(await jobsIn('stop')).toEqual([]);
  });

  const create = (path, body) => cluster.client.send(path, { method: 'POST', body: JSON.stringify(body) });
  const read = (id, path, group = 'api/v1') => cluster.client.get(`/${group}/namespaces/${id}/${path}`);
  const store = (id, name, stringData) =>
    create(`/api/v1/namespaces/${id}/secrets`, object('v1', 'Secret', { name }, { stringData }));

  async function secretIn(id, name) {
    const entries = Object.entries<string>((await read(id, `secrets/${name}`)).data);
    return Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]));
  }

  async function refuses({ ended }, message) {
    expect(await ended).toEqual({ status: 2, output: expect.stringMatching(message) });
  }

  it('leaves a stored password alone where the bundle has a placeholder for it', async () => {
    await store('default', 'live', { password: 'hunter2' });
    const start = await scriptFor({ 'a.yaml': secretText('live', `password: \${DB_PASSWORD}`) });
    await refuses(start(), /Secret live.*nothing was applied/s);
    expect(await secretIn('default', 'live')).toEqual({ password: 'hunter2' });
  });

  it('applies nothing until the namespaces and the left-out Secrets that it needs exist', async () => {
    const user = job({ name: 'user', namespace: 'needs' });
    Object.assign(user.spec.template.spec, { imagePullSecrets: [{ name: 'pull' }] });
    const secrets = ['pull', 'unused'].map((name) => object('v1', 'Secret', { name, namespace: 'needs' }));
    const first = object('v1', 'ConfigMap', { name: 'first' });
    const start = await scriptFor(filesOf([first, user, ...secrets]), { 'bundle-secrets': 'omit' });
    await refuses(
      start('-n', 'other'),
      /them:\n {2}Namespace other\n {2}Namespace needs\n {2}Secret needs\/pull\napply/,
    );
    await create('/api/v1/namespaces', namespace('needs'));
    await refuses(start(), /them:\n {2}Secret needs\/pull\napply/);
    expect(await exists('/api/v1/namespaces/default/configmaps/first')).toBe(false);
    await store('needs', 'pull', {});
    await succeeds(start());
  });

  it('goes on for a user who may read neither the namespace nor the Secret', async () => {
    const rbac = '/apis/rbac.authorization.k8s.io/v1/namespaces/narrow';
    await create('/api/v1/namespaces', namespace('narrow'));
    const rules = [{ apiGroups: ['batch'], resources: ['jobs'], verbs: ['*'] }];
    await create(`${rbac}/roles`, { metadata: { name: 'jobs' }, rules });
    const binding = { roleRef: { kind: 'Role', name: 'jobs' }, subjects: [{ kind: 'User', name: 'narrow' }] };
    await create(`${rbac}/rolebindings`, { metadata: { name: 'jobs' }, ...binding });
    const config = parse(readFileSync(cluster.kubeconfig, 'utf8'));
    config.users[0].user.as = 'narrow';
    const kubeconfig = join(workspace({ config: JSON.stringify(config) }), 'config');
    const user = job({ name: 'user' });
    Object.assign(user.spec.template.spec, { imagePullSecrets: [{ name: 'pull' }] });
    const start = await scriptFor(filesOf([user, object('v1', 'Secret', { name: 'pull' })]), {
      'bundle-secrets': 'omit',
    });
    await succeeds(start('-n', 'narrow', '--kubeconfig', kubeconfig));
    await fails(start('-n', 'default', '--kubeconfig', kubeconfig), /forbidden/);
  });

  const itWithHelm = itWithTools('helm');
  const deploy = async (id, files, given = {}) => (await scriptFor(files, given))('-n', id, '--skip-rollout-wait');

  itWithHelm('keeps a made-up password, and what is made with it, while the fixed keys change', async () => {
    const podOf = async () => (await read('keep', 'deployments/app', 'apis/apps/v1')).spec.template;
    await create('/api/v1/namespaces', namespace('keep'));
    await succeeds(await deploy('keep', chartOf(MADE_UP_PASSWORD, 'host: a')));
    const [{ password }, pod] = [await secretIn('keep', 'db'), await podOf()];
    expect(password).toMatch(/^\w{16}$/);
    await succeeds(await deploy('keep', chartOf(MADE_UP_PASSWORD, 'host: a')));
    expect(await secretIn('keep', 'db')).toEqual({ password, host: 'a', url: `pg://app:${password}@a` });
    expect(await podOf()).toEqual(pod);

    await succeeds(await deploy('keep', chartOf(MADE_UP_PASSWORD, 'host: b\ntoken: true')));
    const token = expect.stringMatching(/^\w{20}$/);
    expect(await secretIn('keep', 'db')).toEqual({ password, host: 'b', url: `pg://app:${password}@b`, token });
    expect((await podOf()).metadata.annotations).not.toEqual(pod.metadata.annotations);

    await succeeds(await deploy('keep', chartOf(MADE_UP_PASSWORD, 'host: b'), { 'bundle-secrets': 'committed' }));
    expect((await podOf()).spec.containers[0].env).toEqual([{ name: 'PASSWORD', value: password }]);
  });

  itWithHelm('keeps what lookup would keep, in place of a fixed fallback', async () => {
    const password = '{{ dig "data" "password" ("change" | b64enc) (lookup "v1" "Secret" "" "db") | b64dec }}';
    const odd = 'a "b"\\ &\nc: é\n';
    await create('/api/v1/namespaces', namespace('fallback'));
    await store('fallback', 'db', { password: odd, user: 'old' });
    await succeeds(await deploy('fallback', chartOf(secretText('db', `password: ${password}\n  user: new`))));
    expect(await secretIn('fallback', 'db')).toEqual({ password: odd, user: 'new' });
  });

  itWithHelm('keeps a caBundle that fits the stored certificate, or applies nothing', async () => {
    const path = '/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations/made-up';
    const expectToFit = async (hooks) => {
      const certificate = new X509Certificate((await secretIn('certs', 'tls'))['tls.crt']);
      const fits = ({ clientConfig }) =>
        certificate.verify(new X509Certificate(Buffer.from(clientConfig.caBundle, 'base64')).publicKey);
      expect((await cluster.client.get(path)).webhooks.map(fits)).toEqual(hooks.map(() => true));
    };
    const withHooks = (hooks) => chartOf(MADE_UP_WEBHOOK, JSON.stringify({ hooks }));
    await create('/api/v1/namespaces', namespace('certs'));
    const left = { 'bundle-secrets': 'committed' };
    await refuses(await deploy('certs', withHooks(['b']), left), /caBundle .* must go with Secret tls/);
    const first = await scriptFor(withHooks(['b']));
    await succeeds(first('-n', 'certs'));
    const stored = await secretIn('certs', 'tls');
    for (const [hooks, given] of [
      [['a', 'b'], {}],
      [['c', 'a'], left],
    ]) {
      await succeeds(await deploy('certs', withHooks(hooks), given));
      await expectToFit(hooks);
    }
    await cluster.client.send(path, { method: 'DELETE' });
    await refuses(await deploy('certs', withHooks(['b'])), /nothing was applied.*caBundle/);
    expect(await exists(path)).toBe(false);
    await succeeds(first('-n', 'certs'));
    await expectToFit(['b']);
    expect(await secretIn('certs', 'tls')).toEqual(stored);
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
    const { ended } = (await scriptFor(filesOf([api, user, namespace(id)])))(`--timeout=${status ? 1 : 30}`);
    expect(await ended).toEqual({
      status,
      output: expect.stringContaining(`APIService v1.${spec.group} is available`),
    });
  });
});
