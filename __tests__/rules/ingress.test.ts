import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judgeChange } from '../support/change.ts';
import { application, flux, needs, object } from '../support/flux-objects.ts';
import { gate } from '../support/gate.ts';

const API = 'networking.k8s.io/v1';
const OFFLINE = { offline: true };
const NGINX = readFileSync(new URL('cases/ingress/moved-path/fail/nginx.yaml', import.meta.url), 'utf8');
const OLD_NGINX = NGINX.replace('v1.15.1', 'v1.14.0');
const withFlag = (flag) => NGINX.replace('/nginx-ingress-controller,', `/nginx-ingress-controller, ${flag},`);

function ingress(name, given = {}) {
  const {
    className = 'nginx',
    host = 'shop.test',
    paths = ['/'],
    pathType = 'Prefix',
    backend = name,
    ...metadata
  } = given;
  const entries = paths.map((path) => ({
    path,
    pathType,
    backend: { service: { name: backend, port: { number: 80 } } },
  }));
  return object(
    API,
    'Ingress',
    { name, namespace: 'shop', ...metadata },
    {
      spec: {
        ...(className && { ingressClassName: className }),
        rules: [{ ...(host && { host }), http: { paths: entries } }],
      },
    },
  );
}
const pair = (both = {}, second = {}) => ingress('web', both) + ingress('api', { ...both, ...second });
const annotated = (key, value) => ({ annotations: { [key]: value } });
const ingressClass = (name, controller, metadata = {}) =>
  object(API, 'IngressClass', { name, ...metadata }, { spec: { controller } });
const DEFAULT = annotated('ingressclass.kubernetes.io/is-default-class', 'true');
const CANARY = annotated('nginx.ingress.kubernetes.io/canary', 'true');
const byAnnotation = (name) => ({ className: '', ...annotated('kubernetes.io/ingress.class', name) });
const alb = (more = {}) => ({
  className: 'alb',
  annotations: { 'alb.ingress.kubernetes.io/group.name': 'all', ...more },
});

const own = ({ diagnostics }) => diagnostics.filter(({ rule }) => /^ingress\/|internal-error/.test(rule));
const severities = async (files) =>
  own((await gate(typeof files === 'string' ? { 'all.yaml': files } : files, OFFLINE)).outcome)
    .map(({ severity }) => severity)
    .join();
const cluster = (infra, apps, ofInfra = {}, ofApps = needs('infra')) => ({
  'home/all.yaml': flux('infra', ofInfra) + flux('apps', ofApps),
  'infra/all.yaml': infra,
  'apps/all.yaml': apps,
});

describe('two Ingresses with one host and path', () => {
  test.each([
    ['one class', pair()],
    ['two namespaces', ingress('web') + ingress('web', { namespace: 'blog' })],
    ['a class by annotation', pair({}, byAnnotation('nginx'))],
    ['the default class', pair({}, { className: '' }) + ingressClass('nginx', 'k8s.io/ingress-nginx', DEFAULT)],
    ['no class', pair({ className: '' })],
    ['no host', pair({ host: '' })],
    ['types that NGINX reads alike', pair({}, { pathType: 'ImplementationSpecific' })],
    ['a last slash', pair({ className: 'traefik', paths: ['/a'] }, { paths: ['/a/'] })],
    ['one backend under NGINX', pair({ backend: 'web' })],
    ['two canaries', pair(CANARY) + ingressClass('nginx', 'k8s.io/ingress-nginx')],
    ['two minions', pair(annotated('nginx.org/mergeable-ingress-type', 'minion'))],
    [
      'a filter of methods',
      pair({ className: 'apisix' }, annotated('k8s.apisix.apache.org/http-allow-methods', 'GET')),
    ],
    ['one ALB group', pair(alb())],
    ['a shared Cilium', pair({ className: 'cilium', ...annotated('ingress.cilium.io/loadbalancer-mode', 'shared') })],
    ['two targets of a cluster', cluster(ingress('web'), ingress('api'))],
    ['one variable in one Flux Kustomization', cluster(ingress('db'), pair({ host: `shop.\${DOMAIN}` }))],
  ])('is a warning with %s', async (_, files) => {
    expect(await severities(files)).toBe('warning');
  });

  test.each([
    ['two classes', pair({}, { className: 'internal' })],
    ['one class that may not be the default', pair({}, { className: '' })],
    ['a wildcard and a host', pair({}, { host: '*.test' })],
    ['two path types', pair({}, { pathType: 'Exact' })],
    ['a canary', cluster(NGINX, pair({}, CANARY))],
    ['what may be a canary', pair({}, annotated('nginx.ingress.kubernetes.io/canary', `\${CANARY}`))],
    ['two TCP ports', pair({ className: 'haproxy' }, annotated('haproxy-ingress.github.io/tcp-service-port', '53'))],
    ['a master', pair({}, annotated('nginx.org/mergeable-ingress-type', 'master'))],
    ['a solver', pair({}, { labels: { 'acme.cert-manager.io/http01-solver': 'true' } })],
    ['one backend', pair({ className: 'traefik', backend: 'web' })],
    [
      'two entry points',
      pair({ className: 'traefik' }, annotated('traefik.ingress.kubernetes.io/router.entrypoints', 'web')),
    ],
    ['two sets of methods', pair({ className: 'kong' }, annotated('konghq.com/methods', 'POST'))],
    ['an ALB each', pair({ className: 'alb' })],
    ['an ALB each, by their controller', pair({ className: 'public' }) + ingressClass('public', 'ingress.k8s.aws/alb')],
    ['two ALB groups', pair(alb(), alb({ 'alb.ingress.kubernetes.io/group.name': 'other' }))],
    ['an ALB condition', pair(alb(), alb({ 'alb.ingress.kubernetes.io/conditions.api': '[]' }))],
    ['GKE', pair(byAnnotation('gce'))],
    ['no host and no class', pair({ className: '', host: '' })],
    ['a placeholder in plain files', pair({ host: `\${HOST}` })],
    ['two environments', { 'dev/web.yaml': ingress('web'), 'prod/api.yaml': ingress('api') }],
    ['two samples', { 'examples/web.yaml': ingress('web'), 'examples/api.yaml': ingress('api') }],
    ['two definitions of one', { 'a/web.yaml': ingress('web'), 'b/web.yaml': ingress('web', { backend: 'api' }) }],
  ])('is nothing with %s', async (_, files) => {
    expect(await severities(files)).toBe('');
  });
});

