import type { RuleInfo } from '../../model/rule.ts';

/** It has no `check`, since `change/` compares the two projects. */
export const removedInUse: RuleInfo = {
  id: 'update/removed-in-use',
  severity: 'warning',
  yieldsTo: ['refs/misspelt-name', 'refs/wrong-kind', 'refs/wrong-namespace', 'gateway/missing-parent'],
  summary: 'The change removes an object that another in the same cluster still uses.',
  details: `It covers all that the \`refs/\` rules follow, such as an account, ConfigMap, Secret, claim, role, class or backend, and a CRD
or Namespace whose objects stay. It also covers the ConfigMaps and Secrets of Flux's objects, the issuer of a Certificate, an Ingress or a Gateway, and an ExternalSecret's stores.
A Secret also goes with the ExternalSecret or SealedSecret that owns it. Running Pods may last, and new ones are refused or never start.
Each removal is told once, with the number of its users. A Job that has run and a workload at zero replicas are no users.

Nothing is reported where the deployer does not prune, where the object moves to another target or gets a producer, or for an
\`optional\` reference. Nor where the change adds a custom resource that mentions the name, since its controller may make the object.`,
};

/** It has no `check`, since its subjects are gone: `change/` compares the two projects. */
export const riskyRemoval: RuleInfo = {
  id: 'update/risky-removal',
  severity: 'warning',
  summary: 'The change removes a Namespace, CRD, claim, volume or StatefulSet, so that pruning may lose data.',
  details: `A new name counts as a removal. An object that moves to another target does not, nor does one that the base marks to be
kept, for the deployer that reads the mark: \`helm.sh/resource-policy: keep\`, Argo CD's \`Prune=false\` or Flux's \`prune: disabled\`. Nothing is
reported where the deployer does not prune. The finding stands on the file that
held the object, or on the chart or kustomization that no longer gives it.

An object is also removed when its HelmRelease or Application is uninstalled, even if the change deploys it again. Only
\`helm.sh/resource-policy: keep\` and Argo CD's \`Delete=false\` keep it then.`,
};
