import { describe, expect, test } from 'vitest';
import { writeYaml } from '../../src/yaml/write.ts';
import { gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';

const GROUP = 'monitoring.coreos.com';
const object = (apiVersion, kind, rest, metadata = {}) =>
  writeYaml({ apiVersion, kind, metadata: { name: 'shop', namespace: 'shop', ...metadata }, ...rest });
const ofOperator = (kind, spec, metadata) => object(`${GROUP}/v1`, kind, { spec }, metadata);
const alert = (more) =>
  ofOperator('PrometheusRule', { groups: [{ name: 'shop', rules: [{ alert: 'Down', expr: 'up == 0', ...more }] }] });
const server = (spec = {}) => ofOperator('Prometheus', spec);
const settings = (text) => object('v1', 'ConfigMap', { data: { 'config.alloy': text } });
const webhook = (type) =>
  object(
    'admissionregistration.k8s.io/v1',
    `${type}WebhookConfiguration`,
    {
      webhooks: [
        {
          name: `prometheusrules.${GROUP}`,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { url: 'https://operator.example.com' },
          rules: [{ apiGroups: [GROUP], apiVersions: ['*'], operations: ['*'], resources: ['prometheusrules'] }],
        },
      ],
    },
    { namespace: undefined },
  );
const workload = (container, kind = 'Deployment', more = {}) =>
  object('apps/v1', kind, {
    spec: {
      selector: { matchLabels: { app: 'shop' } },
      template: {
        metadata: { labels: { app: 'shop' }, ...more },
        spec: { containers: [{ name: 'shop', image: 'example.com/shop:1', ...container }] },
      },
    },
  });

async function diagnosticsIn(files, given = {}) {
  const { outcome } = await gate(files, { offline: true, ...given });
  return outcome.diagnostics.filter(({ rule, severity }) => /^(?:prometheus|crd)\//.test(rule) || severity === 'error');
}

const together = (objects) => ({ 'all.yaml': objects.join('---\n') });
const told = async (objects, given) =>
  (await diagnosticsIn(together(objects), given)).map(({ severity, rule }) => `${severity} ${rule.split('/')[1]}`);

describe("what a cluster's files show", () => {
  const metricsql = alert({ expr: 'rate(up)' });
  const newer = alert({ expr: 'up default 0', annotations: { summary: '{{ $value | toRoman }}' } });
  const logql = alert({ expr: 'rate({app="shop"} |= "error" [5m]) > 0' });
  const experimental = alert({ expr: 'limitk(1, up)' });
  const removed = alert({ expr: 'holt_winters(up[1h], 0.5, 0.5)' });
  const dotted = alert({ labels: { 'service.name': 'shop' } });
  const victoria = object('operator.victoriametrics.com/v1beta1', 'VMAlert', { spec: {} });
  const loki = settings('loki.rules.kubernetes "default" {}');
  const validating = webhook('Validating');
  test.each([
    ['nothing', [metricsql], ['warning invalid-expression']],
    ['the webhook', [validating, metricsql], ['error invalid-expression']],
    ['VictoriaMetrics', [victoria, metricsql], []],
    ['VictoriaMetrics beside Prometheus', [victoria, server(), metricsql], ['warning invalid-expression']],
    ['VictoriaMetrics and the webhook', [victoria, validating, metricsql], ['error invalid-expression']],
    ['names that may be newer', [validating, newer], ['warning unknown-name', 'warning unknown-name']],
    ['VictoriaMetrics and such names', [victoria, newer], []],
    ['both and the webhook', [victoria, validating, newer], ['warning unknown-name', 'warning unknown-name']],
    ["a script's variable", [validating, alert({ expr: '(up < <path:kv/shop#least>)' })], ['notice not-checked']],
    ['a fault beside one', [validating, alert({ labels: { a: '$POD {{ $lables }}' } })], ['error invalid-template']],
    ['no Loki', [logql], ['notice log-query']],
    ['Loki', [loki, logql], []],
    ['Loki and the webhook', [loki, validating, logql], ['error log-query']],
    ['a webhook that may have a flag', [validating, experimental], ['warning experimental-promql']],
    ['a feature flag', [server({ enableFeatures: ['promql-experimental-functions'] }), experimental], []],
    ['Mimir', [settings('mimir.rules.kubernetes "default" {}'), experimental], []],
    ['Prometheus 2', [server({ version: 'v2.55.1' }), removed], []],
    ['Prometheus 3', [server({ version: 'v3.5.0' }), removed], ['warning removed-function']],
    ['UTF-8 names', [server({ version: '3.5.0' }), dotted], []],
    ['UTF-8 names and the webhook', [server({ version: '3.5.0' }), validating, dotted], ['warning utf8-name']],
    ['a placeholder', [validating, alert({ expr: `up < \${LEAST}`, for: `\${WAIT}` })], []],
  ])('%s', async (_, objects, expected) => {
    expect(await told(objects)).toEqual(expected);
  });
});

describeWithTools("Flux's escape in a template", ['kustomize'], () => {
  const apps = {
    'apps/all.yaml': [webhook('Validating'), alert({ labels: { pod: '{{ $$labels.pod }}' } })].join('---\n'),
  };
  const deployed = (more) => ({
    'clusters/prod/apps.yaml': object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', {
      spec: {
        interval: '1m',
        prune: true,
        path: './apps',
        sourceRef: { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' },
        ...more,
      },
    }),
  });
  test.each([
    ['is not checked where the deployer is unknown', {}, ['notice prometheus/not-checked']],
    ['is refused without variables', deployed({}), ['error prometheus/invalid-template']],
    ['is undone with variables', deployed({ postBuild: { substitute: { A: 'b' } } }), []],
  ])('%s', async (_, files, expected) => {
    const found = await diagnosticsIn({ ...apps, ...files });
    expect(found.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(expected);
  });
});

describe('a PrometheusRule with a schema', () => {
  const holding = (key, schema) => ({
    type: 'object',
    'x-kubernetes-preserve-unknown-fields': true,
    properties: { [key]: schema },
  });
  const listOf = (items) => ({ type: 'array', items });
  const labels = holding('labels', { type: 'object', additionalProperties: { type: 'string' } });
  const openAPIV3Schema = holding('spec', holding('groups', listOf(holding('rules', listOf(labels)))));
  const crd = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    {
      spec: {
        group: GROUP,
        scope: 'Namespaced',
        names: { kind: 'PrometheusRule', plural: 'prometheusrules' },
        versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
      },
    },
    { name: `prometheusrules.${GROUP}`, namespace: undefined },
  );
  test.each([[Array(200).fill('up').join(' or ')], ['up < $LEAST'], ['rate({app="shop"} |= "error" [5m])']])(
    'counts as not checked with expression %#',
    async (expr) => {
      const { outcome } = await gate(together([crd, alert({ expr })]), { offline: true });
      expect(outcome.unchecked).toMatchObject([{ subject: `PrometheusRule (${GROUP}/v1)`, objects: 1 }]);
    },
  );

  const operator = workload({ image: 'example.com/prometheus-operator:v0.80.0' });
  test.each([
    ['may be mended', [], 'kubectl', ['warning wrong-type']],
    ['is mended by the mutating webhook', [operator, webhook('Mutating')], 'kubectl', []],
    ['is refused by an operator without it', [operator], 'kubectl', ['error wrong-type']],
    ['is refused by server-side apply', [webhook('Mutating')], 'kubectl-server-side', ['error wrong-type']],
  ])('has a label that is no string, which %s', async (_, objects, deployer, expected) => {
    expect(await told([crd, ...objects, alert({ labels: { priority: 1 } })], { deployer })).toEqual(expected);
  });
});

const selector = { matchLabels: { app: 'shop' } };
const service = (ports, metadata = {}, spec = { selector: { app: 'shop' } }) =>
  object('v1', 'Service', { spec: { ports, ...spec } }, { labels: { app: 'shop' }, ...metadata });
const http = [{ name: 'http', port: 80, targetPort: 8080 }];
const ofServices = (endpoints, spec = {}, metadata = {}) =>
  ofOperator('ServiceMonitor', { selector, endpoints, ...spec }, metadata);

describe("a monitor's port", () => {
  const pods = workload({ ports: [{ name: 'web', containerPort: 8080 }] });
  const ofPods = (endpoint) => ofOperator('PodMonitor', { selector, podMetricsEndpoints: [endpoint] });
  const metrics = [{ port: 'metrics' }];
  const afar = (namespaceSelector) => ofServices(metrics, { namespaceSelector }, { namespace: 'monitoring' });
  test.each([
    ['is a number', [service(http), ofServices([{ port: '80' }])], 'Write "http"'],
    ['has no name', [service([{ port: 80 }]), ofServices(metrics)], 'Give the port a name'],
    ['is misspelt', [service(http), ofServices([{ port: 'htpp' }])], 'Did you mean "http"'],
    ["is the container's", [service(http), pods, ofServices([{ port: 'web' }])], 'that is there: "http"'],
    ['is in a named namespace', [service(http), afar({ matchNames: ['shop'] })], 'Add that port'],
    ['is in any namespace', [service(http), afar({ any: true })], 'Add that port'],
    [
      'is of a Service that an expression selects',
      [
        service(http),
        ofServices(metrics, { selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['shop'] }] } }),
      ],
      'Add that port',
    ],
    ['is a target port', [service(http), pods, ofServices([{ targetPort: 80 }])], 'Declare it'],
    ['is not in the Pods', [pods, ofPods({ port: 'metrics' })], 'that is there: "web"'],
    ['is a number that the Pods lack', [pods, ofPods({ portNumber: 9090 })], 'Declare it'],
  ])('is reported where it %s', async (_, objects, help) => {
    expect(await diagnosticsIn(together(objects))).toMatchObject([
      { rule: 'prometheus/missing-port', severity: 'warning', help: expect.stringContaining(help) },
    ]);
  });

  test.each([
    ['nothing is selected', [service(http, { labels: { app: 'other' } }), ofServices(metrics)]],
    ['the Service is in another namespace', [service(http), afar({})]],
    [
      'another Service has it',
      [service(http), service([{ name: 'metrics', port: 81 }], { name: 'b' }), ofServices(metrics)],
    ],
    ['it is a pattern', [service(http), ofServices([{ port: 'metrics|http' }])]],
    ['everything is selected', [service(http), ofServices(metrics, { selector: {} })]],
    ['the Service has no selector', [service(http, {}, {}), ofServices(metrics)]],
    ["the Service's port is a placeholder", [service([{ name: `\${PORT}`, port: 80 }]), ofServices(metrics)]],
    ['the Pods behind the Service have it', [service(http), pods, ofServices([{ targetPort: 'web' }])]],
    ['the Pods are not in the files', [service(http), ofServices([{ targetPort: 9090 }])]],
    ["it is a mesh's", [pods, ofPods({ port: 'http-envoy-prom' })]],
    [
      'the Pods get a sidecar',
      [workload({}, 'Deployment', { annotations: { 'example.com/inject': 'yes' } }), ofPods({ port: 'a' })],
    ],
  ])('is not reported where %s', async (_, objects) => {
    expect(await told(objects)).toEqual([]);
  });
});

describeWithTools("a chart's monitor", ['helm'], () => {
  test.each([
    [['http', 'reloader'], 0],
    [['http', 'admni'], 1],
    [['reloader'], 1],
  ])('with the ports %j gets %i warnings', async (ports, warnings) => {
    const files = {
      'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
      'templates/service.yaml': service([...http, { name: 'admin', port: 81 }]),
      'templates/monitor.yaml': ofServices(ports.map((port) => ({ port }))),
    };
    expect(await diagnosticsIn(files)).toHaveLength(warnings);
  });
});
