import { expect, it } from 'vitest';
import { briefly, gate } from '../support/gate.ts';

const driver = `apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec: {serviceAccountTokenInSecrets: false, tokenRequests: [{audience: disks}]}
`;

it('refuses a field of a later release, and dates it', async () => {
  const { outcome } = await gate({ 'driver.yaml': driver }, { 'kubernetes-version': '1.34' });
  expect(outcome.diagnostics).toMatchObject([
    { severity: 'error', message: expect.stringContaining('in Kubernetes 1.34: it was added in 1.35') },
  ]);
});

it.each(['1.35', '1.36', '1.40'])('takes that field in %s, and says once that it is unverified', async (version) => {
  const files = { 'a.yaml': driver, 'b.yaml': driver.replace('disk.', 'file.') };
  const { outcome } = await gate(files, { 'kubernetes-version': version });
  expect(briefly(outcome)).toEqual(['a.yaml:1 notice schema/unverified-release']);
});

it('counts an unknown kind of a newer release as unchecked', async () => {
  const files = { 'set.yaml': 'apiVersion: apps/v2\nkind: Deployment\nmetadata: {name: web}\n' };
  const { outcome } = await gate(files, { 'kubernetes-version': '1.40' });
  expect(outcome.summary).toMatchObject({ errors: 0, warnings: 1, unchecked: 1 });
});

it.each([
  ['scheduling.x-k8s.io/v1alpha1', 'PodGroup'],
  ['scheduling.sigs.k8s.io/v1alpha1', 'PodGroup'],
  ['scheduling.incubator.k8s.io/v1alpha1', 'PodGroup'],
  ['scheduling.volcano.sh/v1beta1', 'PodGroup'],
  ['scheduling.run.ai/v2alpha2', 'PodGroup'],
  ['kueue.x-k8s.io/v1beta1', 'Workload'],
])('does not take %s %s for a slip of its new built-in namesake', async (apiVersion, kind) => {
  const { outcome } = await gate({ 'a.yaml': `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: job}\n` });
  expect(briefly(outcome)).toEqual(['a.yaml:2 notice schema/missing-schema']);
});
