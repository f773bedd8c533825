name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  dogfood:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          paths: examples/clean

  # The workspace is on another drive than the temporary directory. The image has helm and kubectl.
  windows:
    runs-on: windows-latest
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          paths: examples\clean
          upload-bundle: false
      - name: Check and bundle manifests, a chart and a kustomization against a base
        run: |
          gate() { node "$GITHUB_WORKSPACE/dist/cli.js" "$@"; }
          mkdir -p 'smoke test/base' 'smoke test/overlay'
          cd 'smoke test'
          cp -r ../examples/clean plain
          cp ../examples/clean/namespace.yaml base
          printf 'resources: [namespace.yaml]\r\n' > base/kustomization.yaml
          printf 'resources: [../base]\r\n' > overlay/kustomization.yaml
          helm create chart
          git add .
          git -c user.name=CI -c user.email=ci@example.com commit --quiet --message 'Add a project'
          gate bundle --base HEAD --out "$RUNNER_TEMP/bundle"
          for target in plain overlay chart; do test -s "$RUNNER_TEMP/bundle/$target/apply.sh"; done
          printf 'apiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: a}\r\nData: {}\r\n' > plain/Map.YAML
          status=0
          gate check --base HEAD || status=$?
          test "$status" = 1
          gate check plain --fix
