# Builds each platform's archive, wheel and npm packages, and attaches them to the GitHub release of a tag such as v0.1.0.
# Nothing is uploaded to PyPI or to npm's registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        # Each job builds for its own system, because `cargo xtask dist` runs the binary to write the man pages.
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Check that the tag is the crate's version
        shell: bash
        run: grep --quiet --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build a static binary
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          cargo xtask dist --static
      - name: Build
        if: runner.os != 'Linux'
        run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: builds
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # Every job packs the same launcher for npm, so one copy replaces another.
          mkdir dist
          for build in builds/*; do cp "$build"/* dist; done
          cd dist
          sha256sum -- crdsmith-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes -- *

  try-the-action:
    needs: release
    strategy:
      matrix:
        runner: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          version: ${{ github.ref_name }}
          repository: ${{ github.repository }}
          args: list fixtures/widgets.crd.yaml
