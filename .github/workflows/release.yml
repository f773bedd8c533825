name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - id: version
        name: Compare the tag with package.json
        run: |
          version="v$(node --print 'require("./package.json").version')"
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error file=package.json::The tag is $GITHUB_REF_NAME, and package.json says $version"
            exit 1
          fi
      - uses: mamba-org/setup-micromamba@v2
      # It rebuilds dist/, and fails if that differs from the tag's.
      - run: .ci/run

  # A job of its own, so that no dependency runs beside the token that can write.
  major-tag:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - id: move
        name: Move the major tag, unless a later release exists
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          tags="$(git ls-remote --tags --refs origin "$major.*")"
          newest="$(grep -Eo 'v[0-9]+\.[0-9]+\.[0-9]+$' <<< "$tags" | sort -V | tail -n 1)"
          if [ "$GITHUB_REF_NAME" = "$newest" ]; then
            git push --force origin "HEAD:refs/tags/$major"
          else
            echo "::notice::$major stays, because $newest is later than $GITHUB_REF_NAME"
          fi
