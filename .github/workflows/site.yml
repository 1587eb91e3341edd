name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      # Compiled modules are keyed by their content, so any earlier cache is safe to start from.
      - uses: actions/cache@v6
        with:
          path: .cache
          key: build-${{ runner.os }}-${{ github.sha }}
          restore-keys: build-${{ runner.os }}-
      - run: bash .ci/run
      # The six-piece tables are too large for git. Raise the key's number when their format changes.
      - uses: actions/cache@v6
        if: github.ref == 'refs/heads/main'
        with:
          path: runs/six-pieces
          key: six-pieces-1
      - if: github.ref == 'refs/heads/main'
        run: |
          python3 build.py train six-pieces
          echo "CROWNHEAD_SIX_PIECES=$PWD/runs/six-pieces" >> "$GITHUB_ENV"
      - run: python3 build.py
        env:
          CROWNHEAD_SITE_URL: ${{ vars.SITE_URL || format('https://{0}.github.io/{1}', github.repository_owner, github.event.repository.name) }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: python build.py
      # Installs the wheel and runs its library and its command, then starts the site in a browser and plays offline.
      - run: python build.py test tests/sitebuild/test_wheels.py tests/browser/test_offline.py

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
