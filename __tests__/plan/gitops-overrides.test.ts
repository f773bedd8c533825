import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readDocuments } from '../../src/yaml/read.ts';
import { briefly, gate } from '../support/gate.ts';
import { describeWithTools } from '../support/tools.ts';
import { workspace } from '../support/workspace.ts';

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "nginx:1"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: once}
spec: {containers: [{name: web, image: "nginx:1"}]}
`;
/** `own` starts on line 2. */
const app = (own) => ({
  'app/kustomization.yaml': `resources: [web.yaml]\n${own}\n`,
  'app/web.yaml': WEB,
  // The objects leave out their namespace, which Flux would refuse.
  '.manifest-gate.yaml': 'rules: {apply/missing-namespace: "off"}\n',
  'app/part/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnameSuffix: -c\n',
});
const indented = (text, by) => `${text.replace(/^/gm, ' '.repeat(by))}\n`;
/** In both, the settings start on line 10. */
const flux = (spec) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
spec:
  interval: 1m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
${indented(spec, 2)}`;
const argo = (options) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
spec:
  source:
    repoURL: https://example.com/shop/deploy
    path: app
    kustomize:
${indented(options, 6)}`;

async function deployed(own, deployer) {
  const { outcome } = await gate({ ...app(own), 'cluster/by.yaml': deployer });
  return {
    web: outcome.targets.find(({ name }) => name === 'app')?.resources.find(({ id }) => id.kind === 'Deployment')
      ?.written,
    errors: briefly(outcome).filter((line) => line.includes(' error ')),
  };
}

// The expected values are those of `flux build kustomization --dry-run` 2.8.
describeWithTools('what Flux lays over a kustomization', ['kustomize'], () => {
  it.each([
    ['images: [{name: nginx, newName: own, newTag: a}]', '{name: nginx, newTag: b}', 'nginx:b'],
    ['images: [{name: nginx, newTag: a}]', '{name: nginx, newName: new}', 'new:1'],
    ['images: [{name: nginx, newName: own}]', '{name: own, newTag: b}', 'own:b'],
    ['images: [{name: nginx, newTag: a}, {name: nginx, newTag: c}]', '{name: nginx, newTag: b}', 'nginx:c'],
    ['', '{name: nginx, newName: new}, {name: nginx, newTag: b}', 'nginx:b'],
    ['Images: [{Name: nginx, newName: own}]', '{name: nginx, newTag: b}', 'nginx:b'],
    ['Images: [{name: nginx, newName: own}]', '{name: own, newTag: b}', 'own:b'],
    ['imageTags: [{name: nginx, newTag: a}]', '{name: nginx, newTag: b}', 'nginx:a'],
  ])('over %j, the image %s gives %s', async (own, images, image) => {
    const { web } = await deployed(own, flux(`images: [${images}]`));
    expect(web.spec.template.spec.containers[0].image).toBe(image);
  });

  it.each([
    ['nameprefix: a-\nNAMESPACE: own', 'namePrefix: b-\ntargetNamespace: shop', { name: 'b-web', namespace: 'shop' }],
    ['components: [part]', 'components: [part]', { name: 'web-c-c' }],
    ['Components: [part]', 'components: [./part]', { name: 'web-c-c' }],
  ])('over %j, %j gives %j', async (own, spec, metadata) => {
    expect((await deployed(own, flux(spec))).web.metadata).toEqual(metadata);
  });

  it("sets commonMetadata last, and only on the object's own metadata", async () => {
    const spec = 'commonMetadata: {labels: {a: flux, b: "1"}, annotations: {x/y: "true", up: a/../../../..}}';
    const { web } = await deployed('commonLabels: {a: own}', flux(spec));
    expect(web.metadata).toEqual({
      name: 'web',
      labels: { a: 'flux', b: '1' },
      annotations: { 'x/y': 'true', up: 'a/../../../..' },
    });
    expect(web.spec.template.metadata).toEqual({ labels: { a: 'own', app: 'web' } });
  });
});

describeWithTools('what Argo CD lays over a kustomization', ['kustomize'], ({ kustomize }) => {
  const ownImage = 'images: [{name: nginx, newName: own, newTag: a}]';
  const images = (own, ...given) => [own, `images: ${JSON.stringify(given)}`, ['set', 'image', ...given]];
  const labels = (own, options, ...flags) => [
    own,
    `commonLabels: {a: argo}\n${options.map((option) => `${option}: true`).join('\n')}`,
    ['add', 'label', ...flags, 'a:argo'],
  ];
  const [force, bare, templates] = ['forceCommonLabels', 'labelWithoutSelector', 'labelIncludeTemplates'];

  it.each([
    images(ownImage, 'nginx:b'),
    images(ownImage, 'nginx=new'),
    images(ownImage, 'nginx=*:b'),
    images(ownImage, 'nginx=host:5000/new:*'),
    images(ownImage, 'nginx=*:*@sha256:1'),
    images(ownImage, 'own:b'),
    images('images: [{name: nginx, newName: apache}]', 'apache:b'),
    images('', 'nginx=new', 'nginx:b'),
    images('Images: [{Name: nginx, NewName: own}]', 'nginx=*:b'),
    images('imageTags: [{name: nginx, newTag: a}]', 'nginx:b'),
    ['Replicas: [{name: web, count: 2}]', 'replicas: [{name: web, count: "3"}]', ['set', 'replicas', 'web=3']],
    ['nameprefix: a-', 'namePrefix: b-', ['set', 'nameprefix', 'b-']],
    ['components: [part]', 'components: [part]', ['add', 'component', 'part']],
    labels('commonLabels: {a: own, b: own}', [force], '--force'),
    labels('labels: [{pairs: {a: own}}]', []),
    labels('commonLabels: {a: own}', [bare], '--without-selector'),
    labels('labels: [{pairs: {a: one}}, {pairs: {a: two}}]', [force, bare], '--force', '--without-selector'),
    labels('labels: [{pairs: {a: own}}]', [bare, templates], '--without-selector', '--include-templates'),
    ['CommonAnnotations: {a: own}', `commonAnnotations: {b: '"x"'}`, ['add', 'annotation', 'b:"x"']],
  ])('over %j, %j gives what kustomize edit does', async (own, options, edit) => {
    const how = { cwd: join(workspace(app(own)), 'app'), encoding: 'utf8', stdio: 'pipe' } as const;
    execFileSync(kustomize, ['edit', ...edit], how);
    const [{ value }] = readDocuments('', execFileSync(kustomize, ['build'], how));
    expect(await deployed(own, argo(options))).toEqual({ web: value, errors: [] });
  });

  it.each([
    [...images('', 'nginx'), 10],
    [...labels('commonLabels: {a: own}', []), 10],
    [...labels('labels: [{pairs: {a: own}}]', [bare], '--without-selector'), 10],
    [...labels('', [templates], '--include-templates'), 11],
    ['commonAnnotations: {a: x}', 'commonAnnotations:\n  b: x\n  a: x', ['add', 'annotation', 'a:x'], 12],
    ['', 'replicas: [{name: web, count: many}]', ['set', 'replicas', 'web=many'], 10],
  ])('over %j, %j is refused as by kustomize edit', async (own, options, edit, line) => {
    expect(spawnSync(kustomize, ['edit', ...edit], { cwd: join(workspace(app(own)), 'app') }).status).toBe(1);
    expect((await deployed(own, argo(options))).errors).toEqual([
      `cluster/by.yaml:${line} error render/kustomize-error`,
    ]);
  });

  it('fills in the build environment, in annotations only when asked', async () => {
    const options =
      'images: ["nginx:$ARGOCD_APP_NAME"]\ncommonLabels: {a: $ARGOCD_APP_NAME}\ncommonAnnotations: {a: $ARGOCD_APP_NAME}';
    const { web, errors } = await deployed('', argo(options));
    expect([web.spec.template.spec.containers[0].image, errors]).toEqual(['nginx:shop', []]);
    expect(web.metadata).toMatchObject({ labels: { a: 'shop' }, annotations: { a: '$ARGOCD_APP_NAME' } });
    const asked = await deployed('', argo(`${options}\ncommonAnnotationsEnvsubst: true`));
    expect(asked.web.metadata.annotations).toEqual({ a: 'shop' });
  });
});

describeWithTools('a fault in a kustomization that is laid over', ['kustomize'], () => {
  const [own, by] = ['app/kustomization.yaml', 'cluster/by.yaml'];
  const patch = (count) =>
    `{target: {name: web}, patch: '[{"op": "add", "path": "/spec/replicas", "value": ${count}}]'}`;

  it.each([
    ['images:\n- {name: nginx, newTag: a}', flux('images:\n- name: x\n- name: nginx\n  newTag: "b "'), `${by}:13`],
    ['images:\n- name: x\n- {name: nginx, newTag: "a "}', flux('images: [{name: x, newTag: b}]'), `${own}:4`],
    ['Images:\n- name: x\n- {name: nginx, newTag: "a "}', flux('images: [{name: x, newTag: b}]'), `${own}:4`],
    [`patches:\n- ${patch(1)}`, flux(`patches:\n- ${patch(2)}\n- ${patch(-1)}`), `${by}:12`],
    ['commonLabels: {b: own}', flux('commonMetadata:\n  labels:\n    a: fine\n    b: not fine'), `${by}:13`],
    ['namePrefix: a-', flux('namePrefix: B_'), `${by}:10`],
    ['images: [{name: nginx, newTag: a}]', argo('images:\n- z:1\n- "nginx:b "'), `${by}:12`],
    ['images:\n- name: z\n- {name: nginx, newTag: "a "}', argo('images: [a:1, b:1]'), `${own}:4`],
    ['replicas: [{name: web, count: 1}]', argo('replicas:\n- name: web\n  count: -1'), `${by}:12`],
    [
      'replicas:\n- {name: zoo, count: 1}\n- {name: web, count: 1}',
      argo('replicas: [{name: web, count: 2}]'),
      `${own}:3`,
    ],
    ['commonAnnotations:\n  a: x\n  "b c": x', argo('commonAnnotations: {d: x}'), `${own}:4`],
    ['labels:\n- pairs:\n    a: not fine', argo('labelWithoutSelector: true\ncommonLabels: {b: x}'), `${own}:4`],
    ['labels:\n- pairs: {a: x}', argo('labelWithoutSelector: true\ncommonLabels:\n  b: not fine'), `${by}:12`],
  ])('is on the line that gives it: %#', async (text, deployer, place) => {
    const { errors } = await deployed(text, deployer);
    expect([...new Set(errors.map((error) => error.split(' ')[0]))]).toEqual([place]);
  });
});
