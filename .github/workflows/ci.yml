# Not yet run: this file has been checked with actionlint, but never on GitHub.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint constraints.txt --editable ".[test]"
      - run: python -m pytest -n auto --dist worksteal --random-order -m "not slow"

  everything:
    runs-on: ubuntu-latest
    container: debian:bookworm
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git make python3-venv
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the tests of an update take the earlier release from the history
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: bash .ci/run
        env:
          SITE_ARGS: --complete # downloads cffi and MicroPython, so that no test of the site skips
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
      - if: startsWith(github.ref, 'refs/tags/v')
        run: make boards # here, since only this job has KiCad
      - if: startsWith(github.ref, 'refs/tags/v')
        uses: actions/upload-artifact@v7
        with:
          name: boards
          path: build/boards

  # Set Settings > Pages > Source to "GitHub Actions" once, before the first run.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: [quick, everything]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [quick, everything]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make dist
      - uses: actions/download-artifact@v8
        with:
          name: boards
          path: dist
      - name: Check that the tag is the version
        run: test -f "dist/kakerla_dicebox-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
