import { describe, expect, it } from 'vitest';
import { runCase } from '../../scripts/generate/run-case.ts';
import { Neighbours } from '../../src/model/neighbours.ts';
import { planOf } from '../../src/order/plan.ts';
import { annotated, configMap, definition, deployment, job, neighboursOf, object, widget } from '../order/objects.ts';
import { itWithTools } from '../support/tools.ts';

const OPTIONS = 'argocd.argoproj.io/sync-options';
const FLUX = 'kustomize.toolkit.fluxcd.io';

const yaml = (objects) =>
  objects.map((one) => `${typeof one === 'string' ? one : JSON.stringify(one, null, 1)}\n`).join('---\n');
const named = (deployer) => ({ '.manifest-gate.yaml': `deployer: ${deployer}\n` });
const application = (syncPolicy = {}) => ({
  'argo/app.yaml': yaml([
    object('argoproj.io/v1alpha1', 'Application', 'app', {
      spec: {
        project: 'default',
        destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' },
        source: { repoURL: 'https://example.com/shop', path: 'app' },
        syncPolicy,
      },
    }),
  ]),
});
const kustomization = (spec = {}) => ({
  'flux/app.yaml': yaml([
    object(`${FLUX}/v1`, 'Kustomization', 'app', {
      spec: { interval: '5m', path: './app', prune: true, sourceRef: { kind: 'GitRepository', name: 'shop' }, ...spec },
    }),
  ]),
});

async function diagnose(head, base = {}) {
  const files = [...Object.entries(head), ...Object.entries(base).map(([file, text]) => [`before/${file}`, text])];
  const { diagnostics } = await runCase(files.map(([file, text]) => ({ file, text })));
  return diagnostics.filter(({ severity, rule }) => severity !== 'notice' && !/^(schema|gate)\//.test(rule));
}

/** What is said of a change from `before` to `after`, as `severity rule`. */
async function judge(setup, after, before) {
  const tree = (objects) => ({ ...setup, 'app/all.yaml': yaml(objects) });
  const found = await diagnose(tree(after), before && tree(before));
  return found.map(({ severity, rule }) => `${severity} ${rule}`);
}

const crd = definition('example.com', 'Widget');
crd.spec.versions = [
  {
    ...crd.spec.versions[0],
    schema: { openAPIV3Schema: { type: 'object', properties: { size: { type: 'string' } } } },
  },
];
const withSpec = (plain, more) => ({ ...plain, spec: { ...plain.spec, ...more } });
const withMeta = (plain, metadata) => ({ ...plain, metadata });
const binding = (role) =>
  object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'web', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: role },
  });
const env = [1, 2].map((value) => ({ name: 'A', value: `${value}` }));

/** Each row's rule, its objects, and those of the base. */
const ROWS = {
  key: ['yaml/duplicate-key', 'apiVersion: v1\nkind: Secret\nmetadata: {name: a, name: b, namespace: shop}'],
  entry: ['builtin/duplicate-entry', deployment('env', { containers: [{ name: 'main', image: 'main:1', env }] })],
  large: ['builtin/too-large-to-apply', { ...configMap('large'), data: { text: 'x'.repeat(270_000) } }],
  twice: ['refs/duplicate-object', [configMap('twice'), configMap('twice')]],
  null: ['apply/null-field', { ...widget('new'), size: null }],
  generated: ['apply/generated-name', withMeta(configMap(''), { generateName: 'a-', namespace: 'shop' })],
  namespace: ['apply/missing-namespace', withMeta(configMap(''), { name: 'nowhere' })],
  managed: ['builtin/exported-metadata', withMeta(configMap(''), { ...configMap('m').metadata, managedFields: [{}] })],
  nulled: ['update/nulled-field', { ...widget('old'), size: null }, { ...widget('old'), size: 'large' }],
  recreate: [
    'update/server-side-leftover',
    withSpec(deployment('web'), { strategy: { type: 'Recreate' } }),
    deployment('web'),
  ],
  roleRef: ['update/immutable-field', binding('edit'), binding('view')],
};
const SERVER_SIDE = 'entry null generated managed nulled recreate roleRef';