describe('beside the webhook of ingress-nginx', () => {
  const second = { paths: ['/a', '/'] };
  test.each([
    ['its class', NGINX, pair(), 'error'],
    ['its class by annotation', NGINX, pair({}, byAnnotation('nginx')), 'error'],
    ['a later path', NGINX, pair({}, second), 'error'],
    ['the first path, in an earlier release', OLD_NGINX, pair(), 'error'],
    ['a later path, in an earlier release', OLD_NGINX, pair({}, second), 'warning'],
    ['an exact root, in an earlier release', OLD_NGINX, pair({ pathType: 'Exact' }), 'warning'],
    ['two path types', NGINX, pair({}, { pathType: 'Exact' }), 'warning'],
    ['a canary that is off', NGINX, pair({}, annotated('nginx.ingress.kubernetes.io/canary', 'false')), 'warning'],
    ['another class', NGINX, pair({ className: 'traefik' }), 'warning'],
    ["another controller's class", withFlag('--controller-class=k8s.io/internal'), pair(), 'warning'],
    ['another annotation', withFlag('--ingress-class, internal'), pair(byAnnotation('nginx')), 'warning'],
    ['a namespace that it does not watch', withFlag('--watch-namespace=blog'), pair(), 'warning'],
    ['a selector that leaves them out', `${NGINX}    objectSelector: {matchLabels: {a: b}}\n`, pair(), 'warning'],
    [
      "a policy engine's webhook",
      NGINX.replace('validate.nginx.ingress.kubernetes.io', 'a.example.com'),
      pair(),
      'warning',
    ],
  ])('%s', async (_, infra, apps, expected) => {
    expect(await severities(cluster(infra, apps))).toBe(expected);
  });

  test('a webhook that is suspended, or comes later, refuses nothing', async () => {
    expect(await severities(cluster(NGINX, pair(), { suspend: true }))).toBe('warning');
    expect(await severities(cluster(NGINX, pair(), needs('apps'), {}))).toBe('warning');
  });

  const told = async (before, after) =>
    own(await judgeChange(before, after, OFFLINE)).map(
      ({ severity, rule, message }) => `${severity} ${rule} ${message}`,
    );

  test('the Ingress that a change adds is the one that is refused', async () => {
    const stored = ingress('web', second);
    expect(await told(cluster(OLD_NGINX, stored), cluster(OLD_NGINX, ingress('api') + stored))).toEqual([
      expect.stringMatching(/^error ingress\/duplicate-path Ingress shop\/web /),
    ]);
  });

  test('a renamed Ingress meets its earlier self, unless Argo CD prunes that', async () => {
    const renamed = (filesWith) => told(filesWith(ingress('web')), filesWith(ingress('shop')));
    expect(await renamed((apps) => cluster(NGINX, apps))).toEqual([
      expect.stringMatching(/^warning ingress\/moved-path/),
    ]);
    expect(await renamed((apps) => cluster(ingressClass('nginx', 'k8s.io/ingress-nginx'), apps))).toEqual([]);
    const home = { 'home/all.yaml': application('infra') + application('apps') };
    expect(await renamed((apps) => ({ ...cluster(NGINX, apps), ...home }))).toEqual([]);
  });

  const MOVED = [expect.stringMatching(/^warning ingress\/moved-path/)];
  const option = (text) => annotated('argocd.argoproj.io/sync-options', text);
  test.each([
    ['prunes', { automated: { prune: true } }, {}, '', []],
    ['does not prune', { automated: {} }, {}, '', MOVED],
    ['prunes last', { syncOptions: ['PruneLast=true'] }, {}, '', MOVED],
    ['prunes that Ingress last', {}, option('PruneLast=true'), '', MOVED],
    ['keeps that Ingress', {}, option('Prune=false'), '', MOVED],
    ['edits that Ingress', { automated: {} }, {}, ingress('web', { paths: ['/old'] }), []],
  ])('a path moves where Argo CD %s', async (_, syncPolicy, marks, rest, expected) => {
    const home = { 'home/all.yaml': application('infra') + application('apps', { syncPolicy }) };
    const filesWith = (apps) => ({ ...cluster(NGINX, apps), ...home });
    expect(await told(filesWith(ingress('web', marks)), filesWith(ingress('shop') + rest))).toEqual(expected);
  });
});
