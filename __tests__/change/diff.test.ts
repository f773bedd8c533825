import { describe, expect, it } from 'vitest';
import { formatDiffText } from '../../src/format/diff.ts';
import { hasChanges } from '../../src/model/diff.ts';
import { judgeChange } from '../support/change.ts';
import { flux, object, release, settings } from '../support/flux-objects.ts';
import { printedBy } from '../support/printed.ts';
import { describeWithTools } from '../support/tools.ts';
import { commitAll, workspace, writeFiles } from '../support/workspace.ts';

const diffOf = async (before, after) => (await judgeChange(before, after, { offline: true })).change.diff;
const diffOfFile = (before, after) => diffOf({ 'k8s/all.yaml': before }, { 'k8s/all.yaml': after });
const fieldsOf = ({ entries }) =>
  Object.fromEntries(entries.flatMap(({ fields }) => fields.map(({ path, lines }) => [path, lines])));
const messagesOf = ({ effects }) => effects.map(({ message }) => message);

const workload = ({ name = 'web', container = {}, pod = {}, metadata = {}, spec = {}, own = {} } = {}) =>
  object(
    'apps/v1',
    'Deployment',
    { name, ...own },
    {
      spec: {
        selector: { matchLabels: { app: name } },
        template: {
          metadata: { labels: { app: name }, ...metadata },
          spec: { containers: [{ name: 'app', image: 'nginx:1.27', ...container }], ...pod },
        },
        ...spec,
      },
    },
  );
const config = (data, name = 'settings') => object('v1', 'ConfigMap', name, { data });
const secret = (rest) => object('v1', 'Secret', 'login', rest);
const claim = object(
  'v1',
  'PersistentVolumeClaim',
  { name: 'data', namespace: 'default' },
  {
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  },
);
const env = (...names) => ({ env: names.map((name) => ({ name, value: name === 'REF' ? '$(A)' : 'x' })) });
const CONTAINER = 'spec.template.spec.containers[name=app]';

