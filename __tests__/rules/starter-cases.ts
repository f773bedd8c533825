const PROBE = { tcpSocket: { port: 8080 } };
const LABELS = { 'app.kubernetes.io/name': 'web', team: 'shop' };
const OWNED = { ownerReferences: [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web', uid: '1' }] };
const GOOD = {
  name: 'web',
  image: 'example.com/web:1.4.0',
  resources: { requests: { cpu: '100m' }, limits: { memory: '64Mi' } },
};
const PROBED = { ...GOOD, readinessProbe: PROBE, livenessProbe: PROBE };

function object(apiVersion, kind, rest, metadata = {}) {
  return { apiVersion, kind, metadata, ...rest };
}

function pod(container, metadata = {}) {
  return object('v1', 'Pod', { spec: { containers: [{ ...GOOD, ...container }] } }, metadata);
}

function secret(rest, metadata = {}) {
  return object('v1', 'Secret', rest, metadata);
}

/** An object of every kind with this Pod spec, and the path to the spec. */
function everyKind(spec, metadata = {}) {
  const labels = { app: 'web' };
  const template = { metadata: { labels }, spec };
  const job = { template: { spec: { ...spec, restartPolicy: 'Never' } } };
  return [
    [object('v1', 'Pod', { spec }, metadata), 'spec'],
    [object('v1', 'PodTemplate', { template }, metadata), 'template.spec'],
    [object('v1', 'ReplicationController', { spec: { template } }, metadata), 'spec.template.spec'],
    ...['DaemonSet', 'Deployment', 'ReplicaSet', 'StatefulSet'].map((kind) => [
      object('apps/v1', kind, { spec: { selector: { matchLabels: labels }, template } }, metadata),
      'spec.template.spec',
    ]),
    [object('batch/v1', 'Job', { spec: job }, metadata), 'spec.template.spec'],
    [
      object('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: job } } }, metadata),
      'spec.jobTemplate.spec.template.spec',
    ],
  ];
}

function withInit(fields) {
  return everyKind({ containers: [PROBED], initContainers: [{ ...GOOD, name: 'setup', ...fields }] });
}

function failingInit(fields, field) {
  return withInit(fields).map(([found, spec]) => [found, `${spec}.initContainers[0].${field}`]);
}

const ALL_GOOD = withInit({}).map(([found]) => found);

/** By policy: objects that pass, and objects that fail with the path of their finding. */
export const STARTER_CASES = {
  'pinned-images': {
    pass: [...ALL_GOOD, pod({ image: `web:latest@sha256:${'0'.repeat(64)}` })],
    fail: [
      ...failingInit({ image: 'example.com/web:latest' }, 'image'),
      [pod({ image: 'example.com:5000/web' }, { namespace: 'default' }), 'spec.containers[0].image'],
    ],
  },
  'allowed-registries': { pass: ALL_GOOD, fail: failingInit({ image: 'example.com.other.test/web:1' }, 'image') },
  'requests-and-limits': {
    pass: ALL_GOOD,
    fail: [
      ...failingInit({ resources: { requests: { cpu: '1', memory: '1Gi' } } }, 'resources.limits'),
      [pod({ resources: { limits: { memory: '1Gi' } } }), 'spec.containers[0].resources.requests.cpu'],
    ],
  },
  probes: {
    pass: [
      ...ALL_GOOD,
      ...everyKind({ containers: [GOOD] })
        .slice(-2)
        .map(([job]) => job),
    ],
    fail: [
      ...failingInit({ restartPolicy: 'Always', livenessProbe: PROBE }, 'readinessProbe').slice(0, -2),
      [pod({ readinessProbe: PROBE }), 'spec.containers[0].livenessProbe'],
    ],
  },
  'required-labels': {
    pass: [...everyKind({ containers: [GOOD] }, { labels: LABELS }).map(([found]) => found), pod({}, OWNED)],
    fail: everyKind({ containers: [GOOD] }, { labels: { 'app.kubernetes.io/name': 'web' } }).map(([found]) => [
      found,
      'metadata.labels.team',
    ]),
  },
  'no-plain-text-secrets': {
    pass: [
      secret({}),
      secret({ data: { key: 'YQ==' } }, OWNED),
      secret({ type: 'helm.sh/release.v1', data: { release: 'YQ==' } }),
    ],
    fail: [
      [secret({ data: { key: 'YQ==' } }), 'data.key'],
      [secret({ stringData: { key: 'a' } }), 'stringData.key'],
    ],
  },
  'no-secrets-in-env': {
    pass: [
      ...ALL_GOOD,
      pod({ env: [{ name: 'TOKEN', value: '$(OTHER)' }] }),
      pod({ env: [{ name: 'TOKEN_FILE', value: '/run/token' }] }),
      pod({ env: [{ name: 'TOKEN', valueFrom: { secretKeyRef: { name: 'web', key: 'token' } } }] }),
    ],
    fail: failingInit({ env: [{ name: 'DB_PASSWORD', value: 'a' }] }, 'env[0].value'),
  },
  'forbidden-kinds': {
    pass: [pod({}, OWNED), ...ALL_GOOD.filter(({ kind }) => kind === 'Deployment')],
    fail: ALL_GOOD.filter(({ kind }) => /^(Pod|Replica.*)$/.test(kind)).map((found) => [found, 'kind']),
  },
};
