# Annotates every finding, keeps one comment up to date, and suggests fixes.
# A fork's token cannot write, so there the gate gives ten annotations of each severity and the summary.
# Replace manifest-gate/manifest-gate with the repository where this project is published.
name: Review manifests

on:
  pull_request:

permissions:
  contents: read
  # For the annotations past the first ten.
  checks: write
  # For the comment and the suggestions.
  pull-requests: write

# Two runs at once could each make a comment.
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
        with:
          comment: true
          suggestions: true