describe('fields', () => {
  it('shows an image bump once for all the targets that get it', async () => {
    const tree = (image) => ({
      'dev/web.yaml': workload({ container: { image } }),
      'prod/web.yaml': workload({ container: { image } }),
    });
    const diff = await diffOf(tree('nginx:1.27'), tree('nginx:1.28'));
    expect(diff.entries).toEqual([
      {
        action: 'changed',
        places: ['dev', 'prod'].map((target) => ({ object: 'Deployment web', target })),
        fields: [{ path: `${CONTAINER}.image`, type: 'changed', lines: ['-nginx:1.27', '+nginx:1.28'] }],
      },
    ]);
    expect(messagesOf(diff)).toEqual([
      'Image nginx: 1.27 → 1.28 in Deployment web (dev and prod)',
      'Restarts: Deployment web (dev and prod)',
    ]);
  });

  it('takes equal quantities, empty maps and unordered lists for no change', async () => {
    const role = (verbs) =>
      object('rbac.authorization.k8s.io/v1', 'Role', 'reader', {
        rules: [{ apiGroups: [''], resources: ['pods'], verbs }],
      });
    const diff = await diffOfFile(
      workload({ container: { resources: { limits: { cpu: 1, memory: '1Gi' } } } }) + role(['get', 'list']),
      workload({ container: { resources: { limits: { memory: '1024Mi', cpu: '1000m' } } }, own: { labels: {} } }) +
        role(['list', 'get']),
    );
    expect(hasChanges(diff)).toBe(false);
    expect(diff.entries).toEqual([]);
  });

  it('pairs items by their keys, and shows an order only where it matters', async () => {
    const between = (before, after) => diffOfFile(workload({ container: before }), workload({ container: after }));
    expect(fieldsOf(await between(env('A', 'B'), env('C', 'B', 'A')))).toEqual({
      [`${CONTAINER}.env[name=C]`]: ['+name: C', '+value: x'],
    });
    const silent = await between(env('A', 'B'), env('B', 'A'));
    expect([fieldsOf(silent), messagesOf(silent)]).toEqual([{}, ['Restarts: Deployment web']]);
    const { entries } = await between(
      { ...env('A', 'REF'), args: ['a', 'b'] },
      { ...env('REF', 'A'), args: ['b', 'a'] },
    );
    expect(entries[0].fields.map(({ type }) => type)).toEqual(['reordered', 'reordered']);
  });

  it('shows a default that is now written, which restarts nothing', async () => {
    const diff = await diffOfFile(workload(), workload({ pod: { restartPolicy: 'Always' } }));
    expect([fieldsOf(diff), diff.effects]).toEqual([{ 'spec.template.spec.restartPolicy': ['+Always'] }, []]);
  });

  it('compares text by line, and a long line where it differs', async () => {
    const text = (middle) => `${['a', 'b', 'c', middle, 'e', 'f', 'g'].join('\n')}\n`;
    const long = (word) => `${'x'.repeat(5000)}${word}${'y'.repeat(5000)}`;
    const fields = fieldsOf(
      await diffOfFile(config({ a: text('d'), b: long('OLD') }), config({ a: text('D'), b: long('NEW') })),
    );
    expect(fields['data.a']).toEqual([' b', ' c', '-d', '+D', ' e', ' f']);
    expect(fields['data.b']).toEqual([
      expect.stringMatching(/^-…x{40}OLDy+…$/),
      expect.stringMatching(/^\+…x{40}NEWy+…$/),
    ]);
  });

  it('bounds a text that is replaced whole', async () => {
    const text = (word) => Array.from({ length: 20_000 }, (_, index) => `${word}${index}`).join('\n');
    const lines = fieldsOf(await diffOfFile(config({ a: text('a') }), config({ a: text('b') })))['data.a'];
    expect([lines.length, lines.at(-1)]).toEqual([1001, '#39000 more lines']);
  });

  it('folds chart labels and checksums, which still restart', async () => {
    const version = (one) =>
      workload({
        own: { labels: { 'helm.sh/chart': `web-${one}` } },
        metadata: { annotations: { 'checksum/config': one } },
      });
    const diff = await diffOfFile(version('v1'), version('v2'));
    expect(formatDiffText(diff, false)).toBe(
      '1 object changed\n  Restarts: Deployment web\n\nFolded away: 1 chart label and 1 checksum. 1 changed object has nothing else to show.\n',
    );
  });

  it("shows a label that is no chart's", async () => {
    const labelled = (chart) => workload({ own: { labels: { chart } } });
    expect(fieldsOf(await diffOfFile(labelled('pie'), labelled('bar')))).toEqual({
      'metadata.labels.chart': ['-pie', '+bar'],
    });
  });

  it('neither adds nor removes what one side cannot read', async () => {
    const good = { 'k8s/a.yaml': config({}), 'k8s/web.yaml': workload() };
    const bad = { ...good, 'k8s/web.yaml': `${workload()}  bad: [` };
    for (const [diff, side] of [
      [await diffOf(good, bad), 'change'],
      [await diffOf(bad, good), 'base'],
    ]) {
      expect(diff.entries).toEqual([]);
      expect(diff.notCompared).toEqual([
        { subject: 'Deployment web of k8s', reason: `could not be read or rendered in the ${side}` },
      ]);
    }
  });
});

