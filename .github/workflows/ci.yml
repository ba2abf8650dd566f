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

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [test, wheels]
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
      - run: gh release create "$GITHUB_REF_NAME" dist/* wheels/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
