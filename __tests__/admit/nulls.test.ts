import { describe, expect, it } from 'vitest';
import { runCase } from '../../scripts/generate/run-case.ts';

// The errors under a named deployer are what kubectl 1.34, Helm 3.19 and 4.2, and Flux 2.8 refuse against a real server.

const DEPLOYERS = ['kubectl', 'kubectl-server-side', 'helm', 'flux'];
const metadata = { name: 'web', namespace: 'shop' };

function workload(kind, { selector, labels, container, pod, spec } = {}) {
  const containers = [{ name: 'web', image: 'web:1', ...container }];
  const isJob = kind === 'Job';
  const template = {
    metadata: { labels: labels === null ? null : { app: 'web', ...labels } },
    spec: { containers, ...(isJob && { restartPolicy: 'Never' }), ...pod },
  };
  const own = isJob ? {} : { selector: { matchLabels: { app: 'web', ...selector } } };
  return { apiVersion: isJob ? 'batch/v1' : 'apps/v1', kind, metadata, spec: { ...own, template, ...spec } };
}
const deployment = (parts) => workload('Deployment', parts);
const statefulSet = (spec) => workload('StatefulSet', { spec });
const job = (parts) => workload('Job', parts);
const selecting = (labels) => deployment({ selector: labels, labels });
const limited = deployment({ container: { resources: { requests: { cpu: '100m' }, limits: { cpu: null } } } });
const limitRange = (max) => ({
  apiVersion: 'v1',
  kind: 'LimitRange',
  metadata,
  spec: { limits: [{ type: 'Pod', min: { cpu: '1' }, max: { cpu: max } }] },
});

/** Judges a copy of the object for each deployer, in a target named for it. */
async function diagnose(deployers, after, before) {
  const targets = deployers.map((deployer) => ({ name: deployer ?? 'app', paths: [`${deployer}.yaml`], deployer }));
  const tree = (prefix, object) => [
    { file: `${prefix}.manifest-gate.yaml`, text: JSON.stringify({ targets }) },
    ...targets.map(({ paths }) => ({ file: `${prefix}${paths[0]}`, text: JSON.stringify(object, null, 1) })),
  ];
  const { diagnostics } = await runCase([...tree('', after), ...(before ? tree('before/', before) : [])]);
  return diagnostics.filter(({ severity, rule }) => severity !== 'notice' && /^(builtin|update)\//.test(rule));
}

/** The severities under each of `DEPLOYERS`, with `-` for no finding. */
async function verdicts(after, before) {
  const found = await diagnose(DEPLOYERS, after, before);
  const under = (deployer) => found.filter(({ location }) => location.file === `${deployer}.yaml`);
  return DEPLOYERS.map(
    (deployer) =>
      under(deployer)
        .map(({ severity }) => severity)
        .join('+') || '-',
  ).join(' ');
}

describe('a null entry of a map', () => {
  it.each([
    ['a selector that the template then fails', deployment({ selector: { colour: null } }), '- error error error'],
    ['a limit below its request', limited, '- error error error'],
    ['a selector that is empty without it', selecting({ app: null }), 'error - - -'],
    ['a selector that is wrong either way', deployment({ selector: { app: null } }), 'error error error error'],
    ['a list that a patch would replace', limitRange(null), '- error error error'],
    [
      'an annotation, which kubectl keeps',
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...metadata, annotations: { 'a b': null } } },
      'error error error error',
    ],
  ])('in a new object: %s', async (_, object, expected) => {
    expect(await verdicts(object)).toBe(expected);
  });

  const claims = (labels) => ({
    volumeClaimTemplates: [
      {
        metadata: { name: 'data', labels },
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      },
    ],
  });
  it.each([
    ['a fixed map gains it', selecting({ colour: null }), deployment(), '- error warning error'],
    ["a Job's template gains it", job({ labels: { colour: null } }), job(), '- error warning error'],
    ['it replaces an empty value', selecting({ colour: null }), selecting({ colour: '' }), 'error - warning -'],
    ['a replaced list gains it', statefulSet(claims({ a: null })), statefulSet(claims()), 'error error error error'],
    ['it is invalid in a replaced list', limitRange(null), limitRange('2'), 'error error error error'],
  ])('in an update: %s', async (_, after, before, expected) => {
    expect(await verdicts(after, before)).toBe(expected);
  });

  it('is a warning where nothing names the deployer', async () => {
    expect(await diagnose([undefined], limited)).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(/"cpu" is null.*; server-side apply refuses this$/) },
    ]);
  });

  it('excuses no other fault', async () => {
    const object = deployment({ selector: { colour: null }, spec: { replicas: -1 } });
    expect(await diagnose(['kubectl'], object)).toMatchObject([
      { severity: 'error', message: expect.stringContaining('replicas') },
    ]);
  });
});

