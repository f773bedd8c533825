import { LOCAL_CONFIG } from '../kube/kustomization.ts';
import { isJsonObject, type Json, type JsonObject, ownValue, parseJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { SKIP_REASONS } from '../model/project.ts';
import { groupKindKey, groupOf } from '../model/resource.ts';
import { readDocuments } from '../yaml/read.ts';

/** Programs whose own files have an `apiVersion` and a `kind`, by group or, where a group has both sorts, by group and kind. */
const TOOLS: Readonly<Record<string, string>> = {
  '/Config': 'kubectl',
  '/EncryptionConfig': 'the API server',
  '/Template': 'oc process',
  'abac.authorization.kubernetes.io': 'the API server',
  'admission.k8s.io': 'an admission webhook',
  'apiserver.k8s.io': 'the API server',
  'audit.k8s.io': 'the API server',
  'backstage.io': 'Backstage',
  'chainsaw.kyverno.io': 'Chainsaw',
  'cli.kyverno.io': 'the Kyverno CLI',
  'client.authentication.k8s.io': 'kubectl',
  'clusterctl.cluster.x-k8s.io/Metadata': 'clusterctl',
  'config.kubernetes.io': 'a KRM function',
  'ctlptl.dev': 'ctlptl',
  'deploy.cloud.google.com': 'Cloud Deploy',
  'eksctl.io': 'eksctl',
  'fn.kpt.dev': 'kpt',
  'imgpkg.carvel.dev': 'imgpkg',
  'install.istio.io': 'istioctl',
  'k0sctl.k0sproject.io': 'k0sctl',
  'k3d.io': 'k3d',
  'kapp.k14s.io': 'kapp',
  'kbld.k14s.io': 'kbld',
  'kind.sigs.k8s.io': 'kind',
  'kind.x-k8s.io': 'kind',
  'kops.k8s.io': 'kOps',
  'kpt.dev': 'kpt',
  'krew.googlecontainertools.github.com': 'Krew',
  'kubeadm.k8s.io': 'kubeadm',
  'kubeone.k8c.io': 'KubeOne',
  'kudo.dev/TestAssert': 'KUTTL',
  'kudo.dev/TestStep': 'KUTTL',
  'kudo.dev/TestSuite': 'KUTTL',
  'kustomize.config.k8s.io': 'Kustomize',
  'kuttl.dev': 'KUTTL',
  'meta.pkg.crossplane.io': 'the Crossplane CLI',
  'node.eks.aws': 'nodeadm',
  'run.googleapis.com': 'Cloud Run',
  'scaffolder.backstage.io': 'Backstage',
  'score.dev': 'Score',
  'scorecard.operatorframework.io': 'the Operator SDK',
  skaffold: 'Skaffold',
  'tanka.dev': 'Tanka',
  'test.gatekeeper.sh': 'gator',
  'troubleshoot.sh': 'Troubleshoot',
  'vendir.k14s.io': 'vendir',
  'viaduct.ai': 'Kustomize',
};

/** Top-level keys that together tell a well-known format. They only make a reason more telling. */
const FORMATS: readonly (readonly [reason: string, ...keys: string[]])[] = [
  ['a CI workflow', 'jobs'],
  ['a GitHub Action', 'runs'],
  ['a Compose file', 'services'],
  ['an OpenAPI document', 'openapi', 'info'],
  ['an OpenAPI document', 'swagger'],
  ['an npm package', 'name', 'version', 'scripts'],
];

export const NOT_KUBERNETES = 'not a Kubernetes manifest';

/** Why an object that may have an `apiVersion` and a `kind` is still not meant for a cluster. */
export function toolReason(object: Json): string | undefined {
  if (!isJsonObject(object)) return undefined;
  if (isLocalConfig(object)) return SKIP_REASONS.localConfig;
  if (Object.hasOwn(object, '$patch')) return 'a patch';
  if (typeof object.kind === 'string' && object.kind.startsWith('ENC[')) return SKIP_REASONS.encrypted;
  const tool = toolOf(object);
  return tool && `a file for ${tool}`;
}

export function isLocalConfig(object: Json): boolean {
  const local = valueAt(object, ['metadata', 'annotations', LOCAL_CONFIG]);
  return local === 'true' || local === true;
}

function toolOf({ apiVersion, kind }: JsonObject): string | undefined {
  if (typeof apiVersion !== 'string') return undefined;
  if (apiVersion === 'builtin') return 'Kustomize';
  const group = groupOf(apiVersion);
  const tool =
    ownValue(TOOLS, group) ??
    (typeof kind === 'string' ? ownValue(TOOLS, groupKindKey({ apiVersion, kind })) : undefined);
  return tool ?? (group.endsWith('.config.k8s.io') ? 'a Kubernetes component' : undefined);
}

/** `values.yaml`, `values-prod.yaml`, `prod.values.yaml` or `values/prod.yaml`. */
export function isValuesName(path: string): boolean {
  return /(?:^|[/._-])values[/._-]/i.test(path);
}

/** The reason for skipping a value that is nothing like a manifest. */
export function formatReason(value: unknown): string {
  const format = isJsonObject(value) && FORMATS.find(([, ...keys]) => keys.every((key) => Object.hasOwn(value, key)));
  return format ? format[0] : NOT_KUBERNETES;
}

/** Parses a schema, an OpenAPI document or a chart index, in JSON or YAML. Undefined where the text holds no map. */
export function parseDocument(text: string): JsonObject | undefined {
  const value = /^\s*\{/.test(text) ? parseJson(text) : readDocuments('', text)[0]?.value;
  return isJsonObject(value) ? value : undefined;
}
