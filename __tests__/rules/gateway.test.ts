import { describe, expect, test } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { application, flux, object, release, source } from '../support/flux-objects.ts';
import { gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const GROUP = 'gateway.networking.k8s.io';
const API = `${GROUP}/v1`;
const OFFLINE = { offline: true };
const HTTP = { name: 'http', port: 80, protocol: 'HTTP' };
const OPEN = { ...HTTP, allowedRoutes: { namespaces: { from: 'All' } } };
const EDGE = { name: 'edge', namespace: 'network' };

const gateway = (listeners = [OPEN], spec = {}, metadata = EDGE) =>
  object(API, 'Gateway', metadata, { spec: { gatewayClassName: 'envoy', listeners, ...spec } });
const route = (parent = {}, spec = {}, { kind = 'HTTPRoute', api = API, namespace = 'shop' } = {}) =>
  object(
    api,
    kind,
    { name: 'web', ...(namespace && { namespace }) },
    {
      spec: { parentRefs: [{ ...EDGE, ...parent }], ...spec },
    },
  );
const local = (name, more = {}) => route({}, { parentRefs: [{ name }] }, more);
const listenerSet = (listeners, name = 'extra', namespace = 'network') =>
  object(API, 'ListenerSet', { name, namespace }, { spec: { parentRef: EDGE, listeners } });
const namespace = (name, labels = {}) => object('v1', 'Namespace', { name, labels });
const service = (home = 'data') =>
  object('v1', 'Service', { name: 'store', namespace: home }, { spec: { ports: [{ port: 80 }] } });
const grant = (from = {}, to = {}, metadata = { namespace: 'data' }) =>
  object(
    `${GROUP}/v1beta1`,
    'ReferenceGrant',
    { name: 'routes', ...metadata },
    {
      spec: {
        from: [{ group: GROUP, kind: 'HTTPRoute', namespace: 'shop', ...from }],
        to: [{ group: '', kind: 'Service', ...to }],
      },
    },
  );
const STORE = { name: 'store', namespace: 'data', port: 80 };
const TO_STORE = { rules: [{ backendRefs: [STORE] }] };
const TAKES_SETS = { allowedListeners: { namespaces: { from: 'Same' } } };

const OWN = /^(?:gateway|refs)\/|removed-in-use|internal-error/;
const own = ({ diagnostics }) => diagnostics.filter(({ rule }) => OWN.test(rule));
const found = async (files) =>
  own((await gate(typeof files === 'string' ? { 'all.yaml': files } : files, OFFLINE)).outcome);
const rulesOf = (diagnostics) => diagnostics.map(({ rule }) => rule.replace('gateway/', ''));

/** Each row has a name, the files, and what the one finding says, if there is one. */
function table(rule, rows) {
  test.each(rows.map(([name, files, says]) => [name, files, says]))('%s', async (_, files, says) => {
    const diagnostics = await found(files);
    expect(diagnostics.map(({ message, help }) => `${message} ${help}`)).toEqual(
      says ? [expect.stringMatching(says)] : [],
    );
    expect(rulesOf(diagnostics)).toEqual(says ? [rule] : []);
  });
}

describe('a parent that is not there', () => {
  const closed = gateway([HTTP]);
  const unread = source('GitRepository', 'far') + flux('far', { sourceRef: { kind: 'GitRepository', name: 'far' } });
  table('missing-parent', [
    ['no namespace', gateway() + local('edge'), /Add namespace: "network"/],
    ['a near name', gateway() + route({ name: 'egde' }), /Did you mean "edge"/],
    ['a near namespace', gateway() + route({ namespace: 'netwrok' }), /Did you mean "network"/],
    ['a namespace of these files', gateway() + namespace('infra') + route({ namespace: 'infra' }), /mean "network"/],
    ['a namespace of others', gateway() + route({ namespace: 'infra' })],
    ['another name', gateway() + route({ name: 'internal' })],
    ['a Gateway that is only for its own namespace', closed + local('edge'), /"network" has one/],
    ['the same, where other files may have one more', closed + local('edge') + unread],
    ['a ListenerSet with no kind', listenerSet([OPEN]) + route({ name: 'extra' }), /Set kind to ListenerSet/],
    ['a Service in a mesh', gateway() + route({ group: '', kind: 'Service', namespace: 'shop' })],
    ['a route with no namespace', gateway() + local('edge', { namespace: '' })],
    ['a namesake with no namespace', gateway() + gateway([OPEN], {}, { name: 'edge' }) + local('edge')],
    [
      'a name in a placeholder',
      gateway() + gateway([OPEN], {}, { name: `\${NAME}`, namespace: 'shop' }) + local('edge'),
    ],
    ['a misspelt key', gateway() + route({}, { parentRefs: [{ name: 'edge', namepsace: 'network' }] })],
  ]);
});

describe('a listener that is not there', () => {
  const two = gateway([OPEN, { ...OPEN, name: 'alt', port: 8080 }]);
  table('missing-listener', [
    ['a name', two + route({ sectionName: 'htp' }), /no listener "htp" Did you mean "http"/],
    ['a port', two + route({ port: 81 }), /no listener on port 81 .*80 and 8080/],
    ["another listener's port", two + route({ sectionName: 'http', port: 8080 }), /"http" on port 8080/],
    ['both right', two + route({ sectionName: 'alt', port: 8080 })],
    ['an older version', two + route({ port: 81 }, {}, { api: `${GROUP}/v1beta1` }), /port 81/],
    [
      "a ListenerSet's, on its Gateway",
      gateway([OPEN], TAKES_SETS) + listenerSet([{ ...OPEN, name: 'alt', port: 81 }]) + route({ sectionName: 'alt' }),
      /Gateway "edge" has no listener "alt"/,
    ],
    [
      "a Gateway's, on its ListenerSet",
      listenerSet([{ ...OPEN, name: 'alt' }]) + route({ kind: 'ListenerSet', name: 'extra', sectionName: 'http' }),
      /ListenerSet "extra" has no listener "http"/,
    ],
    [
      'two objects with no namespace',
      gateway([HTTP], {}, { name: 'edge' }) +
        route({}, { parentRefs: [{ name: 'edge', port: 81 }] }, { namespace: '' }),
      /port 81/,
    ],
    ['a Gateway that may be another', gateway([HTTP], {}, { name: 'edge' }) + route({ port: 81 })],
    ['placeholders', gateway([{ ...OPEN, name: `\${A}`, port: `\${B}` }]) + route({ sectionName: 'web', port: 81 })],
    ['another environment', { 'dev/gateway.yaml': gateway(), 'prod/route.yaml': route({ port: 81 }) }],
    [
      'its own environment',
      {
        'dev/gateway.yaml': gateway([{ ...OPEN, port: 81 }], {}, { ...EDGE, name: 'other' }),
        'prod/gateway.yaml': gateway(),
        'prod/route.yaml': route({ port: 81 }),
      },
      /port 81/,
    ],
  ]);
});

describe('a route that is not allowed', () => {
  const allowing = (allowedRoutes) => gateway([{ ...HTTP, allowedRoutes }]);
  const selecting = (selector) => allowing({ namespaces: { from: 'Selector', selector } });
  const byLabel = selecting({ matchLabels: { exposed: 'yes' } });
  const byName = (name) => selecting({ matchLabels: { 'kubernetes.io/metadata.name': name } });
  const of = (kind, protocol) => gateway([{ ...OPEN, protocol }]) + route({}, {}, { kind });
  const labeller = object('kyverno.io/v1', 'ClusterPolicy', 'label', {
    spec: {
      rules: [{ match: { resources: { kinds: ['Namespace'] } }, mutate: { patch: { metadata: { labels: {} } } } }],
    },
  });
  const managed = { syncOptions: ['CreateNamespace=true'], managedNamespaceMetadata: { labels: { exposed: 'yes' } } };
  const underArgo = (syncPolicy) => ({
    'home/apps.yaml': application('shop', { destination: { name: 'in-cluster', namespace: 'shop' }, syncPolicy }),
    'shop/all.yaml': byLabel + namespace('shop') + route(),
  });
  table('route-not-allowed', [
    ['another namespace, by default', gateway([HTTP]) + route(), /same namespace only, and this one is in "shop"/],
    ['its own namespace', gateway([HTTP]) + route({}, {}, { namespace: 'network' })],
    ['no namespace', gateway([HTTP]) + route({}, {}, { namespace: '' })],
    ['one listener of two', gateway([HTTP, { ...OPEN, name: 'alt', port: 81 }]) + route()],
    [
      'neither of two',
      gateway([{ name: 'raw', port: 81, protocol: 'TCP' }, HTTP]) + route(),
      /listener "http" .* no other listener/,
    ],
    ['two alike', gateway([HTTP, { ...HTTP, name: 'alt', port: 81 }]) + route(), /listeners "http" and "alt" .* take /],
    ['a misspelt key', gateway([{ ...HTTP, allowedRoute: OPEN.allowedRoutes }]) + route()],
    ['a Namespace without the label', byLabel + namespace('shop') + route(), /Label the Namespace "exposed: yes"/],
    ['a Namespace with it', byLabel + namespace('shop', { exposed: 'yes' }) + route()],
    ['a Namespace that is not here', byLabel + route()],
    ['a label in a placeholder', byLabel + namespace('shop', { exposed: `\${OPEN}` }) + route()],
    ['a policy that labels Namespaces', byLabel + namespace('shop') + labeller + route()],
    ['an Application that labels it', underArgo(managed)],
    ['an Application that does not', underArgo({}), /Label the Namespace/],
    [
      'a label that Flux adds',
      selecting({ matchLabels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } }) + namespace('shop') + route(),
    ],
    ['a selector of another name', byName('blog') + route(), /Have the selector take "shop"/],
    ['a selector of its name', byName('shop') + namespace('shop') + route()],
    ['no selector', allowing({ namespaces: { from: 'Selector' } }) + route(), /Add a selector/],
    [
      'a kind that is not listed',
      allowing({ ...OPEN.allowedRoutes, kinds: [{ kind: 'GRPCRoute' }] }) + route(),
      /Add HTTPRoute/,
    ],
    ['a kind that is listed', allowing({ ...OPEN.allowedRoutes, kinds: [{ kind: 'HTTPRoute' }] }) + route()],
    ['HTTP over TCP', of('HTTPRoute', 'TCP'), /HTTP or HTTPS/],
    ['TLS over HTTPS', of('TLSRoute', 'HTTPS'), /protocol is TLS/],
    ['UDP over TCP', of('UDPRoute', 'TCP'), /protocol is UDP/],
    ['gRPC over HTTPS', of('GRPCRoute', 'HTTPS')],
    ['TCP over TLS', of('TCPRoute', 'TLS')],
    ["an implementation's protocol", of('TCPRoute', 'HBONE')],
  ]);
});

