# Add the job "Manifest Gate" to the branch's required status checks.
# Replace manifest-gate/manifest-gate with the repository where this project is published.
name: Required checks

# No path filters: a required check whose workflow is skipped stays pending, and blocks the merge.
on:
  pull_request:
  # Without this, a merge queue waits for a result that never comes.
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  # No `if` and no `needs`: a skipped job counts as a success.
  manifest-gate:
    name: Manifest Gate
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: manifest-gate/manifest-gate@v1
        with:
          # Keep the bundle of what was merged, under a name that a deployment can ask for.
          upload-bundle: ${{ github.event_name == 'push' }}
          artifact-name: manifests
          retention-days: 30
