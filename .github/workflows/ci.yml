name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # Not yet run. Later Pythons get later releases of some dependencies.
  newest-python:
    runs-on: ubuntu-latest
    container: python:3.14-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: python start.py test

  # Not yet run: tagkin has never been tried on these systems, so a failure here stops nothing.
  other-systems:
    name: ${{ matrix.system }}, Python ${{ matrix.python }} (not yet run)
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest, ubuntu-24.04-arm]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    continue-on-error: true
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python start.py test