describe('what deployers dispute', () => {
  it.each([
    ['nothing named', {}, 'roleRef', 'key entry large managed nulled recreate'],
    ['kubectl', named('kubectl'), 'large generated roleRef', 'key entry'],
    ['kubectl-server-side', named('kubectl-server-side'), SERVER_SIDE, 'key'],
    ['helm', named('helm'), 'generated roleRef', 'key entry twice null managed nulled recreate'],
    ['flux', named('flux'), `${SERVER_SIDE} key twice namespace`, ''],
    ['Argo CD', application(), 'large generated', 'key entry'],
    ['ServerSideApply', application({ syncOptions: ['ServerSideApply=true'] }), SERVER_SIDE, 'key'],
    ['Replace', application({ syncOptions: ['ServerSideApply=true', 'Replace=true'] }), 'roleRef', 'key entry'],
  ])('under %s', async (_, setup, errors, warnings) => {
    const rows = Object.values(ROWS);
    const found = await judge(
      setup,
      [crd, ...rows.flatMap(([, after]) => after)],
      [crd, ...rows.flatMap(([, , before]) => before ?? [])],
    );
    const expected = (severity, names) => (names.match(/\w+/g) ?? []).map((name) => `${severity} ${ROWS[name][0]}`);
    expect(found.sort()).toEqual([...expected('error', errors), ...expected('warning', warnings)].sort());
  });

  it.each([
    ['labels: {a: b}, labels: {c: d}}', 'warning'],
    ['annotations: {a: b, a: c}}', 'warning'],
    ['labels: {a: b}}\ndata: {labels: a, labels: b}', 'error'],
  ])("lets Flux take a repeated key only among an object's own labels and annotations: %s", async (rest, severity) => {
    const text = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: shop, ${rest}`;
    expect(await judge(named('flux'), [text])).toEqual([`${severity} yaml/duplicate-key`]);
  });

  const withMore = (more) => withMeta(configMap(''), { ...configMap('a').metadata, ...more });
  const subjects = [{ kind: 'ServiceAccount', name: 'default', namespace: null }];
  it.each([
    ['kubectl-server-side', withMore({ uid: 'a', resourceVersion: '7' }), ['error builtin/exported-metadata']],
    ['kubectl-server-side', withMore({ resourceVersion: 'A' }), ['error builtin/exported-metadata']],
    ['kubectl-server-side', withMore({ resourceVersion: '7' }), ['warning builtin/exported-metadata']],
    ['kubectl', withMore({ uid: 'a' }), ['warning builtin/exported-metadata']],
    ['helm', withMore({ generateName: 'a-' }), ['warning apply/generated-name']],
    ['helm', withMore({ generateName: 'a-', annotations: { 'helm.sh/hook': 'pre-install' } }), []],
    ['flux', withMore({ managedFields: [] }), []],
    ['flux', withMore({ generateName: 'a-' }), []],
    ['flux', { ...binding('view'), subjects }, ['error apply/null-field']],
    ['kubectl-server-side', { ...binding('view'), subjects }, []],
  ])('judges metadata and subjects under %s (%#)', async (deployer, one, expected) => {
    expect(await judge(named(deployer), [one])).toEqual(expected);
  });

  it.each([
    [{ uid: 'a--b' }, true],
    [{ resourceVersion: 'A' }, true],
    [{ uid: '0b5c6f0e-3d0a-4c59-9d3e-6a1f2b7c8d90', resourceVersion: '7' }, false],
  ])('refuses an update to %j only if no stored object has that', async (more, isRefused) => {
    const found = await judge(named('kubectl'), [withMore(more)], [configMap('a')]);
    expect(found.includes('error update/immutable-field')).toBe(isRefused);
  });

  it.each([
    ['flux', { labels: { size: 3 } }, 'warning', "Flux then drops all of the object's labels"],
    ['flux', { annotations: { large: true } }, 'warning', 'Flux turns it into text'],
    ['flux', { labels: { size: [3] } }, 'error', 'a list'],
    ['kubectl', { labels: { size: 3 } }, 'error', 'must be a string'],
  ])('under %s, gives %j the severity %s', async (deployer, more, severity, words) => {
    const files = { ...named(deployer), 'app/all.yaml': yaml([withMore(more)]) };
    const { diagnostics } = await runCase(Object.entries(files).map(([file, text]) => ({ file, text })));
    expect(diagnostics).toMatchObject([
      { rule: 'schema/wrong-type', severity, message: expect.stringContaining(words) },
    ]);
  });

  it('takes the strictest of the targets that share an object, and says who refuses', async () => {
    const targets = ['kubectl', 'flux'].map((deployer) => ({ name: deployer, paths: ['app'], deployer }));
    const found = await diagnose({
      '.manifest-gate.yaml': JSON.stringify({ targets }),
      'app/all.yaml': yaml([ROWS.entry[1]]),
    });
    expect(found).toMatchObject([{ severity: 'error', message: 'name "A" is in env twice; Flux refuses this' }]);
  });

  it('counts an old fault once the change picks a method that refuses it', async () => {
    const app = { 'app/all.yaml': yaml([ROWS.entry[1]]) };
    const found = await diagnose(
      { ...app, ...application({ syncOptions: ['ServerSideApply=true'] }) },
      { ...app, ...application() },
    );
    expect(found).toMatchObject([{ severity: 'error', rule: 'builtin/duplicate-entry' }]);
  });

  it("follows an object's own sync options, and lets Argo CD name a hook", async () => {
    const objects = [
      annotated({ [OPTIONS]: 'ServerSideApply=true' }, ROWS.large[1]),
      annotated({ 'argocd.argoproj.io/hook': 'PreSync' }, ROWS.generated[1]),
    ];
    expect(await judge(application(), objects)).toEqual([]);
    expect(await judge({}, objects)).toEqual([]);
  });

  itWithTools('helm')("refuses a repeated key in a HelmRelease's templates, and not in its crds/", async () => {
    const found = await diagnose({
      ...named('flux'),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/crds/crd.yaml': yaml([crd]).replace('"scope"', '"scope": "Cluster",\n "scope"'),
      'chart/templates/secret.yaml': yaml([ROWS.key[1]]),
    });
    expect(found.map(({ severity }) => severity)).toEqual(['warning', 'error']);
    expect(found[1].message).toContain('a Flux HelmRelease refuses this');
  });

  itWithTools('helm')("refuses a repeated label in a HelmRelease's templates, which nothing writes anew", async () => {
    const found = await diagnose({
      ...named('flux'),
      'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0\n',
      'chart/templates/secret.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: {name: a, labels: {a: b, a: c}}\n',
    });
    expect(found).toMatchObject([{ rule: 'yaml/duplicate-key', severity: 'error' }]);
  });
});

describe('marks', () => {
  const MARKS = {
    hook: { 'helm.sh/hook': 'pre-upgrade' },
    argoHook: { 'argocd.argoproj.io/hook': 'PreSync' },
    force: { [OPTIONS]: 'Replace=true,Force=true' },
    replace: { [OPTIONS]: 'Replace=true' },
    fluxForce: { [`${FLUX}/force`]: 'enabled' },
    keep: { 'helm.sh/resource-policy': 'keep' },
    noPrune: { [OPTIONS]: 'Prune=false' },
    fluxNoPrune: { [`${FLUX}/prune`]: 'disabled' },
  };
  const marked = (names, make) => names.map((name) => annotated(MARKS[name], make(name.toLowerCase())));
  const changedJob = (name) => job(name, { hostname: 'other' });
  const space = (name) => object('v1', 'Namespace', name, {}, '');

  it.each([
    ['nothing named', {}, 'replace'],
    ['kubectl', named('kubectl'), 'hook argohook force replace fluxforce'],
    ['helm', named('helm'), 'argohook force replace fluxforce keep:noprune keep:fluxnoprune'],
    ['flux', named('flux'), 'hook argohook force replace keep:keep keep:noprune'],
    ['Argo CD', application({ syncOptions: ['Force=true'] }), 'replace fluxforce keep:keep keep:fluxnoprune'],
    ['Argo CD that never prunes', application({ automated: {} }), 'replace fluxforce'],
  ])('count only for their reader, under %s', async (_, setup, reported) => {
    const [ofUpdates, ofPruning] = [Object.keys(MARKS).slice(0, 5), Object.keys(MARKS).slice(5)];
    const found = await diagnose(
      { ...setup, 'app/all.yaml': yaml(marked(ofUpdates, changedJob)) },
      { ...setup, 'app/all.yaml': yaml([...marked(ofUpdates, job), ...marked(ofPruning, space)]) },
    );
    const names = found.map(
      ({ object, message }) => object?.split('/')[1] ?? `keep:${/Namespace (\w+)/.exec(message)[1]}`,
    );
    expect(names.sort()).toEqual(reported.split(' ').sort());
  });

  itWithTools('kustomize')("follow a Flux Kustomization's force and prune", async () => {
    const change = [[changedJob('a')], [job('a'), space('data')]];
    expect(await judge(kustomization({ force: true }), ...change)).toEqual(['warning update/risky-removal']);
    expect(await judge(kustomization({ prune: false }), ...change)).toEqual(['error update/immutable-field']);
  });

  it('make no hook in the order of what Flux deploys', () => {
    const { target, objects } = neighboursOf([
      annotated({ 'helm.sh/hook': 'pre-install' }, job('early')),
      annotated({ 'helm.sh/hook': 'test' }, job('test')),
      deployment('web'),
    ]);
    const planUnder = (method) =>
      planOf(new Neighbours({ ...target, deployers: [{ methods: [method] }] }, objects), { order: 'safe' });
    expect(planUnder('helm-4')).toMatchObject({ stages: { length: 2 }, leftOut: { length: 1 } });
    expect(planUnder('flux')).toMatchObject({ stages: { length: 1 }, leftOut: [] });
  });
});
