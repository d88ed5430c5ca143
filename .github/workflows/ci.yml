name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # `.ci/run` takes its tools from Debian. Without an init, killed bots would linger as zombies.
    container:
      image: node:20-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - name: Set up and run, as the README says
        run: |
          grep 'set up and run' README.md | bash -e | tee printed.txt
          grep "$(grep '^Elo of A' README.md)" printed.txt
      - name: Test what needs no tool of Linux
        run: npx vitest run test/core test/engine test/input test/kernel test/stats
      - name: Install
        run: |
          npm pack --quiet
          grep '^npm install -g' README.md | bash -e
      - name: Use the command from a folder with accents
        run: |
          mkdir "$RUNNER_TEMP/Tomáš hraje"
          cd "$RUNNER_TEMP/Tomáš hraje"
          prsi-sim new mine
          prsi-sim --a ./mine.ts --b grandmaster --games 200 --seed 1 --out match.html
          prsi-sim table --out Prší
          test -f Prší/index.html
