import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a kustomization and its objects. */
export const kustomizeRules: readonly RuleInfo[] = [
  {
    id: 'render/kustomize-error',
    severity: 'error',
    summary: 'A kustomization that Kustomize cannot build.',
    details:
      'The finding is on the entry or the patch that stops the build. None of its objects is checked, and it gets no bundle.',
  },
  {
    id: 'render/kustomize-skipped',
    severity: 'warning',
    summary: 'A kustomization that needs a remote base, a plugin, Helm or a file outside the workspace.',
    details:
      'A pull request must not choose what the gate fetches, runs or reads, so such a kustomization is not built. None of its objects is checked, and it gets no bundle. The `remote-bases` option allows remote bases, except at a private address that only the change names.',
  },
  {
    id: 'render/file-outside-kustomization',
    severity: 'warning',
    summary: 'A kustomization that names a file outside its own directory.',
    details:
      'Flux builds it, and so does the gate. `kustomize build`, `kubectl apply -k` and Argo CD refuse it unless they are given `--load-restrictor LoadRestrictionsNone`.',
  },
  {
    id: 'render/empty-base',
    severity: 'warning',
    summary: 'An included kustomization that has no field.',
    details:
      'The gate takes it to add nothing, but `kustomize build` stops at it. An empty `resources` list satisfies both.',
  },
  {
    id: 'render/unused-patch',
    severity: 'notice',
    summary: 'A patch that no kustomization includes.',
    details: 'It changes nothing, and it is only part of an object, so it was not checked.',
  },
];