describe('hostnames', () => {
  const pair = (hostname, ...hostnames) => gateway([{ ...OPEN, hostname }]) + route({}, { hostnames });
  const two = gateway(['a', 'b'].map((name) => ({ ...OPEN, name, hostname: `${name}.test` })));
  const both = (...hostnames) =>
    route({}, { hostnames, parentRefs: ['a', 'b'].map((sectionName) => ({ ...EDGE, sectionName })) });
  table('unmatched-hostname', [
    ['another domain', pair('*.example.com', 'shop.example.net'), /"shop.example.net" is never served/],
    ['the domain of a wildcard', pair('*.example.com', 'example.com'), /does not match the domain itself/],
    ['a longer last label', pair('*.example.com', 'shop.myexample.com'), /never served/],
    ['several labels', pair('*.example.com', 'eu.shop.example.com')],
    ['a wildcard in the route', pair('shop.example.com', '*.example.com')],
    ['two wildcards', pair('*.eu.example.com', '*.example.com')],
    ['none in the route', pair('shop.example.com')],
    ['a placeholder', pair(`*.\${DOMAIN}`, 'shop.example.com')],
    ['one for each parent', two + both('a.test', 'b.test')],
    ['a parent with none', two + both('a.test'), /listener "b" of Gateway "edge" serves none/],
    [
      'one for a parent that is not here',
      two + route({}, { hostnames: ['a.test', 'c.test'], parentRefs: [EDGE, { name: 'other' }] }),
    ],
  ]);
});

