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
    # The baseline's compiler, so that small rises cannot add up unseen.
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install -y valgrind
      - if: github.event_name != 'pull_request'
        run: python3 run.py gate --save gate.json
      # What is checked out is the pull request merged into its base, which is the first parent.
      - if: github.event_name == 'pull_request'
        run: python3 run.py gate --save gate.json --base HEAD^1 --summary "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: python3 run.py bench
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: benchmarks-${{ github.sha }}
          include-hidden-files: true
          path: |
            gate.json
            .benchmarks/

  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 330
    # A run that waits here is dropped for a later one, which then records its commits too.
    concurrency: benchmark-history
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: true # keep-history pushes
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install -y valgrind
      - run: .ci/keep-history
      - run: python3 run.py chart
      - uses: actions/upload-artifact@v7
        with:
          name: history
          include-hidden-files: true
          path: .benchmarks/
