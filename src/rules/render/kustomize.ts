import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a kustomization and its objects. */
export const kustomizeRules: readonly RuleInfo[] = [
  {
    id: 'render/kustomize-error',
    severity: 'error',
    summary: 'A kustomization or post-renderer that Kustomize cannot build.',
    details:
      'The finding is on the entry or the patch that stops the build. None of its objects is checked, and it gets no bundle.',
  },
  {
    id: 'render/kustomize-skipped',
    severity: 'warning',
    summary: 'A kustomization or post-renderer that needs what the gate does not read or run.',
    details:
      'A pull request must not choose what the gate runs or reads, so a kustomization with a plugin or a file outside the workspace is not built. Neither is one with a remote base while `remote-bases` is off, or one whose charts need a `helm` that is not on `PATH`. A post-renderer needs `kustomize` or `kubectl`. None of the objects is checked, and they get no bundle.',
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
