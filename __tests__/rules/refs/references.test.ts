import { describe, expect, it } from 'vitest';
import { isSlip, SlipIndex } from '../../../src/rules/checks/slips.ts';
import { gate } from '../../support/gate.ts';

const object = (apiVersion, kind, name, rest) => ({ apiVersion, kind, metadata: { name }, ...rest });
const podWanting = (name, key) =>
  object('v1', 'Pod', 'web', {
    spec: {
      containers: [{ name: 'app', image: 'app:1', env: [{ name: 'A', valueFrom: { secretKeyRef: { name, key } } }] }],
    },
  });

async function said(...objects) {
  const { outcome } = await gate({
    'all.yaml': objects
      .map((one) => JSON.stringify(one, null, 1))
      .join('\n---\n')
      .replace(/^/, '---\n'),
  });
  return outcome.diagnostics.filter(({ rule }) => rule.startsWith('refs/'));
}
const messages = async (...objects) => (await said(...objects)).map(({ message }) => message);

describe('slips', () => {
  it.each([
    ['app-secret', 'app-secrets'],
    ['wbe', 'web'],
    ['DB_HOST', 'db-host'],
    ['app-confif', 'app-config'],
    ['web-2-cofnig', 'web-2-config'],
  ])('takes %s for %s', (written, meant) => {
    expect(new SlipIndex(['other', meant]).meantBy(written)).toBe(meant);
  });

  it.each([
    ['web-1', 'web-2'],
    ['web', 'web1'],
    ['web-1-1', 'web-11'],
    ['app-dev', 'app-prod'],
    ['db-ro', 'db-rw'],
    ['workera', 'workerb'],
    ['web-http', 'web-https'],
    ['us-east', 'us-west'],
  ])('takes %s and %s for siblings', (one, other) => {
    expect([isSlip(one, other), isSlip(other, one)]).toEqual([false, false]);
  });
});

describe('a Secret that another object produces', () => {
  const external = (spec) => object('external-secrets.io/v1', 'ExternalSecret', 'login', { spec });
  const data = [{ secretKey: 'password' }];

  it.each([
    ['password', external({ data })],
    ['url', external({ data, target: { template: { data: { url: 'x' } } } })],
    [
      'password',
      object('bitnami.com/v1alpha1', 'SealedSecret', 'login', { spec: { encryptedData: { password: 'x' } } }),
    ],
    ['tls.crt', object('cert-manager.io/v1', 'Certificate', 'site', { spec: { secretName: 'login' } })],
  ])('has the key %s and no other (%#)', async (key, producer) => {
    expect(await messages(producer, podWanting('login', key))).toEqual([]);
    expect(await messages(producer, podWanting('login', 'token'))).toEqual(['Secret "login" has no key "token"']);
    expect(await messages(producer, podWanting('logn', key))).toEqual([
      'the target has no Secret "logn", but it has "login"',
    ]);
  });

  it.each([{ data, dataFrom: [{}] }, { data, target: { creationPolicy: 'Merge' } }, { data: 'text' }, 7])(
    'may have any key with the spec %j',
    async (spec) => expect(await messages(external(spec), podWanting('login', 'token'))).toEqual([]),
  );
});

describe('references', () => {
  it('follow a route to its Service, and leave other backends alone', async () => {
    const backendRefs = [
      { name: 'web', port: 81 },
      { name: 'web', port: 80 },
      { group: 'x.io', kind: 'Service', name: 'web', port: 82 },
    ];
    const route = object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'web', { spec: { rules: [{ backendRefs }] } });
    const service = object('v1', 'Service', 'web', { spec: { ports: [{ port: 80 }] } });
    expect(await messages(service, route)).toEqual(['Service "web" has no port 81']);
  });

  it("never show a Secret's values", async () => {
    const secret = (password) => object('v1', 'Secret', 'login', { stringData: { password } });
    const found = await said(secret('hunter2'), secret('hunter3'), podWanting('login', 'pasword'));
    expect(found.map(({ rule }) => rule)).toEqual(['refs/duplicate-object', 'refs/missing-key']);
    expect(JSON.stringify(found)).not.toContain('hunter');
  });

  it('do not judge a placeholder', async () => {
    const secret = object('v1', 'Secret', 'login', { stringData: { password: 'x' } });
    expect(await messages(secret, podWanting('login', '{{KEY}}'))).toEqual([]);
  });
});
