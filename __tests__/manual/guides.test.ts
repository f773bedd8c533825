import { expect, test } from 'vitest';
import { blocksOf, gateIn } from '../support/manual.ts';
import { itWithTools } from '../support/tools.ts';
import { commitAll, workspace, writeFiles } from '../support/workspace.ts';

const CONFIG = '.manifest-gate.yaml';
const configOf = (guide) => blocksOf(`docs/${guide}.md`, 'yaml')[0];

const configMap = (name, data = '{}') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: "${name}", namespace: shop }\ndata: ${data}\n`;
const fluxKustomization = (spec) => `
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: apps, namespace: flux-system }
spec: { interval: 1h, prune: true, ${spec} }
`;

async function report(cwd, ...args) {
  return JSON.parse((await gateIn(cwd, [...args, '--offline', '--format', 'json'])).output);
}

async function errorsIn(cwd, ...flags) {
  const { findings } = await report(cwd, 'check', ...flags);
  return findings.filter(({ severity }) => severity === 'error');
}

const targetsIn = async (cwd) => (await report(cwd, 'targets')).targets.map(({ name }) => name);

itWithTools('kustomize')(
  "Flux: the guide's config finds an artifact's files and fills a Secret's variable",
  async () => {
    const cwd = workspace({
      'clusters/staging/source.yaml': `
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: { name: platform, namespace: flux-system }
spec: { interval: 1h, url: "oci://registry.example.com/platform/manifests" }
`,
      'clusters/staging/apps.yaml': fluxKustomization(
        'path: ./apps, sourceRef: { kind: OCIRepository, name: platform }, postBuild: { substituteFrom: [{ kind: Secret, name: s }] }',
      ),
      'k8s/apps/a.yaml': configMap(`\${SECRET_DOMAIN}.`),
    });
    expect(await errorsIn(cwd)).toEqual([]);
    writeFiles(cwd, { [CONFIG]: configOf('flux') });
    expect(await errorsIn(cwd)).toMatchObject([{ object: 'ConfigMap shop/example.com.', targets: ['k8s/apps'] }]);
  },
);

test("Argo CD: the guide's clusters feed a clusters generator", async () => {
  const cwd = workspace({
    'argo/set.yaml': `
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: { name: web, namespace: argocd }
spec:
  generators: [{ clusters: { selector: { matchLabels: { env: prod } } } }]
  template:
    metadata: { name: "web-{{name}}" }
    spec:
      project: default
      source: { repoURL: "https://git.example.com/acme/platform", path: web }
      destination: { name: "{{name}}", namespace: shop }
`,
    'web/a.yaml': configMap('a'),
  });
  const deployersOfWeb = async () =>
    (await report(cwd, 'targets')).targets.flatMap(({ deployedBy = [] }) => deployedBy.map(({ cluster }) => cluster));
  expect(await deployersOfWeb()).toEqual([]);
  writeFiles(cwd, { [CONFIG]: configOf('argo-cd') });
  expect(await deployersOfWeb()).toEqual(['eu']);
});

itWithTools('helm')(
  'charts: values files make the targets that the guide names, and its list replaces them',
  async () => {
    const cwd = workspace({
      'charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
      'charts/web/values.yaml': 'image: { tag: a }\n',
      'charts/web/templates/a.yaml': configMap('{{ .Release.Name }}-{{ .Values.image.tag }}.'),
      'charts/web/ci/ha-values.yaml': 'image: { tag: b }\n',
      'charts/web/values-prod.yaml': 'image: { tag: c }\n',
      'envs/common.yaml': 'image: { tag: d }\n',
      'envs/production.yaml': 'image: { tag: e }\n',
    });
    expect(await targetsIn(cwd)).toEqual(['charts/web/ci/ha', 'charts/web/values-prod']);
    writeFiles(cwd, { [CONFIG]: configOf('charts') });
    expect(await errorsIn(cwd)).toMatchObject([{ object: 'ConfigMap shop/shop-1.4.2.', targets: ['production'] }]);
  },
);

test("adopting: an old finding blocks only an edit of its object, until the guide's config is merged", async () => {
  const faulty = (value) => ({ 'vendor/a.yaml': configMap('a', `{ "a b": ${value} }`) });
  const cwd = workspace(faulty('old'));
  const errors = () => errorsIn(cwd, '--base', 'HEAD', '--trust', 'facts');
  commitAll(cwd);
  writeFiles(cwd, { 'vendor/b.yaml': configMap('b') });
  expect(await errors()).toEqual([]);

  writeFiles(cwd, { ...faulty('new'), [CONFIG]: configOf('adopting') });
  expect(await errors()).toMatchObject([{ object: 'ConfigMap shop/a' }]);
  commitAll(cwd);
  writeFiles(cwd, faulty('newer'));
  expect(await errors()).toEqual([]);
});

test("an upgrade: raising one cluster's release blocks on a file that the change leaves alone", async () => {
  const cwd = workspace({
    [CONFIG]: 'kubernetes-version: "1.31"\n',
    'clusters/staging/apps.yaml': fluxKustomization(
      'path: ./apps, sourceRef: { kind: GitRepository, name: flux-system }',
    ),
    'apps/flow.yaml': `
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: { name: batch }
spec: { priorityLevelConfiguration: { name: workload-low } }
`,
  });
  commitAll(cwd);
  expect(await errorsIn(cwd)).toEqual([]);
  writeFiles(cwd, { [CONFIG]: configOf('upgrade-audit') });
  // The flag shows that the cluster keeps its own release.
  const errors = await errorsIn(cwd, '--base', 'HEAD', '--kubernetes-version', '1.31');
  expect(errors).toMatchObject([{ rule: 'schema/removed-api' }]);
});