describe('effects', () => {
  const rbac = (kind, rest) => object('rbac.authorization.k8s.io/v1', kind, 'ops', rest);
  const role = (...rules) =>
    rbac('ClusterRole', { rules: rules.map(([resources, verbs]) => ({ apiGroups: [''], resources, verbs })) });
  const binding = (...names) =>
    rbac('ClusterRoleBinding', {
      roleRef: { kind: 'ClusterRole', name: 'view' },
      subjects: names.map((name) => ({ kind: 'User', name })),
    });
  const service = (spec) => object('v1', 'Service', 'web', { spec: { ports: [{ port: 80 }], ...spec } });
  const ingress = (name, ...hosts) =>
    object('networking.k8s.io/v1', 'Ingress', name, { spec: { rules: hosts.map((host) => ({ host })) } });
  const gatewayApi = (kind, spec) => object('gateway.networking.k8s.io/v1', kind, 'web', { spec });
  const route = (name) => gatewayApi('HTTPRoute', { parentRefs: [{ name }], hostnames: ['a.example.com'] });
  const crd = (versions) =>
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'widgets.example.com', {
      spec: {
        group: 'example.com',
        scope: 'Namespaced',
        names: { kind: 'Widget', plural: 'widgets' },
        versions: Object.entries(versions).map(([name, fields]) => ({
          name,
          served: true,
          storage: name === 'v1',
          schema: {
            openAPIV3Schema: {
              type: 'object',
              description: fields.join(),
              properties: Object.fromEntries(fields.map((field) => [field, { type: 'string' }])),
            },
          },
        })),
      },
    });
  const forced = (app) =>
    object(
      'apps/v1',
      'Deployment',
      { name: 'web', annotations: { 'kustomize.toolkit.fluxcd.io/force': 'enabled' } },
      {
        spec: {
          replicas: 0,
          selector: { matchLabels: { app } },
          template: { metadata: { labels: { app } }, spec: { containers: [{ name: 'a', image: 'a:1' }] } },
        },
      },
    );
  const pinned = (digit) =>
    workload({ container: { image: `nginx:1@sha256:${digit.repeat(64)}` }, spec: { paused: true } });
  const reloading = workload({
    own: { annotations: { 'reloader.stakater.com/auto': 'true' } },
    container: { envFrom: [{ configMapRef: { name: 'settings' } }] },
  });

  it.each([
    [
      'a new verb',
      role([['pods'], ['get']]),
      role([['pods', 'secrets'], ['get']]),
      ['RBAC grows: ClusterRole ops gains get on secrets'],
    ],
    [
      'many new roles',
      binding('a'),
      binding('a') +
        ['a', 'b', 'c'].map((name) => role([['secrets'], ['get']]).replace('name: ops', `name: ${name}`)).join(''),
      ['RBAC grows: new ClusterRole a, b and c, with rights that include secrets'],
    ],
    ['a narrower role', role([['*'], ['*']]), role([['pods'], ['get']]), []],
    [
      'a new subject',
      binding('a'),
      binding('a', 'b'),
      ['RBAC grows: ClusterRoleBinding ops gives ClusterRole view to User b'],
    ],
    [
      'a load balancer',
      service({}),
      service({ type: 'LoadBalancer' }),
      ['Newly exposed: LoadBalancer port 80, by Service web'],
    ],
    ['a load balancer that goes', service({ type: 'LoadBalancer' }), service({ type: 'NodePort' }), []],
    [
      'an external IP',
      service({}),
      service({ externalIPs: ['192.0.2.1'] }),
      ['Newly exposed: external IP 192.0.2.1 port 80, by Service web'],
    ],
    [
      'a host',
      ingress('web', 'a.test'),
      ingress('web', 'a.test', 'b.test'),
      ['Newly exposed: host b.test, by Ingress web'],
    ],
    ['a renamed Ingress', ingress('old', 'a.test'), ingress('new', 'a.test'), ['Deleted if pruned: Ingress old']],
    [
      'another gateway',
      route('inner'),
      route('outer'),
      ['Newly exposed: host a.example.com through Gateway outer, by HTTPRoute web'],
    ],
    [
      'a listener',
      gatewayApi('Gateway', {}),
      gatewayApi('Gateway', { listeners: [{ name: 'a', port: 80, protocol: 'HTTP' }] }),
      ['Newly exposed: HTTP listener on port 80, by Gateway web'],
    ],
    [
      "the node's network",
      workload(),
      workload({ pod: { hostNetwork: true }, container: { ports: [{ containerPort: 80, hostPort: 80 }] } }),
      ['Newly exposed: hostNetwork and hostPort 80, by Deployment web', 'Restarts: Deployment web'],
    ],
    [
      'two workloads',
      workload() + workload({ name: 'api' }),
      workload({ container: env('A') }) + workload({ name: 'api', container: env('A') }),
      ['Restarts: Deployment web and api'],
    ],
    ['a narrower built-in role', binding('a').replace('name: view', 'name: admin'), binding('a'), []],
    [
      'more clients',
      service({ type: 'LoadBalancer', loadBalancerSourceRanges: ['10.0.0.0/8'] }),
      service({ type: 'LoadBalancer', loadBalancerSourceRanges: ['0.0.0.0/0'] }),
      ['Newly exposed: the load balancer to 0.0.0.0/0, by Service web'],
    ],
    [
      'a load balancer that turns public',
      ...['internal', 'internet-facing'].map((scheme) =>
        object(
          'v1',
          'Service',
          { name: 'web', annotations: { 'service.beta.kubernetes.io/aws-load-balancer-scheme': scheme } },
          { spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } },
        ),
      ),
      ['Newly exposed: a load balancer that is no longer internal, by Service web'],
    ],
    [
      'claims that go with their Pods',
      ...[3, 2].map((replicas) =>
        workload({
          spec: {
            replicas,
            persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete' },
            volumeClaimTemplates: [{ metadata: { name: 'data' } }],
          },
        }).replace('Deployment', 'StatefulSet'),
      ),
      ['Scaled down: StatefulSet web, which deletes the claims of the Pods that go'],
    ],
    ['a first Pod', workload({ spec: { replicas: 0 } }), workload({ container: env('A') }), []],
    ['more replicas', workload(), workload({ spec: { replicas: 3 } }), []],
    [
      'a digest',
      pinned('a'),
      pinned('b'),
      ['Image nginx: 1@sha256:aaaaaaaaaaaa… → 1@sha256:bbbbbbbbbbbb… in Deployment web'],
    ],
    [
      'a watched ConfigMap',
      reloading + config({ a: 'a' }),
      reloading + config({ a: 'b' }),
      ['Restarts: Deployment web'],
    ],
    ['a forced update', forced('a'), forced('b'), ['Recreated: Deployment web']],
    [
      'a CRD that shrinks',
      crd({ v1: ['a', 'b'], v2: [] }),
      crd({ v1: ['a'] }),
      [
        'CustomResourceDefinition widgets.example.com no longer serves v2',
        'CustomResourceDefinition widgets.example.com loses b in v1',
      ],
    ],
  ])('tells of %s', async (_, before, after, expected) => {
    expect(messagesOf(await diffOfFile(before, after))).toEqual(expected);
  });
});

