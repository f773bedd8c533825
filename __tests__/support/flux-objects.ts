import { writeYaml } from '../../src/yaml/write.ts';

export const object = (apiVersion, kind, metadata, rest = {}) =>
  `---\n${writeYaml({ apiVersion, kind, metadata: typeof metadata === 'string' ? { name: metadata } : metadata, ...rest })}`;

const inFlux = (name) => ({ namespace: 'flux-system', ...(typeof name === 'string' ? { name } : name) });

const OWN_SOURCE = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };

/** A Flux Kustomization of this repository. Its path is its name, unless the spec gives one. */
export const flux = (name, spec = {}) =>
  object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', inFlux(name), {
    spec: { interval: '5m', prune: true, sourceRef: OWN_SOURCE, path: `./${name.name ?? name}`, ...spec },
  });

/** A HelmRelease of the chart in `charts/NAME`. */
export const release = (name, spec = {}) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', inFlux(name), {
    spec: {
      interval: '5m',
      chart: { spec: { chart: `./charts/${name.name ?? name}`, sourceRef: OWN_SOURCE } },
      ...spec,
    },
  });

export const source = (kind, name) =>
  object('source.toolkit.fluxcd.io/v1', kind, inFlux(name), {
    spec: { interval: '5m', url: 'https://example.com/other' },
  });

export const application = (name, spec = {}, annotations = undefined) =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    { name, namespace: 'argocd', ...(annotations && { annotations }) },
    {
      spec: {
        project: 'default',
        source: { path: name },
        destination: { name: 'in-cluster', namespace: 'default' },
        ...spec,
      },
    },
  );

export const needs = (...names) => ({ dependsOn: names.map((name) => ({ name })) });

export const settings = (name, namespace = 'default') => object('v1', 'ConfigMap', { name, namespace });

/** A directory with one harmless object for each name. */
export const directories = (...names) =>
  Object.fromEntries(names.map((name) => [`${name}/settings.yaml`, settings(name)]));

export const SIGNER_CRD = object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'signers.example.com', {
  spec: {
    group: 'example.com',
    scope: 'Cluster',
    names: { kind: 'Signer', plural: 'signers' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
});

export const signer = (annotations = undefined) =>
  object('example.com/v1', 'Signer', { name: 'main', ...(annotations && { annotations }) });
