import { describe, expect, it } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { application, flux, object as manifest } from '../support/flux-objects.ts';
import { gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const OFFLINE = { offline: true };
const object = (apiVersion, kind, name, rest, metadata = { namespace: 'shop' }) =>
  manifest(apiVersion, kind, { name, ...metadata }, rest);
const homeOf = (kind) => (kind.startsWith('Cluster') ? {} : undefined);
const namespace = (name) => object('v1', 'Namespace', name, {}, {});
const issuer = (kind, name, metadata = homeOf(kind)) =>
  object('cert-manager.io/v1', kind, name, { spec: { selfSigned: {} } }, metadata);
const store = (kind, name, metadata = homeOf(kind), more = {}) =>
  object('external-secrets.io/v1', kind, name, { spec: { provider: { vault: {} }, ...more } }, metadata);
const certificate = (issuerRef, more = {}, metadata = undefined) =>
  object(
    'cert-manager.io/v1',
    'Certificate',
    'web',
    { spec: { secretName: 'tls', dnsNames: ['a'], issuerRef, ...more } },
    metadata,
  );
const dataFrom = [{ extract: { key: 'shop' } }];
const external = (secretStoreRef, more = {}) =>
  object('external-secrets.io/v1', 'ExternalSecret', 'login', { spec: { secretStoreRef, dataFrom, ...more } });
const annotated = (annotations) => ({
  namespace: 'shop',
  annotations: Object.fromEntries(Object.entries(annotations).map(([key, value]) => [`cert-manager.io/${key}`, value])),
});
const ingress = (annotations, tls = [{ secretName: 'tls' }]) => {
  const spec = { tls, defaultBackend: { service: { name: 'web', port: { number: 80 } } } };
  return object('networking.k8s.io/v1', 'Ingress', 'web', { spec }, annotated(annotations));
};
const gateway = (annotations) => {
  const listener = { name: 'https', port: 443, protocol: 'HTTPS', tls: { certificateRefs: [{ name: 'tls' }] } };
  const spec = { gatewayClassName: 'edge', listeners: [listener] };
  return object('gateway.networking.k8s.io/v1', 'Gateway', 'edge', { spec }, annotated(annotations));
};
const SUBSTITUTING = { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'settings' }] } };
const FILLER = object('v1', 'ConfigMap', 'filler', {});
const cluster = (infra, apps) => ({
  'clusters/prod/sync.yaml': flux('infra', SUBSTITUTING) + flux('apps', SUBSTITUTING),
  'infra/all.yaml': infra,
  'apps/all.yaml': apps,
});

// Offline, these kinds have no schema.
const said = ({ diagnostics }) =>
  diagnostics.filter(({ severity, rule }) => severity !== 'notice' && rule !== 'gate/unchecked-change');
const levels = (outcome) => said(outcome).map(({ severity, rule }) => `${severity} ${rule}`);
const judge = async (files) => (await gate(files, OFFLINE)).outcome;