describe('secrets', () => {
  const inner = (value) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { key: value } });
  const patching = (value) =>
    object('example.com/v1', 'Build', 'a', {
      spec: { patches: [{ target: { kind: 'Secret' }, patch: `- op: add\n  path: /data/a\n  value: ${value}` }] },
    });

  it('shows which keys change', async () => {
    const diff = await diffOfFile(
      secret({ stringData: { a: 'same', b: 'old', c: 'gone' } }),
      secret({ stringData: { a: 'same', b: 'one\ntwo' } }),
    );
    expect(fieldsOf(diff)).toEqual({ 'stringData.b': ['-(hidden)', '+(hidden)'], 'stringData.c': ['-(hidden)'] });
  });

  it.each([
    ['a misspelt field', (value) => secret({ strinData: { a: value } })],
    ['a key that ran into its value', (value) => secret({ stringData: { [`a:${value}`]: null } })],
    ['a copy in another object', (value) => secret({ data: { a: btoa(value) } }) + config({ a: `--login=${value}` })],
    [
      'the last-applied annotation',
      (value) =>
        object('v1', 'ConfigMap', {
          name: 'a',
          annotations: { 'kubectl.kubernetes.io/last-applied-configuration': value },
        }),
    ],
    ['an address', (value) => config({ a: `postgres://app:${value}@db/app`, b: `https://example.com/?key=${value}` })],
    [
      'a Secret in a custom resource',
      (value) => object('example.com/v1', 'Bundle', 'a', { spec: { objects: [inner(value)] } }),
    ],
    [
      'a Secret in a text',
      (value) => config({ yaml: secret({ data: { a: value } }), json: JSON.stringify(inner(value)) }),
    ],
    ['a patch for a Secret', patching],
    ['a password in a file', (value) => config({ a: `a: 1\npassword: "${value}"\n`, b: `--token=${value}` })],
    ['a stray line of an env file', (value) => secret({ data: { [value]: '' } })],
    [
      'the variables of what was not rendered',
      (value) =>
        flux('far', { sourceRef: { kind: 'OCIRepository', name: 'far' }, postBuild: { substitute: { A: value } } }),
    ],
    [
      'a parameter that fills a value',
      (value) =>
        object('argoproj.io/v1alpha1', 'ApplicationSet', 'a', {
          spec: {
            generators: [{ list: { elements: [{ word: value }] } }],
            template: {
              spec: {
                source: { helm: { values: 'a: {{word}}' }, plugin: { env: [{ name: 'A', value: `${value}2` }] } },
              },
            },
          },
        }),
    ],
    ['a password in a variable', (value) => workload({ container: { env: [{ name: 'DB_PASSWORD', value }] } })],
    ['ciphertext', (value) => config({ a: `ENC[AES256_GCM,data:${value},type:str]` })],
    [
      'the values of a chart that was not rendered',
      (value) =>
        release('web', {
          chart: { spec: { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'other' } } },
          values: { any: value },
        }),
    ],
  ])('hides %s', async (_, file) => {
    const [before, after] = [file('oldHush1'), file('newHush22')];
    for (const diff of [await diffOfFile(before, after), await diffOfFile(config({}, 'other'), after)]) {
      expect(JSON.stringify(diff)).toContain('(hidden)');
      expect(JSON.stringify(diff)).not.toMatch(new RegExp(`Hush|\\*\\*|${btoa('newHush22')}`));
    }
  });

  it('folds a hash of a Secret under any annotation', async () => {
    const version = (digit) => workload({ metadata: { annotations: { roll: digit.repeat(64) } } });
    const diff = await diffOfFile(version('a'), version('b'));
    expect([fieldsOf(diff), diff.folded]).toEqual([{}, { checksums: 1 }]);
  });

  it('hides what was decrypted in place', async () => {
    const cwd = workspace({ 'k8s/a.yaml': config({}, 'other') });
    commitAll(cwd);
    writeFiles(cwd, { 'k8s/b.yaml': config({ a: 'ENC[AES256_GCM,data:abcd,type:str]' }) });
    commitAll(cwd);
    writeFiles(cwd, { 'k8s/b.yaml': config({ a: 'plainHush' }) });
    const [added, same] = [
      await printedBy(cwd, ['diff', '--base', 'HEAD~1']),
      await printedBy(cwd, ['diff', '--base', 'HEAD']),
    ];
    expect(added.all).toContain('a: (hidden)');
    expect(same.all).toContain('Not compared: ConfigMap settings of k8s: encrypted in the base, and decrypted here');
    expect(added.all + same.all).not.toContain('Hush');
  });
});