describe('a reference into another namespace', () => {
  const web = route({}, TO_STORE);
  const mirror = { filters: [{ type: 'RequestMirror', requestMirror: { backendRef: STORE } }] };
  const tls = (mode) => ({
    ...HTTP,
    protocol: 'TLS',
    tls: { mode, certificateRefs: [{ name: 'key', namespace: 'data' }] },
  });
  const certificate = object(
    'cert-manager.io/v1',
    'Certificate',
    { name: 'site', namespace: 'data' },
    {
      spec: { secretName: 'key' },
    },
  );
  const ofGateways = grant({ kind: 'Gateway', namespace: 'network' }, { kind: 'Secret' });
  const generator = object('kyverno.io/v1', 'ClusterPolicy', 'grants', {
    spec: { rules: [{ generate: { kind: 'ReferenceGrant' } }] },
  });
  table('missing-grant', [
    ['to a Service of these files', web + service(), /Add a ReferenceGrant to "data"/],
    ['to a Namespace of these files', web + namespace('data'), /use Service "store"/],
    ['where a chart that was not read may grant it', web + namespace('data') + release('store')],
    ['to a namespace of others', web],
    ['with its grant', web + service() + grant()],
    ['with a grant by name', web + service() + grant({}, { name: 'store' })],
    ['with a grant that has no namespace', web + service() + grant({}, {}, {})],
    ['with a grant from a placeholder', web + service() + grant({ namespace: `\${FROM}` })],
    ['with a policy that makes grants', web + service() + generator],
    ['with a grant of another name', web + grant({}, { name: 'cache' }), /name: store} under to/],
    ['with a grant from another kind', web + grant({ kind: 'GRPCRoute' }), /kind: HTTPRoute.* under from/],
    ['with a grant from another namespace', web + grant({ namespace: 'blog' }), /namespace: shop} under from/],
    ['with a grant beside the route', web + grant({}, {}, { namespace: 'shop' }), /Move the ReferenceGrant/],
    ['from a route with no namespace', route({}, TO_STORE, { namespace: '' }) + service()],
    ['in a mesh', route({ group: '', kind: 'Service' }, TO_STORE) + service()],
    ['from many rules', route({}, { rules: [...TO_STORE.rules, ...TO_STORE.rules] }) + service(), /"store"/],
    ['from a TCPRoute', route({}, TO_STORE, { kind: 'TCPRoute' }) + service(), /TCPRoutes/],
    ['from a mirror', route({}, { rules: [mirror] }) + service(), /"store"/],
    [
      "from a backend's mirror",
      route({}, { rules: [{ backendRefs: [{ name: 'web', ...mirror }] }] }) + service(),
      /"store"/,
    ],
    ['to the Secret of a Certificate', gateway([tls('Terminate')]) + certificate, /Gateways of "network" use Secret/],
    ['to a certificate that is not used', gateway([tls('Passthrough')]) + certificate],
    ['to a certificate with its grant', gateway([tls('Terminate')]) + certificate + ofGateways],
    ["from a ListenerSet, with its Gateway's grant", listenerSet([tls('Terminate')]) + ofGateways, /kind: ListenerSet/],
  ]);

  test.each(['HTTPRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'])("a %s needs its Service's port", async (kind) => {
    const files = route({}, { rules: [{ backendRefs: [{ name: 'store', port: 81 }] }] }, { kind }) + service('shop');
    expect(rulesOf(await found(files))).toEqual(['refs/missing-port']);
  });
});

