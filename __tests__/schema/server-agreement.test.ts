import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { findBinaries } from '../../scripts/cluster/binaries.ts';
import { type Cluster, startCluster } from '../../scripts/cluster/cluster.ts';
import { RELEASES } from '../../scripts/cluster/releases.ts';
import { builtinKind } from '../../src/kube/kinds.ts';
import { stringifyJson } from '../../src/model/json.ts';
import { schemaRules } from '../../src/rules/schema/index.ts';
import { decodeAs } from '../support/decoding.ts';
import { repositoryRoot } from '../support/workspace.ts';

const release = RELEASES.at(-1);
const obstacle = await findBinaries(release).then(() => undefined, String);
const isSkipped = obstacle !== undefined && !process.env.CI;
if (isSkipped) process.stderr.write(`Skipping the comparison with a real API server: ${obstacle}\n`);

const ERRORS = new Set(schemaRules.filter(({ severity }) => severity === 'error').map(({ id }) => id));

const VALUES = [
  [null, true, 0, 1.5, 2 ** 31, -(2 ** 31), 2n ** 63n - 1n, 1e19, 1e21, 1e-7],
  ['', 'x', '1', ' 1 ', '1\n', '1K', 'Mi', 'Ei', '.5e-10', 'aGk=', 'aGk', 'aG\nk=', 'aG k='],
  ['2024-02-29T1:00:00,5+24:60', '2023-02-29T00:00:00Z', '2024-01-01T00:00:00.000000Z', '2024-01-01'],
  [[], [null], [1], [256], ['a'], [{}], [[]], [{ zz: 1 }], {}, { zz: 1 }, { zz: '1' }, { zz: null }, { type: 1 }],
].flat();

/** One field of each sort that the walker knows. */
const CRD_SCHEMA = 'spec.versions.0.schema.openAPIV3Schema';
const FIELDS = {
  'v1 Pod': [
    'spec',
    'spec.hostname',
    'spec.hostPID',
    'spec.priority',
    'spec.activeDeadlineSeconds',
    'spec.containers',
    'spec.containers.0.args',
    'spec.containers.0.livenessProbe.tcpSocket.port',
    'spec.nodeSelector',
    'spec.overhead.cpu',
    'status.startTime',
    'metadata.managedFields.0.fieldsV1',
  ],
  'v1 Secret': ['data.key'],
  'coordination.k8s.io/v1 Lease': ['spec.renewTime'],
  'apps/v1 ControllerRevision': ['data'],
  'apiextensions.k8s.io/v1 CustomResourceDefinition': [
    `${CRD_SCHEMA}.maximum`,
    `${CRD_SCHEMA}.default`,
    `${CRD_SCHEMA}.items`,
    `${CRD_SCHEMA}.additionalProperties`,
    `${CRD_SCHEMA}.dependencies.key`,
  ],
};

const nest = (path, value) =>
  path.split('.').reduceRight((inner, step) => (step === '0' ? [inner] : { [step]: inner }), value);

describe.skipIf(isSkipped)(`Kubernetes ${release}`, () => {
  let cluster: Cluster;
  beforeAll(async () => {
    cluster = await startCluster({ release });
    return cluster.stop;
  });

  async function serverDecodes(type, body) {
    const [apiVersion, kind] = type.split(' ');
    const { namespaced, plural } = builtinKind({ apiVersion, kind });
    const api = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
    const path = `${api}${namespaced ? '/namespaces/default' : ''}/${plural}?dryRun=All&fieldValidation=Strict`;
    const answer = await cluster.client.send(path, {
      method: 'POST',
      body: stringifyJson({ apiVersion, kind, ...body }),
    });
    return !answer.body.includes('cannot be handled as');
  }

  const cases = Object.entries(FIELDS).flatMap(([type, paths]) => paths.map((path) => [type, path]));
  it.each(cases)('decodes the same values as we do in %s %s', async (type, path) => {
    for (const value of VALUES) {
      const body = nest(path, value);
      const weDecode = !decodeAs(type, body).findings.some(({ rule }) => ERRORS.has(rule));
      expect(weDecode, stringifyJson(value)).toBe(await serverDecodes(type, body));
    }
  });

  it.each([...ERRORS])('refuses the failing example of %s, and applies the passing one', (rule) => {
    const apply = (name) => {
      const file = join(repositoryRoot, '__tests__/rules/cases', rule, name);
      const { kubectl, kubeconfig } = cluster;
      const env = { KUBECONFIG: kubeconfig, KUBECACHEDIR: `${kubeconfig}-cache` };
      return spawnSync(kubectl, ['apply', '--dry-run=server', '--filename', file], { env }).status;
    };
    expect([apply('fail.yaml'), apply('pass.yaml')]).toEqual([1, 0]);
  });
});