describeWithTools('after rendering', ['helm', 'kustomize'], () => {
  const cluster = (spec, files) => ({
    'clusters/prod/apps.yaml': flux('apps', spec),
    'apps/other.yaml': settings('other'),
    ...files,
  });
  const chart = (version, values) =>
    cluster(
      {},
      {
        'apps/web.yaml': release('web', { values }),
        'charts/web/Chart.yaml': `apiVersion: v2\nname: web\nversion: ${version}\n`,
        'charts/web/templates/all.yaml': [
          workload({
            own: { labels: { chart: 'web-{{ .Chart.Version }}' } },
            metadata: { annotations: { roll: '{{ randAlphaNum 8 }}' } },
            container: { args: ['{{ .Values.level }}'] },
          }),
          secret({ stringData: { login: 'app:{{ .Values.word }}', digest: '{{ sha256sum .Values.salt }}' } }),
        ].join(''),
      },
    );

  it("shows a chart's versions, and only those values that reach no Secret", async () => {
    const diff = await diffOf(
      chart('1.0.0', { level: 'info', word: 'oldHush', salt: 'oldHush2' }),
      chart('1.1.0', { level: 'debug', word: 'newHush', salt: 'newHush2' }),
    );
    expect(messagesOf(diff)).toEqual([
      'Chart web: 1.0.0 → 1.1.0 in HelmRelease flux-system/web',
      'Restarts: Deployment web',
    ]);
    expect(fieldsOf(diff)).toMatchObject({
      'spec.values.level': ['-info', '+debug'],
      'spec.values.word': ['-(hidden)', '+(hidden)'],
    });
    expect(JSON.stringify(diff)).not.toMatch(/Hush|roll|web-1/);
    expect(diff.folded).toEqual({ chartLabels: 1, randomValues: 1 });
  });

  it('treats a ConfigMap of values as values, line by line', async () => {
    const tree = (level, word) => ({
      ...chart('1.0.0', {}),
      'apps/web.yaml':
        release('web', { valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] }) +
        object(
          'v1',
          'ConfigMap',
          { name: 'values', namespace: 'flux-system' },
          {
            data: { 'values.yaml': `level: ${level}\nword: ${word}\nsalt: |\n  ${word}: a\n  b\n` },
          },
        ),
    });
    const diff = await diffOf(tree('info', 'oldHush'), tree('debug', 'newHush'));
    expect(fieldsOf(diff)['data["values.yaml"]']).toEqual([
      ...['-level: info', '-word: (hidden)', '+level: debug', '+word: (hidden)'],
      ...[' salt: |', '- (hidden)', '+ (hidden)'],
    ]);
    expect(JSON.stringify(diff)).not.toContain('Hush');
  });

  it('tells that a renamed release loses its data', async () => {
    const tree = (releaseName) =>
      cluster(
        {},
        {
          'apps/web.yaml': release('web', { releaseName }),
          'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
          'charts/web/templates/claim.yaml': claim,
        },
      );
    expect(messagesOf(await diffOf(tree('old'), tree('new')))).toEqual([
      "Recreated: PersistentVolumeClaim default/data, which may delete its volume's data",
    ]);
  });

  it('removes nothing of a chart that stops rendering', async () => {
    const before = chart('1.0.0', { level: 'info', word: 'word', salt: 'salt' });
    const diff = await diffOf(before, { ...before, 'charts/web/templates/all.yaml': '{{ fail "no" }}' });
    expect(diff.entries).toEqual([]);
    expect(diff.notCompared).not.toEqual([]);
  });

  it('hides a variable that goes into a Secret', async () => {
    const tree = (word) =>
      cluster(
        { postBuild: { substitute: { WORD: word } } },
        { 'apps/all.yaml': secret({ stringData: { a: `app:\${WORD}` } }) + config({ a: `is \${WORD}` }) },
      );
    const diff = await diffOf(tree('oldHush'), tree('newHush'));
    expect(fieldsOf(diff)['data.a']).toEqual(['-is (hidden)', '+is (hidden)']);
    expect(JSON.stringify(diff)).not.toContain('Hush');
  });

  it.each([
    [true, "Deleted: PersistentVolumeClaim default/data, which may delete its volume's data"],
    [false, 'Removed, but left in the cluster: PersistentVolumeClaim default/data'],
  ])('tells what becomes of a claim with prune: %s', async (prune, message) => {
    expect(messagesOf(await diffOf(cluster({ prune }, { 'apps/claim.yaml': claim }), cluster({ prune })))).toEqual([
      message,
    ]);
  });

  it('shows an edit to a file that has a random line', async () => {
    const tree = (level) => ({
      ...chart('1.0.0', {}),
      'charts/web/templates/all.yaml': config({ a: `level: ${level}\nid: {{ randAlphaNum 16 }}\n` }),
    });
    expect(fieldsOf(await diffOf(tree('info'), tree('debug')))).toEqual({
      'data.a': ['-level: info', '+level: debug', ' (random)'],
    });
  });

  it('hides a variable that fills a hidden value', async () => {
    const far = { chart: { spec: { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'other' } } } };
    const tree = (word) =>
      cluster(
        { postBuild: { substitute: { WORD: word } } },
        { 'apps/web.yaml': release('web', { ...far, values: { a: `\${WORD}` } }) },
      );
    expect(fieldsOf(await diffOf(tree('oldHush'), tree('newHush')))['spec.postBuild.substitute.WORD']).toEqual([
      '-(hidden)',
      '+(hidden)',
    ]);
  });

  it.each([
    [{ prune: true, suspend: true }, /^Deleted: .*, once Flux is resumed$/],
    [{ prune: false }, /^Deleted if pruned: /],
  ])('tells that a removal under %j may not delete', async (spec, message) => {
    const diff = await diffOf(cluster({ prune: true }, { 'apps/claim.yaml': claim }), cluster(spec));
    expect(messagesOf(diff)).toEqual([expect.stringMatching(message)]);
  });

  it('leaves nothing behind in a deleted Namespace', async () => {
    const annotations = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    const shop =
      object('v1', 'Namespace', 'shop') + object('v1', 'ConfigMap', { name: 'a', namespace: 'shop', annotations });
    const diff = await diffOf(cluster({ prune: true }, { 'apps/shop.yaml': shop }), cluster({ prune: true }));
    expect(messagesOf(diff)).toContain('Deleted: ConfigMap shop/a');
  });

  it('says that an object only moves', async () => {
    const rest = cluster({}, { 'clusters/prod/more.yaml': flux('more'), 'more/more.yaml': settings('more') });
    const diff = await diffOf({ ...rest, 'apps/claim.yaml': claim }, { ...rest, 'more/claim.yaml': claim });
    expect(diff.entries).toMatchObject([
      { action: 'moved', places: [{ target: 'more', formerTarget: 'apps' }], fields: [] },
    ]);
    expect([hasChanges(diff), diff.effects]).toEqual([false, []]);
  });

  it('finds no change in what nothing deploys', async () => {
    const tree = (value) =>
      cluster(
        {},
        {
          'apps/kustomization.yaml': 'resources: [other.yaml]\n',
          'apps/off/kustomization.yaml': 'resources: [a.yaml]\n',
          'apps/off/a.yaml': config({ a: value }),
        },
      );
    expect(hasChanges(await diffOf(tree('a'), tree('b')))).toBe(false);
  });

  it("pairs a generator's objects across their hashes", async () => {
    const tree = (value) => ({
      'web/kustomization.yaml': `resources: [web.yaml]\nconfigMapGenerator: [{ name: settings, literals: [a=${value}] }]\n`,
      'web/web.yaml': workload({ container: { envFrom: [{ configMapRef: { name: 'settings' } }] } }),
    });
    const diff = await diffOf(tree('old'), tree('new'));
    expect([fieldsOf(diff), messagesOf(diff)]).toEqual([{ 'data.a': ['-old', '+new'] }, ['Restarts: Deployment web']]);
    expect(diff.entries[0].places[0].object).toBe('ConfigMap settings-(hash)');
  });
});