describe('the issuer or store that an object names', () => {
  const [NAME, KIND, NAMESPACE] = ['misspelt-name', 'wrong-kind', 'wrong-namespace'].map((id) => [
    `warning refs/${id}`,
  ]);
  const acme = issuer('ClusterIssuer', 'letsencrypt');
  const vault = store('ClusterSecretStore', 'vault');
  const wide = (name) => certificate({ kind: 'ClusterIssuer', name });
  const billing = { namespace: 'billing' };
  const inBilling = issuer('Issuer', 'ca', billing);
  const usedInBilling = inBilling + certificate({ name: 'ca' }, {}, billing);
  const generator = { sourceRef: { generatorRef: { kind: 'Password', name: 'any' } } };
  const everywhere = (secretStoreRef) =>
    object('external-secrets.io/v1', 'ClusterExternalSecret', 'login', {
      spec: { externalSecretSpec: { secretStoreRef, dataFrom } },
    });

  const CASES = [
    ['is there', acme, wide('letsencrypt'), []],
    ['is there with a namespace that means nothing', issuer('ClusterIssuer', 'ca', billing), wide('ca'), []],
    ['may be outside the repository', acme, wide('internal'), []],
    ['is nearly named', acme, wide('lets-encrypt'), NAME],
    [
      'is nearly named, and others use it',
      acme + ingress({ 'cluster-issuer': 'letsencrypt' }),
      wide('letsencrpyt'),
      NAME,
    ],
    ['is cut short', issuer('ClusterIssuer', 'acme-production'), wide('acme-prod'), NAME],
    ['is a sibling', issuer('ClusterIssuer', 'acme-staging'), wide('acme-prod'), []],
    ['is a placeholder', acme, wide(`\${ISSUER}`), []],
    ['may have a name that is filled in', acme + issuer('ClusterIssuer', `lets-\${REST}`), wide('lets-encrypt'), []],
    ['has the default kind', acme, certificate({ name: 'letsencrypt' }), KIND],
    ['has an empty group', acme, certificate({ group: '', name: 'letsencrypt' }), KIND],
    ['is there as both kinds', acme + issuer('Issuer', 'letsencrypt'), certificate({ name: 'letsencrypt' }), []],
    ['is an Issuer', issuer('Issuer', 'ca'), wide('ca'), KIND],
    ['is an Issuer that it could not use', inBilling, wide('ca'), []],
    ['is external', acme, certificate({ group: 'example.com', kind: 'Issuer', name: 'letsencrypt' }), []],
    ['is idle in another namespace', inBilling, certificate({ name: 'ca' }), NAMESPACE],
    ['is in use in another namespace', usedInBilling, certificate({ name: 'ca' }), []],
    [
      'is lacking in a Namespace of the files',
      usedInBilling + namespace('shop'),
      certificate({ name: 'ca' }),
      NAMESPACE,
    ],
    ["is in an Ingress's annotation", acme, ingress({ issuer: 'letsencrypt' }), KIND],
    ["is in a Gateway's annotation", acme, gateway({ 'cluster-issuer': 'letsencrypr' }), NAME],
    ['has its kind in an annotation', acme, ingress({ issuer: 'letsencrypt', 'issuer-kind': 'ClusterIssuer' }), []],
    ['has its group in an annotation', acme, ingress({ issuer: 'letsencrypt', 'issuer-group': 'example.com' }), []],
    ['is for an Ingress without TLS', acme, ingress({ issuer: 'letsencrypt' }, []), []],
    ['is a store of the other kind', vault, external({ name: 'vault' }), KIND],
    ['is a store that is nearly named', vault, external({ kind: 'ClusterSecretStore', name: 'valut' }), NAME],
    ['is a store in another namespace', store('SecretStore', 'vault', billing), external({ name: 'vault' }), NAMESPACE],
    ['is a store that no item reads', vault, external({ name: 'vault' }, { dataFrom: [generator] }), []],
    [
      "is an item's store",
      vault,
      external({}, { dataFrom: [{ ...dataFrom[0], sourceRef: { storeRef: { name: 'vault' } } }] }),
      KIND,
    ],
    ["is a ClusterExternalSecret's store", vault, everywhere({ name: 'vault' }), KIND],
    [
      "is in one of a ClusterExternalSecret's namespaces",
      store('SecretStore', 'vault', billing),
      everywhere({ name: 'vault' }),
      [],
    ],
  ];

  it.each(CASES)('%s, in one target', async (_, source, user, expected) => {
    expect(levels(await judge({ 'all.yaml': source + user }))).toEqual(expected);
  });

  it.each(CASES)('%s, in another target', async (_, source, user, expected) => {
    expect(levels(await judge(cluster(source, user)))).toEqual(expected);
  });

  it.each([
    [certificate({ name: 'letsencrypt' }), 'Set kind to "ClusterIssuer", or add the Issuer.'],
    [
      ingress({ issuer: 'letsencrypt' }),
      'Name it in the annotation cert-manager.io/cluster-issuer, or add the Issuer.',
    ],
  ])('comes with the edit for the other kind (%#)', async (user, help) => {
    expect(said(await judge({ 'all.yaml': acme + user }))).toMatchObject([{ help }]);
  });

  const IN_USE = ['warning update/removed-in-use'];
  const reader = external({ kind: 'ClusterSecretStore', name: 'vault' });
  it.each([
    ['removes its issuer', acme, FILLER, wide('letsencrypt'), IN_USE],
    ['renames its issuer', acme, issuer('ClusterIssuer', 'acme'), wide('letsencrypt'), IN_USE],
    [
      'renames the issuer of an Ingress',
      acme,
      issuer('ClusterIssuer', 'acme'),
      ingress({ 'cluster-issuer': 'letsencrypt' }),
      IN_USE,
    ],
    ['renames its issuer by a letter', acme, issuer('ClusterIssuer', 'lets-encrypt'), wide('letsencrypt'), NAME],
    ['removes another issuer', acme + issuer('ClusterIssuer', 'acme'), acme, wide('letsencrypt'), []],
    ['removes its store', vault, FILLER, reader, IN_USE],
    [
      'renames a store that was named after its provider',
      vault,
      store('ClusterSecretStore', 'central'),
      reader,
      IN_USE,
    ],
    [
      'shuts its namespace out',
      vault,
      store('ClusterSecretStore', 'vault', {}, { conditions: [{ namespaces: ['billing'] }] }),
      reader,
      ['warning external-secrets/excluded-namespace'],
    ],
  ])(
    'is reported on an untouched object as it should be when a change %s',
    async (_, before, after, user, expected) => {
      const outcome = await judgeChange(cluster(before, user), cluster(after, user), OFFLINE);
      expect(levels(outcome)).toEqual(expected);
      for (const { location } of said(outcome)) expect(location.file).toBe('apps/all.yaml');
    },
  );
});

