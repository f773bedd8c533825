import { describe, expect, it } from 'vitest';
import { gate } from '../support/gate.ts';

const object = (kind, rest, apiVersion = 'v1') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: web}\n${rest}\n`;
const pod = (container) => object('Pod', `spec: {containers: [{name: web, image: nginx, ${container}}]}`);

async function diagnosticsOf(text, given = {}) {
  const { outcome } = await gate({ 'app.yaml': text }, { paths: ['app.yaml'], ...given });
  return outcome.diagnostics;
}

describe('a null', () => {
  it('is named where it became the zero that a rule compares with', async () => {
    expect(await diagnosticsOf(pod('resources: {limits: {cpu: null}, requests: {cpu: 100m}}'))).toMatchObject([
      {
        message: expect.stringContaining('the key "cpu" is null, which the server reads as zero or empty'),
        help: 'Remove the key "cpu", or give it a value.',
      },
    ]);
  });

  it('is named where it became an empty item', async () => {
    const [{ message }] = await diagnosticsOf(pod('env: [null]'));
    expect(message).toContain('the item is null');
  });

  it('is not named where it leaves a field unset', async () => {
    const [{ message }] = await diagnosticsOf(pod('env: [{name: null}]'));
    expect(message).not.toContain('null');
  });
});

describe("a Secret's value that ran into its key", () => {
  it.each([
    'stringData: {password:hunter2}',
    'stringData: {password:hunter2, password:hunter2}',
    'stringData: {password hunter2}',
    'stringData: {password: a,hunter2/b}',
    'stringData:\n  password=hunter2:',
    'stringData:\n  password:hunter2: 5',
    'data:\n  password:hunter2: "!"',
    'password=hunter2: x',
  ])('is in no part of a finding: %j', async (rest) => {
    const diagnostics = await diagnosticsOf(object('Secret', rest));
    expect(diagnostics).not.toEqual([]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('is hidden in an annotation too', async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: web\n  annotations: {password:hunter2}\n';
    const diagnostics = await diagnosticsOf(secret);
    expect(diagnostics).toHaveLength(1);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('stays visible in a ConfigMap', async () => {
    expect(await diagnosticsOf(object('ConfigMap', 'data: {mode:fast}'))).toMatchObject([
      { path: 'data["mode:fast"]', help: expect.stringContaining('a colon and a space') },
    ]);
  });
});

describe("a container's restartPolicy that 1.34 drops", () => {
  const given = { 'kubernetes-version': '1.34' };

  it('is corrected in an init container', async () => {
    const spec = 'initContainers: [{name: a, image: a, restartPolicy: always}], containers: [{name: b, image: b}]';
    expect(await diagnosticsOf(object('Pod', `spec: {${spec}}`), given)).toMatchObject([
      { severity: 'warning', help: expect.stringContaining('Write "Always"') },
    ]);
  });

  it("is one error with the Job's missing policy", async () => {
    const spec = 'spec: {template: {spec: {containers: [{name: a, image: a, restartPolicy: Never}]}}}';
    expect(await diagnosticsOf(object('Job', spec, 'batch/v1'), given)).toMatchObject([
      { severity: 'error', help: "Move it from the container to the Pod's spec, beside containers." },
    ]);
  });
});

it("names today's field for one of an older API version", async () => {
  const ingress = object('Ingress', 'spec: {defaultBackend: {serviceName: web}}', 'networking.k8s.io/v1');
  expect(await diagnosticsOf(ingress)).toMatchObject([{ help: 'Replace it with service.name.' }]);
});
