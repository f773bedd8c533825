# Annotates the lines of a pull request that the cluster would refuse.
# Replace manifest-gate/manifest-gate with the repository where this project is published.
name: Manifests

on:
  pull_request:
    # Path filters save minutes, but keep a workflow from being a required check: see required-check.yml.
    paths:
      - '**.yaml'
      - '**.yml'
      - '**.json'
      # Add whatever else your charts and kustomizations read.
      - '**.tpl'

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  manifests:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: manifest-gate/manifest-gate@v1
