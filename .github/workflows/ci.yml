name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container: debian:12
    steps:
      - name: Install what a checkout needs
        run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # for actionlint
        with:
          init-shell: none
      - run: .ci/run