describe('listeners on one port', () => {
  const on = (...pairs) =>
    pairs.map(([protocol, hostname], index) => ({
      name: `l${index}`,
      port: 443,
      protocol,
      ...(hostname && { hostname }),
    }));
  const shared = gateway(on(['HTTPS', 'a.test']), TAKES_SETS);
  table('conflicting-listeners', [
    ['HTTP and HTTPS', gateway(on(['HTTP', 'a.test'], ['HTTPS', 'b.test'])), /cannot serve HTTPS/],
    ['TLS and TCP', gateway(on(['TLS', 'a.test'], ['TCP'])), /cannot serve TCP/],
    ['HTTPS and TLS for one host', gateway(on(['HTTPS', 'a.test'], ['TLS', 'a.test'])), /port 443 for "a.test"/],
    ['HTTPS and TLS for two', gateway(on(['HTTPS', '*.a.test'], ['TLS', 'db.a.test']))],
    ['TCP and UDP', gateway(on(['TCP'], ['UDP']))],
    ['twins, with no CRD', gateway(on(['HTTP', 'a.test'], ['HTTP', 'a.test'])), /already has port 443/],
    ["a ListenerSet with its Gateway's host", shared + listenerSet(on(['HTTPS', 'a.test'])), /of Gateway "edge"/],
    [
      'two ListenerSets with one host',
      shared + listenerSet(on(['HTTPS', 'b.test'])) + listenerSet(on(['HTTPS', 'b.test']), 'more'),
      /of ListenerSet "extra"/,
    ],
    ['a ListenerSet with its own host', shared + listenerSet(on(['HTTPS', 'b.test']))],
  ]);
  table('listener-set-not-allowed', [
    [
      'no conflict of a ListenerSet that is kept out',
      shared + listenerSet(on(['TCP']), 'extra', 'shop'),
      /same namespace/,
    ],
  ]);
});

