name: benchmarks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    # The same compiler as the baseline's, so that instruction counts can be compared.
    container: python:3.11-bookworm
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update && apt-get install -y valgrind
      - run: python3 run.py gate --save gate.json
      - if: ${{ !cancelled() }}
        run: python3 run.py bench && python3 run.py chart
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: benchmarks-${{ github.sha }}
          include-hidden-files: true
          path: |
            gate.json
            .benchmarks/
