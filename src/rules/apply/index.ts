import type { RuleInfo } from '../../model/rule.ts';

// These have no `check`: they need each kind's CRD, which only admission has.

export const nullField: RuleInfo = {
  id: 'apply/null-field',
  severity: 'warning',
  summary:
    'A null in a custom resource whose schema allows none, where the deployer applies server-side, or one that Flux cannot build.',
  details: `A key with no value is a null. Client-side apply and Helm 3 have it dropped. Server-side apply has it validated, and the
object is refused, unless the field is \`nullable\` or has a default. It is an error under a deployer that is known to apply that way.
Flux also fails on a RoleBinding whose ServiceAccount has a null \`namespace\`, because Kustomize does.`,
  upstream: 'apiextensions-apiserver: pkg/apiserver/validation',
};

export const generatedName: RuleInfo = {
  id: 'apply/generated-name',
  severity: 'warning',
  summary: 'An object that has only a `generateName`, under a deployer that needs a name, or has both under Helm 4.',
  details: `\`kubectl apply\`, Helm and Flux look an object up by its name, so they refuse one that has none. Argo CD names hooks, and
nothing else. It is an error where the deployer is known. Plain files that name no deployer get no finding, since \`kubectl create\` and
the bundle's script take them. Helm 4 does not install an object that has both, unless it is a hook, which is a warning.`,
  upstream: 'kubectl: pkg/cmd/apply',
};

export const unwrittenNamespace: RuleInfo = {
  id: 'apply/missing-namespace',
  severity: 'error',
  summary: 'A namespaced object that has no namespace, under a Flux Kustomization.',
  details: `kubectl, Helm and Argo CD fill in a namespace. Flux has none to give, unless the Kustomization has \`targetNamespace\`.
A custom kind is judged only where its CRD is at hand, or where it is one of Flux's own.`,
  upstream: 'fluxcd/pkg: ssa/errors',
};

export const applyRules: readonly RuleInfo[] = [nullField, generatedName, unwrittenNamespace];