describeWithTools('an issuer or store that Kustomize renames', ['kustomize'], () => {
  const FOLLOW = 'nameReference: [{kind: Issuer, fieldSpecs: [{kind: Certificate, path: spec/issuerRef/name}]}]\n';
  const both = issuer('Issuer', 'ca') + certificate({ name: 'ca' });
  const RENAMED = [expect.stringContaining('nameReference')];
  it.each([
    ['namePrefix: dev-', both, RENAMED],
    ['nameSuffix: -dev', store('SecretStore', 'vault') + external({ name: 'vault' }), RENAMED],
    ['namePrefix: dev-\nconfigurations: [follow.yaml]', both, []],
    ['namespace: shop', issuer('Issuer', 'root-ca') + certificate({ name: 'ca' }), []],
  ])('with %j', async (settings, objects, expected) => {
    const kustomization = `resources: [all.yaml]\n${settings}\n`;
    const files = { 'app/kustomization.yaml': kustomization, 'app/all.yaml': objects, 'app/follow.yaml': FOLLOW };
    expect(said(await judge(files)).map(({ help }) => help)).toEqual(expected);
  });
});

describe("what an operator's webhook refuses", () => {
  const webhook = (name, group, resources, scope = '*') => {
    const rules = [{ apiGroups: [group], apiVersions: ['v1'], operations: ['CREATE', 'UPDATE'], resources, scope }];
    const clientConfig = { url: 'https://webhook.example.com' };
    const webhooks = [{ name, admissionReviewVersions: ['v1'], sideEffects: 'None', clientConfig, rules }];
    return object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', group, { webhooks }, {});
  };
  const WEBHOOKS =
    webhook('webhook.cert-manager.io', 'cert-manager.io', ['*/*']) +
    webhook('validate.externalsecret.external-secrets.io', 'external-secrets.io', ['externalsecrets'], 'Namespaced');
  const ca = { name: 'ca' };

  it.each([
    [certificate(ca, { duration: '90d' }), 'error', 'cert-manager/invalid-certificate'],
    [certificate(ca, { signatureAlgorithm: 'PureEd25519' }), 'warning', 'cert-manager/release-dependent-field'],
    [external(ca, { refreshInterval: '1d' }), 'error', 'external-secrets/invalid-external-secret'],
    [
      object('external-secrets.io/v1', 'ExternalSecret', 'homeless', { spec: {} }, {}),
      'error',
      'external-secrets/invalid-external-secret',
    ],
  ])('is an error only beside that webhook, and only if every release refuses it (%#)', async (text, level, rule) => {
    expect(levels(await judge({ 'all.yaml': text }))).toEqual([`warning ${rule}`]);
    expect(levels(await judge({ 'all.yaml': WEBHOOKS + text }))).toEqual([`${level} ${rule}`]);
  });

  it.each([
    certificate(ca, { duration: `\${DURATION}`, renewBefore: '4000h' }),
    certificate(ca, { dnsNames: `\${NAMES}` }),
    certificate(ca, {
      secretName: `\${APP}-tls`,
      commonName: `\${${'LONG_'.repeat(14)}NAME}`,
      ipAddresses: [`\${IP}`],
    }),
    certificate({ kind: `\${KIND}`, name: 'ca' }),
    certificate(ca, { isCA: `\${IS_CA}`, nameConstraints: { permitted: {} } }),
    external(ca, { refreshInterval: `\${INTERVAL}` }),
    external(ca, { target: { deletionPolicy: `\${POLICY}` }, data: [{ secretKey: 'a' }, { secretKey: 'a' }] }),
    store('ClusterSecretStore', 'ca', {}, { conditions: [{ namespaces: [`\${TEAM}`] }] }) +
      external({ kind: 'ClusterSecretStore', name: 'ca' }),
  ])('rests on no placeholder (%#)', async (text) => {
    expect(levels(await judge({ 'all.yaml': WEBHOOKS + text }))).toEqual([]);
  });

  it("is no error where a mutator after the operator's own may mend it", async () => {
    const mutating = (name) =>
      webhook(name, 'cert-manager.io', ['*/*'])
        .replace('Validating', 'Mutating')
        .replace('name: cert-manager.io', `name: ${name}`);
    const own = WEBHOOKS + mutating('webhook.cert-manager.io') + certificate(ca, { duration: '90d' });
    expect(levels(await judge({ 'all.yaml': own }))).toEqual(['error cert-manager/invalid-certificate']);
    expect(levels(await judge({ 'all.yaml': own + mutating('defaults.example.com') }))).toEqual([
      'warning cert-manager/invalid-certificate',
    ]);
  });

  it('is not held against a part of an object that Argo CD lays over the stored one', async () => {
    const part = object('cert-manager.io/v1', 'Certificate', 'web', { spec: { duration: '24h' } });
    const syncPolicy = { syncOptions: ['ServerSideApply=true', 'Validate=false'] };
    const files = { 'root.yaml': application('apps', { syncPolicy }), 'apps/all.yaml': WEBHOOKS + part };
    expect(levels(await judge(files))).toEqual([]);
    expect(levels(await judge({ ...files, 'root.yaml': application('apps') }))).toContain(
      'error cert-manager/invalid-certificate',
    );
  });

  it("is told once where the CRD's schema refuses the same field", async () => {
    const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    const usages = { type: 'array', items: { type: 'string', enum: ['server auth'] } };
    const spec = { ...open, required: ['issuerRef'], properties: { usages, issuerRef: open } };
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
    const versions = [{ name: 'v1', served: true, storage: true, schema }];
    const names = { kind: 'Certificate', plural: 'certificates' };
    const definition = { spec: { group: 'cert-manager.io', scope: 'Namespaced', names, versions } };
    const crd = object(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      'certificates.cert-manager.io',
      definition,
      {},
    );
    const text = certificate(null, { usages: ['web'] }).replace(/ +issuerRef.*\n/, '');
    expect(levels(await judge({ 'all.yaml': text }))).toEqual(
      Array(2).fill('warning cert-manager/invalid-certificate'),
    );
    expect(levels(await judge({ 'all.yaml': crd + text }))).toEqual(Array(2).fill('error crd/invalid-value'));
  });
});
