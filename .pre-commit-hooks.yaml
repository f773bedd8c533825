- id: manifest-gate
  name: Manifest Gate
  description: Check Kubernetes manifests, Helm charts and kustomizations as the API server would.
  entry: manifest-gate check
  language: node
  # pre-commit names no deleted file, and a chart or kustomization can read files of any type.
  always_run: true
  # Named files would replace the config file's `paths`, and be judged without their neighbours.
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
