name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - if: runner.os == 'Linux'
        uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: cargo test --locked --features train

  # python/pyproject.toml has the settings. Each wheel is installed and tested.
  wheels:
    if: startsWith(github.ref, 'refs/tags/') || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os != 'Linux'
        run: rustup update stable
      - run: pipx run --spec 'cibuildwheel>=3,<4' cibuildwheel python --output-dir wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl

  site:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: scripts/release-web
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist/*-web.zip
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  # In the repository's settings, the source of Pages must be GitHub Actions.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: [test, site]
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
        uses: actions/deploy-pages@v4

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, wheels, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      # Debian 12, whatever the runner, so that the Linux programs need no recent C library.
      - run: >
          docker run --rm -v "$PWD:/fivefold" rust:1-bookworm sh -c '
          apt-get update && apt-get install -y gcc-mingw-w64-x86-64 zip &&
          rustup target add x86_64-pc-windows-gnu && /fivefold/scripts/release'
      - uses: actions/download-artifact@v4
        with:
          pattern: wheel-*
          merge-multiple: true
          path: wheels
      - uses: actions/download-artifact@v4
        with:
          name: site
          path: site
      - run: gh release create "$GITHUB_REF_NAME" dist/* wheels/* site/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