describe('a null field in an update', () => {
  const probed = (readinessProbe) => deployment({ container: { readinessProbe } });
  const strategy = (value) => deployment({ spec: { strategy: value } });
  const recreated = strategy({ type: 'Recreate', rollingUpdate: null });
  const onDelete = statefulSet({ updateStrategy: { type: 'OnDelete', rollingUpdate: null } });
  const partitioned = statefulSet({ updateStrategy: { rollingUpdate: { partition: 1 } } });

  it.each([
    ["a Deployment's default rollingUpdate", recreated, deployment(), '- error warning error'],
    ["a StatefulSet's default rollingUpdate", onDelete, statefulSet(), '- error warning error'],
    // From 1.37 on, maxUnavailable has a default, which stays.
    ['a written partition', onDelete, partitioned, '- warning - -'],
    [
      'a rollingUpdate that was half written',
      recreated,
      strategy({ rollingUpdate: { maxSurge: 2 } }),
      '- error warning -',
    ],
    ['a rollingUpdate that was empty', recreated, strategy({ rollingUpdate: {} }), '- error warning -'],
    ['a probe', probed(null), probed({ tcpSocket: { port: 80 } }), '- error warning -'],
    ["a Job's completions", job({ spec: { completions: null } }), job(), 'error error error warning'],
    ["a Job's completions and parallelism", job({ spec: { completions: null, parallelism: null } }), job(), '- - - -'],
    ["a Job's selector", job({ spec: { selector: null } }), job(), 'error error error warning'],
  ])('%s', async (_, after, before, expected) => {
    expect(await verdicts(after, before)).toBe(expected);
  });

  it("erases a Job's own labels only in a patch", async () => {
    const unlabelled = job();
    unlabelled.spec.template.metadata = {};
    expect(await verdicts(job({ labels: null }), unlabelled)).toBe('error warning warning warning');
  });
});

it.each([
  ['the default', {}, '- error warning error'],
  ['written', { emptyDir: {} }, '- - - -'],
])('judges a new source for a volume whose emptyDir was %s', async (_, source, expected) => {
  const [after, before] = [{ configMap: { name: 'web' } }, source].map((one) =>
    deployment({ pod: { volumes: [{ name: 'data', ...one }] } }),
  );
  expect(await verdicts(after, before)).toBe(expected);
});

it('keeps the error on a key that ran into its value, though kubectl would drop it', async () => {
  const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { ...metadata, labels: { 'app:web': null } } };
  expect(await diagnose(['kubectl'], object)).toMatchObject([{ rule: 'builtin/invalid-label', severity: 'error' }]);
});

it("takes Go's zero time for the null that Flux makes of it", async () => {
  const account = (more) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { ...metadata, ...more } });
  const refusers = async (deletionTimestamp) =>
    (await diagnose(DEPLOYERS, account({ deletionTimestamp }), account()))
      .filter(({ rule }) => rule === 'update/immutable-field')
      .flatMap(({ targets }) => targets)
      .sort();
  expect(await refusers('0001-01-01T00:00:00Z')).toEqual(['helm', 'kubectl', 'kubectl-server-side']);
  expect(await refusers('2026-01-01T00:00:00Z')).toEqual(DEPLOYERS.toSorted());
});
