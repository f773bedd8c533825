import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a path and the objects that it holds. */
export const loadingRules: readonly RuleInfo[] = [
  {
    id: 'gate/missing-type',
    severity: 'error',
    summary: 'A manifest whose `apiVersion` or `kind` is missing, misspelt, empty or not a string.',
    details:
      'kubectl cannot tell where to send such an object. A document counts as a manifest when it has a name under `metadata` and half of a Kubernetes type, or shares its file with other manifests. Other YAML is skipped.',
  },
  {
    id: 'gate/stray-document',
    severity: 'error',
    summary: 'A document in a file of manifests that is not an object, or is only a piece of one.',
    details:
      'kubectl fails on it. The usual causes are a `---` in the middle of an object, a comment that lost its `#`, and a JSON array of objects where a `List` is needed.',
  },
  {
    id: 'gate/invalid-list',
    severity: 'error',
    summary: 'A `List` that kubectl cannot unpack, or an object that kubectl would take for one.',
    details:
      'The `items` of a list must be objects, and none of them may be a list. kubectl also takes any object with a top-level `items` for a list: it applies the items, and drops the object itself without a word.',
  },
  {
    id: 'gate/unreadable-file',
    severity: 'error',
    summary: 'A file or directory that cannot be read.',
    details:
      'Its permissions forbid it, or it is a link that leads nowhere. The other files are still checked, and its target gets no bundle.',
  },
  {
    id: 'gate/file-too-large',
    severity: 'error',
    summary: 'A manifest of more than 64 MiB.',
    details:
      'It is not checked, and its target gets no bundle. The other files are still checked. A file of that size whose top-level keys show that it is no manifest is skipped, unless you name it.',
  },
  {
    id: 'gate/internal-error',
    severity: 'error',
    summary: 'An object on which the gate itself failed.',
    details:
      'This is a bug in the gate, and says nothing about the object. The other objects are still checked, and its target gets no bundle. It counts even where the base has it too, and neither the config file nor an ignore comment can silence it. Until the bug is fixed, exclude the file.',
  },
  {
    id: 'gate/link-outside-workspace',
    severity: 'warning',
    summary: 'A symbolic link that leads out of the workspace.',
    details:
      'A pull request could use such a link to have any file of the runner printed, so it is never followed, and whatever it leads to is not checked. The workspace is the repository, without `.git`; where there is none, it is the working directory.',
  },
  {
    id: 'gate/not-rendered',
    severity: 'notice',
    summary: 'A Kustomize component that no kustomization includes.',
    details: 'A component means nothing by itself, so its files were not checked.',
  },
  {
    id: 'gate/not-in-target',
    severity: 'notice',
    summary: 'A manifest that is in none of the targets that the config file lists.',
    details:
      'Listed targets replace automatic grouping, so a file that none of them takes is neither checked nor bundled.',
  },
];
