# A tag such as v0.1.0 makes a draft release. A run by hand only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        # Linux is linked with musl, so that the binary asks for no version of glibc.
        include:
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { platform: win32-arm64, runner: windows-11-arm, target: aarch64-pc-windows-msvc }
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/nightwalk${{ startsWith(matrix.platform, 'win32') && '.exe' || '' }}
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo TARGET_CC=musl-gcc >> "$GITHUB_ENV"
      - if: runner.os == 'Windows'
        name: Need no Visual C++ runtime
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: npm ci
      - run: npm run build --workspace web
      - run: cargo build --locked --release --target "$TARGET"
      - name: Try the binary
        run: |
          "$BINARY" --version
          "$BINARY" build tests/fixtures/orchard > /dev/null
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          test "$("$BINARY" --version)" = "nightwalk ${GITHUB_REF_NAME#v}"
          test "$(jq -j .version vscode-extension/package.json)" = "${GITHUB_REF_NAME#v}"
      - name: Pack
        run: |
          npx tsx packaging/archive.ts "$BINARY" release
          npx tsx packaging/vsix.ts "$BINARY" "release/nightwalk-$PLATFORM.vsix"
          test -f "release/nightwalk-$PLATFORM.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: release/

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - run: packaging/finish-release.sh release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases"
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
