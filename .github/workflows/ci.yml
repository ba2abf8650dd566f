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
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # Each release of Rust brings new lints, so raise this in a commit of its own.
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: >
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      # Windows lacks the tests' pseudo-terminal, so there the unit tests drive `study` on a screen in memory.
      - run: cargo test --locked --features train
      - name: Play a match, whose tests need a Unix shell
        if: runner.os == 'Windows'
        shell: bash
        run: |
          engine=target/debug/pbrain-fivefold.exe
          target/debug/fivefold match $engine $engine --games 4 --concurrency 2 --nodes 1000 --turn-ms 30000 \
            --save games --json >match.json
          jq --exit-status '.games == 4 and all(.engines[].forfeits[]; . == 0)' match.json

  # python/pyproject.toml has the settings. Each wheel is installed and tested.
  wheels:
    if: startsWith(github.ref, 'refs/tags/') || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - if: runner.os != 'Linux'
        run: rustup update stable --no-self-update
      - run: pipx run --spec 'cibuildwheel>=3,<4' cibuildwheel python --output-dir wheels
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl

  site:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: scripts/release-web
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: dist/*-web.zip
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist

  # In the repository's settings, the source of Pages must be GitHub Actions.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: [check, test, site]
    runs-on: ubuntu-latest
    timeout-minutes: 15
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

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, test, wheels, site]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      # Debian 12, whatever the runner, so that the Linux programs need no recent C library.
      - run: >
          docker run --rm -v "$PWD:/fivefold" rust:1-bookworm sh -c '
          apt-get update && apt-get install -y gcc-mingw-w64-x86-64 zip &&
          rustup target add x86_64-pc-windows-gnu && /fivefold/scripts/release'
      - uses: actions/download-artifact@v8
        with:
          pattern: wheel-*
          merge-multiple: true
          path: wheels
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
      - run: gh release create "$GITHUB_REF_NAME" dist/* wheels/* site/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
