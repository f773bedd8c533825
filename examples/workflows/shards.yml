# Add only the job "Manifest Gate" to the branch's required status checks. The number of shards can then change freely.
# Replace manifest-gate/manifest-gate with the repository where this project is published.
name: Manifests in shards

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    strategy:
      # A shard that fails must not cancel the others, whose findings would be lost.
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: manifest-gate/manifest-gate@v1
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          # The artifacts are manifests-1-of-4 to manifests-4-of-4.
          artifact-name: manifests

  manifest-gate:
    name: Manifest Gate
    needs: shard
    # Otherwise a failed shard would skip this job, and a skipped job counts as a success.
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 2
    steps:
      - name: Require every shard to pass
        env:
          RESULT: ${{ needs.shard.result }}
        run: test "$RESULT" = success
