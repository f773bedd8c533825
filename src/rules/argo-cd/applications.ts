import type { RuleInfo } from '../../model/rule.ts';

export const refusedFile: RuleInfo = {
  id: 'argo-cd/refused-file',
  severity: 'error',
  summary: 'A file in a directory source that Argo CD cannot deploy.',
  details:
    'A directory source takes every YAML and JSON file, and with `recurse` those of charts and kustomizations too. A document with a `kind` goes to the cluster, even that of a `kustomization.yaml`. A JSON file with no `kind` stops the sync, and so does YAML that cannot be read and has the words `apiVersion:`, `kind:` and `metadata:`.',
};

export const helmNotEnabled: RuleInfo = {
  id: 'argo-cd/helm-not-enabled',
  severity: 'warning',
  summary: 'A kustomization with `helmCharts` that Argo CD may be unable to build.',
  details:
    "Kustomize runs Helm only with `--enable-helm`, which Argo CD takes from `kustomize.buildOptions`. No file of the repository sets it there. Turn the rule off if Argo CD's settings are kept elsewhere.",
};

export const notPermitted: RuleInfo = {
  id: 'argo-cd/not-permitted',
  severity: 'error',
  summary: "A repository, destination or kind that the Application's AppProject does not permit.",
  details:
    'Argo CD syncs none of the Application. Only an AppProject in the checked files counts, and what it leaves out is no finding where a global project or a project-scoped Secret may add it. It is a warning where the files do not prove that this Application meets this project.',
};

export const partialManifest: RuleInfo = {
  id: 'argo-cd/partial-manifest',
  severity: 'notice',
  summary: 'A manifest that is only part of an object.',
  details:
    'With `ServerSideApply=true` and `Validate=false`, Argo CD lays it over the stored object. What it writes is checked, and what it leaves out is taken to be there. The sync fails if the object does not exist.',
};