describe('the command', () => {
  const run = (args, after = {}) => {
    const cwd = workspace({ 'k8s/a.yaml': config({ a: 'old' }) });
    commitAll(cwd);
    writeFiles(cwd, after);
    return printedBy(cwd, args.split(' '));
  };
  const edited = { 'k8s/a.yaml': config({ a: 'new' }) };

  it('exits with 0 for no change, 1 for a change and 2 without a base', async () => {
    expect(await run('diff --base HEAD')).toEqual({ code: 0, all: 'No object changes\n' });
    expect(await run('diff --base HEAD', edited)).toEqual({
      code: 1,
      all: '1 object changed\n\n@@ changed ConfigMap settings (k8s) @@\n  data.a\n-   old\n+   new\n',
    });
    for (const args of ['diff', 'diff --base nowhere', 'diff --base HEAD --format sarif'])
      expect((await run(args)).code).toBe(2);
  });

  it("prints the JSON report's diff, and Markdown", async () => {
    const [own, report] = [
      await run('diff --base HEAD --format json', edited),
      await run('check --base HEAD --format json', edited),
    ];
    expect(JSON.parse(own.all)).toMatchObject({ version: 1, hasChanges: true, ...JSON.parse(report.all).change.diff });
    expect((await run('diff --base HEAD --format markdown', edited)).all).toMatch(
      /^\*\*1 object changed\*\*\n\n```diff\n/,
    );
  });

  it('says so when the check would fail', async () => {
    expect((await run('diff --base HEAD', { 'k8s/a.yaml': config({ a: 1 }) })).all).toContain('Failed: 1 error');
  });
});
