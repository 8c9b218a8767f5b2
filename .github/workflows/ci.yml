name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Everything: the real clients, PostgreSQL, Chromium, and the linters.
  linux:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged # The real clients run in a network namespace of their own.
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # A test upgrades from the released commit.
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  # The tests that need neither a network namespace nor Debian's packages.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --requirement requirements.lock
      - run: python -m pip install --no-deps .
      - run: mypy
      # No PYTHONUTF8: the installed commands ignore it, so it would only hide faults.
      - run: pytest --numprocesses auto tests/text tests/judge tests/scenarios