describe('in a change, a route that stays as it is', () => {
  const web = route({ sectionName: 'http' }, { hostnames: ['shop.test'], ...TO_STORE });
  const cluster = (infra) => ({
    'home/all.yaml': flux('infra') + flux('apps'),
    'infra/all.yaml': namespace('network') + infra,
    'apps/all.yaml': web,
  });
  const change = async (before, after) => own(await judgeChange(cluster(before), cluster(after), OFFLINE));
  test.each([
    ['loses its listener', gateway([{ ...OPEN, name: 'plain' }]) + grant(), 'missing-listener'],
    ['is shut out', gateway([HTTP]) + grant(), 'route-not-allowed'],
    ['loses its hostname', gateway([{ ...OPEN, hostname: 'blog.test' }]) + grant(), 'unmatched-hostname'],
    ['loses its grant', gateway(), 'missing-grant'],
    ['misses its Gateway by a letter', gateway([OPEN], {}, { ...EDGE, name: 'edges' }) + grant(), 'missing-parent'],
    ['loses its Gateway', grant(), 'update/removed-in-use'],
  ])('%s', async (_, after, rule) => {
    const diagnostics = await change(gateway() + grant(), after);
    expect(rulesOf(diagnostics)).toEqual([rule]);
    expect(diagnostics[0]).toMatchObject({ severity: 'warning', location: { file: 'apps/all.yaml' } });
  });

  test.each(['', 'core'])('loses the Service of group "%s" that is its parent in a mesh', async (group) => {
    const mesh = route({ group, kind: 'Service', name: 'store', namespace: 'shop' });
    const outcome = await judgeChange({ 'all.yaml': service('shop') + mesh }, { 'all.yaml': mesh }, OFFLINE);
    expect(rulesOf(own(outcome))).toEqual(['update/removed-in-use']);
  });

  test('is not reported for an older fault', async () => {
    expect(await change(gateway([HTTP]), gateway([HTTP]) + namespace('blog'))).toEqual([]);
  });
});

test('twin listeners are left to a CRD that refuses them', async () => {
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const listeners = { type: 'array', items: open, 'x-kubernetes-validations': [{ rule: 'self.size() < 2' }] };
  const openAPIV3Schema = { type: 'object', properties: { spec: { ...open, properties: { listeners } } } };
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }];
  const crd = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    { name: `gateways.${GROUP}`, annotations: { 'api-approved.kubernetes.io': 'unapproved' } },
    { spec: { group: GROUP, scope: 'Namespaced', names: { kind: 'Gateway', plural: 'gateways' }, versions } },
  );
  const { outcome } = await gate({ 'all.yaml': crd + gateway([HTTP, { ...HTTP, name: 'twin' }]) }, OFFLINE);
  expect(rulesOf(outcome.diagnostics)).toEqual(['crd/failed-rule']);
});

describeWithTools('a Gateway that Kustomize renames', ['kustomize'], () => {
  const built = (settings, objects) => ({
    'app/kustomization.yaml': `resources: [all.yaml]\n${settings}\n`,
    'app/all.yaml': objects,
  });
  table('missing-parent', [
    ['with a prefix', built('namePrefix: dev-', gateway() + route()), /it has "dev-edge" .*nameReference/],
    ['with a suffix', built('nameSuffix: -dev', gateway() + route()), /it has "edge-dev" .*nameReference/],
    ['and not one with a longer name', built('', gateway([OPEN], {}, { ...EDGE, name: 'inner-edge' }) + route())],
  ]);
});

describeWithTools('a chart that is given no namespace', ['helm'], () => {
  test('may be installed beside its Gateway', async () => {
    const files = {
      'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'web/templates/all.yaml': gateway([HTTP]) + route({}, {}, { namespace: '{{ .Release.Namespace }}' }),
    };
    const { outcome } = await gate(files, OFFLINE);
    expect(outcome.diagnostics.map(({ rule }) => rule)).toEqual(['schema/missing-schema', 'schema/missing-schema']);
  });
});
