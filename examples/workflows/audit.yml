# Checks a branch on demand, for example against the Kubernetes version that you are about to upgrade to.
# Replace manifest-gate/manifest-gate with the repository where this project is published.
name: Audit manifests

on:
  workflow_dispatch:
    inputs:
      paths:
        description: Files, directories or globs to check
        default: .
      kubernetes-version:
        description: Kubernetes version, such as 1.34 (empty for the configured one)
      fail-on:
        description: The mildest finding that fails the audit
        type: choice
        options: [error, warning, never]
        default: warning

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - id: gate
        uses: manifest-gate/manifest-gate@v1
        with:
          paths: ${{ inputs.paths }}
          kubernetes-version: ${{ inputs.kubernetes-version }}
          fail-on: ${{ inputs.fail-on }}
          upload-bundle: false
      - name: Count the findings by rule
        if: ${{ !cancelled() && steps.gate.outputs.report-path }}
        env:
          REPORT: ${{ steps.gate.outputs.report-path }}
        run: jq -r '.findings[].rule' "$REPORT" | sort | uniq -c | sort -rn
